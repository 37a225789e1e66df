// Who reads a command's output in Claude Code. Its hooks are told which sub-agent makes a call, but its shell is not.
// So the hook before a call leaves a ticket with the conversation's ID, and the shell takes the ticket for its line.
import fs from 'node:fs';
import path from 'node:path';
import { cacheHome, type Env } from '../../base/paths.ts';
import { digestOf } from '../../shell/digest.ts';
import type { Room } from '../../shell/settings.ts';
import { conversationIn, lastPageOf } from './conversation.ts';

/** Beyond this, Claude Code shows a preview of a command that passed, and both ends of one that failed. */
export const CLAUDE_ROOM: Room = { passing: 30_000, failing: 10_000 };
const MARKS = ['"subtype":"compact_boundary"', '"subtype":"microcompact_boundary"'];
/** A ticket is left over when its call was denied. */
const TICKET_LIFE_MS = 86_400_000;

export interface Caller {
  session_id: string;
  transcript_path?: string;
  prompt_id?: string;
  agent_id?: string;
}

const ticketFolder = (env: Env) => path.join(cacheHome(env), 'reliary', 'tickets');
const ticketFile = (session: string, line: string, env: Env) => path.join(ticketFolder(env), digestOf(session + line));

/** A rewind leaves no mark, but a new prompt always follows it. */
export function conversationOf(
  { session_id, transcript_path: main, agent_id, prompt_id }: Caller,
  env: Env,
): string | undefined {
  if (!main || !prompt_id) return undefined;
  const own = agent_id && path.join(main.replace(/\.jsonl$/, ''), 'subagents', `agent-${agent_id}.jsonl`);
  const starts = fs.statSync(ticketFile(session_id, '', env), { throwIfNoEntry: false })?.size;
  return conversationIn(lastPageOf(own ?? main), MARKS, `${prompt_id} ${starts}`);
}

export function leaveTicket(session: string, line: string, conversation: string | undefined, env: Env): void {
  fs.mkdirSync(ticketFolder(env), { recursive: true, mode: 0o700 });
  fs.appendFileSync(ticketFile(session, line, env), `${conversation ?? ''}\n`);
}

/** Nothing if two agents asked for the same line at once, since the shell cannot tell whose it runs. */
export function takeTicket(line: string, env: Env): string | undefined {
  const file = ticketFile(env.CLAUDE_CODE_SESSION_ID ?? '', line, env);
  try {
    const [first, ...others] = fs.readFileSync(file, 'utf8').split('\n').slice(0, -1);
    fs.rmSync(file);
    return first && others.length === 0 ? first : undefined;
  } catch {
    return undefined;
  }
}

/**
 * A session starts again after each compaction, and we are told so before the transcript has its mark. The tickets
 * for an empty line count those starts.
 */
export function noteStart(session: string, env: Env): void {
  leaveTicket(session, '', undefined, env);
  const folder = ticketFolder(env);
  for (const file of fs.readdirSync(folder).map((name) => path.join(folder, name))) {
    const time = fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - time > TICKET_LIFE_MS) fs.rmSync(file, { force: true });
  }
}
