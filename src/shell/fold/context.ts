import { isRoutine } from './kinds.ts';
import { isShown, type Line } from './lines.ts';

/** How many closing lines stay after a failure. */
const CLOSING_LINES = 2;

function unfold(line: Line | undefined): void {
  if (line?.fate === 'folded' && line.text !== '') line.fate = 'kept';
}

/** Keeps the lines that tell where something happened: the test under way, the heading, and the line just before. */
export function keepLeadIns(lines: readonly Line[]): void {
  let paragraphStart: Line | undefined;
  let lastRemark: Line | undefined;
  lines.forEach((line, at) => {
    const before = lines[at - 1];
    if (line.kind === 'blank') return;
    if (before?.kind === 'blank') paragraphStart = line;
    if (isShown(line) && before?.kind === 'start' && !isRoutine(line)) unfold(before);
    if (isShown(line) && line.kind === 'failure') {
      if (before?.kind === 'step' || before?.kind === 'echo') unfold(before);
      for (const leadIn of [paragraphStart, lastRemark]) if (leadIn?.kind === 'plain') unfold(leadIn);
    }
    if (!isRoutine(line)) lastRemark = line;
  });
}

/** The last lines tell how a command ended, or how far it came. */
export function keepClosingLines(lines: readonly Line[], failed: boolean): void {
  const closing = lines.filter((line) => line.text !== '').slice(failed ? -CLOSING_LINES : -1);
  for (const line of closing)
    if (line.kind !== 'frame' && line.kind !== 'seen' && (line === closing.at(-1) || line.kind !== 'pass'))
      unfold(line);
}
