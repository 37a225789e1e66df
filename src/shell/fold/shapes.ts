import { anyOf, PROBE } from './kinds.ts';
import type { Line } from './lines.ts';

/**
 * How sure it is that many lines of one shape are chatter, from most to least. Rows of data look alike too, and each
 * of them is an answer.
 */
export type Evidence = 'step' | 'log' | 'warning' | 'sentence' | 'label' | 'value' | 'subtotal' | 'count' | 'row';

/** A line longer than this is like no other. */
const MAX_SHAPE_LENGTH = 2000;
const STEP_MARK = '\0';

/** Words, numbers, paths and the like. */
export const TOKEN = /[\p{L}\d_.:@~%+\\/-]+/gu;
const VALUE = /[\d/\\@]|[a-z]_|_[a-z]|\w\.\w|\w::?\w|[a-z][A-Z][a-z]+[A-Z]/;
const FILE_OR_PACKAGE = /[\w./-]+(?:\.[a-z]{1,5}\b|@\d)/g;
const UNIT = /# (?:[kKMG]?i?B|ms|s|bytes)\b/g;

/** The word before a version is a package's name. */
const PACKAGE = /(?<![\w-])[a-z][\w-]*(?:==| \(?)v?\d+\.\d+[\w.+-]*\)?(?= |$)(?! ?(?:[mµn]?s|sec\w*|[kKMG]i?B)\b)/g;
const CHANGE_OF_VERSION = /\d [-=]> v?\d/;

const STEP_PREFIX =
  /^\s*(?:(?:\[[^\]]{1,24}\]|\( *\d+\/\d+\)|#\d+(?: [\d.]+)?|--|==>|[*>+•-]|make\[\d+\]:|\d+\/\d+) +)*/;
const STEP_VERB = anyOf(
  'y',
  /(?!Missing|Nothing|Ignoring|Skipping|Retrying|String|Pending)[A-Z][a-z]{2,}ing(?= )/,
  /(?:go: downloading|Built|Compiled|Downloaded|Installed|Restored|Fetched|Fresh|Checked|Task|CC|CXX|LD|AR|GEN)(?= )/,
  /(?:Get|Hit)(?=:\d+ )|Requirement already satisfied:|\S+(?= -> \S+\.(?:dll|exe|so)$)|(?:adding|creating|extracting|inflating):/,
);
const STEP_OBJECT = /^(?: +(?:up|target|cached|for|to|unpack|previously|unselected|package|from))* *\S*/;

const CLOCK = /(?<![\d:])\d\d:\d\d:\d\d(?![\d:])/;
const LOG_ENTRY = anyOf(
  '',
  /\b(?:INFO|DEBUG|TRACE|NOTICE|VERBOSE|LOG)\b|\b(?:level|severity)"?[=:] ?"?(?:info|debug|trace|[123]0)\b/,
  /^\[?(?:info|debug)\b|^npm (?:http|verb|sill|info|timing)|^I\d{4} \d\d:/,
  /\b(?:GET|POST|PUT|PATCH|DELETE|HEAD) +\/.* [1-5]\d\d\b/,
);
const TABULAR = anyOf(
  '',
  /\S {2,}\S.* {2,}\S|\S\t\S|[|│].*[|│]|,[^\s,]*,\S/,
  /^\s*[{"│├└]|^\s*(?:- )?[\w.-]+(?:: |=| = )\S+$/,
);
const SOURCE_CODE = /[;{]$|^\s*(?:def|return|if|for|import|const|let|raise)\b/;

/** Whether a line is an entry of a log, and so no part of the message above it. */
export function isLogEntry(text: string): boolean {
  const start = text.slice(0, 200);
  if (LOG_ENTRY.test(start)) return true;
  const clock = CLOCK.exec(start.slice(0, 48));
  if (!clock || !/^(?:\S+ +\| )?\[?(?:\d|\w{3} +\d)/.test(start)) return false;
  const message = start.slice(clock.index).replace(/^\S+\s+/, '');
  return /[a-z]{2}/.test(message) && !/^[|│]/.test(message) && !TABULAR.test(message);
}

function maskValues(text: string): string {
  return text
    .replace(TOKEN, (token) => (VALUE.test(token) ? '#' : token))
    .replace(UNIT, '#')
    .replace(/\s+/g, ' ');
}

/** For a line that reports a step of some work, such as `Compiling serde v1.0`: the line without what it works on. */
function stepShape(text: string): string | undefined {
  if (PROBE.test(text)) return `${STEP_MARK}probe ${maskValues(/.*(?:\.\.\.| -| :) (.*)/.exec(text)?.[1] ?? '')}`;
  if (CHANGE_OF_VERSION.test(text)) return undefined;
  STEP_VERB.lastIndex = STEP_PREFIX.exec(text)![0].length;
  const verb = STEP_VERB.exec(text)?.[0];
  if (!verb) return undefined;
  const rest = text.slice(STEP_VERB.lastIndex).replace(/^:\d+/, '').replace(STEP_OBJECT, '');
  return `${STEP_MARK}${text.includes(' -> ') ? '->' : verb} ${maskValues(rest.replace(/\([^()]*\)+|\[[^[\]]*\]/g, ''))
    .replace(/ ?[#(] ?/g, ' ')
    .trim()}`;
}

/** A line's words, with `#` for each value. */
export function shapeOf(line: Line): string {
  const { text, kind } = line;
  if (text.length > MAX_SHAPE_LENGTH) return text;
  // A warning about another file or package is another warning.
  if (kind === 'warning' && !CLOCK.test(text))
    line.shape ??= `${maskValues(text)} ${text.slice(0, 400).match(FILE_OR_PACKAGE) ?? ''}`;
  if (kind !== 'plain') return (line.shape ??= maskValues(text));
  return (line.shape ??= stepShape(text) ?? maskValues(text.replace(PACKAGE, '0')));
}

export function isStep(line: Line): boolean {
  return shapeOf(line).startsWith(STEP_MARK);
}

export function evidenceOf(line: Line, shape: string): Evidence {
  const start = line.text.slice(0, 400);
  if (isStep(line)) return 'step';
  if (line.kind === 'warning') return 'warning';
  const flags = start.match(/ --?[A-Za-z]/g)?.length ?? 0;
  const isCommandEcho = /^[\w/]/.test(start) && flags >= (TABULAR.test(start) ? 7 : 3);
  if (line.kind === 'summary' && isLogEntry(start)) return 'subtotal';
  if (isCommandEcho || isLogEntry(start) || /^ok\s|^\? +\t/.test(start)) return 'log';
  if (line.kind === 'summary') return 'count';
  if (TABULAR.test(start) || SOURCE_CODE.test(start) || CHANGE_OF_VERSION.test(start)) return 'row';
  const words = shape.match(/\p{L}{2,}/gu)?.length ?? 0;
  if (words <= 2 && /^\s*[A-Za-z][A-Za-z_-]*: /.test(start)) return 'row';
  return words >= 2 ? 'sentence' : words === 1 ? 'label' : 'value';
}
