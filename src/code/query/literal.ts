// Finds a text letter for letter. A file that holds the text holds its terms, so only those files are read.
import { UserError } from '../../base/errors.ts';
import type { FileFacts } from '../scan/facts.ts';
import { Flag, Kind } from '../scan/format.ts';
import { nameKey, termKey } from '../scan/keys.ts';
import {
  forEachRun,
  isCapital,
  isSmall,
  MAX_TERM_BYTES,
  MIN_TERM_BYTES,
  OVERLONG_TERM,
  toSmall,
} from '../scan/terms.ts';
import { maskSecrets, mayBeSecretAt } from '../secrets.ts';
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
/** Reading this much takes about as long as looking up one more word, or one more part of a word. */
const BYTES_FOR_WORD = 2 ** 20;
const BYTES_FOR_PART = 10 * 2 ** 20;
const MANY_FILES = 2000;
/** Once the answer is full, this much more is read to count the rest. */
const COUNTED_BYTES = 2 ** 20;
/** From the commonest in source code to the rarer. */
const COMMON_BYTES = Buffer.from(' \t_etsir0anocdlpEuTSCRxf,mAI()D;gL*PhNbOM1-F=v/>U2.4GB38H{}kwyV56"X7&KW9');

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
  let files: Set<IndexedFile> | undefined;
  let bytes = Infinity;
  for (const part of partsOf(literal)) {
    if (bytes <= (part.isStart && part.isEnd ? BYTES_FOR_WORD : BYTES_FOR_PART)) break;
    const postings = postingsOf(snapshot, part);
    if (postings === undefined) continue;
    const held = new Set<IndexedFile>();
    bytes = 0;
    for (const { file } of postings)
      if ((files?.has(file) ?? true) && held.size < held.add(file).size) bytes += file.size;
    files = held;
  }
  return files === undefined ? snapshot.files() : inOrder(snapshot, files);
}

/** All files are in order already, and picking many from them is quicker than comparing their paths. */
function* inOrder(snapshot: Snapshot, files: Set<IndexedFile>): Iterable<IndexedFile> {
  if (files.size < MANY_FILES) return yield* [...files].sort(byPath);
  for (const file of snapshot.files()) if (files.has(file)) yield file;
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
function linesHolding(source: Buffer, literal: Buffer, rareEnd: Buffer): [line: number, start: number, end: number][] {
  const found: [number, number, number][] = [];
  let [line, start] = [1, 0];
  const lead = literal.length - rareEnd.length;
  function next(from: number): number {
    for (let at = source.indexOf(rareEnd, from + lead); at >= 0; at = source.indexOf(rareEnd, at + 1))
      if (lead === 0 || source.compare(literal, 0, lead, at - lead, at) === 0) return at - lead;
    return -1;
  }
  for (let at = next(0); at >= 0; at = next(start)) {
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
  // The files that have a common name fill the answer by themselves, and hardly any is read in vain.
  const users = /^\w+\(?$/.test(text) ? snapshot.postings(nameKey(text.replace('(', ''))) : [];
  const some =
    users.length * 4 > limit &&
    linesIn(snapshot, inOrder(snapshot, new Set(users.map(({ file }) => file))), text, limit);
  return some && some.isCountCut ? some : linesIn(snapshot, candidatesFor(snapshot, literal), text, limit);
}

function linesIn(snapshot: Snapshot, files: Iterable<IndexedFile>, text: string, limit: number): LiteralResult {
  const literal = Buffer.from(text);
  const rareEnd = rareEndOf(literal);
  const result: LiteralResult = { literal: text, total: 0, files: 0, isCountCut: false, lines: [] };
  let counted = 0;
  for (const file of files) {
    if (result.total > limit && (counted += file.size) > COUNTED_BYTES) return { ...result, isCountCut: true };
    const raw = asBuffer(snapshot.peek(file));
    const inRaw = linesHolding(raw, literal, rareEnd);
    if (inRaw.length === 0) continue;
    const spans = inRaw.map(([, start, end]): [number, number] => [start, end]);
    const source = mayBeSecretAt(file.path, raw, spans) ? maskSecrets(file.path, raw) : undefined;
    const found = source === undefined ? inRaw : linesHolding(source, literal, rareEnd);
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
        text: shortened((source ?? raw).toString('utf8', start, end), text),
      }),
    );
    result.total += found.length;
    result.files += Number(found.length > 0);
  }
  return result;
}
