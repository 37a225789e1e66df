// The best passages as a few ranges to read. Passages that lie close together share a range, since an agent reads it in
// one call, and a change is often to what stands between them.
import type { IndexedFile } from '../../snapshot.ts';
import type { RankedPassage } from './passage-signals.ts';

export interface Range {
  file: IndexedFile;
  firstLine: number;
  lastLine: number;
  /** Best first. */
  passages: RankedPassage[];
}

const MAX_RANGES = 10;
const MAX_RANGE_LINES = 150;
const MAX_LINES = 490;
const MAX_GAP_LINES = 25;
const PASSAGES_TRIED = 60;

type Lines = Pick<Range, 'firstLine' | 'lastLine'>;

const lengthOf = ({ firstLine, lastLine }: Lines): number => lastLine - firstLine + 1;
const gapBetween = (a: Lines, b: Lines): number => Math.max(a.firstLine - b.lastLine, b.firstLine - a.lastLine) - 1;

/** Best first, as `passages` are. One that holds nothing of the task is taken only if it is the first. */
export function rangesOf(passages: readonly RankedPassage[]): Range[] {
  const ranges: Range[] = [];
  let lines = 0;
  for (const each of passages.slice(0, PASSAGES_TRIED)) {
    const { file, passage, signals } = each;
    if (ranges.length > 0 && signals.local + signals.uses + signals.cited === 0) continue;
    const joinedWith = ({ firstLine, lastLine }: Range) => ({
      firstLine: Math.min(firstLine, passage.firstLine),
      lastLine: Math.max(lastLine, passage.lastLine),
    });
    const own = ranges
      .filter((range) => range.file === file)
      .sort((a, b) => gapBetween(a, passage) - gapBetween(b, passage));
    const [nearest] = own;
    const near =
      nearest && gapBetween(nearest, passage) <= MAX_GAP_LINES && lengthOf(joinedWith(nearest)) <= MAX_RANGE_LINES;
    const added = near ? lengthOf(joinedWith(nearest)) - lengthOf(nearest) : lengthOf(passage);
    if (lines + added > MAX_LINES || (!near && ranges.length === MAX_RANGES)) continue;
    lines += added;
    if (near) Object.assign(nearest, joinedWith(nearest)).passages.push(each);
    else ranges.push({ file, firstLine: passage.firstLine, lastLine: passage.lastLine, passages: [each] });
  }
  return ranges;
}
