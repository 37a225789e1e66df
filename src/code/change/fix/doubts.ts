// The sites that a rename cannot be sure of. It lists them and stops, until `--take` says which to rename.
import type { Occurrence } from '../../scan/facts.ts';
import type { Token } from '../../scan/inspect.ts';
import type { Snapshot } from '../../snapshot.ts';
import { quote } from '../sites.ts';
import { obstacle } from './plan.ts';

export interface Doubt {
  use: Occurrence;
  /** Nothing where the name is not written out, so that the site can only be left. */
  token?: Token;
  /** What to say in place of its line. */
  reason?: string;
  /** It is a definition, without which nothing can be renamed. */
  isNeeded?: boolean;
}

const MAX_LISTED = 200;

/** What names it in `--take`: its file, its line, and its column. */
function labelsOf(snapshot: Snapshot, { use: { file, line }, token }: Doubt): string[] {
  const labels = [file.path, `${file.path}:${line}`];
  return token ? [...labels, `${labels[1]}:${quote(snapshot, file.path, token).col}`] : labels;
}

function rowsOf(snapshot: Snapshot, doubts: Doubt[]): string[] {
  const labels = doubts.map((doubt) => labelsOf(snapshot, doubt));
  return doubts.map(({ token, reason }, index) => {
    const [path, line, exact = line] = labels[index];
    const sharesLine = labels[index - 1]?.[1] === line || labels[index + 1]?.[1] === line;
    return `? ${sharesLine ? exact : line} ${reason ?? quote(snapshot, path, token!).excerpt}`;
  });
}

/** The uses that `take` names: `all`, `none`, or places with commas between them. */
export function settleDoubts(
  snapshot: Snapshot,
  doubts: Doubt[],
  subject: string,
  take: string | undefined,
): { taken: Set<Occurrence>; obstacles: string[] } {
  const stop = (problem: string, shown = doubts) => ({
    taken: new Set<Occurrence>(),
    obstacles: [obstacle(problem, rowsOf(snapshot, shown), MAX_LISTED)],
  });
  if (take === undefined && doubts.some(({ isNeeded }) => !isNeeded))
    return stop(
      `These sites may or may not mean ${subject}. Repeat with --take FILE:LINE,FILE:LINE for those that do, or with --take all or none.`,
    );
  const isWord = take === undefined || take === 'all' || take === 'none';
  const places = isWord ? [] : take.split(',').map((place) => place.trim().replaceAll('\\', '/'));
  const labels = doubts.map((doubt) => labelsOf(snapshot, doubt));
  const known = new Set(labels.flat());
  const stray = places.find((place) => !known.has(place));
  if (stray !== undefined)
    return stop(
      `--take names "${stray}", which is no uncertain site of ${subject}. It has ${doubts.length || 'none'}.`,
    );
  const taken = doubts.filter((_, index) => take === 'all' || labels[index].some((label) => places.includes(label)));
  const needed = doubts.filter((doubt) => doubt.isNeeded && !taken.includes(doubt));
  if (needed.length > 0)
    return stop(`Code that we cannot see may rely on the name ${subject}. If none does, name these in --take.`, needed);
  return { taken: new Set(taken.flatMap(({ use, token }) => (token ? use : []))), obstacles: [] };
}
