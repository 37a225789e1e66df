import fs from 'node:fs';
import path from 'node:path';
import { readLog } from '../../base/log.ts';
import { activityLogFile, isAsGraveAs } from '../../workspace/activity-log.ts';
import type { Invocation } from '../command.ts';
import { note, print, printResult } from '../output.ts';

const POLL_MS = 200;

export function logs(call: Invocation<{ lines: number; level?: string; tail?: boolean }>): void {
  const { lines: count, level, tail } = call.options;
  const file = path.resolve(call.cwd, activityLogFile(call.env));
  const isWanted = (line: string) => !level || isAsGraveAs(/\b(error|warn|info|debug)\b/i.exec(line)?.[0] ?? '', level);
  const stampOf = () => JSON.stringify(fs.statSync(file, { throwIfNoEntry: false }), ['size', 'mtimeMs']);
  // Taken before the lines are read, so that no write falls between the two.
  let stamp = stampOf();
  let known = readLog(file);
  const wanted = known.filter(isWanted);
  const lines = wanted.slice(Math.max(0, wanted.length - count));
  if (lines.length > 0 || call.globals.format === 'json') printResult(call, { file, lines }, () => lines.join('\n'));
  else if (wanted.length === 0) note(call, `Nothing${level ? ' of that level' : ''} is in ${file}.`);
  if (!tail) return;
  setInterval(() => {
    if (stampOf() === stamp) return;
    stamp = stampOf();
    const now = readLog(file);
    // A rotation drops the oldest lines, so the last line that we saw may have moved.
    const last = known.length - 1;
    const from = now[last] === known[last] ? known.length : now.lastIndexOf(known[last]) + 1;
    now.slice(from).filter(isWanted).forEach(print);
    known = now;
  }, POLL_MS);
}
