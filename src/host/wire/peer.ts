import { messageOf } from '../../base/errors.ts';
import { Cancellation } from './cancellation.ts';
import {
  errorAnswer,
  type Fields,
  type Id,
  INTERNAL_ERROR,
  isFields,
  type Message,
  type Params,
  RpcError,
} from './rpc.ts';

export interface PeerHandlers {
  send(message: Message): void;
  onRequest(method: string, params: Params, cancellation: Cancellation, id: Id): Fields | Promise<Fields>;
  onNotification(method: string, params: Params): void;
  /** A request of the other side has been answered or cancelled. */
  onSettled?(): void;
}

interface Waiter {
  resolve(result: Fields): void;
  reject(error: Error): void;
}

/** One end of a JSON-RPC connection, with MCP's cancellation. Ids never leave the hop that they were made for. */
export class Peer {
  readonly #handlers: PeerHandlers;
  readonly #idOf: (count: number) => Id;
  readonly #asked = new Map<Id, Waiter>();
  readonly #serving = new Map<Id, Cancellation>();
  #requests = 0;
  #closedBy: Error | undefined;

  constructor(handlers: PeerHandlers, idOf = (count: number): Id => count) {
    this.#handlers = handlers;
    this.#idOf = idOf;
  }

  /** How many requests of the other side await their answer. */
  get unanswered(): number {
    return this.#serving.size;
  }

  request(method: string, params?: Params, cancellation?: Cancellation): Promise<Fields> {
    const refusal = this.#closedBy ?? cancellation?.reason;
    if (refusal) return Promise.reject(refusal);
    const id = this.#idOf(++this.#requests);
    return new Promise((resolve, reject) => {
      this.#asked.set(id, { resolve, reject });
      this.#handlers.send({ jsonrpc: '2.0', id, method, params });
      cancellation?.onCancel((reason) => {
        if (this.fail(id, reason)) this.notify('notifications/cancelled', { requestId: id, reason: reason.message });
      });
    });
  }

  notify(method: string, params?: Params): void {
    if (!this.#closedBy) this.#handlers.send({ jsonrpc: '2.0', method, params });
  }

  /** Gives up one of our requests. Returns whether it was still open. */
  fail(id: Id, error: Error): boolean {
    this.#asked.get(id)?.reject(error);
    return this.#asked.delete(id);
  }

  receive(message: Message): void {
    if (this.#closedBy) return;
    const { id, method } = message;
    const params = message.params ?? {};
    if (method === undefined) this.#takeAnswer(message);
    else if (id !== undefined) void this.#serve(id as Id, method, params);
    else if (method === 'notifications/cancelled') this.#stopServing(params);
    else this.#handlers.onNotification(method, params);
  }

  /** Fails our requests and cancels theirs. */
  close(reason: Error): void {
    this.#closedBy ??= reason;
    for (const id of this.#asked.keys()) this.fail(id, reason);
    for (const cancellation of this.#serving.values()) cancellation.cancel(reason);
    this.#serving.clear();
  }

  #takeAnswer({ id, result, error }: Message): void {
    const waiter = this.#asked.get(id as Id);
    if (!waiter) return;
    this.#asked.delete(id as Id);
    if (error) {
      const code = Number.isInteger(error.code) ? error.code : INTERNAL_ERROR;
      waiter.reject(new RpcError(code, String(error.message ?? JSON.stringify(error)), error.data));
    } else if (isFields(result)) waiter.resolve(result);
    else waiter.reject(new Error('answered with a result that is not an object'));
  }

  #stopServing({ requestId, reason }: Params): void {
    const cancellation = this.#serving.get(requestId as Id);
    if (!cancellation) return;
    this.#serving.delete(requestId as Id);
    cancellation.cancel(new Error(typeof reason === 'string' ? reason : 'The request was cancelled.'));
    this.#handlers.onSettled?.();
  }

  async #serve(id: Id, method: string, params: Params): Promise<void> {
    const cancellation = new Cancellation();
    this.#serving.set(id, cancellation);
    try {
      const result = await this.#handlers.onRequest(method, params, cancellation, id);
      if (!cancellation.reason) this.#handlers.send({ jsonrpc: '2.0', id, result });
    } catch (error) {
      const { code, data } = error instanceof RpcError ? error : { code: INTERNAL_ERROR, data: undefined };
      if (!cancellation.reason) this.#handlers.send(errorAnswer(id, code, messageOf(error), data));
    }
    if (cancellation.reason) return;
    this.#serving.delete(id);
    this.#handlers.onSettled?.();
  }
}
