// Everything that a change can make behave otherwise. A missed test costs more than a needless one, so this follows
// uncertain uses too, and goes on from a type or a module wherever code can run without being named.
import { areRelated } from '../../resolve/conventions.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import { modulePlaceOf } from '../../resolve/modules.ts';
import { folderOf, lastPart } from '../../paths.ts';
import { withDeclarations } from '../../query/graph.ts';
import { filesWith, idOf } from '../../lookup.ts';
import { isUnder } from '../../query/references.ts';
import { subjectOf } from '../../query/subject.ts';
import { isTest, isTestPath } from '../../graph/test-code.ts';
import { enclosingOf, usesOf } from '../../graph/uses.ts';
import type { Definition, FileFacts, Occurrence } from '../../scan/facts.ts';
import { Flag, importerMark, isCall, isCallable, isType, Kind, Role } from '../../scan/format.ts';
import { NameMark, nameKey } from '../../scan/keys.ts';
import { wordsOf } from '../../languages/language.ts';
import type { Snapshot } from '../../snapshot.ts';
import { Budget } from '../../graph/budget.ts';
import {
  isExportOnly,
  isHandedOver,
  isMain,
  isMainGuarded,
  isProtocolMember,
  mayOverrideUnseen,
} from '../../graph/entry-points.ts';
import { groupByName } from '../impact/impact.ts';
import { findMentions } from '../mentions.ts';
import { languageOf } from '../../languages/choose.ts';
import { LANGUAGES } from '../../languages/index.ts';

export class Spread {
  /** The test code that is reached, by path, nearest first. `undefined` stands for the whole file. */
  readonly tests = new Map<string, Set<Definition | undefined>>();
  /** Folders all of whose tests are reached. */
  readonly testFolders = new Set<string>();
  /** Of the names that were looked for in strings, those that were found. */
  readonly mentioned = new Set<string>();
  readonly budget: Budget;
  private readonly snapshot: Snapshot;
  private readonly seen = new Set<string>();
  private definitions: Definition[] = [];
  private modules: FileFacts[] = [];
  /** Names that a program may look up, since no code uses them. */
  private sought: string[] = [];

  constructor(snapshot: Snapshot) {
    this.snapshot = snapshot;
    this.budget = new Budget(snapshot);
  }

  private isNew(key: string): boolean {
    return this.seen.size < this.seen.add(key).size;
  }

  addDefinition(definition: Definition): void {
    if (!this.isNew(idOf(definition))) return;
    this.definitions.push(definition);
    if (isTest(definition)) this.noteTest(definition.file.path, definition);
  }

  /** Loading the file may go otherwise. */
  addModule(file: FileFacts): void {
    if (!this.isNew(`module ${file.path}`)) return;
    this.modules.push(file);
    if (isTestPath(file.path) || file.definitions().some((each) => isTest(each))) this.noteTest(file.path, undefined);
  }

  /** What still uses or imports a name that is gone. */
  addRemoved({ name }: Definition): void {
    if (!this.budget.covers(name)) return;
    for (const { occurrence } of usesOf(
      this.snapshot,
      { asked: name, name, definitions: [], isNarrowed: false },
      false,
    ))
      if (occurrence.role === Role.Import) this.addModule(occurrence.file);
      else this.addUse(occurrence);
  }

  addMentionsOf(name: string): void {
    if (this.isNew(`word ${name}`)) this.sought.push(name);
  }

  private noteTest(path: string, definition: Definition | undefined): void {
    this.tests.set(path, (this.tests.get(path) ?? new Set<Definition | undefined>()).add(definition));
    if (languageOf(path, new Uint8Array()).tests?.sharedSetup?.test(path)) this.testFolders.add(folderOf(path));
  }

  private addUse(use: Occurrence): void {
    if (use.role === Role.Import) return;
    const user = enclosingOf(use);
    const isTopLevel = user === undefined || user.kind === Kind.Module;
    if (!isTopLevel) this.addDefinition(user);
    let running = user;
    while (running !== undefined && !isCallable(running.kind)) running = running.parent;
    // Code outside any function runs when the file is loaded.
    if (!isTopLevel && (running !== undefined || !isCall(use.role))) return;
    if (isMainGuarded(this.snapshot, use)) this.addProgramStarters();
    else if (!isExportOnly(this.snapshot, use)) this.addModule(use.file);
  }

  private addOwner(member: Definition): void {
    const owner = resolverFor(this.snapshot).ownerOf(member);
    const types = (owner.is === 'both' || owner.is === 'either' ? owner.items : [owner]).flatMap((each) =>
      each.is === 'instance' ? each.type : [],
    );
    for (const type of types) this.addDefinition(type);
    if (types.length === 0) this.addModule(member.file);
  }

  private addProgramStarters(): void {
    if (!this.isNew('starters')) return;
    for (const name of LANGUAGES.flatMap(({ tests }) => wordsOf(tests?.programStarters)))
      for (const { file } of this.snapshot.postings(nameKey(name)))
        if (isTestPath(file.path)) for (const use of this.snapshot.facts(file).occurrences(name)) this.addUse(use);
  }

  /** Whether a member may run for any value of its type. */
  private isImplied(member: Definition): boolean {
    const { kind, parent } = member;
    return (
      kind === Kind.Constructor ||
      kind === Kind.Constant ||
      member.has(Flag.Override) ||
      (parent?.kind === Kind.Extension && parent.supersNode !== 0) ||
      isProtocolMember(member) ||
      isHandedOver(this.snapshot, member) ||
      mayOverrideUnseen(this.snapshot, member)
    );
  }

  /** Goes on from a definition in the ways that do not name it. `isUsed` says that some code does. */
  private followUnnamed(definition: Definition, isUsed: boolean): void {
    const { parent, kind, owner, file, name } = definition;
    if (parent !== undefined && (isCallable(parent.kind) || parent.kind >= Kind.Field))
      return this.addDefinition(parent);
    if (isTest(definition)) {
      if (owner !== undefined) this.addOwner(definition);
      else if (file.language.tests?.setupFunctions?.test(name)) this.addModule(file);
      return;
    }
    if (isMain(definition)) return this.addProgramStarters();
    if (!isUsed) this.addMentionsOf(name);
    if (owner !== undefined) {
      if (!isUsed || this.isImplied(definition)) this.addOwner(definition);
      return;
    }
    const isEntryOfLiteral = definition.has(Flag.Assigned) && isCallable(kind) && !definition.has(Flag.Exported);
    // A supertype can find its subtypes by itself.
    const isFoundAsSubtype = !isUsed && isType(kind) && definition.supersNode !== 0;
    const isRegistered = isHandedOver(this.snapshot, definition) && !(isUsed && definition.has(Flag.Default));
    if (isRegistered || isEntryOfLiteral || isFoundAsSubtype) this.addModule(file);
  }

  private followDefinitions(): void {
    const { snapshot } = this;
    for (const group of groupByName(this.definitions.splice(0))) {
      if (!this.budget.covers(group[0].name)) return;
      const subject = subjectOf([...new Set(group.flatMap((each) => withDeclarations(snapshot, each)))]);
      const uses = usesOf(snapshot, subject, false).map(({ occurrence }) => occurrence);
      for (const use of uses) this.addUse(use);
      const isUsed = uses.some(
        (use) => use.role !== Role.Import && !isExportOnly(snapshot, use) && !group.includes(enclosingOf(use)!),
      );
      for (const definition of group) this.followUnnamed(definition, isUsed);
    }
  }

  private followModules(): void {
    const { snapshot } = this;
    for (const file of this.modules.splice(0)) {
      const place = modulePlaceOf(file);
      const name = lastPart(place);
      const marks = [importerMark(place), name];
      if (!marks.every((mark) => this.budget.covers(mark))) return;
      const importers = marks
        .flatMap((mark) => filesWith(snapshot, mark, NameMark.Imported))
        .filter((each) => each.path !== file.path && areRelated(each.language, file.language));
      for (const each of importers) this.addModule(each);
      if (isTestPath(file.path)) continue;
      if (file.language.visibility === 'folder') this.testFolders.add(place);
      // It may be loaded by its name, or be run as a script.
      if (name !== '') this.addMentionsOf(name);
      if (importers.length === 0) this.addProgramStarters();
    }
  }

  private followMentions(): void {
    if (!this.budget.coversText()) return;
    const mentions = findMentions(this.snapshot, this.sought.splice(0));
    for (const { name, file, definition } of mentions) {
      this.mentioned.add(name);
      if (definition !== undefined) this.addDefinition(definition);
      else if (!file.language.prose) this.addModule(file);
      else this.addMentionsOf(lastPart(file.path));
    }
  }

  run(): void {
    while (!this.budget.isSpent) {
      if (this.definitions.length > 0) this.followDefinitions();
      else if (this.modules.length > 0) this.followModules();
      else if (this.sought.length > 0) this.followMentions();
      else return;
    }
  }

  isInTestFolder(path: string): boolean {
    return [...this.testFolders].some((folder) => isUnder(path, folder));
  }
}
