import type { Chat } from '../agent/chat.ts';
import type { ApprovalRequest, ChatEvent } from '../agent/events.ts';
import { listChats } from '../agent/saved.ts';
import { UserError } from '../base/errors.ts';
import { pinOf } from '../workspace/scopes/approvals.ts';
import type { Workspace } from '../workspace/scopes/workspace.ts';

/** The loop's events, after one that names the chat, and with the questions that wait for `Chats.answer`. */
export type PageChatEvent =
  | ChatEvent
  | { type: 'begin'; id: string }
  | { type: 'question'; number: number; request: ApprovalRequest };

export interface Prompt {
  /** Absent for a new chat. */
  id?: string;
  preset: string;
  prompt: string;
}

/** Changes when the chat goes on, in this process or another, or when its preset is edited. */
function stateOf(workspace: Workspace, { id, preset }: Chat): string {
  return pinOf([id, preset, listChats(workspace).find((each) => each.id === id)?.updatedAt]);
}

/** The chats that the page drives. A request stays open for one prompt, and others answer or stop it. */
export class Chats {
  private readonly working = new Map<string, AbortController>();
  private readonly questions = new Map<number, (isApproved: boolean) => void>();
  private lastQuestion = 0;
  private isClosed = false;
  /** Kept open between prompts, since it knows which files the model has seen and what the user was told. */
  private latest: { chat: Chat; state: string } | undefined;

  async send(workspace: Workspace, prompt: Prompt, signal: AbortSignal, emit: (event: PageChatEvent) => void) {
    const { Chat } = await import('../agent/chat.ts');
    this.requireIdle(prompt.id);
    const chat = this.latestOr(
      new Chat({ cwd: workspace.cwd, env: workspace.env, id: prompt.id, preset: prompt.preset }),
      workspace,
    );
    const [stop, asked] = [new AbortController(), [] as number[]];
    const approve = (request: ApprovalRequest) =>
      new Promise<boolean>((resolve) => {
        const number = ++this.lastQuestion;
        asked.push(number);
        this.questions.set(number, resolve);
        emit({ type: 'question', number, request });
      });
    this.working.set(chat.id, stop);
    try {
      emit({ type: 'begin', id: chat.id });
      await chat.send(prompt.prompt, { onEvent: emit, approve, signal: AbortSignal.any([signal, stop.signal]) });
    } finally {
      this.working.delete(chat.id);
      for (const number of asked) this.questions.delete(number);
      this.latest?.chat.close();
      this.latest = { chat, state: stateOf(workspace, chat) };
      if (this.isClosed) chat.close();
    }
  }

  answer(number: number, isApproved: boolean): void {
    this.questions.get(number)?.(isApproved);
  }

  stop(id: string): void {
    this.working.get(id)?.abort();
  }

  requireIdle(id = ''): void {
    if (this.working.has(id)) throw new UserError('This chat is still working. Wait for it, or stop it.');
  }

  close(): void {
    this.isClosed = true;
    for (const stop of this.working.values()) stop.abort();
    this.latest?.chat.close();
  }

  private latestOr(fresh: Chat, workspace: Workspace): Chat {
    if (this.latest?.state !== stateOf(workspace, fresh)) return fresh;
    const { chat } = this.latest;
    this.latest = undefined;
    fresh.close();
    return chat;
  }
}
