import { countIn } from '../fold/groups.ts';
import { indentOf } from '../fold/lines.ts';
import type { Style } from '../settings.ts';

export const HUNK = /^(@@+) (?:-\d+(?:,\d+)? )+\+\d+(?:,(\d+))? \1/;
/** Context is thinned only if that saves this much. */
const MIN_THINNED_BYTES = 8000;
/** More lines than these before a hunk's first change were asked for, if only in git's settings. */
const USUAL_CONTEXT = 3;

interface Hunk {
  /** The indexes of its first line below the header, and of the first line after it. */
  start: number;
  end: number;
  /** How many columns of marks stand before each line's text. */
  columns: number;
  /** The indexes of the unchanged lines. Inside a conflict, none counts as that. */
  context: Set<number>;
}

function readHunk(lines: readonly string[], at: number): Hunk | undefined {
  const header = HUNK.exec(lines[at]);
  if (!header) return undefined;
  const hunk = { start: at + 1, end: at + 1, columns: header[1].length - 1, context: new Set<number>() };
  let [newLinesLeft, isInConflict] = [Number(header[2] ?? 1), false];
  for (; hunk.end < lines.length; hunk.end++) {
    const line = lines[hunk.end];
    const marks = line.slice(0, hunk.columns);
    if (!/^[ +-]*$/.test(marks)) break;
    if (marks.includes('-') ? /^--- \S/.test(line) && newLinesLeft === 0 : newLinesLeft-- === 0) break;
    if (/^[ +]+(?:<{7}|>{7})/.test(line)) isInConflict = line.includes('<<<<<<<');
    // A word diff marks its changes inside the lines.
    if (marks.trim() === '' && !/\[-|\{\+/.test(line) && !isInConflict) hunk.context.add(hunk.end);
  }
  return hunk;
}

const changesOf = (lines: readonly string[], { start, end, context }: Hunk) =>
  lines.slice(start, end).filter((_, at) => !context.has(start + at));

/** The unchanged lines that do not tell where a change is: they are neither just above one nor a heading of one. */
function asidesOf(lines: readonly string[], { start, end, columns, context }: Hunk): number[] {
  const asides: number[] = [];
  let depth = 0;
  for (let at = end - 1; at >= start; at--) {
    const text = lines[at].slice(columns);
    if (!context.has(at)) depth = text.trim() === '' ? depth : indentOf(text);
    else if (text.trim() !== '' && (indentOf(text) < depth || /^(?:\[.*\]|#+ .*)$/.test(text))) depth = indentOf(text);
    else if (at === end - 1 || context.has(at + 1)) asides.push(at);
  }
  return asides;
}

/** The unchanged lines that a reader can do without. Hunks with equal changes are told apart only by theirs. */
function thinnedContext(lines: readonly string[], hunks: readonly Hunk[]): number[] {
  const hasLongLead = ({ start, context }: Hunk) => [...context][USUAL_CONTEXT] === start + USUAL_CONTEXT;
  if (hunks.some(hasLongLead)) return [];
  const counts = new Map<string, number>();
  const changes = hunks.map((hunk) => changesOf(lines, hunk).join('\n'));
  for (const change of changes) countIn(counts, change);
  const asides = hunks.flatMap((hunk, at) => (counts.get(changes[at]) === 1 ? asidesOf(lines, hunk) : []));
  return asides.reduce((sum, at) => sum + lines[at].length, 0) >= MIN_THINNED_BYTES ? asides : [];
}

/** The hunks of a diff by the index of their header: their lines, with ` …3` for three unchanged ones left out. */
export function readHunks(lines: readonly string[], { diffContext }: Style) {
  const hunks: Hunk[] = [];
  for (let at = 0; at < lines.length; at++) {
    const hunk = readHunk(lines, at);
    if (hunk) at = hunks[hunks.push(hunk) - 1].end - 1;
  }
  const dropped = diffContext === 'dropped' ? hunks.flatMap(({ context }) => [...context]) : [];
  const leftOut = new Set(diffContext === 'thinned' ? thinnedContext(lines, hunks) : dropped);
  return new Map(
    hunks.map(({ start, end }) => {
      const part = { lines: [lines[start - 1]], end, leftOut: 0 };
      let unchanged = 0;
      for (let at = start; at < end; at++) {
        if (leftOut.has(at)) [unchanged, part.leftOut] = [unchanged + 1, part.leftOut + 1];
        else {
          part.lines.push(...(unchanged > 0 ? [` …${unchanged}`] : []), lines[at]);
          unchanged = 0;
        }
      }
      return [start - 1, part];
    }),
  );
}
