import type { PresetDefinition } from './parse.ts';

export const BUILT_IN_PRESETS: PresetDefinition[] = [
  {
    name: 'general',
    description: 'Does any task with every tool, and can hand parts of it to sub-agents',
    tag: 'agent',
    params: {
      permission: 'orchestrator',
      model: { tags: ['flagship'] },
      system_prompt:
        'You are a software engineer working in this project. Read the code before you change it, keep changes small, check them, and say plainly what you did not finish.',
      tools: ['tag:default', 'tag:search', 'tag:web', 'tag:mcp'],
      spawn_presets: ['implementer', 'researcher', 'reviewer'],
    },
  },
  {
    name: 'implementer',
    description: 'Makes one well-described change and tests it',
    tag: 'agent',
    params: {
      permission: 'mutating',
      model: { tags: ['moderate'] },
      system_prompt:
        "Make the change you were given and nothing else, in the project's own style. Run the tests that cover it, and report their result as it is.",
      tools: ['tag:default', 'tag:search', 'tag:mcp'],
    },
  },
  {
    name: 'researcher',
    description: 'Answers questions from the code and the web, and changes nothing',
    tag: 'agent',
    params: {
      permission: 'readonly',
      model: { tags: ['cheap'] },
      system_prompt:
        'Answer the question from what you can read. Give a file and line or an address for each claim, and say what you could not find.',
      tools: ['tag:default', 'tag:search', 'tag:web', 'tag:mcp'],
    },
  },
  {
    name: 'reviewer',
    description: 'Reviews code for faults, and changes nothing',
    tag: 'agent',
    params: {
      permission: 'readonly',
      model: { tags: ['flagship'] },
      system_prompt:
        'Review the code for faults that would reach a user. For each, give the file and line, the input that shows it, and a fix. Put the worst first.',
      tools: ['tag:default', 'tag:search', 'tag:mcp'],
      thinking_level: 'high',
    },
  },
];
