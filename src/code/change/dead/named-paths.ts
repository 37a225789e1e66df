// Whether a string or a setting holds a file's path, as for a lazy import, a worker or a script.
import { rawLinesOf } from '../../graph/entry-points.ts';
import { longestWordOf, moduleNameOf } from '../../graph/imports.ts';
import { isTestPath } from '../../graph/test-code.ts';
import { filesWith, Memo, perSnapshot } from '../../lookup.ts';
import { folderOf, lastPart, stemOf, withoutEnding } from '../../paths.ts';
import { projectFor } from '../../project/project.ts';
import { linesOf } from '../../query/excerpt.ts';
import type { FileFacts } from '../../scan/facts.ts';
import { Role } from '../../scan/format.ts';
import { NameMark } from '../../scan/keys.ts';
import type { Snapshot } from '../../snapshot.ts';
import { LOADS_NOTHING, PATH, tailOf } from '../written-paths.ts';

function leadsTo(snapshot: Snapshot, text: string, from: string, file: FileFacts): boolean {
  const found = projectFor(snapshot).resolve(text, { path: from, language: file.language });
  return found.is === 'files' && found.paths.includes(file.path);
}

/** A path may be that of a built or served copy, so it is another's only if it fits another file and not this one. */
function isAnothers(snapshot: Snapshot, text: string, { path }: FileFacts): boolean {
  const tail = `/${tailOf(text)}`;
  const fits = (each: string): boolean => `/${each}`.endsWith(tail);
  return !fits(path) && snapshot.paths().some(fits);
}

function holdsPath(snapshot: Snapshot, user: FileFacts, line: string, file: FileFacts, word: string): boolean {
  const fileName = lastPart(file.path);
  const ending = /^(?:index|__init__)\./.test(fileName) ? `${moduleNameOf(file)}/${fileName}` : fileName;
  const isByFile = file.language.entries?.exportsByFile;
  const texts = [...line.matchAll(PATH)];
  // `shop: './src/shop'` declares an alias, where `shop` is how imports reach the file.
  const [, key] = /^\s*['"]?([\w@~#$][\w@~#$./-]*)['"]?\s*:/.exec(line) ?? [];
  if (isByFile && key !== undefined && leadsTo(snapshot, key, file.path, file)) return false;
  const others = texts.filter(([text]) => text.endsWith(ending) && isAnothers(snapshot, text, file));
  if (line.split(ending).length - 1 > others.length) return true;
  return texts.some(({ 0: text, index }) => {
    if (others.some((each) => each.index === index) || !text.includes(word) || !/[./]/.test(text)) return false;
    // Where a module's name is written with dots, a member's may follow it.
    if (!isByFile) return text.split('.').includes(word);
    // In a command, a folder is only a place.
    const isPlace = ending !== fileName && /\w $/.test(line.slice(0, index));
    return !isPlace && leadsTo(snapshot, text, user.path, file);
  });
}

export function isNamedByPath(snapshot: Snapshot, file: FileFacts): boolean {
  const name = moduleNameOf(file);
  const word = longestWordOf(name === stemOf(file.path) ? withoutEnding(lastPart(file.path)) : name);
  const holdsIt = (user: FileFacts): boolean =>
    user
      .occurrences(word)
      .some(
        ({ role, line }) =>
          role === Role.Mention && holdsPath(snapshot, user, linesOf(snapshot, user)[line - 1] ?? '', file, word),
      );
  return filesWith(snapshot, word, NameMark.Mentioned).some(
    (user) => (!isTestPath(user.path) || isTestPath(file.path)) && !LOADS_NOTHING.test(user.path) && holdsIt(user),
  );
}

/** A call's patterns may stand on the lines after it. */
const CALL_LINES = 4;
const loadedFolders = perSnapshot(() => new Memo<string, { files: boolean; below: boolean }>());

function loadsOf(snapshot: Snapshot, folder: string, loader: RegExp): { files: boolean; below: boolean } {
  return loadedFolders(snapshot).get(folder, () => {
    const name = lastPart(folder);
    const word = longestWordOf(name);
    const calls = filesWith(snapshot, word, NameMark.Mentioned)
      .filter(({ path }) => !isTestPath(path))
      .flatMap((user) =>
        user.occurrences(word).flatMap(({ role, line }) => {
          const lines = role === Role.Mention ? rawLinesOf(snapshot, user) : [];
          const isLoading = lines.slice(Math.max(line - CALL_LINES, 0), line).some((each) => loader.test(each));
          return isLoading ? lines[line - 1].split(name).slice(1) : [];
        }),
      );
    return {
      files: calls.some((rest) => /^\/?(?:['"`*]|\$\{)/.test(rest)),
      below: calls.some((rest) => /^\/(?:\*\*?|\$\{[^}]*\})\/|^\/?['"`], *true/.test(rest)),
    };
  });
}

/** Whether code loads all the files of a folder that holds this one: `import.meta.glob('./plugins/*.ts')`. */
export function isInLoadedFolder(snapshot: Snapshot, { path, language }: FileFacts): boolean {
  const loader = language.entries?.folderLoader;
  const own = folderOf(path);
  for (let folder = own; loader !== undefined && folder !== ''; folder = folderOf(folder))
    if (loadsOf(snapshot, folder, loader)[folder === own ? 'files' : 'below']) return true;
  return false;
}
