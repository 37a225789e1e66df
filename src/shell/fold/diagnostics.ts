import type { Style } from '../settings.ts';
import { indentOf, type Line } from './lines.ts';

/** One message of a compiler or linter, with the lines that show it. */
interface Diagnostic {
  place: string;
  message: string;
  lines: Line[];
  /** The line that carries the message. */
  head: Line;
}

/** `a.c:3:9: warning: …`, `a.ts(3,9): error …`, `[WARNING] A.java:[3,9] …`, `w: a.kt:3:9 …` */
const PLACE_FIRST =
  /^((?:\[\w+\] |[we]: )?)((?:[A-Z]:)?[^\s:(]+\.\w+(?::\d+(?::\d+)?|\(\d+,\d+\)|:\[\d+,\d+\])):? +(\S.*)$/;
/** The place on a line of its own, below the message. */
const ARROW = /^\s*(?:-->|┌─|╭─\[) ?(\S+:\d+:\d+)\]?$/;
/** A row under a file's name: `3:9  warning  …` */
const ROW = /^\s+(\d+:\d+) +((?:warning|error|[⚠✖]) .*)$/;
const FILE_HEADING = /^\S+\.\w+$/;
const PREAMBLE = /^In file included from |^ +from \S+:\d+[:,]$|^\S+: (?:In|At) .*:$/;
const EXCERPT = /^\s*\d* *[|│]|^\s*= \w+:|^\.\.\.|^(?:help|note): |^\S+: note: /;
const SEVERE = /^(?:\[ERROR\]|e:|✖|(?:fatal )?error\b)/i;
const MILD = /^(?:\[WARN\w*\]|w:|⚠|(?:warning|note|info|style|hint)\b|[A-Z]{1,4}\d{3,4}\b|[CRW]: )/i;
const MAX_BODY_LINES = 60;

function bodyEnd(lines: readonly Line[], from: number, indent: number): number {
  let end = from;
  for (; end < lines.length && end - from < MAX_BODY_LINES; end++) {
    const { text, kind, count } = lines[end];
    if (kind === 'blank' || kind === 'pass' || kind === 'frame' || count > 1) break;
    const isUnderlined = /^\s*[\^~]+$/.test(text) || /^\s*[\^~]+$/.test(lines[end + 1]?.text ?? '');
    if (!isUnderlined && !EXCERPT.test(text) && (indentOf(text) <= indent || PREAMBLE.test(text))) break;
  }
  return end;
}

function* diagnosticsIn(lines: readonly Line[]): Generator<Diagnostic> {
  let file: Line | undefined;
  let taken = 0;
  for (let at = 0; at < lines.length; at++) {
    const head = lines[at];
    if (head.text.length > 2000) continue;
    const row = file && ROW.exec(head.text);
    if (row) {
      yield { place: `${file!.text}:${row[1]}`, message: row[2].replace(/ +/g, ' '), lines: [head], head };
      continue;
    }
    file = FILE_HEADING.test(head.text) ? head : undefined;
    const arrow = ARROW.exec(lines[at + 1]?.text ?? '');
    const located = arrow ? undefined : PLACE_FIRST.exec(head.text);
    if (!arrow && !located) continue;
    const message = located ? located[1] + located[3] : head.text;
    // Without a severity or a column, this may as well be a search result or a line of some test's report.
    if (!arrow && !SEVERE.test(message) && !MILD.test(message) && !/:\d+:\d+$/.test(located![2])) continue;
    let start = at;
    while (start > taken && PREAMBLE.test(lines[start - 1].text)) start--;
    taken = bodyEnd(lines, at + 1, 0);
    yield { place: arrow?.[1] ?? located![2], message, lines: lines.slice(start, taken), head };
    at = taken - 1;
  }
}

/** Two errors are the same only if all that is said about them is, since the values often stand in the body. */
function identityOf({ message, lines, head }: Diagnostic): string {
  if (MILD.test(message)) return message;
  const body = lines.slice(lines.indexOf(head) + 1).filter((line) => !ARROW.test(line.text));
  return [message, ...body.map((line) => line.text.replace(/^\s*\d+ *\|/, ''))].join('\n');
}

/** `also at a.c:1, b.c:2`, with a folder named once for all the files in it. */
function describePlaces(places: readonly string[]): string {
  const byFolder = new Map<string, string[]>();
  for (const place of places) {
    const folder = place.slice(0, place.lastIndexOf('/') + 1);
    if (!byFolder.get(folder)?.push(place.slice(folder.length))) byFolder.set(folder, [place.slice(folder.length)]);
  }
  const groups = [...byFolder].map(([folder, names]) =>
    folder && names.length > 1 ? `${folder}{${names.join(' ')}}` : names.map((name) => folder + name).join(' '),
  );
  return `also at ${groups.join(' ')}`;
}

function mergeRepeats([first, ...repeats]: Diagnostic[]): void {
  const places = [...new Set(repeats.map(({ place }) => place))].filter((place) => place !== first.place);
  const times = places.length < repeats.length ? [`${repeats.length + 1} times`] : [];
  const note = `  [${[...times, ...(places.length > 0 ? [describePlaces(places)] : [])].join(', ')}]`;
  const merged = repeats.flatMap(({ lines }) => lines);
  if (Buffer.byteLength(note) + 2 >= merged.reduce((sum, line) => sum + line.raw.length, 0)) return;
  for (const line of merged) line.fate = 'merged';
  first.lines.at(-1)!.note = note;
}

/** Shows each diagnostic in full once, followed by every other place where it occurs. */
export function mergeDiagnostics(lines: readonly Line[], style: Style): void {
  const groups = new Map<string, Diagnostic[]>();
  for (const diagnostic of diagnosticsIn(lines)) {
    for (const line of diagnostic.lines) line.fate = 'kept';
    if (!style.mergeErrors && !MILD.test(diagnostic.message)) continue;
    const identity = identityOf(diagnostic);
    if (!groups.get(identity)?.push(diagnostic)) groups.set(identity, [diagnostic]);
  }
  for (const group of groups.values()) if (group.length > 1) mergeRepeats(group);

  // A file's heading stays if one of its rows does.
  let heading: Line | undefined;
  lines.forEach((line, at) => {
    if (ROW.test(lines[at + 1]?.text ?? '') && FILE_HEADING.test(line.text)) (heading = line).fate = 'merged';
    else if (heading && line.fate !== 'merged' && line.kind !== 'blank' && indentOf(line.text) > 0)
      heading.fate = 'kept';
    else if (line.fate !== 'merged') heading = undefined;
  });
}
