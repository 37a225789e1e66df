import fs from 'node:fs';
import type { Env } from '../../base/paths.ts';
import { isCompressionOff } from '../../shell/settings.ts';
import { conversationIn, lastPageOf } from './conversation.ts';
import { compressed, type Hook, isSwitchedOn, mayCompress, skipRun, SYSTEM_SHELL, unwrapped } from './shell-call.ts';

const TRANSCRIPT_TAIL_BYTES = 512 << 10;
/** Its models get 10,000 tokens of a command's output. */
const ROOM = { passing: 40_000, failing: 40_000 };
const MARKS = ['"type":"compacted"', '"type":"thread_rolled_back"'];

interface Event {
  hook_event_name: string;
  cwd: string;
  transcript_path: string | null;
  tool_use_id: string;
  tool_input: { command: string };
  tool_response: string;
}

/** Newer models call the shell from a script of theirs, and Codex hands that script the raw output whatever we say. */
const isFromScript = ({ tool_use_id }: Event) => tool_use_id.startsWith('exec-');

/** Each sub-agent has a transcript of its own. */
const conversationOf = ({ transcript_path }: Event) => conversationIn(lastPageOf(transcript_path), MARKS);

/** The event lacks the exit code, and our answer replaces the line that tells it. The transcript has it. */
function exitCodeOf({ transcript_path, tool_use_id }: Event): number | undefined {
  if (!transcript_path) return undefined;
  const descriptor = fs.openSync(transcript_path, 'r');
  const { size } = fs.fstatSync(descriptor);
  const tail = Buffer.allocUnsafe(Math.min(size, TRANSCRIPT_TAIL_BYTES));
  fs.readSync(descriptor, tail, 0, tail.length, size - tail.length);
  fs.closeSync(descriptor);
  const at = tail.lastIndexOf(`"type":"CommandExecution","id":${JSON.stringify(tool_use_id)}`);
  const end = tail.indexOf('\n', at);
  if (at === -1 || end === -1) return undefined;
  return JSON.parse(tail.toString('utf8', tail.lastIndexOf('\n', at) + 1, end)).payload.item.exit_code;
}

async function shortenOutput(event: Event, env: Env) {
  const { cwd, tool_input, tool_response: shown } = event;
  if (isFromScript(event)) return undefined;
  const call = { line: tool_input.command, shell: SYSTEM_SHELL, cwd, shown };
  const exitCode = mayCompress(shown, env) ? exitCodeOf(event) : undefined;
  if (typeof exitCode !== 'number') return skipRun(call, env);
  const output = await compressed({ ...call, exitCode, conversation: conversationOf(event), room: ROOM }, env);
  // After a tool call this replaces the result, and the turn goes on.
  return output ? { continue: false, reason: `Process exited with code ${exitCode}\nOutput:\n${output}` } : undefined;
}

async function rewriteCommand(event: Event, env: Env) {
  let command = (await unwrapped(event.tool_input.command, SYSTEM_SHELL)) ?? event.tool_input.command;
  if (isFromScript(event) && !isCompressionOff(env) && SYSTEM_SHELL === 'posix') {
    const wrapped = (await import('./codex-rules.ts')).wrappedIfUnruled(command, conversationOf(event), event.cwd, env);
    if (wrapped !== command && (await isSwitchedOn(event.cwd, env))) command = wrapped;
  }
  if (command === event.tool_input.command) return undefined;
  // Codex takes a new command only with `allow`, which approves nothing: its rules and its sandbox still apply.
  return {
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'allow', updatedInput: { command } },
  };
}

export const hook: Hook<Event> = async (event, env) => {
  if (event.hook_event_name === 'PreToolUse') return rewriteCommand(event, env);
  return event.hook_event_name === 'PostToolUse' ? shortenOutput(event, env) : undefined;
};
