import fs from 'node:fs';
import path from 'node:path';
import { DEFAULT_DEAD_LIMIT, findDeadCode } from '../../code/change/dead/dead.ts';
import { renderDeadCode } from '../../code/report/dead.ts';
import { asFlag } from '../../code/report/sites.ts';
import { projectPath } from '../../code/sync/project-path.ts';
import type { Invocation } from '../command.ts';
import { type PathOption, printAnswer } from './snapshot.ts';

/** A command that names a file or folder needs no `--path` to find the project around it. */
function startingAt<Options extends PathOption>(
  call: Invocation<Options>,
  given: string | undefined,
): Invocation<Options> {
  const isPlace = given !== undefined && fs.existsSync(path.resolve(call.cwd, given));
  return isPlace && call.options.path === undefined ? { ...call, options: { ...call.options, path: given } } : call;
}

export async function dead(
  call: Invocation<PathOption & { limit?: number; allKinds?: boolean; summary?: boolean }>,
): Promise<void> {
  const { limit = DEFAULT_DEAD_LIMIT, allKinds, summary } = call.options;
  const [scope] = call.args;
  await printAnswer(
    startingAt(call, scope),
    (snapshot, project) =>
      findDeadCode(snapshot, { scope: projectPath(project, scope, call.cwd), functionsOnly: !allKinds, limit }),
    (found) => renderDeadCode(found, asFlag, summary ? limit : undefined),
  );
}
