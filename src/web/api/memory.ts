import { readMemorySource, saveMemory } from '../../workspace/memory/edit.ts';
import { loadMemory } from '../../workspace/memory/load.ts';
import { endpoint, scope, text } from './endpoint.ts';
import { shownSource } from './library.ts';
import { withShortPaths } from './project.ts';

export const MEMORY_ENDPOINTS = {
  'GET memory': endpoint({}, (_, { workspace }) => {
    const { parts, problems } = loadMemory(workspace);
    return { parts: withShortPaths(workspace, parts), problems: withShortPaths(workspace, problems) };
  }),
  'GET memory/source': endpoint({ scope }, (input, { workspace }) =>
    shownSource(workspace, readMemorySource(workspace, input.scope)),
  ),
  'POST memory/save': endpoint({ scope, text, revision: text }, async (input, { workspace }) =>
    shownSource(workspace, await saveMemory(workspace, input.scope, input.text, input.revision)),
  ),
};
