// The variables and headers that a user gives for a server.
import { UserError } from '../../base/errors.ts';

/** Repeated `NAME=value` flags. The message never quotes one, which may be a secret. */
export function parsePairs(flag: string, pairs: readonly string[] = [], form = /^([^\s=]+)=(.*)$/s) {
  const entries = pairs.map((pair) => {
    const match = form.exec(pair);
    if (!match) throw new UserError(`Give each ${flag} as NAME=value.`);
    return [match[1], match[2]];
  });
  return entries.length > 0 ? (Object.fromEntries(entries) as Record<string, string>) : undefined;
}

export function keptLocalNotice(variables: readonly string[]): string[] {
  if (variables.length === 0) return [];
  return [`Kept the value of ${variables.join(', ')} in .reliant.local/mcp.json, which git ignores.`];
}
