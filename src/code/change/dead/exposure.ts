// Who, beyond the code that we can read, may name a definition.
import { entryRulesOf, isMain } from '../../graph/entry-points.ts';
import { importersOf, importsInto } from '../../graph/imports.ts';
import type { Import } from '../../resolve/imports.ts';
import { isTestPath } from '../../graph/test-code.ts';
import { Memo } from '../../lookup.ts';
import { folderOf, lastPart } from '../../paths.ts';
import { type Package, projectFor } from '../../project/project.ts';
import type { Definition, FileFacts } from '../../scan/facts.ts';
import { Flag, isType, Kind, WILDCARD } from '../../scan/format.ts';
import type { Snapshot } from '../../snapshot.ts';
import { takesAll } from '../unseen.ts';
import { isInLoadedFolder, isNamedByPath } from './named-paths.ts';
import { isFunction, isMember } from './suspects.ts';

/** Other projects that import it, or a framework or a library that the project hands it to. */
export type Outsider = 'projects' | 'frameworks';

export class Exposure {
  readonly #snapshot: Snapshot;
  readonly #closed = new Memo<string, boolean>();
  readonly #loaded = new Map<string, boolean>();
  readonly #entryPoints = new Memo<Package, Set<string>>();

  constructor(snapshot: Snapshot) {
    this.#snapshot = snapshot;
  }

  /** Whether its language lets code outside its package name it. */
  isPublic(definition: Definition): boolean {
    const { file, name, parent } = definition;
    const { hides, publicFiles } = entryRulesOf(file.language);
    if (definition.has(Flag.Private) || name.startsWith('#') || name === '_') return false;
    if (hides === undefined || publicFiles?.test(file.path) || definition.has(Flag.Exported)) return true;
    if (parent?.kind === Kind.Interface && file.language.publicBy !== 'capital') return this.isPublic(parent);
    return hides === 'free' && isMember(definition);
  }

  /** A program's package with no start is a plugin, or the tasks of a build tool. */
  #startsIn(folder: string): boolean {
    const { code } = projectFor(this.#snapshot);
    return code.inFolder(folder).some((path) => code.factsAt(path)?.definitionsNamed('main').some(isMain));
  }

  /** Whether no other project can import a file. */
  #isClosed({ path, packageName, language }: FileFacts): boolean {
    return this.#closed.get(path, () => {
      const { closedFiles, programPackage, publicFiles, hides } = entryRulesOf(language);
      if (publicFiles?.test(path) || (hides === 'free' && language.conventions?.headers !== undefined)) return false;
      if (programPackage !== undefined && packageName === programPackage) return this.#startsIn(folderOf(path));
      if (closedFiles?.test(path)) return true;
      return projectFor(this.#snapshot).packageOf(path)?.isImportable === false;
    });
  }

  /** Whether a manifest names a file as a start, for more than the project's other packages. */
  #isEntryPoint({ path }: FileFacts, importers: FileFacts[]): boolean {
    const project = projectFor(this.#snapshot);
    const home = project.packageOf(path);
    if (home === undefined || !this.#entryPoints.get(home, () => new Set(home.entryPoints())).has(path)) return false;
    return home.isImportable || importers.every((each) => project.packageOf(each.path) === home);
  }

  /** A file that nothing imports is a leftover if it lies among imported ones, away from where programs start. */
  #isLeftOver({ path: own, language }: FileFacts): boolean {
    const snapshot = this.#snapshot;
    const project = projectFor(snapshot);
    const { code } = project;
    const folder = folderOf(own);
    if (!language.entries?.exportsByFile || /^(?:index|main)\./.test(lastPart(own))) return false;
    if (folder === project.packageOf(own)?.folder) return false;
    const others = code.inFolder(folder).filter((path) => path !== own && !isTestPath(path));
    const imported = others.filter((path) =>
      importersOf(snapshot, code.factsAt(path)!).some((each) => !isTestPath(each.path)),
    );
    return imported.length * 2 > others.length;
  }

  /** Whether something takes a file's exports without our seeing their names: a runtime, a framework, a loop. */
  isLoaded(file: FileFacts): boolean {
    const { loadedFiles, exportsByFile, loadsFiles } = entryRulesOf(file.language);
    if (!loadsFiles) return false;
    if (!this.#loaded.has(file.path)) {
      // Files may hand on each other's exports in a circle.
      this.#loaded.set(file.path, false);
      const importers = importersOf(this.#snapshot, file).filter(
        ({ path }) => !isTestPath(path) || isTestPath(file.path),
      );
      const handsOnAll = (each: Import): boolean =>
        each.binding.name === WILDCARD
          ? each.binding.has(Flag.Exported) && this.isLoaded(each.binding.file)
          : takesAll(each);
      this.#loaded.set(
        file.path,
        loadedFiles?.test(file.path) ||
          this.#isEntryPoint(file, importers) ||
          (importers.length === 0 && !this.#isLeftOver(file)) ||
          isNamedByPath(this.#snapshot, file) ||
          isInLoadedFolder(this.#snapshot, file) ||
          (exportsByFile === true && importsInto(this.#snapshot, file).some(handsOnAll)),
      );
    }
    return this.#loaded.get(file.path)!;
  }

  /** Whether an import offers its name to outsiders. */
  isHandedOn(binding: Definition): boolean {
    const { file } = binding;
    if (file.language.publicBy === 'default' && file.language.visibility === 'file') return true;
    return binding.has(Flag.Exported) && (!this.#isClosed(file) || this.isLoaded(file));
  }

  outsiderOf(definition: Definition): Outsider | undefined {
    const { file, name, kind } = definition;
    const { foundByName, hasNoReflection, reflected } = entryRulesOf(file.language);
    if (!this.isPublic(definition)) return undefined;
    if (!this.#isClosed(file)) return 'projects';
    if (hasNoReflection) return undefined;
    // A library that is handed a value can call any of its methods. A static one it has to look for.
    const isOnValue = !definition.has(Flag.Static) && !definition.has(Flag.Extends);
    const isFound =
      isMember(definition) && !isType(kind)
        ? isOnValue || foundByName?.test(name) !== false
        : foundByName?.test(name) || (reflected === 'declarations' && !isFunction(definition)) || this.isLoaded(file);
    return isFound ? 'frameworks' : undefined;
  }
}
