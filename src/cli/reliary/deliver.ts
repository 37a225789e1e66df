import path from 'node:path';
import { writeFileAtomic } from '../../base/atomic.ts';
import { codeOf, UserError } from '../../base/errors.ts';
import type { Invocation } from '../command.ts';
import { note, print } from '../output.ts';

/** Writes a command's product to the file that `--out` names, or else to stdout. */
export function deliver(call: Invocation<{ out?: string }>, text: string, what: string): void {
  const { out } = call.options;
  if (out === undefined || out === '-') return print(text);
  try {
    writeFileAtomic(path.resolve(call.cwd, out), text);
  } catch (error) {
    throw new UserError(`Cannot write ${out} (${codeOf(error)}). Give --out the name of a file that you may write.`);
  }
  note(call, `Wrote ${what} to ${out}`);
}
