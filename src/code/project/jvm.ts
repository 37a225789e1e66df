// Maven's and Gradle's modules. Two modules may declare the same class, and each sees only the modules that it names.
import { Memo } from '../lookup.ts';
import { below, folderOf, foldersAbove, joined, lastPart, relativeTo } from '../paths.ts';
import type { CodeFiles } from './code-files.ts';
import { filesDeclaring } from './declared-packages.ts';
import { type Ecosystem, type Imported, type LinkedPackage, mayReach, type SourceFile } from './ecosystem.ts';
import { childrenOf, type Manifests, textsOf } from './manifests.ts';

const POM = 'pom.xml';
const GRADLE = ['build.gradle.kts', 'build.gradle'];
const GRADLE_SETTINGS = ['settings.gradle.kts', 'settings.gradle'];
const MAX_PARENTS = 16;

const textIn = (element: unknown, ...path: string[]): string | undefined => textsOf(childrenOf(element, ...path))[0];

export class Jvm implements Ecosystem {
  readonly #manifests: Manifests;
  readonly #code: CodeFiles;
  readonly #packages = new Memo<string, LinkedPackage>();
  #artifacts: Map<string | undefined, string[]> | undefined;

  constructor(manifests: Manifests, code: CodeFiles) {
    this.#manifests = manifests;
    this.#code = code;
  }

  #at(manifest: string): LinkedPackage {
    return this.#packages.get(manifest, () =>
      lastPart(manifest) === POM ? this.#readPom(manifest) : this.#readGradle(manifest),
    );
  }

  #pomsOf(artifact: string | undefined): string[] {
    if (this.#artifacts === undefined) {
      this.#artifacts = new Map();
      for (const pom of this.#manifests.named(POM)) {
        const its = textIn(this.#manifests.read(pom)?.project, 'artifactId');
        this.#artifacts.set(its, [...(this.#artifacts.get(its) ?? []), pom]);
      }
    }
    return this.#artifacts.get(artifact) ?? [];
  }

  #readPom(manifest: string): LinkedPackage {
    const own = this.#manifests.read(manifest)?.project;
    const lineage = [own];
    while (lineage.length < MAX_PARENTS) {
      const parent = textIn(lineage.at(-1), 'parent', 'artifactId');
      const [pom] = parent === undefined ? [] : this.#pomsOf(parent);
      if (pom === undefined) break;
      lineage.push(this.#manifests.read(pom)?.project);
    }
    const sections = lineage.flatMap((pom) => [pom, ...childrenOf(pom, 'profiles', 'profile')]);
    const named = sections.flatMap((each) => textsOf(childrenOf(each, 'dependencies', 'dependency', 'artifactId')));
    const plugins = sections.flatMap((each) => textsOf(childrenOf(each, 'build', 'plugins', 'plugin', 'artifactId')));
    const hasOtherSources =
      plugins.includes('build-helper-maven-plugin') ||
      sections.some((each) => textIn(each, 'build', 'sourceDirectory')?.includes('..'));
    return {
      ecosystem: 'jvm',
      folder: folderOf(manifest),
      manifest,
      name: textIn(own, 'artifactId'),
      isImportable: textIn(own, 'packaging') !== 'war' && !plugins.includes('spring-boot-maven-plugin'),
      isOpen: hasOtherSources || named.some((each) => each.includes('${')) || this.#pomsOf(undefined).length > 0,
      dependencies: new Set(named),
      links: () => named.flatMap((each) => this.#pomsOf(each)).map((pom) => this.#at(pom)),
      entryPoints: () => [],
    };
  }

  /** A build script is a program, and plugins add to it. What it plainly names is a hint, and never all. */
  #readGradle(manifest: string): LinkedPackage {
    const folder = folderOf(manifest);
    const text = this.#manifests.text(manifest);
    const top = folderOf(this.#manifests.nearest(folder, ...GRADLE_SETTINGS) ?? manifest);
    const paths = [
      ...[...text.matchAll(/\bproject\(\s*(?:path\s*[:=]\s*)?['"]:([\w:.-]+)/g)].map(([, path]) =>
        path.replaceAll(':', '/'),
      ),
      ...[...text.matchAll(/\bprojects\.([\w.]+)/g)].flatMap(([, path]) =>
        [path, path.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)].map((each) =>
          each.replaceAll('.', '/'),
        ),
      ),
    ];
    const linked = paths
      .flatMap((path) => GRADLE.map((name) => below(joined(top, path), name)))
      .filter((each) => this.#manifests.has(each));
    const nameAt = (each: string): string => `:${relativeTo(top, folderOf(each)).replaceAll('/', ':')}`;
    const artifacts = [...text.matchAll(/['"][\w.-]+:([\w.-]+)(?::[^'"]*)?['"]/g)].map(([, artifact]) => artifact);
    return {
      ecosystem: 'jvm',
      folder,
      manifest,
      name: nameAt(manifest),
      isImportable: /publish|java-library/i.test(text) || !/\bapplication\b|spring\w*\.boot/.test(text),
      isOpen: true,
      dependencies: new Set([...linked.map(nameAt), ...artifacts]),
      links: () => linked.map((each) => this.#at(each)),
      entryPoints: () => [],
    };
  }

  packageOf(path: string): LinkedPackage | undefined {
    const manifest = this.#manifests.nearest(folderOf(path), POM, ...GRADLE);
    return manifest === undefined ? undefined : this.#at(manifest);
  }

  resolve(specifier: string, importer: SourceFile): Imported {
    return filesDeclaring(this.#code, specifier, importer);
  }

  specifierFor({ path }: SourceFile): string | undefined {
    return this.#code.factsAt(path)?.packageName;
  }

  canSee(user: string, target: string): boolean {
    const [from, to] = [user, target].map((path) => this.packageOf(path));
    const isIn = (path: string, home: LinkedPackage | undefined, set: string): boolean =>
      home !== undefined && path.startsWith(below(home.folder, `src/${set}/`));
    if (from === to && isIn(target, to, 'test') && isIn(user, from, 'main')) return false;
    // What lies outside a module's sources, as a script or a sample does, is not built by it.
    return !(isIn(user, from, 'main') || isIn(user, from, 'test')) || mayReach(from, to);
  }

  manifestsOf(path: string): string[] {
    return foldersAbove(folderOf(path)).map((folder) => below(folder, POM));
  }
}
