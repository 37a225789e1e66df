// The uses of a subject, each with how sure it is. Every answer about callers, impact or renaming starts here.
import { filesWith, isSame, Memo, perSnapshot } from '../lookup.ts';
import { type Subject, subjectOf } from '../query/subject.ts';
import { FileComponent } from '../resolve/components.ts';
import { isListed } from '../resolve/conventions.ts';
import { resolverFor } from '../resolve/resolver.ts';
import { defaultImportsOf, otherSpellingsOf } from '../resolve/spellings.ts';
import { symbols } from '../resolve/values.ts';
import { judge, judgeConstruction } from '../resolve/verdict.ts';
import type { Definition, FileFacts, Occurrence } from '../scan/facts.ts';
import { DEFAULT_EXPORT, Flag, hasReceiver, isCall, Kind, Op, Role, WILDCARD } from '../scan/format.ts';
import { ANY_MARK, nameKey, NameMark } from '../scan/keys.ts';
import { mayBeCall, Reading, readingOf } from '../scan/mentions/reading.ts';
import type { Snapshot } from '../snapshot.ts';
import { byPath } from '../store/record.ts';
import { handledUsesOf } from './handlers.ts';
import { importsInto, pathsTo } from './imports.ts';
import { derivedUsesOf, mentionsOf, offeredUsesOf, pathUsesOf } from './mentions.ts';
import { namelessCallsIn, typesMadeBy } from './nameless-calls.ts';

export interface Use {
  occurrence: Occurrence;
  isSure: boolean;
  /** The other name under which it is used here. */
  alias?: string;
  /** A framework makes the alias from the definition's name, so it changes with that. */
  isDerived?: boolean;
}

export const isReference = (role: Role): boolean =>
  role !== Role.Definition && role !== Role.Constant && role !== Role.Local;

export const byPlace = ({ occurrence: a }: Use, { occurrence: b }: Use): number =>
  byPath(a.file, b.file) || a.line - b.line;

export const lineOfUse = ({ occurrence: { file, line } }: Use): string => `${file.path}:${line}`;

type Paths = ReadonlyMap<string, unknown>;

/** Whether a verdict on an occurrence can tell a walk anything new. A use that cannot may be left out. */
export type Need = (occurrence: Occurrence) => boolean;

const keptOccurrences = perSnapshot(() => new WeakMap<FileFacts, Memo<string, readonly Occurrence[]>>());

class UseFinder {
  readonly uses: Use[] = [];
  readonly #snapshot: Snapshot;
  readonly #subject: Subject;
  readonly #callsOnly: boolean;
  /** Only in a walk. */
  readonly #isNeeded: Need | undefined;
  readonly #aliases: Definition[] = [];

  constructor(snapshot: Snapshot, subject: Subject, callsOnly: boolean, isNeeded?: Need) {
    this.#isNeeded = isNeeded;
    this.#snapshot = snapshot;
    this.#subject = subject;
    this.#callsOnly = callsOnly;
  }

  #filesUsing(name: string, except?: Paths): FileFacts[] {
    return filesWith(
      this.#snapshot,
      name,
      NameMark.Called | NameMark.Imported | (this.#callsOnly ? 0 : NameMark.Used),
      except,
    );
  }

  #occurrencesIn(file: FileFacts, name: string): readonly Occurrence[] {
    if (this.#isNeeded === undefined) return file.occurrences(name);
    const kept = keptOccurrences(this.#snapshot);
    if (!kept.has(file)) kept.set(file, new Memo());
    return kept.get(file)!.get(name, () => resolverFor(this.#snapshot).keep(file.occurrences(name)));
  }

  readFile(file: FileFacts, name: string, mustBind: boolean): void {
    const alias = name === this.#subject.name ? undefined : name;
    for (const occurrence of this.#occurrencesIn(file, name)) {
      if (occurrence.role === Role.Import) {
        const binding = file.definition(occurrence.scope);
        if (binding !== undefined && binding.name !== name) this.#aliases.push(binding);
      }
      // Under its own name, `mentions.ts` finds it. Under another, only a template's code can mean it.
      if (occurrence.role === Role.Mention && (alias === undefined || readingOf(occurrence) !== Reading.Code)) continue;
      if (this.#callsOnly ? !isCall(occurrence.role) : !isReference(occurrence.role)) continue;
      if (this.#isNeeded?.(occurrence) === false) continue;
      const verdict = mustBind ? judge(resolverFor(this.#snapshot), occurrence, this.#subject.definitions) : 'sure';
      // A member of an unknown value that is merely spelt like an alias is no sign of it.
      const isListed =
        verdict === 'sure' || (verdict === 'unsure' && (alias === undefined || !hasReceiver(occurrence.role)));
      if (isListed) this.uses.push({ occurrence, isSure: verdict === 'sure', alias });
    }
  }

  #followAliases(): void {
    const snapshot = this.#snapshot;
    const subject = this.#subject;
    const aliases = this.#aliases;
    const seen = new Set<string>();
    for (const definition of subject.definitions) aliases.push(...defaultImportsOf(resolverFor(snapshot), definition));
    for (const { file } of subject.definitions.filter((each) => each instanceof FileComponent))
      for (const { binding, taken } of importsInto(snapshot, file)) if (taken === DEFAULT_EXPORT) aliases.push(binding);
    for (let index = 0; index < aliases.length; index++) {
      const { file, name } = aliases[index];
      if (name === WILDCARD || name === DEFAULT_EXPORT || name === subject.name) continue;
      const isShared =
        subject.definitions.length > 0 && (aliases[index].has(Flag.Exported) || file.language.publicBy === 'default');
      for (const each of isShared ? this.#filesUsing(name) : [file]) {
        const key = `${name} ${each.path}`;
        if (!seen.has(key))
          this.readFile(each, name, subject.definitions.length > 0 && (subject.isNarrowed || each !== file));
        seen.add(key);
      }
    }
  }

  /** Takes occurrences of other names where the evidence leads to the subject. That one is unknown is no sign of it. */
  #takeLed(occurrences: Occurrence[]): void {
    const snapshot = this.#snapshot;
    const subject = this.#subject;
    for (const occurrence of occurrences) {
      if (this.#callsOnly ? !isCall(occurrence.role) : !isReference(occurrence.role)) continue;
      const { targets, candidates } = resolverFor(snapshot).resolve(occurrence);
      const isLed = [...targets, ...candidates].some((each) => each.name === subject.name);
      const verdict = isLed ? judge(resolverFor(snapshot), occurrence, subject.definitions) : 'other';
      const alias = occurrence.file.nameAt(occurrence.nameRef);
      if (verdict !== 'other' && alias !== subject.name)
        this.uses.push({ occurrence, isSure: verdict === 'sure', alias });
    }
  }

  #followSpellings(): void {
    const snapshot = this.#snapshot;
    const subject = this.#subject;
    for (const name of new Set(subject.definitions.flatMap((each) => otherSpellingsOf(snapshot, each))))
      this.#takeLed(this.#filesUsing(name).flatMap((file) => file.occurrences(name)));
  }

  /** A method such as `invoke` runs when a value of its type is called: in a file that names the type, or through a field there. */
  #followInvokers(): void {
    const snapshot = this.#snapshot;
    const subject = this.#subject;
    const resolver = resolverFor(snapshot);
    const owners = subject.definitions
      .filter((each) => isListed(each.file.language, 'invokers', each.name))
      .map((each) => resolver.ownerOf(each));
    if (owners.length === 0) return;
    const types = owners.flatMap((each) =>
      each.is === 'instance'
        ? [each.type, ...resolver.types.ancestorsOf(each.type), ...resolver.dispatch.subtypesOf(each.type)]
        : [],
    );
    const files = new Set(types.flatMap(({ name }) => filesWith(snapshot, name, ANY_MARK)));
    const isHolder = (each: Definition): boolean => {
      const held =
        each.kind === Kind.Field || each.kind === Kind.Variable
          ? resolver.operations.valueOf(symbols([each]))
          : undefined;
      return held?.is === 'instance' && types.includes(held.type);
    };
    const holders = new Set(
      [...files].flatMap((file) =>
        file
          .definitions()
          .filter(isHolder)
          .map(({ name }) => name),
      ),
    );
    const afar = [...holders].flatMap((name) =>
      this.#filesUsing(name).flatMap((file) => (files.has(file) ? [] : file.occurrences(name))),
    );
    this.#takeLed([...[...files].flatMap(referencesIn), ...afar].filter(({ role }) => isCall(role)));
  }

  /** A constructor runs when its type is called, or a subtype that inherits it, and through `super(…)` and `this(…)`. */
  #followConstructors(): void {
    const snapshot = this.#snapshot;
    const { definitions, isNarrowed } = this.#subject;
    if (!isNarrowed) return;
    const resolver = resolverFor(snapshot);
    const isAsked = (other: Definition): boolean => definitions.some((each) => isSame(each, other));
    for (const type of new Set(definitions.flatMap((each) => typesMadeBy(snapshot, each)))) {
      // A question about the type has its calls already, and the others are no uses of its name.
      if (isAsked(type)) continue;
      const heirs = resolver.dispatch.subtypesOf(type);
      for (const made of [type, ...heirs.filter((heir) => resolver.types.constructorsOf(heir).some(isAsked))])
        this.#takeConstructions(made);
      this.#takeLed([
        ...namelessCallsIn(snapshot, type, 'self'),
        ...heirs.flatMap((heir) => namelessCallsIn(snapshot, heir, 'super')),
      ]);
    }
  }

  #takeConstructions(type: Definition): void {
    const snapshot = this.#snapshot;
    const { definitions, name } = this.#subject;
    const listed = new Set(this.uses.map(lineOfUse));
    for (const use of usesOf(snapshot, subjectOf([type]), true).filter((each) => !listed.has(lineOfUse(each)))) {
      const verdict = judgeConstruction(resolverFor(snapshot), use.occurrence, type, definitions);
      const alias = use.alias ?? (type.name === name ? undefined : type.name);
      if (verdict !== 'other') this.uses.push({ ...use, isSure: use.isSure && verdict === 'sure', alias });
    }
  }

  /** A router loads a component by its path alone. */
  #followPaths(): void {
    const components = this.#callsOnly ? [] : this.#subject.definitions.filter((each) => each instanceof FileComponent);
    const paths = components.flatMap(({ file }) => pathsTo(this.#snapshot, file));
    this.#takeOnNewLines(paths.map((occurrence) => ({ occurrence, isSure: true })));
  }

  #takeOnNewLines(uses: Use[]): void {
    const listed = new Set(uses.length > 0 ? this.uses.map(lineOfUse) : []);
    for (const use of uses) if (listed.size < listed.add(lineOfUse(use)).size) this.uses.push(use);
  }

  find(except?: Paths): Use[] {
    const { name, isNarrowed, definitions } = this.#subject;
    if (isNarrowed && definitions.length === 0) return [];
    for (const file of this.#filesUsing(name, except)) this.readFile(file, name, isNarrowed);
    const direct = this.uses.length;
    this.#followAliases();
    this.#followSpellings();
    this.#followConstructors();
    for (const find of [mentionsOf, derivedUsesOf, pathUsesOf])
      for (const use of find(this.#snapshot, this.#subject, this.#callsOnly)) this.uses.push(use);
    this.#followInvokers();
    this.#takeOnNewLines(offeredUsesOf(this.#snapshot, this.#subject));
    this.#takeOnNewLines(handledUsesOf(this.#snapshot, definitions));
    this.#followPaths();
    if (this.uses.length === direct) return this.uses;
    return this.uses.sort(byPlace);
  }
}

/** By path and line. A bare name gets every use of that name; a narrowed one, those that may mean its definitions. */
export function usesOf(snapshot: Snapshot, subject: Subject, callsOnly: boolean, except?: Paths): Use[] {
  return new UseFinder(snapshot, subject, callsOnly).find(except);
}

/** The same for a walk, which comes to many definitions of one name, and would resolve its occurrences for each. */
export function usesInWalk(snapshot: Snapshot, subject: Subject, callsOnly: boolean, isNeeded: Need): Use[] {
  return new UseFinder(snapshot, subject, callsOnly, isNeeded).find();
}

/** Only the uses in these files that spell the subject's own name. */
export function plainUsesIn(snapshot: Snapshot, subject: Subject, files: FileFacts[]): Use[] {
  const finder = new UseFinder(snapshot, subject, false);
  for (const file of files) finder.readFile(file, subject.name, true);
  return finder.uses;
}

/** Whether anything uses a definition in another spelling. A search by its name alone would not find that. */
export function isUsedRespelt(snapshot: Snapshot, definition: Definition): boolean {
  const spellings = otherSpellingsOf(snapshot, definition).filter(
    (name) => snapshot.postings(nameKey(name)).length > 0,
  );
  return (
    spellings.length > 0 &&
    usesOf(snapshot, subjectOf([definition]), false).some(({ alias }) => spellings.includes(alias!))
  );
}

/** Uses that are no calls, as of a callback or a property. Without them, "no calls" would read as "unused". */
export function countOtherUses(snapshot: Snapshot, subject: Subject): number {
  return usesOf(snapshot, subject, false).filter(
    ({ occurrence }) => !isCall(occurrence.role) && !mayBeCall(occurrence, false),
  ).length;
}

/** Whether a use is written after this name, as `Errorf` is after `fmt`. */
export function isWrittenAfter({ occurrence: { file, receiver } }: Use, qualifier: string): boolean {
  const op = file.op(receiver);
  if (op !== Op.Name && op !== Op.Module && op !== Op.Member) return false;
  return file.nameAt(file.operand(receiver, op === Op.Member ? 2 : 1)) === qualifier;
}

/** The nearest definition with a name of its own around an occurrence. */
export function enclosingOf({ file, scope, role }: Occurrence): Definition | undefined {
  let definition = file.definition(scope);
  if (role === Role.Import) definition = definition?.parent;
  while (definition !== undefined && (definition.has(Flag.Anonymous) || definition.kind === Kind.Import))
    definition = definition.parent;
  return definition;
}

const usesByFile = new WeakMap<FileFacts, Occurrence[]>();

/** Every reference in a file, by line. */
export function referencesIn(file: FileFacts): Occurrence[] {
  if (!usesByFile.has(file)) {
    const all = file
      .nameRefs()
      .flatMap((nameRef) => file.occurrencesAt(nameRef).filter(({ role }) => isReference(role)));
    usesByFile.set(
      file,
      all.sort((a, b) => a.line - b.line),
    );
  }
  return usesByFile.get(file)!;
}

/** The references in a definition, those in the definitions inside it included. */
export function referencesWithin(definition: Definition): Occurrence[] {
  const { file, firstLine, lastLine } = definition;
  return referencesIn(file).filter((use) => {
    if (use.line < firstLine || use.line > lastLine) return false;
    let scope = file.definition(use.scope);
    while (scope !== undefined && scope !== definition) scope = scope.parent;
    return scope !== undefined;
  });
}
