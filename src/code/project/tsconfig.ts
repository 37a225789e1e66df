// What `tsconfig.json` and `jsconfig.json` say about imports, with the files that they extend merged in.
import { Memo } from '../lookup.ts';
import { below, folderOf, isWithin, joined } from '../paths.ts';
import { listOf, type Manifests, tableOf, textOf, textsOf, valueAt } from './manifests.ts';

const CONFIG_NAMES = ['tsconfig.json', 'jsconfig.json'];

/** Every path in it is relative to the project's root. */
export interface TsConfig {
  /** It and the files that it extends. */
  sources: string[];
  /** One of those does not parse, so any import may have an alias that we do not know. */
  isBroken: boolean;
  baseUrl?: string;
  paths?: { patterns: Record<string, unknown>; folder: string };
  rootDir?: string;
  rootDirs?: string[];
  outDir?: string;
  declarationDir?: string;
  moduleSuffixes?: string[];
  /** The folders and files that `include` and `files` start from. */
  included?: string[];
  references: string[];
}

const FOLDER_OPTIONS = ['baseUrl', 'rootDir', 'outDir', 'declarationDir'] as const;
const OWN_FOLDER = '${configDir}';

/**
 * The value of the key that matches best, with what its `*` stands for. An exact key wins, and then the longest start.
 * TypeScript's `paths` and Node's `exports` and `imports` agree on this.
 */
export function matchPattern(
  patterns: Record<string, unknown>,
  text: string,
): { value: unknown; fill: (target: string) => string } | undefined {
  if (Object.hasOwn(patterns, text)) return { value: patterns[text], fill: (target) => target };
  const [best] = Object.keys(patterns)
    .map((key) => key.split('*'))
    .filter(
      ([start, end]) =>
        end !== undefined && text.length >= start.length + end.length && text.startsWith(start) && text.endsWith(end),
    )
    .sort((a, b) => b[0].length - a[0].length || b[1].length - a[1].length);
  if (best === undefined) return undefined;
  const star = text.slice(best[0].length, text.length - best[1].length);
  return { value: patterns[best.join('*')], fill: (target) => target.split('*').join(star) };
}

export class TsConfigs {
  readonly #manifests: Manifests;
  readonly #inPackage: (specifier: string, from: string) => string | undefined;
  readonly #configs = new Memo<string, TsConfig>();

  /** `inPackage` gives the path that a specifier has inside one of the project's own packages. */
  constructor(manifests: Manifests, inPackage: (specifier: string, from: string) => string | undefined) {
    this.#manifests = manifests;
    this.#inPackage = inPackage;
  }

  at(path: string): TsConfig {
    return this.#configs.get(path, () => {
      const references = listOf(this.#manifests.read(path)?.references).flatMap(
        (each) => this.#configAt(joined(folderOf(path), textOf(valueAt(each, 'path')) ?? '')) ?? [],
      );
      const config: TsConfig = { sources: [], isBroken: false, references };
      this.#merge(path, config, folderOf(path));
      return config;
    });
  }

  #configAt(path: string | undefined): string | undefined {
    return path === undefined
      ? undefined
      : [path, `${path}.json`, below(path, CONFIG_NAMES[0])].find((each) => this.#manifests.has(each));
  }

  #merge(path: string, config: TsConfig, home: string): void {
    if (config.sources.includes(path)) return;
    config.sources.push(path);
    const data = this.#manifests.read(path);
    if (data === undefined) return void (config.isBroken = true);
    const folder = folderOf(path);
    // A base that is not in the tree comes from a library or a generator. What it would alias then leads to nothing.
    for (const base of textsOf(data.extends)) {
      const found = this.#configAt(base.startsWith('.') ? joined(folder, base) : this.#inPackage(base, path));
      if (found !== undefined) this.#merge(found, config, home);
    }
    const placed = (written: string): string =>
      written.startsWith(OWN_FOLDER) ? joined(home, `.${written.slice(OWN_FOLDER.length)}`) : joined(folder, written);
    const options = tableOf(data.compilerOptions);
    for (const option of FOLDER_OPTIONS) {
      const written = options[option];
      if (written !== undefined) config[option] = typeof written === 'string' ? placed(written) : undefined;
    }
    if (options.paths !== undefined) config.paths = { patterns: tableOf(options.paths), folder };
    if (options.rootDirs !== undefined) config.rootDirs = textsOf(options.rootDirs).map(placed);
    if (options.moduleSuffixes !== undefined) config.moduleSuffixes = textsOf(options.moduleSuffixes);
    if (data.include !== undefined || data.files !== undefined)
      config.included = [...textsOf(data.include), ...textsOf(data.files)].map((glob) =>
        placed(glob.replace(/[^/]*[*?].*/, '')),
      );
  }

  /** The configs that may hold for a file, the likeliest first. The nearest may only refer to the ones that do. */
  governing(path: string): TsConfig[] {
    const nearest = this.#manifests.nearest(folderOf(path), ...CONFIG_NAMES);
    if (nearest === undefined) return [];
    const own = this.at(nearest);
    const includes = ({ included, sources }: TsConfig): boolean =>
      (included ?? [folderOf(sources[0])]).some((each) => isWithin(path, each));
    const referred = own.references.map((each) => this.at(each)).filter(includes);
    return includes(own) ? [own, ...referred] : [...referred, own];
  }

  /** The configs above the nearest. They hold for what the files that they include import. */
  outer(path: string): TsConfig[] {
    const found: TsConfig[] = [];
    for (let folder = folderOf(path); ;) {
      const next = this.#manifests.nearest(folder, ...CONFIG_NAMES);
      if (next === undefined) break;
      found.push(this.at(next));
      if (folderOf(next) === '') break;
      folder = folderOf(folderOf(next));
    }
    return found.slice(1);
  }

  /** Where a config's `paths` send a specifier, in the order in which they are tried. */
  aliased({ paths, baseUrl, sources }: TsConfig, specifier: string): string[] {
    const match = paths && matchPattern(paths.patterns, specifier);
    return textsOf(match?.value).map((target) =>
      target.startsWith(OWN_FOLDER)
        ? joined(folderOf(sources[0]), `.${match!.fill(target.slice(OWN_FOLDER.length))}`)
        : joined(baseUrl ?? paths!.folder, match!.fill(target)),
    );
  }
}
