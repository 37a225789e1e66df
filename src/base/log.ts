import fs from 'node:fs';
import path from 'node:path';
import { readTextIfPresent } from './text.ts';

const ROTATE_AT_BYTES = 2 * 2 ** 20;
const LONGEST_LINE = 2000;

export type Log = (text: string) => void;

const previousOf = (file: string) => `${file}.1`;

/** One line, with nothing in it that could pose as another entry or drive the terminal that shows it. */
function asOneLine(text: string): string {
  const shown = text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}…` : text;
  return shown.replace(/\x1b\[[\d;]*[A-Za-z]/g, '').replace(/[\x00-\x1f\x7f-\x9f]+/g, ' ');
}

/** A private log of timed lines that several processes may share. When it is full, it replaces the one before it. */
export function openLog(file: string): Log {
  return (text) => {
    try {
      const size = fs.statSync(file, { throwIfNoEntry: false })?.size;
      if (size === undefined) fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
      else if (size >= ROTATE_AT_BYTES) fs.renameSync(file, previousOf(file));
      fs.appendFileSync(file, `${new Date().toISOString()} ${asOneLine(text)}\n`, { mode: 0o600 });
    } catch {
      // A full disk must not stop the work that is being logged.
    }
  };
}

/** Every line that is still kept, oldest first. */
export function readLog(file: string): string[] {
  const text = (readTextIfPresent(previousOf(file)) ?? '') + (readTextIfPresent(file) ?? '');
  return text.split('\n').slice(0, -1);
}
