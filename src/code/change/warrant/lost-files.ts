// What still leads to a file that was removed or moved, whether or not it takes a definition from there.
import { groupBy } from '../../../base/group.ts';
import { rawLinesOf } from '../../graph/entry-points.ts';
import { importerNamesOf, longestWordOf, moduleNameOf } from '../../graph/imports.ts';
import { isTestPath } from '../../graph/test-code.ts';
import { isDocument } from '../../languages/texts.ts';
import { filesWith, perSnapshot } from '../../lookup.ts';
import { endsWithPath, folderOf, joined, lastPart, stemOf, withoutEnding } from '../../paths.ts';
import { projectFor } from '../../project/project.ts';
import { importOf } from '../../resolve/imports.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import type { FileFacts } from '../../scan/facts.ts';
import { importerMark } from '../../scan/format.ts';
import { NameMark } from '../../scan/keys.ts';
import type { Snapshot } from '../../snapshot.ts';
import { COMMENT_LINE, LOADS_NOTHING, PATH, tailOf } from '../written-paths.ts';
import { type Change, type Fault, faultOfFile } from './finding.ts';

const pathsByName = perSnapshot((snapshot) =>
  groupBy(
    [...snapshot.files(), ...snapshot.skipped()].map(({ path }) => path),
    lastPart,
  ),
);

function factsAt(snapshot: Snapshot, path: string): FileFacts | undefined {
  const file = snapshot.fileAt(path);
  return file && snapshot.facts(file);
}

/** The files that an import led to from `was`, if from `is` it leads to none and to no library that is known. */
function lostBy({ before, after }: Change, specifier: string, was: FileFacts, is: FileFacts): string[] {
  const now = projectFor(after).resolve(specifier, is);
  // Any header that is not found passes for a library's.
  if (now.is === 'files' || (now.is !== 'nothing' && is.language.ecosystem !== 'includes')) return [];
  const then = projectFor(before).resolve(specifier, was);
  return then.is === 'files' ? then.paths : [];
}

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
    return [...importer.specifiers(), ...below]
      .filter((specifier) => lostBy(change, specifier, importer, importer).includes(gone.path))
      .map((specifier) => faultOfImport(change, importer, specifier, `imports ${gone.path}, which is gone`));
  });
}

/** The imports of a file that moved, which led somewhere only from where it was. */
function importsOfMoved(change: Change, removed: FileFacts[], moved: FileFacts): Fault[] {
  const origins = change.changes.flatMap(
    ({ before, after }) => (after?.file.path === moved.path && before?.file.path) || [],
  );
  return removed
    .filter(({ path }) => origins.includes(path) || lastPart(path) === lastPart(moved.path))
    .flatMap((old) =>
      moved
        .specifiers()
        .filter((each) => old.specifiers().includes(each) && lostBy(change, each, old, moved).length > 0)
        .map((each) =>
          faultOfImport(change, moved, each, `led to a file from ${old.path}, and leads to none from here`),
        ),
    );
}

/** `shop.urls` or `shop.middleware.Audit`, where modules are written with dots. */
function isDottedName(after: Snapshot, text: string, path: string, gone: FileFacts | undefined): boolean {
  if (gone?.language.ecosystem !== 'python') return false;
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
  const others = pathsByName(change.after).get(lastPart(path)) ?? [];
  return isTelling && endsWithPath(path, tail) && !others.some((each) => endsWithPath(each, tail));
}

/** Its path in a build file, a setting, a template or a string. */
function textsOfGone(change: Change, path: string): Fault[] {
  const { before, after } = change;
  const gone = factsAt(before, path);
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
        if (text === undefined) return [];
        const fault = faultOfFile(holder.path, `may name ${path}, which is gone`, lastPart(path));
        return { ...fault, line: index + 1, sure: false, isDecisive: false };
      }),
    );
}

/** `known` are the faults that definitions have shown. A file with one of those is not named again for its import. */
export function lostFiles(change: Change, known: Fault[]): Fault[] {
  const { before, after, files, isInScope } = change;
  const pathsThatAre = (status: string) => files.filter((file) => file.status === status).map(({ path }) => path);
  const paths = pathsThatAre('removed');
  if (paths.length === 0) return [];
  const removed = paths.flatMap((path) => factsAt(before, path) ?? []);
  const added = pathsThatAre('added').flatMap((path) => factsAt(after, path) ?? []);
  const named = new Set(known.filter(({ isDecisive }) => isDecisive).map(({ file }) => file));
  const imports = [
    ...removed.flatMap((gone) => importsOfGone(change, gone)).filter(({ file }) => !named.has(file)),
    ...added.flatMap((moved) => importsOfMoved(change, removed, moved)),
  ];
  for (const { file } of imports) named.add(file);
  const texts = paths.flatMap((path) => textsOfGone(change, path)).filter(({ file }) => !named.has(file));
  return [...imports, ...texts].filter(({ file }) => isInScope(file));
}
