import fs from 'node:fs';
import type { Socket } from 'node:net';
import path from 'node:path';
import { UserError } from '../../base/errors.ts';
import type { Env } from '../../base/paths.ts';
import { selfCommand } from '../../base/self.ts';
import { baseEnvironment } from '../environment.ts';
import { recordsFolder, socketFile, stopMarkOf } from '../places.ts';
import { dial } from '../wire/dial.ts';
import {
  greetingLine,
  type Hello,
  type HostStatus,
  isGreetingLine,
  parseGreetingLine,
  type Signal,
} from '../wire/greeting.ts';
import { readLines } from '../wire/lines.ts';

const GREETING_SECONDS = 30;

const HOST_ENVIRONMENT = {
  // Messages die young. Left to itself, V8 would grow their space to 32 MiB under load and keep it.
  NODE_OPTIONS: '--max-semi-space-size=2',
  // It would triple Node's start-up. Each remote server gets its caller's certificates instead.
  NODE_EXTRA_CA_CERTS: undefined,
};

/** Starts a host, unless another client is quicker, and resolves when one listens. It gets none of our secrets. */
export function startHost(env: Env): Promise<void> {
  const [command, ...args] = selfCommand('reliant');
  const host = process.getBuiltinModule('node:child_process').spawn(command, [...args, 'host', 'run'], {
    cwd: path.parse(command).root,
    env: { ...baseEnvironment(env), ...HOST_ENVIRONMENT },
    detached: true,
    windowsHide: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let complaint = '';
  host.stderr.on('data', (chunk) => (complaint += chunk));
  return new Promise<void>((resolve, reject) => {
    host.stdout.once('data', () => resolve());
    host.on('error', reject).on('close', () => reject(new UserError(`The host did not start. ${complaint.trim()}`)));
  }).finally(() => {
    host.stdout.destroy();
    host.stderr.destroy();
    host.unref();
  });
}

/** Says hello and gives the host's first answer, or undefined if it hangs up. Later lines go to `onLine`. */
export function greet(socket: Socket, hello: Hello, onLine: (line: string) => void): Promise<Signal | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      reject(
        new UserError(`The host has not answered for ${GREETING_SECONDS} s. End its process: see \`reliant logs\`.`),
      );
      socket.destroy();
    }, GREETING_SECONDS * 1000);
    let isGreeted = false;
    const settle = (signal?: Signal) => {
      isGreeted = true;
      clearTimeout(timer);
      resolve(signal);
    };
    readLines(socket, (line) =>
      !isGreeted && isGreetingLine(line) ? settle(parseGreetingLine<Signal>(line)) : onLine(line),
    );
    socket.on('close', () => settle()).write(greetingLine(hello));
  });
}

async function askHost(env: Env, role: 'status' | 'stop'): Promise<HostStatus | undefined> {
  const socket = await dial(socketFile(env));
  if (!socket) return undefined;
  const closed = new Promise((resolve) => socket.on('close', resolve));
  const answer = await greet(socket, { role }, () => {});
  await closed;
  return answer && 'status' in answer ? answer.status : undefined;
}

/** Undefined when no host runs. It starts none. */
export const hostStatus = (env: Env) => askHost(env, 'status');

/** Resolves, with its last status, when the host and all its servers are gone. The next host reads their lists anew. */
export async function stopHost(env: Env): Promise<HostStatus | undefined> {
  const status = await askHost(env, 'stop');
  if (fs.existsSync(recordsFolder(env))) fs.writeFileSync(stopMarkOf(recordsFolder(env)), new Date().toISOString());
  return status;
}
