import type { Socket } from 'node:net';
import { type Method, Session } from '../gateway/session.ts';
import type { Pool } from '../servers/pool.ts';
import { greetingLine, type SessionHello } from '../wire/greeting.ts';
import { parseJson, toJson } from '../wire/json.ts';
import { errorAnswer, INVALID_REQUEST, isFields, isId, isMessage, type Message, PARSE_ERROR } from '../wire/rpc.ts';

/** A client that has this much unread gets no more notifications, which a noisy server could send without end. */
const MOST_UNREAD = 16 * 2 ** 20;

/** One client's session on its socket. */
export class Guest {
  readonly session: Session;
  readonly #socket: Socket;
  #isDismissed = false;

  constructor(socket: Socket, hello: SessionHello, pool: Pool, extraMethods: Record<string, Method>) {
    this.#socket = socket;
    const output = {
      send: (message: Message) => this.#send(message),
      remember: (state: Record<string, unknown>) => void socket.write(greetingLine({ remember: state })),
      onSettled: () => this.#isDismissed && this.dismiss(),
    };
    this.session = new Session(hello, pool, output, extraMethods);
    socket.on('close', () => this.session.close());
  }

  receive(line: string): void {
    if (this.#socket.writableEnded) return;
    const value = parseJson(line);
    if (isMessage(value)) this.session.receive(value);
    else if (value === undefined) this.#send(errorAnswer(null, PARSE_ERROR, 'That line is not JSON.'));
    else {
      const id = isFields(value) && isId(value.id) ? value.id : null;
      this.#send(errorAnswer(id, INVALID_REQUEST, 'Send one JSON-RPC 2.0 message on each line.'));
    }
  }

  /** Says goodbye as soon as no request is being worked on. The client takes the rest to the next host. */
  dismiss(): void {
    this.#isDismissed = true;
    if (!this.session.isBusy && !this.#socket.writableEnded) this.#socket.end(greetingLine({ goodbye: true }));
  }

  #send(message: Message): void {
    if (!this.#socket.writable || (message.id === undefined && this.#socket.writableLength > MOST_UNREAD)) return;
    this.#socket.write(`${toJson(message)}\n`);
  }
}
