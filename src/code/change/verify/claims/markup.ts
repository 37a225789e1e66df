// Turns Markdown and lists into plain sentences.
import type { Vocabulary } from './claim.ts';
import { LOOK_BACK, looksLikeCode, NAME, nameIn, NOUN, pattern } from './grammar.ts';

const { raw } = String;

const HEADING = /^[\s#*-]*(?:In )?`?([^`:]*[./][^`:\s]+)`?:?\s*$/;
const NUMBERED_ROW = pattern(
  '',
  raw`^(?:\s*[-*•]\s+(?:[Ll]ines? |L)?| +(?:as \S+ )?(?:\? )?|[Ll]ines? )(?<lines>\d+(?:-\d+)?(?:, ?\d+)*)(?![\w.)])`,
  raw`(?::? (?:[-–—] )?(?:in )?(?:declared )?(?:(?:${NOUN}|constructor) )?(?<name>${NAME})$)?`,
);

export function withoutMarkup(text: string): string {
  return text
    .replace(/\*\*|\*(?=`)|(?<=`)\*/g, '')
    .replace(/\[([^[\]\n]{1,200})\]\(([^()\s]{1,400})\)/g, (_, label: string, target: string) => {
      if (target.includes('://') || /:\d/.test(label)) return label;
      return target.includes(label.replaceAll('`', '')) && label.includes('.') ? target : `${label} (${target})`;
    });
}

/** Under a line that is only a path, rows start with line numbers: in our own answers, and in many an agent's. */
export function withRowsSpeltOut(text: string, words: Vocabulary): string {
  let file: string | undefined;
  const rows = text.split(/\r?\n/).map((row) => {
    const { lines, name } = (file && NUMBERED_ROW.exec(row)?.groups) || {};
    if (lines !== undefined) {
      const place = `${file}:${lines.replaceAll(' ', '')}`;
      return name !== undefined && (looksLikeCode(name) || words.isDefined(nameIn(name)))
        ? `\`${nameIn(name)}\` (${place})`
        : place;
    }
    const heading = row.length < LOOK_BACK ? HEADING.exec(row)?.[1] : undefined;
    if (row.trim() !== '')
      file = heading && (words.isSourceName(heading) || words.isIndexed(heading)) ? heading : undefined;
    return row;
  });
  return rows.join('\n');
}
