import type { Env } from '../../base/paths.ts';
import { compressed, type Hook, type Shell, unwrapped } from './shell-call.ts';

interface Event {
  hook_event_name: string;
  cwd: string;
  tool_name: string;
  tool_input: { command: string };
  tool_response: {
    stdout: string;
    interrupted?: boolean;
    isImage?: boolean;
    backgroundTaskId?: string;
    /** Set when an exit code such as `grep`'s 1 counts as success. */
    returnCodeInterpretation?: string;
    persistedOutputPath?: string;
    persistedOutputSize?: number;
  };
}

const shellOf = ({ tool_name }: Event): Shell => (tool_name === 'PowerShell' ? 'powershell' : 'posix');

async function shortenOutput(event: Event, env: Env) {
  const { cwd, tool_input, tool_response } = event;
  const { persistedOutputPath: fullFile, persistedOutputSize: _, ...response } = tool_response;
  if (response.interrupted || response.isImage || response.backgroundTaskId) return undefined;
  const exitCode = response.returnCodeInterpretation ? 1 : 0;
  const call = { line: tool_input.command, shell: shellOf(event), cwd, shown: response.stdout, fullFile, exitCode };
  const stdout = await compressed(call, env);
  return stdout && { updatedToolOutput: { ...response, stdout } };
}

/** It never gives a permission decision, so Claude Code's own rules decide every call. */
export const hook: Hook<Event> = async (event, env) => {
  const hookEventName = event.hook_event_name;
  let answer;
  if (hookEventName === 'SessionStart') (await import('./claude-shell.ts')).addPrelude(env);
  if (hookEventName === 'PostToolUse') answer = await shortenOutput(event, env);
  if (hookEventName === 'PreToolUse') {
    const command = await unwrapped(event.tool_input.command, shellOf(event));
    answer = command && { updatedInput: { ...event.tool_input, command } };
  }
  return answer ? { hookSpecificOutput: { hookEventName, ...answer } } : undefined;
};
