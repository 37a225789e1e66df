// Which of the files that are not in the index hold a name. An answer names them, and no verdict stands against one.
import { decodeText } from '../../base/text.ts';
import { languageOf } from '../languages/choose.ts';
import type { Language } from '../languages/language.ts';
import { isDocument } from '../languages/texts.ts';
import { perSnapshot } from '../lookup.ts';
import { areRelated } from '../resolve/conventions.ts';
import type { Snapshot, SkippedFile } from '../snapshot.ts';
import { isBinary } from '../store/content.ts';
import { byPath } from '../store/record.ts';
import { IN_WORD } from '../word-filter.ts';
import { isNamedAsCode } from './code-names.ts';
import type { Subject } from './subject.ts';

export interface UnreadHolder extends SkippedFile {
  /** Those of the names that it holds or, if it was not searched, all of them. */
  names: string[];
  isSearched: boolean;
}

/** How much is searched. What is past that may hold any name. */
interface Limits {
  files: number;
  bytes: number;
}

const FOR_VERDICT: Limits = { files: 50_000, bytes: 512 * 2 ** 20 };
export const FOR_ANSWER: Limits = { files: 200, bytes: 4 * 2 ** 20 };
/** Of the files that do not fit in those. Each of them is read only twice, unless it holds the name. */
const MOST_LARGE_BYTES = 512 * 2 ** 20;
/** With more names than this, one pass over a file is quicker than a search for each. */
const FEW_NAMES = 2;
const NO_TEXT =
  /\.(?:png|jpe?g|gif|ico|webp|avif|woff2?|[ot]tf|eot|pdf|zip|gz|jar|mp[34]|wasm|so|dll|exe|[oa]|pyc|class)$/i;
const WORD_PART = /[\w$\x80-\xff]/;

export function mayHoldCode({ path, reason }: SkippedFile): boolean {
  if (reason === 'link' || reason === 'nested worktree') return false;
  return (
    isNamedAsCode(path) ||
    (!['binary', 'minified', 'secret'].includes(reason) && !isDocument(path) && !NO_TEXT.test(path))
  );
}

function holdsWord(bytes: Buffer, name: string): boolean {
  const isInWord = (at: number) => at >= 0 && WORD_PART.test(bytes.toString('latin1', at, at + 1));
  for (let at = bytes.indexOf(name); at >= 0; at = bytes.indexOf(name, at + 1))
    if (!isInWord(at - 1) && !isInWord(at + Buffer.byteLength(name))) return true;
  return false;
}

/** Looks at two bytes in each stretch that the shortest word would fill, and reads on only where a word has that pair. */
function wordsAmong(text: Buffer, words: Set<string>): Set<string> {
  const found = new Set<string>();
  if (words.size === 0) return found;
  const pairs = new Uint8Array(2 ** 16);
  let step = Infinity;
  for (const word of words) {
    step = Math.min(step, word.length - 1);
    for (let at = 1; at < word.length; at++) pairs[(word.charCodeAt(at - 1) << 8) | word.charCodeAt(at)] = 1;
  }
  for (let at = 0; at < text.length - 1; at += step) {
    if (pairs[(text[at] << 8) | text[at + 1]] === 0) continue;
    let start = at;
    while (start > 0 && IN_WORD[text[start - 1]]) start--;
    while (at < text.length && IN_WORD[text[at]]) at++;
    if (pairs[(text[start] << 8) | text[start + 1]] === 0) continue;
    const word = text.toString('latin1', start, at);
    if (words.has(word)) found.add(word);
  }
  return found;
}

/** Those of `names` that a file's bytes hold as whole words. */
function namesIn(bytes: Buffer, names: string[]): string[] {
  // UTF-16 has zero bytes between its letters, with a byte order mark or without.
  const text = bytes.includes(0) ? Buffer.from(decodeText(bytes).replaceAll('\0', '')) : bytes;
  const plain = new Set(names.length > FEW_NAMES ? names.filter((name) => /^\w\w+$/.test(name)) : []);
  const found = wordsAmong(text, plain);
  const isHeld = (name: string): boolean => holdsWord(text, name) || (text !== bytes && holdsWord(bytes, name));
  return names.filter((name) => (plain.has(name) ? found.has(name) : isHeld(name)));
}

const skippedCode = perSnapshot((snapshot) => snapshot.skipped().filter(mayHoldCode));

/** Code cannot name another language's definitions, while templates and settings can name any. */
function canName(path: string, languages: Language[]): boolean {
  const own = languageOf(path, new Uint8Array());
  return (
    languages.length === 0 || own.prose || own.page !== undefined || languages.some((each) => areRelated(each, own))
  );
}

/** By path. `languages` are those of the names' definitions, where that is known. */
export function unreadHolders(
  snapshot: Snapshot,
  names: string[],
  languages: Language[] = [],
  limits = FOR_VERDICT,
): UnreadHolder[] {
  const leftOut = snapshot.leftOut
    ?.list(limits.files)
    .filter((each) => mayHoldCode(each) && !snapshot.fileAt(each.path));
  const files = [...skippedCode(snapshot), ...(leftOut ?? [])].filter(({ path }) => canName(path, languages));
  if (files.length === 0 || names.length === 0) return [];
  const searched = files.slice(0, limits.files);
  const pathsOf = (some: SkippedFile[]): string[] => some.map(({ path }) => path);
  const found = new Map<string, string[]>();
  function search(contents: Iterable<[string, Buffer]> = []): void {
    for (const [path, bytes] of contents)
      found.set(path, isBinary(bytes) && !isNamedAsCode(path) ? [] : namesIn(bytes, names));
  }
  search(snapshot.leftOut?.read(pathsOf(searched.filter(({ reason }) => reason !== 'too large')), limits.bytes));
  search(
    snapshot.leftOut?.readLarge(pathsOf(searched.filter(({ path }) => !found.has(path))), names, MOST_LARGE_BYTES),
  );
  return files.sort(byPath).flatMap(({ path, reason }) => {
    const held = found.get(path) ?? names;
    return held.length === 0 ? [] : { path, reason, names: held, isSearched: found.has(path) };
  });
}

/** The files that an answer about a subject's uses names. It must come at once, so it searches less than a verdict. */
export function unreadUsersOf(snapshot: Snapshot, { name, definitions }: Subject): SkippedFile[] {
  const languages = [...new Set(definitions.map(({ file }) => file.language))];
  return unreadHolders(snapshot, [name], languages, FOR_ANSWER).map(({ path, reason }) => ({ path, reason }));
}
