/** `1 file`, `2 files`. */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** The source of a pattern that matches just this text. */
const escaped = (text: string): string => text.replace(/[^\w\x80-\uffff]/g, '\\$&');

/** Matches a name that is no part of a longer one. */
export const wholeWord = (name: string, flags = ''): RegExp =>
  new RegExp(`(?<![\\w$])${escaped(name)}(?![\\w$])`, flags);
