import { readLog } from '../../base/log.ts';
import type { Env } from '../../base/paths.ts';
import { logFile } from '../places.ts';

/** The last `count` lines of the host's log, or of one server's part in it, oldest first. It needs no host. */
export function logLines(env: Env, count: number, server?: string): string[] {
  const isWanted = (line: string) => server === undefined || line.startsWith(`[${server}] `, line.indexOf(' ') + 1);
  const lines = readLog(logFile(env)).filter(isWanted);
  return lines.slice(Math.max(lines.length - count, 0));
}
