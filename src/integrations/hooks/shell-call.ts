import fs from 'node:fs';
import type { Env } from '../../base/paths.ts';
import { OUR_LINE } from '../../shell/footer.ts';
import { isCompressionOff, type Room } from '../../shell/settings.ts';

/** Shorter output is not worth a line about recall, nor the time to load the compressor. */
const SHORTEST_OUTPUT = 400;
const LARGEST_FILE_BYTES = 64 << 20;

/** Answers one event of an agent. No answer changes nothing. */
export type Hook<Event> = (event: Event, env: Env) => Promise<object | undefined>;

export type Shell = 'posix' | 'powershell';

/** Where an agent that has one shell tool runs its commands. */
export const SYSTEM_SHELL: Shell = process.platform === 'win32' ? 'powershell' : 'posix';

export interface FinishedCall {
  line: string;
  /** The language of the line, if it is not a POSIX shell's. */
  shell?: Shell;
  cwd: string;
  /** What the agent would show the model. */
  shown: string;
  /** Where the agent keeps the whole output, if it shows only a part. */
  fullFile?: string;
  exitCode: number;
  /** Stays the same while one model keeps what it has read. Without it, no run counts as repeated. */
  conversation?: string;
  room?: Room;
}

export function mayCompress(shown: string, env: Env): boolean {
  return shown.length >= SHORTEST_OUTPUT && !isCompressionOff(env) && !OUR_LINE.test(shown);
}

/** Few people switch it off, so the settings' parser is loaded only for a file that may say so. */
export async function isSwitchedOn(cwd: string, env: Env): Promise<boolean> {
  const { findProject, projectSettingsFile, realFolder, userSettingsFile } = await import('../../workspace/project.ts');
  const root = findProject(realFolder(cwd), env)?.root;
  const mentionsIt = (file: string) => fs.existsSync(file) && /compress|\0/.test(fs.readFileSync(file, 'latin1'));
  const files = [userSettingsFile(env), ...(root === undefined ? [] : [projectSettingsFile(root)])];
  if (!env.RELIARY_FEATURES && !files.some(mentionsIt)) return true;
  return (await import('../../workspace/settings.ts')).loadSettings(root, env)['features.compress'];
}

/** A run that is too short to look at has still mended what the one before it showed. */
export async function skipRun({ line, cwd }: Pick<FinishedCall, 'line' | 'cwd'>, env: Env): Promise<undefined> {
  if (!isCompressionOff(env)) (await import('../../shell/last-run.ts')).forgetLastRuns(line, cwd, env);
}

/** What to show in place of a call's output, if there is something shorter or news of a repeated run. */
export async function compressed(call: FinishedCall, env: Env): Promise<string | undefined> {
  const { line, cwd, shown, fullFile, exitCode, conversation, room } = call;
  if (!mayCompress(shown, env) || (fullFile && fs.statSync(fullFile).size > LARGEST_FILE_BYTES))
    return skipRun(call, env);
  const posixLine = call.shell === 'powershell' ? (await import('./powershell.ts')).asPosixLine(line) : line;
  const { speakerOf, mayBeCut } = await import('../../shell/line/speaker.ts');
  const command = posixLine && speakerOf(posixLine);
  if (!command || !(await isSwitchedOn(cwd, env))) return undefined;
  const { compressFinished } = await import('../../shell/finished.ts');
  const original = fullFile ? fs.readFileSync(fullFile) : Buffer.from(shown);
  const reader = { conversation, room, line, isExcerpt: mayBeCut(posixLine, shown) };
  const { output, recallId } = compressFinished({ command, output: original, exitCode, cwd, env, reader });
  const text = output.toString();
  const isBetter = recallId ? text.length < shown.length : !fullFile && output.length > original.length;
  // Of output that stays too long, the agent shows only a part.
  return isBetter ? text : fullFile ? skipRun(call, env) : undefined;
}

/** A line in which the model typed `reliary wrap` itself, without it: the prefix would hide a command from the rules. */
export async function unwrapped(line: string, shell?: Shell): Promise<string | undefined> {
  if (!/reliary/i.test(line)) return undefined;
  const reader = shell === 'powershell' ? import('./powershell.ts') : import('../../shell/line/rewrite.ts');
  const bare = (await reader).withoutWrappers(line);
  return bare === line ? undefined : bare;
}
