// Which files of one segment may hold a text, by its terms. Each segment decides for itself how many terms are worth
// looking up, so one that lacks the rarest is done at once.
import { termKey } from '../scan/keys.ts';
import { OVERLONG_TERM, toSmall } from '../scan/terms.ts';
import { keysOfTermsWith, type TermPart } from './vocabulary.ts';

/** Reading this much of the files takes about as long as looking up one key, or searching the vocabulary. */
const BYTES_FOR_KEY = 40_000;
const BYTES_FOR_VOCABULARY = 200_000;
/** What it costs to open a file. */
const BYTES_FOR_FILE = 20_000;
/** A part that more of a segment's terms hold rules out too few files to pay for looking them up. */
const MAX_TERMS_WITH_PART = 400;

export interface SearchedSegment {
  slots: number;
  sizeAt(slot: number): number;
  search(key: number, found: (slot: number) => void): void;
  vocabulary(): Uint8Array;
}

const isWhole = ({ isStart, isEnd }: TermPart): boolean => isStart && isEnd;

/** The keys of which a file that holds the part has one. Nothing if that costs more than reading so many bytes. */
function keysOf(segment: SearchedSegment, part: TermPart, bytes: number): number[] | undefined {
  if (isWhole(part)) return bytes > BYTES_FOR_KEY ? [termKey(part.letters.map(toSmall))] : undefined;
  if (bytes <= BYTES_FOR_VOCABULARY) return undefined;
  const most = Math.min(bytes / BYTES_FOR_KEY / 2, MAX_TERMS_WITH_PART);
  const keys = keysOfTermsWith(segment.vocabulary(), part, most);
  return keys.length > most ? undefined : [...keys, termKey(OVERLONG_TERM)];
}

/** The slots whose files may hold all of the parts. */
export function slotsHolding(segment: SearchedSegment, parts: readonly TermPart[]): number[] {
  const rareFirst = parts.toSorted((a, b) => +isWhole(b) - +isWhole(a) || b.letters.length - a.letters.length);
  const partsHeld = new Uint16Array(segment.slots);
  let [asked, bytes] = [0, Infinity];
  let held: number[] | undefined;
  for (const part of rareFirst) {
    const keys = keysOf(segment, part, bytes);
    if (keys === undefined) continue;
    const holding: number[] = (held = []);
    for (const key of keys) {
      segment.search(key, (slot) => {
        if (partsHeld[slot] !== asked) return;
        partsHeld[slot]++;
        holding.push(slot);
      });
    }
    asked++;
    bytes = holding.reduce((sum, slot) => sum + segment.sizeAt(slot) + BYTES_FOR_FILE, 0);
  }
  return held ?? [...partsHeld.keys()];
}
