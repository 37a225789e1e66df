// Counts the terms of the file that was just read. The result is that of splitting its whole text.
import { NameMark } from './keys.ts';
import { covered, gaps } from './lex/coverage.ts';
import { nameCount, NameField, names } from './lex/names.ts';
import { source } from './lex/tokens.ts';
import { countName, countText, markDefinedTerms, resetTerms } from './terms.ts';

function countCovered(bytes: Uint8Array): void {
  for (let cell = 0; cell < covered.gapCells; cell += 2) countText(bytes, gaps[cell], gaps[cell + 1]);
  for (let id = 1, row = NameField.Count; id <= nameCount; id++, row += NameField.Count) {
    const times = names[row + NameField.Covered];
    if (times === 0) continue;
    const from = names[row + NameField.Start];
    const isDefined = (names[row + NameField.Marks] & NameMark.Defined) !== 0;
    countName(bytes, from, from + names[row + NameField.Length], times, isDefined);
  }
}

function markOtherDefinitions(hasCounted: boolean): void {
  for (let id = 1, row = NameField.Count; id <= nameCount; id++, row += NameField.Count) {
    if ((names[row + NameField.Marks] & NameMark.Defined) === 0) continue;
    if (hasCounted && names[row + NameField.Covered] !== 0) continue;
    const from = names[row + NameField.Start];
    markDefinedTerms(source, from, from + names[row + NameField.Length]);
  }
}

/** `wasLexed` is false if the lexer saw only a copy of the code in `bytes`. */
export function countFileTerms(bytes: Buffer, wasLexed: boolean, isAllMessages: boolean): void {
  resetTerms(bytes.length, isAllMessages);
  if (wasLexed) countCovered(bytes);
  countText(bytes, wasLexed ? covered.end : 0, bytes.length);
  markOtherDefinitions(wasLexed);
}
