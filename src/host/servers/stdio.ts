import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import type { Readable } from 'node:stream';
import spawn from 'cross-spawn';
import { codeOf, messageOf } from '../../base/errors.ts';
import { within } from '../../base/time.ts';
import { LONGEST_MESSAGE, readLines, TOO_LONG } from '../wire/lines.ts';
import { parseJson, toJson } from '../wire/json.ts';
import { isId, isMessage } from '../wire/rpc.ts';
import { type Channel, type ChannelEvents, NotDelivered } from './channel.ts';
import { endProcessTree } from '../../base/process-tree.ts';
import type { ProcessLaunch } from './spec.ts';
import type { Warden } from './warden.ts';

const LONGEST_STDERR_LINE = 2 ** 16;
/** A grandchild may hold the pipes open, so their end is awaited only this long. */
const LAST_WORDS_MS = 200;
/** A server that prints without end is read in portions, so that the host has time for the others. */
const NOISE_LINES_PER_PORTION = 1000;
const BETWEEN_PORTIONS_MS = 20;
const MESSAGE_START = '{"jsonrpc"';

function whyNotStarted(command: string, error: unknown): string {
  if (codeOf(error) === 'ENOENT' && /^[^\s/\\]+\s/.test(command)) {
    return `cannot start: "${command}" was not found. Keep only the program in "command", and its arguments in "args"`;
  }
  if (codeOf(error) === 'ENOENT') return `cannot start: "${command}" was not found. Install it, or give its full path`;
  if (codeOf(error) === 'EACCES') return `cannot start: "${command}" is not executable`;
  return `cannot start: ${messageOf(error)}`;
}

function noiseFrom(stream: Readable, onLine: (line: string) => void): (line: string) => void {
  let lines = 0;
  return (line) => {
    if (++lines % NOISE_LINES_PER_PORTION === 0 && !stream.isPaused()) {
      stream.pause();
      setTimeout(() => stream.resume(), BETWEEN_PORTIONS_MS);
    }
    onLine(line);
  };
}

function readOutput(line: string, events: ChannelEvents, onNoise: (line: string) => void): void {
  // Failing to parse is slow, and a server may print a great deal.
  if (!line.includes('"jsonrpc"')) return onNoise(line);
  const whole = parseJson(line.trimStart());
  if (isMessage(whole)) return events.onMessage(whole);

  // A banner with no newline of its own ends up in front of the next message. But a debugging line that quotes what
  // we sent looks the same, so only an answer counts here.
  const start = Math.max(line.indexOf(MESSAGE_START), 0) || line.indexOf('{');
  const tail = parseJson(line.slice(start));
  const isAnswer = isMessage(tail) && tail.method === undefined;
  onNoise(isAnswer ? line.slice(0, start) : line);
  if (isAnswer) events.onMessage(tail);
}

/** Starts a server in a process group of its own. The SDK's transport would end only the direct child. */
export function openProcess(
  { command, args, env, cwd }: ProcessLaunch,
  events: ChannelEvents,
  warden: Warden,
): Channel {
  if (!fs.statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error(`cannot start: its folder ${cwd} does not exist`);
  }
  warden.prepare();
  const detached = process.platform !== 'win32';
  const child = spawn(command, args, { cwd, env, detached, windowsHide: true }) as ChildProcessWithoutNullStreams;
  const { pid } = child;
  child.on('error', (error) => events.onClose(whyNotStarted(command, error)));
  child.stdin?.on('error', () => {});
  if (pid === undefined) return { send() {}, close: async () => {} };
  warden.guard(pid);

  const onNoise = noiseFrom(child.stdout, (line) => events.onOutput(line, 'stdout'));
  readLines(child.stdout, (line) => readOutput(line, events, onNoise), {
    length: LONGEST_MESSAGE,
    onExcess: () => events.onClose(`sent ${TOO_LONG}`),
  });
  const onStderr = noiseFrom(child.stderr, (line) => events.onOutput(line, 'stderr'));
  const unfinished = readLines(child.stderr, onStderr, { length: LONGEST_STDERR_LINE, onExcess: onStderr });

  const drained = once(child, 'close').catch(() => {});
  async function reportEnd() {
    await within(LAST_WORDS_MS, drained);
    onStderr(unfinished());
    if (child.signalCode) events.onClose(`was ended by ${child.signalCode}`);
    else events.onClose(child.exitCode === null ? 'closed its output' : `exited with code ${child.exitCode}`);
  }
  void Promise.race([once(child, 'exit'), once(child.stdout, 'end')]).then(reportEnd, reportEnd);

  let ended: Promise<void> | undefined;
  return {
    pid,
    send(message) {
      child.stdin.write(`${toJson(message)}\n`, (error) => {
        if (error && message.method && isId(message.id)) events.onLost(message.id, new NotDelivered('had exited'));
      });
    },
    close: () =>
      (ended ??= endProcessTree(child, pid).then(() => {
        warden.release(pid);
        child.stdout.destroy();
        child.stderr.destroy();
      })),
  };
}
