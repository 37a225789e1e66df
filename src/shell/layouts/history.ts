import type { Style } from '../settings.ts';
import type { Layout } from './layout.ts';

const COMMIT = /^commit ([\da-f]{10})[\da-f]{30,54}(.*)$/;
const HUNK = /^(@@+) (?:-\d+(?:,\d+)? )+\+\d+(?:,(\d+))? \1/;
const OPENING = /^(?:commit [\da-f]{40}|diff |--- \S|Index: |Only in |[\da-f]{7,40} \S)/;

interface Part {
  lines: string[];
  /** The index of the first line after the part. */
  end: number;
  leftOut: number;
}

/** A commit's header and subject on one line. Each author's address is given once. */
function readCommit(lines: readonly string[], at: number, authors: Set<string>): Part | undefined {
  const commit = COMMIT.exec(lines[at]);
  if (!commit) return undefined;
  const fields: string[] = [];
  let end = at + 1;
  for (; /^\w+: /.test(lines[end] ?? ''); end++) {
    const [, name, value] = /^(\w+): +(.*)/s.exec(lines[end])!;
    if (name === 'Author') fields.push(authors.has(value) ? value.replace(/ <.*>$/, '') : value);
    else fields.push(name === 'Date' ? value : `${name}: ${value}`);
    authors.add(value);
  }
  const message: string[] = [];
  for (; lines[end] === '' || lines[end]?.startsWith('    '); end++) {
    if (lines[end].trim() !== '') message.push(lines[end].slice(3));
  }
  const [subject = '', ...body] = message;
  return { lines: [`${commit[1]}${commit[2]}${subject} (${fields.join(', ')})`, ...body], end, leftOut: 0 };
}

/** A hunk's changes, with ` …3` for three unchanged lines. Inside a conflict every line matters. */
function readHunk(lines: readonly string[], at: number, style: Style): Part | undefined {
  const header = HUNK.exec(lines[at]);
  if (!header) return undefined;
  const columns = header[1].length - 1;
  const part = { lines: [lines[at]], end: at + 1, leftOut: 0 };
  let [newLinesLeft, unchanged, isInConflict] = [Number(header[2] ?? 1), 0, false];
  for (; part.end < lines.length; part.end++) {
    const line = lines[part.end];
    const marks = line.slice(0, columns);
    if (!/^[ +-]*$/.test(marks)) break;
    if (marks.includes('-') ? /^--- \S/.test(line) && newLinesLeft === 0 : newLinesLeft-- === 0) break;
    if (/^[ +]+(?:<{7}|>{7})/.test(line)) isInConflict = line.includes('<<<<<<<');
    // A word diff marks its changes inside the lines.
    if (marks.trim() === '' && !/\[-|\{\+/.test(line) && !isInConflict && !style.keepDiffContext) {
      unchanged++;
      part.leftOut++;
      continue;
    }
    if (unchanged > 0) part.lines.push(` …${unchanged}`);
    part.lines.push(line);
    unchanged = 0;
  }
  return part;
}

/** Git names a file up to four times above its hunks. */
function readFileHeader(lines: readonly string[], at: number): Part | undefined {
  if (!/^diff --(?:git|cc) /.test(lines[at])) return undefined;
  const part = { lines: [lines[at].replace(/^diff --git a\/(.+) b\/\1$/, 'diff $1')], end: at + 1, leftOut: 0 };
  for (; /^(?:index|---|\+\+\+|new|old|deleted|similarity|rename|copy) /.test(lines[part.end] ?? ''); part.end++) {
    if (/^(?:index|---|\+\+\+) /.test(lines[part.end])) part.leftOut++;
    else part.lines.push(lines[part.end]);
  }
  return part;
}

/** Unified diffs and commit logs. Lines of any other kind among them stay. */
export const layOutHistory: Layout = (lines, style) => {
  if (
    !lines.slice(0, 3).some((line) => OPENING.test(line)) ||
    !lines.some((line) => HUNK.test(line) || COMMIT.test(line))
  )
    return undefined;
  const result = { lines: [] as string[], leftOut: 0 };
  const authors = new Set<string>();
  for (let at = 0; at < lines.length;) {
    const part = readHunk(lines, at, style) ?? readFileHeader(lines, at) ?? readCommit(lines, at, authors);
    for (const line of part?.lines ?? [lines[at].replace(/^( \S.*?) +\| +/, '$1 | ')]) result.lines.push(line);
    result.leftOut += part?.leftOut ?? 0;
    at = part?.end ?? at + 1;
  }
  return result;
};
