import type { Env } from '../base/paths.ts';
import { purposeOf } from './commands.ts';
import { Session } from './session.ts';
import { isCompressionOff, type Reader, wrapStyle } from './settings.ts';

export interface FinishedCommand {
  /** The program and its arguments, which tell file readers and listings from the rest. Empty if unknown. */
  command: readonly string[];
  output: Uint8Array;
  /** As a shell reports it; undefined if unknown. */
  exitCode: number | undefined;
  cwd: string;
  env: Env;
  reader?: Reader;
}

/**
 * What `reliary wrap` would have printed for a command that has already run. Saves the original and counts the gain.
 * Without a `recallId` the output is the original, byte for byte, but for the line that follows a repeated run.
 */
export function compressFinished(finished: FinishedCommand): { output: Buffer; recallId?: string } {
  const { command, exitCode, cwd, env, reader } = finished;
  const original = Buffer.from(finished.output.buffer, finished.output.byteOffset, finished.output.length);
  if (isCompressionOff(env) || purposeOf(command) === 'verbatim') return { output: original };
  const pieces: Buffer[] = [];
  const session = new Session({ command, cwd, env, reader, style: wrapStyle(env) }, (_stream, data) =>
    pieces.push(data),
  );
  session.push('stdout', original);
  const recallId = session.finish(exitCode);
  return { output: Buffer.concat(pieces), recallId };
}
