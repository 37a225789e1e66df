// Exports that no file imports, where each file is a module and says what it exports.
import { type Import, importsInto } from '../../graph/imports.ts';
import { isTestPath } from '../../graph/test-code.ts';
import { languageOf } from '../../languages/choose.ts';
import { projectFor } from '../../project/project.ts';
import type { Definition, FileFacts } from '../../scan/facts.ts';
import { DEFAULT_EXPORT, Flag, WILDCARD } from '../../scan/format.ts';
import type { IndexedFile, Snapshot } from '../../snapshot.ts';
import type { Exposure } from './exposure.ts';

export function needlessExportsIn(snapshot: Snapshot, files: IndexedFile[], exposure: Exposure): Definition[] {
  /** A file that hands on all of another's names takes one only if someone takes it from there. */
  function isTaken(file: FileFacts, name: string, asked = new Set<string>()): boolean {
    if (asked.size === asked.add(file.path).size) return false;
    const takes = ({ binding, taken }: Import): boolean => {
      if (binding.name === WILDCARD) return binding.has(Flag.Exported) && isTaken(binding.file, name, asked);
      return taken === undefined ? name === DEFAULT_EXPORT || binding.file.findName(name) !== 0 : taken === name;
    };
    return importsInto(snapshot, file).some(takes) || exposure.isLoaded(file);
  }

  return files.flatMap((indexed) => {
    const { path } = indexed;
    if (isTestPath(path) || !languageOf(path, new Uint8Array()).entries?.exportsByFile) return [];
    const file = snapshot.facts(indexed);
    if (file.language.entries?.publicFiles?.test(path) || projectFor(snapshot).packageOf(path) === undefined) return [];
    return file
      .definitions()
      .filter(
        (each) =>
          each.parent === undefined &&
          each.has(Flag.Exported) &&
          !each.has(Flag.Assigned | Flag.Bodiless) &&
          each.name !== WILDCARD,
      )
      .filter((each) => !isTaken(file, each.has(Flag.Default) ? DEFAULT_EXPORT : each.name));
  });
}
