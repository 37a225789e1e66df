import fs from 'node:fs';
import path from 'node:path';
import type { Env } from '../../base/paths.ts';
import { conversationIn, lastPageOf } from './conversation.ts';
import { compressed, type Hook, mayCompress, skipRun, SYSTEM_SHELL, unwrapped } from './shell-call.ts';

/** Past this many lines, or characters in a line, `read_file` cuts. */
const READ_LIMIT = 2000;
/** Around the output stands Gemini's own framing, which stays. */
const RESULT =
  /^((?:<untrusted_context>\n)?Output: )(.*?)(\n(?:Exit Code: (\d+)\n)?Process Group PGID: \d+(?:\n<\/untrusted_context>)?)$/s;
const ROOM = { passing: 40_000, failing: 40_000 };
/** It writes these when it compresses the history, masks old results, or rewinds. */
const MARKS = ['{"$patch":', '{"$rewindTo":', '{"$set":{"messages":'];

interface Event {
  hook_event_name: string;
  cwd: string;
  session_id: string;
  transcript_path: string;
  tool_input: { command: string };
  tool_response: { llmContent: string; error?: unknown };
}

/** A sub-agent's events name the main agent's transcript. Only the last reply there shows who made a call. */
function callerOf({ transcript_path, tool_input }: Event): { maybeSubAgent: boolean; conversation?: string } {
  const page = lastPageOf(transcript_path);
  const at = page?.bytes.lastIndexOf('"type":"gemini"') ?? -1;
  const reply = at === -1 ? '' : page!.bytes.toString('utf8', at);
  const isInReply = reply.includes(`"command":${JSON.stringify(tool_input.command)}`);
  return {
    maybeSubAgent: reply.includes('"invoke_agent"'),
    conversation: isInReply ? conversationIn(page, MARKS) : undefined,
  };
}

/**
 * Gemini reports a result that a hook replaces as an error, even for a command that passed. So the short output goes
 * into a file of the session's, and Gemini is asked to read that in its place.
 */
async function shortenOutput(event: Event, env: Env) {
  const { cwd, tool_input, tool_response, transcript_path, session_id } = event;
  const [, opening, shown = '', closing, exit = 0] = RESULT.exec(tool_response.llmContent) ?? [];
  const chats = path.dirname(transcript_path);
  const call = { line: tool_input.command, shell: SYSTEM_SHELL, cwd, shown };
  // The session's folder is known only from a transcript in its usual place.
  if (tool_response.error || !mayCompress(shown, env) || path.basename(chats) !== 'chats') return skipRun(call, env);
  if (/^(Error|Signal|Background PIDs): /m.test(shown.slice(-500)) && exit === 0) return undefined;
  if (!(await import('./gemini-rules.ts')).readsFreely(cwd, env)) return undefined;
  const { maybeSubAgent, conversation } = callerOf(event);
  // A sub-agent may have no `read_file`, and would get an error in place of the output.
  if (maybeSubAgent) return undefined;
  const output = await compressed({ ...call, exitCode: Number(exit), conversation, room: ROOM }, env);
  const lines = output?.trimEnd().split('\n');
  if (!lines || lines.length + 5 > READ_LIMIT || lines.some(({ length }) => length + 10 > READ_LIMIT)) return undefined;
  const folder = path.join(chats, '..', 'tool-outputs', `session-${path.basename(session_id)}`);
  const file = path.join(folder, `reliary-${Date.now()}-${process.pid}.txt`);
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(file, opening + lines.join('\n') + closing, { mode: 0o600 });
  return { hookSpecificOutput: { tailToolCallRequest: { name: 'read_file', args: { file_path: file } } } };
}

export const hook: Hook<Event> = async (event, env) => {
  if (event.hook_event_name === 'AfterTool') return shortenOutput(event, env);
  const command = event.hook_event_name === 'BeforeTool' && (await unwrapped(event.tool_input.command, SYSTEM_SHELL));
  return command ? { hookSpecificOutput: { tool_input: { command } } } : undefined;
};
