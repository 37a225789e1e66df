// How a definition can run though no code names it. What differs between languages is in their `entries`.
import { LRUCache } from 'lru-cache';
import { perSnapshot } from '../lookup.ts';
import { resolverFor } from '../resolve/resolver.ts';
import type { Definition, FileFacts, Occurrence } from '../scan/facts.ts';
import { Flag, isCall, Kind } from '../scan/format.ts';
import type { EntryRules } from '../languages/entry-points.ts';
import type { Language } from '../languages/language.ts';
import type { Snapshot } from '../snapshot.ts';

const NO_RULES: EntryRules = {};
const CACHED_LINES = 150_000;

const lineCaches = perSnapshot(
  () =>
    new LRUCache<string, string[]>({
      maxSize: CACHED_LINES,
      sizeCalculation: ({ length }) => Math.min(length, CACHED_LINES),
    }),
);

/** For patterns to test, and never for an answer: unlike `linesOf`, it masks no secret. */
export function rawLinesOf(snapshot: Snapshot, { path }: FileFacts): string[] {
  const cache = lineCaches(snapshot);
  let lines = cache.get(path);
  if (lines === undefined)
    cache.set(path, (lines = new TextDecoder().decode(snapshot.peek(snapshot.fileAt(path)!)).split(/\r?\n/)));
  return lines;
}

export const entryRulesOf = ({ entries }: Language): EntryRules => entries ?? NO_RULES;

export const isMain = ({ file, name }: Definition): boolean => (file.language.entries?.main ?? /^[mM]ain$/).test(name);

/** Whether the language calls it on a value of its type, as it does an operator or `toString`. */
export function isProtocolMember({ file, name, owner }: Definition): boolean {
  if (owner === undefined) return false;
  return /^(?:operator\b|~|\W+$)/.test(name) || entryRulesOf(file.language).protocol?.test(name) === true;
}

export function headerOf(snapshot: Snapshot, { file, firstLine, line }: Definition): string {
  return rawLinesOf(snapshot, file)
    .slice(firstLine - 1, line)
    .join('\n');
}

export function isGivenToDecorator(snapshot: Snapshot, definition: Definition): boolean {
  const { inertDecorators } = entryRulesOf(definition.file.language);
  if (!definition.has(Flag.Decorated)) return false;
  return inertDecorators === undefined || /@|#\[/.test(headerOf(snapshot, definition).replace(inertDecorators, ''));
}

/** Whether a decorator, a loader or a framework gets hold of it, and may call it. */
export const isHandedOver = (snapshot: Snapshot, definition: Definition): boolean =>
  definition.has(Flag.Default) ||
  entryRulesOf(definition.file.language).lookedUp?.test(definition.name) ||
  isGivenToDecorator(snapshot, definition);

/** Whether a supertype that we cannot see may call it. */
export function mayOverrideUnseen(snapshot: Snapshot, member: Definition): boolean {
  const { declaresNoInterfaces, implementsInBlocks } = entryRulesOf(member.file.language);
  if (
    member.owner === undefined ||
    member.parent?.kind === Kind.Extension ||
    declaresNoInterfaces ||
    implementsInBlocks
  )
    return false;
  const resolver = resolverFor(snapshot);
  const owner = resolver.ownerOf(member);
  if (owner.is !== 'instance') return true;
  return [owner.type, ...resolver.types.ancestorsOf(owner.type)].some((type) =>
    resolver.types.supersOf(type).some((each) => each.is !== 'instance'),
  );
}

const statementStarts = new WeakMap<string[], Int32Array>();

/** For each line, the nearest at or above it that starts with a word. */
function startsOf(lines: string[]): Int32Array {
  if (!statementStarts.has(lines)) {
    let start = 0;
    statementStarts.set(
      lines,
      Int32Array.from(lines, (line, index) => (start = /^\w/.test(line) ? index : start)),
    );
  }
  return statementStarts.get(lines)!;
}

/** The first line of the top-level statement around a place. */
function statementAround(snapshot: Snapshot, place: Occurrence | Definition): string {
  const { file } = place;
  const lines = rawLinesOf(snapshot, file);
  let outermost = 'scope' in place ? file.definition(place.scope) : place;
  while (outermost?.parent !== undefined) outermost = outermost.parent;
  return lines[startsOf(lines)[Math.min(place.line, outermost?.line ?? Infinity) - 1]] ?? '';
}

/** Whether it may add to a type or a module of the same name that is declared outside the project. */
export function mayMerge(snapshot: Snapshot, definition: Definition): boolean {
  const { file, kind } = definition;
  const { merging } = entryRulesOf(file.language);
  if (merging === undefined) return false;
  return (
    merging.statement.test(statementAround(snapshot, definition)) ||
    (kind === Kind.Interface && !rawLinesOf(snapshot, file).some((line) => merging.moduleMark.test(line)))
  );
}

export function isMainGuarded(snapshot: Snapshot, use: Occurrence): boolean {
  return entryRulesOf(use.file.language).mainGuard?.test(statementAround(snapshot, use)) === true;
}

/** Whether a use does no more than export a name. */
export function isExportOnly(snapshot: Snapshot, use: Occurrence): boolean {
  const { exportList } = entryRulesOf(use.file.language);
  return use.scope === 0 && !isCall(use.role) && exportList?.test(statementAround(snapshot, use)) === true;
}
