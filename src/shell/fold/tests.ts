import { indentOf, type Line } from './lines.ts';

const TAP_DETAIL = /^\s+(?:---|\.\.\.|duration_ms: [\d.]+|type: '\w+')$|^\s+1\.\.\d+$/;
const HEADING = /^\s*(?:▶ |# )?[\w#.][^:=]{0,100}$/;

const isRoutine = ({ kind }: Line) => kind === 'pass' || kind === 'start' || kind === 'meter';

/** Whether the line at `at` only introduces tests that passed. */
function headsPasses(lines: readonly Line[], at: number): boolean {
  const { text, kind } = lines[at];
  if (kind !== 'plain' || lines[at + 1]?.kind !== 'pass' || !HEADING.test(text)) return false;
  const indent = indentOf(text);
  // What a test printed stands among the tests, at no lesser depth; a heading stands out to their left.
  if (indentOf(lines[at + 1].text) <= indent || (indent === 0 && text.split(' ').length > 3)) return false;
  for (let next = at + 1; next < lines.length && indentOf(lines[next].text) > indent; next++) {
    if (lines[next].kind !== 'pass') return false;
  }
  return true;
}

/** Folds passing tests with their headings, and progress meters. */
export function foldRoutine(lines: readonly Line[]): void {
  for (let at = lines.length - 1; at >= 0; at--) {
    if (lines[at].fate === 'open' && headsPasses(lines, at)) lines[at].kind = 'pass';
  }
  let isAfterRoutine = false;
  for (const line of lines) {
    if (isAfterRoutine && line.kind === 'plain' && TAP_DETAIL.test(line.text)) line.kind = 'meter';
    isAfterRoutine = isRoutine(line);
    if (isAfterRoutine && line.fate === 'open') line.fate = 'folded';
  }
}
