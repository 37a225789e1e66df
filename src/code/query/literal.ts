// Finds a text letter for letter. A file that holds the text holds its terms, so only those files are read.
import { UserError } from '../../base/errors.ts';
import type { FileFacts } from '../scan/facts.ts';
import { Field, Flag, Kind } from '../scan/format.ts';
import { nameKey } from '../scan/keys.ts';
import { forEachRun, isCapital, isSmall, MAX_TERM_BYTES, MIN_TERM_BYTES } from '../scan/terms.ts';
import { maskSecrets, mayBeSecretAt } from '../secrets.ts';
import type { IndexedFile, SkippedFile, Snapshot } from '../snapshot.ts';
import { asBuffer } from '../store/content.ts';
import { byPath } from '../store/record.ts';
import type { TermPart } from '../store/vocabulary.ts';
import { FOR_ANSWER, unreadHolders } from './unread.ts';

const DEFAULT_LITERAL_LIMIT = 200;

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

export interface LiteralAnswer extends LiteralResult {
  unreadHolders?: SkippedFile[];
}

const NEWLINE = 10;
const MAX_LITERAL_BYTES = 10_000;
const MAX_LINE_LENGTH = 160;
/** For a longer one, Node builds tables at each call. */
const MAX_PROBE_BYTES = 7;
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
  return parts;
}

/** The files that may hold a text, by path. */
function candidatesFor(snapshot: Snapshot, literal: Buffer): Iterable<IndexedFile> {
  const parts = partsOf(literal);
  return parts.length === 0 ? snapshot.files() : inOrder(snapshot, snapshot.filesWithTerms(parts));
}

export const filesThatMayHold = (snapshot: Snapshot, text: string): Iterable<IndexedFile> =>
  candidatesFor(snapshot, Buffer.from(text));

/** In any order. A whole word is far quicker to look up. */
export const filesThatMayHoldWord = (snapshot: Snapshot, word: string): IndexedFile[] =>
  snapshot.filesWithTerms(partsOf(Buffer.from(` ${word} `)));

/** All files are in order already, and picking many from them is quicker than comparing their paths. */
function* inOrder(snapshot: Snapshot, files: IndexedFile[]): Iterable<IndexedFile> {
  if (files.length < MANY_FILES) return yield* files.sort(byPath);
  const chosen = new Set(files);
  for (const file of snapshot.files()) if (chosen.has(file)) yield file;
}

/** The part of a text that is searched for, and how much stands before it. */
interface Probe {
  lead: number;
  bytes: Buffer;
}

/** A byte search stops at each copy of the first byte, so it is quickest from a rare one. */
function probeOf(literal: Buffer): Probe {
  const rarity = (byte: number): number => COMMON_BYTES.indexOf(byte) >>> 0;
  let best = 0;
  for (let at = 1; at < literal.length - 2; at++) if (rarity(literal[at]) > rarity(literal[best])) best = at;
  return { lead: best, bytes: literal.subarray(best, best + MAX_PROBE_BYTES) };
}

/** The innermost named definition around a line. Few of a file's definitions are decoded for it. */
function nameAround(facts: FileFacts, line: number): string | undefined {
  for (let number = facts.definitionCount; number > 0; number--) {
    const own = facts.cell(number, Field.Line);
    if ((facts.cell(number, Field.FirstLine) || own) > line || (facts.cell(number, Field.LastLine) || own) < line)
      continue;
    const around = facts.definition(number)!;
    if (around.kind !== Kind.Import && !around.has(Flag.Anonymous)) return around.qualifiedName;
  }
  return undefined;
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

type Span = [start: number, end: number];

/** Where the lines that hold a text start and end. */
function linesHolding(source: Buffer, literal: Buffer, { lead, bytes }: Probe): Span[] {
  const found: Span[] = [];
  for (let at = source.indexOf(bytes, lead); at >= 0; at = source.indexOf(bytes, at + 1)) {
    let same = 0;
    while (same < literal.length && source[at - lead + same] === literal[same]) same++;
    if (same < literal.length) continue;
    const start = source.lastIndexOf(NEWLINE, at) + 1;
    at = (source.indexOf(NEWLINE, at) + 1 || source.length + 1) - 1;
    found.push([start, at]);
  }
  return found;
}

function newlinesIn(source: Buffer, from: number, to: number): number {
  let count = 0;
  for (let at = from; at < to; at++) if (source[at] === NEWLINE) count++;
  return count;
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
    linesIn(snapshot, inOrder(snapshot, [...new Set(users.map(({ file }) => file))]), text, limit);
  return some && some.isCountCut ? some : linesIn(snapshot, candidatesFor(snapshot, literal), text, limit);
}

/** The same for an answer, which names the files that are not in the index and hold the text as whole words. */
export function searchLiteral(snapshot: Snapshot, text: string, limit?: number): LiteralAnswer {
  const found = findLiteral(snapshot, text, limit);
  const words = text.replace(/^[^\p{L}\d_]+|[^\p{L}\d_]+$/gu, '');
  const holders = found.isCountCut || words === '' ? [] : unreadHolders(snapshot, [words], [], FOR_ANSWER);
  return { ...found, unreadHolders: holders.map(({ path, reason }) => ({ path, reason })) };
}

function linesIn(snapshot: Snapshot, files: Iterable<IndexedFile>, text: string, limit: number): LiteralResult {
  const literal = Buffer.from(text);
  const probe = probeOf(literal);
  const result: LiteralResult = { literal: text, total: 0, files: 0, isCountCut: false, lines: [] };
  let counted = 0;
  for (const file of files) {
    if (result.total > limit && (counted += file.size) > COUNTED_BYTES) return { ...result, isCountCut: true };
    const raw = asBuffer(snapshot.peek(file));
    const inRaw = linesHolding(raw, literal, probe);
    if (inRaw.length === 0) continue;
    const source = mayBeSecretAt(file.path, raw, inRaw) ? maskSecrets(file.path, raw) : raw;
    const found = source === raw ? inRaw : linesHolding(source, literal, probe);
    let [line, lineStart] = [1, 0];
    for (const [start, end] of found.slice(0, Math.max(limit - result.total, 0))) {
      [line, lineStart] = [line + newlinesIn(source, lineStart, start), start];
      const shown = shortened(source.toString('utf8', start, end), text);
      result.lines.push({ path: file.path, line, in: nameAround(snapshot.facts(file), line), text: shown });
    }
    result.total += found.length;
    result.files += Number(found.length > 0);
  }
  return result;
}
