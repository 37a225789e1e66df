import type { Env } from '../../base/paths.ts';
import { compressed, type Hook, unwrapped } from './shell-call.ts';

interface Event {
  hook_event_name: string;
  cwd: string;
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

async function shortenOutput({ cwd, tool_input, tool_response }: Event, env: Env) {
  const { persistedOutputPath: fullFile, persistedOutputSize: _, ...response } = tool_response;
  if (response.interrupted || response.isImage || response.backgroundTaskId) return undefined;
  const exitCode = response.returnCodeInterpretation ? 1 : 0;
  const stdout = await compressed({ line: tool_input.command, cwd, shown: response.stdout, fullFile, exitCode }, env);
  return stdout && { updatedToolOutput: { ...response, stdout } };
}

/** It never gives a permission decision, so Claude Code's own rules decide every call. */
export const hook: Hook<Event> = async (event, env) => {
  const hookEventName = event.hook_event_name;
  let answer;
  if (hookEventName === 'SessionStart') (await import('./claude-shell.ts')).addPrelude(env);
  if (hookEventName === 'PostToolUse') answer = await shortenOutput(event, env);
  if (hookEventName === 'PreToolUse') {
    const command = await unwrapped(event.tool_input.command);
    answer = command && { updatedInput: { ...event.tool_input, command } };
  }
  return answer ? { hookSpecificOutput: { hookEventName, ...answer } } : undefined;
};
