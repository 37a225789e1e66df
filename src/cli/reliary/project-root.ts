import fs from 'node:fs';
import { ancestors, homeDir } from '../../base/paths.ts';
import { findProject, realFolder, stateFolder } from '../../workspace/project.ts';
import { realPathOf } from '../../workspace/scopes/workspace.ts';
import { readTrust } from '../../workspace/trust.ts';
import type { Invocation } from '../command.ts';

/** The project that upkeep acts on. Unlike a question, it also finds one that has lost its index. */
export function upkeepRoot({ env }: Invocation<unknown>, place: string): string | undefined {
  const start = realFolder(place);
  const indexed = findProject(start, env)?.root;
  if (start !== realPathOf(homeDir(env)) && fs.existsSync(stateFolder(start))) return start;
  return [...ancestors(start)].find((folder) => folder === indexed || readTrust(folder, env)?.trusted);
}
