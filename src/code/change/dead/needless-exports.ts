// Exports that no file imports, where each file is a module and says what it exports.
import { importsInto, lateImportersOf } from '../../graph/imports.ts';
import type { Import } from '../../resolve/imports.ts';
import { isTestPath } from '../../graph/test-code.ts';
import { isReference } from '../../graph/uses.ts';
import { languageOf } from '../../languages/choose.ts';
import { projectFor } from '../../project/project.ts';
import type { Definition, FileFacts } from '../../scan/facts.ts';
import { DEFAULT_EXPORT, Flag, Role, WILDCARD } from '../../scan/format.ts';
import type { IndexedFile, Snapshot } from '../../snapshot.ts';
import type { Exposure } from './exposure.ts';

export interface NeedlessExport {
  definition: Definition;
  /** The imports that export it again, in vain. They have to go with it. */
  reexports: Definition[];
}

const exportedNameOf = (each: Definition): string => (each.has(Flag.Default) ? DEFAULT_EXPORT : each.name);

/** Whether its file exports what an import brings in, and does nothing else with it. */
function isOnlyHandedOn(binding: Definition): boolean {
  const { file, name, number } = binding;
  return (
    binding.has(Flag.Exported) &&
    (name === DEFAULT_EXPORT ||
      file
        .occurrences(name)
        .every(({ role, scope }) => (role === Role.Import ? scope === number || scope === 0 : !isReference(role))))
  );
}

export function needlessExportsIn(snapshot: Snapshot, files: IndexedFile[], exposure: Exposure): NeedlessExport[] {
  /** A file that hands a name on takes it only if someone takes it from there. */
  function isTaken(file: FileFacts, name: string, asked = new Set<string>()): boolean {
    if (asked.size === asked.add(`${name} ${file.path}`).size) return false;
    const mayPick = (importer: FileFacts): boolean => name === DEFAULT_EXPORT || importer.findName(name) !== 0;
    const takes = ({ binding, taken }: Import): boolean => {
      if (binding.name === WILDCARD)
        return binding.has(Flag.Exported) && name !== DEFAULT_EXPORT && isTaken(binding.file, name, asked);
      if (taken === undefined) return mayPick(binding.file);
      return taken === name && (!isOnlyHandedOn(binding) || isTaken(binding.file, exportedNameOf(binding), asked));
    };
    return (
      importsInto(snapshot, file).some(takes) ||
      lateImportersOf(snapshot, file).some(mayPick) ||
      exposure.isLoaded(file)
    );
  }

  return files.flatMap((indexed) => {
    const { path } = indexed;
    if (!languageOf(path, new Uint8Array()).entries?.exportsByFile) return [];
    const file = snapshot.facts(indexed);
    if (file.language.entries?.publicFiles?.test(path) || projectFor(snapshot).packageOf(path) === undefined) return [];
    // Of test code, only the helpers are imported. A runner or a reader takes the rest.
    if (isTestPath(path) && importsInto(snapshot, file).length === 0) return [];
    return file
      .definitions()
      .filter(
        (each) =>
          each.parent === undefined &&
          each.has(Flag.Exported) &&
          !each.has(Flag.Assigned | Flag.Bodiless) &&
          each.name !== WILDCARD &&
          !isTaken(file, exportedNameOf(each)),
      )
      .map((definition) => ({
        definition,
        reexports: importsInto(snapshot, file).flatMap(({ binding, taken }) =>
          taken === exportedNameOf(definition) ? binding : [],
        ),
      }));
  });
}
