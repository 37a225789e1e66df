import type { Style } from '../settings.ts';
import { addTo, countIn } from './groups.ts';
import { isRoutine } from './kinds.ts';
import { indentOf, type Line, mergeInto } from './lines.ts';
import type { Report } from './reports.ts';

/** The first line of a compiler's or linter's message, understood. */
interface Head {
  place: string;
  message: string;
  /** The index of the first line after the message's body. */
  end: number;
  /** How many more lines the message takes. */
  wraps?: number;
}

interface Diagnostic extends Head {
  /** From its preamble to the end of its body. */
  lines: Line[];
  head: Line;
  body: Line[];
}

type Form = (lines: readonly Line[], at: number) => Head | undefined;

const PLACE_FIRST =
  /^((?:\[\w+\] |[we]: |\S*ld: )?)((?:[A-Z]:)?[^\s:(]+\.\w+(?::\d+(?::\d+)?|\(\d+,\d+\)|:\[\d+,\d+\])):? +(\S.*)$/;
const PRETTY = /^(\S.*?:\d+:\d+) - ((?:error|warning) TS\d+: .*)$/;
const ARROW = /^\s*(?:-->|┌─|╭─\[|,-\[) ?(\S+:\d+:\d+)\]?$/;
const PLACE_ABOVE = /^In (\S+) line (\d+):$/;
const ROW = /^\s+(\d+:\d+) +((?:warning|error|[⚠✖]) .*)$/;
const FILE_HEADING = /^\S+\.\w+$/;
const PREAMBLE = /^In file included from |^ +from \S+:\d+[:,]$|^\S+: (?:In|At) .*:$/;
const EXCERPT = /^\s*\d* *[|│]|^\d+ [+-]|^\s*= \w+:|^\.\.\.|^(?:help|note): |^\S+: note: /;
const NUMBERED_SOURCE = /^\s*\d+ *[|│]/;
/** The names and numbers in which warnings of one sort differ. */
const PARTICULARS = /`[^`]*`|'[^']*'|‘[^’]*’|"[^"]*"|\b\d+\b/g;
const UNDERLINE = /^\s*(?:~[\s~]*)?(?:\^[\s^~]*|~)$/;
const SEVERE = /^(?:\[ERROR\]|e:|✖|(?:fatal )?error\b|\S*ld: )/i;
const MILD = /^(?:\[WARN\w*\]|w:|[⚠!]|(?:warning|note|info|style|hint)\b|[A-Z]{1,4}\d{3,4}\b(?!.*\(error\))|[CRW]: )/i;
const MAX_BODY_LINES = 60;
const MAX_WRAPS = 6;
const MAX_EXPLAINED = 5000;

function bodyEnd(lines: readonly Line[], from: number): number {
  let end = from;
  for (; end < lines.length && end - from < MAX_BODY_LINES; end++) {
    const { text, kind } = lines[end];
    if (text === '' || isRoutine({ kind }) || kind === 'frame' || PREAMBLE.test(text)) break;
    const isUnderlined = UNDERLINE.test(text) || UNDERLINE.test(lines[end + 1]?.text ?? '');
    if (!isUnderlined && indentOf(text) === 0 && !EXCERPT.test(text)) break;
  }
  return end;
}

/** The rest of a message that `mypy --pretty` has wrapped: the lines at the margin, above the underlined source. */
function wrappedBelow(lines: readonly Line[], at: number): string[] {
  const below = lines.slice(at + 1, at + MAX_WRAPS + 3).map(({ text }) => text);
  const count = below.findIndex((text) => !/^\S/.test(text) || PLACE_FIRST.test(text) || EXCERPT.test(text));
  return count > 0 &&
    indentOf(below[count]) > 0 &&
    !UNDERLINE.test(below[count]) &&
    UNDERLINE.test(below[count + 1] ?? '')
    ? below.slice(0, count)
    : [];
}

/** `a.c:3:9: warning: …`, `a.ts(3,9): error …`, `[WARNING] A.java:[3,9] …`, `w: a.kt:3:9 …` */
const placeFirst: Form = (lines, at) => {
  const [, level, place, text] = PLACE_FIRST.exec(lines[at].text) ?? [];
  if (!place) return undefined;
  const message = level + text;
  // Without a severity or a column, this may as well be a search result or a line of some test's report.
  if (!SEVERE.test(message) && !MILD.test(message) && !/:\d+:\d+$/.test(place)) return undefined;
  const rest = wrappedBelow(lines, at);
  return {
    place,
    message: [message, ...rest].join(' '),
    end: bodyEnd(lines, at + 1 + rest.length),
    wraps: rest.length,
  };
};

/** `a.ts:3:9 - error TS2322: …` from `tsc --pretty`, whose excerpts and related places stand below empty lines. */
const pretty: Form = (lines, at) => {
  const [, place, message] = PRETTY.exec(lines[at].text) ?? [];
  if (!place) return undefined;
  let end = at + 1;
  for (let next = end; /^(?:$| |\d+ |\.\.\.)/.test(lines[next]?.text ?? 'end') && !isRoutine(lines[next]); next++) {
    // The body ends with its last underline, or with what a related place says below that.
    const isPart = lines[next].text !== '' && (next === end || UNDERLINE.test(lines[next].text));
    if (isPart) end = next + 1;
  }
  return { place, message, end };
};

/** The message, and ` --> a.rs:3:9` below it. */
const placeBelow: Form = (lines, at) => {
  const place = ARROW.exec(lines[at + 1]?.text ?? '')?.[1];
  return place ? { place, message: lines[at].text.trim(), end: bodyEnd(lines, at + 1) } : undefined;
};

/** `In a.sh line 3:`, the source, and messages that point at it, perhaps with a suggestion. */
const placeAbove: Form = (lines, at) => {
  const [, file, number] = PLACE_ABOVE.exec(lines[at].text) ?? [];
  if (!file) return undefined;
  let end = at + 2;
  const messages: string[] = [];
  for (; /^\s*\^-/.test(lines[end]?.text ?? ''); end++) messages.push(lines[end].text.replace(/^[\s^-]+/, ''));
  if (lines[end + 1]?.text.startsWith('Did you mean') && lines[end + 2]) end += 3;
  return messages.length > 0 ? { place: `${file}:${number}`, message: messages.join(' '), end } : undefined;
};

function* diagnosticsIn(lines: readonly Line[]): Generator<Diagnostic> {
  let file: string | undefined;
  let taken = 0;
  for (let at = 0; at < lines.length; at++) {
    const { text } = lines[at];
    if (text === '' || text.length > 2000 || isRoutine(lines[at])) continue;
    const row = file ? ROW.exec(text) : undefined;
    if (!row) file = FILE_HEADING.test(text) ? text : undefined;
    const head = row
      ? { place: `${file}:${row[1]}`, message: row[2].replace(/ +/g, ' '), end: at + 1 }
      : (pretty(lines, at) ?? placeBelow(lines, at) ?? placeFirst(lines, at) ?? placeAbove(lines, at));
    if (!head) continue;
    let start = at;
    while (start > taken && PREAMBLE.test(lines[start - 1].text)) start--;
    taken = head.end;
    yield { ...head, lines: lines.slice(start, taken), head: lines[at], body: lines.slice(at + 1, taken) };
    at = taken - 1;
  }
}

/** What a body says, apart from the source that it quotes and the marks that point at it. */
function remarksOf({ body }: Diagnostic): Line[] {
  const isSource = (line: Line, at: number) =>
    NUMBERED_SOURCE.test(line.text) || UNDERLINE.test(body[at + 1]?.text ?? '');
  return body.filter((line, at) => /\w/.test(line.text) && !ARROW.test(line.text) && !isSource(line, at));
}

/** A warning's body may go if it only quotes and points. Other lines, and notes on other places, say more. */
function isDispensable(diagnostic: Diagnostic): boolean {
  const isExcerpt = ({ text }: Line) => (EXCERPT.test(text) || /^\s*\^/.test(text)) && !/^\S+: note: /.test(text);
  return MILD.test(diagnostic.message) && remarksOf(diagnostic).every(isExcerpt);
}

/** Two errors are the same only if all that is said about them is, since the values often stand in the body. */
function identityOf(diagnostic: Diagnostic): string {
  const remarks = isDispensable(diagnostic) ? [] : remarksOf(diagnostic);
  return [diagnostic.message, ...remarks.map(({ text }) => text.replace(/^[\s|│:^~-]+/, ''))].join('\n');
}

/** `also at a.c:1 src/{b.c:2 c.c:3}` */
function describePlaces(places: readonly string[]): string {
  const byFolder = new Map<string, string[]>();
  for (const place of places) {
    const folder = place.slice(0, place.lastIndexOf('/') + 1);
    addTo(byFolder, folder, place.slice(folder.length));
  }
  const groups = [...byFolder].map(([folder, names]) =>
    folder && names.length > 1 ? `${folder}{${names.join(' ')}}` : folder + names.join(' '),
  );
  return `also at ${groups.join(' ')}`;
}

function mergeRepeats([first, ...repeats]: Diagnostic[]): void {
  const places = [...new Set(repeats.map(({ place }) => place))].filter((place) => place !== first.place);
  const times = places.length < repeats.length ? [`${repeats.length + 1} times`] : [];
  const note = [...times, ...(places.length > 0 ? [describePlaces(places)] : [])].join(', ');
  const lastShown = first.lines.findLast((line) => line.fate === 'kept');
  if (lastShown)
    mergeInto(
      lastShown,
      repeats.flatMap(({ lines }) => lines),
      note,
    );
}

/** A compiler lists every overload that it tried. Those in the system's headers are folded, with what is said of them. */
function foldSystemNotes(lines: readonly Line[]): void {
  let isInSystemNote = false;
  for (const line of lines) {
    if (/^(?:In file included from )?\/(?:usr|Library|Applications|opt)\//.test(line.text)) {
      isInSystemNote = /^\S+: note: /.test(line.text) || (isInSystemNote && PREAMBLE.test(line.text));
    } else isInSystemNote &&= indentOf(line.text) > 0 || /^\S+: note: {3}/.test(line.text);
    if (isInSystemNote && line.kind !== 'blank') line.fate = 'folded';
  }
}

/** A file's name above its rows goes if all of them did. */
function dropEmptiedHeadings(lines: readonly Line[]): void {
  lines.forEach((line, at) => {
    if (!ROW.test(lines[at + 1]?.text ?? '') || !FILE_HEADING.test(line.text)) return;
    let next = at + 1;
    while (lines[next]?.fate === 'merged') next++;
    line.fate = indentOf(lines[next]?.text ?? '') > 0 ? 'kept' : 'merged';
  });
}

/** Shows each diagnostic in full once, followed by every other place where it occurs. */
export class Diagnostics {
  readonly #mergesErrors: boolean;
  /** The sorts of warning that have been shown with their excerpt. */
  readonly #explained = new Set<string>();
  /** How often each message has occurred in each file. */
  readonly #counts = new Map<string, number>();

  constructor(style: Style) {
    this.#mergesErrors = style.mergeErrors;
  }

  /** Returns a report for each diagnostic. */
  merge(lines: readonly Line[], isLast: boolean): Report[] {
    const groups = new Map<string, Diagnostic[]>();
    const diagnostics = [...diagnosticsIn(lines)];
    for (const diagnostic of diagnostics) {
      for (const line of diagnostic.lines) line.fate = 'kept';
      if (this.#mergesErrors || MILD.test(diagnostic.message)) addTo(groups, identityOf(diagnostic), diagnostic);
    }
    foldSystemNotes(lines);
    for (const group of groups.values()) {
      // Where the message stands in the body, the body has to stay.
      if (isDispensable(group[0]) && !PLACE_ABOVE.test(group[0].head.text)) this.#explainOnce(group[0]);
      mergeRepeats(group);
    }
    dropEmptiedHeadings(lines);
    return diagnostics.map((each) => this.#reportOf(each, isLast || each.end < lines.length));
  }

  #reportOf({ place, message, head, body, wraps = 0 }: Diagnostic, isWhole: boolean): Report {
    const name = `${place.replace(/[:(][[\d].*$/, '')}: ${message}`;
    if (this.#counts.size > MAX_EXPLAINED) this.#counts.clear();
    countIn(this.#counts, name);
    const count = this.#counts.get(name)!;
    const lines = [head, ...body];
    // Where the message stands in the body, the body has to stay.
    const gist = PLACE_ABOVE.test(head.text)
      ? lines
      : [head, ...body.slice(0, wraps), ...body.slice(0, 1).filter(({ text }) => ARROW.test(text))];
    const isFailure = SEVERE.test(message);
    return { name: count > 1 ? `${name} (${count})` : name, place, isFailure, lines, gist: new Set(gist), isWhole };
  }

  #explainOnce({ message, lines, head }: Diagnostic): void {
    const sort = message.replace(PARTICULARS, '');
    if (this.#explained.has(sort)) {
      for (const line of lines) if (line !== head && !ARROW.test(line.text)) line.fate = 'folded';
    } else if (this.#explained.size < MAX_EXPLAINED) this.#explained.add(sort);
  }
}
