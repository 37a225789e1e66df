import { LIBRARIES } from '../known/marks.ts';
import { REPORT_FORMS, type ReportForm } from '../known/reports.ts';
import { anyOf } from '../known/row.ts';
import { isRoutine } from './kinds.ts';
import { indentOf, type Line } from './lines.ts';

/** What a tool says of one failed test, error or warning. */
export interface Report {
  /** Tells it from the others of its run, and stays the same when code moves. */
  name: string;
  /** Where a compiler's message points. It has no other short name. */
  place?: string;
  isFailure: boolean;
  lines: Line[];
  /** The lines that give its name, message and place. All of them, if those are not known. */
  gist: Set<Line>;
  /** False if the batch ended before anything showed that the report had. */
  isWhole: boolean;
}

const LIBRARY = anyOf(LIBRARIES);
const HEAD = anyOf(REPORT_FORMS.map(({ head }) => head));
const PLACE = /\w\.\w+:\d+|", line \d+/;
const PLACE_LINE = /^\s*\S+\.\w+:\d+(?::|$)|^\s+location: /;
/** What a matcher prints below its own name. */
const VALUE = /^\s*(?:(?:Expected|Received)(?: \w+)?|expected|actual|got|left|right|Snapshot name) *: +\S/;
const UNFINISHED = /(?::|\|-?)$/;
const RULE = /^[\s=_⎯─.-]*$/;
const MOST_VALUES = 4;

function headAt(lines: readonly Line[], at: number): { form: ReportForm; name: string } | undefined {
  const { text } = lines[at];
  if (text === '' || text.length > 1000 || isRoutine(lines[at])) return undefined;
  // Only numbered heads need the line below to tell whose they are.
  const start = /^ {2}\d+\) /.test(text) && !text.includes(' › ') ? `${text}\n${lines[at + 1]?.text}` : text;
  if (!HEAD.test(start)) return undefined;
  const form = REPORT_FORMS.find(({ head }) => head[1].test(start))!;
  return { form, name: form.head[1].exec(start)![1] };
}

function messageOf(body: readonly Line[], pattern: RegExp | undefined): Line[] {
  // Of several such lines in a row the first is the message, and the rest explain it.
  const opens = (line: Line, at: number) =>
    pattern
      ? pattern.test(line.text) && (PLACE_LINE.test(line.text) || !pattern.test(body[at - 1]?.text ?? ''))
      : at === 0;
  const message: Line[] = [];
  body.forEach((line, at) => {
    const goesOn = message.at(-1) === body[at - 1] && UNFINISHED.test(body[at - 1]?.text ?? '');
    if (opens(line, at) || (goesOn && line.kind !== 'frame')) message.push(line);
  });
  return message;
}

/** Lines that begin with a place in the project, and the two ends of its own frames if those lie in two files. */
function placesOf(body: readonly Line[]): Line[] {
  const places = body.filter(({ kind, text }) => (kind === 'frame' ? PLACE.test(text) : PLACE_LINE.test(text)));
  const own = places.filter(({ text }) => !LIBRARY.test(text));
  const frames = own.filter(({ kind }) => kind === 'frame');
  // Python gives the frame that threw last.
  const [thrower, ...callers] = frames[0]?.text.includes('File "') ? frames.toReversed() : frames;
  const fileOf = ({ text }: Line) => /[\w-]{1,200}\.\w+(?=:\d|", line)/.exec(text)?.[0];
  const caller = callers.slice(-1).filter((frame) => fileOf(frame) !== fileOf(thrower));
  const ends = thrower ? [thrower, ...caller] : [];
  return own.length > 0 ? [...own.filter(({ kind }) => kind !== 'frame'), ...ends] : places.slice(0, 1);
}

function reportOf(lines: Line[], form: ReportForm, firstName: string, isWhole: boolean): Report {
  const content = lines.filter(({ text }) => !RULE.test(text));
  const nameLines = form.hasLongName ? content.findIndex(({ text }) => text.endsWith(':')) + 1 || 1 : 1;
  const [head, body] = [content.slice(0, nameLines), content.slice(nameLines)];
  const name = [firstName, ...head.slice(1).map(({ text }) => text.trim())].join(' ').replace(/:$|:\d+:\d+(?= ›)/g, '');
  const message = messageOf(body, form.message);
  const values = body.filter(({ text }) => VALUE.test(text)).slice(0, MOST_VALUES);
  const gist = message.length > 0 ? [...head, ...message, ...values, ...placesOf(body)] : lines;
  const isFailure = !form.suite?.test(body.map(({ text }) => text).join('\n'));
  return { name, isFailure, lines, gist: new Set(gist), isWhole };
}

function isAfterReport(
  lines: readonly Line[],
  at: number,
  head: Line,
  { until, endsWithTrace, subtest }: ReportForm,
): boolean {
  const { text, kind } = lines[at];
  if (headAt(lines, at) || subtest?.test(text)) return true;
  if (endsWithTrace) return lines[at - 1].kind === 'frame' && kind !== 'frame';
  return until ? until.test(text) : text !== '' && indentOf(text) <= indentOf(head.text);
}

/** The reports of failed tests that begin in these lines. */
export function reportsIn(lines: readonly Line[], isLast: boolean): Report[] {
  const reports: Report[] = [];
  for (let at = 0; at < lines.length; at++) {
    const head = headAt(lines, at);
    if (!head) continue;
    let end = at + 1;
    while (end < lines.length && !isAfterReport(lines, end, lines[at], head.form)) end++;
    const isWhole = isLast || end < lines.length;
    // The rule above the next part belongs to that.
    while (end > at + 1 && /^(?:-{70})?$/.test(lines[end - 1].text)) end--;
    reports.push(reportOf(lines.slice(at, end), head.form, head.name, isWhole));
    at = end - 1;
  }
  return reports;
}
