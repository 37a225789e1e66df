import type { Line } from './lines.ts';

/** A line longer than this is like no other. */
const MAX_SHAPE_LENGTH = 2000;

/** Words, numbers, paths and the like. */
export const TOKEN = /[\p{L}\d_.:@~%+\\/-]+/gu;
const VALUE = /[\d/\\@]|[a-z]_|_[a-z]|\w\.\w|\w::?\w|[a-z][A-Z][a-z]+[A-Z]/;
const FILE_OR_PACKAGE = /[\w./-]+(?:\.[a-z]{1,5}\b|@\d)/g;
const UNIT = /# (?:[kKMG]?i?B|ms|s|bytes)\b/g;

const CLOCK = /(?<![\d:])\d\d:\d\d:\d\d(?![\d:])/;
const LEVEL = /\b(?:INFO|DEBUG|TRACE|NOTICE|LOG)\b|\b(?:level|severity)"?[=:] ?"?(?:info|debug|trace|[123]0)\b/;
const REQUEST = /\b(?:GET|POST|PUT|PATCH|DELETE|HEAD) +\/.* [1-5]\d\d\b/;
const CELLS = /\S {2,}\S.* {2,}\S|\S\t\S|[|│].*[|│]|,[^\s,]*,\S/;
const FIELD = /^\s*[{"│├└]|^\s*(?:- )?[\w.-]+(?:: |=| = )\S+$/;
const SOURCE_CODE = /[;{]$|^\s*(?:def|return|if|for|import|const|let|raise)\b/;

/** Whether a line is an entry of a log, and so no part of the message above it. */
export function isLogEntry(text: string): boolean {
  const start = text.slice(0, 200);
  if (LEVEL.test(start) || REQUEST.test(start)) return true;
  const clock = CLOCK.exec(start.slice(0, 48));
  if (!clock || !/^(?:\S+ +\| )?\[?(?:\d|\w{3} +\d)/.test(start)) return false;
  const message = start.slice(clock.index).replace(/^\S+\s+/, '');
  return /[a-z]{2}/.test(message) && !/^[|│]/.test(message) && !CELLS.test(message);
}

/** Whether a line is part of a table, a record or a program. */
export function isData(text: string): boolean {
  const start = text.slice(0, 400);
  return [CELLS, FIELD, SOURCE_CODE].some((pattern) => pattern.test(start)) && !isLogEntry(start);
}

/** A line's words, with `#` for each value. */
export function shapeOf(line: Line): string {
  const { text, kind } = line;
  if (line.shape !== undefined || text.length > MAX_SHAPE_LENGTH) return line.shape ?? text;
  const masked = text
    .replace(TOKEN, (token) => (VALUE.test(token) ? '#' : token))
    .replace(UNIT, '#')
    .replace(/\s+/g, ' ');
  // A warning about another file or package is another warning.
  const subject = kind === 'warning' && !CLOCK.test(text) ? text.slice(0, 400).match(FILE_OR_PACKAGE) : undefined;
  return (line.shape = masked + (subject ?? ''));
}
