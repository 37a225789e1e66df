import * as z from 'zod';
import { findPreset, type PresetList } from '../../workspace/presets/load.ts';
import type { PresetDefinition } from '../../workspace/presets/parse.ts';
import { defineTool, type Tool } from './tool.ts';

const DEEPEST_SUB_AGENT = 3;

/** The tool that starts a sub-agent, if the first of `presets`, which works below the others, may start any. */
export function spawnTools(
  presets: readonly PresetDefinition[],
  listPresets: () => PresetList,
  startAgent: (preset: PresetDefinition, task: string) => Promise<string>,
): Tool[] {
  const { permission = 'orchestrator', spawn_presets: wanted = [] } = presets[0].params;
  const names = wanted.filter((name) => presets.every(({ params }) => params.spawn_presets?.includes(name)));
  if (permission !== 'orchestrator' || names.length === 0 || presets.length > DEEPEST_SUB_AGENT) return [];
  const list = listPresets();
  const menu = list.presets
    .filter(({ name }) => names.includes(name))
    .map((each) => `- ${each.name}: ${each.description}`);
  const tool = defineTool({
    name: 'spawn',
    description: `Hand a task to a sub-agent, and get its report. It sees nothing of this chat.\n${menu.join('\n')}`,
    tags: [],
    readOnly: false,
    input: { preset: z.enum(names), task: z.string().trim().min(1) },
    run: async ({ preset, task }) => startAgent(findPreset(list, preset), task),
  });
  return [tool];
}
