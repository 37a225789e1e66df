import { FAILURES, FRAMES, LABELS } from '../known/marks.ts';
import * as known from '../known/routine.ts';
import { anyOf } from '../known/row.ts';

/** The kinds of line that may be folded, in the order in which they are tried. `known/routine.ts` explains each. */
export const ROUTINE_ROWS = {
  start: known.STARTS,
  pass: known.PASSES,
  skip: known.SKIPS,
  tick: known.TICKS,
  dots: known.DOTS,
  meter: known.METERS,
  step: known.STEPS,
  echo: known.ECHOES,
  request: known.REQUESTS,
  covered: known.COVERED,
  legend: known.LEGENDS,
};
export type RoutineKind = keyof typeof ROUTINE_ROWS;

/** What a line is. A `plain` one is not recognised, a `copy` stands further up, and a `seen` one was in the last run. */
export type Kind = RoutineKind | 'blank' | 'frame' | 'copy' | 'seen' | 'failure' | 'warning' | 'plain';

const ROUTINE = Object.entries(ROUTINE_ROWS).map(([kind, rows]) => ({ kind: kind as Kind, pattern: anyOf(rows) }));
const [FAILURE_MARK, FRAME, LABEL] = [FAILURES, FRAMES, LABELS].map((rows) => anyOf(rows));

/** A measurement beside a tick, other than the test's own time, is what the test was run for. */
const FIGURE = /\d ?(?:%|[kKMG]i?B\b|ops\b|[nµm]?s\/|\/s\b)|\w=\d/;
/** A line that ends with a bare CR is drawn over, so a terminal never shows it for long. */
const REDRAWN_METER = /\d%|\d\/\d|\d ?[kKMG]i?B|\d:\d\d|--:--|[=#━█]{3}|[⠀-⣿]|^\s*[|/\\-]/;

const TROUBLE = 'errors|err(?:or)?(?=["=])|fail\\w*|warnings|rejected|invalid|missing';
const ZERO_COUNTS = new RegExp(
  `(?<![\\d.])\\b(?:0|no|without) (?:error(?:s|\\(s\\))|fail\\w+|warning(?:s|\\(s\\))|rejected|unexpected(?=\\)))(?!\\w)|` +
    `\\b(?:${TROUBLE})"?(?: ?[:=] *| )(?:0|null|<?nil>?|none|false|"")(?=$|[,;)}]|\\s+\\w+[:=]|\\s+[|│])`,
  'gi',
);
/** A word inside a path, a flag or a package's name is only a name. */
const word = (...words: string[]) =>
  new RegExp(`(?<![\\w/@\\\\-]|\\w\\.)(?:${words.join('|')})(?![\\w/@\\\\]|[.-]\\w)`, 'i');
const FAILURE_WORD = word(
  'errors?|err|fail(?:s|ed|ing|ures?)?|fatal|panic(?:ked)?|exception|traceback|crit(?:ical)?|severe|emerg',
  'abort(?:ed|ing)?|crash(?:ed)?|killed|segfault|segmentation|denied|refused|rejected|unable|cannot|invalid',
  "can't|could ?n[o']t|not found|no such|timed out|undefined|unresolved|(?:un)?expected|expecting|want(?:ed)?",
  'mismatch(?:ed)?|differs|corrupt(?:ed)?|conflict|assert(?:ion)?|unhandled|uncaught|deadlock|violation',
  'unreachable|definitely lost|out of memory',
);
const WARNING_WORD = word('warn(?:ings?)?|\\w+warning(?=:)|deprecat(?:ed|ion)|vulnerabilit(?:y|ies)|^W(?=: )|⚠');

/** A line without what a task runner or the like put before it. */
export function withoutLabel(text: string): string {
  return text.slice(LABEL.exec(text.slice(0, 200))?.[0].length ?? 0);
}

export function kindOf(text: string, isRedrawn: boolean): Kind {
  const kind = kindOfWhole(text, isRedrawn);
  const rest = isRoutine({ kind }) ? text : withoutLabel(text);
  if (rest === text) return kind;
  const inner = kindOfWhole(rest, isRedrawn);
  const isLabelCalm = kindOfWhole(text.slice(0, text.length - rest.length), false) === 'plain';
  return inner === 'plain' || inner === 'blank' || !isLabelCalm ? kind : inner;
}

function kindOfWhole(text: string, isRedrawn: boolean): Kind {
  if (text === '') return 'blank';
  // Patterns for the form of a line can be slow on very long text, and that form shows at its ends.
  const ends = text.length > 600 ? `${text.slice(0, 400)} ${text.slice(-200)}` : text;
  const routine = ROUTINE.find(({ pattern }) => pattern.test(ends))?.kind;
  if (routine) return routine === 'tick' && FIGURE.test(ends) ? 'plain' : routine;
  if (FRAME.test(ends)) return 'frame';
  const news = text.replace(ZERO_COUNTS, '');
  const isFailure = FAILURE_WORD.test(news) || FAILURE_MARK.test(ends === text ? news : ends);
  if (WARNING_WORD.test(news) && !(isFailure && /\b(?:error|fatal|failed)\b/i.test(news))) return 'warning';
  if (isFailure) return 'failure';
  return isRedrawn && REDRAWN_METER.test(ends) ? 'meter' : 'plain';
}

export function isRoutine({ kind }: { kind: Kind }): boolean {
  return kind in ROUTINE_ROWS;
}
