import type { Program } from '../command.ts';

export const reliant: Program = {
  name: 'reliant',
  summary: 'Memory, skills and MCP servers, set up once and served to any agent.',
  envPrefix: 'RELIANT',
  groups: [],
};
