import type { ProgramName } from '../integrations/wiring/piece.ts';
import { type Command, type CommandGroup, type CommandOption, JSON_OPTION } from './command.ts';

const OPTIONS: CommandOption[] = [
  {
    flags: '--agent <name>',
    summary: 'only this agent, even if it is not detected',
    choices: 'amp claude cline codex copilot cursor gemini kiro opencode pi qwen vscode windsurf zed'.split(' '),
    type: 'list',
  },
  { flags: '--dry-run', summary: 'only show what would change' },
  JSON_OPTION,
];

const GIFTS = { reliary: 'the code tools and short shell output', reliant: 'the gateway and your memory' };

/** The commands by which either program gets into agents and out of them. */
export function agentCommands(program: ProgramName, loadHook: Command['load']): CommandGroup {
  const wiring = (action: 'add' | 'remove') => async () => (await import('./wire.ts')).wire(program, action);
  return {
    title: 'Agents',
    commands: [
      { name: 'init', summary: `give your coding agents ${GIFTS[program]}`, options: OPTIONS, load: wiring('add') },
      { name: 'uninstall', summary: 'take back what init added', options: OPTIONS, load: wiring('remove') },
      {
        name: 'hook',
        args: '<agent> [more...]',
        summary: "answer an agent's event, given as JSON on stdin",
        hidden: true,
        passThrough: true,
        load: loadHook,
      },
    ],
  };
}
