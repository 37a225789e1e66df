// Claude Code lets no hook replace the output of a command that failed, and a rewritten command would escape its
// rules, some of which no hook can read. So the command's text stays as it is. Once Claude Code has allowed it, a
// prelude in its shell makes the line's build and test tools run under `wrap`.
import fs from 'node:fs';
import type { Env } from '../../base/paths.ts';
import { selfCommand } from '../../base/self.ts';
import { shellLine } from '../../base/shell-line.ts';
import { TOOL_WORDS } from '../../shell/line/tools.ts';
import { isCompressionOff } from '../../shell/settings.ts';
import { isSwitchedOn } from './shell-call.ts';

/** The shell is started as `-c "SET-UP && eval LINE ..."`. A line that names no tool costs no process. */
function prelude(): string {
  const tools = TOOL_WORDS.map((word) => word.replaceAll('+', '[+]')).join('|');
  const decide = shellLine([...selfCommand('reliary'), 'hook', 'claude-shell']);
  return `
__reliary_script=\${BASH_EXECUTION_STRING:-\${ZSH_EXECUTION_STRING:-}} __reliary_tools='[^[:alnum:]](${tools})s?[^[:alpha:]]'
if [[ \${__reliary_script#*__reliary_[e]nd} =~ [[:space:]]eval.*$__reliary_tools ]]; then
  eval "$(${decide} "$__reliary_script" 2>/dev/null </dev/null)"
fi
unset __reliary_script __reliary_tools # __reliary_end
`;
}

/** Claude Code runs what `CLAUDE_ENV_FILE` holds before each command of the session. */
export function addPrelude(env: Env): void {
  const file = env.CLAUDE_ENV_FILE;
  if (!file || isCompressionOff(env)) return;
  if (!fs.existsSync(file) || !fs.readFileSync(file, 'utf8').includes(prelude())) fs.appendFileSync(file, prelude());
}

/** Shell code that routes the tools of this one line through `wrap`. The user's own aliases and functions stay. */
export async function routeTools(script: string, cwd: string, env: Env): Promise<string> {
  const { lastCallOf } = await import('../../shell/line/steps.ts');
  const { wrappableSteps } = await import('../../shell/line/rewrite.ts');
  const [, line = ''] = lastCallOf('eval', script) ?? [];
  const tools = new Set(wrappableSteps(line).map(({ words }) => words[0]));
  const routeOf = (tool: string) =>
    `if ! alias ${tool} && ! typeset -f ${tool}; then ` +
    `function ${tool} { command ${shellLine([...selfCommand('reliary'), 'wrap', tool])} "$@"; }; fi >/dev/null 2>&1\n`;
  return tools.size > 0 && (await isSwitchedOn(cwd, env)) ? [...tools].map(routeOf).join('') : '';
}
