import { randomUUID } from 'node:crypto';
import { Cancellation } from '../wire/cancellation.ts';
import { type Fields, INVALID_PARAMS, isFields, type Params, RpcError } from '../wire/rpc.ts';

const STATE_PREFIX = 'reliant:';
const PATIENCE_MINUTES = 30;

interface Question {
  request: { method: string; params: Params };
  answer(response: Fields): void;
}

/** One call to a server, which outlives a client's request each time that the server has a question. */
class HeldCall {
  readonly cancellation = new Cancellation();
  /** The client's current request. */
  params: Params = {};
  readonly #held: Map<string, HeldCall>;
  readonly #questions = new Map<string, Question>();
  #asked = 0;
  #outcome: Promise<Fields> | undefined;
  #reply: ((result: Fields | Promise<Fields>) => void) | undefined;
  #expiry: NodeJS.Timeout | undefined;

  constructor(held: Map<string, HeldCall>) {
    this.#held = held;
    this.cancellation.onCancel(() => clearTimeout(this.#expiry));
  }

  ask(method: string, params: Params): Promise<Fields> {
    const answered = new Promise<Fields>((answer) => {
      this.#questions.set(`input-${++this.#asked}`, { request: { method, params }, answer });
    });
    this.#respond();
    return this.cancellation.race(answered);
  }

  follow(work: Promise<Fields>): void {
    const settle = () => {
      this.#outcome = work;
      this.#respond();
    };
    work.then(settle, settle);
  }

  /** Takes the answers in a client's request. Its result is the call's, or else the next questions. */
  attach(params: Params, cancellation: Cancellation): Promise<Fields> {
    clearTimeout(this.#expiry);
    this.params = params;
    cancellation.onCancel((reason) => this.cancellation.cancel(reason));
    for (const [key, question] of this.#questions) {
      const response = (params.inputResponses as Fields | undefined)?.[key];
      if (isFields(response) && this.#questions.delete(key)) question.answer(response);
    }
    return new Promise((reply) => {
      this.#reply = reply;
      this.#respond();
    });
  }

  #respond(): void {
    const reply = this.#reply;
    if (!reply || (!this.#outcome && this.#questions.size === 0)) return;
    [this.#reply, this.params] = [undefined, {}];
    if (this.#outcome) return reply(this.#outcome);
    const requestState = STATE_PREFIX + randomUUID();
    this.#held.set(requestState, this);
    this.#expiry = setTimeout(() => {
      this.#held.delete(requestState);
      this.cancellation.cancel(new Error(`The client gave no input for ${PATIENCE_MINUTES} minutes.`));
    }, PATIENCE_MINUTES * 60_000);
    const inputRequests = Object.fromEntries([...this.#questions].map(([key, { request }]) => [key, request]));
    reply({ resultType: 'input_required', inputRequests, requestState });
  }
}

/**
 * Lets an old server ask a new client. The server waits for an answer in the middle of a call, while the client takes
 * questions only as a result and answers them in a new request.
 */
export class HeldCalls {
  readonly #held = new Map<string, HeldCall>();

  serve(params: Params, cancellation: Cancellation, start: (call: HeldCall) => Promise<Fields>): Promise<Fields> {
    const { requestState } = params;
    if (typeof requestState === 'string' && requestState.startsWith(STATE_PREFIX)) {
      const call = this.#held.get(requestState);
      if (!call) throw new RpcError(INVALID_PARAMS, 'The call that asked for this input is over. Make it again.');
      this.#held.delete(requestState);
      return call.attach(params, cancellation);
    }
    const call = new HeldCall(this.#held);
    const result = call.attach(params, cancellation);
    call.follow(start(call));
    return result;
  }

  close(reason: Error): void {
    for (const call of this.#held.values()) call.cancellation.cancel(reason);
    this.#held.clear();
  }
}
