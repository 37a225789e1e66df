import type { Env } from '../../base/paths.ts';
import { TOOL_WORDS } from '../../shell/line/tools.ts';
import { type Caller, CLAUDE_ROOM, conversationOf, leaveTicket, noteStart } from './claude-reader.ts';
import { compressed, type Hook, mayCompress, type Shell, unwrapped } from './shell-call.ts';

interface Event extends Caller {
  hook_event_name: string;
  cwd: string;
  tool_name: string;
  tool_input: { command: string; run_in_background?: boolean };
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
  const conversation = mayCompress(response.stdout, env) ? conversationOf(event, env) : undefined;
  const stdout = await compressed({ ...call, conversation, room: CLAUDE_ROOM }, env);
  return stdout && { updatedToolOutput: { ...response, stdout } };
}

async function prepareCall(event: Event, env: Env) {
  const { session_id, tool_input } = event;
  const command = await unwrapped(tool_input.command, shellOf(event));
  const line = command ?? tool_input.command;
  if (session_id && process.platform !== 'win32' && TOOL_WORDS.some((word) => line.includes(word))) {
    try {
      // What runs in the background may never be read.
      leaveTicket(session_id, line, tool_input.run_in_background ? undefined : conversationOf(event, env), env);
    } catch {
      // The run is then printed in full, and the wrapper still has to come off.
    }
  }
  return command && { updatedInput: { ...tool_input, command } };
}

/** It never gives a permission decision, so Claude Code's own rules decide every call. */
export const hook: Hook<Event> = async (event, env) => {
  const hookEventName = event.hook_event_name;
  let answer;
  if (hookEventName === 'SessionStart') {
    (await import('./claude-shell.ts')).addPrelude(env);
    noteStart(event.session_id, env);
  }
  if (hookEventName === 'PostToolUse') answer = await shortenOutput(event, env);
  if (hookEventName === 'PreToolUse') answer = await prepareCall(event, env);
  return answer ? { hookSpecificOutput: { hookEventName, ...answer } } : undefined;
};
