// A name as it is copied from code or from a stack trace, without what stands around it there.
import { UserError } from '../../base/errors.ts';
import { NameMark, nameKey } from '../scan/keys.ts';
import type { Snapshot } from '../snapshot.ts';
import { linesOf } from './excerpt.ts';
import { filesWith } from '../lookup.ts';

const MAX_NAME_LENGTH = 1000;
const TYPE_ARGUMENTS = /(?<=\w)(?<!\boperator)(?:::)?<[^<>]*>/;
const ARGUMENTS = /(?<=[\w!?])(?<!\boperator)\(.*\);?$/;
/** `(*File).Close`, `*File`, `&File` */
const POINTER = /\(\*?(\w+)\)(?=\.)|^[*&](?=\w)/;

export const isInCode = (snapshot: Snapshot, name: string): boolean =>
  snapshot.postings(nameKey(name)).some(({ file }) => snapshot.facts(file).occurrences(name).length > 0);

/** `write!` calls the macro `write`, but where `!` is a letter, `save!` is not `save`. */
function isMacroCall(snapshot: Snapshot, written: string): boolean {
  const name = /(\w+)!$/.exec(written)?.[1];
  if (name === undefined || isInCode(snapshot, `${name}!`)) return false;
  return filesWith(snapshot, name, NameMark.Called).some((file) =>
    file.occurrences(name).some(({ line }) => linesOf(snapshot, file)[line - 1]?.includes(`${name}!`)),
  );
}

export function askedName(snapshot: Snapshot, written: string): string {
  const whole = written.trim();
  if (whole === '') throw new UserError('The name is empty. Give a name such as `send` or `Session.send`.');
  if (whole.length > MAX_NAME_LENGTH)
    throw new UserError(`The name has over ${MAX_NAME_LENGTH} characters. Give one name, such as \`Session.send\`.`);
  if (!/[<(*&!]/.test(whole) || isInCode(snapshot, whole)) return whole;
  let name = whole.replace(POINTER, '$1').replace(ARGUMENTS, '');
  while (TYPE_ARGUMENTS.test(name)) name = name.replace(TYPE_ARGUMENTS, '');
  return isMacroCall(snapshot, name) ? name.slice(0, -1) : name;
}
