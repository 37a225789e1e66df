// What still leads to a file that was removed or moved, whether or not it takes a definition from there.
import { entryRulesOf, isMain, rawLinesOf } from '../../graph/entry-points.ts';
import { importerNamesOf, importersOf, longestWordOf, moduleNameOf } from '../../graph/imports.ts';
import { isTestPath } from '../../graph/test-code.ts';
import { referencesIn } from '../../graph/uses.ts';
import { SERVED_FILES, VIEW_FILE } from '../../languages/entry-points.ts';
import { inspectionOf } from '../../inspections.ts';
import { isDocument } from '../../languages/texts.ts';
import { filesWith } from '../../lookup.ts';
import { endsWithPath, folderOf, joined, lastPart, stemOf, withoutEnding } from '../../paths.ts';
import { projectFor } from '../../project/project.ts';
import { importOf } from '../../resolve/imports.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import type { FileFacts } from '../../scan/facts.ts';
import { Flag, importerMark, isCall, isCallable, isType, Role } from '../../scan/format.ts';
import { NameMark } from '../../scan/keys.ts';
import { Tok } from '../../scan/lex/tokens.ts';
import type { Snapshot } from '../../snapshot.ts';
import type { DefinitionChange } from '../diff/definitions.ts';
import { namesItsFile } from '../family.ts';
import { COMMENT_LINE, LOADS_NOTHING, PATH, tailOf } from '../written-paths.ts';
import { type Change, doubtAt, type Fault, faultOfDefinition, faultOfFile } from './finding.ts';
import { viewsOfGone } from './lost-views.ts';
import { successorOf } from './survivors.ts';

/** The files that an import led to from `was`, if from `is` it leads to none and to no library that is known. */
function lostBy({ before, after }: Change, specifier: string, was: FileFacts, is: FileFacts): string[] {
  const now = projectFor(after).resolve(specifier, is);
  // Any header that is not found passes for a library's.
  if (now.is === 'files' || (now.is !== 'nothing' && !is.language.includesHeaders)) return [];
  const then = projectFor(before).resolve(specifier, was);
  return then.is === 'files' ? then.paths : [];
}

/** Whether a header is now found only if the build searches a folder that it did not have to. */
function needsSearchPath({ before, after }: Change, specifier: string, was: FileFacts, is: FileFacts): boolean {
  if (!is.language.includesHeaders) return false;
  const [then, now] = [projectFor(before).resolve(specifier, was), projectFor(after).resolve(specifier, is)];
  if (then.is !== 'files' || now.is !== 'files') return false;
  const isBeside = (paths: string[], { path }: FileFacts) => paths.includes(joined(folderOf(path), specifier));
  if (isBeside(now.paths, is)) return false;
  return isBeside(then.paths, was) || !now.paths.some((path) => then.paths.includes(path));
}

const searchedImports = (change: Change, was: FileFacts, is: FileFacts): Fault[] =>
  is
    .specifiers()
    .filter((each) => was.specifiers().includes(each) && needsSearchPath(change, each, was, is))
    .map((each) => ({
      ...faultOfImport(change, is, each, `is now found only if the build's search path leads to it`),
      sure: false,
      isDecisive: false,
    }));

function faultOfImport({ after }: Change, importer: FileFacts, specifier: string, problem: string): Fault {
  const lines = rawLinesOf(after, importer);
  const lineWith = (text: string): number => lines.findIndex((each) => each.includes(text) && !COMMENT_LINE.test(each));
  const index = [specifier, lastPart(specifier)].map(lineWith).find((each) => each >= 0) ?? -1;
  // The system may have a header of that name.
  const sure = !lines[index]?.includes(`<${specifier}>`);
  return { ...faultOfFile(importer.path, problem, specifier), line: index + 1, sure, isDecisive: sure };
}

function importsOfGone(change: Change, gone: FileFacts): Fault[] {
  const { before, after } = change;
  const importers = importerNamesOf(before, gone).flatMap((name) => filesWith(after, name, NameMark.Imported));
  return [...new Set(importers)].flatMap((importer) => {
    // `from shop import signals` takes a module, unless the package has that name from elsewhere.
    const below = importer.definitions().flatMap((binding) => {
      const { specifier, taken } = importOf(binding) ?? {};
      const isModule = taken === moduleNameOf(gone) && !importer.language.explicitExports;
      return isModule && resolverFor(after).declared(binding).is === 'unknown' ? `${specifier}/${taken}` : [];
    });
    const lost = [...importer.specifiers(), ...below]
      .filter((specifier) => lostBy(change, specifier, importer, importer).includes(gone.path))
      .map((specifier) => faultOfImport(change, importer, specifier, `imports ${gone.path}, which is gone`));
    return [...lost, ...searchedImports(change, importer, importer)];
  });
}

/** The imports of a file that moved, which led somewhere only from where it was. */
function importsOfMoved(change: Change, removed: FileFacts[], moved: FileFacts): Fault[] {
  const origins = change.changes.flatMap(
    ({ before, after }) => (after?.file.path === moved.path && before?.file.path) || [],
  );
  return removed
    .filter(({ path }) => origins.includes(path) || lastPart(path) === lastPart(moved.path))
    .flatMap((old) => [
      ...searchedImports(change, old, moved),
      ...moved
        .specifiers()
        .filter((each) => old.specifiers().includes(each) && lostBy(change, each, old, moved).length > 0)
        .map((each) =>
          faultOfImport(change, moved, each, `led to a file from ${old.path}, and leads to none from here`),
        ),
    ]);
}

/** `shop.urls` or `shop.middleware.Audit`, where modules are written with dots. */
function isDottedName(after: Snapshot, text: string, path: string, gone: FileFacts | undefined): boolean {
  if (!gone?.language.strings?.importsByPath) return false;
  const module = moduleNameOf(gone) === stemOf(path) ? withoutEnding(path) : folderOf(path);
  const parts = text.split('.');
  const written = parts.slice(0, parts.lastIndexOf(lastPart(module)) + 1).join('/');
  return (
    written.includes('/') && endsWithPath(module, written) && projectFor(after).resolve(written, gone).is !== 'files'
  );
}

function namesPath(change: Change, text: string, holder: FileFacts, path: string): boolean {
  if (text.startsWith('.') && joined(folderOf(holder.path), text) === path) return true;
  if (text.includes('/') && holder.language.explicitExports && lostBy(change, text, holder, holder).includes(path))
    return true;
  const tail = tailOf(text);
  // Tests make up files of any name.
  const isTelling = tail.includes('/') || (tail.includes('.') && !isTestPath(holder.path));
  if (!isTelling || !endsWithPath(path, tail)) return false;
  const { after } = change;
  const others = [...projectFor(after).manifests.named(lastPart(path)), ...after.skipped().map((each) => each.path)];
  return !others.some((each) => endsWithPath(each, tail));
}

/** A line inside a long comment has no mark of its own. */
function isInComment(snapshot: Snapshot, file: FileFacts, line: number): boolean {
  if (!file.language.includesHeaders) return false;
  const last = inspectionOf(snapshot, file.path)!.tokens.findLast((token) => token.line <= line);
  return (
    last === undefined ||
    (last.line < line && last.kind !== Tok.String && !/^\s*#/.test(rawLinesOf(snapshot, file)[line - 1]))
  );
}

/** Its path in a build file, a setting, a template or a string. */
function textsOfGone(change: Change, path: string): Fault[] {
  const { before, after } = change;
  const gone = projectFor(before).code.factsAt(path);
  const words = new Set([stemOf(path), gone ? moduleNameOf(gone) : ''].map(longestWordOf).filter(Boolean));
  const holders = [
    ...[...words].flatMap((word) => filesWith(after, word, NameMark.Mentioned | NameMark.Used)),
    // An import of a style or an image leads to no code.
    ...filesWith(after, importerMark(lastPart(path)), NameMark.Imported),
  ];
  return [...new Set(holders)]
    .filter((holder) => !isDocument(holder.path) && !LOADS_NOTHING.test(holder.path))
    .flatMap((holder) =>
      rawLinesOf(after, holder).flatMap((line, index) => {
        if (![...words].some((word) => line.includes(word)) || COMMENT_LINE.test(line)) return [];
        const isNaming = ({ 0: text, index: at }: RegExpExecArray): boolean =>
          namesPath(change, text, holder, path) ||
          ((holder.language.prose || /['"]/.test(line.charAt(at - 1))) && isDottedName(after, text, path, gone));
        const [text] = [...line.matchAll(PATH)].find(isNaming) ?? [];
        if (text === undefined || isInComment(after, holder, index + 1)) return [];
        return doubtAt(holder.path, index + 1, `may name ${path}, which is gone`, lastPart(path));
      }),
    );
}

/** A type that was in the file where a loader or a compiler looks for it by its name, and no longer is. */
export function strayType(
  { before, after, isInScope }: Change,
  { before: old, after: type }: DefinitionChange,
): Fault[] {
  if (!old || !type || !isInScope(type.file.path)) return [];
  const isFree = type.file.language.style?.namesFileAfterType && !type.has(Flag.Exported);
  if (isFree || !namesItsFile(before, old) || namesItsFile(after, type)) return [];
  return [faultOfDefinition(type, `${type.name} is no longer in the file that its name leads to`, false)];
}

/** Whether it runs code when it is loaded, and is no mere home of definitions. */
const runsWhenLoaded = (file: FileFacts, isWanted: (role: Role) => boolean): boolean =>
  referencesIn(file).some(({ role, scope }) => scope === 0 && isWanted(role));

function isFoundByPlace({ before }: Change, path: string, gone: FileFacts | undefined): boolean {
  if (SERVED_FILES.test(path)) return true;
  if (gone === undefined || gone.language.prose || gone.language.page) return false;
  const { loadedFiles, servesFiles, exportsByFile } = entryRulesOf(gone.language);
  const isPage = () =>
    servesFiles && !gone.definitions().some(({ kind }) => isType(kind)) && runsWhenLoaded(gone, isCall);
  // `npm start` and `require` of a folder go by such a name, with no word in the manifest.
  const isPackageStart = () =>
    exportsByFile &&
    /^(?:index|server)\.js$/.test(lastPart(path)) &&
    projectFor(before).packageOf(path)?.folder === folderOf(path);
  return (
    Boolean(loadedFiles?.test(path) || isPage() || isPackageStart()) &&
    importersOf(before, gone).every((each) => isTestPath(each.path))
  );
}

/** A tool, a framework or a person starts such a file, and no code of the project says so. */
function startsOfGone(change: Change, path: string, added: FileFacts[]): Fault[] {
  if (isTestPath(path) || VIEW_FILE.test(path)) return [];
  const gone = projectFor(change.before).code.factsAt(path);
  const isMoved = added.some((each) => lastPart(each.path) === lastPart(path));
  const isStart = (file: FileFacts) =>
    !file.language.prose &&
    !file.language.page &&
    !file.language.template &&
    (file.definitions().some((each) => isMain(each) && isCallable(each.kind) && !successorOf(change, each)) ||
      (!isMoved &&
        file.language.visibility === 'project' &&
        !file.language.includesHeaders &&
        runsWhenLoaded(file, (role) => role === Role.MemberCall)));
  const isLoaded = isFoundByPlace(change, path, gone);
  if (!isLoaded && !(gone && isStart(gone))) return [];
  const problem = `is gone, and ${isLoaded ? 'a server, a tool or a framework finds it by its place' : 'a program started in it'}`;
  return [doubtAt(path, 0, problem, lastPart(path))];
}

/** `known` are the faults that definitions have shown. A file with one of those is not named again for its import. */
export function lostFiles(change: Change, known: Fault[]): Fault[] {
  const { before, after, files, isInScope } = change;
  const pathsThatAre = (status: string) => files.filter((file) => file.status === status).map(({ path }) => path);
  const paths = pathsThatAre('removed');
  if (paths.length === 0) return [];
  const removed = paths.flatMap((path) => projectFor(before).code.factsAt(path) ?? []);
  const added = pathsThatAre('added').flatMap((path) => projectFor(after).code.factsAt(path) ?? []);
  const named = new Set(known.filter(({ isDecisive }) => isDecisive).map(({ file }) => file));
  const imports = [
    ...removed.flatMap((gone) => importsOfGone(change, gone)).filter(({ file }) => !named.has(file)),
    ...added.flatMap((moved) => importsOfMoved(change, removed, moved)),
  ];
  for (const { file } of imports) named.add(file);
  const texts = paths
    .flatMap((path) => [...textsOfGone(change, path), ...viewsOfGone(change, path)])
    .filter(({ file }) => !named.has(file));
  const seen = [...imports, ...texts].filter(({ file }) => isInScope(file));
  const starts = seen.length + known.length > 0 ? [] : paths.filter(isInScope);
  return [...seen, ...starts.flatMap((path) => startsOfGone(change, path, added))];
}
