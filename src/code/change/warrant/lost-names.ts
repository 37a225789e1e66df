// Names in a changed file that nothing declares now, though no definition of the project has gone: a local, a library's
// import, a component's prop, and a new name that has reached a use before its definition.
import { rawLinesOf } from '../../graph/entry-points.ts';
import { referencesIn } from '../../graph/uses.ts';
import { inspectionOf } from '../../inspections.ts';
import { definitionsNamed, filesWith } from '../../lookup.ts';
import { folderOf } from '../../paths.ts';
import { projectFor } from '../../project/project.ts';
import { isListed } from '../../resolve/conventions.ts';
import { writtenPathOf } from '../../resolve/namespace-paths.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import type { FileFacts, Occurrence } from '../../scan/facts.ts';
import { Flag, Kind, Op, Role, WILDCARD } from '../../scan/format.ts';
import { ANY_MARK } from '../../scan/keys.ts';
import type { Snapshot } from '../../snapshot.ts';
import { type Site, sitesIn, tokenOf } from '../sites.ts';
import { type Change, type Fault, faultAt, versionsOf } from './finding.ts';
import { meaningIn, successorOf } from './survivors.ts';

const keysIn = (file: FileFacts, name: string): number =>
  file.occurrences(name).filter(({ role }) => role === Role.Key).length;

export function lostNames(change: Change, path: string): Fault[] {
  const [was, is] = versionsOf(change, path);
  if (!was || !is || !change.isInScope(path)) return [];
  const names = [...new Set(referencesIn(is).map(({ nameRef }) => is.nameAt(nameRef)))];
  const checks = [
    lostLocals,
    lostImports,
    lostWildcards,
    lostLibraries,
    renamedKeys,
    earlyNames,
    ...(is.language.isComponent ? [lostProps] : []),
  ];
  return checks.flatMap((find) => find(change, was, is, names));
}

const isBare = ({ role }: Occurrence): boolean => role === Role.Use || role === Role.Call;

const wholesOf = (file: FileFacts): string[] =>
  file.definitionsNamed(WILDCARD).flatMap((each) => writtenPathOf(each) ?? []);

/** The libraries of which a file imports all, itself or through its headers. */
function librariesOf(snapshot: Snapshot, file: FileFacts): string[] {
  const project = projectFor(snapshot);
  const reached = file.language.includesHeaders ? [...project.includes.reachedFrom(file.path).keys()] : [];
  return [file, ...reached.flatMap((path) => project.code.factsAt(path) ?? [])]
    .flatMap((each) => each.definitionsNamed(WILDCARD))
    .flatMap((each) => {
      const [path, source] = [writtenPathOf(each), resolverFor(snapshot).declared(each)];
      const isOurs = source.is === 'symbols' || (source.is === 'module' && source.places.length > 0);
      return path === undefined || isOurs || project.resolve(path, each.file).is === 'files' ? [] : path;
    });
}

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
  // A package may have another name than its folder.
  const isOwnPackage = ({ nameRef }: Occurrence) =>
    is.specifiers().some((specifier) => {
      const found = projectFor(after).resolve(specifier, is);
      return found.is === 'files' && projectFor(after).code.factsAt(found.paths[0])?.packageName === is.nameAt(nameRef);
    });
  return names
    .filter((name) => {
      const [old] = was
        .definitionsNamed(name)
        .flatMap((each) => (each.kind === Kind.Import && writtenPathOf(each)) || []);
      if (old === undefined || is.definitionsNamed(name).length > 0) return false;
      return !wholesOf(is).includes(folderOf(old)) && !isListed(is.language, 'builtins', name);
    })
    .flatMap((name) => sitesIn(is, name))
    .filter(({ use }) => isBare(use) && meaningIn(after, use).targets.length === 0 && !isOwnPackage(use))
    .map((site) => faultAt(site, `${is.path} no longer imports ${site.name}`, false));
}

/** The names that an import of all of one of the project's modules may have brought in, and that nothing brings in now. */
function lostWildcards({ before, after }: Change, was: FileFacts, is: FileFacts, names: string[]): Fault[] {
  const lost = wholesOf(was).filter((each) => !wholesOf(is).includes(each));
  if (lost.length === 0) return [];
  const reached = is.language.includesHeaders ? projectFor(after).includes.reachedFrom(is.path) : undefined;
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

/**
 * No library is read, so one that is no longer imported whole may have had any name that nothing declares. A name is
 * cleared by a file that had it with no more libraries than this one keeps, as `Math` is by one that imports none.
 */
function lostLibraries({ before, after }: Change, was: FileFacts, is: FileFacts, names: string[]): Fault[] {
  if (wholesOf(was).every((each) => wholesOf(is).includes(each))) return [];
  const kept = librariesOf(after, is);
  const lost = librariesOf(before, was).filter((each) => !kept.includes(each));
  if (lost.length === 0) return [];
  function isUndeclared(snapshot: Snapshot, use: Occurrence): boolean {
    const { file, role, nameRef } = use;
    const mayBeImported = isBare(use) || (role === Role.MemberCall && file.language.extensionMethods);
    if (!mayBeImported || file.definitionsNamed(file.nameAt(nameRef)).length > 0) return false;
    const { targets, inheritedBy } = meaningIn(snapshot, use);
    return targets.length === 0 && !inheritedBy;
  }
  const isCleared = (name: string) =>
    isListed(is.language, 'builtins', name) ||
    filesWith(before, name, ANY_MARK).some(
      (file) =>
        file.language === is.language &&
        librariesOf(before, file).every((each) => kept.includes(each)) &&
        file.occurrences(name).some((use) => isUndeclared(before, use)),
    );
  return names
    .flatMap((name) => sitesIn(is, name).find(({ use }) => isUndeclared(after, use)) ?? [])
    .filter(({ name }) => !isCleared(name))
    .map((site) => faultAt(site, `${is.path} no longer imports ${lost.join(' or ')}, which may have had it`, false));
}

/** The older file's lines that are a site's own but for its name, and the word that each has there. */
function formerWords({ before, after }: Change, was: FileFacts, { use, name }: Site): { line: number; word: string }[] {
  const parts = rawLinesOf(after, use.file)[use.line - 1].split(name);
  return rawLinesOf(before, was).flatMap((text, index) => {
    const word = text.startsWith(parts[0]) && /^[\w$]+/.exec(text.slice(parts[0].length))?.[0];
    return word && word !== name && parts.join(word) === text ? { line: index + 1, word } : [];
  });
}

/** A key that gave a member of a type, and under its new name gives none. */
function renamedKeys(change: Change, was: FileFacts, is: FileFacts, names: string[]): Fault[] {
  const memberOf = (snapshot: Snapshot, use: Occurrence) =>
    use.role === Role.Key ? meaningIn(snapshot, use).targets.find((each) => !each.has(Flag.Assigned)) : undefined;
  return names
    .filter((name) => keysIn(is, name) > keysIn(was, name))
    .flatMap((name) => sitesIn(is, name))
    .filter(({ use }) => use.role === Role.Key && !memberOf(change.after, use))
    .flatMap((site) =>
      formerWords(change, was, site)
        .filter(({ word }) => keysIn(is, word) < keysIn(was, word))
        .flatMap(({ line, word }) => was.occurrences(word).filter((use) => use.line === line))
        .flatMap((use) => memberOf(change.before, use) ?? [])
        .filter((member) => successorOf(change, member)?.name === member.name)
        .map((member) => faultAt(site, `was ${member.qualifiedName}, which has kept its name`, false)),
    );
}

/** A line that differs only in a name, which was one of the project's and is now one that it has never had. */
function earlyNames(change: Change, was: FileFacts, is: FileFacts, names: string[]): Fault[] {
  const { before, after } = change;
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
      const old = formerWords(change, was, site)[0]?.word;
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
