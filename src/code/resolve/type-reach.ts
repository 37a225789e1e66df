// Which files can have a value of a type. Where types exist only for the compiler, one reaches a file through its imports
// or not at all, so an unknown `props.id` is no use of the `id` of a component that the file never imports.
import { importerNamesOf } from '../graph/imports.ts';
import { type Edge, walk } from '../graph/walk.ts';
import { wordsOf } from '../languages/language.ts';
import { filesWith, Memo, perSnapshot } from '../lookup.ts';
import { projectFor } from '../project/project.ts';
import { Definition, FileFacts, type Occurrence } from '../scan/facts.ts';
import { importerMark, Kind, Role } from '../scan/format.ts';
import { NameMark } from '../scan/keys.ts';
import type { Snapshot } from '../snapshot.ts';
import { isScript } from './unseen.ts';

const reaches = perSnapshot(() => new Memo<string, Set<string> | undefined>());
const importerEdges = perSnapshot(() => new Memo<string, Edge<FileFacts>[]>());

/** It declares types for every file: in `declare global`, or for lack of any import or export. */
const isGlobal = (file: FileFacts): boolean =>
  file
    .definitions()
    .some((each) => each.kind === Kind.Module && (each.name === 'global' || each.name.startsWith("'"))) ||
  isScript(file);

/** The paths of the files that import a file, directly or not. Nothing if every file may. */
function dependentsOf(snapshot: Snapshot, home: FileFacts): Set<string> | undefined {
  const project = projectFor(snapshot);
  function edgesOf(file: FileFacts): Edge<FileFacts>[] {
    const marks = importerNamesOf(snapshot, file);
    const leadsHere = (specifier: string, importer: FileFacts): boolean => {
      const found = marks.includes(importerMark(specifier)) ? project.resolve(specifier, importer) : undefined;
      return found?.is === 'nothing' || (found?.is === 'files' && found.paths.includes(file.path));
    };
    return marks
      .flatMap((mark) => filesWith(snapshot, mark, NameMark.Imported))
      .filter((each) => each.specifiers().some((specifier) => leadsHere(specifier, each)))
      .map((to) => ({ kind: 'import', isSure: true, to }));
  }
  const paths = new Set<string>();
  let isEverywhere = false;
  walk(
    [home],
    { edgesOf: (file) => importerEdges(snapshot).get(file.path, () => edgesOf(file)), idOf: ({ path }) => path },
    { enters: ({ node }) => paths.add(node.path) && !(isEverywhere ||= isGlobal(node)) },
  );
  return isEverywhere ? undefined : paths;
}

/** False only in a file that cannot know the member's type, for a key or for a type that leaves nothing at run time. */
export function mayReach(snapshot: Snapshot, { file, parent }: Definition, { file: user, role }: Occurrence): boolean {
  const isErased =
    file.language.typeLiterals && (role === Role.Key || parent?.kind === Kind.Interface || parent?.kind === Kind.Type);
  if (!isErased || file.path === user.path || !user.language.explicitExports || user.language.page !== undefined)
    return true;
  const { dependencies } = projectFor(snapshot).packageOf(user.path) ?? {};
  if (wordsOf(user.language.conventions?.autoImporters).some((name) => dependencies?.has(name))) return true;
  return (
    reaches(snapshot)
      .get(file.path, () => dependentsOf(snapshot, file))
      ?.has(user.path) ?? true
  );
}
