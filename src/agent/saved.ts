// Saved chats. Each is one file of JSON lines that only grows: a header, then entries as the work goes on.
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import type { ModelMessage, ToolResultPart } from 'ai';
import { UserError } from '../base/errors.ts';
import { readTextIfPresent } from '../base/text.ts';
import { pinOf } from '../workspace/scopes/approvals.ts';
import { statePath, type Workspace } from '../workspace/scopes/workspace.ts';
import type { ChatEvent } from './events.ts';

const FORMAT_VERSION = 1;
const EXTENSION = '.jsonl';
const TITLE_LENGTH = 80;
const HEADER_BYTES = 1024;

interface Header {
  version: number;
  title: string;
}

export interface Entry {
  preset: string;
  /** What the model is told. */
  messages: ModelMessage[];
  /** What the user was shown. */
  events: ChatEvent[];
}

export interface ChatSummary {
  id: string;
  title: string;
  /** In ISO 8601. */
  updatedAt: string;
}

const folderOf = (workspace: Workspace) => statePath(workspace, 'chats', pinOf(workspace.root).slice(0, 32));

function fileOf(workspace: Workspace, id: string): string {
  if (!/^[\w-]{1,64}$/.test(id)) throw noSuchChat(id);
  return path.join(folderOf(workspace), id + EXTENSION);
}

function noSuchChat(id: string): UserError {
  return new UserError(`This project has no saved chat "${id}". See \`reliant chat --list\`.`);
}

/** Undefined for a line that a crash cut short. */
function parseLine<T>(line: string): T | undefined {
  try {
    return JSON.parse(line) ?? undefined;
  } catch {
    return undefined;
  }
}

function titleIn(file: string): string {
  const [start, descriptor] = [Buffer.alloc(HEADER_BYTES), fs.openSync(file, 'r')];
  try {
    const [line] = start.toString('utf8', 0, fs.readSync(descriptor, start)).split('\n');
    return parseLine<Header>(line)?.title ?? '(damaged)';
  } finally {
    fs.closeSync(descriptor);
  }
}

export function newChatId(): string {
  return randomBytes(5).toString('hex');
}

/** This project's chats, the latest first. */
export function listChats(workspace: Workspace): ChatSummary[] {
  const folder = folderOf(workspace);
  return (fs.existsSync(folder) ? fs.readdirSync(folder) : [])
    .filter((name) => name.endsWith(EXTENSION))
    .map((name) => ({
      id: path.basename(name, EXTENSION),
      title: titleIn(path.join(folder, name)),
      updatedAt: fs.statSync(path.join(folder, name)).mtime.toISOString(),
    }))
    .sort((a, b) => b.updatedAt.localeCompare(a.updatedAt));
}

/** A provider rejects a call that has no result, as one has not when the chat was killed during it. */
function withEveryResult(messages: ModelMessage[]): ModelMessage[] {
  const output = {
    type: 'error-text',
    value: 'The chat was cut off here. This may or may not have been done.',
  } as const;
  let open: ToolResultPart[] = [];
  const close = (): ModelMessage[] => (open.length > 0 ? [{ role: 'tool', content: open.splice(0) }] : []);
  const whole = messages.flatMap((message) => {
    const missing = message.role === 'tool' ? [] : close();
    for (const part of typeof message.content === 'string' ? [] : message.content) {
      if (part.type === 'tool-call')
        open.push({ type: 'tool-result', toolCallId: part.toolCallId, toolName: part.toolName, output });
      if (part.type === 'tool-result') open = open.filter(({ toolCallId }) => toolCallId !== part.toolCallId);
    }
    return [...missing, message];
  });
  return [...whole, ...close()];
}

/** All the entries of a chat as one, with the preset that it used last. */
export function readChat(workspace: Workspace, id: string): Entry {
  const file = fileOf(workspace, id);
  const text = readTextIfPresent(file);
  if (text === undefined) throw noSuchChat(id);
  const [first, ...rest] = text.split('\n');
  const version = parseLine<Header>(first)?.version ?? 0;
  if (version > FORMAT_VERSION) throw new UserError(`${file} was saved by a newer release. Update to open it.`);
  const entries = rest.flatMap((line) => parseLine<Entry>(line) ?? []);
  const isWhole = ({ messages, events }: Entry) => Array.isArray(messages) && Array.isArray(events);
  if (version !== FORMAT_VERSION || entries.length === 0 || !entries.every(isWhole)) {
    throw new UserError(`${file} is damaged. Start a new chat.`);
  }
  return {
    preset: entries.at(-1)!.preset,
    messages: withEveryResult(entries.flatMap(({ messages }) => messages)),
    events: entries.flatMap(({ events }) => events),
  };
}

/** An entry begins with a line break, so that one that was cut short never spoils the next. */
export function appendToChat(workspace: Workspace, id: string, prompt: string, entry: Entry): void {
  const file = fileOf(workspace, id);
  const title = prompt.trim().replace(/\s+/g, ' ').slice(0, TITLE_LENGTH);
  const header = fs.existsSync(file) ? '' : JSON.stringify({ version: FORMAT_VERSION, title } satisfies Header);
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  fs.appendFileSync(file, `${header}\n${JSON.stringify(entry)}`, { mode: 0o600 });
}

export function deleteChat(workspace: Workspace, id: string): void {
  fs.rmSync(fileOf(workspace, id), { force: true });
}
