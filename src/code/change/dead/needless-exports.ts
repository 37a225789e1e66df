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
  /** Handing a name on takes it only if someone takes it from there. */
  function isTaken(file: FileFacts, name: string, asked = new Set<string>()): boolean {
    if (exposure.isLoaded(file)) return true;
    if (asked.size === asked.add(`${name} ${file.path}`).size) return false;
    return importsInto(snapshot, file).some(({ binding, taken }: Import) => {
      const isHandedOn = binding.has(Flag.Exported) && binding.file.occurrences(binding.name).length === 1;
      if (binding.name === WILDCARD) return binding.has(Flag.Exported) && isTaken(binding.file, name, asked);
      if (taken === undefined) return name === DEFAULT_EXPORT || binding.file.findName(name) !== 0;
      return taken === name && (!isHandedOn || isTaken(binding.file, binding.name, asked));
    });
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
