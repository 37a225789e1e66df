// Uses of a definition that is still there under its name, but that they can no longer reach.
import { mayOverrideUnseen, rawLinesOf } from '../../graph/entry-points.ts';
import { importsInto } from '../../graph/imports.ts';
import { isTestPath } from '../../graph/test-code.ts';
import { enclosingOf, referencesIn, usesOf } from '../../graph/uses.ts';
import { definitionsNamed, isSame } from '../../lookup.ts';
import { folderOf, withoutEnding } from '../../paths.ts';
import { projectFor } from '../../project/project.ts';
import { subjectOf } from '../../query/subject.ts';
import { mayDispatchTo } from '../../resolve/dispatch.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import { isOnNamedType } from '../../resolve/verdict.ts';
import { isVisible } from '../../resolve/visibility.ts';
import type { Definition, Occurrence } from '../../scan/facts.ts';
import { Flag, hasReceiver, isType, Kind, Op, Role } from '../../scan/format.ts';
import type { Snapshot } from '../../snapshot.ts';
import type { DefinitionChange } from '../diff/definitions.ts';
import { sitesIn } from '../sites.ts';
import { type Call, callsTo, placedName } from './calls.ts';
import { type Change, type Fault, faultAt, faultOfDefinition, versionsOf } from './finding.ts';
import { headerOf } from './parameter-lists.ts';
import { meaningIn, successorOf, type Survivor, survivorsOf } from './survivors.ts';

/** The folder of the modules below a file's own. */
const subtreeOf = (path: string): string =>
  /(?:^|\/)(?:mod|lib|main)\.\w+$/.test(path) ? folderOf(path) : withoutEnding(path);

const isPrivate = (member: Definition): boolean =>
  member.file.language.accessSections ? !member.has(Flag.Exported) : member.has(Flag.Private);

/** Whether a use in another file is shut out from what is private, or not exported. Nothing where that is not known. */
function isShutOut(after: Snapshot, hidden: Definition, use: Occurrence): boolean | undefined {
  const { language, path, packageName } = hidden.file;
  if (!isVisible(after, hidden, use.file)) return true;
  if (isPrivate(hidden)) {
    // Where no type is declared, as in Ruby, a subtype may call it on itself.
    const isOnSelf = !hasReceiver(use.role) || use.file.op(use.receiver) === Op.Self;
    const isInside = enclosingOf(use)?.owner === hidden.owner || (isOnSelf && language.typePlace === undefined);
    return isInside ? false : undefined;
  }
  if (language.entries?.hides !== 'all' || hidden.parent?.kind === Kind.Interface) return false;
  if (language.conventions?.rootModule) return !use.file.path.startsWith(`${subtreeOf(path)}/`);
  if (language.visibility === 'folder') return use.file.packageName !== packageName;
  // A member with no word for its access is private, and a type is its assembly's own.
  return hidden.isMember && !headerOf(after, hidden).some(({ text }) => text === 'internal') ? undefined : false;
}

function mayOverride(snapshot: Snapshot, method: Definition): boolean {
  // Where headers are included, an override may be private.
  if (method.kind !== Kind.Method || method.file.language.textMacros) return false;
  const isUnused = usesOf(snapshot, subjectOf([method]), false).length === 0;
  return (
    method.has(Flag.Override) ||
    (isUnused && mayOverrideUnseen(snapshot, method)) ||
    definitionsNamed(snapshot, method.name).some(
      (each) =>
        !isSame(each, method) && each.owner !== method.owner && mayDispatchTo(resolverFor(snapshot), each, method),
    )
  );
}

function hiddenUses(change: Change, old: Definition, next: Definition): Fault[] {
  const isHidden = (old.has(Flag.Exported) && !next.has(Flag.Exported)) || (isPrivate(next) && !isPrivate(old));
  if (!isHidden || (next.parent === undefined && next.file.language.explicitExports)) return [];
  const problem = `${placedName(next)} is no longer public`;
  // A constructor is called by its type's name.
  const sites: (Call & Partial<Survivor>)[] =
    next.kind === Kind.Constructor ? callsTo(change, [next]) : survivorsOf(change, old);
  const faults = sites.flatMap((site) => {
    const isElsewhere = site.use.file.path !== next.file.path;
    const isServed = site.now?.targets.some((each) => !isSame(each, next) && each.has(Flag.Exported));
    const isOut = isElsewhere && !isServed && isShutOut(change.after, next, site.use);
    return isOut === false ? [] : faultAt(site, problem, site.isSure && isOut === true);
  });
  const isNeeded = next.file.language.overloads && change.isInScope(next.file.path) && mayOverride(change.before, old);
  return isNeeded ? [...faults, faultOfDefinition(next, `${problem}, but may be an override`, false)] : faults;
}

/** The uses that surely meant a definition, and now mean nothing. */
const unboundUses = (change: Change, old: Definition, problem: string): Fault[] =>
  survivorsOf(change, old)
    .filter(({ isSure, now }) => isSure && now.targets.length === 0)
    .map((site) => faultAt(site, problem, false));

/** Calls through its type of a method that now needs a value. */
function staticUses(change: Change, old: Definition, next: Definition): Fault[] {
  if (!old.isMember || !old.has(Flag.Static) || next.has(Flag.Static) || !next.file.language.overloads) return [];
  return survivorsOf(change, old)
    .filter(({ use }) => isOnNamedType(resolverFor(change.after), use))
    .map((site) => faultAt(site, `${placedName(next)} is no longer static`, false));
}

const repackagedUses = (change: Change, old: Definition, next: Definition): Fault[] =>
  old.parent === undefined && old.file.packageName !== next.file.packageName
    ? unboundUses(change, old, `${placedName(next)} is now in another package`)
    : [];

/** What decides a definition's reach may stand outside it, so those that did not change are looked at too. */
export function unreachedUses(change: Change, path: string): Fault[] {
  return (projectFor(change.before).code.factsAt(path)?.definitions() ?? []).flatMap((old) => {
    const next = successorOf(change, old);
    if (next?.name !== old.name) return [];
    return [hiddenUses, staticUses, repackagedUses].flatMap((find) => find(change, old, next));
  });
}

/** Uses of the members that a type had from a supertype which it has dropped. */
export function disinheritedUses(change: Change, { before: old, after: next }: DefinitionChange): Fault[] {
  if (!old || !next || !isType(old.kind) || old.supersNode === 0) return [];
  const { before, after, isInScope } = change;
  const kept = resolverFor(after).types.ancestorsOf(next);
  const ours = resolverFor(before)
    .types.ancestorsOf(old)
    .filter((base) => !kept.some((each) => isSame(each, successorOf(change, base))))
    .flatMap((base) => base.children())
    .filter((member) => member.kind !== Kind.Constructor && successorOf(change, member)?.name === member.name)
    .flatMap((member) => unboundUses(change, member, `${next.name} no longer inherits ${member.qualifiedName}`));
  if (next.supersNode !== 0 || !isInScope(next.file.path)) return ours;
  // What a library's base gave is known only from the type's own calls.
  const theirs = referencesIn(old.file)
    .filter((use) => isSame(meaningIn(before, use).inheritedBy, old))
    .flatMap(({ nameRef }) => sitesIn(next.file, old.file.nameAt(nameRef)))
    .filter(({ use }) => {
      const { targets, inheritedBy } = meaningIn(after, use);
      const isOnSelf = use.role === Role.Call || (hasReceiver(use.role) && use.file.op(use.receiver) === Op.Self);
      return isOnSelf && enclosingOf(use)?.owner === next.name && targets.length === 0 && !inheritedBy;
    });
  return [...ours, ...theirs.map((site) => faultAt(site, `${next.name} no longer has a base to take it from`, false))];
}

/** Where an import binds the name that a package gives itself, the imports that relied on its old one. */
export function renamedPackage(change: Change, path: string): Fault[] {
  const { after, isInScope } = change;
  const [was, is] = versionsOf(change, path);
  if (!was?.packageName || is?.language.publicBy !== 'capital' || isTestPath(path)) return [];
  const name = was.packageName;
  const isPlain = ({ file, line }: Definition) => /^\s*(?:import\s*)?"/.test(rawLinesOf(after, file)[line - 1]);
  return (name === is.packageName ? [] : importsInto(after, is))
    .filter(({ binding }) => isInScope(binding.file.path) && isPlain(binding))
    .flatMap(({ binding }) => sitesIn(binding.file, name).filter(({ use }) => use.role === Role.Use))
    .map((site) => faultAt(site, `the package ${name} was renamed to ${is.packageName}`, false));
}
