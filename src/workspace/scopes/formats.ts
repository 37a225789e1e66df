import { UserError } from '../../base/errors.ts';

export type Data = Record<string, unknown>;

export function isData(value: unknown): value is Data {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function mapValues<From, To>(record: Record<string, From>, change: (value: From, key: string) => To) {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}

/** The line ending that a file already uses. */
export function lineEndingOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? '\n';
}

/** Names the place and never quotes the text, which may hold a secret. */
export function syntaxError(text: string, offset: number, what: string): UserError {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
  return new UserError(`line ${lines.length}, column ${lines.at(-1)!.length + 1}: ${what}`);
}

/** The end of a message about an unknown name: the known one that differs only in spelling style, if any. */
export function didYouMean(name: string, known: readonly string[]): string {
  const bare = (text: string) => text.toLowerCase().replace(/[^a-z\d]|s$/g, '');
  const match = known.find((each) => bare(each) === bare(name));
  return match ? ` Did you mean "${match}"?` : '';
}
