// Whether code in a file can name a definition at all, and which of several with one full name it means.
import { folderOf, nearestTo, stemOf } from '../paths.ts';
import { projectFor } from '../project/project.ts';
import type { Definition, FileFacts } from '../scan/facts.ts';
import { Flag, isCallable, isType, Kind } from '../scan/format.ts';
import type { Snapshot } from '../snapshot.ts';
import { areRelated, isListed } from './conventions.ts';
import { isUnimportedExtension } from './imported-extensions.ts';
import { fullNameOf, isFree } from './namespace-paths.ts';

const isHeader = ({ language, path }: FileFacts): boolean =>
  isListed(language, 'headers', path.slice(path.lastIndexOf('.') + 1));

/** Where headers are included, what another file declares for itself alone. */
export function isFilesOwn(definition: Definition): boolean {
  const { file, kind } = definition;
  if (file.language.conventions?.headers === undefined || isHeader(file)) return false;
  for (let around = definition.parent; around !== undefined; around = around.parent)
    if (around.kind === Kind.Module && around.has(Flag.Anonymous)) return true;
  return isType(kind) || kind === Kind.Macro || kind === Kind.Constant || definition.has(Flag.Static);
}

/** Only proof makes the answer no. A call that names another definition may still reach this one by dispatch. */
export function isVisible(snapshot: Snapshot, definition: Definition, user: FileFacts): boolean {
  const { file, kind, name } = definition;
  if (file.path === user.path) return true;
  const project = projectFor(snapshot);
  if (!areRelated(file.language, user.language)) return false;
  if (kind !== Kind.Module && !project.canSee(user, file)) return false;
  if (file.language.publicBy === 'capital' && !/^\p{Lu}/u.test(name))
    return folderOf(file.path) === folderOf(user.path);
  // Outside a class, `@name` belongs to whatever runs its block.
  if (kind === Kind.Field && name.startsWith('@') && definition.owner === undefined) return false;
  if (file.language.privateToFile && definition.has(Flag.Private)) return false;
  if (isUnimportedExtension(definition, user)) return false;
  if (definition.ownerRef !== 0 || (kind !== Kind.Macro && !isFree(definition)) || !isFilesOwn(definition)) return true;
  // A file that is included sees what its includer has declared, and the other way round.
  const { includes } = project;
  return (
    includes.reachedFrom(user.path).has(file.path) || (isHeader(user) && includes.reachedFrom(file.path).has(user.path))
  );
}

/** Whether a file imports the module that a name at the top of another belongs to, where modules are imported whole. */
export function isImported(snapshot: Snapshot, { file }: Definition, user: FileFacts): boolean {
  if (!user.language.importsTargets) return true;
  const [home, own] = [file, user].map(({ path }) => projectFor(snapshot).packageOf(path));
  return home === undefined || home === own || user.findName(home.name!) !== 0;
}

/** The first of the tests that any definition passes chooses among them. */
function preferring(definitions: Definition[], ...tests: ((each: Definition) => boolean)[]): Definition[] {
  for (const test of tests) if (definitions.some(test)) return definitions.filter(test);
  return definitions;
}

/** Of types, those of this file or of the headers that it includes. Functions are linked, so only its own hide others. */
function closestIncluded(snapshot: Snapshot, found: Definition[], user: FileFacts): Definition[] {
  const isHere = (each: Definition): boolean => each.file.path === user.path;
  const isReached = (each: Definition): boolean =>
    projectFor(snapshot).includes.reachedFrom(user.path).has(each.file.path);
  const isLinked = (each: Definition): boolean =>
    each.kind === Kind.Variable || (isCallable(each.kind) && each.kind !== Kind.Macro);
  const own = found.filter((each) => isHere(each) && !each.has(Flag.Bodiless) && each.kind !== Kind.Macro);
  const announced =
    own.length === 0 ? [] : found.filter((each) => isLinked(each) && isHeader(each.file) && isReached(each));
  // A header may announce overloads that other files define.
  const hasOthers = user.language.overloads && announced.filter((each) => each.has(Flag.Bodiless)).length > own.length;
  if (own.length > 0 && !hasOthers) return found.filter((each) => isHere(each) || announced.includes(each));
  const linked = found.filter((each) => isLinked(each) && !(isHeader(each.file) && each.has(Flag.Static)));
  const others = found.filter((each) => !linked.includes(each));
  if (new Set(others.map((each) => each.file.path)).size < 2) return found;
  const isBeside = (each: Definition): boolean => folderOf(each.file.path) === folderOf(user.path);
  const chosen = preferring(
    others,
    isHere,
    isReached,
    (each) => stemOf(each.file.path) === stemOf(user.path),
    isBeside,
  );
  return found.filter((each) => linked.includes(each) || chosen.includes(each));
}

/** Programs and modules of one tree may each declare the same full name. A file means the one that is built with it. */
export function closest(snapshot: Snapshot, found: Definition[], user: FileFacts): Definition[] {
  if (found.every((each) => each.file.path === found[0].file.path || each.kind === Kind.Module)) return found;
  if (user.language.includesHeaders) return closestIncluded(snapshot, found, user);
  const project = projectFor(snapshot);
  // The parts of a type, or overloads, may stand in several files of one package.
  const isSpread = user.language.reopensTypes || found.some((each) => isCallable(each.kind));
  const built = project.closest(user, found, (each) => each.file);
  if (isSpread) return built;
  const loaded = user.language.loadsTypesByName ? project.resolve(fullNameOf(found[0]), user) : undefined;
  const isLoaded = ({ file }: Definition): boolean => loaded?.is === 'files' && loaded.paths.includes(file.path);
  const own = preferring(built, (each) => each.file.path === user.path, isLoaded);
  return user.packageName === undefined ? nearestTo(user.path, own, (each) => each.file.path) : own;
}

/** Where nothing else tells: of several types of one name, the one in this file, in its header or in its folder. */
export function nearest(file: FileFacts, candidates: Definition[]): Definition[] {
  if (candidates.length < 2 || file.language.reopensTypes) return candidates;
  const own = candidates.filter((each) => each.file === file && !each.has(Flag.Bodiless));
  if (own.length > 0) return own;
  if (!candidates.some((each) => isType(each.kind))) return candidates;
  const inHeader = candidates.filter((each) => stemOf(each.file.path) === stemOf(file.path));
  const inFolder = candidates.filter((each) => folderOf(each.file.path) === folderOf(file.path));
  // The applications of one Xcode project are told apart only by their folders.
  const rest = file.language.appsShareFiles ? nearestTo(file.path, candidates, (each) => each.file.path) : candidates;
  return [inHeader, inFolder, rest].find((each) => each.length > 0)!;
}
