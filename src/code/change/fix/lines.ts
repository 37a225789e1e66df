// Whole lines of a file, by byte offset.
import type { Definition } from '../../scan/facts.ts';
import { isSame } from '../../lookup.ts';
import type { Extent, Inspection } from '../../scan/inspect.ts';

const NEWLINE = 10;

export const lineStart = (source: Buffer, offset: number): number =>
  offset === 0 ? 0 : source.lastIndexOf(NEWLINE, offset - 1) + 1;
/** After its line break, if it has one. */
export const lineEnd = (source: Buffer, offset: number): number => source.indexOf(NEWLINE, offset) + 1 || source.length;
export const lineAt = (source: Buffer, offset: number): string =>
  source.toString('utf8', lineStart(source, offset), lineEnd(source, offset));
export const indentAt = (source: Buffer, offset: number): string => /^[ \t]*/.exec(lineAt(source, offset))![0];

export const extentOf = ({ extents }: Inspection, definition: Definition): Extent =>
  extents.find((each) => isSame(each.definition, definition))!;

/**
 * Where the comment starts that stands directly above a token's line, else where that line does. What lies between
 * two tokens is comment, so no form has to be known. A blank line ends it, unless a block comment is still open.
 */
export function commentStart(source: Buffer, { tokens, facts }: Inspection, index: number): number {
  const previous = tokens[index - 1];
  const floor = previous
    ? lineEnd(source, Math.max(previous.end - 1, previous.offset))
    : source[0] === 0x23 && source[1] === 0x21
      ? lineEnd(source, 0)
      : 0;
  const blocks = facts.language.forms?.filter(({ type, close }) => type === 'comment' && close.trim() !== '') ?? [];
  const own = lineStart(source, tokens[index].offset);
  let start = own;
  for (let opener: string | undefined; start > floor && !previous?.trailer;) {
    const line = lineAt(source, start - 1).trim();
    if (line === '' && opener === undefined) break;
    opener ??= blocks.find(({ close }) => line.endsWith(close))?.open;
    if (opener !== undefined && line.includes(opener)) opener = undefined;
    start = lineStart(source, start - 1);
    if (start <= floor && opener !== undefined) return own;
  }
  return start;
}
