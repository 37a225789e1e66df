// Finds a text letter for letter. A file that holds the text holds its terms, so only those files are read.
import { UserError } from '../../base/errors.ts';
import type { FileFacts } from '../scan/facts.ts';
import { Flag, Kind } from '../scan/format.ts';
import { termKey } from '../scan/keys.ts';
import {
  forEachRun,
  isCapital,
  isSmall,
  MAX_TERM_BYTES,
  MIN_TERM_BYTES,
  OVERLONG_TERM,
  toSmall,
} from '../scan/terms.ts';
import { maskSecrets } from '../secrets.ts';
import type { IndexedFile, Posting, Snapshot } from '../snapshot.ts';
import { asBuffer } from '../store/content.ts';
import { byPath } from '../store/record.ts';
import type { TermPart } from '../store/vocabulary.ts';

export const DEFAULT_LITERAL_LIMIT = 200;

export interface FoundLine {
  path: string;
  line: number;
  /** The definition around it. */
  in?: string;
  text: string;
}

export interface LiteralResult {
  literal: string;
  total: number;
  files: number;
  /** Far more lines hold it than were asked for, so the search stopped: `total` and `files` are the least there are. */
  isCountCut: boolean;
  lines: FoundLine[];
}

const NEWLINE = 10;
const MAX_LITERAL_BYTES = 10_000;
const MAX_LINE_LENGTH = 160;
/** Reading this much takes about as long as looking up one more part of a word. */
const FEW_BYTES = 2 * 2 ** 20;
/** Once the answer is full, this much more is read to count the rest. */
const COUNTED_BYTES = 16 * 2 ** 20;
/** From the commonest in source code to the rarer. */
const COMMON_BYTES = Buffer.from(' \t_etsir0anocdlpEuTSCRxf,mAI()D;gL*PhNbOM1-F=v/>U2.');

/** The text's runs of letters. One at its start or end may be only a part of a term: `read` is also in `spread`. */
function partsOf(literal: Buffer): TermPart[] {
  const parts: TermPart[] = [];
  forEachRun(literal, (start, end) => {
    const isEnd = end < literal.length;
    // In `HTTPServer`, the last capital of `HTTPS` belongs to the next term.
    const letters = literal.subarray(start, !isEnd && isCapital(literal[end - 1]) ? end - 1 : end);
    const isStart = start > 0 || (isCapital(literal[0]) && isSmall(literal[1]));
    if (letters.length >= MIN_TERM_BYTES && letters.length <= MAX_TERM_BYTES) parts.push({ letters, isStart, isEnd });
  });
  const isWhole = ({ isStart, isEnd }: TermPart): number => Number(isStart && isEnd);
  return parts.sort((a, b) => isWhole(b) - isWhole(a) || b.letters.length - a.letters.length);
}

function postingsOf(snapshot: Snapshot, part: TermPart): readonly Posting[] | undefined {
  if (part.isStart && part.isEnd) return snapshot.postings(termKey(part.letters.map(toSmall)));
  return snapshot.postingsOfPart(part)?.concat(snapshot.postings(termKey(OVERLONG_TERM)));
}

/** The files that may hold a text, by path. */
function candidatesFor(snapshot: Snapshot, literal: Buffer): Iterable<IndexedFile> {
  let files: IndexedFile[] | undefined;
  for (const part of partsOf(literal)) {
    const holders = postingsOf(snapshot, part)?.map(({ file }) => file);
    if (holders === undefined) continue;
    const held = new Set(holders);
    files = files?.filter((file) => held.has(file)) ?? [...held];
    if (files.reduce((sum, { size }) => sum + size, 0) <= FEW_BYTES) break;
  }
  return files?.sort(byPath) ?? snapshot.files();
}

/** A byte search stops at each copy of the first byte, so it is quickest from a rare one. */
function rareEndOf(literal: Buffer): Buffer {
  const rarity = (byte: number): number => COMMON_BYTES.indexOf(byte) >>> 0;
  let best = 0;
  for (let at = 1; at < literal.length - 2; at++) if (rarity(literal[at]) > rarity(literal[best])) best = at;
  return literal.subarray(best);
}

/** The innermost named definition around each of some lines. */
export function namesAround(facts: FileFacts, lines: number[]): (string | undefined)[] {
  const named = facts.definitions().filter((each) => each.kind !== Kind.Import && !each.has(Flag.Anonymous));
  return lines.map((line) => named.findLast((each) => each.firstLine <= line && line <= each.lastLine)?.qualifiedName);
}

/** A line without its indentation. Of a long one, only what stands around `sought`. */
export function shortened(line: string, sought: string | RegExp): string {
  const text = line.trim();
  if (text.length <= MAX_LINE_LENGTH) return text;
  const at = typeof sought === 'string' ? text.indexOf(sought.trim()) : text.search(sought);
  const start = Math.max(0, Math.min(at - MAX_LINE_LENGTH / 4, text.length - MAX_LINE_LENGTH));
  const end = start + MAX_LINE_LENGTH;
  // Through bytes, since half of a surrogate pair is no valid text.
  return `${start > 0 ? '…' : ''}${Buffer.from(text.slice(start, end))}${end < text.length ? '…' : ''}`;
}

/** The numbers of the lines that hold a text, each with where it starts and ends. */
function linesHolding(source: Buffer, literal: Buffer): [line: number, start: number, end: number][] {
  const found: [number, number, number][] = [];
  let [line, start] = [1, 0];
  for (let at = source.indexOf(literal); at >= 0; at = source.indexOf(literal, start)) {
    let end = source.indexOf(NEWLINE, start);
    for (; end >= 0 && end < at; end = source.indexOf(NEWLINE, start)) [line, start] = [line + 1, end + 1];
    if (end < 0) end = source.length;
    found.push([line++, start, end]);
    start = end + 1;
  }
  return found;
}

/** Every line of the indexed files that holds `text`, outside secret values. */
export function findLiteral(snapshot: Snapshot, text: string, limit = DEFAULT_LITERAL_LIMIT): LiteralResult {
  const literal = Buffer.from(text);
  if (literal.length === 0) throw new UserError('The text to find is empty. Give some.');
  if (literal.includes(NEWLINE) || literal.length > MAX_LITERAL_BYTES)
    throw new UserError(`The text to find must be one line of at most ${MAX_LITERAL_BYTES} bytes. Give a part of it.`);
  const rareEnd = rareEndOf(literal);
  const result: LiteralResult = { literal: text, total: 0, files: 0, isCountCut: false, lines: [] };
  let counted = 0;
  for (const file of candidatesFor(snapshot, literal)) {
    if (result.total > limit && (counted += file.size) > COUNTED_BYTES) return { ...result, isCountCut: true };
    const raw = asBuffer(snapshot.peek(file));
    const first = raw.indexOf(rareEnd);
    if (first < 0 || !raw.includes(literal, Math.max(first - literal.length, 0))) continue;
    const source = maskSecrets(file.path, raw);
    const found = linesHolding(source, literal);
    const shown = found.slice(0, Math.max(limit - result.total, 0));
    const names =
      shown.length > 0
        ? namesAround(
            snapshot.facts(file),
            shown.map(([line]) => line),
          )
        : [];
    shown.forEach(([line, start, end], at) =>
      result.lines.push({
        path: file.path,
        line,
        in: names[at],
        text: shortened(source.toString('utf8', start, end), text),
      }),
    );
    result.total += found.length;
    result.files += Number(found.length > 0);
  }
  return result;
}
