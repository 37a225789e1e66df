// The definitions that could be dead. Any other code counts as a part of the suspect around it, or of a root.
// A large project has a million suspects, so they are small and hold no facts: those are read again when needed.
import { isHandedOver, isMain, isProtocolMember } from '../../graph/entry-points.ts';
import { isLinkedIntoProgram } from '../../graph/imports.ts';
import { isTestPath, isTestScope } from '../../graph/test-code.ts';
import { isUsedRespelt } from '../../graph/uses.ts';
import type { Edge } from '../../graph/walk.ts';
import { languageOf } from '../../languages/choose.ts';
import { isUnder } from '../../paths.ts';
import type { Definition, FileFacts } from '../../scan/facts.ts';
import { Field, Flag, holdsMembers, isType, Kind } from '../../scan/format.ts';
import { nameKey } from '../../scan/keys.ts';
import type { IndexedFile, Snapshot } from '../../snapshot.ts';
import { basesOfOwnerless, isOwnerless } from './ownerless-methods.ts';

/** What reaches a piece of code. Each is tried after those before it. */
export const enum Reach {
  Nothing,
  Program,
  Tests,
  Exports,
}

/** Code that is alive or dead as a whole: a suspect, or all the rest of the program or of its tests. */
export class Unit {
  reach = Reach.Nothing;
  /** Where its uses start in `Uses`. */
  firstUse = 0;
  /** Edges that no occurrence makes. */
  ties: Edge<Suspect>[] | undefined = undefined;

  tie(to: Suspect, isSure: boolean): void {
    (this.ties ??= []).push({ kind: isSure ? 'reference' : 'dispatch', isSure, to });
  }
}

/** A definition with its overloads and prototypes in the same file. */
export class Suspect extends Unit {
  /** Its place in `Suspects.all`. */
  readonly index: number;
  readonly file: IndexedFile;
  readonly kind: Kind;
  readonly number: number;
  readonly around: Unit;
  /** The suspect before it whose name has the same key. By chance that may be another name, which only keeps more alive. */
  readonly namesake: Suspect | undefined;
  /** It or one of those before it is a member, in a language with headers. */
  readonly hasMembers: boolean;
  twins: number[] | undefined = undefined;
  /** It and all those before it are known to be reached by the program. */
  isSettled = false;

  constructor(index: number, file: IndexedFile, definition: Definition, around: Unit, namesake: Suspect | undefined) {
    super();
    this.index = index;
    this.file = file;
    this.kind = definition.kind;
    this.number = definition.number;
    this.around = around;
    this.namesake = namesake;
    this.hasMembers =
      namesake?.hasMembers || (isMember(definition) && definition.file.language.conventions?.headers !== undefined);
  }
}

export const isMember = ({ ownerRef, parent }: Definition): boolean =>
  ownerRef !== 0 || (parent !== undefined && holdsMembers(parent.kind));

export const isFunction = ({ kind }: { kind: Kind }): boolean => kind === Kind.Function || kind === Kind.Method;

const NO_SOURCE = new Uint8Array();
const NOT_OURS = /(?:^|\/)(?:vendors?|_vendor|third_party|node_modules)\//;

/** Such a file is read by the nearest language's row, which is too rough to delete by. */
const isOfUnknownLanguage = (path: string): boolean =>
  /\.[^/]*$/.test(path) && languageOf(path, NO_SOURCE).prose === true;

function canBeDead(snapshot: Snapshot, definition: Definition): boolean {
  const { kind, parent, name, file } = definition;
  if (definition.has(Flag.Anonymous) || definition.isEntry || /^operator\b|^\W+$/.test(name)) return false;
  if (isOwnerless(definition)) return isFunction(definition) && basesOfOwnerless(snapshot, definition).length > 0;
  // It is a part of a value.
  if (parent !== undefined && (parent.kind >= Kind.Field || (parent.has(Flag.Anonymous) && holdsMembers(parent.kind))))
    return false;
  // An abstract method can be, unlike a prototype.
  if (definition.has(Flag.Bodiless))
    return (
      kind === Kind.Method &&
      (parent?.kind === Kind.Interface || parent?.kind === Kind.Class) &&
      file.language.conventions?.headers === undefined
    );
  if (isFunction(definition)) return !definition.has(Flag.Assigned) || definition.has(Flag.Exported);
  // A type that a trait asks for goes with its block.
  if (isType(kind)) return parent?.kind !== Kind.Extension && parent?.kind !== Kind.Interface;
  return kind === Kind.Macro || kind === Kind.Extension || (kind === Kind.Variable && parent === undefined);
}

export class Suspects {
  readonly program = new Unit();
  readonly tests = new Unit();
  /** What runs when a package is loaded that no program imports. */
  readonly libraries = new Unit();
  readonly all: Suspect[] = [];
  /** The files that were searched for suspects, and the tests among them. */
  readonly files: IndexedFile[] = [];
  /** The families of the languages in which a program starts. */
  readonly programs = new Set<string>();
  /** By a definition's number, what its code belongs to. */
  readonly #units = new Map<string, Unit[]>();
  readonly #byKey = new Map<number, Suspect>();
  /** One bit for the start of each key. Most names are no suspect's, and this tells so without leaving the cache. */
  readonly #keyBits = new Uint8Array(2 ** 20);
  readonly #snapshot: Snapshot;
  readonly #functionsOnly: boolean;

  constructor(snapshot: Snapshot, scope: string, functionsOnly: boolean) {
    this.#snapshot = snapshot;
    this.#functionsOnly = functionsOnly;
    for (const file of snapshot.files()) {
      if (!isUnder(file.path, scope)) continue;
      this.files.push(file);
      if (!isTestPath(file.path) && !NOT_OURS.test(file.path) && !isOfUnknownLanguage(file.path)) this.#readFile(file);
    }
  }

  /** The last of the suspects of a name. */
  withKey(key: number): Suspect | undefined {
    return this.#keyBits[key >>> 12] & (1 << (key & 7)) ? this.#byKey.get(key | 0) : undefined;
  }

  definitionOf({ file, number }: Suspect): Definition {
    return this.#snapshot.facts(file).definition(number)!;
  }

  definitionsOf({ file, number, twins = [] }: Suspect): Definition[] {
    const facts = this.#snapshot.facts(file);
    return [number, ...twins].map((each) => facts.definition(each)!);
  }

  #topOf(facts: FileFacts): Unit {
    return isLinkedIntoProgram(this.#snapshot, facts) ? this.program : this.libraries;
  }

  /** Says what the code in each of a file's definitions belongs to, given its number. */
  unitsIn(facts: FileFacts): (scope: number) => Unit {
    const units = this.#units.get(facts.path);
    return (scope) => units?.[scope] ?? (isTestScope(facts, scope) ? this.tests : this.#topOf(facts));
  }

  unitOf({ file, number }: Definition): Unit {
    return this.unitsIn(file)(number);
  }

  /** The suspect that a definition is, rather than lies in. */
  suspectOf(definition: Definition): Suspect | undefined {
    const { number } = definition;
    const unit = this.unitOf(definition);
    return unit instanceof Suspect && (unit.number === number || unit.twins?.includes(number)) ? unit : undefined;
  }

  /** When only functions are asked for, other kinds are followed where a function's fate can turn on them. */
  #isFollowed(kind: Kind, { language }: FileFacts): boolean {
    if (kind === Kind.Function || kind === Kind.Method) return true;
    const followed = this.#functionsOnly ? language.entries?.functionHolders : 'all';
    if (isType(kind) || kind === Kind.Extension) return followed !== 'none';
    return followed === 'all' && (kind === Kind.Variable || kind === Kind.Macro);
  }

  #readFile(file: IndexedFile): void {
    const facts = this.#snapshot.facts(file, true);
    const units: Unit[] = [this.#topOf(facts)];
    const prototypes: Definition[] = [];
    const countBefore = this.all.length;
    for (let number = 1; number <= facts.definitionCount; number++) {
      const around = isTestScope(facts, number) ? this.tests : units[facts.cell(number, Field.Parent)];
      const isFollowed = around !== this.tests && this.#isFollowed(facts.cell(number, Field.Kind), facts);
      const definition = isFollowed ? facts.definition(number) : undefined;
      units.push(definition === undefined ? around : this.#unitFor(file, definition, around));
      if (units[number] === around && definition?.has(Flag.Bodiless)) prototypes.push(definition);
    }
    for (const prototype of prototypes) {
      const twin = this.#twinOf(file, prototype, this.withKey(nameKey(prototype.name)));
      if (twin !== undefined) units[prototype.number] = twin;
    }
    // A copy has no room to grow.
    if (this.all.length > countBefore) this.#units.set(file.path, units.slice());
  }

  #unitFor(file: IndexedFile, definition: Definition, around: Unit): Unit {
    const { language } = definition.file;
    // Where methods stand apart from their type, they can go while it stays.
    if (isProtocolMember(definition) && definition.parent !== undefined) return around;
    if (isMain(definition)) this.programs.add(language.family ?? language.name);
    else if (!isHandedOver(this.#snapshot, definition))
      return canBeDead(this.#snapshot, definition) && !isUsedRespelt(this.#snapshot, definition)
        ? this.#add(file, definition, around)
        : around;
    // An entry point keeps the type around it. One inside a function comes to be only when that runs.
    if (around instanceof Suspect && holdsMembers(around.kind)) around.around.tie(around, true);
    return around;
  }

  /** Adds a definition to the suspect that it repeats, if any. A file's suspects are the last while it is being read. */
  #twinOf(file: IndexedFile, definition: Definition, last: Suspect | undefined): Suspect | undefined {
    for (let each = last; each?.file === file; each = each.namesake) {
      const { name, parent, owner } = definition.file.definition(each.number)!;
      if (name !== definition.name || parent !== definition.parent || owner !== definition.owner) continue;
      (each.twins ??= []).push(definition.number);
      return each;
    }
    return undefined;
  }

  #add(file: IndexedFile, definition: Definition, around: Unit): Suspect {
    const key = nameKey(definition.name);
    const last = this.withKey(key);
    // Nothing can name a blank, or a block that gives a type methods.
    const isNamed = definition.name !== '_' && definition.kind !== Kind.Extension;
    const twin = isNamed ? this.#twinOf(file, definition, last) : undefined;
    if (twin !== undefined) return twin;
    const suspect = new Suspect(this.all.length, file, definition, around, last);
    this.all.push(suspect);
    if (!isNamed) return suspect;
    this.#keyBits[key >>> 12] |= 1 << (key & 7);
    this.#byKey.set(key | 0, suspect);
    return suspect;
  }
}
