import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import spawn from 'cross-spawn';
import { codeOf, messageOf } from '../../base/errors.ts';
import { within } from '../time.ts';
import { LONGEST_MESSAGE, readLines, TOO_LONG } from '../wire/lines.ts';
import { isId, isMessage, parseLine } from '../wire/rpc.ts';
import { type Channel, type ChannelEvents, NotDelivered } from './channel.ts';
import { endProcessTree } from './process-tree.ts';
import type { ProcessLaunch } from './spec.ts';
import type { Warden } from './warden.ts';

const LONGEST_STDERR_LINE = 2 ** 16;
/** A grandchild may hold the pipes open, so their end is awaited only this long. */
const LAST_WORDS_MS = 200;
const MESSAGE_START = '{"jsonrpc"';

function whyNotStarted(command: string, error: unknown): string {
  if (codeOf(error) === 'ENOENT') return `cannot start: "${command}" was not found. Install it, or give its full path`;
  if (codeOf(error) === 'EACCES') return `cannot start: "${command}" is not executable`;
  return `cannot start: ${messageOf(error)}`;
}

function readOutput(line: string, events: ChannelEvents): void {
  // A banner or progress bar with no newline of its own ends up in front of the next message.
  const start = line.startsWith('{') ? 0 : Math.max(line.indexOf(MESSAGE_START), 0) || line.indexOf('{');
  const value = start === -1 ? undefined : parseLine(start === 0 ? line : line.slice(start));
  if (!isMessage(value)) return events.onOutput(line, 'stdout');
  if (start > 0) events.onOutput(line.slice(0, start), 'stdout');
  events.onMessage(value);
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

  readLines(child.stdout, (line) => readOutput(line, events), {
    length: LONGEST_MESSAGE,
    onExcess: () => events.onClose(`sent ${TOO_LONG}`),
  });
  const onStderr = (line: string) => events.onOutput(line, 'stderr');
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
      child.stdin.write(`${JSON.stringify(message)}\n`, (error) => {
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
