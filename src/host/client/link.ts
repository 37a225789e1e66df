import type { Socket } from 'node:net';
import { messageOf, UserError } from '../../base/errors.ts';
import { VERSION } from '../../base/version.ts';
import { socketFile } from '../places.ts';
import { dial } from '../wire/dial.ts';
import { isGreetingLine, parseGreetingLine, type SessionHello, type Signal } from '../wire/greeting.ts';
import { errorAnswer, type Fields, type Id, INTERNAL_ERROR, isId, type Message } from '../wire/rpc.ts';
import { greet, startHost } from './reach.ts';

const MOST_TRIES = 8;
const LOOK_FOR_HOST_MS = 1000;
/** A host that dies sooner than this is not started again unasked, or one that always dies would be, without end. */
const SOUND_AFTER_MS = 1000;
const MOST_REPEATS = 2;
const HARMLESS_TO_REPEAT = /\/list$|^(initialize|ping|server\/discover|subscriptions\/listen|reliant\/servers?)$/;
/** The host writes every answer in this form, so a large one need not be parsed here. */
const ANSWER = /^\{"jsonrpc":"2\.0","id":([^",]+|"(?:[^"\\]|\\.)*"),"(?:result|error)"/;

interface Request {
  id: Id;
  method: string;
  line: string;
  isDelivered: boolean;
  repeats: number;
}

/**
 * A client's line to the host, which outlasts any one host. When that dies or is replaced, the session carries on with
 * the next. A request that may have run is never sent twice: it is answered with an error.
 */
export class Link {
  readonly #hello: SessionHello;
  readonly #file: string;
  readonly #onLine: (line: string) => void;
  /** By id, as JSON. */
  readonly #requests = new Map<string, Request>();
  #socket: Socket | undefined;
  #connecting: Promise<unknown> | undefined;
  #nextLook: NodeJS.Timeout | undefined;
  #remembered: Fields | undefined;
  #hasSaidGoodbye = false;
  #isClosed = false;

  constructor(hello: Omit<SessionHello, 'version'>, onLine: (line: string) => void) {
    this.#hello = { ...hello, version: VERSION };
    this.#file = socketFile(hello.env);
    this.#onLine = onLine;
  }

  /** Whether a request awaits an answer. A listen does not: it only stands. */
  get isWaiting(): boolean {
    return [...this.#requests.values()].some(({ method }) => method !== 'subscriptions/listen');
  }

  /** Connects, starting the host if none runs. Gives what the user should know of their set-up. */
  open(): Promise<string[]> {
    const opened = this.#connect(true);
    this.#connecting = opened;
    return opened.finally(() => (this.#connecting = undefined));
  }

  /** `message` is what `line` holds, where that is a message. */
  send(line: string, message: Message | undefined): void {
    if (message?.method !== undefined && isId(message.id)) {
      const request = { id: message.id, method: message.method, line, isDelivered: false, repeats: 0 };
      this.#requests.set(JSON.stringify(message.id), request);
      if (this.#socket) this.#deliver(request, this.#socket);
      else this.#reconnect(true);
      return;
    }
    // All else concerns only requests of the present host, and means nothing to the next.
    if (message?.method === 'notifications/cancelled') this.#requests.delete(JSON.stringify(message.params?.requestId));
    this.#socket?.write(`${line}\n`);
  }

  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#nextLook);
    this.#socket?.destroy();
  }

  #deliver(request: Request, socket: Socket): void {
    request.isDelivered = true;
    socket.write(`${request.line}\n`, (error) => {
      if ((error as NodeJS.ErrnoException | undefined)?.code === 'EPIPE') request.isDelivered = false;
    });
  }

  async #connect(mayStart: boolean): Promise<string[]> {
    for (let tries = 0; tries < MOST_TRIES && !this.#isClosed; tries++) {
      const socket = await dial(this.#file);
      if (!socket) {
        if (!mayStart && !this.isWaiting) return [];
        await startHost(this.#hello.env);
        continue;
      }
      this.#hasSaidGoodbye = false;
      const answer = await greet(socket, { ...this.#hello, resume: this.#remembered }, (line) => this.#receive(line));
      if (answer && 'welcome' in answer && !socket.destroyed && !this.#isClosed) {
        this.#adopt(socket);
        return answer.welcome.notices;
      }
      socket.destroy();
      if (answer && 'refused' in answer) throw new UserError(answer.refused);
    }
    throw new UserError('The host keeps stopping. See `reliant logs`.');
  }

  #adopt(socket: Socket): void {
    const since = Date.now();
    this.#socket = socket;
    this.#remembered ??= {};
    socket.on('close', () => {
      this.#socket = undefined;
      if (this.#isClosed) return;
      this.#takeBackRequests();
      this.#reconnect(!this.#hasSaidGoodbye && Date.now() - since > SOUND_AFTER_MS);
    });
    for (const request of this.#requests.values()) this.#deliver(request, socket);
  }

  /** Without `mayStart` it only joins a host that another has started, so that `reliant stop` holds. */
  #reconnect(mayStart: boolean): void {
    if (this.#connecting || this.#isClosed) return;
    clearTimeout(this.#nextLook);
    this.#connecting = this.#connect(mayStart)
      .catch((error: unknown) => {
        for (const request of this.#requests.values()) this.#fail(request, messageOf(error));
      })
      .then(() => {
        this.#connecting = undefined;
        if (!this.#socket)
          this.#nextLook = setTimeout(() => this.#reconnect(false), this.isWaiting ? 0 : LOOK_FOR_HOST_MS).unref();
      });
  }

  #takeBackRequests(): void {
    for (const request of this.#requests.values()) {
      const mayHaveRun = request.isDelivered && !this.#hasSaidGoodbye;
      request.isDelivered = false;
      if (!mayHaveRun || request.method === 'subscriptions/listen') continue;
      if (HARMLESS_TO_REPEAT.test(request.method) && ++request.repeats <= MOST_REPEATS) continue;
      this.#fail(request, "Reliant's host ended during this request. It may have run, so it was not sent again.");
    }
  }

  #fail({ id }: Request, message: string): void {
    this.#receive(JSON.stringify(errorAnswer(id, INTERNAL_ERROR, message)));
  }

  #receive(line: string): void {
    if (isGreetingLine(line)) {
      const signal = parseGreetingLine<Signal>(line);
      if ('remember' in signal) this.#remembered = signal.remember;
      if ('goodbye' in signal) this.#hasSaidGoodbye = true;
      return;
    }
    const id = ANSWER.exec(line)?.[1];
    if (id) this.#requests.delete(id);
    this.#onLine(line);
  }
}
