import { type Layout, mostly, type Row, underHeadings } from './layout.ts';

const MATCH = /^((?:[A-Z]:)?[^\s:]*[./][^\s:]*):(.*)$/s;

/** A file with one match has no lines to head, but may share its folder with the next. */
function underFolder(file: string, match: string): Row {
  const heading = file.slice(0, file.lastIndexOf('/') + 1);
  const text = `${file}:${match.replace(/^(\d+:) /, '$1')}`;
  return { text, heading, rest: text.slice(heading.length) };
}

/** Search results, with each file named once above its lines. */
export const layOutMatches: Layout = (lines) => {
  const files = new Set(lines.map((line) => /^([^\s:]+):\d+:/.exec(line)?.[1]));
  const hasContext = lines.includes('--');
  if (!mostly(lines, /^[^\s:]*[./][^\s:]*:(?!\/\/)./, hasContext ? 0.1 : 0.8)) return undefined;
  const contextOf = (text: string) =>
    [...text.slice(0, 400).matchAll(/-(?=\d+-)/g)].find(({ index }) => files.has(text.slice(0, index)))?.index;
  const rows = lines.map((text) => {
    const end = contextOf(text) ?? MATCH.exec(text)?.[1].length;
    if (end === undefined) return { text };
    const rest = text.slice(end + 1);
    // Lines that are shown with their neighbours are read as code, where the indent counts.
    return {
      text,
      heading: text.slice(0, end),
      rest: hasContext ? rest : rest.replace(/^(\d+:)\s+/, '$1 ').trimStart(),
    };
  });
  // The line between two groups of one file says no more than their numbers do.
  const kept = rows.filter(({ text }, at) => text !== '--' || !/^\d+[:-]/.test(rows[at + 1]?.rest ?? ''));
  const isAlone = (at: number) => ![kept[at - 1], kept[at + 1]].some((row) => row?.heading === kept[at].heading);
  const grouped = kept.map((row, at) => (row.heading && isAlone(at) ? underFolder(row.heading, row.rest) : row));
  return { lines: underHeadings(grouped), leftOut: rows.length - kept.length };
};

/** A path, perhaps after a size or a status. */
const PATH_ROW = /^(\s*(?:(?:[\d.,]+[KMGT]?\s+){1,3}|[a-z ]+: +|[ MADRU?!]{1,2}\s)?)([^\s:]*\/)([^\s/:]+\/?)$/;
const FILE_PATH = /(?:^|\s)\.?\/\S+$|\/[^\s/]*\.[a-z]\w*$/i;
const GIT_HINT = /^ {2}\(use "git /;

/** Lists of files, with each folder named once above its files. */
export const layOutPaths: Layout = (lines) => {
  if (!mostly(lines, PATH_ROW, 0.5) || !mostly(lines, FILE_PATH, 0.4)) return undefined;
  const rows = lines
    .filter((line) => !GIT_HINT.test(line))
    .map((text) => {
      const [, lead, folder, name] = (text.length < 1000 && PATH_ROW.exec(text)) || [];
      if (!name) return { text };
      if (/\d/.test(lead))
        return { text: `${lead.trim()} ${folder}${name}`, heading: folder, rest: `${lead.trim()} ${name}` };
      return { text, heading: lead.replace(/: +$/, ': ') + folder, rest: name };
    });
  return { lines: underHeadings(rows), leftOut: lines.length - rows.length };
};

const PLACE_ROW = /^\s*([^\s:]*\/)([^\s/:]+\.\w+(?:[:(]\d.*)?)$/;

/** Messages that begin with a place, with each folder named once above them. A file's name stays with its line number. */
export const layOutPlaces: Layout = (lines) => {
  if (!mostly(lines, PLACE_ROW, 0.7)) return undefined;
  const rows = lines.map((text) => {
    const [, heading, rest] = (text.length < 1000 && PLACE_ROW.exec(text)) || [];
    return { text, heading, rest };
  });
  return { lines: underHeadings(rows) };
};

const LONG_ROW =
  /^([-dlcbps][-rwxsStT]{9}[.+@]?) +(?:\d+ +)?(\S+\/\S+|\S+ +\S+) +([\d.,]+[BKMGT]?) +(\w+ +\w+ +[\d:]{4,5}|\d{4}-\S+ \S+) (.+)$/;

/** `ls -l`, with mode and owner named once above the files that share them, and the date too where most do. */
export const layOutLongListing: Layout = (lines) => {
  if (!mostly(lines, LONG_ROW, 0.4)) return undefined;
  const entries = lines.filter((line) => !/^total \S+$|^d.* \.\.$|^$/.test(line));
  const fields = entries.map((line) =>
    LONG_ROW.exec(line)?.map((field, at) => (at < 5 ? field.replace(/ +/g, ' ') : field)),
  );
  const sharesDates = new Set(fields.map((row) => row?.[4])).size < entries.length / 8;
  const rows = entries.map((text, at) => {
    if (!fields[at]) return { text };
    const [, mode, owner, size, date, name] = fields[at];
    const [heading, rest] = sharesDates
      ? [`${mode} ${owner} ${date}`, `${size} ${name}`]
      : [`${mode} ${owner}`, `${size} ${date} ${name}`];
    return { text: `${heading} ${rest}`, heading, rest };
  });
  return { lines: underHeadings(rows), leftOut: lines.length - entries.length };
};

const BRANCH = /^((?:\[INFO\] )?)([│|\s]*)(?:[├└]─+┬?|[|`+\\]-{1,3}) /;

/** Trees drawn with lines, as one space for each level. */
export const layOutTree: Layout = (lines) => {
  // A tree of ticks is a test run, which folds.
  if (!mostly(lines, BRANCH, 0.6) || mostly(lines, /[✓✔]|\[OK\]/, 0.5)) return undefined;
  const branches = lines.map((line) => BRANCH.exec(line));
  const step = branches.reduce((least, branch) => Math.min(least, branch?.[2].length || least), 4);
  return {
    lines: lines.map((line, at) => {
      const branch = branches[at];
      return branch ? ' '.repeat(Math.ceil(branch[2].length / step) + 1) + line.slice(branch[0].length) : line;
    }),
  };
};
