// From the path in an import to the project's files. No build tool is asked, so this goes by how the paths end.
import { posix } from 'node:path';
import type { FileFacts } from '../scan/facts.ts';
import { moduleKey } from '../scan/keys.ts';
import { type Language, wordsOf } from '../languages/language.ts';
import type { Snapshot } from '../snapshot.ts';
import { byPath } from '../store/record.ts';
import { below, folderOf, lastPart } from '../paths.ts';
import { Memo } from '../lookup.ts';
import { isTestPath } from '../graph/test-code.ts';
import { areRelated, isListed } from './conventions.ts';

const withoutEnding = (path: string): string => path.replace(/(?<=[^/.])(\.d)?\.\w+$/, '');
const stemOf = (path: string): string => lastPart(path).replace(/(?<=.)\..*$/, '');
const endsWithPath = (path: string, ending: string): boolean => path === ending || path.endsWith(`/${ending}`);
/** A package's name is written with `-` in one place and `_` in another. */
const looseName = (name: string): string => lastPart(name).replaceAll('-', '_');

/** The places of a module that no manifest explains. It may be the project's own. */
export const UNPLACED = ['?'];

/** The module that a file is, or is a part of. */
export function modulePlaceOf({ path, language }: FileFacts): string {
  const isWholeFolder = language.visibility === 'folder' || isListed(language, 'indexFiles', stemOf(path));
  return isWholeFolder ? folderOf(path) : withoutEnding(path);
}

export class Modules {
  private readonly snapshot: Snapshot;
  private readonly files = new Memo<string, FileFacts[]>();
  private readonly places = new Memo<string, string[]>();

  constructor(snapshot: Snapshot) {
    this.snapshot = snapshot;
  }

  /** The paths of the files whose name, folder or package is `name`. */
  private pathsNamed(name: string): string[] {
    return this.snapshot.postings(moduleKey(name)).map(({ file }) => file.path);
  }

  private factsAt(path: string): FileFacts {
    return this.snapshot.facts(this.snapshot.fileAt(path)!);
  }

  filesAt(place: string, language: Language): FileFacts[] {
    if (language.ecosystem === 'npm' && this.snapshot.fileAt(place) !== undefined) return [this.factsAt(place)];
    return this.files.get(`${language.name}:${place}`, () =>
      this.pathsNamed(stemOf(place))
        .concat(stemOf(place) === lastPart(place) ? [] : this.pathsNamed(lastPart(place)))
        .filter(
          (path) =>
            withoutEnding(path) === place ||
            (folderOf(path) === place &&
              (language.visibility === 'folder' || isListed(language, 'indexFiles', stemOf(path)))),
        )
        .map((path) => this.factsAt(path))
        .filter((file) => areRelated(file.language, language))
        .sort(byPath),
    );
  }

  /** Whether there is code at a place or directly below it. */
  exists(place: string): boolean {
    return this.pathsNamed(stemOf(place)).some((path) => withoutEnding(path) === place || folderOf(path) === place);
  }

  /** The folder that holds the root module of the package which `file` is in. */
  rootOf(file: FileFacts): string {
    const sourceFolder = wordsOf(file.language.conventions?.sourceFolders);
    for (let folder = folderOf(file.path); folder !== ''; folder = folderOf(folder)) {
      if (sourceFolder.includes(lastPart(folder))) return folder;
    }
    return folderOf(file.path);
  }

  resolve(path: string, importer: FileFacts): string[] {
    if (path.startsWith('.')) {
      const place = posix.join(folderOf(importer.path), path).replace(/\/$/, '').replace(/^\.$/, '');
      return [place, withoutEnding(place)].filter((each, index, all) => all.indexOf(each) === index);
    }
    return this.places.get(`${importer.language.name}:${folderOf(importer.path)}:${path}`, () => {
      const direct = importer.language.conventions?.sourceFolders === undefined ? this.endingIn(path, importer) : [];
      return direct.length > 0 ? direct : this.inPackages(path, importer);
    });
  }

  private endingIn(path: string, { language }: FileFacts): string[] {
    const places = new Set<string>();
    const wanted = language.importBinds === 'last' ? path.replace(/\/v\d+(?=\/|$)/, '') : withoutEnding(path);
    for (const candidate of this.pathsNamed(stemOf(wanted))) {
      const folder = folderOf(candidate);
      for (const place of [withoutEnding(candidate), folder]) {
        if (!endsWithPath(place, wanted)) continue;
        // `json` is not the project's `app/json`: a path that is imported whole starts outside any package.
        const above = place.slice(0, Math.max(place.length - wanted.length - 1, 0));
        const isInsidePackage =
          language.visibility === 'folder'
            ? !wanted.includes('/') && above !== ''
            : above !== '' && this.filesAt(above, language).length > 0;
        if (!isInsidePackage) places.add(place);
      }
      if (language.visibility !== 'folder') continue;
      // The project's root may stand for the first parts of the path.
      const declared = this.factsAt(candidate).packageName;
      const isBelowRoot =
        folder === '' ? declared === lastPart(wanted) : language.importBinds === 'last' && endsWithPath(wanted, folder);
      const isDeclared = declared === wanted && language.importBinds !== 'last';
      if (isDeclared || (isBelowRoot && wanted.includes('/'))) places.add(folder);
    }
    return [...places].sort();
  }

  private declaredName(folder: string, language: Language): string | undefined {
    const manifest = this.snapshot.fileAt(below(folder, language.conventions?.manifest ?? ''));
    const text = manifest && Buffer.from(this.snapshot.source(manifest)).toString();
    return text && /^[\s{]*"?name"?\s*[:=]\s*"([^"]+)"/m.exec(text)?.[1];
  }

  /** `pkg/sub`, where `pkg` is one of the project's own packages or an alias for its source folder. */
  private inPackages(path: string, importer: FileFacts): string[] {
    const { language } = importer;
    const [, name, rest] = /^((?:@[^/]+\/)?[^/]*)\/?(.*)$/s.exec(withoutEnding(path))!;
    const sourceFolders = wordsOf(language.conventions?.sourceFolders);
    if (sourceFolders.length === 0 || isListed(language, 'builtins', name) || name.includes(':')) return [];
    const indexFolders = wordsOf(language.conventions?.indexFiles).flatMap((stem) =>
      this.pathsNamed(stem).map(folderOf),
    );
    const roots = new Set(indexFolders.filter((folder) => sourceFolders.includes(lastPart(folder))));
    const ownRoot = this.rootOf(importer);
    const found = [...roots.add(ownRoot)].filter((root) => {
      if (/^[@~#]$/.test(name) || sourceFolders.includes(name)) return root === ownRoot;
      const home = sourceFolders.includes(lastPart(root)) ? folderOf(root) : root;
      const declared = this.declaredName(home, language);
      if (declared !== undefined) return declared === name || looseName(declared) === name;
      if (looseName(home) === looseName(name)) return true;
      // With no manifest to say, tests are taken to import the package that they stand in.
      return (
        home === '' &&
        root !== '' &&
        isTestPath(importer.path) &&
        (rest !== '' || language.conventions?.rootModule !== undefined)
      );
    });
    return found.map((root) => (rest === '' ? root : below(root, rest))).filter((place) => this.exists(place));
  }
}
