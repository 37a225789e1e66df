// How JavaScript and TypeScript find a module: by a relative path, an alias, or the name of a package.
import { isBuiltin } from 'node:module';
import { below, folderOf, foldersAbove, isWithin, joined, lastPart, relativeTo, stemOf } from '../paths.ts';
import { ALIASES_KEY } from '../scan/keys.ts';
import {
  dependency,
  type Ecosystem,
  filesOrNothing,
  type Imported,
  NOTHING,
  type Package,
  type SourceFile,
} from './ecosystem.ts';
import { type Manifests, tableOf, textsOf } from './manifests.ts';
import { MANIFEST, NpmPackages, PNPM_WORKSPACE, splitSpecifier, targetsIn } from './npm-packages.ts';
import { SCRIPT_ENDING, ScriptFiles } from './script-files.ts';
import { matchPattern, type TsConfig, TsConfigs } from './tsconfig.ts';

/** What a bundler turns into a text, an address or a table of class names. */
const ASSET = /\.(?:css|s[ac]ss|less|svg|png|jpe?g|gif|webp|avif|ico|woff2?|ttf|mp[34]|wasm)$|\?(?:raw|url|inline)\b/;
/** Aliases that frameworks set up themselves, in files that are programs or are generated. */
const USUAL_ALIAS = /^(?:(?:@@?|~~?|#)\/|~(?=\w)|\$(?=lib(?:\/|$)))/;

export class Npm implements Ecosystem {
  readonly #manifests: Manifests;
  readonly #packages: NpmPackages;
  readonly #configs: TsConfigs;
  readonly #files: ScriptFiles;

  constructor(manifests: Manifests) {
    this.#manifests = manifests;
    this.#packages = new NpmPackages(manifests, () => this.#files);
    this.#configs = new TsConfigs(manifests, (specifier, from) => {
      const [name, subpath] = splitSpecifier(specifier);
      const linked = this.#packages.linked(name, from);
      const match = linked && matchPattern(tableOf(linked.data.exports), subpath);
      return linked && joined(linked.folder, match?.fill(targetsIn(match.value)[0] ?? '') ?? subpath);
    });
    this.#files = new ScriptFiles(manifests, this.#configs);
  }

  resolve(written: string, { path }: SourceFile): Imported {
    if (ASSET.test(written)) {
      // `styles.css.ts` is a script.
      const script = written.startsWith('.') ? this.#relative(`${written}.ts`, path) : [];
      return script.length > 0 ? filesOrNothing(script) : dependency(written);
    }
    const specifier = written.replace(/(?<=.)\?.*/, '');
    return /^\.\.?(?:\/|$)/.test(specifier)
      ? filesOrNothing(this.#relative(specifier, path))
      : this.#bare(specifier, path);
  }

  #firstAt(places: string[], config?: TsConfig): string[] {
    for (const place of places) {
      const found = this.#files.at(place, config?.moduleSuffixes);
      if (found.length > 0) return found;
    }
    return [];
  }

  /** A path into a package's build output stands for the source. */
  #unbuilt(place: string): string[] {
    const manifest = this.#manifests.nearest(folderOf(place), MANIFEST);
    return manifest === undefined ? [] : this.#files.built(place, folderOf(manifest));
  }

  #relative(specifier: string, importer: string): string[] {
    const place = joined(folderOf(importer), specifier);
    // `./`, `..` and the like name a folder, though a file may have its name.
    const places = /(?:^|\/)\.{0,2}$/.test(specifier) ? [below(place, 'index'), place] : [place];
    const direct = this.#firstAt(places);
    if (direct.length > 0) return direct;
    const [config] = this.#configs.governing(importer);
    const roots = config?.rootDirs ?? [];
    const merged = roots
      .filter((root) => isWithin(place, root))
      .flatMap((root) => roots.map((other) => joined(other, relativeTo(root, place))));
    const found = this.#firstAt([place, ...merged], config);
    return found.length > 0 ? found : this.#unbuilt(place);
  }

  #throughConfigs(configs: TsConfig[], specifier: string): string[] {
    for (const config of configs) {
      const aliased = this.#configs.aliased(config, specifier);
      const based = config.baseUrl === undefined ? [] : [joined(config.baseUrl, specifier)];
      const found = this.#firstAt([...aliased, ...based], config);
      const sources = found.length > 0 ? found : aliased.flatMap((place) => this.#unbuilt(place));
      if (sources.length > 0) return sources;
    }
    return [];
  }

  #bare(specifier: string, importer: string): Imported {
    const configs = this.#configs.governing(importer);
    const aliased = this.#throughConfigs(configs, specifier);
    // Whether `util` is Node's or the project's `util.ts` depends on who builds.
    if (aliased.length > 0) return isBuiltin(specifier) ? NOTHING : filesOrNothing(aliased);
    if (isBuiltin(specifier) || /^(?:node|bun|npm|jsr|https?|cloudflare):/.test(specifier))
      return dependency(specifier);
    const around = this.#packages.around(importer);
    const own = specifier.startsWith('#') ? this.#subpathImport(specifier, importer) : undefined;
    if (own !== undefined) return own;
    const [name, subpath] = splitSpecifier(specifier);
    const linked = this.#packages.linked(name, importer);
    const offered = linked === undefined ? [] : this.#packages.offered(linked, subpath);
    if (offered.length > 0) return filesOrNothing(offered);
    const version = around.flatMap(({ versions }) => versions[name] ?? versions[typesOf(name)] ?? [])[0];
    const isOurs =
      linked !== undefined || /^(?:workspace|link|portal):/.test(String(version)) || this.#packages.mayBeBroken(name);
    if (version !== undefined && !isOurs) return configs.some((each) => each.isBroken) ? NOTHING : dependency(name);
    if (configs.some((each) => each.isBroken)) return NOTHING;
    const outer = this.#throughConfigs(this.#configs.outer(importer), specifier);
    const found = outer.length > 0 ? outer : this.#byCustom(specifier, importer, around[0]);
    // A workspace installs what any of its packages declares where all of them find it.
    const isHoisted = found.length === 0 && !isOurs && around.length > 0 && this.#packages.isDeclaredAnywhere(name);
    return isHoisted ? dependency(name) : filesOrNothing(found);
  }

  /** `#name`, which the nearest manifest's `imports` define. */
  #subpathImport(specifier: string, importer: string): Imported | undefined {
    const [home] = this.#packages.around(importer);
    const match = home && matchPattern(tableOf(home.data.imports), specifier);
    if (match === undefined) return undefined;
    const targets = targetsIn(match.value).map(match.fill);
    const found = targets.flatMap((each) => this.#files.built(joined(home.folder, each), home.folder));
    const other = targets.find((each) => !/^[.#]/.test(each));
    return found.length === 0 && other !== undefined
      ? this.#bare(other, importer)
      : filesOrNothing([...new Set(found)]);
  }

  /** What no manifest explains is most often a path from the package's folder or from its sources. */
  #byCustom(specifier: string, importer: string, home: Package | undefined): string[] {
    const top = home?.folder ?? '';
    const sources = foldersAbove(folderOf(importer)).filter(
      (folder) => isWithin(folder, top) && /^(?:src|app|lib)$/.test(lastPart(folder)),
    );
    const rest = specifier.replace(USUAL_ALIAS, '').replace(/^\//, '');
    // A single word is a library's name far more often than a file's.
    if (rest === specifier && !specifier.includes('/')) return [];
    const roots = new Set([...sources.slice(-1), below(top, 'src'), top]);
    const found = [...roots].map((root) => this.#files.at(joined(root, rest))).filter((each) => each.length > 0);
    if (found.length > 0 || home !== undefined) return found.length === 1 ? found[0] : [];
    // With no manifest to give its name, a package is known by a path inside it.
    const [, subpath] = splitSpecifier(specifier);
    return subpath === '.' ? [] : this.#files.at(joined('src', subpath));
  }

  specifierFor(target: SourceFile, importer: SourceFile): string {
    const [home] = this.#packages.around(target.path);
    const isOutside = home?.name !== undefined && !isWithin(importer.path, home.folder);
    const subpath = isOutside ? this.#packages.subpathFor(home, target.path) : undefined;
    const candidates = subpath === undefined ? [] : [home.name + subpath.slice(1)];
    const stem = target.path.replace(SCRIPT_ENDING, '');
    // Inside one package a relative path always holds. Across packages an alias is what the build expects.
    for (const config of home === this.#packages.around(importer.path)[0]
      ? []
      : this.#configs.governing(importer.path)) {
      for (const pattern of Object.keys(config.paths?.patterns ?? {})) {
        const [start] = (this.#configs.aliased(config, pattern)[0] ?? '').split('*');
        candidates.push(pattern.replace('*', () => stem.slice(start.length)));
      }
    }
    const leadsThere = (specifier: string): boolean => {
      const found = this.resolve(specifier, importer);
      return found.is === 'files' && found.paths.includes(target.path);
    };
    const relative = relativeTo(folderOf(importer.path), target.path);
    return candidates.find(leadsThere) ?? (relative.startsWith('../') ? relative : `./${relative}`);
  }

  lastPartsFor(path: string): string[] {
    const stem = stemOf(path);
    const around = this.#packages.around(path);
    // A pattern can stand for any folder on the way to an index file, and `.` or `..` for the nearest.
    const folders = stem === 'index' ? ['', '.', '..', ...folderOf(path).split('/')] : [lastPart(folderOf(path))];
    const offered = around.flatMap(({ name, folder, data }) => [
      name ?? '',
      lastPart(folder),
      ...[data.exports, data.imports].flatMap((each) => Object.keys(tableOf(each))),
    ]);
    const configs = this.#manifests.under(ALIASES_KEY).filter((each) => each.endsWith('.json'));
    const aliases = configs.flatMap((each) =>
      Object.entries(this.#configs.at(each).paths?.patterns ?? {}).flatMap(([key, targets]) => {
        // `~*` makes `~main` of `main`.
        if (key.includes('*')) return key.endsWith('/*') ? [] : key.replace('*', stem);
        return textsOf(targets).some((target) => [stem, ...folders, ...offered].includes(stemOf(target))) ? key : [];
      }),
    );
    return [stem, `~${stem}`, ...folders, ...offered, ...aliases].filter((each) => !each.includes('*')).map(lastPart);
  }

  /** A manifest with no name often only says what type of modules a folder holds. */
  packageOf(path: string): Package | undefined {
    const around = this.#packages.around(path);
    return around.find(({ data }) => Object.keys(data).join() !== 'type') ?? around[0];
  }

  manifestsOf(path: string): string[] {
    return [
      ...this.#configs.governing(path).flatMap((config) => config.sources),
      ...foldersAbove(folderOf(path)).flatMap((folder) => [below(folder, MANIFEST), below(folder, PNPM_WORKSPACE)]),
    ];
  }
}

/** The package that declares another's types. */
const typesOf = (name: string): string => `@types/${name.replace(/^@(.*)\//, '$1__')}`;
