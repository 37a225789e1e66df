// Files that the scanner skipped may still be code, and may name what a change is about.
import { decodeText } from '../../base/text.ts';
import { isNamedAsCode } from '../query/code-names.ts';
import type { SkippedFile } from '../snapshot.ts';
import { isDocument } from './mentions.ts';

export function mayHoldCode({ path, reason }: SkippedFile): boolean {
  if (reason === 'link' || reason === 'nested worktree' || path.endsWith('.map')) return false;
  return isNamedAsCode(path) || (reason !== 'binary' && reason !== 'secret' && !isDocument(path));
}

/** The offsets at which `name` stands as a whole word. */
export function* wordOffsets(bytes: Buffer, name: string): Generator<number> {
  const isInWord = (at: number) => at >= 0 && /[\w$\x80-\xff]/.test(bytes.toString('latin1', at, at + 1));
  for (let at = bytes.indexOf(name); at >= 0; at = bytes.indexOf(name, at + 1))
    if (!isInWord(at - 1) && !isInWord(at + Buffer.byteLength(name))) yield at;
}

/** The first of `names` that a file's bytes hold. */
export function firstNamedIn(bytes: Buffer, names: string[]): string | undefined {
  // UTF-16 has zero bytes between its letters, with a byte order mark or without.
  const text = bytes.includes(0) ? Buffer.from(decodeText(bytes).replaceAll('\0', '')) : bytes;
  return names.find((name) => !wordOffsets(text, name).next().done || !wordOffsets(bytes, name).next().done);
}
