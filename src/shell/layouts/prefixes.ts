import { type Layout, mostly, underHeadings } from './layout.ts';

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

const TAG = /^\s+(?=<)/;

/** XML and HTML without the indent before their tags. */
export const layOutMarkup: Layout = (lines) => {
  if (!mostly(lines, /^\s*<[\w/?!].*>\r?$/, 0.8)) return undefined;
  return { lines: lines.map((line) => line.replace(TAG, '')) };
};
