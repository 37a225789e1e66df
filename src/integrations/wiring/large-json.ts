// Claude Code keeps megabytes of history in the file that has its servers. A syntax tree of all that takes seconds.
import { randomUUID } from 'node:crypto';
import { visit } from 'jsonc-parser';
import { type Data, isData } from '../../workspace/scopes/formats.ts';
import { parseJsonc } from '../../workspace/scopes/jsonc.ts';

const LARGE_LENGTH = 2 ** 16;

export function parseLargeJson(text: string): Data {
  try {
    const value: unknown = JSON.parse(text);
    if (isData(value)) return value;
  } catch {
    // It has comments, or a fault that the other parser will name.
  }
  return parseJsonc(text);
}

/** Where the large lists and objects of the top level stand, other than the one under `key`. */
function bulkOf(text: string, key: string): [start: number, end: number][] {
  const ranges: [number, number][] = [];
  let start: number | undefined;
  function onBegin(offset: number, _length: number, _line: number, _column: number, pathOf: () => unknown[]) {
    const [name] = pathOf();
    start = name === undefined || name === key ? undefined : offset;
    return name === undefined;
  }
  function onEnd(offset: number) {
    if (start !== undefined && offset - start > LARGE_LENGTH) ranges.push([start, offset + 1]);
    start = undefined;
  }
  const visitor = { onObjectBegin: onBegin, onArrayBegin: onBegin, onObjectEnd: onEnd, onArrayEnd: onEnd };
  if (text.length > LARGE_LENGTH) visit(text, visitor, { allowTrailingComma: true });
  return ranges;
}

/** Runs an edit of the top-level `key` on a text in which the bulk of the rest is set aside meanwhile. */
export function editLargeJson(text: string, key: string, edit: (text: string) => string): string {
  const parts = bulkOf(text, key).map(([start, end]) => ({ start, end, mark: `"${randomUUID()}"` }));
  const short = parts.reduceRight((rest, { start, end, mark }) => rest.slice(0, start) + mark + rest.slice(end), text);
  return parts.reduce(
    (edited, { start, end, mark }) => edited.replace(mark, () => text.slice(start, end)),
    edit(short),
  );
}
