// Names that code puts together as it runs or compiles, of which only a fixed start or end is written.
import { perSnapshot } from '../lookup.ts';
import type { Occurrence } from '../scan/facts.ts';
import { nameKey } from '../scan/keys.ts';
import { BUILT_NAME, qualifierOf } from '../scan/mentions/reading.ts';
import type { IndexedFile, Snapshot } from '../snapshot.ts';
import { byPath } from '../store/record.ts';

/** Code may change a name's case after it has put it together: `camel('order_' . $key)`. */
const plain = (text: string): string => text.replaceAll('_', '').toLowerCase();

/** It holds no facts, since thousands of a large project's files have a piece. */
interface Piece {
  text: string;
  file: IndexedFile;
  /** Its place among the file's pieces. */
  index: number;
}

/** By the plain spelling of `start*` or `*end`. */
const piecesOf = perSnapshot((snapshot) => {
  const pieces = new Map<string, Piece[]>();
  const holders = snapshot.postings(nameKey(BUILT_NAME)).map(({ file }) => file);
  for (const file of holders.sort(byPath)) {
    const facts = snapshot.facts(file, true);
    facts.occurrences(BUILT_NAME).forEach((use, index) => {
      const text = facts.nameAt(facts.operand(qualifierOf(use), 1));
      (pieces.get(plain(text)) ?? pieces.set(plain(text), []).get(plain(text))!).push({ text, file, index });
    });
  }
  return pieces;
});

/** The places whose piece starts or ends the name: as it is spelt there, or in any case up to the end of one of its words. */
export function* placesBuilding(snapshot: Snapshot, name: string): Generator<Occurrence> {
  const pieces = piecesOf(snapshot);
  const placeOf = ({ file, index }: Piece): Occurrence => snapshot.facts(file).occurrences(BUILT_NAME)[index];
  const letters = plain(name);
  for (let at = 1, cut = 0; at < name.length && pieces.size > 0; at++) {
    if (name[at - 1] === '_') continue;
    const isWordEnd = name[at] === '_' || (name[at] <= 'Z' && name[at - 1] > 'Z');
    const [start, end] = [letters.slice(0, ++cut), letters.slice(cut)];
    for (const piece of end === '' ? [] : (pieces.get(`${start}*`) ?? []))
      if (isWordEnd || name.startsWith(piece.text.slice(0, -1))) yield placeOf(piece);
    for (const piece of pieces.get(`*${end}`) ?? [])
      if (isWordEnd || name.endsWith(piece.text.slice(1))) yield placeOf(piece);
  }
}
