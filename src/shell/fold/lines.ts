import { type Kind, kindOf } from './kinds.ts';

/** `merged` lines are accounted for by a note elsewhere; `folded` ones by a count in their place. */
export type Fate = 'open' | 'kept' | 'folded' | 'merged';

export interface Line {
  /** Without colour or line end. */
  text: string;
  /** The line as it came, with its line end. */
  raw: Buffer;
  kind: Kind;
  fate: Fate;
  /** Above 1 for a run of lines that were folded unread. */
  count: number;
  fingerprint: number;
  /** Filled by `shapeOf` when first needed. */
  shape?: string;
  /** Printed below the line. */
  note?: string;
}

const ESCAPES = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[()][A-Z\d]|[78=>M])/g;
const [LF, CR] = [10, 13];

export function cleanText(text: string): string {
  return text.includes('\x1b') ? text.replace(ESCAPES, '') : text;
}

export function indentOf(text: string): number {
  return text.length - text.trimStart().length;
}

export function isShown({ fate }: Line): boolean {
  return fate === 'open' || fate === 'kept';
}

/** About how much these lines will take when printed. */
export function shownBytes(lines: readonly Line[]): number {
  return lines.reduce((sum, line) => sum + (isShown(line) ? line.text.length + 1 : 0), 0);
}

export function readLine(raw: Buffer, fingerprint: number): Line {
  const text = cleanText(raw.toString()).trimEnd();
  const isRedrawn = raw.at(-1) === CR;
  return {
    text,
    raw,
    kind: kindOf(text, isRedrawn),
    fate: 'open',
    count: 1,
    fingerprint,
    shape: undefined,
    note: undefined,
  };
}

/** Stands for `count` lines that are folded without being read. */
export function unreadLines(raw: Buffer, count: number): Line {
  return { text: '', raw, kind: 'plain', fate: 'folded', count, fingerprint: 0, shape: undefined, note: undefined };
}

const CHANGED_LINE = /^E? *[+-](?![+-]{2})/;
const BANNER = /^([=_⎯─*#~-])\1{11}/;
/** The sides of a box, the padding inside it, and rules and leaders in a log. */
const DECORATION = /(?<=^ *[┌├└╭╰]───)─{9,}(?=[┐┤┘╮╯]$)|(?<=^ *│[^│]*\S ) {8,}(?=│$)|(?<=^\[INFO\] .*---)-{5,}/g;
const MAY_BE_DECORATED = /^\[INFO\] -|^ *[┌├└╭╰│]/;
const BANNER_RULES = /^([=_⎯─*#~-])\1{4,}|([=_⎯─*#~-])\2{4,}(?=(\[\d+\/\d+\]⎯)?$)/g;

/** The bytes to print for a line, which are never more than it came with. */
export function printedForm({ text, raw }: Line): Buffer {
  const lineEnd = raw.at(-1) === LF || raw.at(-1) === CR ? '\n' : '';
  // Bytes that are not UTF-8 go out as they came in.
  if (text.includes('\ufffd')) return Buffer.from(cleanText(raw.toString('latin1')), 'latin1');
  // In a diff, white space at a line's end may be the whole change.
  if (CHANGED_LINE.test(text)) return Buffer.from(cleanText(raw.toString()).replace(/\r?\n$|\r$/, lineEnd));
  const shown = BANNER.test(text) ? text.replace(BANNER_RULES, (rule) => rule.slice(0, 3)) : text;
  const isDecorated = shown.length < 300 && MAY_BE_DECORATED.test(shown);
  return Buffer.from((isDecorated ? shown.replace(DECORATION, '') : shown) + lineEnd);
}

/** Replaces `repeats` by a note below `line`, if that is shorter. */
export function mergeInto(line: Line, repeats: readonly Line[], note: string): void {
  const printed = `  [${note}]\n`;
  if (Buffer.byteLength(printed) >= shownBytes(repeats)) return;
  for (const repeat of repeats) repeat.fate = 'merged';
  line.note = printed;
}
