// The condition `no_dangling`: every check for something that a change took away and that is still needed.
import { definitionsNamed, isSame } from '../../lookup.ts';
import { folderOf } from '../../paths.ts';
import type { Definition } from '../../scan/facts.ts';
import { isCallable, isType, Kind } from '../../scan/format.ts';
import type { DefinitionChange } from '../diff/definitions.ts';
import { isShared } from '../unseen.ts';
import { type Change, type Fault, faultOfDefinition, type Finding, findingOf } from './finding.ts';
import { lostExports, lostOffers, lostPassings } from './lost-exports.ts';
import { lostFiles, strayType } from './lost-files.ts';
import { lostKeys } from './lost-keys.ts';
import { lostNames } from './lost-names.ts';
import { disinheritedUses, renamedPackage, unreachedUses } from './lost-reach.ts';
import { lostRoutes } from './lost-routes.ts';
import { strayAction } from './lost-views.ts';
import { unhooked } from './outside-callers.ts';
import { successorOf } from './survivors.ts';
import { fateOf, Loss } from './loss.ts';

/** A type's constructor is named by the type, and its other members go where it goes. */
function isLoss(change: Change, { before, after, isRenamed, isMoved }: DefinitionChange): boolean {
  if (before === undefined || before.kind === Kind.Constructor) return false;
  if (!after || isRenamed) return true;
  const { parent } = before;
  const isWithType = parent && after.parent && isType(parent.kind) && isSame(successorOf(change, parent), after.parent);
  return isMoved && !isWithType && (before.owner === undefined || before.owner !== after.owner);
}

/** Where a package is a folder, a method cannot leave its type behind. */
function strayMethod({ after, isInScope }: Change, entry: DefinitionChange): Fault[] {
  const { before: old, after: method } = entry;
  if (!old || !method?.ownerRef || method.file.language.visibility !== 'folder' || !isCallable(method.kind)) return [];
  const folder = folderOf(method.file.path);
  const isBeside = ({ kind, file }: Definition) => isType(kind) && folderOf(file.path) === folder;
  if (folder === folderOf(old.file.path) || definitionsNamed(after, method.owner!).some(isBeside)) return [];
  return isInScope(method.file.path) ? [faultOfDefinition(method, `${fateOf(entry)}, away from ${method.owner}`)] : [];
}

/** Under another name, a constructor no longer runs when its type is made. */
function strayConstructor({ isInScope }: Change, entry: DefinitionChange): Fault[] {
  const { before: old, after: next } = entry;
  if (old?.kind !== Kind.Constructor || !next || next.kind === Kind.Constructor || !isInScope(next.file.path))
    return [];
  return [faultOfDefinition(next, `${old.qualifiedName} is no longer a constructor`, false)];
}

export function findDangling(change: Change, isWanted?: (gone: Definition) => boolean): Finding {
  const losses = change.changes.filter((each) => isLoss(change, each) && (isWanted?.(each.before!) ?? true));
  const faults = [
    ...losses.flatMap((entry) => new Loss(change, entry).faults()),
    ...(isWanted
      ? []
      : change.compared.flatMap(({ path }) =>
          [lostExports, lostOffers, lostPassings, lostNames, lostKeys, unreachedUses, renamedPackage].flatMap((find) =>
            find(change, path),
          ),
        )),
    ...(isWanted
      ? []
      : change.changes.flatMap((entry) =>
          [strayMethod, strayType, strayConstructor, strayAction, unhooked, disinheritedUses].flatMap((find) =>
            find(change, entry),
          ),
        )),
  ];
  return findingOf(
    isWanted ? faults : [...faults, ...lostFiles(change, faults), ...lostRoutes(change)],
    losses.flatMap(({ before, after, isRenamed }) => ((!after || isRenamed) && isShared(before!) ? before!.name : [])),
    ['reference leads to a definition that is gone', 'references lead to definitions that are gone'],
    'nothing refers to a definition that is gone',
  );
}
