import * as z from 'zod/mini';
import { InstallConflicts, installServer } from '../../workspace/catalog/install.ts';
import { listCatalog, rememberedScope } from '../../workspace/catalog/list.ts';
import { shortPath } from '../../workspace/scopes/workspace.ts';
import { endpoint, scope, text } from './endpoint.ts';
import { withShortPaths } from './project.ts';

const request = {
  name: text,
  scope,
  remember: z.optional(z.boolean()),
  env: z.optional(z.record(text, text)),
  overwrite: z.optional(z.record(text, z.boolean())),
};

export const CATALOG_ENDPOINTS = {
  'GET catalog': endpoint({}, (_, { workspace }) => ({
    items: listCatalog(workspace),
    rememberedScope: rememberedScope(workspace),
  })),
  'POST catalog/install': endpoint(request, async (input, { workspace }) => {
    try {
      const summary = await installServer(workspace, { ...input, onConflict: 'prompt' });
      const parts = withShortPaths(workspace, summary.parts).map((part) => ({
        ...part,
        shadowedBy: part.shadowedBy && shortPath(workspace, part.shadowedBy),
      }));
      return { summary: { ...summary, parts } };
    } catch (error) {
      if (!(error instanceof InstallConflicts)) throw error;
      return { conflicts: withShortPaths(workspace, error.conflicts) };
    }
  }),
};
