// Uses of a definition that is still there under its name, but that they can no longer reach.
import { rawLinesOf } from '../../graph/entry-points.ts';
import { importsInto } from '../../graph/imports.ts';
import { isTestPath } from '../../graph/test-code.ts';
import { enclosingOf } from '../../graph/uses.ts';
import { isSame } from '../../lookup.ts';
import { folderOf, withoutEnding } from '../../paths.ts';
import { projectFor } from '../../project/project.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import { isVisible } from '../../resolve/visibility.ts';
import type { Definition, Occurrence } from '../../scan/facts.ts';
import { Flag, hasReceiver, isType, Kind, Op, Role } from '../../scan/format.ts';
import type { Snapshot } from '../../snapshot.ts';
import type { DefinitionChange } from '../diff/definitions.ts';
import { sitesIn } from '../sites.ts';
import { type Change, type Fault, faultAt } from './finding.ts';
import { headerOf } from './parameter-lists.ts';
import { successorOf, survivorsOf } from './survivors.ts';

/** The folder of the modules below a file's own. */
const subtreeOf = (path: string): string =>
  /(?:^|\/)(?:mod|lib|main)\.\w+$/.test(path) ? folderOf(path) : withoutEnding(path);

/** Whether a use in another file is shut out from what is private, or not exported. Nothing where that is not known. */
function isShutOut(after: Snapshot, hidden: Definition, use: Occurrence): boolean | undefined {
  const { language, path, packageName } = hidden.file;
  if (!isVisible(after, hidden, use.file)) return true;
  if (hidden.has(Flag.Private)) {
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

export function hiddenUses(change: Change, { before: old, after: next }: DefinitionChange): Fault[] {
  if (!old || next?.name !== old.name) return [];
  const isHidden =
    (old.has(Flag.Exported) && !next.has(Flag.Exported)) || (!old.has(Flag.Private) && next.has(Flag.Private));
  if (!isHidden || (next.parent === undefined && next.file.language.explicitExports)) return [];
  return survivorsOf(change, old).flatMap((site) => {
    const isElsewhere = site.use.file.path !== next.file.path;
    const isServed = site.now.targets.some((each) => !isSame(each, next) && each.has(Flag.Exported));
    const isOut = isElsewhere && !isServed && isShutOut(change.after, next, site.use);
    const problem = `${next.qualifiedName} (${next.file.path}:${next.line}) is no longer public`;
    return isOut === false ? [] : faultAt(site, problem, site.isSure && isOut === true);
  });
}

/** Uses of the members that a type had from a supertype which it has dropped. */
export function disinheritedUses(change: Change, entry: DefinitionChange): Fault[] {
  const { before: old, after: next, hasNewSignature } = entry;
  if (!old || !next || !hasNewSignature || !isType(old.kind)) return [];
  const kept = resolverFor(change.after).types.ancestorsOf(next);
  return resolverFor(change.before)
    .types.ancestorsOf(old)
    .filter((base) => !kept.some((each) => isSame(each, successorOf(change, base))))
    .flatMap((base) => base.children())
    .filter((member) => member.kind !== Kind.Constructor && successorOf(change, member)?.name === member.name)
    .flatMap((member) =>
      survivorsOf(change, member)
        .filter(({ isSure, now }) => isSure && now.targets.length === 0)
        .map((site) => faultAt(site, `${next.name} no longer inherits ${member.qualifiedName}`, false)),
    );
}

/** Where an import binds the name that a package gives itself, the imports that relied on its old one. */
export function renamedPackage({ before, after, isInScope }: Change, path: string): Fault[] {
  const [was, is] = [before, after].map((side) => projectFor(side).code.factsAt(path));
  if (!was?.packageName || is?.language.publicBy !== 'capital' || isTestPath(path)) return [];
  const name = was.packageName;
  const isPlain = ({ file, line }: Definition) => /^\s*(?:import\s*)?"/.test(rawLinesOf(after, file)[line - 1]);
  return (name === is.packageName ? [] : importsInto(after, is))
    .filter(({ binding }) => isInScope(binding.file.path) && isPlain(binding))
    .flatMap(({ binding }) => sitesIn(binding.file, name).filter(({ use }) => use.role === Role.Use))
    .map((site) => faultAt(site, `the package ${name} was renamed to ${is.packageName}`, false));
}
