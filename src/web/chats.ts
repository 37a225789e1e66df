import { setImmediate } from 'node:timers/promises';
import type { Chat } from '../agent/chat.ts';
import type { ApprovalRequest, ChatEvent } from '../agent/events.ts';
import { appendEvent } from '../agent/deltas.ts';
import { listChats, readChat } from '../agent/saved.ts';
import { messageOf, UserError } from '../base/errors.ts';
import { pinOf } from '../workspace/scopes/approvals.ts';
import type { Workspace } from '../workspace/scopes/workspace.ts';

/** The loop's events, after one with the chat up to this prompt, and with the questions that wait for `Chats.answer`. */
export type PageChatEvent =
  | ChatEvent
  | { type: 'begin'; preset: string; earlier: ChatEvent[] }
  | { type: 'question'; number: number; request: ApprovalRequest; holdsSecret?: boolean }
  | { type: 'answered' };

type Follower = (event: PageChatEvent) => void;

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

/** The work on one prompt. It belongs to no request, so that any tab can join it, answer it and stop it. */
class Run {
  readonly stop = new AbortController();
  readonly done: Promise<unknown>;
  question: { event: PageChatEvent & { type: 'question' }; answer(isApproved: boolean): void } | undefined;
  readonly #begin: PageChatEvent;
  readonly #events: ChatEvent[] = [];
  readonly #followers = new Set<Follower>();

  constructor(chat: Chat, earlier: ChatEvent[], prompt: string, nextNumber: () => number) {
    this.#begin = { type: 'begin', preset: chat.preset.name, earlier };
    const onEvent = (event: ChatEvent) => {
      appendEvent(this.#events, event);
      this.#tell(event);
    };
    const approve = (request: ApprovalRequest) =>
      new Promise<boolean>((answer) => {
        this.question = { event: { type: 'question', number: nextNumber(), request }, answer };
        this.#tell(this.question.event);
      });
    this.done = chat.send(prompt, { onEvent, approve, signal: this.stop.signal });
  }

  answer(number: number, isApproved: boolean): void {
    if (this.question?.event.number !== number) return;
    this.question.answer(isApproved);
    this.question = undefined;
    this.#tell({ type: 'answered' });
  }

  /** Tells all that has happened and then all that does, until the work ends or the follower leaves. */
  async follow(follower: Follower, signal: AbortSignal): Promise<void> {
    for (const event of [this.#begin, ...this.#events, this.question?.event]) if (event) follower(event);
    this.#followers.add(follower);
    signal.addEventListener('abort', () => this.#followers.delete(follower));
    await this.done;
  }

  #tell(event: PageChatEvent): void {
    for (const follower of this.#followers) follower(event);
  }
}

/** The chats that the page drives. */
export class Chats {
  readonly #runs = new Map<string, Run>();
  #lastQuestion = 0;
  #isClosed = false;
  /** Kept open between prompts, since it knows which files the model has seen and what the user was told. */
  #latest: { chat: Chat; state: string } | undefined;

  get working(): { id: string; isWaiting: boolean }[] {
    return [...this.#runs].map(([id, { question }]) => ({ id, isWaiting: question !== undefined }));
  }

  /** Starts the work, and gives the chat's id. */
  async send(workspace: Workspace, { id, preset, prompt }: Prompt): Promise<string> {
    const { Chat } = await import('../agent/chat.ts');
    this.requireIdle(id);
    const chat = this.#latestOr(new Chat({ cwd: workspace.cwd, env: workspace.env, id, preset }), workspace);
    const run = new Run(chat, id ? readChat(workspace, id).events : [], prompt, () => ++this.#lastQuestion);
    this.#runs.set(chat.id, run);
    const ended = run.done.finally(() => {
      this.#runs.delete(chat.id);
      this.#latest?.chat.close();
      this.#latest = { chat, state: stateOf(workspace, chat) };
      if (this.#isClosed) chat.close();
    });
    ended.catch((error: unknown) => console.error(`The chat failed: ${messageOf(error)}`));
    await Promise.race([ended, setImmediate()]); // A prompt that cannot even be saved fails this request.
    return chat.id;
  }

  async follow(id: string, follower: Follower, signal: AbortSignal): Promise<void> {
    await this.#runs.get(id)?.follow(follower, signal);
  }

  answer(number: number, isApproved: boolean): void {
    for (const run of this.#runs.values()) run.answer(number, isApproved);
  }

  stop(id: string): void {
    this.#runs.get(id)?.stop.abort();
  }

  requireIdle(id = ''): void {
    if (this.#runs.has(id)) throw new UserError('This chat is still working. Wait for it, or stop it.');
  }

  close(): void {
    this.#isClosed = true;
    for (const run of this.#runs.values()) run.stop.abort();
    this.#latest?.chat.close();
  }

  #latestOr(fresh: Chat, workspace: Workspace): Chat {
    if (this.#latest?.state !== stateOf(workspace, fresh)) return fresh;
    const { chat } = this.#latest;
    this.#latest = undefined;
    fresh.close();
    return chat;
  }
}
