import { spawn, type SpawnOptionsWithStdioTuple } from 'node:child_process';
import { once } from 'node:events';
import { parse, type SyntaxNode } from 'unbash';
import which from 'which';
import * as z from 'zod';
import { UserError } from '../../base/errors.ts';
import type { Env } from '../../base/paths.ts';
import { selfCommand } from '../../base/self.ts';
import { endProcessTree } from '../../base/process-tree.ts';
import { within } from '../../base/time.ts';
import { purposeOf } from '../../shell/commands.ts';
import { compressFinished } from '../../shell/finished.ts';
import { defineTool, STOPPED, type ToolContext } from './tool.ts';

const MOST_OUTPUT_MEGABYTES = 64;
const LAST_OUTPUT_MS = 1000;
const IS_WINDOWS = process.platform === 'win32';

/** The commands whose output is seen. An undefined one stands for a loop or the like, which may print anything. */
function printersIn(node: SyntaxNode): (string[] | undefined)[] {
  if (node.type === 'Statement') return printersIn(node.command);
  if (node.type === 'AndOr') return node.commands.flatMap(printersIn);
  if (node.type === 'Pipeline') return node.commands.slice(-1).flatMap(printersIn);
  if (node.type !== 'Command') return [undefined];
  if (!node.name || node.name.value === 'cd') return [];
  return [[node.name, ...node.args].map((word) => (word.type === 'Word' ? word.value : word.text))];
}

/** The command that the compressor should go by: of several, the one whose output bears the least cutting. */
function commandToCompressAs(line: string): string[] | undefined {
  const script = parse(line);
  const printers = script.commands.flatMap(printersIn);
  if (script.errors?.length || !printers.every((each) => each !== undefined)) return undefined;
  const strictest = ['verbatim', 'search', 'listing'].flatMap((purpose) =>
    printers.filter((each) => purposeOf(each) === purpose),
  );
  return strictest[0] ?? printers.at(-1);
}

function startShell(line: string, cwd: string, env: Env) {
  const options: SpawnOptionsWithStdioTuple<'ignore', 'pipe', 'pipe'> = {
    cwd,
    env,
    detached: !IS_WINDOWS,
    stdio: ['ignore', 'pipe', 'pipe'],
  };
  const bash = !IS_WINDOWS && which.sync('bash', { nothrow: true, path: env.PATH });
  if (!bash) return spawn(line, { ...options, shell: true });
  // Compressed output points at `reliary recall`, which has to work even when we are not on the PATH.
  const script = '_line=$1; shift; _reliary=("$@"); set --; reliary() { "${_reliary[@]}" "$@"; }; eval "$_line"';
  return spawn(bash, ['-c', script, 'bash', line, ...selfCommand('reliary')], options);
}

/** Runs a line to its end, and leaves nothing of it running. `cutShort` says why it was ended early. */
async function runLine(line: string, seconds: number, { files, env, signal }: ToolContext) {
  const child = startShell(line, files.root, env);
  await once(child, 'spawn');
  const closed = once(child, 'close');
  const chunks: Buffer[] = [];
  let room = MOST_OUTPUT_MEGABYTES * 2 ** 20;
  let finish: (why?: string) => void;
  const finished = new Promise<string | undefined>((resolve) => (finish = resolve));
  const stop = () => finish(STOPPED);
  const timer = setTimeout(() => finish(`Stopped after ${seconds} s. Raise timeout_seconds.`), seconds * 1000);
  child.on('exit', () => finish());
  signal.addEventListener('abort', stop);
  if (signal.aborted) stop();
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk: Buffer) => {
      if ((room -= chunk.length) >= 0) chunks.push(chunk);
      else finish(`Stopped after ${MOST_OUTPUT_MEGABYTES} MB of output.`);
    });
  }
  const cutShort = await finished;
  clearTimeout(timer);
  signal.removeEventListener('abort', stop);
  // What relays its output, as `exec > >(tee log)` does, may not be through yet.
  if (cutShort === undefined) await within(LAST_OUTPUT_MS, closed);
  await endProcessTree(child, child.pid!);
  await within(LAST_OUTPUT_MS, closed);
  for (const stream of [child.stdout, child.stderr]) stream.destroy();
  return { output: Buffer.concat(chunks), exitCode: child.exitCode ?? undefined, killer: child.signalCode, cutShort };
}

export const shellTool = defineTool({
  name: 'shell',
  description: `Run a ${IS_WINDOWS ? 'cmd.exe' : 'bash'} command in the project's root, with no input. Long output is compressed. What it leaves running in the background is ended.`,
  tags: ['default'],
  readOnly: false,
  input: { command: z.string().min(1), timeout_seconds: z.number().positive().max(3600).default(120) },
  async run({ command: line, timeout_seconds: seconds }, context) {
    await context.permit({ kind: 'run', title: 'Run a command', detail: line });
    const { output, exitCode, killer, cutShort } = await runLine(line, seconds, context);
    const command = commandToCompressAs(line);
    const where = { cwd: context.files.root, env: context.env };
    const text = (command ? compressFinished({ command, output, exitCode, ...where }).output : output).toString();
    if (exitCode === 0 && !cutShort) return text;
    throw new UserError(`${cutShort ?? (killer ? `Ended by ${killer}.` : `Exit code ${exitCode}.`)}\n${text}`);
  },
});
