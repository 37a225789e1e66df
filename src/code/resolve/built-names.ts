// Names that code puts together as it runs or compiles, of which only a fixed start or end is written.
import { filesWith, perSnapshot } from '../lookup.ts';
import type { Occurrence } from '../scan/facts.ts';
import { NameMark } from '../scan/keys.ts';
import { BUILT_NAME, qualifierOf } from '../scan/mentions/reading.ts';
import type { Snapshot } from '../snapshot.ts';

/** Code may change a name's case after it has put it together: `camel('order_' . $key)`. */
const plain = (text: string): string => text.replaceAll('_', '').toLowerCase();

const pieceOf = (use: Occurrence): string => use.file.nameAt(use.file.operand(qualifierOf(use), 1));

/** By the plain spelling of `start*` or `*end`. */
const piecesOf = perSnapshot((snapshot) => {
  const pieces = new Map<string, Occurrence[]>();
  for (const use of filesWith(snapshot, BUILT_NAME, NameMark.Mentioned).flatMap((file) =>
    file.occurrences(BUILT_NAME),
  )) {
    const piece = plain(pieceOf(use));
    (pieces.get(piece) ?? pieces.set(piece, []).get(piece)!).push(use);
  }
  return pieces;
});

/** The places whose piece starts or ends the name: as it is spelt there, or in any case up to the end of one of its words. */
export function placesBuilding(snapshot: Snapshot, name: string): Occurrence[] {
  const pieces = piecesOf(snapshot);
  const found: Occurrence[] = [];
  const letters = plain(name);
  for (let at = 1, cut = 0; at < name.length && pieces.size > 0; at++) {
    if (name[at - 1] === '_') continue;
    const isWordEnd = name[at] === '_' || (name[at] <= 'Z' && name[at - 1] > 'Z');
    const [start, end] = [letters.slice(0, ++cut), letters.slice(cut)];
    for (const use of end === '' ? [] : (pieces.get(`${start}*`) ?? []))
      if (isWordEnd || name.startsWith(pieceOf(use).slice(0, -1))) found.push(use);
    for (const use of pieces.get(`*${end}`) ?? [])
      if (isWordEnd || name.endsWith(pieceOf(use).slice(1))) found.push(use);
  }
  return found;
}
