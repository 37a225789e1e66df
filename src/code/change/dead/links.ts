// What uses which suspect: in code, or in a string or a template.
import { resolverFor } from '../../resolve/resolver.ts';
import { linesOf } from '../../query/excerpt.ts';
import { isReference } from '../../graph/uses.ts';
import type { Definition, FileFacts, Occurrence } from '../../scan/facts.ts';
import { Field, hasReceiver, isCall, Kind, Role } from '../../scan/format.ts';
import { nameKey } from '../../scan/keys.ts';
import { languageOf } from '../../languages/choose.ts';
import type { IndexedFile, Snapshot } from '../../snapshot.ts';
import { entryRulesOf } from '../../graph/entry-points.ts';
import { BuiltNames, isDocument, looksOf, sourceBuffer, unlistedPlaces } from '../mentions.ts';
import { opensGate, outsideGate } from './gates.ts';
import { canSee } from './packages.ts';
import { type Holder, type Link, Namesakes, type PendingUse, Suspect, type Suspects } from './suspects.ts';
import { WordFinder, wordOf } from '../word-finder.ts';

const MAX_SEARCHED_BYTES = 200 * 2 ** 20;

function addLink({ links }: Holder, link: Link): void {
  if (links.at(-1) !== link) links.push(link);
}

/** For each line of a file, the number of the innermost definition that has the line to itself. */
function scopesByLine(facts: FileFacts): Int32Array {
  const scopes = new Int32Array(facts.lineCount + 2);
  for (let number = 1; number <= facts.definitionCount; number++) {
    if (facts.cell(number, Field.Kind) < Kind.Field)
      scopes.fill(number, facts.cell(number, Field.Line) + 1, facts.cell(number, Field.LastLine));
  }
  return scopes;
}

/** The suspect of a name that a file keeps to itself, if that is all that the file declares by the name. */
function ownSuspect(
  occurrences: Occurrence[],
  namesakes: Namesakes,
  holderOf: (scope: number) => Holder,
): Suspect | undefined {
  let own: Holder | undefined;
  for (const { role, scope } of occurrences)
    if (role === Role.Definition && (own ??= holderOf(scope)) !== holderOf(scope)) return undefined;
  return own instanceof Suspect && !own.isPublic && own.namesakes === namesakes ? own : undefined;
}

function isSelfContained({ language, path, definitionCount }: FileFacts): boolean {
  return language.directives === true && (definitionCount === 0 || !entryRulesOf(language).publicFiles?.test(path));
}

/** Links every holder to the suspects that its code names. */
export function linkUses(snapshot: Snapshot, suspects: Suspects): void {
  for (const file of snapshot.files()) {
    const facts = snapshot.facts(file);
    const holderOf = suspects.holdersIn(facts);
    if (isSelfContained(facts)) suspects.selfContained.add(file);
    const sharesOneSpace = facts.language.visibility === 'project';
    facts.forEachName((key, nameRef) => {
      const namesakes = suspects.withKey(key);
      if (namesakes === undefined) return;
      const occurrences = facts.occurrencesAt(nameRef);
      // Where all names share one space, there is nothing to bind: a file means its own definition, else any.
      const settled =
        sharesOneSpace && !namesakes.hasMembers
          ? (ownSuspect(occurrences, namesakes, holderOf) ?? namesakes)
          : undefined;
      const { gates } = namesakes;
      for (const use of occurrences) {
        const holder = holderOf(use.scope);
        for (const gate of gates) if (opensGate(snapshot, use, gate.name, holderOf)) addLink(holder, gate);
        if (isReference(use.role) && gates.length < namesakes.suspects.length)
          addLink(outsideGate(holder), settled ?? { use, namesakes });
      }
    });
  }
}

/**
 * In a very large project, a file that is compiled by itself is searched only if it holds a suspect: its text cannot
 * reach what another such file keeps to itself. Nor is a header of mere constants searched.
 */
function filesToSearch(snapshot: Snapshot, suspects: Suspects, sought: Suspect[]): IndexedFile[] {
  const files = [...snapshot.files()].filter(({ path }) => !isDocument(path));
  if (files.reduce((sum, { size }) => sum + size, 0) <= MAX_SEARCHED_BYTES) return files;
  const holding = new Set(sought.map(({ file }) => file));
  return files.filter((file) => holding.has(file) || !suspects.selfContained.has(file));
}

/**
 * Links holders to those of `sought` that their text names where the index does not look, and gathers the pieces of
 * names that are met on the way.
 */
export function linkMentions(
  snapshot: Snapshot,
  suspects: Suspects,
  sought: Suspect[],
): { linked: Set<Holder>; builtNames: BuiltNames } {
  const byWord = new Map<string, Set<string>>();
  for (const { name } of sought) byWord.set(wordOf(name), (byWord.get(wordOf(name)) ?? new Set<string>()).add(name));
  const finder = new WordFinder([...byWord.keys()]);
  const named = [...byWord.values()];
  const linked = new Set<Holder>();
  const builtNames = new BuiltNames();
  for (const file of filesToSearch(snapshot, suspects, sought)) {
    const source = sourceBuffer(snapshot, file);
    const language = languageOf(file.path, source);
    if (!language.prose) builtNames.read(source, language);
    const found = finder.find(source);
    if (found.size === 0) continue;
    const facts = snapshot.facts(file);
    const holderOf = suspects.holdersIn(facts);
    let scopes: Int32Array | undefined;
    for (const [index, places] of found) {
      for (const name of named[index]) {
        const namesakes = suspects.withKey(nameKey(name))!;
        const occurrences = facts.occurrences(name);
        for (const [line, offset] of unlistedPlaces(facts, source, occurrences, places)) {
          const looks = looksOf(source, offset, name, language);
          // Each use of a local is unlisted too.
          const isWord =
            looks === 'sentence' || (looks === 'plain' && occurrences.some(({ role }) => role === Role.Local));
          const visible = namesakes.suspects.filter(
            (each) => looks === 'directive' || (canSee(snapshot, facts, each) && !(isWord && each.isCompiled)),
          );
          const holder = outsideGate(holderOf((scopes ??= scopesByLine(facts))[line] ?? 0));
          for (const link of visible.length < namesakes.suspects.length ? visible : [namesakes]) addLink(holder, link);
          linked.add(holder);
        }
      }
    }
  }
  return { linked, builtNames };
}

/** Whether a use only reads or sets a field that is named like a method beside it. */
function meansField(snapshot: Snapshot, { file, line, role }: Occurrence, method: Suspect): boolean {
  if (!method.isMember || isCall(role) || file.language.name !== 'Rust') return false;
  const { name } = method;
  const home = snapshot.facts(method.file);
  const isField = ({ role: as, scope }: Occurrence): boolean =>
    as === Role.Definition && home.definition(scope)?.kind === Kind.Field;
  if (!home.occurrences(name).some(isField)) return false;
  const asField = new RegExp(`(?<!\\.)\\.${name}\\b(?!\\s*(?:\\(|::))|^\\s*${name}:(?!:)`, 'g');
  return !linesOf(snapshot, file)[line - 1].replace(asField, '').includes(name);
}

/** The suspects that a use may mean. Only a definition that it is bound to can rule out the others. */
function meantBy(snapshot: Snapshot, { use, namesakes: { suspects } }: PendingUse): Suspect[] {
  const namesakes = suspects.filter((each) => canSee(snapshot, use.file, each) && !meansField(snapshot, use, each));
  if (namesakes.length === 0) return namesakes;
  const { targets, isOpen } = resolverFor(snapshot).resolve(use);
  if (isOpen) return namesakes;
  // What looks like a library's may come by a path or a wrapper that we cannot follow.
  if (targets.length === 0) return namesakes.filter((each) => !(each.isMember && each.isPublic));
  const { language, path } = use.file;
  const isLoose = entryRulesOf(language).hasMixins && (hasReceiver(use.role) || language.implicitSelf);
  // A build may choose another version of the same type or module.
  const mayStandFor = ({ owner, file }: Definition, each: Suspect): boolean =>
    owner === each.owner && (each.isMember || file.path !== path);
  return namesakes.filter(
    (each) =>
      targets.some(({ file, number }) => file.path === each.file.path && each.numbers.includes(number)) ||
      (!each.isPublic && isLoose && each.isMember) ||
      (!each.isPublic &&
        entryRulesOf(language).hasBuildVariants &&
        targets.some((target) => mayStandFor(target, each))),
  );
}

export function targetsOf(snapshot: Snapshot, link: Link): Suspect[] {
  if (link instanceof Suspect) return [link];
  return link instanceof Namesakes ? link.suspects : meantBy(snapshot, link);
}
