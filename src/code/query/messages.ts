// From a message as it was printed to the string that made it. `could not reserve 14 seats` is made by a string whose
// fixed parts, `could not reserve` and `seats`, all stand in it, in that order. A translated one leads on to its key.
import { isTestPath } from '../graph/test-code.ts';
import { isTranslationPath, keysOfTranslation } from '../languages/translations.ts';
import { pairKey, termKey } from '../scan/keys.ts';
import { termsOf } from '../scan/terms.ts';
import type { IndexedFile, Snapshot } from '../snapshot.ts';
import { byPath } from '../store/record.ts';
import { linesOf } from './excerpt.ts';
import { findLiteral, type FoundLine, shortened } from './literal.ts';

export interface Message extends FoundLine {
  /** How many characters of the text it accounts for. */
  length: number;
  /** Of a translation: its key, and the lines that use it. */
  key?: string;
  uses?: FoundLine[];
}

const MAX_FILES = 30;
const MAX_RARE_FILES = 300;
const MAX_MESSAGES = 5;
const MAX_PAIRS = 200;
const MAX_USES = 2000;
const MAX_LINE_LENGTH = 2000;
/** A message that accounts for less than this share of what the best one does is left out. */
const LEAST_SHARE = 0.6;

/** Fewer words stand in some long string by chance. */
const MIN_FRAGMENT_WORDS = 4;
const MIN_PRINTED_LENGTH = 8;
const LOOKS_PRINTED = /[\d:='"[/]/;

const STRING = /(["'`])((?:(?!\1)[^\\]|\\.)*)(?:\1|\\?$)/g;
/** A translation needs no quotes: `key: text`, `key=text`, `<value>text</value>`. */
const BARE_TRANSLATION =
  /^\s*(?:[\w.-]+\s*[:=]\s*(?!["'])|.*?<(?:value|string|target|source|\w+:String)\b[^>]*>)([^<]*)/;
const NESTED = String.raw`\{(?:[^{}]|\{[^{}]*\})*\}`;
/** What a value, or a sign that is not printed as it is written, takes the place of. */
const PLACEHOLDER = new RegExp(
  [
    String.raw`[$#%]?${NESTED}`,
    String.raw`%[a-z_]{3,}%`,
    String.raw`\\\((?:[^()]|\([^()]*\))*\)`,
    String.raw`%(?:\d+\$|\(\w+\)|\[\d+\]|<\w+>)?[-+#0]*[\d*]*(?:\.[\d*]+)?(?:hh?|ll?|[zjt](?=[diuxX]))?(?:p[A-Za-z\d]*|[A-Za-z@%])`,
    String.raw`[$%]\d+|\$[A-Za-z_]\w*(?:->\w+)*|(?<![\w:]):[a-z_]+\b`,
    String.raw`\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|033|e)(?:\[[\d;]*m)?|\\[nrt\d]|<\/?\w+>|&\w+;|''|""|[{}]`,
  ].join('|'),
);

const flattened = (text: string): string => text.replace(/\s+/g, ' ').trim();

const fixedPartsOf = (format: string): string[] =>
  format.split(PLACEHOLDER).map((part) => flattened(part.replace(/\\(.)/g, '$1')));

/** How much of `text` a string's fixed parts account for: nothing unless all are there, or the text is a part of one. */
function lengthMade(parts: string[], text: string): number {
  if (text.split(' ').length >= MIN_FRAGMENT_WORDS && parts.some((part) => part.includes(text))) return text.length;
  let [from, length] = [0, 0];
  for (const part of parts) {
    let at = text.indexOf(part, from);
    // `age` does not make `message`.
    while (at > 0 && from === 0 && /^\w\w/.test(text[at - 1] + part)) at = text.indexOf(part, at + 1);
    if (at < 0) return 0;
    from = at + part.length;
    length += part.length;
  }
  // Of two strings with the same words, one that ends in a value better explains a text that goes on.
  return length > 0 && parts.at(-1) === '' && from < text.length ? length + 0.5 : length;
}

function stringsIn(line: string, isTranslation: boolean): string[] {
  const bare = isTranslation ? BARE_TRANSLATION.exec(line)?.[1] : undefined;
  if (bare !== undefined) return [bare];
  const strings = Array.from(line.matchAll(STRING), (match) => match[2]);
  return isTranslation ? strings.slice(-1) : strings;
}

/** The files whose messages hold the most and the rarest of the text's pairs of words. */
function likeliestFiles(snapshot: Snapshot, terms: string[]): IndexedFile[] {
  const keys = terms.map(termKey);
  const scores = new Map<IndexedFile, number>();
  for (const pair of new Set(keys.slice(1, MAX_PAIRS).map((key, at) => pairKey(keys[at], key)))) {
    const postings = snapshot.postings(pair);
    for (const { file } of postings) scores.set(file, (scores.get(file) ?? 0) + 1 / Math.log2(2 + postings.length));
  }
  // A short translation may have no pair, with a value between its words.
  for (const key of new Set(keys.slice(0, MAX_PAIRS))) {
    const postings = snapshot.postings(key);
    for (const { file } of postings.length <= MAX_RARE_FILES ? postings : [])
      if (isTranslationPath(file.path))
        scores.set(file, (scores.get(file) ?? 0) + 0.5 / Math.log2(2 + postings.length));
  }
  const isAside = ({ path }: IndexedFile): number => Number(isTestPath(path));
  return [...scores]
    .sort(([a, x], [b, y]) => y - x || isAside(a) - isAside(b) || byPath(a, b))
    .slice(0, MAX_FILES)
    .map(([file]) => file);
}

function messagesIn(snapshot: Snapshot, file: IndexedFile, text: string, anyTerm: RegExp): Message[] {
  const facts = snapshot.facts(file);
  const isTranslation = isTranslationPath(file.path);
  if (facts.language.prose && !isTranslation) return [];
  const found: Message[] = [];
  let open: Message | undefined;
  linesOf(snapshot, facts).forEach((line, at) => {
    const isLikely = line.length <= MAX_LINE_LENGTH && (isTranslation || /["'`]/.test(line)) && anyTerm.test(line);
    const made = [...new Set(isLikely ? stringsIn(line, isTranslation) : [])]
      .map(fixedPartsOf)
      .map((parts) => ({ parts, length: lengthMade(parts, text) }))
      .filter(({ length }) => length > 0);
    const length = made.reduce((sum, each) => sum + each.length, 0);
    const words = made.flatMap(({ parts }) => parts.join(' ').match(/\p{L}{2,}\S*/gu) ?? []);
    // A string that goes on in the next line is one message.
    if (open && length > 0 && !isTranslation && /^\s*[+.<]* *\w?["'`]/.test(line))
      open.length = Math.min(open.length + length, text.length);
    else if (words.length >= 2 || (isTranslation && length * 2 >= text.length))
      found.push(
        (open = {
          path: file.path,
          line: at + 1,
          text: shortened(line, anyTerm),
          length: Math.min(length, text.length),
        }),
      );
    else open = undefined;
    if (/[,;)]\s*$/.test(line)) open = undefined;
  });
  return found;
}

/** Tries the key as it would be written in full, and then by less and less of its end. */
function withUses(snapshot: Snapshot, message: Message): Message {
  const keys = keysOfTranslation(
    message.path,
    linesOf(snapshot, snapshot.facts(snapshot.fileAt(message.path)!)),
    message.line,
  );
  for (const key of keys) {
    const escaped = key.replace(/[^\w\s]/g, '\\$&');
    // An original message may also stand between tags, or on a line of its own.
    const isWhole = new RegExp(
      `(?:["'\`.:/]|Resource )${escaped}(?:["'\`]|(?![\\w.-])(?<=[A-Z_].*))` +
        (/ |^[A-Z]/.test(key) ? `|(?:^|[>}])\\s*${escaped}\\s*(?:$|[<{])` : ''),
    );
    const uses = findLiteral(snapshot, key, MAX_USES).lines.filter(
      ({ path, text }) => !isTranslationPath(path) && isWhole.test(text),
    );
    if (uses.length > 0) return { ...message, key, uses };
  }
  return keys.length > 0 ? { ...message, key: keys[0], uses: [] } : message;
}

/** The strings that may have made `printed`, the likeliest first. `alsoIn` are more files to look in. */
export function findMessages(snapshot: Snapshot, printed: string, alsoIn: IndexedFile[]): Message[] {
  const text = flattened(printed);
  const terms = termsOf(text);
  if (terms.length === 0) return [];
  const anyTerm = new RegExp([...new Set(terms)].slice(0, MAX_PAIRS).join('|'), 'i');
  const files = new Set([...likeliestFiles(snapshot, terms), ...alsoIn]);
  // A test holds the message with its values filled in, and so accounts for more of it.
  const isAside = ({ path }: Message): number => Number(isTestPath(path));
  const found = [...files].flatMap((file) => messagesIn(snapshot, file, text, anyTerm));
  // Plain words that describe some code hold a short string by chance. A log's line has values, and may be mostly those.
  const least = LOOKS_PRINTED.test(text) ? Math.min(MIN_PRINTED_LENGTH, text.length / 2) : text.length / 2;
  const worthOf = (each: Message): number => each.length * (isAside(each) ? LEAST_SHARE : 1);
  return found
    .filter((each) => each.length >= least)
    .sort((a, b) => worthOf(b) - worthOf(a) || byPath(a, b) || a.line - b.line)
    .filter((each, at, [best]) => at < MAX_MESSAGES && each.length >= best.length * LEAST_SHARE)
    .map((each) => (isTranslationPath(each.path) ? withUses(snapshot, each) : each));
}
