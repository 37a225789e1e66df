// Follows a file's evidence through the rest of the project, to say which definitions a use of a name means.
import type { Definition, FileFacts, Occurrence } from '../scan/facts.ts';
import { ANY_ARITY, Flag, holdsMembers, isCall, isCallable, Kind, Op, Role } from '../scan/format.ts';
import type { Snapshot } from '../snapshot.ts';
import { perSnapshot } from '../lookup.ts';
import { isConstructorFunction, overloadsFor } from './conventions.ts';
import { Exports } from './exports.ts';
import { Members } from './members.ts';
import { Modules } from './modules.ts';
import { Names } from './names.ts';
import { Operations } from './operations.ts';
import { Types } from './types.ts';
import { anyOf, BUILTIN, foreign, inferTypeArguments, instance, symbols, UNKNOWN, type Value } from './values.ts';

export interface Resolution {
  /** What the evidence says that it can mean. */
  targets: Definition[];
  /** The evidence leaves room for more. With no targets and no room, it is a library's or a local's. */
  isOpen: boolean;
  /** The project's type through which a library's method is reached. A subtype may override that. */
  inheritedBy?: Definition;
}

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
  private readonly evaluated = new WeakMap<FileFacts, Map<number, Value>>();
  private depth = 0;

  constructor(snapshot: Snapshot) {
    this.snapshot = snapshot;
    this.modules = new Modules(snapshot);
    this.names = new Names(this);
    this.members = new Members(this);
    this.types = new Types(this);
    this.exports = new Exports(this);
    this.operations = new Operations(this);
  }

  resolve(use: Occurrence): Resolution {
    const binding: Resolution = { targets: [], isOpen: false };
    this.collect(this.meaningOf(use), use, binding);
    return binding;
  }

  /** Whether a member is reached through `super`, which no override can intercept. */
  isThroughSuper({ file, receiver }: Occurrence): boolean {
    return file.op(receiver) === Op.Super;
  }

  /** Whether an import stands for the definition of that name in `file`. */
  leadsTo(imported: Definition, file: FileFacts, name: string): boolean {
    const value = this.declared(imported);
    const meant = value.is === 'module' ? this.exports.defaultOf(value) : value;
    return (
      meant.is === 'symbols' && meant.definitions.some((each) => each.name === name && each.file.path === file.path)
    );
  }

  private meaningOf(use: Occurrence): Value {
    const { file, role, nameRef, receiver } = use;
    const scope = file.definition(use.scope);
    switch (role) {
      case Role.MemberCall:
      case Role.MemberUse:
        return this.members.of(this.evaluate(file, receiver, scope), file.nameAt(nameRef), file, use.argumentCount);
      case Role.Call:
      case Role.Use:
        return this.names.resolve(file, nameRef, scope, use.argumentCount, role === Role.Call);
      case Role.LocalCall: {
        const held = this.evaluate(file, receiver, scope);
        return held.is === 'symbols' ? held : BUILTIN;
      }
      case Role.Import:
        return this.names.importedWord(use);
      case Role.Local:
        return BUILTIN;
      default:
        return UNKNOWN;
    }
  }

  private collect(value: Value, use: Occurrence, binding: Resolution): void {
    if (value.is === 'either') for (const item of value.items) this.collect(item, use, binding);
    else if (value.is === 'unknown') binding.isOpen = true;
    else if (value.is === 'foreign') binding.inheritedBy ??= value.inheritedBy;
    else if (value.is === 'module' && value.places.length > 0 && isCall(use.role))
      this.collect(this.exports.defaultOf(value), use, binding);
    else if (value.is === 'symbols' && isCall(use.role))
      binding.targets.push(...overloadsFor(value, use.argumentCount));
    else if (value.is === 'symbols') {
      // Where a field and a method can share a name, one that is not called is the field, unless a path names the method.
      const { inferredResults, implicitSelf } = use.file.language;
      const fields =
        inferredResults || implicitSelf ? [] : value.definitions.filter((each) => each.kind === Kind.Field);
      binding.targets.push(...(fields.length > 0 ? fields : value.definitions));
      binding.isOpen ||= fields.length > 0 && fields.length < value.definitions.length;
    }
  }

  /** What a node stands for, where `scope` is the definition that it was written in. */
  evaluate(file: FileFacts, node: number, scope: Definition | undefined): Value {
    if (node === 0) return UNKNOWN;
    let known = this.evaluated.get(file);
    if (known === undefined) this.evaluated.set(file, (known = new Map()));
    const key = node * SCOPES + (scope?.number ?? 0);
    let value = known.get(key);
    if (value === undefined) {
      known.set(key, UNKNOWN); // Evidence that leads back to itself says nothing.
      known.set(key, (value = this.nested(() => this.compute(file, node, scope))));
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

  private compute(file: FileFacts, node: number, scope: Definition | undefined): Value {
    const a = file.operand(node, 1);
    const b = file.operand(node, 2);
    const inner = (each: number): Value => this.evaluate(file, each, scope);
    switch (file.op(node)) {
      case Op.Name:
        return this.names.resolve(file, a, scope, ANY_ARITY);
      case Op.Member:
        return this.members.of(inner(a), file.nameAt(b), file, ANY_ARITY);
      case Op.Module:
        return this.names.module(file, a, scope);
      case Op.Self:
        return this.selfOf(scope);
      case Op.Super: {
        const self = this.selfOf(scope);
        return self.is === 'instance' ? { is: 'both', items: this.types.supersOf(self.type) } : UNKNOWN;
      }
      case Op.Call:
        return this.operations.resultOf(this.calleeAt(file, a, b, scope), b, file);
      case Op.Instance:
        return this.operations.instanceOf(inner(a), this.evaluateList(file, b, scope), file);
      case Op.Applied: {
        const target = inner(a);
        const typeArguments = this.evaluateList(file, b, scope);
        if (target.is === 'symbols') return { ...target, typeArguments };
        return target.is === 'foreign' ? { ...target, typeArguments, of: undefined } : target;
      }
      case Op.Expected: {
        const target = inner(a);
        if (target.is !== 'symbols' || target.typeArguments !== undefined) return target;
        const generic = target.definitions.find((each) => isCallable(each.kind));
        return generic === undefined
          ? target
          : { ...target, typeArguments: inferTypeArguments(this.declared(generic), inner(b)) };
      }
      case Op.TypeParameter:
        return { is: 'parameter', position: a, bound: inner(b) };
      case Op.Sequence:
        return foreign('', [inner(a)]);
      case Op.Element:
        return this.operations.partOf(inner(a), -1);
      case Op.Position:
        return this.operations.partOf(inner(a), b);
      case Op.List:
        return { is: 'list', items: this.evaluateList(file, node, scope) };
      case Op.Either:
        return anyOf([inner(a), inner(b)]);
      case Op.Both:
        return { is: 'both', items: [inner(a), inner(b)] };
      case Op.Record:
        return { is: 'record', entry: (name) => this.entryOf(file, a, name, scope) };
      case Op.Builtin:
        return BUILTIN;
      case Op.Function:
        return { is: 'function', result: inner(a), parameters: this.evaluateList(file, b, scope) };
      case Op.Definition:
        return symbols([file.definition(a)!]);
      case Op.CallbackParameter:
        return this.operations.callbackParameter(inner(a), b, file);
      default:
        return UNKNOWN;
    }
  }

  /** The number of arguments tells a method from a field or an overload of the same name. */
  private calleeAt(file: FileFacts, node: number, count: number, scope: Definition | undefined): Value {
    if (file.language.typePlace !== 'before') return this.evaluate(file, node, scope);
    const a = file.operand(node, 1);
    if (file.op(node) === Op.Name) return this.names.resolve(file, a, scope, count);
    if (file.op(node) !== Op.Member) return this.evaluate(file, node, scope);
    return this.members.of(this.evaluate(file, a, scope), file.nameAt(file.operand(node, 2)), file, count);
  }

  private entryOf(file: FileFacts, entries: number, name: string, scope: Definition | undefined): Value {
    for (let rest = entries; rest !== 0; rest = file.operand(rest, 2)) {
      const entry = file.operand(rest, 1);
      if (file.nameAt(file.operand(entry, 1)) === name) return this.evaluate(file, file.operand(entry, 2), scope);
    }
    return UNKNOWN;
  }

  /** The declared types of a function's parameters, where the facts keep them. */
  parametersOf(callable: Definition): Value[] {
    return this.evaluateList(callable.file, callable.supersNode, callable);
  }

  /** The type that a member belongs to, as its methods see it. */
  ownerOf(member: Definition): Value {
    const { parent, file } = member;
    if (member.ownerRef !== 0) {
      const around = member.owner !== undefined && parent?.owner === member.owner ? parent : undefined;
      return around === undefined
        ? this.operations.instanceOf(this.names.resolveOwner(file, member.ownerRef, parent), [], file)
        : this.ownerOf(around);
    }
    if (parent === undefined || !holdsMembers(parent.kind)) return UNKNOWN;
    return parent.kind === Kind.Extension ? this.evaluate(file, parent.typeNode, parent.parent) : instance(parent);
  }

  selfOf(scope: Definition | undefined): Value {
    for (let each = scope; each !== undefined; each = each.parent) {
      let owner: Value;
      if (each.ownerRef !== 0) owner = this.ownerOf(each);
      else if (each.kind === Kind.Extension) owner = this.evaluate(each.file, each.typeNode, each.parent);
      else if (holdsMembers(each.kind) || isConstructorFunction(each)) owner = instance(each);
      else if (
        each.has(Flag.Assigned) &&
        isCallable(each.kind) &&
        each.file.language.conventions?.prototypeMember &&
        each.parent?.kind !== Kind.Method
      )
        return UNKNOWN;
      else continue;
      return owner.is === 'instance' ? { ...owner, isSelf: true } : owner;
    }
    return UNKNOWN;
  }

  /** Half-written code can define things by each other without end. */
  nested(follow: () => Value): Value {
    if (this.depth === MAX_DEPTH) return UNKNOWN;
    this.depth++;
    try {
      return follow();
    } finally {
      this.depth--;
    }
  }
}

export const resolverFor = perSnapshot((snapshot) => new Resolver(snapshot));
