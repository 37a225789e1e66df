// The edges from each unit to the suspects that it uses. One pass over the facts notes which names each unit holds, in
// a few numbers each. The resolver is asked only when the walk gets there, and only while a suspect of the name is left.
import { kindOfUse } from '../../graph/edges.ts';
import { entryRulesOf } from '../../graph/entry-points.ts';
import { isReference } from '../../graph/uses.ts';
import type { Direction, Edge } from '../../graph/walk.ts';
import { areRelated } from '../../resolve/conventions.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import { judge, type Verdict } from '../../resolve/verdict.ts';
import type { Definition, FileFacts, Occurrence } from '../../scan/facts.ts';
import { Flag, hasReceiver, isCall, isType, Kind, Role } from '../../scan/format.ts';
import { NameMark, nameKey } from '../../scan/keys.ts';
import type { IndexedFile, Snapshot } from '../../snapshot.ts';
import type { Exposure } from './exposure.ts';
import { isScript } from './reflection.ts';
import { isFunction, isMember, Reach, Suspect, type Suspects, type Unit } from './suspects.ts';

/** A unit's notes are a linked list. */
const enum Note {
  Next,
  /** An index, times `Meant.Count`, plus what it means. */
  Target,
  Count,
}

const FIRST_NOTES = 1024;

const enum Meant {
  /** The suspect at the index. */
  One,
  /** That suspect, and its namesakes before it. */
  All,
  /** The index is a place's, where the resolver must say which. */
  Some,
  Count,
}

/**
 * Each pair of a use and a suspect of its name costs a verdict. A name gets this many, divided by the number of files,
 * and after that each of its uses is a guess at all its suspects. That keeps more alive, and bounds the time.
 */
const VERDICTS = 400_000;
const MIN_VERDICTS = 40;

/** A name in one scope of one file. */
interface Place {
  file: IndexedFile;
  nameRef: number;
  scope: number;
  /** The last suspect of the name. */
  last: Suspect;
}

/** Whether a use that is bound to `target` may run `rival` after all, in a way that no text shows. */
function mayStandIn(rival: Definition, target: Definition, { file, role }: Occurrence): boolean {
  const { hasMixins, hasBuildVariants } = entryRulesOf(file.language);
  if (rival.kind !== target.kind || (rival.has(Flag.Exported) && !rival.has(Flag.Private))) return false;
  // Scripts that are no modules share their functions, and the one that is loaded last wins.
  if (rival.parent === undefined && target.parent === undefined && isScript(rival.file) && isScript(target.file))
    return true;
  if (hasMixins) return isMember(rival) && (hasReceiver(role) || file.language.implicitSelf === true);
  const isElsewhere =
    target.file.path !== file.path ||
    (target.parent?.kind === Kind.Module && rival.parent?.name === target.parent.name);
  return hasBuildVariants === true && rival.owner === target.owner && (isMember(rival) || isElsewhere);
}

/** What is taken for a library's function or for a value is too near to one of these to delete that on the strength of it. */
function isCloseCall(rival: Definition, { file, role }: Occurrence): boolean {
  if (!isFunction(rival) || role === Role.Key || entryRulesOf(file.language).hasNoLookups) return false;
  const isExtension =
    rival.has(Flag.Extends) || (rival.ownerRef !== 0 && file.language.conventions?.headers === undefined);
  return isExtension
    ? areRelated(rival.file.language, file.language)
    : rival.file.path === file.path && isCall(role) && isMember(rival) === hasReceiver(role);
}

export class Uses implements Direction<Unit, Edge<Suspect>> {
  /** Units that the program had already reached when they got more uses. The walk has to start from them again. */
  readonly reopened: Unit[] = [];
  #notes = new Int32Array(FIRST_NOTES * Note.Count);
  #end: number = Note.Count;
  readonly #places: Place[] = [];
  readonly #read = new Set<IndexedFile>();
  /** By the last suspect of a name. */
  readonly #verdictsSpent = new Map<Suspect, number>();
  readonly #verdictsPerName: number;
  readonly #snapshot: Snapshot;
  readonly #suspects: Suspects;
  readonly #exposure: Exposure;

  constructor(snapshot: Snapshot, suspects: Suspects, exposure: Exposure) {
    this.#snapshot = snapshot;
    this.#suspects = suspects;
    this.#exposure = exposure;
    this.#verdictsPerName = Math.max(VERDICTS / snapshot.paths().length, MIN_VERDICTS);
  }

  idOf(unit: Unit): Unit {
    return unit;
  }

  #note(unit: Unit, index: number, meant: Meant): void {
    if (this.#end === this.#notes.length) {
      const longer = new Int32Array(this.#end * 2);
      longer.set(this.#notes);
      this.#notes = longer;
    }
    if (unit.firstUse === 0 && unit.reach === Reach.Program) this.reopened.push(unit);
    this.#notes[this.#end + Note.Next] = unit.firstUse;
    this.#notes[this.#end + Note.Target] = index * Meant.Count + meant;
    unit.firstUse = this.#end;
    this.#end += Note.Count;
  }

  /** Frees the notes that the walk has taken, which are nearly all once the program is marked. */
  compact(): void {
    const notes = this.#notes;
    const suspects = this.#suspects;
    this.#notes = new Int32Array(FIRST_NOTES * Note.Count);
    this.#end = Note.Count;
    for (const units of [[suspects.program, suspects.tests, suspects.libraries], suspects.all])
      for (const unit of units) {
        const targets = [];
        for (let at = unit.firstUse; at !== 0; at = notes[at + Note.Next]) targets.push(notes[at + Note.Target]);
        unit.firstUse = 0;
        for (const target of targets.reverse())
          this.#note(unit, Math.floor(target / Meant.Count), target % Meant.Count);
      }
  }

  /** To import a name is not to use it, unless that hands it on, gives it another name or opens its members. */
  #isUse(use: Occurrence): boolean {
    const { file, role, scope, nameRef } = use;
    if (role !== Role.Import) return isReference(role);
    const binding = file.definition(scope);
    if (binding === undefined) return entryRulesOf(file.language).exportList === undefined;
    return binding.name !== file.nameAt(nameRef) || this.#exposure.isHandedOn(binding);
  }

  /**
   * Where all free names share one space, a file's name can keep all its namesakes unasked, or only the one that the
   * file keeps to itself. That spares the resolver most of a kernel.
   */
  #unasked(facts: FileFacts, occurrences: Occurrence[], last: Suspect): [Suspect, Meant] | undefined {
    const { conventions, words } = facts.language;
    if (conventions?.headers === undefined || (last.hasMembers && words?.class !== undefined)) return undefined;
    if (last.namesake === undefined) return [last, Meant.One];
    const defined = occurrences.flatMap(({ role, scope }) =>
      role === Role.Definition ? facts.definition(scope)! : [],
    );
    const own = defined.every((each) => each.has(Flag.Static)) && defined[0] && this.#suspects.suspectOf(defined[0]);
    return own && !this.#exposure.isPublic(defined[0]) ? [own, Meant.One] : [last, Meant.All];
  }

  #readName(file: IndexedFile, facts: FileFacts, nameRef: number, last: Suspect): void {
    const unitAt = this.#suspects.unitsIn(facts);
    const occurrences = facts.occurrencesAt(nameRef);
    const settled = this.#unasked(facts, occurrences, last);
    let noted = -1;
    for (const use of occurrences) {
      const { scope } = use;
      if (scope === noted || !this.#isUse(use)) continue;
      noted = scope;
      if (settled !== undefined) this.#note(unitAt(scope), settled[0].index, settled[1]);
      else this.#note(unitAt(scope), this.#places.push({ file, nameRef, scope, last }) - 1, Meant.Some);
    }
  }

  readFile(file: IndexedFile): void {
    this.#read.add(file);
    const facts = this.#snapshot.facts(file, true);
    facts.forEachName((key, nameRef) => {
      const last = this.#suspects.withKey(key);
      const isSettled = last === undefined || last.isSettled || (last.reach === Reach.Program && !last.namesake);
      if (!isSettled) this.#readName(file, facts, nameRef, last);
    });
  }

  /** Reads the files that use a name and are still unread, and pauses after each so that the caller can stop. */
  *readUsersOf(name: string): Generator<void> {
    for (const { file, mark } of this.#snapshot.postings(nameKey(name)))
      if ((mark & ~(NameMark.Defined | NameMark.Local)) !== 0 && !this.#read.has(file)) yield this.readFile(file);
  }

  /** Those of a name's suspects that the program is not known to reach. */
  #leftOf(last: Suspect): Suspect[] {
    const left: Suspect[] = [];
    for (let each: Suspect | undefined = last; each !== undefined && !each.isSettled; each = each.namesake)
      if (each.reach !== Reach.Program) left.push(each);
    last.isSettled = left.length === 0;
    return left;
  }

  /** The resolver's verdict, with the doubts that deleting calls for. */
  #verdictOn(use: Occurrence, wanted: Definition[]): Verdict {
    // What an import's path passes through is a module or a type.
    const isPassed = use.role === Role.Import && use.scope === 0 && entryRulesOf(use.file.language).importsByPath;
    if (isPassed && !wanted.some(({ kind }) => isType(kind))) return 'other';
    const resolver = resolverFor(this.#snapshot);
    const verdict = judge(resolver, use, wanted);
    if (verdict !== 'other') return verdict;
    // Any word in a string may be what a program looks up.
    if (use.role === Role.Mention)
      return wanted.some(({ file }) => !entryRulesOf(file.language).hasNoLookups) ? 'unsure' : 'other';
    const { targets } = resolver.resolve(use);
    const isInDoubt = (each: Definition): boolean =>
      targets.some((target) => mayStandIn(each, target, use)) || (!targets.some(isFunction) && isCloseCall(each, use));
    return wanted.some(isInDoubt) ? 'unsure' : 'other';
  }

  *#edgesAt({ file, nameRef, scope }: Place, left: Suspect[]): Generator<Edge<Suspect>> {
    const wanted = left.map((each) => this.#suspects.definitionsOf(each));
    const all = wanted.flat();
    for (const use of this.#snapshot.facts(file).occurrencesAt(nameRef)) {
      if (use.scope !== scope || !this.#isUse(use)) continue;
      const forAny = this.#verdictOn(use, all);
      for (let index = 0; index < left.length && forAny !== 'other'; index++) {
        const verdict = left.length === 1 ? forAny : this.#verdictOn(use, wanted[index]);
        if (verdict !== 'other') yield { kind: kindOfUse(use), isSure: verdict === 'sure', to: left[index] };
      }
    }
  }

  /** Each edge is given once: a unit that is asked again gives those that it has got since. */
  *edgesOf(unit: Unit): Generator<Edge<Suspect>> {
    if (unit instanceof Suspect && unit.around instanceof Suspect)
      yield { kind: 'reference', isSure: true, to: unit.around };
    yield* unit.ties?.splice(0) ?? [];
    for (let at = unit.firstUse; at !== 0; at = unit.firstUse) {
      unit.firstUse = this.#notes[at + Note.Next];
      const meant: Meant = this.#notes[at + Note.Target] % Meant.Count;
      const index = (this.#notes[at + Note.Target] - meant) / Meant.Count;
      const suspect = meant === Meant.Some ? this.#places[index].last : this.#suspects.all[index];
      if (meant === Meant.One) {
        if (suspect.reach !== Reach.Program) yield { kind: 'reference', isSure: true, to: suspect };
      } else if (!suspect.isSettled) {
        const left = this.#leftOf(suspect);
        const spent = (this.#verdictsSpent.get(suspect) ?? 0) + left.length;
        if (meant === Meant.Some) this.#verdictsSpent.set(suspect, spent);
        if (meant === Meant.All || spent > this.#verdictsPerName)
          for (const to of left) yield { kind: 'reference', isSure: false, to };
        else if (left.length > 0) yield* this.#edgesAt(this.#places[index], left);
      }
    }
  }
}
