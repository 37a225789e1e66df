import { type Layout, mostly } from './layout.ts';

const RULE = /^[\s|+=─━┌┬┐├┼┤└┴┘╞╪╡═-]*[=─━═-]{4}[\s|+=─━┌┬┐├┼┤└┴┘╞╪╡═-]*$/;
const MAX_WIDTH = 1000;

/** Below the heading, dashes between padded bars are a row's values. */
const isRule = (line: string, at: number) =>
  line.length <= MAX_WIDTH && RULE.test(line) && (at < 3 || !/\| /.test(line));

/** Numbers and the heading are padded on the left. Text that is has an indent of its own, or a stray space. */
function withoutPadding(row: string, at: number): string {
  const trim = (cell: string) => (at > 0 && /^ {2,}(?:\p{L}|->)/u.test(cell) ? cell.slice(1).trimEnd() : cell.trim());
  return row.split(/[|│]/).map(trim).join('|');
}

/** The offsets where a column begins: every row is blank just before, and some row is padded there. */
function columnStarts(rows: readonly string[]): number[] {
  const used = new Uint8Array(MAX_WIDTH);
  for (const row of rows) for (let at = 0; at < Math.min(row.length, MAX_WIDTH); at++) used[at] |= +(row[at] !== ' ');
  const starts = [0];
  for (let at = used.indexOf(1) + 1; at < MAX_WIDTH; at++) {
    if (!used[at] || used[at - 1]) continue;
    if (rows.some((row) => row.length > at && (row[at] === ' ' || row[at - 2] === ' '))) starts.push(at);
  }
  return starts;
}

/** Aligned columns without their padding: cells are parted by one tab, or by their bar. Empty cells stay. */
export const layOutTable: Layout = (lines) => {
  const content = lines.filter((line, at) => !isRule(line, at));
  const leftOut = lines.length - content.length;
  if (content.length < 5) return undefined;
  if (leftOut > 0 && mostly(content, / [|│] /, 0.8)) {
    // Only the padding tells a bar inside a value from one between cells.
    return content.some((line) => /\S\|\S|│.*\|/.test(line.slice(0, MAX_WIDTH)))
      ? undefined
      : { lines: content.map(withoutPadding), leftOut };
  }
  const isRow = (line: string) => /\S {2}/.test(line.slice(0, MAX_WIDTH));
  if (!mostly(content, /\S {2}/, 0.6) || content.some((line) => line.includes('\t'))) return undefined;
  // A rule with gaps spans each column, also where all its values have a space at one place.
  const starts = columnStarts(lines.filter(isRow));
  const fits = (line: string) => starts.every((start) => start === 0 || (line[start - 1] ?? ' ') === ' ');
  // The indent of a name in the last column shows its place in a tree.
  const trim = (cell: string, at: number) =>
    at === starts.length - 1 && /^ +\D/.test(cell) ? cell.trimEnd() : cell.trim();
  const cellsOf = (line: string) => starts.map((start, at) => trim(line.slice(start, starts[at + 1]), at));
  const tighten = (line: string) => (fits(line) ? cellsOf(line).join('\t').trimEnd() : line);
  // Runs of spaces inside a cell are columns that some long value pushed out of line.
  return { lines: content.map((line) => tighten(line).replace(/(?<=\S) {3,}/g, '  ')), leftOut };
};
