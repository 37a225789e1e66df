import { editDistance } from '../../base/edit-distance.ts';
import type { FileFacts } from '../scan/facts.ts';
import { Kind } from '../scan/format.ts';
import { TERM_IN_DEFINITION, termKey } from '../scan/keys.ts';
import { termsOf } from '../scan/terms.ts';
import type { IndexedFile, Snapshot } from '../snapshot.ts';
import { byPath } from '../store/record.ts';
import { bareName, respellings, standingOf } from './spelling.ts';

const MAX_NAMES = 5;
const MAX_FILES_READ = 40;
const MAX_TERMS = 8;
const MAX_RESPELLINGS = 4;
const MAX_NAME_LENGTH = 200;
const HUGE_FACTS_BYTES = 100_000;

/** The files whose definitions hold most of the terms, rare ones first. The least known term may be misspelt. */
function likeliestFiles(snapshot: Snapshot, terms: string[]): IndexedFile[] {
  const doubtful = terms.toSorted((a, b) => standingOf(snapshot, a) - standingOf(snapshot, b))[0];
  const scores = new Map<IndexedFile, number>();
  for (const term of new Set([...terms, ...respellings(snapshot, doubtful, MAX_RESPELLINGS).flat()])) {
    const defining = snapshot.postings(termKey(term)).filter(({ mark }) => mark & TERM_IN_DEFINITION);
    for (const { file } of defining) scores.set(file, (scores.get(file) ?? 0) + 1 / Math.log2(2 + defining.length));
  }
  // A long file holds any few terms by chance.
  const ranked = [...scores].map(([file, score]) => ({ file, score: score / Math.log2(256 + file.wordCount) ** 0.5 }));
  return ranked
    .sort((a, b) => b.score - a.score || byPath(a.file, b.file))
    .slice(0, MAX_FILES_READ)
    .map(({ file }) => file);
}

/** In a huge file, most names are generated constants, and decoding them all would take long. */
function namesIn(facts: FileFacts): string[] {
  if (facts.byteLength > HUGE_FACTS_BYTES) return facts.definitions().map(({ name }) => name);
  return facts.nameRefs().map((nameRef) => facts.nameAt(nameRef));
}

/** Low for a near name, and nothing for one too far. A name that holds the other whole counts as near. */
function distanceBetween(wanted: string, candidate: string): number | undefined {
  const allowed = Math.max(1, Math.floor(wanted.length / 3));
  const [shorter, longer] = wanted.length < candidate.length ? [wanted, candidate] : [candidate, wanted];
  const gap = longer.length - shorter.length;
  const slips = gap <= allowed ? editDistance(wanted, candidate) : Infinity;
  if (slips <= allowed) return slips;
  return gap <= shorter.length && longer.includes(shorter) ? allowed + gap / longer.length : undefined;
}

/** The defined names that `name` may be a slip for, nearest first. Of `Owner.member`, the member counts. */
export function nearestNames(snapshot: Snapshot, name: string): string[] {
  const asked = name.split(/\.|::|#/).at(-1)!;
  const terms = termsOf(asked).slice(0, MAX_TERMS);
  if (terms.length === 0 || asked.length > MAX_NAME_LENGTH) return [];
  const wanted = bareName(asked);
  const near = new Map<string, number>();
  for (const file of likeliestFiles(snapshot, terms)) {
    const facts = snapshot.facts(file);
    for (const candidate of namesIn(facts)) {
      if (candidate === asked || candidate.length > 3 * asked.length || near.has(candidate)) continue;
      const distance = distanceBetween(wanted, bareName(candidate));
      if (distance === undefined || facts.definitionsNamed(candidate).every(({ kind }) => kind === Kind.Import))
        continue;
      near.set(candidate, distance + editDistance(asked, candidate) / MAX_NAME_LENGTH);
    }
  }
  const ranked = [...near].sort(([a, x], [b, y]) => x - y || (a < b ? -1 : 1));
  return ranked.slice(0, MAX_NAMES).map(([candidate]) => candidate);
}
