// What every ecosystem's reader answers. `project.ts` picks the reader by a file's language.
import type { Language } from '../languages/language.ts';
import type { FileFacts } from '../scan/facts.ts';

export type EcosystemName = NonNullable<Language['ecosystem']>;

/** A file of code. It need not be in the snapshot any more. */
export type SourceFile = Pick<FileFacts, 'path' | 'language'>;

/** Where an import leads. `nothing` is no proof: a tool that we do not read may still lead it to the project's files. */
export type Imported =
  | {
      is: 'files';
      paths: string[];
      /** The folders that are the module, or hold the modules below it. A package can be a folder with no file. */
      folders?: string[];
    }
  | { is: 'dependency'; name: string }
  | { is: 'nothing' };

export const NOTHING: Imported = { is: 'nothing' };
export const dependency = (name: string): Imported => ({ is: 'dependency', name });
export const filesOrNothing = (paths: string[]): Imported => (paths.length > 0 ? { is: 'files', paths } : NOTHING);

export interface Package {
  ecosystem: EcosystemName;
  folder: string;
  manifest: string;
  name: string | undefined;
  /** Code outside the project can import it: it is neither private nor only a program. */
  isImportable: boolean;
  /** The names of all that it declares it needs, the project's own packages included. */
  dependencies: ReadonlySet<string>;
  /** The source files that its manifest names as programs, or as what others import. */
  entryPoints(): string[];
}

/** A package whose build shows it only the code of the packages that it names. */
export interface LinkedPackage extends Package {
  /** The project's packages that it names. */
  links(): LinkedPackage[];
  /** Something that we do not read may give it more: a script, a property, a manifest that is broken. */
  isOpen: boolean;
}

export interface Ecosystem {
  /** `specifier` is as the facts keep it, with `/` between its parts. */
  resolve(specifier: string, importer: SourceFile): Imported;
  specifierFor(target: SourceFile, importer: SourceFile): string | undefined;
  /** Where an import need not end in the name of the file or of its folder. */
  lastPartsFor?(path: string): string[];
  packageOf(path: string): Package | undefined;
  /** The manifests that decide what a file's imports mean, broken ones included. */
  manifestsOf(path: string): string[];
  /** Whether a loader that goes by names takes `path` for this type. */
  isLoadedByName?(specifier: string, path: string): boolean;
  /** False only where the build keeps `target` from `user`. */
  canSee?(user: string, target: string): boolean;
}

export const isLinked = (each: Package): each is LinkedPackage => 'links' in each;

const closures = new WeakMap<LinkedPackage, Set<LinkedPackage>>();

/** A package, those that it names, and so on. */
export function linkedFrom(start: LinkedPackage): Set<LinkedPackage> {
  let reached = closures.get(start);
  if (reached === undefined) {
    closures.set(start, (reached = new Set([start])));
    for (const each of reached) for (const next of each.links()) reached.add(next);
  }
  return reached;
}

export function mayReach(user: LinkedPackage | undefined, target: LinkedPackage | undefined): boolean {
  if (user === undefined || target === undefined || user === target) return true;
  const reached = linkedFrom(user);
  return reached.has(target) || [...reached].some((each) => each.isOpen);
}
