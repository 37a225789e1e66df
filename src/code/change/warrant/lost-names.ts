// Names in a changed file that nothing declares now, though no definition of the project has gone: a local, a library's
// import, a component's prop, and a new name that has reached a use before its definition.
import { rawLinesOf } from '../../graph/entry-points.ts';
import { referencesIn } from '../../graph/uses.ts';
import { inspectionOf } from '../../inspections.ts';
import { definitionsNamed, filesWith } from '../../lookup.ts';
import { projectFor } from '../../project/project.ts';
import { isListed } from '../../resolve/conventions.ts';
import { importOf } from '../../resolve/imports.ts';
import type { FileFacts, Occurrence } from '../../scan/facts.ts';
import { Op, Role, WILDCARD } from '../../scan/format.ts';
import { ANY_MARK } from '../../scan/keys.ts';
import type { Snapshot } from '../../snapshot.ts';
import { type Site, sitesIn, tokenOf } from '../sites.ts';
import { type Change, type Fault, faultAt } from './finding.ts';
import { meaningIn } from './survivors.ts';

const keysIn = (file: FileFacts, name: string): number =>
  file.occurrences(name).filter(({ role }) => role === Role.Key).length;

export function lostNames(change: Change, path: string): Fault[] {
  const { before, after, isInScope } = change;
  const [was, is] = [before, after].map((side) => projectFor(side).code.factsAt(path));
  if (!was || !is || !isInScope(path)) return [];
  const names = [...new Set(referencesIn(is).map(({ nameRef }) => is.nameAt(nameRef)))];
  const checks = [lostLocals, lostImports, lostWildcards, earlyNames, ...(is.language.isComponent ? [lostProps] : [])];
  return checks.flatMap((find) => find(change, was, is, names));
}

const isBare = ({ role }: Occurrence): boolean => role === Role.Use || role === Role.Call;

/** Ruby's `:name` may mean a method, but never a local. */
function isSymbol(snapshot: Snapshot, site: Site): boolean {
  const token = site.use.file.language.phrases && tokenOf(snapshot, site);
  const previous = token && inspectionOf(snapshot, site.use.file.path)!.tokens[token.index - 1];
  return previous?.text === ':' && previous.end === token!.offset;
}

/** A use of a local is no bare name to the facts, and becomes one when the declaration goes. */
function lostLocals({ after }: Change, was: FileFacts, is: FileFacts, names: string[]): Fault[] {
  return names
    .filter((name) => {
      const former = was.occurrences(name);
      return (
        former.some(({ role }) => role === Role.Local) &&
        !former.some(isBare) &&
        !(name === '_' && is.language.style?.hasBlank) &&
        !isListed(is.language, 'builtins', name)
      );
    })
    .flatMap((name) => sitesIn(is, name))
    .filter(
      ({ use, name }) =>
        isBare(use) && is.definitionsNamed(name).length === 0 && meaningIn(after, use).targets.length === 0,
    )
    .filter((site) => !isSymbol(after, site))
    .map((site) => faultAt(site, `${site.name} was a local or a parameter, and is not declared here`, false));
}

/** The name may be a global too, or come with an import of all of a module. */
function lostImports({ after }: Change, was: FileFacts, is: FileFacts, names: string[]): Fault[] {
  const wholes = is.definitionsNamed(WILDCARD).flatMap((each) => importOf(each)?.specifier ?? []);
  if (wholes.some((each) => !was.specifiers().includes(each))) return [];
  // A package may have another name than its folder.
  const isOwnPackage = ({ nameRef }: Occurrence) =>
    is.specifiers().some((specifier) => {
      const found = projectFor(after).resolve(specifier, is);
      return found.is === 'files' && projectFor(after).code.factsAt(found.paths[0])?.packageName === is.nameAt(nameRef);
    });
  return names
    .filter((name) => {
      const [old] = was.definitionsNamed(name).flatMap((each) => importOf(each) ?? []);
      if (old === undefined || is.definitionsNamed(name).length > 0) return false;
      return !wholes.some((each) => old.specifier.startsWith(each)) && !isListed(is.language, 'builtins', name);
    })
    .flatMap((name) => sitesIn(is, name))
    .filter(({ use }) => isBare(use) && meaningIn(after, use).targets.length === 0 && !isOwnPackage(use))
    .map((site) => faultAt(site, `${is.path} no longer imports ${site.name}`, false));
}

/** The names that an import of all of one of the project's modules may have brought in, if no import has taken its place. */
function lostWildcards({ before, after }: Change, was: FileFacts, is: FileFacts, names: string[]): Fault[] {
  const wholesOf = (file: FileFacts) =>
    file.definitionsNamed(WILDCARD).flatMap((each) => importOf(each)?.specifier ?? []);
  const lost = wholesOf(was).filter((each) => !is.specifiers().includes(each));
  if (lost.length === 0 || wholesOf(is).some((each) => !was.specifiers().includes(each))) return [];
  const reached = is.language.ecosystem === 'includes' ? projectFor(after).includes.reachedFrom(is.path) : undefined;
  const wasReached = (path: string) => reached && projectFor(before).includes.reachedFrom(was.path).has(path);
  function isLost({ use, name }: Site): boolean {
    const { targets } = meaningIn(after, use);
    if (reached)
      return (
        targets.some(({ file }) => wasReached(file.path)) &&
        !targets.some(({ file }) => file === is || reached.has(file.path))
      );
    if (targets.length > 0 || is.definitionsNamed(name).length > 0) return false;
    return was.occurrences(name).some((each) => isBare(each) && meaningIn(before, each).targets.length > 0);
  }
  return names
    .flatMap((name) =>
      sitesIn(is, name)
        .filter(({ use }) => isBare(use))
        .slice(0, 1),
    )
    .filter(isLost)
    .map((site) => faultAt(site, `${is.path} no longer imports ${lost.join(' or ')}, which may have had it`, false));
}

/** A line that differs only in a name, which was one of the project's and is now one that it has never had. */
function earlyNames({ before, after }: Change, was: FileFacts, is: FileFacts, names: string[]): Fault[] {
  const isUnknown = (name: string) =>
    was.findName(name) === 0 &&
    filesWith(before, name, ANY_MARK).length === 0 &&
    definitionsNamed(after, name).length === 0;
  return names
    .filter(isUnknown)
    .flatMap((name) => sitesIn(is, name))
    .flatMap((site) => {
      const { use, name } = site;
      const { targets, isOpen, inheritedBy } = meaningIn(after, use);
      // Where a package is a folder, what it lacks passes for a library's.
      const mayBeLacking = isOpen || is.language.visibility === 'folder';
      if (use.role === Role.Mention || targets.length > 0 || inheritedBy || !mayBeLacking) return [];
      const parts = rawLinesOf(after, is)[use.line - 1].split(name);
      const old = rawLinesOf(before, was)
        .filter((line) => line.startsWith(parts[0]))
        .map((line) => ({ line, word: /^[\w$]+/.exec(line.slice(parts[0].length))?.[0] ?? '' }))
        .find(({ line, word }) => word !== '' && parts.join(word) === line)?.word;
      const wasOurs = old && was.occurrences(old).some((each) => meaningIn(before, each).targets.length > 0);
      const isImported = is.definitionsNamed(name).length > 0 && use.role !== Role.Import;
      return wasOurs && !isImported ? faultAt(site, `was ${old}, and nothing here defines ${name}`, false) : [];
    });
}

function lostProps({ after }: Change, was: FileFacts, is: FileFacts, names: string[]): Fault[] {
  return names
    .filter((name) => keysIn(is, name) < keysIn(was, name) && was.definitionsNamed(name).length === 0)
    .flatMap((name) => sitesIn(is, name))
    .filter(({ use }) => {
      const isOwn = use.role === Role.MemberUse && [Op.Self, Op.Context].includes(is.op(use.receiver));
      const isProp = use.role === Role.MemberUse && startsAtProps(use.file, use.receiver);
      return (use.role === Role.Use || isOwn || isProp) && meaningIn(after, use).targets.length === 0;
    })
    .map((site) => faultAt(site, `${site.name} was a key in this component, and may have been its prop`, false));
}

const startsAtProps = (file: FileFacts, receiver: number): boolean =>
  file.op(receiver) === Op.Name && isListed(file.language, 'propsObject', file.nameAt(file.operand(receiver, 1)));
