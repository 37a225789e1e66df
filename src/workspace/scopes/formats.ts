import { UserError } from '../../base/errors.ts';
import { editDistance } from '../../base/edit-distance.ts';

export type Data = Record<string, unknown>;

export function isData(value: unknown): value is Data {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function mapValues<From, To>(record: Record<string, From>, change: (value: From, key: string) => To) {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}

/** A file's line ending. One that mixes them counts as plain, so that an edit converts none of its lines. */
export function lineEndingOf(text: string): string {
  const endings = new Set(text.match(/\r\n?|\n/g));
  return endings.size === 1 ? [...endings][0] : '\n';
}

/** What pasting from a page or a chat leaves behind, and a parser's own words would not point to. */
const PASTING_FAULTS: [RegExp, string][] = [
  [/^\s*```/, 'remove the ``` lines around the text'],
  [/\u00A0/, 'it holds a no-break space; type a plain one'],
  [/[“”‘’]/, 'it holds curly quotes; type straight ones'],
  [/"[A-Za-z]:\\(?!\\)/, 'write each \\ of a path as \\\\ or /'],
  [/(?:^\s*-|[[,:])\s*[!*]\S*\s*(?:$|[,\]])/, 'put quotes around a word that starts with ! or *, as in "!shell"'],
];

/** Names the place and never quotes the text, which may hold a secret. */
export function syntaxError(text: string, offset: number, what: string): UserError {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
  const nearby = text.split(/\r\n|\r|\n/).slice(Math.max(0, lines.length - 2), lines.length);
  const hint = PASTING_FAULTS.find(([sign]) => nearby.some((line) => sign.test(line)))?.[1];
  return new UserError(`line ${lines.length}, column ${lines.at(-1)!.length + 1}: ${what}${hint ? ` (${hint})` : ''}`);
}

const LETTERS_PER_TYPO = 5;

/** The end of a message about an unknown name: the known one that differs only in style or by a typo, if any. */
export function didYouMean(name: string, known: readonly string[]): string {
  const bare = (text: string) => text.toLowerCase().replace(/[^a-z\d]|s$/g, '');
  const typed = bare(name);
  const allowed = Math.min(2, Math.floor(typed.length / LETTERS_PER_TYPO));
  const within = (most: number) => known.find((each) => editDistance(bare(each), typed) <= most);
  const match = within(0) ?? within(allowed);
  return match ? ` Did you mean "${match}"?` : '';
}
