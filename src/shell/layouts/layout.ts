import type { Style } from '../settings.ts';

/** Rewrites data in fewer bytes and keeps every row of it. Returns nothing for output that is not of its kind. */
export type Layout = (lines: readonly string[], style: Style) => { lines: string[]; leftOut?: number } | undefined;

/** Whether at least `share` of the lines that are not empty match. */
export function mostly(lines: readonly string[], pattern: RegExp, share: number): boolean {
  const sample = lines.slice(0, 2000).filter((line) => line !== '');
  const matches = sample.filter((line) => pattern.test(line.slice(0, 1000))).length;
  return matches > 0 && matches >= sample.length * share;
}

export interface Row {
  text: string;
  /** What the row may share with its neighbours, and what is left of it then. */
  heading?: string;
  rest?: string;
}

/** Prints a heading once above the neighbouring rows that share it. */
export function underHeadings(rows: readonly Row[]): string[] {
  return rows.flatMap(({ text, heading, rest }, at) => {
    if (!heading) return [text];
    if (heading === rows[at - 1]?.heading) return [` ${rest}`];
    return heading === rows[at + 1]?.heading ? [heading, ` ${rest}`] : [text];
  });
}
