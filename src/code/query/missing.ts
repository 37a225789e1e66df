import type { Snapshot } from '../snapshot.ts';
import { byPlace, definitionsNamed, filesWith, idOf } from '../lookup.ts';
import { componentsNamed } from '../resolve/components.ts';
import { importOf } from '../resolve/imports.ts';
import { resolverFor } from '../resolve/resolver.ts';
import type { Definition } from '../scan/facts.ts';
import { Kind } from '../scan/format.ts';
import { NameMark } from '../scan/keys.ts';
import { nearestNames } from './nearest.ts';
import type { Subject } from './subject.ts';
import { lastPart } from '../paths.ts';

const MAX_SUGGESTIONS = 8;
const MAX_ALIKE_FILES = 5;

/** Its own definitions or, for a name that only imports give, those that it stands for. */
export function definitionsBehind(snapshot: Snapshot, { name, definitions, isNarrowed }: Subject): Definition[] {
  if (definitions.length > 0 || isNarrowed) return definitions;
  const aliases = filesWith(snapshot, name, NameMark.Imported)
    .flatMap((file) => file.definitionsNamed(name))
    .filter((each) => each.kind === Kind.Import && importOf(each)?.taken !== name);
  const brought = aliases.flatMap((each) => resolverFor(snapshot).broughtBy(each));
  return [...new Map(brought.map((each) => [idOf(each), each])).values()].sort(byPlace);
}

/** What to ask for instead of a subject that has no definition: its namesakes, or else names spelt like it. */
export function suggestionsFor(snapshot: Snapshot, subject: Subject): string[] {
  if (subject.definitions.length > 0) return [];
  const components = componentsNamed(snapshot, subject.name).map(({ file }) => file.path);
  if (components.length > 0) return components.slice(0, MAX_SUGGESTIONS);
  const namesakes = new Set(
    [...definitionsBehind(snapshot, subject), ...definitionsNamed(snapshot, subject.name)].map(
      (each) => each.qualifiedName,
    ),
  );
  return namesakes.size > 0 ? [...namesakes].slice(0, MAX_SUGGESTIONS) : nearestNames(snapshot, subject.name);
}

export function whyNotIndexed(snapshot: Snapshot, path: string): string {
  const skipped = snapshot.skipped().find((each) => each.path === path);
  if (skipped !== undefined) return `${path} was skipped: ${skipped.reason}.`;
  const paths = snapshot.paths();
  const inside = paths.find((each) => path === '' || each.startsWith(`${path}/`));
  if (inside !== undefined) return `${path || '.'} is a folder. Give a file, such as ${inside}.`;
  const baseName = lastPart(path).toLowerCase();
  const alike = paths.filter((each) => `/${each.toLowerCase()}`.endsWith(`/${baseName}`)).slice(0, MAX_ALIKE_FILES);
  const advice =
    alike.length > 0
      ? `Did you mean ${alike.join(' or ')}?`
      : 'Give a path from the project root, not a pattern, and one that is not ignored.';
  return `${path} is not in the index. ${advice}`;
}
