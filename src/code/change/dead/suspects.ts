// The definitions that could be dead. Any other code counts as a part of the suspect around it, or of a root.
import { folderOf } from '../../paths.ts';
import { isUnder } from '../../query/references.ts';
import { isTest, isTestScope, isTestPath } from '../../graph/test-code.ts';
import type { Definition, FileFacts, Occurrence } from '../../scan/facts.ts';
import { Field, Flag, holdsMembers, isType, Kind } from '../../scan/format.ts';
import { nameKey } from '../../scan/keys.ts';
import type { IndexedFile, Snapshot } from '../../snapshot.ts';
import { entryRulesOf, isHandedOver, isMain, isProtocolMember } from '../../graph/entry-points.ts';

/** What reaches a piece of code. Each is tried after those before it. */
export const enum Reach {
  Nothing,
  Program,
  Tests,
  Exports,
}

/** The suspects of one name. By chance another name may have the same key, which only keeps more alive. */
export class Namesakes {
  readonly suspects: Suspect[] = [];
  /** Those of them that are gates. */
  readonly gates: Suspect[] = [];
  hasMembers = false;
  /** How many of them nothing has reached yet. */
  unreached = 0;
}

/** A use that is bound only if it comes to matter. */
export interface PendingUse {
  use: Occurrence;
  namesakes: Namesakes;
}

export type Link = Suspect | Namesakes | PendingUse;

export class Holder {
  reach = Reach.Nothing;
  readonly links: Link[] = [];
}

/** A definition with its overloads and prototypes in the same file. */
export class Suspect extends Holder {
  readonly file: IndexedFile;
  readonly name: string;
  readonly namesakes: Namesakes;
  readonly numbers: number[];
  readonly around: Holder;
  readonly owner: string | undefined;
  readonly isMember: boolean;
  readonly isCompiled: boolean;
  isPublic = false;
  /** A type may be tracked only for the sake of its members. */
  isListed = true;
  /** See `gates.ts`. */
  isGate = false;
  /** The type that it is a member of, if that could be dead too. */
  type: Suspect | undefined;
  /** It has turned out to be as alive as its type, or else as what is around it. */
  isSpared = false;

  constructor(file: IndexedFile, definition: Definition, around: Holder, namesakes: Namesakes) {
    super();
    this.namesakes = namesakes;
    this.file = file;
    this.name = definition.name;
    this.numbers = [definition.number];
    this.around = around;
    this.isCompiled = entryRulesOf(definition.file.language).functionHolders === 'types and variables';
    this.owner = definition.owner;
    this.isMember =
      this.owner !== undefined || (definition.parent !== undefined && holdsMembers(definition.parent.kind));
  }

  definitionsIn(snapshot: Snapshot): Definition[] {
    const facts = snapshot.facts(this.file);
    return this.numbers.map((number) => facts.definition(number)!);
  }
}

const NOT_OURS = /(?:^|\/)(?:vendor|_vendor|third_party|node_modules)\//;

/** A file's suspects are the last of their namesakes while it is being read. */
function twinAmong(namesakes: Namesakes | undefined, file: IndexedFile, definition: Definition): Suspect | undefined {
  const suspects = namesakes?.suspects ?? [];
  for (let index = suspects.length - 1; index >= 0 && suspects[index].file === file; index--) {
    const { name, parent, owner } = definition.file.definition(suspects[index].numbers[0])!;
    if (name === definition.name && parent === definition.parent && owner === definition.owner) return suspects[index];
  }
  return undefined;
}

export class Suspects {
  readonly program = new Holder();
  readonly tests = new Holder();
  readonly all: Suspect[] = [];
  /** Files whose text can name only their own functions and public ones. */
  readonly selfContained = new Set<IndexedFile>();
  /** The families of the languages in which a program starts. */
  readonly programs = new Set<string>();
  /** By a definition's number, what its code belongs to. */
  private readonly holders = new Map<string, Holder[]>();
  private readonly types = new Set<Suspect>();
  private readonly byKey = new Map<number, Namesakes>();
  /** One bit for the start of each key. Most names are no suspect's, and this tells so without leaving the cache. */
  private readonly keyBits = new Uint8Array(2 ** 20);
  private readonly snapshot: Snapshot;
  private readonly functionsOnly: boolean;

  constructor(snapshot: Snapshot, scope: string | undefined, functionsOnly: boolean) {
    this.snapshot = snapshot;
    this.functionsOnly = functionsOnly;
    for (const file of snapshot.files())
      if (isUnder(file.path, scope) && !isTestPath(file.path) && !NOT_OURS.test(file.path)) this.readFile(file);
    for (const suspect of this.all) {
      if (suspect.owner !== undefined) suspect.type = this.typeOf(suspect, suspect.owner);
      if (suspect.type?.isGate) suspect.links.push(suspect.type);
    }
  }

  private typeOf({ around, file }: Suspect, owner: string): Suspect | undefined {
    const candidates = this.withKey(nameKey(owner))?.suspects.filter(
      (each) => each.name === owner && this.types.has(each),
    );
    if (candidates?.includes(around as Suspect)) return around as Suspect;
    if (!candidates?.length) return undefined;
    if (!this.snapshot.facts(file).language.structuralInterfaces)
      return candidates.find((each) => each.isGate && each.file === file && around === this.program);
    return candidates.find((each) => each.around === this.program && folderOf(each.file.path) === folderOf(file.path));
  }

  withKey(key: number): Namesakes | undefined {
    return this.keyBits[key >>> 12] & (1 << (key & 7)) ? this.byKey.get(key | 0) : undefined;
  }

  /** Says what the code in each of a file's definitions belongs to, given its number. */
  holdersIn(facts: FileFacts): (scope: number) => Holder {
    const holders = this.holders.get(facts.path);
    if (holders !== undefined) return (scope) => holders[scope] ?? this.program;
    if (isTestPath(facts.path)) return () => this.tests;
    return (scope) => (isTestScope(facts, scope) ? this.tests : this.program);
  }

  private readFile(file: IndexedFile): void {
    const facts = this.snapshot.facts(file);
    const holders: Holder[] = [this.program];
    const prototypes: Definition[] = [];
    for (let number = 1; number <= facts.definitionCount; number++) {
      const around = holders[facts.cell(number, Field.Parent)];
      const kind: Kind = facts.cell(number, Field.Kind);
      const isMinor =
        kind === Kind.Field ||
        kind > Kind.Variable ||
        (this.functionsOnly && (kind === Kind.Macro || kind === Kind.Variable));
      const definition = isMinor || around === this.tests ? undefined : facts.definition(number);
      if (definition?.has(Flag.Bodiless)) prototypes.push(definition);
      holders.push(definition === undefined ? around : this.holderFor(file, definition, around));
    }
    for (const prototype of prototypes) {
      const twin = twinAmong(this.withKey(nameKey(prototype.name)), file, prototype);
      if (twin === undefined) continue;
      twin.numbers.push(prototype.number);
      holders[prototype.number] = twin;
    }
    this.holders.set(file.path, holders);
  }

  private holderFor(file: IndexedFile, definition: Definition, around: Holder): Holder {
    const { language } = definition.file;
    if (isTest(definition)) return this.tests;
    if (definition.kind === Kind.Module) return around;
    if (isProtocolMember(definition) && !language.structuralInterfaces) return around;
    if (isMain(definition)) this.programs.add(language.family ?? language.name);
    else if (!isHandedOver(this.snapshot, definition))
      return this.canBeDead(definition) ? this.add(file, definition, around) : around;
    // An entry point keeps the type around it. One inside a function comes to be only when that runs.
    if (definition.parent !== undefined && holdsMembers(definition.parent.kind) && around instanceof Suspect)
      around.around.links.push(around);
    return around;
  }

  private canBeDead(definition: Definition): boolean {
    const { kind, parent, name } = definition;
    if (definition.has(Flag.Override | Flag.Bodiless | Flag.Anonymous) || /^operator\b|^\W+$/.test(name)) return false;
    for (let each = parent; each !== undefined; each = each.parent) if (each.kind === Kind.Macro) return false;
    if (parent?.kind === Kind.Interface || (parent?.has(Flag.Anonymous) && holdsMembers(parent.kind))) return false;
    // It is a part of a variable's value.
    if (parent !== undefined && parent.kind >= Kind.Field) return false;
    // A block that names a supertype holds only what that asks for.
    if (parent?.kind === Kind.Extension && parent.supersNode !== 0) return false;
    if (kind === Kind.Function || kind === Kind.Method)
      return !definition.has(Flag.Assigned) || definition.has(Flag.Exported);
    // Where a type declares no interface, it can stay when its methods go.
    if (isType(kind))
      return !this.functionsOnly || definition.file.language.structuralInterfaces === true || this.isGate(definition);
    return kind === Kind.Macro || (kind === Kind.Variable && parent === undefined);
  }

  private isGate(definition: Definition): boolean {
    const { kind, parent, file } = definition;
    return (
      this.functionsOnly &&
      (kind === Kind.Struct || kind === Kind.Enum) &&
      parent === undefined &&
      file.language.name === 'Rust' &&
      !this.isPublic(definition, false)
    );
  }

  private add(file: IndexedFile, definition: Definition, around: Holder): Suspect {
    const key = nameKey(definition.name);
    let namesakes = this.withKey(key);
    if (namesakes === undefined) {
      this.keyBits[key >>> 12] |= 1 << (key & 7);
      this.byKey.set(key | 0, (namesakes = new Namesakes()));
    }
    let suspect = twinAmong(namesakes, file, definition);
    if (suspect !== undefined) suspect.numbers.push(definition.number);
    else {
      this.all.push((suspect = new Suspect(file, definition, around, namesakes)));
      if (around instanceof Suspect) suspect.links.push(around);
      namesakes.suspects.push(suspect);
      suspect.isGate = this.isGate(definition);
      if (suspect.isGate) namesakes.gates.push(suspect);
      namesakes.unreached++;
      namesakes.hasMembers ||= suspect.isMember;
    }
    if (isType(definition.kind) && !definition.has(Flag.Alias)) this.types.add(suspect);
    suspect.isListed = !(this.functionsOnly && isType(definition.kind));
    suspect.isPublic ||= this.isPublic(definition, suspect.isMember);
    return suspect;
  }

  /** Whether code that we cannot see could name it. */
  private isPublic(definition: Definition, isMember: boolean): boolean {
    const { file, name } = definition;
    const { hides, publicFiles } = entryRulesOf(file.language);
    if (definition.has(Flag.Private) || name.startsWith('#')) return false;
    if (hides === undefined || publicFiles?.test(file.path)) return true;
    if (isMember && hides === 'free') return true;
    if (!definition.has(Flag.Exported)) return false;
    // Even in a closed package, a library can call a method through an interface that is never named.
    return (isMember && file.language.structuralInterfaces) || !this.isClosed(file);
  }

  private isClosed({ path, packageName, language }: FileFacts): boolean {
    const { closed } = entryRulesOf(language);
    if (closed === undefined) return false;
    if (closed.packageName !== undefined) return packageName === closed.packageName || closed.path.test(path);
    for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
      const holds = (name: string): boolean => this.snapshot.fileAt(`${path.slice(0, end)}/${name}`) !== undefined;
      if (holds('lib.rs')) return false;
      if (holds('main.rs')) return true;
    }
    return false;
  }
}
