// What one occurrence of a name means: first the value that its role leads to, then the definitions that suit its use.
import type { Definition, Occurrence } from '../scan/facts.ts';
import { ANY_ARITY, Flag, hasReceiver, isCall, isCallable, isType, Kind, Op, Role } from '../scan/format.ts';
import type { Arguments } from './calls.ts';
import { stepsOf } from './columns.ts';
import { isListed, withTypeArity } from './conventions.ts';
import { argumentsAt, isReceiversOwn, memberAt, type Place } from './evidence.ts';
import { importedWord } from './import-paths.ts';
import { meaningOfCall, meaningWhenHanded } from './macro-arguments.ts';
import { fullNameOf, namespaceOf } from './namespace-paths.ts';
import { chooseOverloads } from './overloads.ts';
import { withSetters } from './setters.ts';
import { areOverloads } from './signatures.ts';
import type { Resolver } from './resolver.ts';
import { otherMeaningsOf } from './spellings.ts';
import { anyOf, BUILTIN, type Symbols, symbols, UNKNOWN, type Value } from './values.ts';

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

/** In `Color.Red`, where a member is named `Color` too, what follows the dot tells which is meant. */
function startsStaticPath({ resolver, file, scope }: Place, { role, context, nameRef }: Occurrence): boolean {
  if (role !== Role.Use || context === 0) return false;
  const first = resolver.names.resolve(file, nameRef, scope, ANY_ARITY);
  if (first.is !== 'symbols' || first.definitions[0].kind !== Kind.Field) return false;
  const next = resolver.evaluate(file, context, scope);
  if (next.is !== 'symbols' || next.definitions[0].owner !== first.definitions[0].name) return false;
  return next.definitions.every((each) => each.has(Flag.Static) || each.kind === Kind.Constant || isType(each.kind));
}

/** What looks like a type may be a value: `array<int, SIZE>`, `decltype(member)`, `x is Limit`. */
function meaningOfType({ resolver, file, scope }: Place, nameRef: number): Value {
  const type = resolver.names.resolveType(file, nameRef, scope);
  if (type.is === 'symbols' || !file.language.overloads) return type;
  const value = resolver.names.resolve(file, nameRef, scope, ANY_ARITY);
  if (value.is !== 'symbols' || value.definitions[0].kind < Kind.Field) return type;
  const held = resolver.operations.valueOf(value);
  const isNamedAsItsType = held.is === 'foreign' && held.name === file.nameAt(nameRef);
  return isNamedAsItsType
    ? type
    : { ...value, isDoubtful: value.definitions[0].kind === Kind.Field && !value.definitions[0].has(Flag.Static) };
}

/** `namespace ui { class Dialog; }` is no use of a `Dialog` further out. A macro may hide the other's namespace from us. */
function announcedType({ resolver, file, scope }: Place, nameRef: number): Value {
  const type = resolver.names.resolveType(file, nameRef, scope);
  if (type.is !== 'symbols' || scope === undefined) return type;
  if (type.definitions.some((each) => namespaceOf(each) === fullNameOf(scope))) return type;
  return type.definitions.every((each) => each.file === file) ? BUILTIN : { ...type, isDoubtful: true };
}

function meaningOfKey({ resolver, file, scope }: Place, { nameRef, receiver, line }: Occurrence): Value {
  const { language } = file;
  const name = file.nameAt(nameRef);
  const keys = scope?.kind === Kind.Constant && scope.name === name ? scope.parent : undefined;
  if (keys !== undefined && isListed(language, 'keysEnum', keys.name)) {
    const field = resolver.members.ofKey(resolver.selfOf(keys.parent), name, file);
    // Its name may be the key in stored data, so it is not the field's to change.
    return field.is === 'symbols' ? { ...field, isDoubtful: true } : field;
  }
  // A key that defines a function or an entry stands outside of what it defines.
  const owner = resolver.evaluate(
    file,
    receiver,
    scope?.name === name && scope.has(Flag.Assigned) ? scope.parent : scope,
  );
  const found = resolver.members.ofKey(owner, stepsOf(file, name)[0], file);
  if (found.is === 'symbols') return found;
  // An attribute's value is lexed apart from its tag, so what a literal there is expected to be is not known.
  if (language.objectLiterals && language.template?.components) return UNKNOWN;
  const asName = (): Value => resolver.names.resolve(file, nameRef, scope, ANY_ARITY);
  if (scope === undefined && resolver.exports.isListedAt(file, name, line)) return asName();

  // A `case` that names no constant of its value's type names one that is in scope, and so may a map's key.
  const isLabel = language.bareCaseLabels && file.op(receiver) !== Op.Parts;
  const makesStruct = owner.is === 'instance' && owner.type.kind === Kind.Struct;
  const value = isLabel || (language.keysMayBeValues && !makesStruct && owner !== BUILTIN) ? asName() : UNKNOWN;
  if (value.is !== 'symbols' || value.definitions[0].kind < Kind.Field) return found;
  return isLabel || owner.is === 'instance' ? value : anyOf([found, { ...value, isDoubtful: true }]);
}

/** `this(…)` runs a constructor. So does `super(…)` in one, and in a method it runs the method that is overridden. */
function calledThroughReceiver(place: Place, { nameRef, receiver }: Occurrence): Value | undefined {
  const { resolver, file, scope } = place;
  const isSuper = file.op(receiver) === Op.Super;
  if (!isSuper && (file.op(receiver) !== Op.Self || file.nameAt(nameRef) !== file.language.words?.self))
    return undefined;
  if (isSuper && scope?.kind === Kind.Method) return memberAt(place, receiver, scope.name);
  const self = resolver.selfOf(scope);
  if (self.is !== 'instance') return undefined;
  const constructors = (isSuper ? resolver.types.supersOf(self.type) : [self]).flatMap((each) =>
    each.is === 'instance' ? resolver.types.constructorsOf(each.type) : [],
  );
  return constructors.length > 0 ? symbols(constructors) : BUILTIN;
}

/** `inScope` is what the name means outside the closures around it. A receiver that is not known may have it too. */
function meaningOnReceivers({ resolver, file, scope }: Place, { context, role }: Occurrence, inScope: Value): Value {
  let [isOpen, isAssigned] = [false, false];
  for (let node = context; file.op(node) === Op.OnReceiver; node = file.operand(node, 2)) {
    const member = file.operand(node, 1);
    const found = resolver.evaluate(file, member, scope);
    const isMeant = ({ kind }: Definition): boolean => role === Role.Call || !isCallable(kind);
    if (isReceiversOwn(found, file) && found.definitions.some(isMeant)) return found;
    const receiver = resolver.operations.read(resolver.evaluate(file, file.operand(member, 1), scope), file);
    isOpen ||= receiver.is !== 'instance' && receiver.is !== 'foreign';
    isAssigned = file.operand(node, 2) === 0;
  }
  const outer = isAssigned && inScope.is === 'symbols' ? { ...inScope, isDoubtful: true } : inScope;
  return isOpen ? anyOf([outer, UNKNOWN]) : outer;
}

/** A class and its objects may each have a method of one name. In a method, `self` may be either. */
function onItsSide({ resolver, file, scope }: Place, receiver: number, member: Value): Value {
  if (!file.language.separateStatics || member.is !== 'symbols') return member;
  const value = resolver.operations.read(resolver.evaluate(file, receiver, scope), file);
  const isClass = value.is === 'symbols' && value.definitions.every((each) => isType(each.kind));
  if (!isClass && (value.is !== 'instance' || value.isSelf)) return member;
  const definitions = member.definitions.filter(
    (each) => each.kind !== Kind.Method || each.has(Flag.Static) === isClass,
  );
  // Not every way to give a class a method marks that as static.
  return definitions.length > 0 ? { ...member, definitions } : isClass ? member : { ...member, isDoubtful: true };
}

function meaningOf(place: Place, use: Occurrence): Value {
  const { resolver, file, scope } = place;
  const { role, nameRef, receiver, argumentCount } = use;
  switch (role) {
    case Role.MemberCall:
      return onItsSide(place, receiver, memberAt(place, receiver, file.nameAt(nameRef), argumentCount));
    case Role.MemberUse:
      return memberAt(place, receiver, file.nameAt(nameRef));
    case Role.Call:
    case Role.Use:
      if (use.isType) return meaningOfType(place, nameRef);
      if (role === Role.Call && file.op(use.context) === Op.Made)
        return resolver.names.resolveType(file, nameRef, scope);
      if (file.op(use.context) === Op.Handed)
        return meaningWhenHanded(place, use, resolver.names.resolve(file, nameRef, scope, ANY_ARITY));
      if (file.op(use.context) === Op.Announced) return announcedType(place, nameRef);
      if (file.language.membersNamedAsTypes && startsStaticPath(place, use))
        return resolver.names.resolveType(file, nameRef, scope);
      return meaningOnReceivers(
        place,
        use,
        resolver.names.resolve(file, nameRef, scope, argumentCount, role === Role.Call),
      );
    case Role.Key:
      return meaningOfKey(place, use);
    case Role.LocalCall: {
      const held = calledThroughReceiver(place, use) ?? resolver.evaluate(file, receiver, scope);
      return held.is === 'symbols' && held.definitions.every((each) => each.kind < Kind.Field) ? held : BUILTIN;
    }
    case Role.Import:
      return importedWord(resolver, use);
    case Role.Local:
      return BUILTIN;
    default:
      return UNKNOWN;
  }
}

function argumentsOfCall(place: Place, { file, context: whole, argumentCount }: Occurrence): Arguments {
  if (file.language.closuresHaveReceivers) return argumentsAt(place, 0, argumentCount);
  const context = file.op(whole) === Op.Made ? file.operand(whole, 1) : whole;
  if (file.op(context) !== Op.Arguments) return argumentsAt(place, context, argumentCount);
  return { ...argumentsAt(place, file.operand(context, 1), argumentCount), typeCount: file.operand(context, 2) };
}

/** Of the definitions that a name has in one place, those that suit how it is used. */
function narrow(place: Place, value: Symbols, use: Occurrence): Symbols {
  const { resolver, file } = place;
  const { overloads, separateMethodNames } = file.language;
  const { definitions } = value;
  if (use.role === Role.Import || (definitions.length === 1 && value.further === undefined)) return value;
  if (isCall(use.role)) return chooseOverloads(resolver, value, argumentsOfCall(place, use), file);
  if (overloads && (use.isType || definitions.every((each) => isType(each.kind))))
    return { ...value, definitions: withTypeArity(definitions, use.isType ? use.argumentCount : 0) };
  // A method that is only named may be any that a call could mean.
  const further = value.further?.();
  const all =
    further?.is === 'symbols' && further.extended !== undefined
      ? [...definitions, ...further.definitions]
      : definitions;
  if (areOverloads(resolver, all)) return { ...value, definitions: all, isAmbiguous: true };
  // Where a field and a method can share a name, one that is not called is the field, unless a path names the method.
  const isMeant = (each: Definition): boolean => isCallable(each.kind) === use.isPath;
  const fields = file.language.countedOverloads ? definitions.filter((each) => each.kind >= Kind.Field) : [];
  if (fields.length > 0)
    return { ...value, definitions: fields, passedOver: definitions.filter((each) => isCallable(each.kind)) };
  const areSeparate = separateMethodNames || use.role === Role.Key;
  return areSeparate && definitions.some(isMeant) ? { ...value, definitions: definitions.filter(isMeant) } : value;
}

/** A member that is declared as `name: Other['name']` stands for that of `Other`. */
function mirroredBy(resolver: Resolver, member: Definition): Definition[] {
  const { kind, file, name } = member;
  if (kind !== Kind.Field || !file.language.typeLiterals || member.has(Flag.Assigned)) return [];
  const isAlike = file.op(member.typeNode) === Op.Member && file.nameAt(file.operand(member.typeNode, 2)) === name;
  const mirrored = isAlike ? resolver.declared(member) : UNKNOWN;
  return mirrored.is === 'symbols' ? mirrored.definitions : [];
}

function collect(place: Place, value: Value, use: Occurrence, resolution: Resolution): void {
  const { resolver } = place;
  if (value.is === 'either') for (const item of value.items) collect(place, item, use, resolution);
  else if (value.is === 'unknown') resolution.isOpen ||= !value.isSettled;
  else if (value.is === 'foreign') resolution.inheritedBy ??= value.inheritedBy;
  else if (value.is === 'module' && value.places.length > 0) {
    const held = isCall(use.role) || resolver.exports.isAssigned(value) ? resolver.exports.defaultOf(value) : BUILTIN;
    if (isCall(use.role) || held.is === 'symbols') collect(place, held, use, resolution);
  } else if (value.is === 'symbols') {
    const { definitions, isAmbiguous, isDoubtful, passedOver = [] } = narrow(place, value, use);
    (isAmbiguous || isDoubtful ? resolution.candidates : resolution.targets).push(...definitions);
    resolution.candidates.push(...passedOver, ...definitions.flatMap((each) => mirroredBy(resolver, each)));
    if (isDoubtful) resolution.isDoubtful = true;
  }
}

/** The method that runs when a variable or a field is called, as `invoke` does in Kotlin. */
function invokedThrough(place: Place, meaning: Value, use: Occurrence): Value | undefined {
  const { resolver, file, scope } = place;
  if (!isCall(use.role) || file.language.conventions?.invokers === undefined) return undefined;
  const held = resolver.operations.valueOf(
    use.role === Role.LocalCall ? resolver.evaluate(file, use.receiver, scope) : meaning,
  );
  // A class method's receiver is the type itself.
  return held.is === 'instance' && !held.isSelf ? resolver.types.invokerOf(held) : undefined;
}

/** Which of a type's constructors a call of that type runs. */
export function resolveConstruction(resolver: Resolver, call: Occurrence, type: Definition): Resolution {
  const place = { resolver, file: call.file, scope: call.file.definition(call.scope) };
  const resolution: Resolution = { targets: [], candidates: [], isOpen: false };
  collect(place, symbols(resolver.types.constructorsOf(type)), call, resolution);
  return resolution;
}

const isOnLibraryValue = (member: Value): boolean =>
  member.is === 'foreign' && (member.of?.is !== 'foreign' || Boolean(member.of.isValue));

export function resolveOccurrence(resolver: Resolver, use: Occurrence): Resolution {
  const place = { resolver, file: use.file, scope: use.file.definition(use.scope) };
  const resolution: Resolution = { targets: [], candidates: [], isOpen: false };
  const named = meaningOf(place, use);
  const found = use.file.language.attributes === undefined ? named : withSetters(place, use, named);
  const meaning = use.file.language.bangMacros && isCall(use.role) ? meaningOfCall(place, use, found) : found;
  collect(place, meaning, use, resolution);
  if (use.file.language.roughTypes && hasReceiver(use.role) && isOnLibraryValue(meaning)) resolution.isOpen = true;
  const invoked = invokedThrough(place, meaning, use);
  if (invoked !== undefined) collect(place, invoked, use, resolution);
  const others = otherMeaningsOf(resolver, use, resolution);
  if (others.some((each) => each.is === 'symbols' && !each.isDoubtful)) resolution.isOpen = false;
  for (const other of others) collect(place, other, use, resolution);
  return resolution;
}
