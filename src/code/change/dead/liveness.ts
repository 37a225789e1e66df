// Walks from the program, then from the tests, then from what outsiders may use. Each suspect gets the first that
// reaches it. A member that is only guessed at or dispatched to waits until its type is reached: with no value of the
// type, it cannot run.
import { entryRulesOf } from '../../graph/entry-points.ts';
import { type Edge, walk } from '../../graph/walk.ts';
import { definitionsNamed, isSame } from '../../lookup.ts';
import { isHandler } from '../../query/routes/routes.ts';
import { unreadHolders } from '../../query/unread.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import { mayDispatchTo } from '../../resolve/dispatch.ts';
import type { Definition } from '../../scan/facts.ts';
import { Flag, isType, Kind } from '../../scan/format.ts';
import type { Snapshot } from '../../snapshot.ts';
import type { Exposure, Outsider } from './exposure.ts';
import { basesOfOwnerless, isOwnerless } from './ownerless-methods.ts';
import { Proof } from './proof.ts';
import { Reflection } from './reflection.ts';
import { type Family, isGenerated, isKeptAnyway, isNeededByType, mayBeBuilt, namesItsInterface } from './spare.ts';
import { isMember, Reach, Suspect, type Suspects, type Unit } from './suspects.ts';
import { Uses } from './uses.ts';

/** Each member is compared with each of its namesakes. One that has more than this stays as long as its type does. */
const MAX_FAMILY = 300;
const MAX_GENERATED_FAMILY = 16;
const FILES_PER_WALK = 200;

function isWithin(unit: Unit, outer: Unit): boolean {
  return unit === outer || (unit instanceof Suspect && isWithin(unit.around, outer));
}

const isImplementedByName = (base: Definition, member: Definition): boolean =>
  base.parent?.kind === Kind.Interface && member.owner === base.owner && namesItsInterface(member);

export class Liveness {
  /** The users of the suspects that the program does not reach. */
  readonly users = new Map<Suspect, Set<Unit>>();
  /** Suspects that are as alive as their type, or as what is around them. */
  readonly spared = new Set<Suspect>();
  /** Members that a supertype of their type asks for by name. */
  readonly overriders = new Set<Suspect>();
  /** Generated code stays, used or not. What only the unused part of it uses is worth a look, but is not sure. */
  readonly generated = new Set<Suspect>();
  readonly outsiders = new Map<Suspect, Outsider>();
  /** Files that were not read, and that hold the name of something otherwise unused. */
  readonly unread = new Set<string>();
  readonly #types = new Map<Suspect, Suspect | undefined>();
  readonly #waiting = new Set<Suspect>();
  readonly #snapshot: Snapshot;
  readonly #suspects: Suspects;
  readonly #exposure: Exposure;
  readonly #uses: Uses;

  constructor(snapshot: Snapshot, suspects: Suspects, exposure: Exposure) {
    this.#snapshot = snapshot;
    this.#suspects = suspects;
    this.#exposure = exposure;
    this.#uses = new Uses(snapshot, suspects, exposure);
  }

  /** The type that a value must have for a member to run, if that could be dead. */
  typeOf(suspect: Suspect): Suspect | undefined {
    if (suspect.kind !== Kind.Method && suspect.kind !== Kind.Extension) return undefined;
    if (!this.#types.has(suspect)) {
      const member = this.#suspects.definitionOf(suspect);
      const isStatic = member.has(Flag.Static) && member.parent?.kind !== Kind.Extension;
      const owner = isStatic ? undefined : resolverFor(this.#snapshot).selfOf(member);
      // An object inside a type, such as a companion, is used without being named.
      const isOwned = owner?.is === 'instance' && !isMember(owner.type) && !owner.type.has(Flag.Alias);
      this.#types.set(suspect, isOwned ? this.#suspects.suspectOf(owner.type) : undefined);
    }
    return this.#types.get(suspect);
  }

  #noteUser(user: Unit, used: Suspect): void {
    if (!isWithin(user, used)) (this.users.get(used) ?? this.users.set(used, new Set()).get(used)!).add(user);
  }

  /** Nor does a guess lead from the program into a package that is not a part of it. */
  #isHeldBack({ to, isSure }: Edge<Suspect>, reach: Reach): boolean {
    if (isSure) return false;
    if (reach === Reach.Program && isWithin(to, this.#suspects.libraries)) return true;
    const type = this.typeOf(to);
    if (type?.reach !== Reach.Nothing) return false;
    if (this.#waiting.size < this.#waiting.add(to).size) type.tie(to, true);
    return true;
  }

  #mark(roots: Unit[], reach: Reach): void {
    for (const root of roots) root.reach ||= reach;
    walk<Unit, Edge<Suspect>>(roots, this.#uses, {
      follows: (edge, { node }) => {
        const { to } = edge;
        if (to.reach === Reach.Program || (to.reach === Reach.Nothing && this.#isHeldBack(edge, reach))) return false;
        if (reach !== Reach.Program) this.#noteUser(node, to);
        if (to.reach !== Reach.Nothing) return false;
        to.reach = reach;
        return true;
      },
    });
  }

  #unreached(): Suspect[] {
    return this.#suspects.all.filter(({ reach }) => reach === Reach.Nothing);
  }

  /** Makes `suspect` as alive as `unit`. */
  #tie(unit: Unit, suspect: Suspect, isSure: boolean): void {
    unit.tie(suspect, isSure);
    if (unit.reach === Reach.Program) this.#mark([unit], Reach.Program);
  }

  /** Code outside a small scope is read only for the suspects that are left, and only until one is reached. */
  #markProgram(): void {
    const snapshot = this.#snapshot;
    const suspects = this.#suspects;
    const uses = this.#uses;
    const files = [...snapshot.files()];
    const isWhole = suspects.files.length === files.length || suspects.all.length > files.length;
    const markWhatIsRead = (): void => this.#mark([suspects.program, ...uses.reopened.splice(0)], Reach.Program);
    for (const [at, file] of (isWhole ? files : suspects.files).entries()) {
      uses.readFile(file);
      // The sooner a name is settled, the fewer of its uses are noted.
      if (at % FILES_PER_WALK === 0) markWhatIsRead();
    }
    markWhatIsRead();
    const searches = new Map<string, Iterator<void>>();
    for (const suspect of isWhole ? [] : this.#unreached().reverse()) {
      if (suspect.reach !== Reach.Nothing) continue;
      const { name } = suspects.definitionOf(suspect);
      if (!searches.has(name)) searches.set(name, uses.readUsersOf(name));
      while (suspect.reach === Reach.Nothing && !searches.get(name)!.next().done) markWhatIsRead();
    }
  }

  /**
   * A call of what it overrides may run a member. And what it overrides has to stay as long as the member does, where a
   * type says which interfaces it has.
   */
  #tieToFamily(suspect: Suspect, member: Definition): Family {
    const resolver = resolverFor(this.#snapshot);
    const family: Family = { bases: [], overriders: [] };
    for (const other of definitionsNamed(this.#snapshot, member.name)) {
      const unit = this.#suspects.unitOf(other);
      if (isSame(other, member) || unit === suspect) continue;
      const isOfUnnamedInterface = other.parent?.kind === Kind.Interface && other.parent.has(Flag.Anonymous);
      if (isOfUnnamedInterface || isImplementedByName(other, member) || mayDispatchTo(resolver, other, member)) {
        family.bases.push(other);
        this.#tie(unit, suspect, false);
      }
      // One interface can be given where another is asked for.
      if (member.file.language.structuralInterfaces && member.has(Flag.Bodiless) && other.has(Flag.Bodiless))
        this.#tie(unit, suspect, true);
      // An entry of a literal can implement an interface without saying so.
      const isImplementer =
        mayDispatchTo(resolver, member, other) ||
        isImplementedByName(member, other) ||
        (member.has(Flag.Bodiless) && other.has(Flag.Assigned));
      if (!isImplementer) continue;
      family.overriders.push(other);
      if (!member.file.language.entries?.declaresNoInterfaces) this.#tie(unit, suspect, true);
    }
    return family;
  }

  /** A method with no owner stays or goes with the one that it implements. */
  #tieToTraits(suspect: Suspect, method: Definition): void {
    for (const base of basesOfOwnerless(this.#snapshot, method)) {
      const unit = this.#suspects.unitOf(base);
      if (unit instanceof Suspect) suspect.tie(unit, true);
      this.#tie(unit, suspect, true);
    }
  }

  /** Makes a suspect as alive as what is around it. */
  #keep(suspect: Suspect): void {
    this.#types.set(suspect, undefined);
    this.spared.add(suspect);
    this.#tie(suspect.around, suspect, true);
  }

  #spare(suspect: Suspect): void {
    const snapshot = this.#snapshot;
    const definitions = this.#suspects.definitionsOf(suspect);
    if (isGenerated(snapshot, definitions[0].file)) {
      this.generated.add(suspect);
      this.#suspects.libraries.tie(suspect, true);
    }
    if (this.spared.has(suspect)) return;
    if (definitions.some((each) => isKeptAnyway(snapshot, each))) return this.#keep(suspect);
    if (suspect.kind === Kind.Extension) this.spared.add(suspect);
    else if (isOwnerless(definitions[0])) for (const each of definitions) this.#tieToTraits(suspect, each);
    else if (!isType(suspect.kind))
      for (const member of definitions.filter(({ owner }) => owner !== undefined)) {
        const most = this.generated.has(suspect) ? MAX_GENERATED_FAMILY : MAX_FAMILY;
        const isCrowded = definitionsNamed(snapshot, member.name).length > most;
        const family = isCrowded ? { bases: [], overriders: [] } : this.#tieToFamily(suspect, member);
        if (isCrowded || isNeededByType(snapshot, member, family)) this.spared.add(suspect);
        if (
          (family.bases.length > 0 || this.spared.has(suspect)) &&
          !member.file.language.entries?.declaresNoInterfaces
        )
          this.overriders.add(suspect);
      }
    if (this.spared.has(suspect)) this.#tie(this.typeOf(suspect) ?? suspect.around, suspect, true);
  }

  /** A route uses its handler, though no code may name it. */
  #markHandlers(): void {
    const snapshot = this.#snapshot;
    const suspects = this.#suspects;
    for (const suspect of this.#unreached()) {
      if (!suspects.definitionsOf(suspect).some((each) => isHandler(snapshot, each))) continue;
      for (const each of [this.typeOf(suspect), suspect]) if (each !== undefined) suspects.program.tie(each, true);
    }
    this.#mark([suspects.program], Reach.Program);
  }

  #spareUnread(): void {
    const left = this.#unreached().map((suspect) => {
      const { name, file } = this.#suspects.definitionOf(suspect);
      return { suspect, name, language: file.language };
    });
    const holders = unreadHolders(
      this.#snapshot,
      [...new Set(left.map(({ name }) => name))],
      [...new Set(left.map(({ language }) => language))],
    );
    const held = new Set(holders.flatMap(({ names }) => names));
    for (const { path } of holders) this.unread.add(path);
    for (const { suspect, name, language } of left) {
      // A framework mixes a module in, so the file need not name that too.
      const isMixedIn = language.conventions?.mixers !== undefined && this.typeOf(suspect)?.kind === Kind.Interface;
      if (held.has(name)) this.#tie(this.#suspects.program, suspect, isMixedIn);
    }
  }

  /** Says whether any was found. */
  #markOutsiders(outsiderOf: (definition: Definition) => Outsider | undefined): boolean {
    const { libraries } = this.#suspects;
    const known = this.outsiders.size;
    for (const suspect of this.#unreached()) {
      const outsider = this.#suspects.definitionsOf(suspect).map(outsiderOf).find(Boolean);
      if (outsider === undefined || this.spared.has(suspect)) continue;
      this.outsiders.set(suspect, outsider);
      libraries.tie(suspect, false);
    }
    this.#mark([libraries], Reach.Exports);
    return this.outsiders.size > known;
  }

  /** What loses its proof brings more code to life, which may take the proof from others. */
  #markUnproven(): void {
    const proof = new Proof(this.#snapshot, this.#suspects);
    while (this.#markOutsiders((each) => (proof.isLacking(each) ? 'frameworks' : undefined)));
  }

  /** Sets each suspect's `reach`. */
  run(): void {
    if (this.#suspects.all.length === 0) return;
    this.#markProgram();
    this.#uses.compact();
    this.#markHandlers();
    // This reads no source, and what it reaches needs none read.
    for (const suspect of this.#unreached())
      if (suspect.reach === Reach.Nothing && mayBeBuilt(this.#snapshot, this.#suspects.definitionOf(suspect)))
        this.#keep(suspect);
    for (const suspect of this.#unreached()) if (suspect.reach === Reach.Nothing) this.#spare(suspect);
    this.#spareUnread();
    this.#mark([this.#suspects.tests], Reach.Tests);
    this.#markOutsiders((each) => this.#exposure.outsiderOf(each));
    // These come last, so that one which an export uses stays a helper behind it.
    this.#markOutsiders((each) =>
      isMember(each) && entryRulesOf(each.file.language).duckTyped?.test(each.name) ? 'projects' : undefined,
    );
    const reflection = new Reflection(this.#snapshot);
    this.#markOutsiders((each) => (reflection.mayReach(each) ? 'frameworks' : undefined));
    this.#markUnproven();
    for (const suspect of this.#unreached())
      for (const { to } of this.#uses.edgesOf(suspect)) if (to.reach === Reach.Nothing) this.#noteUser(suspect, to);
  }
}
