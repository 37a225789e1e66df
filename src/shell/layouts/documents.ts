import { countIn } from '../fold/groups.ts';
import { indentOf } from '../fold/lines.ts';
import { type Layout, mostly } from './layout.ts';

const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
const MEMBER = new RegExp(
  String.raw`^\s*(?:(${STRING}) ?: )?([{[]|[}\]]|\{ ?\}|\[ ?\]|${STRING}|[\d.eE+-]+|true|false|null)(,?)\r?$`,
);
const MIN_LINE_LENGTH = 60;
const MAX_LINE_LENGTH = 400;

/** The least indent at which several objects follow one another. */
function recordIndent(lines: readonly string[]): number {
  const counts = new Map<number, number>();
  lines.forEach((line, at) => {
    if (line.trim() === '},' && lines[at + 1]?.trimEnd().endsWith('{')) countIn(counts, indentOf(line));
  });
  return Math.min(...[...counts].filter(([, count]) => count >= 2).map(([indent]) => indent));
}

/** Indented JSON without its white space, about one record to a line. Values stay as they were spelled. */
export const layOutJson: Layout = (lines) => {
  if (!mostly(lines, MEMBER, 0.8) || !lines.some((line) => /[{[]\r?$/.test(line))) return undefined;
  const records = recordIndent(lines);
  const result: string[] = [];
  let current = '';
  for (const line of lines) {
    const [, key, value, comma] = MEMBER.exec(line) ?? [];
    const opensDocument = /^[{[]/.test(line);
    const opensRecord = value === '{' && indentOf(line) === records;
    const isFull = current.endsWith(',') && current.length > (opensRecord ? MIN_LINE_LENGTH : MAX_LINE_LENGTH);
    if (current && (!value || isFull || opensDocument)) {
      result.push(current);
      current = '';
    }
    if (value) current += `${key ? `${key}:` : ''}${value}${comma}`;
    else result.push(line);
  }
  return { lines: current ? [...result, current] : result };
};

const TAG = /^\s+(?=<)/;

/** XML and HTML without the indent before their tags. */
export const layOutMarkup: Layout = (lines) => {
  if (!mostly(lines, /^\s*<[\w/?!].*>\r?$/, 0.8)) return undefined;
  return { lines: lines.map((line) => line.replace(TAG, '')) };
};
