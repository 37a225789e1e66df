import { selfCommand } from '../base/self.ts';
import { systemLine } from '../base/shell-line.ts';

const READ_MEMORY = 'read its resource reliant://memory';

/** What `init` tells each agent. Every session pays for these words. */
export const GUIDANCE = {
  reliary: [
    'To find where code is defined, who calls it or what a change would break, use the reliary tools before grep or reading whole files: start a task with reliary_explore, giving it the task or bug report as it stands; then reliary_find_references for a name, reliary_search for a message or exact text, reliary_describe for a file.',
    'When shell output ends in `reliary recall ID`, lines were left out: run that command, with `--grep PATTERN` if you like, to see them.',
  ].join('\n'),
  reliant: [
    "The reliant MCP server has the user's skills and their other servers' tools. Load a skill that fits the task with its `skill` tool.",
    `Unless you were given the user's "User defined rules, memories, and context" in full, ${READ_MEMORY} first, and follow it.`,
  ].join('\n'),
};

/** For an agent whose model may have no way to read a server's resources. */
export function guidanceWithoutResources(program: keyof typeof GUIDANCE): string {
  const command = systemLine([...selfCommand('reliant'), 'memory']);
  return GUIDANCE[program].replace(READ_MEMORY, () => `run \`${command}\` in the project`);
}
