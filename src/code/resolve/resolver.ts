// Follows a file's evidence through the rest of the project, to say which definitions a use of a name means.
import { perSnapshot } from '../lookup.ts';
import type { Definition, FileFacts, Occurrence } from '../scan/facts.ts';
import { Flag, holdsMembers, isCallable, isType, Kind, Role } from '../scan/format.ts';
import type { Snapshot } from '../snapshot.ts';
import { Calls } from './calls.ts';
import { isConstructorFunction } from './conventions.ts';
import { Dispatch } from './dispatch.ts';
import { valueOfNode } from './evidence.ts';
import { Exports } from './exports.ts';
import { Members } from './members.ts';
import { resolveMention } from './mentions.ts';
import { Modules } from './modules.ts';
import { Names } from './names.ts';
import { type Resolution, resolveOccurrence } from './occurrences.ts';
import { Operations } from './operations.ts';
import { resolveOwner } from './owners.ts';
import { Types } from './types.ts';
import { instance, UNKNOWN, type Value } from './values.ts';

const MAX_DEPTH = 150;
/** Joins a node and a scope into one key. */
const SCOPES = 2 ** 24;

export class Resolver {
  readonly snapshot: Snapshot;
  readonly modules: Modules;
  readonly names: Names;
  readonly members: Members;
  readonly types: Types;
  readonly exports: Exports;
  readonly operations: Operations;
  readonly calls: Calls;
  readonly dispatch: Dispatch;
  readonly #evaluated = new WeakMap<FileFacts, Map<number, Value>>();
  #depth = 0;
  /** Null until it is asked for. */
  readonly #kept = new WeakMap<Occurrence, Resolution | null>();
  /** One use is judged against each of its namesakes in turn. */
  #last: { use: Occurrence; resolution: Resolution } | undefined;

  constructor(snapshot: Snapshot) {
    this.snapshot = snapshot;
    this.modules = new Modules(snapshot);
    this.names = new Names(this);
    this.members = new Members(this);
    this.types = new Types(this);
    this.exports = new Exports(this);
    this.operations = new Operations(this);
    this.calls = new Calls(this);
    this.dispatch = new Dispatch(this);
  }

  resolve(use: Occurrence): Resolution {
    if (use === this.#last?.use) return this.#last.resolution;
    const kept = this.#kept.get(use);
    const resolution = kept ?? (use.role === Role.Mention ? resolveMention(this, use) : resolveOccurrence(this, use));
    if (kept === null) this.#kept.set(use, resolution);
    this.#last = { use, resolution };
    return resolution;
  }

  /** Says that these will be asked about again, so that each is resolved once. */
  keep(uses: readonly Occurrence[]): readonly Occurrence[] {
    for (const use of uses) this.#kept.set(use, null);
    return uses;
  }

  /** Whether an import stands for the definition of that name in `file`. */
  leadsTo(imported: Definition, file: FileFacts, name: string): boolean {
    return this.broughtBy(imported).some((each) => each.name === name && each.file.path === file.path);
  }

  /** The definitions that an import stands for. */
  broughtBy(imported: Definition): Definition[] {
    const value = this.declared(imported);
    const meant = value.is === 'module' ? this.exports.defaultOf(value) : value;
    return meant.is === 'symbols' ? meant.definitions : [];
  }

  /** What a node stands for, where `scope` is the definition that it was written in. */
  evaluate(file: FileFacts, node: number, scope: Definition | undefined): Value {
    if (node === 0) return UNKNOWN;
    let known = this.#evaluated.get(file);
    if (known === undefined) this.#evaluated.set(file, (known = new Map()));
    const key = node * SCOPES + (scope?.number ?? 0);
    let value = known.get(key);
    if (value === undefined) {
      known.set(key, UNKNOWN); // Evidence that leads back to itself says nothing.
      known.set(key, (value = this.nested(() => valueOfNode({ resolver: this, file, scope }, node))));
    }
    return value;
  }

  evaluateList(file: FileFacts, first: number, scope: Definition | undefined): Value[] {
    const items: Value[] = [];
    for (let node = first; node !== 0; node = file.operand(node, 2))
      items.push(this.evaluate(file, file.operand(node, 1), scope));
    return items;
  }

  /** A variable's type, a function's result, or what an alias or an import stands for. */
  declared(definition: Definition): Value {
    const { file, typeNode, kind } = definition;
    return this.evaluate(file, typeNode, isCallable(kind) || kind === Kind.Field ? definition : definition.parent);
  }

  /** The declared types of a function's parameters, where the facts keep them. */
  parametersOf(callable: Definition): Value[] {
    return this.evaluateList(callable.file, callable.supersNode, callable);
  }

  /** The type that a member belongs to, as its methods see it. */
  ownerOf(member: Definition): Value {
    const { parent, file } = member;
    if (member.isEntry) return UNKNOWN;
    if (member.kind === Kind.Field && parent !== undefined && isType(parent.kind) && parent.name === member.owner)
      return instance(parent);
    // `void Interface.Name()` implements a member for the type that it stands in.
    if (member.ownerRef !== 0 && !(file.language.namesImplemented && holdsMembers(parent?.kind ?? Kind.Module))) {
      const around = member.owner !== undefined && parent?.owner === member.owner ? parent : undefined;
      return around === undefined
        ? this.operations.instanceOf(resolveOwner(this, member), [], file)
        : this.ownerOf(around);
    }
    if (parent === undefined || !holdsMembers(parent.kind)) return UNKNOWN;
    return parent.kind === Kind.Extension ? this.evaluate(file, parent.typeNode, parent.parent) : instance(parent);
  }

  selfOf(scope: Definition | undefined): Value {
    for (let each = scope; each !== undefined; each = each.parent) {
      let owner: Value;
      if (each.isEntry || (each.isInlineType && each.kind === Kind.Interface)) continue;
      if (each.ownerRef !== 0) owner = this.ownerOf(each);
      else if (each.kind === Kind.Extension) owner = this.evaluate(each.file, each.typeNode, each.parent);
      else if (holdsMembers(each.kind) || isConstructorFunction(each)) owner = instance(each);
      else if (
        each.has(Flag.Assigned) &&
        !each.has(Flag.Closure) &&
        isCallable(each.kind) &&
        each.file.language.conventions?.prototypeMember &&
        each.parent?.kind !== Kind.Method
      )
        return UNKNOWN;
      else continue;
      return owner.is === 'instance' ? { ...owner, isSelf: true, isConst: scope!.has(Flag.Const) } : owner;
    }
    return UNKNOWN;
  }

  /** Half-written code can define things by each other without end. */
  nested(follow: () => Value): Value {
    if (this.#depth === MAX_DEPTH) return UNKNOWN;
    this.#depth++;
    try {
      return follow();
    } finally {
      this.#depth--;
    }
  }
}

export const resolverFor = perSnapshot((snapshot) => new Resolver(snapshot));
