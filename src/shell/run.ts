import { type ChildProcess, spawn, type StdioOptions } from 'node:child_process';
import { closeSync } from 'node:fs';
import type { Socket } from 'node:net';
import { codeOf, isMissing, UserError } from '../base/errors.ts';
import { openPipes, outputsAreJoined } from './pipes.ts';
import type { Job } from './settings.ts';
import { Source } from './source.ts';

export type StreamName = 'stdout' | 'stderr';
export type Ending = { code: number; signal?: undefined } | { code?: undefined; signal: NodeJS.Signals };

export interface Listener {
  /** Returns false once nobody reads that stream any more. */
  onData(stream: StreamName, chunk: Buffer): boolean;
  /** We were told to stop, and may be killed at any moment. */
  onSignal(): void;
}

const EXIT_NOT_RUNNABLE = 126;
const EXIT_NOT_FOUND = 127;
const FORWARDED_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGUSR2'] as const;
/** A command that ends within this time is read afterwards, in one go. */
const QUICK_MS = 10;

function startFailure(program: string, error: unknown): UserError {
  if (isMissing(error)) return new UserError(`${program}: command not found`, EXIT_NOT_FOUND);
  const cause = codeOf(error) === 'EACCES' ? 'permission denied' : `cannot be run (${codeOf(error)})`;
  return new UserError(`${program}: ${cause}`, EXIT_NOT_RUNNABLE);
}

async function start({ command: [program, ...args], cwd, env }: Job, stdio: StdioOptions): Promise<ChildProcess> {
  const launch = process.platform === 'win32' ? (await import('./windows.ts')).spawn : spawn;
  try {
    return launch(program, args, { cwd, env, stdio });
  } catch (error) {
    throw startFailure(program, program === '' ? { code: 'ENOENT' } : error);
  }
}

function forwardSignals(child: ChildProcess, listener?: Listener): void {
  for (const signal of process.platform === 'win32' ? (['SIGINT'] as const) : FORWARDED_SIGNALS) {
    process.on(signal, () => {
      // A terminal sends these keys to the command too, and many programs take a second one as "skip the clean-up".
      const cameByKey = /INT|QUIT/.test(signal) && process.getBuiltinModule('node:tty').isatty(0);
      // On Windows the signal always comes from the console, and passing it on would kill the command outright.
      if (!cameByKey && process.platform !== 'win32') child.kill(signal);
      listener?.onSignal();
    });
  }
}

function endingOf(child: ChildProcess, { command }: Job): Promise<Ending> {
  return new Promise((resolve, reject) => {
    child.on('error', (error) => reject(startFailure(command[0], error)));
    child.on('exit', (code, signal) => resolve(signal ? { signal } : { code: code! }));
  });
}

/** Runs a command on our own stdin, stdout and stderr. */
export async function runUntouched(job: Job): Promise<Ending> {
  const child = await start(job, 'inherit');
  forwardSignals(child);
  return endingOf(child, job);
}

/** Runs a command on our own stdin, and hands what it prints to `listener`. A background process has the `held` pipes. */
export async function runCaptured(
  job: Job,
  listener: Listener,
): Promise<{ ending: Ending; held: Map<StreamName, Socket> }> {
  const pipes = openPipes(outputsAreJoined() ? 1 : 2, job.env);
  const child = await start(job, ['inherit', pipes?.[0].writeEnd ?? 'pipe', pipes?.at(-1)?.writeEnd ?? 'pipe']);
  forwardSignals(child, listener);
  const ending = endingOf(child, job);
  for (const { writeEnd } of pipes ?? []) closeSync(writeEnd);
  const ends = pipes?.map(({ readEnd }) => readEnd) ?? ([child.stdout, child.stderr] as Socket[]);
  const sources = ends.map((end, at) => new Source(end, (chunk) => listener.onData(at ? 'stderr' : 'stdout', chunk)));
  const listen = () => sources.forEach((source) => source.listen());
  const timer = pipes ? setTimeout(listen, QUICK_MS) : void listen();
  await ending.finally(() => clearTimeout(timer));
  const held = new Map<StreamName, Socket>();
  for (const [at, pipe] of (await Promise.all(sources.map((source) => source.drain()))).entries())
    if (pipe !== undefined) held.set(at ? 'stderr' : 'stdout', pipe);
  return { ending: await ending, held };
}

/** The status that a shell reports. */
export function statusOf({ code, signal }: Ending): number {
  return code ?? 128 + process.getBuiltinModule('node:os').constants.signals[signal];
}

/** Dies by the signal that killed the command, if one did. Otherwise returns the exit code to end with. */
export function endLike(ending: Ending): number {
  if (ending.signal && process.platform !== 'win32') {
    // Removing the last listener restores the system's default, also for signals that Node ignores or handles itself.
    if (ending.signal !== 'SIGKILL') process.on(ending.signal, () => {}).removeAllListeners(ending.signal);
    process.kill(process.pid, ending.signal);
  }
  return statusOf(ending);
}
