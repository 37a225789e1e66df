// The project's packages, and how an import finds a file. Manifests are read from the snapshot, each when it is first
// needed, and no build tool runs.
import { Memo, perSnapshot } from '../lookup.ts';
import { folderOf } from '../paths.ts';
import type { Snapshot } from '../snapshot.ts';
import { CodeFiles } from './code-files.ts';
import type { Ecosystem, EcosystemName, Imported, Package, SourceFile } from './ecosystem.ts';
import { Loose } from './loose.ts';
import { Manifests, type Problem } from './manifests.ts';
import { Npm } from './npm.ts';

export type { Imported, Package, Problem, SourceFile };

export class Project {
  readonly code: CodeFiles;
  private readonly ecosystems: Partial<Record<EcosystemName, Ecosystem>>;
  private readonly loose: Ecosystem;
  private readonly manifests: Manifests;
  private readonly imports = new Memo<string, Imported>();

  constructor(snapshot: Snapshot) {
    const manifests = (this.manifests = new Manifests(snapshot));
    const code = (this.code = new CodeFiles(snapshot));
    this.loose = new Loose(code);
    this.ecosystems = { npm: new Npm(manifests) };
  }

  private ecosystemOf({ language }: SourceFile): Ecosystem {
    return (language.ecosystem && this.ecosystems[language.ecosystem]) ?? this.loose;
  }

  /** `specifier` is as the facts keep it: as written where that is a string, and else with `/` between its parts. */
  resolve(specifier: string, importer: SourceFile): Imported {
    return this.imports.get(`${importer.path}:${specifier}`, () =>
      this.ecosystemOf(importer).resolve(specifier, importer),
    );
  }

  /** What `importer` would write to import `target`, in the form that `resolve` takes. A relative path has its ending. */
  specifierFor(target: SourceFile, importer: SourceFile): string | undefined {
    return this.ecosystemOf(importer).specifierFor(target, importer);
  }

  /** The package that a file of code is built in. */
  packageOf(path: string): Package | undefined {
    const file = this.code.factsAt(path);
    return file && this.ecosystemOf(file).packageOf(path);
  }

  /** False only on proof that the build keeps all that `target` declares from `user`. */
  canSee(user: SourceFile, target: SourceFile): boolean {
    if (user.path === target.path || user.language.ecosystem !== target.language.ecosystem) return true;
    return this.ecosystemOf(user).canSee?.(user.path, target.path) ?? true;
  }

  /** The broken manifests that decide what the imports of these files mean or, given none, of any file. */
  problems(files: Iterable<SourceFile> = this.allFiles()): Problem[] {
    const byFolder = new Map([...files].map((file) => [`${file.language.ecosystem}:${folderOf(file.path)}`, file]));
    const paths = new Set([...byFolder.values()].flatMap((file) => this.ecosystemOf(file).manifestsOf(file.path)));
    return [...paths].sort().flatMap((path) => this.manifests.problemIn(path) ?? []);
  }

  private allFiles(): SourceFile[] {
    const { snapshot } = this.code;
    return [...snapshot.files()].map((file) => snapshot.facts(file));
  }
}

export const projectFor = perSnapshot((snapshot) => new Project(snapshot));
