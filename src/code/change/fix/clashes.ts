// Whether a new name leaves every reference with the meaning that it has now.
import { definitionsNamed, filesWith, idOf } from '../../lookup.ts';
import { mayDispatchTo } from '../../resolve/dispatch.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import { isVisible } from '../../resolve/visibility.ts';
import type { Definition } from '../../scan/facts.ts';
import { hasReceiver, Role } from '../../scan/format.ts';
import { ANY_MARK } from '../../scan/keys.ts';
import type { Snapshot } from '../../snapshot.ts';
import { areTwins } from '../family.ts';
import { type Site, sitesIn } from '../sites.ts';
import { placeText } from './choose.ts';
import { type Edit, isDefining, splicesOf } from './edits.ts';
import { refuse, snapshotAfter, type Splice } from './plan.ts';

export const siteText = ({ use }: Site): string => `${use.file.path}:${use.line}`;

/** The definitions that have the new name already, where the renamed one would stand. */
function takenNames(snapshot: Snapshot, family: Definition[], edits: Edit[], to: string): Definition[] {
  const resolver = resolverFor(snapshot);
  const isNeighbour = (other: Definition) => {
    const alike: Definition = Object.create(other, { name: { value: family[0].name } });
    return family.some(
      (each) =>
        areTwins(snapshot, each, other) || mayDispatchTo(resolver, each, alike) || mayDispatchTo(resolver, alike, each),
    );
  };
  const inScope = edits
    .filter(({ use }) => !hasReceiver(use.role) && use.role !== Role.Mention && family[0].owner === undefined)
    .filter(({ use, name }) => use.role !== Role.Import || use.file.definition(use.scope)?.name === name)
    .flatMap(({ use }) => use.file.definitionsNamed(to).filter((each) => each.parent === undefined));
  return [...definitionsNamed(snapshot, to).filter(isNeighbour), ...inScope];
}

/** Renames in memory, and looks for any reference that would then mean something else than it does now. */
function changedMeanings(snapshot: Snapshot, family: Definition[], edits: Edit[], after: Snapshot, to: string): Site[] {
  const referencesTo = (version: Snapshot) =>
    filesWith(version, to, ANY_MARK)
      .filter(
        (file) =>
          family.some((each) => isVisible(snapshot, each, file)) ||
          edits.some(({ use }) => use.file.path === file.path),
      )
      .flatMap((file) => sitesIn(file, to));
  const meaningOf = (version: Snapshot, site: Site) => {
    const targets = isDefining(site.use) ? [] : resolverFor(version).resolve(site.use).targets;
    return `${siteText(site)} ${[...new Set(targets.map(idOf))].sort().join(' ')}`;
  };
  const found = new Map<string, number>();
  for (const meaning of referencesTo(after).map((site) => meaningOf(after, site)))
    found.set(meaning, (found.get(meaning) ?? 0) + 1);
  const kept = edits.filter(({ name, isSure }) => isSure && name === family[0].name);
  return [...referencesTo(snapshot), ...kept].filter((site) => {
    const meaning = meaningOf(snapshot, site);
    found.set(meaning, (found.get(meaning) ?? 0) - 1);
    return found.get(meaning)! < 0 && site.use.role !== Role.Mention;
  });
}

/**
 * In `return { name }`, the key keeps its name when the variable gets another. So do the uses that reach the variable
 * only through that key, which are known by losing their meaning with it.
 */
export function checkedSplices(snapshot: Snapshot, family: Definition[], edits: Edit[], to: string): Splice[] {
  const taken = takenNames(snapshot, family, edits, to).map((each) => `${placeText(each)} has that name already`);
  const splices = splicesOf(snapshot, edits);
  const changed =
    taken.length > 0 ? [] : changedMeanings(snapshot, family, edits, snapshotAfter(snapshot, splices), to);
  const keepsKey = family[0].owner === undefined && splices.some(({ text }) => text === `${family[0].name}: ${to}`);
  const isThroughKey = (edit: Edit) =>
    changed.includes(edit) && (hasReceiver(edit.use.role) || edit.use.role === Role.Key);
  if (keepsKey && edits.some(isThroughKey))
    return checkedSplices(
      snapshot,
      family,
      edits.filter((edit) => !isThroughKey(edit)),
      to,
    );
  const clashes = [...taken, ...changed.map((site) => `${siteText(site)} ${site.name} would mean something else`)];
  return clashes.length > 0 ? refuse(`The name ${to} would clash. Choose another.`, clashes) : splices;
}
