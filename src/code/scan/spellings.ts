// Some languages read several spellings as one name. The index keeps each as it is written, and a key that they share.
import { isAscii } from 'node:buffer';
import { foldedName, type Language } from '../languages/language.ts';
import { foldedKey } from './keys.ts';
import { nameCount, NameField, names, nameText } from './lex/names.ts';

/** The keys of the names in the file that are not written in their folded form. */
export function spellingKeys(language: Language, source: Uint8Array): number[] {
  if (language.foldsNames === undefined || (language.foldsNames === 'unicode' && isAscii(source))) return [];
  const counts = new Map<string, number>();
  for (let id = 1; id <= nameCount; id++) {
    if (names[id * NameField.Count + NameField.FirstToken] === 0) continue;
    const text = nameText(id);
    const folded = foldedName(language, text);
    if (folded !== text) counts.set(folded, (counts.get(folded) ?? 0) + 1);
  }
  if (counts.size > 0) counts.set('', 1);
  return [...counts].flatMap(([folded, count]) =>
    count > 1 ? [foldedKey(folded), foldedKey(folded, true)] : foldedKey(folded),
  );
}
