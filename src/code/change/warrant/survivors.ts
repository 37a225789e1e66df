// The uses of an older definition that the newer version still holds. Only the older version's resolver knows that
// definition, so it is the one that is asked. In a file that did not change, that is all. In one that did, a use takes
// the verdict of the use that it was, since the definition may have stood in that very file.
import { enclosingOf, isReference } from '../../graph/uses.ts';
import { filesWith, idOf, isSame } from '../../lookup.ts';
import type { Resolution } from '../../resolve/occurrences.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import { judge, type Verdict } from '../../resolve/verdict.ts';
import type { Definition, FileFacts, Occurrence } from '../../scan/facts.ts';
import { Kind, Op, Role } from '../../scan/format.ts';
import { ANY_MARK } from '../../scan/keys.ts';
import type { Snapshot } from '../../snapshot.ts';
import { type Site, sitesIn } from '../sites.ts';
import type { Change } from './finding.ts';

export interface Survivor extends Site {
  /** It surely meant the older definition. */
  isSure: boolean;
  /** What it means in the newer version. */
  now: Pick<Resolution, 'targets' | 'isOpen' | 'inheritedBy'>;
}

/** The same definition in the newer version, if it is still there. */
export function successorOf({ successors, compared }: Change, old: Definition): Definition | undefined {
  return compared.some(({ path }) => path === old.file.path) ? successors.get(idOf(old)) : old;
}

/** What a bare name would have meant in the same place of the older file. */
function bareVerdict(change: Change, old: FileFacts, { use, name }: Site, wanted: Definition): Verdict | undefined {
  const nameRef = old.findName(name);
  const isImportedBy = (file: FileFacts) => file.definitionsNamed(name).some(({ kind }) => kind === Kind.Import);
  // An import says what it means now, unless the definition was that import's fallback.
  if (nameRef === 0 || (isImportedBy(use.file) && !(old.path === wanted.file.path && isImportedBy(old))))
    return undefined;
  let scope: Definition | undefined;
  for (let each = use.file.definition(use.scope); each && !scope; each = each.parent)
    scope = old.definitions().find((candidate) => isSame(change.successors.get(idOf(candidate)), each));
  return judge(resolverFor(change.before), { ...use, file: old, nameRef, line: Infinity, scope: scope?.number ?? 0 }, [
    wanted,
  ]);
}

/** The name, if any, from which the evidence for a receiver starts. */
function startOf({ file, receiver }: Occurrence): string {
  let node = receiver;
  while ([Op.Member, Op.Call, Op.Given, Op.Instance, Op.Applied].includes(file.op(node))) node = file.operand(node, 1);
  return `${file.op(receiver)} ${file.op(node) === Op.Name ? file.nameAt(file.operand(node, 1)) : ''}`;
}

/** What the uses meant that were written alike in the same definition: one for one, or all the same. */
function pairedVerdict(
  change: Change,
  old: FileFacts,
  site: Site,
  all: Site[],
  wanted: Definition,
): Verdict | undefined {
  const formOf = (use: Occurrence, around: Definition | undefined) =>
    `${use.role} ${startOf(use)} ${around && idOf(around)}`;
  const form = formOf(site.use, enclosingOf(site.use));
  const alike = all.filter(({ use }) => formOf(use, enclosingOf(use)) === form);
  const verdicts = old
    .occurrences(site.name)
    .filter((use) => {
      const around = enclosingOf(use);
      return formOf(use, around && (change.successors.get(idOf(around)) ?? around)) === form;
    })
    .map((use) => judge(resolverFor(change.before), use, [wanted]));
  if (verdicts.length === alike.length) return verdicts[alike.indexOf(site)];
  return new Set(verdicts).size === 1 ? verdicts[0] : undefined;
}

function verdictAfterEdit(change: Change, old: FileFacts, site: Site, all: Site[], wanted: Definition): Verdict {
  const { use } = site;
  const asWritten = judge(resolverFor(change.before), use, [wanted]);
  if (asWritten === 'sure') return asWritten;
  if (use.role === Role.Call || use.role === Role.Use) return bareVerdict(change, old, site, wanted) ?? asWritten;
  // The edit may have given it a library's value or module to stand on.
  const isRedirected = asWritten === 'other' && old.path !== wanted.file.path && !meaningIn(change.after, use).isOpen;
  return isRedirected ? 'other' : (pairedVerdict(change, old, site, all, wanted) ?? asWritten);
}

/** Which of several overloads it means does not matter here, but a mere guess is no meaning. */
export function meaningIn(snapshot: Snapshot, use: Occurrence): Survivor['now'] {
  const { targets, candidates, isOpen, isDoubtful = false, inheritedBy } = resolverFor(snapshot).resolve(use);
  return { targets: isDoubtful ? targets : [...targets, ...candidates], isOpen: isOpen || isDoubtful, inheritedBy };
}

/** `name` is the definition's own, or one under which it was imported. */
export function survivorsOf(change: Change, wanted: Definition, name = wanted.name): Survivor[] {
  const { before, after, files, isInScope } = change;
  return filesWith(after, name, ANY_MARK)
    .filter(({ path }) => isInScope(path))
    .flatMap((file) => {
      const isEdited = files.some(({ path, status }) => path === file.path && status === 'changed');
      const old = isEdited ? before.fileAt(file.path) : undefined;
      const sites = sitesIn(file, name).filter(({ use }) => isReference(use.role));
      return sites.flatMap((site) => {
        const verdict = old
          ? verdictAfterEdit(change, before.facts(old), site, sites, wanted)
          : judge(resolverFor(before), site.use, [wanted]);
        if (verdict === 'other') return [];
        return { ...site, isSure: verdict === 'sure', now: meaningIn(after, site.use) };
      });
    });
}
