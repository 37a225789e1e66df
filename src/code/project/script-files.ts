// From a path that a script or its manifest writes to the files that it stands for: endings, index files, and the
// sources of what a build puts out.
import { Memo } from '../lookup.ts';
import { below, folderOf, isWithin, joined, relativeTo } from '../paths.ts';
import { type Manifests, textOf } from './manifests.ts';
import type { TsConfigs } from './tsconfig.ts';

export const SCRIPT_ENDING = /(?:\.d)?\.[cm]?[jt]sx?$/;
const ENDINGS = ['.ts', '.tsx', '.js', '.jsx', '.mjs', '.mts', '.cjs', '.cts', '.vue', '.svelte', '.json'];
/** TypeScript has a file imported by the name that it will have once compiled. */
const WRITTEN_AS: Record<string, string[]> = {
  '.js': ['.ts', '.tsx', '.js', '.jsx'],
  '.jsx': ['.tsx', '.jsx'],
  '.mjs': ['.mts', '.mjs'],
  '.cjs': ['.cts', '.cjs'],
};
/** React Native's bundler takes the file for the platform that it builds. */
const PLATFORMS = ['.ios', '.android', '.native', '.web'];
const BUILD_CONFIGS = ['tsconfig.json', 'tsconfig.build.json', 'tsconfig.lib.json'];
const OUTPUT_FOLDER = /^(?:dist|build|lib|out|output|esm?|cjs|umd|types|typings)(?:[-_.]\w+)?$/;
const SOURCE_FOLDERS = ['src', 'source', 'lib', ''];

/** How the path of a built file's source may end, where the path is another machine's and no package is known. */
export function sourceEndsOf(path: string): string[] {
  const parts = path.split('/');
  const output = parts.findLastIndex((part) => OUTPUT_FOLDER.test(part));
  if (output < 0 || parts.includes('node_modules')) return [];
  const [, stem, ending] = /^(.*)(\.\w+)$/.exec(parts.slice(output + 1).join('/')) ?? [];
  return WRITTEN_AS[ending]?.map((each) => stem + each) ?? [];
}

export class ScriptFiles {
  readonly #manifests: Manifests;
  readonly #configs: TsConfigs;
  readonly #known = new Memo<string, string[]>();

  constructor(manifests: Manifests, configs: TsConfigs) {
    this.#manifests = manifests;
    this.#configs = configs;
  }

  /** The first file with one of the endings, and the declarations that stand beside it. */
  #withEnding(stem: string, endings: string[], declared = '.d.ts'): string[] {
    const found = endings.find((ending) => this.#manifests.has(stem + ending));
    const isTyped = found?.includes('ts') || !this.#manifests.has(stem + declared);
    return [...(found === undefined ? [] : [stem + found]), ...(isTyped ? [] : [stem + declared])];
  }

  #asFile(path: string, suffixes: string[]): string[] {
    const ending = /\.[cm]?jsx?$/.exec(path)?.[0] ?? '';
    if (ending in WRITTEN_AS) {
      const declared = `.d${WRITTEN_AS[ending][0].replace('x', '')}`;
      const found = this.#withEnding(path.slice(0, -ending.length), WRITTEN_AS[ending], declared);
      if (found.length > 0) return found;
    }
    // A script with no ending is imported by its name only if nothing else answers to that.
    const isExact = this.#manifests.has(path);
    if (isExact && /\.\w+$/.test(path)) return [path];
    const found = ['', ...suffixes].flatMap((suffix) => this.#withEnding(path + suffix, ENDINGS));
    return found.length === 0 && isExact ? [path] : found;
  }

  /** As a file, then as a folder. */
  at(path: string, suffixes = PLATFORMS): string[] {
    return this.#known.get(`${suffixes === PLATFORMS ? '' : suffixes.join()}:${path}`, () => {
      const others = suffixes.filter(Boolean);
      const file = path === '' ? [] : this.#asFile(path, others);
      if (file.length > 0) return file;
      const manifest = this.#manifests.read(below(path, 'package.json'));
      const main = textOf(manifest?.module ?? manifest?.main ?? manifest?.types);
      const named = main === undefined ? [] : this.built(joined(path, main), path);
      return named.length > 0 ? named : this.#asFile(below(path, 'index'), others);
    });
  }

  #fileOrIndex(path: string): string[] {
    const file = this.#asFile(path, PLATFORMS);
    return file.length > 0 ? file : this.#asFile(below(path, 'index'), PLATFORMS);
  }

  /** Where the source of a built file may be, the likeliest first. `home` is the folder of its package. */
  sourcePlaces(path: string, home: string): string[] {
    const stem = path.replace(SCRIPT_ENDING, '');
    const places: string[] = [];
    for (const name of BUILD_CONFIGS.filter((each) => this.#manifests.has(below(home, each)))) {
      const { outDir, declarationDir, rootDir, included } = this.#configs.at(below(home, name));
      const roots = rootDir === undefined ? [...(included ?? []), home] : [rootDir];
      for (const output of [outDir, declarationDir]) {
        if (output !== undefined && isWithin(stem, output))
          places.push(...roots.map((root) => joined(root, relativeTo(output, stem))));
      }
    }
    // A bundler's settings are a program. But its output mirrors the sources, below a folder or two of its own.
    const parts = relativeTo(home, stem).split('/');
    if (!OUTPUT_FOLDER.test(parts[0])) return places;
    for (let skipped = 1; skipped <= Math.min(parts.length, 3); skipped++) {
      const rest = parts.slice(skipped).join('/');
      places.push(...SOURCE_FOLDERS.map((folder) => joined(below(home, folder), rest)));
    }
    return places;
  }

  /** The file at a path, and the source that it is built from. Built files are seldom in the tree. */
  built(path: string, home: string): string[] {
    const itself = this.#fileOrIndex(path);
    // A folder called `lib` or `types` often holds sources.
    if (itself.some((each) => /(?<!\.d)\.[cm]?tsx?$/.test(each))) return itself;
    for (const place of this.sourcePlaces(path, home)) {
      const source = this.#fileOrIndex(place);
      if (source.length > 0 && (itself.length === 0 || folderOf(source[0]) !== home))
        return [...new Set([...source, ...itself])];
    }
    return itself;
  }
}
