import { counted } from '../../base/words.ts';
import { digestOf } from '../digest.ts';
import { MENTIONS, PREAMBLES } from '../known/reports.ts';
import { anyOf } from '../known/row.ts';
import { addTo } from './groups.ts';
import { isRoutine } from './kinds.ts';
import { indentOf, isShown, type Line, shownBytes } from './lines.ts';
import type { Report } from './reports.ts';

/** What a run showed its reader, for the next run of the same command. */
export interface Seen {
  /** The name of each failure, with the digests of its reports. */
  failures: Map<string, string[]>;
  /** The place of each failure that is a compiler's message. */
  places: Map<string, string>;
  /** The digests of the reports that were shown in full, and of the lines of the preamble. */
  shown: Set<string>;
  /** The counts of tests that did not run, as the tool worded them. */
  notRun: string;
}

/** A report is left out for an earlier one of its own run only if that saves this much. */
const MIN_COPY_BYTES = 200;
const MAX_REPORTS = 5000;

const [MENTION, PREAMBLE] = [MENTIONS, PREAMBLES].map((rows) => anyOf(rows));
const NOT_RUN = /\b[1-9]\d* (?:skipped|ignored|pending|deselected|xfailed|todo|filtered out)\b|\bskipped[ =][1-9]\d*/g;
/** What differs from run to run though nothing has changed: the addresses of objects and code, times, a thread's ID. */
const ACCIDENTS =
  /(?<= at |\+|#\d{1,4} {1,4})0x[\da-f]+|(?<=duration_ms: )[\d.]+|(?<=' )\(\d+\)(?= panicked)|(?<=\/pytest-)\d+/g;
const SNAPSHOT = /toMatch\w*Snapshot|Snapshot `.*` mismatched/;
const LINE_AND_COLUMN = /(?<=\w\.\w{1,9}):\d+(?::\d+)?\b|(?<=", line )\d+/g;
const GIVES_PLACE = /^\s*(?:\S+\.\w+:\d+(?::|$)|--> |location: |thread '.* panicked at )/;
/** The line below quoted source that points into it: behind a bar, or as `tsc` draws it. */
const [POINTER, SQUIGGLE] = [/^\s*[|│].*[\^~-]/, /^\s*~+$/];

/** The first line is left out: it holds the name, and a number or a time that may differ. */
function bodyText({ lines }: Report): string[] {
  const indent = indentOf(lines[0].text);
  return lines.slice(1).map(({ text }) => text.slice(Math.min(indent, indentOf(text))).replace(ACCIDENTS, ''));
}

/** An edit further up moves every line below it, so the numbers in places and beside quoted source do not count. */
function digestOfReport(report: Report): string {
  const body = bodyText(report);
  const quotesSource = body.some((text) => POINTER.test(text));
  const settled = body.map((text, at) => {
    if (report.lines[at + 1].kind === 'frame' || GIVES_PLACE.test(text)) return text.replace(LINE_AND_COLUMN, '');
    if (SQUIGGLE.test(text) || SQUIGGLE.test(body[at + 1] ?? '')) return text.replace(/^\s*\d*/, '');
    return quotesSource ? text.replace(/^[\s>]*\d* *[|│+-]/, (gutter) => gutter.at(-1)!) : text;
  });
  // Equal messages in one file are numbered, and their numbers move up when one is mended.
  return digestOf([report.name.replace(/ \(\d+\)$/, ''), ...settled].join('\n'));
}

/** The changed lines of a snapshot that did not match. None for any other report. */
function snapshotChangeOf(report: Report): string[] {
  const body = bodyText(report);
  const changes = body.some((text) => SNAPSHOT.test(text)) ? body.filter((text) => /^\s*[+-] /.test(text)) : [];
  // The first two only say which sign stands for which side.
  return changes.length > 2 ? changes : [];
}

/** What two reports of one run must share for the second to say nothing new. */
function substanceOf(report: Report): string {
  const change = snapshotChangeOf(report);
  return digestOf((change.length > 0 ? change : bodyText(report)).join('\n'));
}

/** Leaves only the lines of `gist`, with a count of the rest below them. Returns whether that saved enough. */
function cutToGist({ lines, gist }: Report, reason: string, minBytes = 0): boolean {
  const rest = lines.filter((line) => !gist.has(line));
  const note = `[… ${counted(rest.length, 'line')} ${reason}]\n`;
  if (shownBytes(rest) <= Buffer.byteLength(note) + minBytes) return false;
  const notes = lines.flatMap((line) => line.note ?? []);
  for (const line of lines) Object.assign(line, { fate: gist.has(line) ? 'kept' : 'merged', note: undefined });
  lines.findLast((line) => gist.has(line))!.note = note + notes.join('');
  return true;
}

function foldAsSeen(line: Line): void {
  [line.fate, line.kind] = ['folded', 'seen'];
}

/** Leaves out what the reader has seen: in the last run of the same command, or further up in this one. */
export class Repeats {
  readonly seen: Seen = { failures: new Map(), places: new Map(), shown: new Set(), notRun: '' };
  readonly #before: Seen | undefined;
  /** The name of the first report with each substance. */
  readonly #firstWith = new Map<string, string>();
  #lastInFull?: string;

  constructor(before: Seen | undefined) {
    this.#before = before;
  }

  get hasLastRun(): boolean {
    return this.#before !== undefined;
  }

  /** Call this when all else that is routine has been folded. */
  fold(lines: readonly Line[], reports: readonly Report[]): void {
    const unchanged = reports.slice(0, MAX_REPORTS - this.#firstWith.size).filter((report) => this.#foldReport(report));
    const hadFailures = Boolean(this.#before?.failures.size);
    const reported = new Set(reports.flatMap((report) => report.lines));
    lines.forEach((line, at) => {
      // The reader has seen which tests this command runs.
      if (hadFailures && (line.kind === 'pass' || line.kind === 'start')) line.fate = 'folded';
      if (isRoutine(line) || reported.has(line) || line.note || line.text.length > 1000) return;
      if (this.seen.notRun.length < 1000) this.seen.notRun += line.text.match(NOT_RUN) ?? '';
      if (PREAMBLE.test(line.text)) this.#foldPreamble(line);
      if (unchanged.length === 0) return;
      const name = MENTION.exec(line.text)?.slice(1).join('');
      const isMessageOfLast = lines[at - 1]?.kind === 'seen' && /^ +→ /.test(line.text);
      if (isMessageOfLast || (name && unchanged.some((report) => report.name.endsWith(name)))) foldAsSeen(line);
    });
  }

  /** Returns whether it is a failure that the last run showed just so. */
  #foldReport(report: Report): boolean {
    const { name, place, isFailure, isWhole, lines } = report;
    // Of a report that goes on in the next batch, this is the digest of its start, and the rest is printed.
    const digest = digestOfReport(report);
    if (isFailure) addTo(this.seen.failures, name, isWhole ? digest : '');
    if (isFailure && place) this.seen.places.set(name, place);
    // The second of two equal diagnostics is only a place in the first one's note.
    if (!isShown(lines[0])) return false;
    const isUnchanged = this.#before?.shown.has(digest) ?? false;
    if (isUnchanged || lines.every((line) => line.kind === 'frame' || line.fate !== 'folded'))
      this.seen.shown.add(digest);
    const substance = substanceOf(report);
    const first = isWhole ? this.#firstWith.get(substance) : undefined;
    if (isWhole && first === undefined) this.#firstWith.set(substance, name);
    // Some runners print each report again at the end.
    if (first === name) cutToGist({ ...report, gist: new Set([lines[0]]) }, 'as above');
    else if (isUnchanged) cutToGist(report, 'as before');
    else if (!this.#foldCopy(report, first)) this.#lastInFull = name;
    return isUnchanged && isFailure;
  }

  #foldCopy(report: Report, original: string | undefined): boolean {
    if (original === undefined) return false;
    const what = snapshotChangeOf(report).length > 0 ? 'with the same change as' : 'as';
    return cutToGist(report, `${what} ${original === this.#lastInFull ? 'above' : `for ${original}`}`, MIN_COPY_BYTES);
  }

  #foldPreamble(line: Line): void {
    const digest = digestOf(line.text);
    this.seen.shown.add(digest);
    if (this.#before?.shown.has(digest)) foldAsSeen(line);
  }
}
