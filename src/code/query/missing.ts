import type { Snapshot } from '../snapshot.ts';
import { definitionsNamed } from './lookup.ts';
import { nearestNames } from './nearest.ts';
import type { Subject } from './subject.ts';

const MAX_SUGGESTIONS = 8;

/** What to ask for instead of a subject that has no definition: its namesakes, or else names spelt like it. */
export function suggestionsFor(snapshot: Snapshot, subject: Subject): string[] {
  if (subject.definitions.length > 0) return [];
  const namesakes = new Set(definitionsNamed(snapshot, subject.name).map((each) => each.qualifiedName));
  return namesakes.size > 0 ? [...namesakes].slice(0, MAX_SUGGESTIONS) : nearestNames(snapshot, subject.name);
}
