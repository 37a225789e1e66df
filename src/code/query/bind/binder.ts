// Follows a file's evidence through the rest of the project, to say which definitions a use of a name means.
import type { Definition, FileFacts, Occurrence } from '../../scan/facts.ts';
import {
  ANY_ARITY,
  CALLBACK_POSITIONS,
  Flag,
  holdsMembers,
  isCall,
  isCallable,
  isType,
  Kind,
  Op,
  Role,
} from '../../scan/format.ts';
import type { Language } from '../../scan/language.ts';
import type { Snapshot } from '../../snapshot.ts';
import { perSnapshot } from '../lookup.ts';
import { isListed } from './conventions.ts';
import { Members } from './members.ts';
import { Modules } from './modules.ts';
import { Names } from './names.ts';
import {
  anyOf,
  BUILTIN,
  foreign,
  type Foreign,
  inferTypeArguments,
  instance,
  substitute,
  symbols,
  type Symbols,
  UNKNOWN,
  type Value,
} from './values.ts';

export interface Binding {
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

export const acceptsCount = ({ arity }: Definition, count: number): boolean =>
  count === ANY_ARITY || (count >= arity.min && count <= arity.max);

function isConstructorFunction({ kind, name, file }: Definition): boolean {
  return kind === Kind.Function && file.language.conventions?.prototypeMember !== undefined && /^[A-Z]/.test(name);
}

export class Binder {
  readonly snapshot: Snapshot;
  readonly modules: Modules;
  readonly names: Names;
  readonly members: Members;
  private readonly evaluated = new WeakMap<FileFacts, Map<number, Value>>();
  private readonly held = new WeakMap<Definition, Value>();
  private depth = 0;

  constructor(snapshot: Snapshot) {
    this.snapshot = snapshot;
    this.modules = new Modules(snapshot);
    this.names = new Names(this);
    this.members = new Members(this);
  }

  bind(use: Occurrence): Binding {
    const binding: Binding = { targets: [], isOpen: false };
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
    const meant = value.is === 'module' ? this.members.defaultOf(value) : value;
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
        return scope?.kind === Kind.Import ? this.declared(scope) : UNKNOWN;
      case Role.Local:
        return BUILTIN;
      default:
        return UNKNOWN;
    }
  }

  private collect(value: Value, use: Occurrence, binding: Binding): void {
    if (value.is === 'either') for (const item of value.items) this.collect(item, use, binding);
    else if (value.is === 'unknown') binding.isOpen = true;
    else if (value.is === 'foreign') binding.inheritedBy ??= value.inheritedBy;
    else if (value.is === 'module' && value.places.length > 0 && isCall(use.role))
      this.collect(this.members.defaultOf(value), use, binding);
    else if (value.is === 'symbols')
      binding.targets.push(...(isCall(use.role) ? this.overloadsFor(value, use.argumentCount) : value.definitions));
  }

  private overloadsFor({ definitions }: Symbols, count: number): Definition[] {
    if (definitions.length === 1) return definitions;
    const fitting = definitions.filter((each) =>
      isCallable(each.kind) ? acceptsCount(each, count) : each.kind !== Kind.Field,
    );
    return fitting.length > 0 ? fitting : definitions;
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
        return self.is === 'instance' ? { is: 'both', items: this.members.supersOf(self.type) } : UNKNOWN;
      }
      case Op.Call:
        return this.resultOf(this.calleeAt(file, a, b, scope), b, file);
      case Op.Instance:
        return this.instanceOf(inner(a), this.evaluateList(file, b, scope), file);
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
        return this.partOf(inner(a), -1);
      case Op.Position:
        return this.partOf(inner(a), b);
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
        return this.callbackParameter(inner(a), b, file);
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
      const around = parent?.owner === member.owner && parent !== undefined ? parent : undefined;
      return around === undefined
        ? this.instanceOf(this.names.resolveOwner(file, member.ownerRef, parent), [], file)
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

  /** What reading a name gives: a variable's value, or else the definitions themselves. */
  valueOf(value: Value): Value {
    if (value.is === 'parameter') return value.bound;
    if (value.is === 'either') return anyOf(value.items.map((item) => this.valueOf(item)));
    if (value.is !== 'symbols') return value;
    const holders = value.definitions.filter((each) => each.kind >= Kind.Field || each.has(Flag.Accessor));
    if (holders.length === 0) return value;
    const typed = holders.filter((each) => each.typeNode !== 0 || each.kind === Kind.Constant);
    return anyOf(typed.map((each) => substitute(this.heldBy(each), value)));
  }

  private heldBy(variable: Definition): Value {
    let held = this.held.get(variable);
    if (held === undefined) {
      this.held.set(variable, UNKNOWN);
      held = this.nested(() =>
        variable.kind === Kind.Constant ? this.ownerOf(variable) : this.readDeclared(variable),
      );
      this.held.set(variable, held);
    }
    return held;
  }

  /** A type parameter stays open, for the receiver to fill in. */
  private readDeclared(variable: Definition): Value {
    const declared = this.declared(variable);
    return declared.is === 'symbols' || declared.is === 'either' ? this.valueOf(declared) : declared;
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

  /** A value of the type that `named` stands for. */
  instanceOf(named: Value, typeArguments: Value[], file: FileFacts): Value {
    switch (named.is) {
      case 'symbols': {
        const types = named.definitions.filter((each) => isType(each.kind));
        if (types.length > 0) return this.instanceOfTypes(types, typeArguments);

        const maker = named.definitions.find(isConstructorFunction);
        if (maker !== undefined) return instance(maker);
        const held = this.valueOf(named);
        return held === named || (held.is === 'symbols' && held.definitions[0] === named.definitions[0])
          ? UNKNOWN
          : this.instanceOf(held, typeArguments, file);
      }
      case 'either':
        return anyOf(named.items.map((item) => this.instanceOf(item, typeArguments, file)));
      case 'module':
        if (named.places.length > 0)
          return this.nested(() => this.instanceOf(this.members.defaultOf(named), typeArguments, file));
        return this.foreignInstance(named.path.slice(named.path.lastIndexOf('/') + 1), typeArguments, file);
      case 'foreign':
        return this.foreignInstance(named.name, typeArguments, file);
      case 'instance':
        return named;
      default:
        return UNKNOWN;
    }
  }

  private instanceOfTypes(types: Definition[], typeArguments: Value[]): Value {
    const made = types
      .filter((type, index) => index === 0 || type.file !== types[0].file || type.has(Flag.Alias))
      .map((type) =>
        type.has(Flag.Alias) && type.typeNode !== 0
          ? substitute(this.evaluate(type.file, type.typeNode, type), { holder: instance(type, typeArguments) })
          : instance(type, typeArguments),
      );
    return made.length === 1 ? made[0] : { is: 'both', items: made };
  }

  private foreignInstance(name: string, typeArguments: Value[], { language }: FileFacts): Value {
    if (isListed(language, 'topTypes', name)) return UNKNOWN;
    if (isListed(language, 'tuples', name) && typeArguments.length > 0) return { is: 'list', items: typeArguments };
    if (!isListed(language, 'wrappers', name)) return { ...foreign(name, typeArguments), isValue: true };
    if (typeArguments.length === 0) return UNKNOWN;
    return isListed(language, 'unions', name)
      ? anyOf(typeArguments)
      : { is: 'both', items: [typeArguments[0], foreign(name, typeArguments.slice(0, 1))] };
  }

  private resultOf(callee: Value, count: number, file: FileFacts): Value {
    const called =
      callee.is === 'symbols' && callee.definitions.some((each) => isCallable(each.kind) && !each.has(Flag.Accessor))
        ? callee
        : this.valueOf(callee);
    switch (called.is) {
      case 'symbols':
        return this.resultOfDefinitions(called, count, file);
      case 'function':
        return called.result;
      case 'either':
        return anyOf(called.items.map((item) => this.resultOf(item, count, file)));
      case 'foreign':
        return this.resultOfForeign(called, file);
      case 'module':
        return called.places.length > 0
          ? this.nested(() => this.resultOf(this.members.defaultOf(called), count, file))
          : this.resultOfForeign(foreign(called.path.slice(called.path.lastIndexOf('/') + 1)), file);
      case 'instance':
        // `cls(...)` and `Self(...)`, or a type that is a function.
        if (called.type.kind === Kind.Type)
          return this.nested(() => this.resultOf(this.declared(called.type), count, file));
        return called.isSelf ? called : UNKNOWN;
      default:
        return UNKNOWN;
    }
  }

  private resultOfDefinitions(called: Symbols, count: number, file: FileFacts): Value {
    const callables = this.overloadsFor(called, count).filter(
      (each) => isCallable(each.kind) && each.kind !== Kind.Constructor,
    );
    if (callables.length === 0) return this.instanceOf(called, called.typeArguments ?? [], file);
    const typed = callables.filter((each) => each.typeNode !== 0);
    return anyOf(typed.map((each) => substitute(this.declared(each), called)));
  }

  private resultOfForeign({ name, of, typeArguments }: Foreign, file: FileFacts): Value {
    const { language } = file;
    if (of?.is === 'symbols') return this.instanceOf(of, [], file);
    if (of !== undefined) {
      if (isListed(language, 'keepers', name)) return of;
      return isListed(language, 'getters', name) ? this.partOf(of, -1) : UNKNOWN;
    }
    // A library's function can hand back one of ours, but its constructors make its own.
    const isType = /^[A-Z]/.test(name) && language.publicBy !== 'capital';
    return isType || isListed(language, 'builtins', name) || isListed(language, 'wrappers', name)
      ? this.foreignInstance(name, typeArguments, file)
      : UNKNOWN;
  }

  /** The item at `position` of several values or, for -1, any item of a collection. */
  private partOf(whole: Value, position: number): Value {
    const value = this.valueOf(whole);
    if (value.is === 'either') return anyOf(value.items.map((item) => this.partOf(item, position)));
    if (value.is === 'list') return position < 0 ? anyOf(value.items) : (value.items[position] ?? UNKNOWN);
    if (value.is === 'both') return this.partOf(value.items[0] ?? UNKNOWN, position);
    // `v, ok := m[key]` gives the value and then a flag.
    if (position >= 0)
      return position === 0 && value.is === 'instance' && value.type.file.language.typePlace === 'after'
        ? value
        : UNKNOWN;
    if (value.is === 'foreign') return value.of === undefined ? (value.typeArguments.at(-1) ?? UNKNOWN) : UNKNOWN;
    if (value.is !== 'instance') return UNKNOWN;
    if (value.type.kind === Kind.Type && value.type.typeNode !== 0) {
      const underlying = this.declared(value.type);
      return underlying.is === 'foreign' ? this.partOf(underlying, position) : UNKNOWN;
    }
    if (value.typeArguments.length === 1) return value.typeArguments[0];
    // A pointer is indexed like an array.
    const isPointer =
      value.type.file.language.directives && this.members.inHierarchy(value, 'operator[]', ANY_ARITY) === undefined;
    return isPointer ? value : UNKNOWN;
  }

  private callbackParameter(callee: Value, packed: number, { language }: FileFacts): Value {
    const [argument, position] = [Math.floor(packed / CALLBACK_POSITIONS), packed % CALLBACK_POSITIONS];
    if (callee.is === 'foreign') {
      return callee.of !== undefined && packed === 0 && isListed(language, 'visitors', callee.name)
        ? this.partOf(callee.of, -1)
        : UNKNOWN;
    }
    const called = this.valueOf(callee);
    if (called.is !== 'symbols') return UNKNOWN;
    for (const each of called.definitions) {
      const context = isType(each.kind) ? { holder: instance(each, called.typeArguments) } : called;
      for (const callable of isType(each.kind)
        ? this.members.constructorsOf(each)
        : isCallable(each.kind)
          ? [each]
          : []) {
        const taken = this.parametersTakenBy(
          substitute(this.parametersOf(callable)[argument] ?? UNKNOWN, context),
          language,
        );
        if (taken !== undefined) return taken[position] ?? UNKNOWN;
      }
    }
    return UNKNOWN;
  }

  /** The parameters of a type of function. */
  private parametersTakenBy(type: Value, language: Language): Value[] | undefined {
    if (type.is === 'function') return type.parameters;
    if (type.is === 'foreign') return isListed(language, 'functionTypes', type.name) ? type.typeArguments : undefined;
    if (type.is === 'either') return type.items.map((item) => this.parametersTakenBy(item, language)).find(Boolean);
    if (type.is !== 'instance' || type.type.kind !== Kind.Interface) return undefined;
    const abstract = type.type.file
      .definitions()
      .filter((each) => each.parent === type.type && each.has(Flag.Bodiless));
    return abstract.length === 1
      ? this.parametersOf(abstract[0]).map((each) => substitute(each, { holder: type }))
      : undefined;
  }
}

export const binderFor = perSnapshot((snapshot) => new Binder(snapshot));
