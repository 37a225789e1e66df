import { agentCommands } from '../agent-commands.ts';
import type { Program } from '../command.ts';
import { manualCommands } from '../manual/commands.ts';
import { indexCommands, questionCommands } from './code.ts';
import { reachCommands } from './reach-commands.ts';
import { revisionCommands } from './revision-commands.ts';
import { shellCommands } from './shell.ts';
import { surveyCommands } from './survey-commands.ts';
import { upkeepCommands } from './upkeep-commands.ts';

export const reliary: Program = {
  name: 'reliary',
  summary: 'Exact answers about code in one small call, and shell output cut to what matters.',
  envPrefix: 'RELIARY',
  groups: [
    indexCommands,
    questionCommands,
    reachCommands,
    surveyCommands,
    revisionCommands,
    shellCommands,
    agentCommands('reliary', async () => (await import('./hook.ts')).hook),
    upkeepCommands,
    manualCommands(() => reliary),
  ],
};
