// C# projects: which others each refers to, and the usings that it gives all of its files.
import { Memo } from '../lookup.ts';
import { below, folderOf, foldersAbove, joined, lastPart, withoutEnding } from '../paths.ts';
import type { CodeFiles } from './code-files.ts';
import { filesDeclaring } from './declared-packages.ts';
import { type Ecosystem, type Imported, type LinkedPackage, mayReach, type SourceFile } from './ecosystem.ts';
import { childrenOf, type Manifests, textOf, textsOf, valueAt } from './manifests.ts';

const SHARED = ['Directory.Build.props', 'Directory.Build.targets'];
const IMPLICIT = ['System', 'System/IO', 'System/Linq', 'System/Collections/Generic', 'System/Threading/Tasks'];

/** `<Using Include="A.B" Alias="C" />`, with `/` between the parts of its path. */
export interface ProjectUsing {
  path: string;
  alias?: string;
  isStatic?: boolean;
}

export interface DotnetPackage extends LinkedPackage {
  usings: ProjectUsing[];
}

export class Dotnet implements Ecosystem {
  readonly #manifests: Manifests;
  readonly #code: CodeFiles;
  readonly #packages = new Memo<string, DotnetPackage>();
  #byFolder: Map<string, string[]> | undefined;

  constructor(manifests: Manifests, code: CodeFiles) {
    this.#manifests = manifests;
    this.#code = code;
  }

  #projectsIn(folder: string): string[] {
    if (this.#byFolder === undefined) {
      this.#byFolder = new Map();
      for (const path of this.#manifests.named('*.csproj'))
        this.#byFolder.set(folderOf(path), [...(this.#byFolder.get(folderOf(path)) ?? []), path]);
    }
    return this.#byFolder.get(folder) ?? [];
  }

  /** A project's own file, and those that every project below them takes in. */
  #sourcesOf(manifest: string): string[] {
    const shared = foldersAbove(folderOf(manifest)).flatMap((folder) => SHARED.map((name) => below(folder, name)));
    const sources = new Set([
      ...this.#projectsIn(folderOf(manifest)),
      ...shared.filter((each) => this.#manifests.has(each)),
    ]);
    for (const source of sources) {
      for (const each of childrenOf(this.#manifests.read(source)?.Project, 'Import')) {
        const written = textOf(valueAt(each, 'Project'))?.replace('$(MSBuildThisFileDirectory)', '') ?? '';
        if (this.#manifests.has(joined(folderOf(source), written))) sources.add(joined(folderOf(source), written));
      }
    }
    return [...sources];
  }

  #at(manifest: string): DotnetPackage {
    return this.#packages.get(manifest, () => {
      const folder = folderOf(manifest);
      const projects = this.#sourcesOf(manifest).map((each) => this.#manifests.read(each)?.Project);
      const sections = projects.flatMap((each) => [
        each,
        ...childrenOf(each, 'Choose', 'When'),
        ...childrenOf(each, 'Choose', 'Otherwise'),
      ]);
      const items = (kind: string): unknown[] => sections.flatMap((each) => childrenOf(each, 'ItemGroup', kind));
      const included = (kind: string): string[] =>
        items(kind).flatMap((each) => textOf(valueAt(each, 'Include'))?.split(';') ?? []);
      const property = (name: string): string | undefined =>
        textsOf(sections.flatMap((each) => childrenOf(each, 'PropertyGroup', name)))[0]?.toLowerCase();
      const referred = included('ProjectReference');
      // A path may start with a property, and its letter case counts only on some systems. The file's name tells.
      const byName = (written: string): string[] =>
        this.#manifests
          .named('*.csproj')
          .filter((each) => lastPart(each).toLowerCase() === lastPart(joined('', written)).toLowerCase());
      const linked = referred.map((each) =>
        this.#manifests.has(joined(folder, each)) ? [joined(folder, each)] : byName(each),
      );
      const libraries = [...included('PackageReference'), ...included('Reference')].map((each) =>
        each.replace(/,.*/, ''),
      );
      const sdk = textOf(valueAt(projects[0], 'Sdk')) ?? '';
      const imports = projects
        .flatMap((each) => childrenOf(each, 'Import'))
        .map((each) => textOf(valueAt(each, 'Project')) ?? '');
      const isProgram = property('OutputType')?.endsWith('exe') || /\.(?:Web|Worker|BlazorWebAssembly)$/.test(sdk);
      return {
        ecosystem: 'dotnet',
        folder,
        manifest,
        name: withoutEnding(lastPart(manifest)),
        isImportable: !isProgram && property('IsPackable') !== 'false',
        isOpen:
          projects.includes(undefined) ||
          linked.some((each) => each.length === 0) ||
          included('Compile').some((each) => /\.\.|\$/.test(each)) ||
          imports.some((each) => /\.projitems$|\$\((?!MSBuild|\[MSBuild)/.test(each)),
        dependencies: new Set([...libraries, ...linked.flat().map((each) => withoutEnding(lastPart(each)))]),
        links: () =>
          [...linked.flat(), ...libraries.flatMap((each) => byName(`${each}.csproj`))].map((each) =>
            this.#at(this.#projectsIn(folderOf(each))[0] ?? each),
          ),
        entryPoints: () =>
          isProgram && this.#manifests.has(below(folder, 'Program.cs')) ? [below(folder, 'Program.cs')] : [],
        usings: [
          ...(/^(?:enable|true)$/.test(property('ImplicitUsings') ?? '') ? IMPLICIT : []).map((path) => ({ path })),
          ...items('Using').flatMap((each) => {
            const path = textOf(valueAt(each, 'Include'))?.replaceAll('.', '/');
            return path === undefined
              ? []
              : [
                  {
                    path,
                    alias: textOf(valueAt(each, 'Alias')),
                    isStatic: /^true$/i.test(String(valueAt(each, 'Static'))),
                  },
                ];
          }),
        ],
      };
    });
  }

  packageOf(path: string): DotnetPackage | undefined {
    const [manifest] = foldersAbove(folderOf(path)).flatMap((folder) => this.#projectsIn(folder));
    return manifest === undefined ? undefined : this.#at(manifest);
  }

  resolve(specifier: string, importer: SourceFile): Imported {
    return filesDeclaring(this.#code, specifier, importer);
  }

  /** A file can hold several namespaces, so only a definition has a path. */
  specifierFor(): undefined {}

  canSee(user: string, target: string): boolean {
    return mayReach(this.packageOf(user), this.packageOf(target));
  }

  manifestsOf(path: string): string[] {
    const home = this.packageOf(path);
    return home === undefined ? [] : this.#sourcesOf(home.manifest);
  }
}
