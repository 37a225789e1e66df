// Which letters of the text the lexer took as names. Terms are split from each distinct name once, and from the gaps.
import { MAX_TOKENS, numberTable } from '../limits.ts';
import { isLetter } from '../terms.ts';
import { NameField, names } from './names.ts';
import { source } from './tokens.ts';

/** The start and end of each stretch between two names that may hold letters. One more follows the last name. */
export const gaps = numberTable(MAX_TOKENS * 2);
export const covered = { end: 0, gapCells: 0 };

export function resetCoverage(): void {
  covered.end = covered.gapCells = 0;
}

/** Counts a name, unless it is read a second time or starts inside a word. Returns whether it did. */
export function coverName(id: number, from: number, to: number, mayFollowLetters: boolean): boolean {
  if (from < covered.end) return false;
  if (mayFollowLetters && from > 0) {
    if (isLetter(source[from - 1]) || covered.gapCells === gaps.length) return false;
    gaps[covered.gapCells++] = covered.end;
    gaps[covered.gapCells++] = from;
  }
  names[id * NameField.Count + NameField.Start] = from;
  names[id * NameField.Count + NameField.Covered]++;
  covered.end = to;
  return true;
}
