// Whether an occurrence means a given definition. Every command takes this verdict, and has none of its own.
import { isSame } from '../lookup.ts';
import type { Definition, Occurrence } from '../scan/facts.ts';
import { Flag, hasReceiver, isCallable, isType, Kind, Op, Role } from '../scan/format.ts';
import { mayNameColumn } from './columns.ts';
import { FileComponent, judgeComponent } from './components.ts';
import { areBridged, areRelated, isComponent, isListed } from './conventions.ts';
import { derivationOf } from './derived-names.ts';
import { mayDispatchTo } from './dispatch.ts';
import { judgeMacroMade, MacroMade } from './macro-made.ts';
import { asCode, judgeMention } from './mentions.ts';
import { mayBeMixedIn } from './mixins.ts';
import { resolveConstruction } from './occurrences.ts';
import { isSetting } from './proxies.ts';
import type { Resolver } from './resolver.ts';
import { mayReach } from './type-reach.ts';
import { UNKNOWN } from './values.ts';
import { isFilesOwn, isVisible } from './visibility.ts';

export type Verdict = 'sure' | 'unsure' | 'other';

function keyMayMean({ file, receiver }: Occurrence, { kind, flags, isMember }: Definition): boolean {
  const { objectLiterals, bareCaseLabels, typePlace } = file.language;
  // Where nothing is known of literals, as in a shell, what looks like a key may be any name.
  if (receiver === 0 && typePlace === undefined) return true;
  if (file.op(receiver) === Op.Patched) return isMember;
  if (kind === Kind.Field || (flags & Flag.Accessor) !== 0) return true;
  // An object's key can give an interface's method, and an annotation's elements are declared as such methods.
  if (kind === Kind.Method) return (flags & Flag.Bodiless) !== 0 && Boolean(objectLiterals || bareCaseLabels);
  return kind === Kind.Constant && Boolean(bareCaseLabels);
}

function memberMayMean({ role, file, receiver, isPath }: Occurrence, wanted: Definition): boolean {
  const { language } = file;
  const { kind } = wanted;
  const isStatic = !wanted.isMember || isType(kind) || kind === Kind.Constant;
  if (language.separateMethodNames && !isPath && !isStatic && !isComponent(wanted))
    return isCallable(kind) === (role === Role.MemberCall);
  if (!isStatic || language.inferredResults || language.typePlace === undefined || isPath) return true;
  if (language.pathsOnlyByScope) return false;
  // Where types are declared, only a type, a module or a package has such a member.
  let start = receiver;
  while (file.op(start) === Op.Member || file.op(start) === Op.Applied) start = file.operand(start, 1);
  return start === 0
    ? Boolean(language.capitalsAreTypes)
    : file.op(start) === Op.Name || file.op(start) === Op.Module || Boolean(language.capitalsAreTypes);
}

/** What a `derive` gives a type, as in `Cli::parse()`, may be a trait's. It is no free function, and no other type's. */
function isOnOtherType(resolver: Resolver, { file, isPath, receiver, scope }: Occurrence, wanted: Definition): boolean {
  if (!isPath || !file.language.bangMacros || wanted.parent?.kind === Kind.Macro) return false;
  const named = resolver.evaluate(file, receiver, file.definition(scope));
  const isConcrete = (type: Definition) =>
    (type.kind === Kind.Struct || type.kind === Kind.Enum) && !type.has(Flag.Alias);
  if (named.is !== 'symbols' || !named.definitions.every(isConcrete)) return false;
  if (!wanted.isMember) return true;
  const owner = resolver.ownerOf(wanted);
  return (
    owner.is === 'instance' && isConcrete(owner.type) && named.definitions.every(({ name }) => name !== owner.type.name)
  );
}

/** Whether a use that nothing settles is even written the way that a use of `wanted` would be. */
function mayMean(resolver: Resolver, use: Occurrence, wanted: Definition): boolean {
  const { role, file } = use;
  if (!isVisible(resolver.snapshot, wanted, file) && !isOverride(resolver, wanted)) return false;
  if (wanted.kind === Kind.Macro && file.language.textMacros) return true;
  if (file.language.roughTypes && role !== Role.Key) return true;
  if (role === Role.Key) return keyMayMean(use, wanted) && mayReach(resolver.snapshot, wanted, use);
  if (role === Role.MemberCall || role === Role.MemberUse)
    return (
      memberMayMean(use, wanted) && !isOnOtherType(resolver, use, wanted) && mayReach(resolver.snapshot, wanted, use)
    );
  if (use.isType && !isType(wanted.kind) && wanted.kind !== Kind.Macro) return false;
  const { implicitSelf, page, bangMacros, textMacros } = file.language;
  // A macro may put its argument after a dot, as `offsetof(struct point, x)` does.
  if (role === Role.Use && (bangMacros || textMacros)) return true;
  return (
    !wanted.isMember ||
    Boolean(implicitSelf) ||
    page !== undefined ||
    isType(wanted.kind) ||
    wanted.kind === Kind.Constant
  );
}

/** Whether a framework may lead to `wanted` from a use that means nothing else of ours. */
function frameworkMayMean(use: Occurrence, wanted: Definition, isOpen: boolean): boolean {
  if (wanted.file.language.frameworks === undefined) return false;
  // `override_settings(DEBUG=True)`
  if (use.role === Role.Key) return isSetting(wanted);
  const rule = derivationOf(use, wanted);
  return rule !== undefined && Boolean(isOpen || rule.isOnBuilders || rule.isForOthers);
}

/** Code that cannot see a method can still run it, through a supertype that it can see. */
function isOverride(resolver: Resolver, member: Definition): boolean {
  const owner = member.kind === Kind.Method && !member.has(Flag.Private) ? resolver.ownerOf(member) : UNKNOWN;
  if (owner.is !== 'instance') return false;
  return member.file.language.structuralInterfaces
    ? member.has(Flag.Exported) || !member.file.language.embeddedTypes
    : resolver.types.supersOf(owner.type).length > 0;
}

/** The second `str` in `str = str` runs before the definition, and means what the name meant until then. */
function runsBefore({ file, role, line, scope }: Occurrence, targets: Definition[]): boolean {
  if (!file.language.style?.bindsInOrder || (role !== Role.Use && role !== Role.Call)) return false;
  const around = file.definition(scope);
  const runsAtOnce = around === undefined || (around.parent === undefined && !isCallable(around.kind));
  return runsAtOnce && targets.every((each) => each.file === file && each.parent === undefined && line <= each.line);
}

/** A function named `string` does not hide the type `string`, and the facts do not say where a type stands. */
function mayBeBuiltinType({ file, role, nameRef }: Occurrence, targets: Definition[]): boolean {
  const { language } = file;
  if (role !== Role.Use || !language.typeLiterals || targets.some((each) => isType(each.kind))) return false;
  return isListed(language, 'builtins', file.nameAt(nameRef));
}

/** A header also serves files that lack one includer's `typedef`, which may only stand in for a library's. */
const isIncludersAlias = ({ file }: Occurrence, targets: Definition[]): boolean =>
  targets.every((each) => each.kind === Kind.Type && each.file.path !== file.path && isFilesOwn(each));

/** Swift's use of what Objective-C defines, or the reverse. Nothing binds it, so it counts if it means nothing at home. */
function mayCrossBridge(resolver: Resolver, use: Occurrence, wanted: Definition): boolean {
  const { file, role } = use;
  if (!areBridged(file.language, wanted.file.language) || wanted.has(Flag.Private) || isFilesOwn(wanted)) return false;
  const isMember = wanted.isMember && !isType(wanted.kind) && wanted.kind !== Kind.Constant;
  if (role === Role.Key || (hasReceiver(role) ? !wanted.isMember : isMember && !file.language.implicitSelf))
    return false;
  const { targets, isOpen } = resolver.resolve(use);
  return targets.length === 0 && (isOpen || role !== Role.LocalCall);
}

/** Whether an occurrence means one of `wanted`. */
export function judge(resolver: Resolver, use: Occurrence, wanted: Definition[]): Verdict {
  if (wanted[0] instanceof FileComponent) {
    const others = wanted.filter((each) => !(each instanceof FileComponent));
    const verdict = others.length > 0 ? judge(resolver, use, others) : 'other';
    const own =
      verdict === 'sure' ? verdict : judgeComponent(resolver, use, wanted.slice(0, wanted.length - others.length));
    return own === 'other' ? verdict : own;
  }
  if (wanted[0] instanceof MacroMade)
    return areRelated(wanted[0].file.language, use.file.language) ? judgeMacroMade(resolver, use, wanted[0]) : 'other';
  if (use.role !== Role.Mention) {
    if (wanted.some((each) => areRelated(each.file.language, use.file.language)))
      return judgeCode(resolver, use, wanted);
    return wanted.some((each) => mayCrossBridge(resolver, use, each)) ? 'unsure' : 'other';
  }
  const isDerived = wanted.some((each) => derivationOf(use, each)?.isForOthers);
  const code = isDerived ? undefined : asCode(resolver, use);
  if (code === undefined) return judgeMention(resolver, use, wanted);
  // A page reads its context in whichever language that is. A string is read as code only when all its file has run.
  return (use.file.language.page || use.file.language.prose ? judgeCode : judge)(
    resolver,
    { ...code, line: Infinity },
    wanted,
  );
}

/** Whether a call of a type runs one of these of its constructors. */
export function judgeConstruction(
  resolver: Resolver,
  call: Occurrence,
  type: Definition,
  wanted: Definition[],
): Verdict {
  const { targets, candidates } = resolveConstruction(resolver, call, type);
  const meant = [...targets, ...candidates];
  const isWanted = (target: Definition): boolean => wanted.some((each) => isSame(each, target));
  if (targets.length > 0 ? targets.some(isWanted) : meant.every(isWanted)) return 'sure';
  return meant.some(isWanted) ? 'unsure' : 'other';
}

/** Whether a use is of a file's own name for a module. */
function isNameOf({ file, role, scope }: Occurrence, imported: Definition): boolean {
  if (file.path !== imported.file.path || (role !== Role.Use && role !== Role.Call)) return false;
  const declared = file.definitionsNamed(imported.name).filter((each) => each.owner === undefined);
  for (let around = file.definition(scope); ; around = around.parent) {
    const nearest = declared.find((each) => each.parent === around);
    if (nearest !== undefined || around === undefined) return isSame(nearest, imported);
  }
}

/** `Base.make()` runs no subtype's version, as `self.make()` may. */
export function isOnNamedType(resolver: Resolver, { file, role, receiver, scope }: Occurrence): boolean {
  const valueOf = (node: number) => resolver.evaluate(file, node, file.definition(scope));
  const value = hasReceiver(role) ? valueOf(receiver) : UNKNOWN;
  // An embedded value goes by its type's name.
  if (file.language.embeddedTypes && value.is === 'symbols' && file.op(receiver) === Op.Member)
    if (valueOf(file.operand(receiver, 1)).is !== 'module') return false;
  return value.is === 'symbols' && value.definitions.every((each) => isType(each.kind));
}

/** Where `::` leads into types and modules, a dot leads only to members, whatever stands before it. */
const isBehindDot = ({ role, isPath, file }: Occurrence): boolean =>
  hasReceiver(role) && !isPath && Boolean(file.language.pathsOnlyByScope);

const isFreestanding = ({ kind, isMember }: Definition): boolean =>
  !isMember && (kind === Kind.Function || isType(kind));

function judgeCode(resolver: Resolver, use: Occurrence, wanted: Definition[]): Verdict {
  if (wanted[0]?.kind === Kind.Import) return isNameOf(use, wanted[0]) ? 'sure' : 'other';
  if (isBehindDot(use) && wanted.every(isFreestanding)) return 'other';
  const { targets, candidates, isOpen, isDoubtful, inheritedBy } = resolver.resolve(use);
  const isWanted = (target: Definition): boolean => wanted.some((each) => isSame(each, target));
  if (targets.some(isWanted))
    return runsBefore(use, targets) || mayBeBuiltinType(use, targets) || isIncludersAlias(use, targets)
      ? 'unsure'
      : 'sure';
  if (wanted.some((each) => mayNameColumn(use, each, targets.length > 0))) return 'unsure';
  if (candidates.some(isWanted))
    return !isOpen && targets.length === 0 && candidates.every(isWanted) && !isDoubtful ? 'sure' : 'unsure';
  if (isOpen && wanted.some((each) => mayMean(resolver, use, each))) return 'unsure';
  if (targets.length + candidates.length === 0 && wanted.some((each) => frameworkMayMean(use, each, isOpen)))
    return 'unsure';
  if (targets.length === 0 && wanted.some((each) => mayBeMixedIn(resolver, use, each))) return 'unsure';
  // A macro replaces its name wherever that stands.
  if (
    use.file.language.textMacros &&
    use.role !== Role.Use &&
    targets.length === 0 &&
    wanted.some((each) => each.kind === Kind.Macro && mayMean(resolver, use, each))
  )
    return 'unsure';
  // No override intercepts a call through `super`, and a key names the very member.
  if (use.file.op(use.receiver) === Op.Super || use.role === Role.Key) return 'other';
  if (targets.length > 0 && targets.every((each) => each.has(Flag.Static)) && isOnNamedType(resolver, use))
    return 'other';
  if (inheritedBy !== undefined && wanted.some((each) => resolver.dispatch.mayHave(inheritedBy, each))) return 'unsure';
  // A field that a subtype declares again is the same field, where objects hold their fields by name. So is
  // a trait's constant and the value that an implementation gives it.
  const isRedeclared = (target: Definition, each: Definition): boolean =>
    target.kind === Kind.Field &&
    each.kind === Kind.Field &&
    (Boolean(target.file.language.assignedMembers) || target.parent?.kind === Kind.Extension) &&
    mayDispatchTo(resolver, each, target);
  return [...targets, ...candidates].some((target) =>
    wanted.some((each) => mayDispatchTo(resolver, target, each) || isRedeclared(target, each)),
  )
    ? 'unsure'
    : 'other';
}
