// The edges between files: what a file imports, and which files import it.
import { wordsOf } from '../languages/language.ts';
import { areRelated } from '../resolve/conventions.ts';
import { type Import, importOf } from '../resolve/imports.ts';
import { filesWith, Memo, perSnapshot } from '../lookup.ts';
import { folderOf, lastPart, stemOf } from '../paths.ts';
import { projectFor } from '../project/project.ts';
import { linesOf } from '../query/excerpt.ts';
import type { FileFacts, Occurrence } from '../scan/facts.ts';
import { importerMark, Role } from '../scan/format.ts';
import { NameMark } from '../scan/keys.ts';
import type { Snapshot } from '../snapshot.ts';
import { isTestPath } from './test-code.ts';
import { type Edge, walk } from './walk.ts';

const QUOTED_PATH = /["'`]([^\s"'`]*\/[^\s"'`]+)["'`]/g;

/** The last part of any path by which a file is imported. */
export function moduleNameOf({ path, language }: FileFacts): string {
  const isFolder = language.visibility === 'folder' || wordsOf(language.conventions?.indexFiles).includes(stemOf(path));
  return isFolder ? lastPart(folderOf(path)) : stemOf(path);
}

/** The word of a file's name under which to look for the strings that hold it. */
export const longestWordOf = (stem: string): string =>
  stem.split(/\W/).reduce((longest, word) => (word.length > longest.length ? word : longest));

/** The names under which the index lists a file's importers. */
export function importerNamesOf(snapshot: Snapshot, file: FileFacts): string[] {
  const name = moduleNameOf(file);
  const aliases = file.language.entries?.exportsByFile ? projectFor(snapshot).lastPartsFor(file) : [];
  return [...new Set([name, ...[name, ...aliases].map(importerMark)])];
}

const possibleImportersOf = (snapshot: Snapshot, file: FileFacts): FileFacts[] =>
  [...new Set(importerNamesOf(snapshot, file).flatMap((name) => filesWith(snapshot, name, NameMark.Imported)))].filter(
    (each) => each.path !== file.path && areRelated(each.language, file.language),
  );

function mayLeadTo(snapshot: Snapshot, specifier: string, importer: FileFacts, file: FileFacts): boolean {
  const found = projectFor(snapshot).resolve(specifier, importer);
  if (found.is === 'files') return found.paths.includes(file.path);
  return found.is === 'nothing' && importerMark(specifier) === importerMark(moduleNameOf(file));
}

const importMemos = perSnapshot(() => new Memo<string, { imports: Import[]; late: FileFacts[] }>());

/** A path in an expression is also kept as a string. */
const isInExpression = (snapshot: Snapshot, importer: FileFacts, specifier: string): boolean =>
  importer
    .occurrences(longestWordOf(stemOf(specifier)))
    .some(({ role, line }) => role === Role.Mention && linesOf(snapshot, importer)[line - 1]?.includes(specifier));

function waysInto(snapshot: Snapshot, file: FileFacts): { imports: Import[]; late: FileFacts[] } {
  return importMemos(snapshot).get(file.path, () => {
    const marks = importerNamesOf(snapshot, file);
    const imports: Import[] = [];
    const late: FileFacts[] = [];
    for (const importer of possibleImportersOf(snapshot, file)) {
      const specifiers = importer
        .specifiers()
        .filter((each) => marks.includes(importerMark(each)) && mayLeadTo(snapshot, each, importer, file));
      if (specifiers.length === 0) continue;
      const bound = importer
        .definitions()
        .flatMap((binding) => importOf(binding) ?? [])
        .filter(({ specifier }) => specifiers.includes(specifier));
      imports.push(...bound);
      if (bound.length === 0 || specifiers.some((each) => isInExpression(snapshot, importer, each)))
        late.push(importer);
    }
    return { imports, late };
  });
}

/** The imports that may lead to a file, where an import names one file. */
export const importsInto = (snapshot: Snapshot, file: FileFacts): Import[] => waysInto(snapshot, file).imports;

/** The files that import a file in an expression, as `await import('./cart')` does. */
export const lateImportersOf = (snapshot: Snapshot, file: FileFacts): FileFacts[] => waysInto(snapshot, file).late;

/** The strings that are a path to a file. The facts keep a word of a string only once in each scope, so the lines are read. */
export function pathsTo(snapshot: Snapshot, file: FileFacts): Occurrence[] {
  const word = longestWordOf(moduleNameOf(file));
  return filesWith(snapshot, word, NameMark.Mentioned).flatMap((holder) => {
    const mentions = holder.occurrences(word).filter(({ role }) => role === Role.Mention);
    if (mentions.length === 0 || !areRelated(holder.language, file.language)) return [];
    const leadsThere = ([, path]: string[]): boolean => path.includes(word) && mayLeadTo(snapshot, path, holder, file);
    return linesOf(snapshot, holder).flatMap((text, index) => {
      if (!text.includes(word) || ![...text.matchAll(QUOTED_PATH)].some(leadsThere)) return [];
      const first = mentions.findLast(({ line }) => line <= index + 1) ?? mentions[0];
      const around = holder.definition(first.scope);
      const isInScope = around !== undefined && around.firstLine <= index + 1 && index < around.lastLine;
      return { ...first, line: index + 1, scope: isInScope ? first.scope : 0 };
    });
  });
}

/** The files that may import a file. */
export function importersOf(snapshot: Snapshot, file: FileFacts): FileFacts[] {
  if (!file.language.entries?.exportsByFile) return possibleImportersOf(snapshot, file);
  return [...new Set(importsInto(snapshot, file).map(({ binding }) => binding.file))];
}

const linkMemos = perSnapshot(() => new Memo<string, boolean>());

/** False where packages run only in the programs that import them, and the project's programs do not import this one. */
export function isLinkedIntoProgram(snapshot: Snapshot, file: FileFacts): boolean {
  const { programPackage } = file.language.entries ?? {};
  if (programPackage === undefined || file.packageName === programPackage) return true;
  const isProgram = (each: FileFacts): boolean => each.packageName === programPackage && !isTestPath(each.path);
  const memo = linkMemos(snapshot);
  if (!memo.get('/', () => filesWith(snapshot, programPackage, NameMark.Defined).some(isProgram))) return true;
  return memo.get(folderOf(file.path), () => {
    let isLinked = false;
    const edgesOf = (each: FileFacts): Edge<FileFacts>[] =>
      importersOf(snapshot, each).map((to) => ({ kind: 'import', isSure: false, to }));
    walk(
      [file],
      { edgesOf, idOf: ({ path }) => folderOf(path) },
      {
        // The package at the top is imported by its module's name, which no path shows.
        enters: ({ node }) =>
          !(isLinked ||=
            isProgram(node) || (projectFor(snapshot).packageOf(node.path)?.folder ?? '') === folderOf(node.path)),
        follows: ({ to }) => !isTestPath(to.path),
      },
    );
    return isLinked;
  });
}
