import { readLog } from '../../base/log.ts';
import type { Env } from '../../base/paths.ts';
import { logFile } from '../places.ts';

/** The last `count` lines of the host's log, or those of the servers with these tags, oldest first. It needs no host. */
export function logLines(env: Env, count: number, ...tags: string[]): string[] {
  const isWanted = (line: string) =>
    tags.length === 0 || tags.some((tag) => line.startsWith(`[${tag}] `, line.indexOf(' ') + 1));
  const lines = readLog(logFile(env)).filter(isWanted);
  return lines.slice(Math.max(lines.length - count, 0));
}
