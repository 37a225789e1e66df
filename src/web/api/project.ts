import path from 'node:path';
import * as z from 'zod/mini';
import { VERSION } from '../../base/version.ts';
import { approve, listWaiting } from '../../workspace/approve.ts';
import { defaultScope, shortPath, type Workspace } from '../../workspace/scopes/workspace.ts';
import { endpoint, scope, text } from './endpoint.ts';

/** The same items, with their files named as the user would type them. */
export function withShortPaths<Item extends { file: string }>(workspace: Workspace, items: readonly Item[]): Item[] {
  return items.map((item) => ({ ...item, file: shortPath(workspace, item.file) }));
}

/** A folder named from `~`, also when it is the project itself. */
export function shortFolder(workspace: Workspace, folder: string): string {
  return shortPath({ ...workspace, scopes: ['global'] }, folder);
}

const shown = z.object({ kind: z.enum(['server', 'setting', 'preset', 'link']), scope, name: text, pin: text });

export const PROJECT_ENDPOINTS = {
  'GET project': endpoint({}, (_, { workspace }) => ({
    name: workspace.scopes.includes('project') ? path.basename(workspace.root) : undefined,
    folder: shortFolder(workspace, workspace.root),
    scopes: workspace.scopes,
    defaultScope: defaultScope(workspace),
    version: VERSION,
  })),
  'GET waiting': endpoint({}, (_, { workspace }) => ({ waiting: withShortPaths(workspace, listWaiting(workspace)) })),
  'POST approve': endpoint({ shown: z.array(shown) }, async (input, { workspace }) => ({
    changed: (await approve(workspace, input.shown)).length,
  })),
};
