import { MEMORY_HEADING } from '../../workspace/memory/load.ts';
import { type Waiting, waitingNotice } from '../../workspace/scopes/approvals.ts';
import { hasProject } from '../../workspace/scopes/workspace.ts';
import type { Member, Roster } from './roster.ts';

const MOST_NOTICES_IN_INSTRUCTIONS = 10;
const NO_PROJECT =
  'No project is known yet, so only the global memory, skills and servers are here. Once there is one, read reliant://memory.';

/** What the user and the agent should know is missing, and why. */
export function noticesOf({ setup, members }: Roster, alsoWaiting: readonly Waiting[]): string[] {
  const waiting = [...setup.waiting, ...alsoWaiting];
  const invalid = setup.entries.filter(
    ({ obstacle, server }) => obstacle?.state === 'invalid' && !server.layers.some(({ error }) => error),
  );
  return [
    ...(hasProject(setup.workspace) ? [] : [NO_PROJECT]),
    ...(waiting.length > 0 ? [waitingNotice(waiting)] : []),
    ...(setup.preset instanceof Error ? [setup.preset.message] : []),
    ...setup.problems.filter(({ warning }) => !warning).map(({ file, message }) => `${file}: ${message}`),
    ...invalid.map(({ obstacle }) => obstacle!.message),
    ...members.flatMap(({ name, upstream: { catalog } }) =>
      catalog.lastError ? [`When last tried, server "${name}" ${catalog.lastError}`] : [],
    ),
    ...members.flatMap(({ name, upstream }) => upstream.catalog.leftOut.map((reason) => `Server "${name}": ${reason}`)),
  ];
}

export function guidanceOf({ name, upstream }: Member): string | undefined {
  const instructions = upstream.catalog.profile?.instructions?.trim();
  return instructions ? `# From the server "${name}"\n\n${instructions}` : undefined;
}

/** Some agents cut instructions short, so they go from the briefest and most urgent to the longest. */
export function instructionsOf(notices: readonly string[], memory: string, servers: Roster['members']): string {
  const left = notices.length - MOST_NOTICES_IN_INSTRUCTIONS;
  const shown = [
    ...notices.slice(0, MOST_NOTICES_IN_INSTRUCTIONS),
    ...(left > 0 ? [`${left} more: see reliant://status.`] : []),
  ];
  return [shown.join('\n'), memory && `${MEMORY_HEADING}\n\n${memory}`, ...servers.map(guidanceOf)]
    .filter(Boolean)
    .join('\n\n');
}
