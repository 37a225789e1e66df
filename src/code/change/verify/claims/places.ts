// `F:N` in its many spellings, with what is said to be there.
import type { Found, PlaceClaim, Vocabulary } from './claim.ts';
import { AND, LOOK_BACK, pattern, QUOTE, textBefore } from './grammar.ts';
import { type Subject, subjectAfter, subjectBefore, subjectBeside, subjectCarried } from './subjects.ts';

const { raw } = String;

const MAX_WORDS_IN_PATH = 5;
const SPAN = raw`\d+(?:\s?[-–]\s?L?\d+)?`;
const SPANS = raw`${SPAN}(?:${AND}${SPAN}(?![\p{L}\d]|\.\w| (?!and\b|of\b|in\b)\p{L}))*`;
const PATH_SIGN = raw`[\p{L}\p{N}_./\\@+~$\-]`;
const FILE = raw`(?<!${PATH_SIGN}|:)(?<file>(?:[A-Za-z]:(?=[\\/]))?(?:${PATH_SIGN}|(?<=/)(?:\[+[\w.]+\]+|\(\w+\)))*[\p{L}\p{N}_])(?![\p{L}\p{N}_])${QUOTE}`;

const PLACE = pattern(
  'g',
  raw`(?:\b[Ll]ines?\s+(?<before>${SPANS})\s+(?:of|in)\s+${QUOTE})?`,
  FILE,
  raw`(?:(?::L?|#L)(?<joined>\d+(?:[-–]L?\d+)?(?:,\d+(?:-\d+)?)*)(?::\d+)?${QUOTE}`,
  raw`|,?\s+\(?(?:(?:at|on)\s+)?lines?\s+(?<after>${SPANS})(?!\d|\s+(?:of|in)\s+\S+\.\w))?`,
);

/** A path with spaces starts some words earlier than it seems to. */
function missingStart(lead: string, file: string, words: Vocabulary): string {
  const earlier = /[^\n`'"(]* $/.exec(lead)?.[0].split(/(?<= )/) ?? [];
  for (let count = 1; count <= Math.min(earlier.length, MAX_WORDS_IN_PATH); count++) {
    const start = earlier.slice(-count).join('');
    if (words.isIndexed(start + file)) return start;
  }
  return '';
}

function spansIn(list: string | undefined): Pick<PlaceClaim, 'line' | 'lastLine'>[] {
  if (list === undefined) return [{}];
  return [...list.matchAll(/(\d+)(?:\s?[-–]\s?L?(\d+))?/g)].map(([, line, last]) =>
    last === undefined ? { line: Number(line) } : { line: Number(line), lastLine: Number(last) },
  );
}

export function* placeClaims(text: string, words: Vocabulary): Generator<Found<PlaceClaim>> {
  let previous: Subject | undefined;
  let previousEnd = 0;
  for (const match of text.matchAll(PLACE)) {
    const { file: written, before, joined, after } = match.groups!;
    const lines = joined ?? after ?? before;
    if (lines === undefined && !words.isSourceName(written)) continue;
    const start = words.isIndexed(written) ? '' : missingStart(textBefore(text, match.index), written, words);
    const file = start + written;
    if (!words.isSourceName(file) && !words.isIndexed(file)) continue;

    const [at, end] = [match.index - start.length, match.index + match[0].length];
    const between = text.slice(Math.max(previousEnd, at - LOOK_BACK), at);
    const rest = text.slice(end, end + LOOK_BACK);
    const subject: Subject | undefined =
      (previous && subjectCarried(previous, between)) ??
      subjectBefore(textBefore(text, at), words) ??
      subjectAfter(rest, words) ??
      subjectBeside(between, rest, words);
    [previous, previousEnd] = [subject, end];
    if (lines === undefined && subject?.relation !== 'defined' && subject?.relation !== 'called') continue;
    for (const span of spansIn(lines))
      yield { at, claim: { kind: 'place', relation: 'near', ...subject, file, ...span } };
  }
}
