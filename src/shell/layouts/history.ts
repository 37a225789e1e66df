import { HUNK, readHunks } from './hunks.ts';
import { type Layout, mostly, underHeadings } from './layout.ts';

const COMMIT = /^commit ([\da-f]{10})[\da-f]{30,54}(.*)$/;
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
  const hunks = readHunks(lines, style);
  for (let at = 0; at < lines.length;) {
    const part = hunks.get(at) ?? readFileHeader(lines, at) ?? readCommit(lines, at, authors);
    for (const line of part?.lines ?? [lines[at].replace(/^( \S.*?) +\| +/, '$1 | ')]) result.lines.push(line);
    result.leftOut += part?.leftOut ?? 0;
    at = part?.end ?? at + 1;
  }
  return result;
};

const BLAME_ROW = /^(\^?[\da-f]{7,64} [^(]{0,200}\(.{1,200}? [+-]\d{4}) +(\d+\).*)$/s;

/** `git blame`, with each commit named once above its lines. */
export const layOutBlame: Layout = (lines) => {
  if (!mostly(lines, BLAME_ROW, 0.9)) return undefined;
  const rows = lines.map((text) => {
    const [, commit, rest] = BLAME_ROW.exec(text) ?? [];
    return { text, heading: commit && `${commit.replace(/ +/g, ' ')})`, rest };
  });
  return { lines: underHeadings(rows) };
};
