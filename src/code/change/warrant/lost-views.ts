// What still renders a view that was removed. A framework finds a view by a short name, or by the name of an action.
import { rawLinesOf } from '../../graph/entry-points.ts';
import { longestWordOf } from '../../graph/imports.ts';
import { VIEW_FILE, VIEW_HOLDER } from '../../languages/entry-points.ts';
import { definitionsNamed, filesWith, knownPaths } from '../../lookup.ts';
import { folderOf, lastPart } from '../../paths.ts';
import { tableOf } from '../../query/routes/table.ts';
import type { FileFacts } from '../../scan/facts.ts';
import { Kind } from '../../scan/format.ts';
import { ANY_MARK } from '../../scan/keys.ts';
import type { DefinitionChange } from '../diff/definitions.ts';
import { viewsOf } from '../unseen.ts';
import { COMMENT_LINE } from '../written-paths.ts';
import { isUntouched } from './calls.ts';
import { type Change, doubtAt, type Fault, faultOfDefinition } from './finding.ts';

const NAMES_A_VIEW = /render|partial|layout|template|view|include|extends|component|markdown/i;
const WRITTEN_NAME = /(?<=['":])[\w./-]+/g;

export function viewsOfGone(change: Change, path: string): Fault[] {
  const { after } = change;
  const [, root, folder = '', mark, name] = VIEW_FILE.exec(path) ?? [];
  // Another engine's file may have taken its place.
  const stem = path.replace(/\.\w+$/, '.');
  if (name === undefined || knownPaths(after).some((each) => each.startsWith(stem))) return [];
  const isOwn = (file: FileFacts) =>
    folderOf(file.path) === folderOf(path) || `${VIEW_HOLDER.exec(file.path)?.[1]}/` === folder;
  const isNaming = (file: FileFacts, text: string) =>
    text.replaceAll('.', '/').replace(/^\//, '') === folder + name ||
    (text === name && (isOwn(file) || /^(?:layouts|application)\/$/.test(folder)));
  const written = filesWith(after, longestWordOf(name), ANY_MARK).flatMap((file) =>
    rawLinesOf(after, file).flatMap((text, index) => {
      const names = NAMES_A_VIEW.test(text) && !COMMENT_LINE.test(text) ? text.match(WRITTEN_NAME) : null;
      return names?.some((each) => isNaming(file, each)) ? { path: file.path, line: index + 1 } : [];
    }),
  );
  // An action that was edited may now answer in another way. One that only a route declares cannot.
  const actions = definitionsNamed(after, name).filter((each) => each.kind === Kind.Method && isOwn(each.file));
  const isRouted = (handler: string) =>
    handler
      .replace(/Controller|_/g, '')
      .replaceAll('::', '/')
      .toLowerCase() === `${folder.slice(0, -1)}#${name}`.replaceAll('_', '');
  const implied = () =>
    actions.length > 0
      ? actions.filter((each) => isUntouched(change, each)).map(({ file, line }) => ({ path: file.path, line }))
      : tableOf(after, 'config/routes.rb').routes.flatMap(({ handler, site }) => (isRouted(handler.name) ? site : []));
  return [...written, ...(root === 'app' && !mark ? implied() : [])].map((site) =>
    doubtAt(site.path, site.line, `may render ${path}, which is gone`, lastPart(path)),
  );
}

/** An action whose view was left at its old name. */
export function strayAction({ after, isInScope }: Change, { before: old, after: next }: DefinitionChange): Fault[] {
  const [view] = old && next && isInScope(next.file.path) ? viewsOf(after, old) : [];
  if (view === undefined || viewsOf(after, next!).length > 0) return [];
  return [faultOfDefinition(next!, `no longer renders ${view} by its name`, false)];
}
