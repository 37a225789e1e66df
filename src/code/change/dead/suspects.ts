// The definitions that could be dead. Any other code counts as a part of the suspect around it, or of a root.
import { isUnder } from '../../query/references.ts';
import { isInTestModule, isTestPath } from '../../query/test-code.ts';
import type { Definition, FileFacts, Occurrence } from '../../scan/facts.ts';
import { Field, Flag, holdsMembers, isType, Kind } from '../../scan/format.ts';
import type { IndexedFile, Snapshot } from '../../snapshot.ts';
import { entryRulesOf, isHandedOver, isMain, isMarkedAsTest, isProtocolMember } from '../entry-points.ts';

/** What reaches a piece of code. Each is tried after those before it. */
export const enum Reach {
  Nothing,
  Program,
  Tests,
  Exports,
}

/** A use that is bound only if it comes to matter. */
export interface PendingUse {
  use: Occurrence;
  namesakes: Suspect[];
}

/** To one suspect, or to all of a name. */
export type Link = Suspect | Suspect[] | PendingUse;

export class Holder {
  reach = Reach.Nothing;
  readonly links: Link[] = [];
}

/** A definition with its overloads and prototypes in the same file. */
export class Suspect extends Holder {
  readonly file: IndexedFile;
  readonly name: string;
  readonly numbers: number[];
  readonly around: Holder;
  readonly owner: string | undefined;
  readonly isMember: boolean;
  isPublic = false;
  /** It has turned out to be as alive as what is around it. */
  isSpared = false;

  constructor(file: IndexedFile, definition: Definition, around: Holder) {
    super();
    this.file = file;
    this.name = definition.name;
    this.numbers = [definition.number];
    this.around = around;
    this.owner = definition.owner;
    this.isMember =
      this.owner !== undefined || (definition.parent !== undefined && holdsMembers(definition.parent.kind));
  }
}

const NOT_OURS = /(?:^|\/)(?:vendor|_vendor|third_party|node_modules)\//;

export class Suspects {
  readonly program = new Holder();
  readonly tests = new Holder();
  readonly all: Suspect[] = [];
  readonly byName = new Map<string, Suspect[]>();
  /** The families of the languages in which a program starts. */
  readonly programs = new Set<string>();
  /** By a definition's number, what its code belongs to. */
  private readonly holders = new Map<string, Holder[]>();
  private readonly snapshot: Snapshot;
  private readonly functionsOnly: boolean;

  constructor(snapshot: Snapshot, scope: string | undefined, functionsOnly: boolean) {
    this.snapshot = snapshot;
    this.functionsOnly = functionsOnly;
    for (const file of snapshot.files())
      if (isUnder(file.path, scope) && !isTestPath(file.path) && !NOT_OURS.test(file.path)) this.readFile(file);
  }

  /** Says what the code in each of a file's definitions belongs to, given its number. */
  holdersIn(facts: FileFacts): (scope: number) => Holder {
    const holders = this.holders.get(facts.path);
    if (holders !== undefined) return (scope) => holders[scope] ?? this.program;
    if (isTestPath(facts.path)) return () => this.tests;
    return (scope) => (isInTestModule(facts.definition(scope)) ? this.tests : this.program);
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
      const twin = this.twinOf(file, prototype);
      if (twin === undefined) continue;
      twin.numbers.push(prototype.number);
      holders[prototype.number] = twin;
    }
    this.holders.set(file.path, holders);
  }

  private twinOf(file: IndexedFile, definition: Definition): Suspect | undefined {
    const namesakes = this.byName.get(definition.name) ?? [];
    for (let index = namesakes.length - 1; namesakes[index]?.file === file; index--) {
      const other = definition.file.definition(namesakes[index].numbers[0])!;
      if (other.parent === definition.parent && other.owner === definition.owner) return namesakes[index];
    }
    return undefined;
  }

  private holderFor(file: IndexedFile, definition: Definition, around: Holder): Holder {
    const { language } = definition.file;
    if (isMarkedAsTest(this.snapshot, definition)) return this.tests;
    if (definition.kind === Kind.Module) return isInTestModule(definition) ? this.tests : around;
    if (isProtocolMember(definition)) return around;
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
    // A block that names a supertype holds only what that asks for.
    if (parent?.kind === Kind.Extension && parent.supersNode !== 0) return false;
    if (kind === Kind.Function || kind === Kind.Method)
      return !definition.has(Flag.Assigned) || definition.has(Flag.Exported);
    return (
      !this.functionsOnly && (isType(kind) || kind === Kind.Macro || (kind === Kind.Variable && parent === undefined))
    );
  }

  private add(file: IndexedFile, definition: Definition, around: Holder): Suspect {
    let suspect = this.twinOf(file, definition);
    if (suspect !== undefined) suspect.numbers.push(definition.number);
    else {
      this.all.push((suspect = new Suspect(file, definition, around)));
      if (around instanceof Suspect) suspect.links.push(around);
      const namesakes = this.byName.get(suspect.name);
      if (namesakes === undefined) this.byName.set(suspect.name, [suspect]);
      else namesakes.push(suspect);
    }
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
    if (closed.programFile === undefined) return packageName === closed.packageName || closed.path!.test(path);
    for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
      const holds = (name: string): boolean => this.snapshot.fileAt(`${path.slice(0, end)}/${name}`) !== undefined;
      if (holds(closed.libraryFile!)) return false;
      if (holds(closed.programFile)) return true;
    }
    return false;
  }
}
