import type { CommandGroup, Program } from '../command.ts';

/** The commands that describe a program's own table. It is passed late, since the table holds them too. */
export function manualCommands(program: () => Program): CommandGroup {
  return {
    title: 'Manual',
    commands: [
      {
        name: 'completions',
        args: '<shell>',
        choices: ['bash', 'zsh', 'fish', 'powershell'],
        summary: 'print the completion script for bash, zsh, fish or powershell',
        load: async () => (await import('./completions.ts')).completions(program()),
      },
      {
        name: 'man',
        summary: 'print the man page',
        options: [{ flags: '--markdown', summary: 'as Markdown, not roff' }],
        load: async () => (await import('./man.ts')).man(program()),
      },
    ],
  };
}
