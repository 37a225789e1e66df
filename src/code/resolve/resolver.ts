// Follows a file's evidence through the rest of the project, to say which definitions a use of a name means.
import { perSnapshot } from '../lookup.ts';
import type { Definition, FileFacts, Occurrence } from '../scan/facts.ts';
import { ANY_ARITY, Flag, holdsMembers, isCall, isCallable, isType, Kind, Op, Role } from '../scan/format.ts';
import type { Snapshot } from '../snapshot.ts';
import { Calls } from './calls.ts';
import { isConstructorFunction, withTypeArity } from './conventions.ts';
import { Dispatch } from './dispatch.ts';
import { argumentsAt, memberAt, valueOfNode } from './evidence.ts';
import { Exports } from './exports.ts';
import { Members } from './members.ts';
import { resolveMention } from './mentions.ts';
import { Modules } from './modules.ts';
import { Names } from './names.ts';
import { Operations } from './operations.ts';
import { areOverloads, chooseOverloads } from './overloads.ts';
import { otherMeaningsOf } from './spellings.ts';
import { Types } from './types.ts';
import { anyOf, BUILTIN, instance, type Symbols, UNKNOWN, type Value } from './values.ts';

export interface Resolution {
  /** What it means. A value that has one of several types means the member of each. */
  targets: Definition[];
  /** It means one of these, and the evidence does not say which: overloads, or the members of several subtypes. */
  candidates: Definition[];
  /** It may mean none of the candidates after all. */
  isDoubtful?: boolean;
  /** The evidence leaves room for anything. With no room and nothing found, it is a library's or a local's. */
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
  readonly calls: Calls;
  readonly dispatch: Dispatch;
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
    this.calls = new Calls(this);
    this.dispatch = new Dispatch(this);
  }

  resolve(use: Occurrence): Resolution {
    if (use.role === Role.Mention) return resolveMention(this, use);
    const resolution: Resolution = { targets: [], candidates: [], isOpen: false };
    this.collect(this.meaningOf(use), use, resolution);
    const others = otherMeaningsOf(this, use, resolution);
    if (others.some((each) => each.is === 'symbols' && !each.isDoubtful)) resolution.isOpen = false;
    for (const other of others) this.collect(other, use, resolution);
    return resolution;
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
    const { file, role, nameRef, receiver, argumentCount } = use;
    const scope = file.definition(use.scope);
    switch (role) {
      case Role.MemberCall:
      case Role.MemberUse:
        return this.meaningOfMember(use, scope);
      case Role.Call:
      case Role.Use:
        if (use.isType || this.startsStaticPath(use, scope)) return this.names.resolveType(file, nameRef, scope);
        return this.names.resolve(file, nameRef, scope, argumentCount, role === Role.Call);
      case Role.Key:
        return this.meaningOfKey(use, scope);
      case Role.LocalCall: {
        const held = this.evaluate(file, receiver, scope);
        return held.is === 'symbols' && held.definitions.every((each) => each.kind < Kind.Field) ? held : BUILTIN;
      }
      case Role.Import:
        return this.names.importedWord(use);
      case Role.Local:
        return BUILTIN;
      default:
        return UNKNOWN;
    }
  }

  private meaningOfMember(
    { file, nameRef, receiver, argumentCount, role }: Occurrence,
    scope: Definition | undefined,
  ): Value {
    return memberAt(
      { resolver: this, file, scope },
      receiver,
      file.nameAt(nameRef),
      role === Role.MemberCall ? argumentCount : ANY_ARITY,
    );
  }

  /** In `Color.Red`, where a member is named `Color` too, what follows the dot tells which is meant. */
  private startsStaticPath({ file, role, context, nameRef }: Occurrence, scope: Definition | undefined): boolean {
    if (role !== Role.Use || context === 0) return false;
    const first = this.names.resolve(file, nameRef, scope, ANY_ARITY);
    if (first.is !== 'symbols' || first.definitions[0].kind !== Kind.Field) return false;
    const next = this.evaluate(file, context, scope);
    if (next.is !== 'symbols' || next.definitions[0].owner !== first.definitions[0].name) return false;
    return next.definitions.every((each) => each.has(Flag.Static) || each.kind === Kind.Constant || isType(each.kind));
  }

  private meaningOfKey({ file, nameRef, receiver, line }: Occurrence, scope: Definition | undefined): Value {
    // A key that defines a function or an entry stands outside of what it defines.
    const around = scope?.name === file.nameAt(nameRef) && scope.has(Flag.Assigned) ? scope.parent : scope;
    const owner = this.evaluate(file, receiver, around);
    const found = this.members.ofKey(owner, file.nameAt(nameRef), file);
    // A `case` that names no constant of its value's type names one that is in scope.
    if (file.language.bareCaseLabels && found.is !== 'symbols' && file.op(receiver) !== Op.Parts) {
      const constant = this.names.resolve(file, nameRef, scope, ANY_ARITY);
      return constant.is === 'symbols' ? constant : found;
    }
    if (found.is !== 'symbols' && scope === undefined && this.exports.isListedAt(file, file.nameAt(nameRef), line))
      return this.names.resolve(file, nameRef, scope, ANY_ARITY);
    const makesStruct = owner.is === 'instance' && owner.type.kind === Kind.Struct;
    if (!file.language.keysMayBeValues || makesStruct || found.is === 'symbols' || owner === BUILTIN) return found;
    const value = this.names.resolve(file, nameRef, scope, ANY_ARITY);
    const isValue = value.is === 'symbols' && value.definitions[0].kind >= Kind.Variable;
    return !isValue ? found : owner.is === 'instance' ? value : anyOf([found, { ...value, isDoubtful: true }]);
  }

  /** Of the definitions that a name has in one place, those that suit how it is used. */
  private narrow(value: Symbols, use: Occurrence): Symbols {
    const { file, role, isPath, argumentCount } = use;
    if (value.definitions.length === 1 && value.further === undefined) return value;
    if (use.isType)
      return {
        ...value,
        definitions: file.language.overloads ? withTypeArity(value.definitions, argumentCount) : value.definitions,
      };
    if (isCall(role)) {
      const isGeneric = file.op(use.context) === Op.Arguments;
      const given = argumentsAt(
        { resolver: this, file, scope: file.definition(use.scope) },
        isGeneric ? file.operand(use.context, 1) : use.context,
        argumentCount,
      );
      return chooseOverloads(
        this,
        value,
        isGeneric ? { ...given, typeCount: file.operand(use.context, 2) } : given,
        file,
      );
    }
    // A method that is only named may be any that a call could mean.
    const further = value.further?.();
    if (further?.is === 'symbols' && further.extended !== undefined)
      return { ...value, definitions: [...value.definitions, ...further.definitions], isAmbiguous: true };
    if (role !== Role.Import && areOverloads(this, value.definitions)) return { ...value, isAmbiguous: true };
    if (role !== Role.Import && file.language.overloads && value.definitions.every((each) => isType(each.kind)))
      return { ...value, definitions: withTypeArity(value.definitions, 0) };
    // Where a field and a method can share a name, one that is not called is the field, unless a path names the method.
    const isMeant = (each: Definition): boolean => isCallable(each.kind) === isPath;
    const areSeparate = file.language.separateMethodNames || role === Role.Key;
    return areSeparate && value.definitions.some(isMeant) && role !== Role.Import
      ? { ...value, definitions: value.definitions.filter(isMeant) }
      : value;
  }

  private collect(value: Value, use: Occurrence, resolution: Resolution): void {
    if (value.is === 'either') for (const item of value.items) this.collect(item, use, resolution);
    else if (value.is === 'unknown') resolution.isOpen ||= !value.isSettled;
    else if (value.is === 'foreign') resolution.inheritedBy ??= value.inheritedBy;
    else if (value.is === 'module' && value.places.length > 0 && isCall(use.role))
      this.collect(this.exports.defaultOf(value), use, resolution);
    else if (value.is === 'symbols') {
      const { definitions, isAmbiguous, isDoubtful, passedOver } = this.narrow(value, use);
      if (passedOver !== undefined) resolution.candidates.push(...passedOver);
      (isAmbiguous || isDoubtful ? resolution.candidates : resolution.targets).push(...definitions);
      if (isDoubtful) resolution.isDoubtful = true;
      for (const each of definitions) this.collectMirrored(each, resolution);
    }
  }

  /** A member that is declared as `name: Other['name']` stands for that of `Other`. */
  private collectMirrored(member: Definition, resolution: Resolution): void {
    const { kind, file, typeNode } = member;
    if (
      kind !== Kind.Field ||
      !file.language.typeLiterals ||
      file.op(typeNode) !== Op.Member ||
      member.has(Flag.Assigned)
    )
      return;
    const mirrored = file.nameAt(file.operand(typeNode, 2)) === member.name ? this.declared(member) : UNKNOWN;
    if (mirrored.is === 'symbols') resolution.candidates.push(...mirrored.definitions);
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
    if (member.ownerRef !== 0) {
      const around = member.owner !== undefined && parent?.owner === member.owner ? parent : undefined;
      return around === undefined
        ? this.operations.instanceOf(this.names.resolveOwner(member), [], file)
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
