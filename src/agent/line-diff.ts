// The page bundles this file too.
import { structuredPatch } from 'diff';

const CONTEXT_LINES = 3;
/** Beyond this many changed lines the search takes too long, and the texts have little in common anyway. */
const MOST_CHANGES = 2000;

export function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/);
}

export const marked = (mark: string, text: string) => linesOf(text).map((line) => `${mark} ${line}`);

/** What changes from one text to the other, as lines that start with `-`, `+`, a space, or `@` for a place. */
export function lineDiff(before: string, after: string): string {
  const [old, fresh] = [before, after].map((text) =>
    linesOf(text)
      .map((line) => `${line}\n`)
      .join(''),
  );
  const patch =
    before && structuredPatch('', '', old, fresh, '', '', { context: CONTEXT_LINES, maxEditLength: MOST_CHANGES });
  if (!patch) return [...marked('-', before), ...marked('+', after)].join('\n');
  const lines = patch.hunks.flatMap((hunk) => [
    `@ line ${hunk.oldStart}`,
    ...hunk.lines.map((line) => `${line[0]} ${line.slice(1)}`),
  ]);
  return lines.join('\n') || 'No line changes.';
}
