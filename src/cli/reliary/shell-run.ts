import { UserError } from '../../base/errors.ts';
import { purposeOf } from '../../shell/commands.ts';
import { LiveOutput } from '../../shell/live.ts';
import { isRedirectedToFile } from '../../shell/pipes.ts';
import { endLike, runCaptured, runUntouched, statusOf } from '../../shell/run.ts';
import { isCompressionOff, type Job, type Room, siftStyle, wrapStyle } from '../../shell/settings.ts';
import type { Invocation } from '../command.ts';
import { writeStream } from '../output.ts';

const leavesAlone = (job: Job) => isCompressionOff(job.env) || purposeOf(job.command) === 'verbatim';

async function run(job: Job): Promise<number> {
  if (leavesAlone(job) || isRedirectedToFile()) return endLike(await runUntouched(job));
  const output = new LiveOutput(job, writeStream);
  const { ending, held } = await runCaptured(job, output);
  await output.finish(statusOf(ending));
  if (held.size > 0) (await import('../../shell/late.ts')).handOver(held, job, writeStream);
  return endLike(ending);
}

async function siftStdin(job: Job): Promise<void> {
  if (process.stdin.isTTY) throw new UserError('There is nothing to sift. Pipe text in, or give a command to run.');
  const output = leavesAlone(job) ? undefined : new LiveOutput(job, writeStream);
  let signal: NodeJS.Signals | undefined;
  for (const name of ['SIGINT', 'SIGTERM'] as const) {
    process.once(name, () => {
      signal = name;
      process.stdin.destroy();
    });
  }
  process.stdin.on('data', (chunk: Buffer) => {
    if (!(output ? output.onData('stdout', chunk) : writeStream('stdout', chunk))) process.stdin.destroy();
  });
  await new Promise((resolve, reject) => process.stdin.on('end', resolve).on('close', resolve).on('error', reject));
  await output?.finish(undefined);
  if (signal) endLike({ signal });
}

function parseRoom(text: string): Room {
  const [, passing, failing = passing] = /^([1-9]\d*)(?:,([1-9]\d*))?$/.exec(text) ?? [];
  if (passing) return { passing: Number(passing), failing: Number(failing) };
  throw new UserError(
    `"${text}" is no room. Give a number of bytes, or one for success and one for failure: 30000,10000.`,
  );
}

export function wrap({
  args,
  options,
  cwd,
  env,
}: Invocation<{ room?: string; conversation?: string }>): Promise<number> {
  const reader = {
    conversation: options.conversation,
    room: options.room === undefined ? undefined : parseRoom(options.room),
  };
  return run({ command: args, cwd, env, reader, style: wrapStyle(env) });
}

export function sift({
  args,
  options,
  cwd,
  env,
}: Invocation<{ stdin?: boolean; llm?: boolean; aggressive?: boolean }>) {
  const readsStdin = options.stdin || args.length === 0;
  const job = { command: args, cwd, env, style: siftStyle(env, { ...options, llm: options.llm || readsStdin }) };
  return readsStdin ? siftStdin(job) : run(job);
}
