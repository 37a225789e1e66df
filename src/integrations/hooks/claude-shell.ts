// Claude Code lets no hook replace the output of a command that failed, and a rewritten command would escape its
// rules, some of which no hook can read. So the command's text stays as it is. Once Claude Code has allowed it, a
// prelude in its shell makes the line's build and test tools run under `wrap`.
import fs from 'node:fs';
import type { Env } from '../../base/paths.ts';
import { selfCommand } from '../../base/self.ts';
import { shellLine } from '../../base/shell-line.ts';
import { TOOL_WORDS } from '../../shell/line/tools.ts';
import { isCompressionOff } from '../../shell/settings.ts';
import { CLAUDE_ROOM, takeTicket } from './claude-reader.ts';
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
  // On Windows, `wrap` would start a tool's .cmd file where Git Bash starts its script.
  if (!file || isCompressionOff(env) || process.platform === 'win32') return;
  if (!fs.existsSync(file) || !fs.readFileSync(file, 'utf8').includes(prelude())) fs.appendFileSync(file, prelude());
}

/** In bash and zsh: the line itself made this call, and no function or sourced file, which may read the output. */
const CALLED_BY_LINE = '[ -z "${FUNCNAME[1]:-}${funcstack[3]:-}" ]';

function routeOf(tool: string, flags: readonly string[]): string {
  const wrapped = `command ${shellLine([...selfCommand('reliary'), 'wrap', ...flags, tool])} "$@"`;
  return `function ${tool} { if ${CALLED_BY_LINE}; then ${wrapped}; else command ${tool} "$@"; fi; }`;
}

/** Shell code that routes this one line's tools through `wrap`, unless one is an alias or a function of the user's. */
export async function routeTools(script: string, cwd: string, env: Env): Promise<string> {
  const { lastCallOf } = await import('../../shell/line/steps.ts');
  const { wrappableSteps } = await import('../../shell/line/rewrite.ts');
  const [, line = ''] = lastCallOf('eval', script) ?? [];
  const tools = [...new Set(wrappableSteps(line).map(({ words }) => words[0]))];
  const conversation = takeTicket(line, env);
  if (tools.length === 0 || !(await isSwitchedOn(cwd, env))) return '';
  const flags = [
    '--room',
    `${CLAUDE_ROOM.passing},${CLAUDE_ROOM.failing}`,
    ...(conversation ? ['--conversation', conversation] : []),
  ];
  const arePrograms = tools.map((tool) => `! alias ${tool} && ! typeset -f ${tool}`).join(' && ');
  return `if ${arePrograms}; then ${tools.map((tool) => routeOf(tool, flags)).join('; ')}; fi >/dev/null 2>&1\n`;
}
