// What uses which suspect. Every file's text is read, since a string or a template can name one too.
import { binderFor } from '../../query/bind/binder.ts';
import { isReference } from '../../query/uses.ts';
import type { Definition, FileFacts, Occurrence } from '../../scan/facts.ts';
import { Field, hasReceiver, Kind, Role } from '../../scan/format.ts';
import type { Snapshot } from '../../snapshot.ts';
import { entryRulesOf } from '../entry-points.ts';
import { BuiltNames, isDocument, sourceBuffer, unlistedPlaces } from '../mentions.ts';
import { type Holder, type Link, type PendingUse, Suspect, type Suspects } from './suspects.ts';
import { WordFinder, wordOf } from '../word-finder.ts';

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

class FileLinker {
  private readonly facts: FileFacts;
  private readonly source: Buffer;
  private readonly holderOf: (scope: number) => Holder;
  private scopes: Int32Array | undefined;

  constructor(facts: FileFacts, source: Buffer, suspects: Suspects) {
    this.facts = facts;
    this.source = source;
    this.holderOf = suspects.holdersIn(facts);
  }

  /** `places` are pairs of a line and an offset, one for each time that the text holds the name. */
  link(namesakes: Suspect[], places: number[]): void {
    const occurrences = this.facts.occurrences(namesakes[0].name);
    // Where all names share one space, there is nothing to bind: a file means its own definition, else any.
    const isFlat = this.facts.language.visibility === 'project' && !namesakes.some((each) => each.isMember);
    const flat = isFlat ? (this.ownSuspect(occurrences) ?? namesakes) : undefined;
    for (const use of occurrences) {
      if (!isReference(use.role)) continue;
      addLink(this.holderOf(use.scope), flat ?? { use, namesakes });
    }
    for (const [line] of unlistedPlaces(this.facts, this.source, occurrences, places))
      addLink(this.holderOf((this.scopes ??= scopesByLine(this.facts))[line] ?? 0), namesakes);
  }

  private ownSuspect(occurrences: Occurrence[]): Suspect | undefined {
    const declared = occurrences
      .filter(({ role }) => role === Role.Definition)
      .map(({ scope }) => this.holderOf(scope));
    const [own] = declared;
    const isOnlyOne = own instanceof Suspect && declared.every((each) => each === own);
    return isOnlyOne && !own.isPublic && own.name === this.facts.nameAt(occurrences[0].nameRef) ? own : undefined;
  }
}

/** Gives every holder its links. Returns the pieces of names that were met on the way. */
export function linkSuspects(snapshot: Snapshot, suspects: Suspects): BuiltNames {
  const byWord = new Map<string, Suspect[][]>();
  for (const [name, namesakes] of suspects.byName) {
    const word = wordOf(name);
    byWord.set(word, [...(byWord.get(word) ?? []), namesakes]);
  }
  const finder = new WordFinder([...byWord.keys()]);
  const named = [...byWord.values()];
  const builtNames = new BuiltNames();
  for (const file of snapshot.files()) {
    if (isDocument(file.path)) continue;
    const source = sourceBuffer(snapshot, file);
    const facts = snapshot.facts(file);
    if (!facts.language.prose) builtNames.read(source, facts.language);
    const linker = new FileLinker(facts, source, suspects);
    for (const [index, places] of finder.find(source))
      for (const namesakes of named[index]) linker.link(namesakes, places);
  }
  return builtNames;
}

/** The suspects that a use may mean. Only a definition that it is bound to can rule out the others. */
function meantBy(snapshot: Snapshot, { use, namesakes }: PendingUse): Suspect[] {
  const { targets, isOpen } = binderFor(snapshot).bind(use);
  if (isOpen) return namesakes;
  // What looks like a library's may come by a path or a wrapper that we cannot follow.
  if (targets.length === 0) return namesakes.filter((each) => !(each.isMember && each.isPublic));
  const { language, path } = use.file;
  // Where values carry no declared types, a mixin or a stand-in can take the place of the member that was found.
  const isLoose = hasReceiver(use.role) && language.assignedMembers;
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
  return Array.isArray(link) ? link : meantBy(snapshot, link);
}
