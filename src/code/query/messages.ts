// From a message as it was printed to the string that made it. `could not reserve 14 seats` is made by a string whose
// fixed parts, `could not reserve` and `seats`, all stand in it, in that order. A translated one leads on to its key.
import { isTestPath } from '../graph/test-code.ts';
import { isDocument } from '../languages/texts.ts';
import { isShown, isTranslationPath, keysOfTranslation } from '../languages/translations.ts';
import { pairKey, termKey } from '../scan/keys.ts';
import { termsOf } from '../scan/terms.ts';
import type { IndexedFile, Snapshot } from '../snapshot.ts';
import { byPath } from '../store/record.ts';
import { linesOf } from './excerpt.ts';
import { filesThatMayHold, findLiteral, type FoundLine, shortened } from './literal.ts';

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
const MAX_PIECES = 24;
const MAX_USES = 2000;
const MAX_LINE_LENGTH = 2000;
/** A message that accounts for less than this share of what the best one does is left out. */
const LEAST_SHARE = 0.6;

/** Fewer words stand in some long string by chance. */
const MIN_FRAGMENT_WORDS = 4;
const MIN_PRINTED_LENGTH = 8;
const LOOKS_PRINTED = /[\d:='"[/!]/;

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{2}/u;
const WORD = new RegExp(String.raw`${UNSPACED.source}|\p{L}{2,}[^\s\p{sc=Han}]*`, 'gu');
const PIECE = new RegExp(String.raw`${UNSPACED.source}|[a-z]{2,}[^\p{L}\p{M}]`, 'gu');
const ENGLISH_PATH = /[/._]en(?:[_-]US)?[/.]/;

const STRING = /(["'`])((?:(?!\1)[^\\]|\\.)*)(?:\1|\\?$)/g;
/** A translation needs no quotes: `key: text`, `key=text`, `<value>text</value>`. */
const BARE_TRANSLATION =
  /^\s*[\w.-]+\s*[:=]\s*([^\s"'].*)|<(?:value|string|target|source|\w+:String)\b[^>]*>([^<]*)|^\s+(?![\w.-]+:)(\p{L}[^"=]*)$/u;
/** In these, the text between the tags is shown to people. */
const MARKUP_PATH =
  /\.(?:html?|erb|blade\.php|twig|j2|jinja2?|(?:go)?tmpl|gohtml|cshtml|razor|hbs|handlebars|ejs|njk|liquid|astro|vue|svelte|[jt]sx)$/;
/** What stands before a key that is handed to a translator. */
const TRANSLATOR = String.raw`(?:\b(?:\w*[tT]rans\w*|tc?|_+|lang|i18n\w*|\w*[gG]et(?:text|String|Message))[( ]|i18nKey=)\s*(?::|["'\x60][.:]?)`;
const KEY_ALONE = /^[\w-]+(?:[.:][\w-]+)+$|^[a-z\d]+(?:_[a-z\d]+)+$/;
const NESTED = String.raw`\{(?:[^{}]|\{[^{}]*\})*\}`;
/** What a value, or a sign that is not printed as it is written, takes the place of. */
const PLACEHOLDER = new RegExp(
  [
    String.raw`[$#%]?${NESTED}`,
    String.raw`%[a-z_]{3,}%`,
    String.raw`\\\((?:[^()]|\([^()]*\))*\)`,
    String.raw`%(?:\d+\$|\(\w+\)|\[\d+\]|<\w+>)?[-+#0]*[\d*]*(?:\.[\d*]+)?(?:hh?|ll?|[zjt](?=[diuxX]))?(?:p[A-Za-z\d]*|[A-Za-z@%])`,
    String.raw`[$%]\d+|\$[A-Za-z_]\w*(?:->\w+)*|(?<![\w:]):[a-z_]+\b`,
    String.raw`\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|033|e)(?:\[[\d;]*m)?|\\[nrt\d]|<\/?\w+(?: \w+=[^<>]*)?>|&\w+;|''|""|[{}]`,
  ].join('|'),
);

/** Code comes first. Then English, which the catalogs of other languages repeat until it is translated. */
const copyRank = ({ path }: { path: string }): number =>
  isTranslationPath(path) ? 2 - Number(ENGLISH_PATH.test(path)) : 0;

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

const quotedIn = (line: string): string[] => Array.from(line.matchAll(STRING), (match) => match[2]);

function translationIn(line: string): string[] {
  const bare = BARE_TRANSLATION.exec(line)?.slice(1).find(Boolean);
  // Within single quotes, YAML doubles an apostrophe.
  return bare === undefined ? quotedIn(line.replace(/(?<=\S)''(?=\p{L})/gu, "\\'")).slice(-1) : [bare];
}

/** The texts between a line's tags, with a template's code as placeholders. */
const shownIn = (line: string): string[] => line.replace(/<%.*?%>|<\?.*?\?>/g, '{}').split(/<[^<>]*>/);

function stringsIn(line: string, path: string, isTranslation: boolean): string[] {
  if (isTranslation) return translationIn(line);
  return MARKUP_PATH.test(path)
    ? [...shownIn(line).filter((piece) => /\p{L}/u.test(piece)), ...quotedIn(line)]
    : quotedIn(line);
}

/** A term runs on through all but ASCII's signs, and so into the value beside it. These pieces of one stand in a string. */
function piecesOf(terms: string[]): string[] {
  const fused = terms.filter((term) => UNSPACED.test(term) || /\P{L}/u.test(term));
  return [...new Set(fused.flatMap((term) => term.match(PIECE) ?? []))].slice(0, MAX_PIECES);
}

/** The files whose messages hold the most and the rarest of the text's pairs of words. */
function likeliestFiles(snapshot: Snapshot, terms: string[], pieces: string[]): IndexedFile[] {
  const keys = terms.map(termKey);
  const scores = new Map<IndexedFile, number>();
  for (const pair of new Set(keys.slice(1, MAX_PAIRS).map((key, at) => pairKey(keys[at], key)))) {
    const postings = snapshot.postings(pair);
    for (const { file } of postings) scores.set(file, (scores.get(file) ?? 0) + 1 / Math.log2(2 + postings.length));
  }
  // A short translation may have no pair, with a value between its words. Nor has a script that writes no spaces.
  for (const term of new Set(terms.slice(0, MAX_PAIRS))) {
    const postings = snapshot.postings(termKey(term));
    for (const { file } of postings.length <= MAX_RARE_FILES ? postings : [])
      if (isTranslationPath(file.path) || UNSPACED.test(term))
        scores.set(file, (scores.get(file) ?? 0) + 0.5 / Math.log2(2 + postings.length));
  }
  for (const piece of pieces) {
    const holders = [...filesThatMayHold(snapshot, piece)];
    for (const file of holders.length <= MAX_RARE_FILES ? holders : [])
      scores.set(file, (scores.get(file) ?? 0) + 1 / Math.log2(2 + holders.length));
  }
  const isAside = ({ path }: IndexedFile): number => Number(isTestPath(path));
  const files = [...scores]
    .sort(([a, x], [b, y]) => y - x || isAside(a) - isAside(b) || copyRank(a) - copyRank(b) || byPath(a, b))
    .map(([file]) => file);
  // Each of many catalogs repeats the original message, and must not crowd out the code that has it.
  return [true, false].flatMap((is) => files.filter(({ path }) => isTranslationPath(path) === is).slice(0, MAX_FILES));
}

function messagesIn(snapshot: Snapshot, file: IndexedFile, text: string, anyTerm: RegExp): Message[] {
  const facts = snapshot.facts(file);
  const isTranslation = isTranslationPath(file.path);
  const isBare = isTranslation || MARKUP_PATH.test(file.path);
  if (facts.language.prose && !isBare) return [];
  const found: Message[] = [];
  let open: Message | undefined;
  linesOf(snapshot, facts).forEach((line, at, lines) => {
    const isLikely = line.length <= MAX_LINE_LENGTH && (isBare || /["'`]/.test(line)) && anyTerm.test(line);
    const made = [...new Set(isLikely ? stringsIn(line, file.path, isTranslation) : [])]
      .map(fixedPartsOf)
      .map((parts) => ({ parts, length: lengthMade(parts, text) }))
      .filter(({ length }) => length > 0 && isShown(file.path, lines, at));
    const length = made.reduce((sum, each) => sum + each.length, 0);
    const words = made.flatMap(({ parts }) => parts.join(' ').match(WORD) ?? []);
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

const escapedKey = (key: string): string => key.replace(/[^\w\s]/g, '\\$&');
const translated = (key: string): RegExp => new RegExp(`${TRANSLATOR}${escapedKey(key)}(?![\\w.-])`);

const usesOf = (snapshot: Snapshot, key: string, pattern: RegExp): FoundLine[] =>
  findLiteral(snapshot, key, MAX_USES).lines.filter(
    ({ path, text }) => !isTranslationPath(path) && !isDocument(path) && pattern.test(text),
  );

/** Tries the key as it would be written in full, and then by less and less of its end. */
function withUses(snapshot: Snapshot, message: Message): Message {
  const keys = keysOfTranslation(
    message.path,
    linesOf(snapshot, snapshot.facts(snapshot.fileAt(message.path)!)),
    message.line,
  );
  for (const key of keys) {
    const escaped = escapedKey(key);
    // An original message may also stand between tags, or on a line of its own.
    const isWhole = new RegExp(
      `(?:["'\`.:/]|Resource )${escaped}(?:["'\`]|(?![\\w.-])(?<=[A-Z_].*))` +
        (/ |^[A-Z]/.test(key) ? `|(?:^|[>}])\\s*${escaped}\\s*(?:$|[<{])` : ''),
    );
    // A plain word at a key's end stands in many strings that mean something else.
    const isWord = key !== keys[0] && /^[a-z]+$/.test(key);
    const uses = usesOf(snapshot, key, isWord ? translated(key) : isWhole);
    if (uses.length > 0) return { ...message, key, uses };
  }
  return keys.length > 0 ? { ...message, key: keys[0], uses: [] } : message;
}

/** The strings that may have made `printed`, the likeliest first. `alsoIn` are more files to look in. */
export function findMessages(snapshot: Snapshot, printed: string, alsoIn: IndexedFile[]): Message[] {
  // A log in JSON escapes the quotes within a message.
  const text = flattened(printed.replace(/\\+(?=["'])/g, ''));
  const terms = termsOf(text);
  if (terms.length === 0) return [];
  // Where a translation is missing, its key is what is printed.
  const ofKey = KEY_ALONE.test(text) ? usesOf(snapshot, text, translated(text)) : [];
  if (ofKey.length > 0) return ofKey.map((use) => ({ ...use, length: text.length }));
  const pieces = piecesOf(terms);
  const anyTerm = new RegExp([...pieces, ...new Set(terms)].slice(0, MAX_PAIRS).join('|'), 'i');
  const files = new Set([...likeliestFiles(snapshot, terms, pieces), ...alsoIn]);
  // A test holds the message with its values filled in, and so accounts for more of it.
  const isAside = ({ path }: Message): number => Number(isTestPath(path));
  const found = [...files].flatMap((file) => messagesIn(snapshot, file, text, anyTerm));
  // Plain words that describe some code hold a short string by chance. A log's line has values, and may be mostly those.
  const least = LOOKS_PRINTED.test(text) ? Math.min(MIN_PRINTED_LENGTH, text.length / 2) : text.length / 2;
  // Each sign of such a script is a syllable or a word.
  const weight = UNSPACED.test(text) ? 2 : 1;
  const worthOf = (each: Message): number => each.length * (isAside(each) ? LEAST_SHARE : 1);
  const likeliest = found
    .filter((each) => each.length * weight >= least)
    .sort((a, b) => worthOf(b) - worthOf(a) || copyRank(a) - copyRank(b) || byPath(a, b) || a.line - b.line);
  // The first that has an original message is enough: every gettext catalog repeats it.
  return likeliest
    .filter((each, at) => at === 0 || !each.text.startsWith('msgid'))
    .filter((each, at, [best]) => at < MAX_MESSAGES && each.length >= best.length * LEAST_SHARE)
    .map((each) => (isTranslationPath(each.path) ? withUses(snapshot, each) : each));
}
