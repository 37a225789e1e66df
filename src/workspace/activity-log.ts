import path from 'node:path';
import { openLog } from '../base/log.ts';
import { dataHome, type Env } from '../base/paths.ts';

/** The gravest first. */
export const LOG_LEVELS = ['error', 'warn', 'info', 'debug'] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

/** No settings file can name it, since a project's could then have us write anywhere. */
export function activityLogFile(env: Env): string {
  return env.RELIARY_LOG_FILE || path.join(dataHome(env), 'reliary', 'reliary.log');
}

export function isAsGraveAs(level: string, threshold: string): boolean {
  const rank = (name: string) => LOG_LEVELS.indexOf(name.toLowerCase() as LogLevel);
  return rank(level) !== -1 && (rank(level) <= rank(threshold) || threshold === 'trace');
}

export const isLogged = (env: Env, level: LogLevel): boolean => isAsGraveAs(level, env.RELIARY_LOG || 'info');

/** For what happens where no user is watching, as in a hook or under an agent. */
export function logActivity(env: Env, level: LogLevel, text: string): void {
  if (isLogged(env, level)) openLog(activityLogFile(env))(`${level} ${text}`);
}
