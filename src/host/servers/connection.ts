import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Log } from '../../base/log.ts';
import { Cancellation } from '../wire/cancellation.ts';
import { type Feature, FEATURES, listChanged, META, NEW_REVISION } from '../wire/mcp.ts';
import { Peer } from '../wire/peer.ts';
import {
  type Fields,
  INTERNAL_ERROR,
  INVALID_PARAMS,
  isFields,
  METHOD_NOT_FOUND,
  type Params,
  RpcError,
} from '../wire/rpc.ts';
import { Audience } from './audience.ts';
import type { Caller } from './caller.ts';
import { type Channel, type ChannelEvents, NotDelivered } from './channel.ts';
import { envelope, isBareAnswer, type Profile, shakeHands } from './handshake.ts';
import { Output } from './output.ts';
import type { ServerSpec } from './spec.ts';

/** A log line may look like an answer, but will not follow each of our questions. */
const BARE_ANSWERS_TO_GIVE_UP = 3;
const MOST_INPUT_ROUNDS = 20;
/** Far from the ids that servers use, so that an answer of ours, printed back at us, passes for none of theirs. */
const FIRST_ID = 1_000_000;

export interface ConnectionEvents {
  onListChanged(feature: Feature): void;
  onResourceUpdated(params: Params): void;
  /** It ended by itself. */
  onLost(error: Error): void;
}

interface Call {
  caller: Caller;
  timer: NodeJS.Timeout;
}

/** We declare both modes to a server, but a client gets only those that it has declared. To name none means forms. */
function checkElicitationMode(declared: Fields, { mode = 'form' }: Params): void {
  if (declared[String(mode)] || (mode === 'form' && !declared.url)) return;
  throw new RpcError(INVALID_PARAMS, `The client has no elicitation by ${mode}.`);
}

/** One run of one server, in either revision. Its errors read on from the server's name: `exited with code 1.` */
export class Connection {
  readonly startedAt = Date.now();
  profile: Profile | undefined;
  readonly #spec: ServerSpec;
  readonly #events: ConnectionEvents;
  readonly #channel: Channel;
  readonly #peer: Peer;
  readonly #output: Output;
  readonly #audience = new Audience();
  readonly #callsByToken = new Map<unknown, Call>();
  #lastToken = 0;
  #openQuestions = 0;
  #bareAnswers = 0;
  #isOver = false;
  #hasAskedForLogs = false;
  #listening: Cancellation | undefined;

  constructor(spec: ServerSpec, open: (events: ChannelEvents) => Channel, log: Log, events: ConnectionEvents) {
    this.#spec = spec;
    this.#events = events;
    this.#output = new Output(log, spec.secrets);
    this.#peer = new Peer(
      {
        send: (message) => this.#channel.send(message),
        onRequest: (method, params, cancellation) =>
          this.#answer(method, params, this.#audience.forRequest(), cancellation),
        onNotification: (method, params) => this.#hear(method, params),
      },
      (count) => FIRST_ID + count,
    );
    this.#channel = open({
      onMessage: (message) => this.#peer.receive(message),
      onOutput: (line, stream) => this.#takeOutput(line, stream),
      // During the handshake there is nothing to retry on, and the exit that follows tells more.
      onLost: (id, error) => (this.profile || !(error instanceof NotDelivered)) && this.#peer.fail(id, error),
      onClose: (reason) => this.#lose(reason),
    });
  }

  get pid(): number | undefined {
    return this.#channel.pid;
  }

  get isOpen(): boolean {
    return !this.#isOver;
  }

  get isNew(): boolean {
    return this.profile?.revision === NEW_REVISION;
  }

  async open(seconds: number): Promise<Profile> {
    const giveUp = () => this.#lose(`did not answer the MCP handshake within ${seconds} s (mcp.startSeconds)`);
    const deadline = setTimeout(giveUp, seconds * 1000);
    const capabilities = this.#withRoots({ sampling: {}, elicitation: { form: {}, url: {} } });
    const profile = await shakeHands(this.#peer, capabilities).finally(() => clearTimeout(deadline));
    this.profile = profile;
    this.#channel.setRevision?.(profile.revision);
    if (!this.isNew) this.#peer.notify('notifications/initialized');
    return profile;
  }

  /** A request of the host's own. */
  async request(method: string, params: Params, seconds: number): Promise<Fields> {
    const cancellation = new Cancellation();
    const giveUp = () => cancellation.cancel(new Error(`did not answer ${method} within ${seconds} s`));
    const timer = setTimeout(giveUp, seconds * 1000);
    const sent = this.isNew ? { ...params, _meta: envelope({}) } : params;
    return this.#peer.request(method, sent, cancellation).finally(() => clearTimeout(timer));
  }

  /** A client's request. It fails after `seconds` of silence; progress and the user's own time do not count. */
  async forward(method: string, params: Params, caller: Caller, seconds: number): Promise<Fields> {
    const stop = new Cancellation();
    caller.cancellation.onCancel((reason) => stop.cancel(reason));
    const timer = setTimeout(() => {
      if (this.#openQuestions > 0) timer.refresh();
      else stop.cancel(new Error(`timed out: no answer or progress for ${seconds} s (mcp.callSeconds)`));
    }, seconds * 1000);
    const progressToken = ++this.#lastToken;
    const sent = { ...params, _meta: { ...params._meta, progressToken } };
    this.#callsByToken.set(progressToken, { caller, timer });
    this.#audience.enter(caller);
    if (caller.logLevel) this.#askForLogs();
    try {
      return await (this.isNew ? this.#forwardNew(method, sent, caller, stop) : this.#peer.request(method, sent, stop));
    } finally {
      clearTimeout(timer);
      this.#callsByToken.delete(progressToken);
      this.#audience.leave(caller, !stop.reason);
    }
  }

  /** The new revision sends changes only to a standing request, which this opens or replaces. */
  listen(resourceSubscriptions: string[]): void {
    this.#listening?.cancel(new Error('replaced'));
    this.#listening = new Cancellation();
    const lists = { toolsListChanged: true, promptsListChanged: true, resourcesListChanged: true };
    const params = { notifications: { ...lists, resourceSubscriptions }, _meta: envelope({}) };
    this.#peer.request('subscriptions/listen', params, this.#listening).catch(() => {});
  }

  close(reason: Error): Promise<void> {
    this.#isOver = true;
    this.#peer.close(reason);
    return this.#channel.close();
  }

  /** Clients share the connection, so it carries every level and each client gets its own choice. */
  #askForLogs(): void {
    if (this.#hasAskedForLogs || this.isNew || !this.profile?.capabilities.logging) return;
    this.#hasAskedForLogs = true;
    this.#peer.request('logging/setLevel', { level: 'debug' }).catch(() => {});
  }

  #withRoots(capabilities: Fields): Fields {
    return this.#spec.hasRoots ? { ...capabilities, roots: {} } : capabilities;
  }

  /** Answers `input_required` on behalf of a client that does not know it, and for roots, which are ours to give. */
  async #forwardNew(method: string, params: Params, caller: Caller, stop: Cancellation): Promise<Fields> {
    const _meta = {
      ...params._meta,
      ...envelope(this.#withRoots(caller.capabilities)),
      [META.logLevel]: caller.logLevel,
    };
    let inputs = {};
    for (let round = 0; round < MOST_INPUT_ROUNDS; round++) {
      const result = await this.#peer.request(method, { ...params, ...inputs, _meta }, stop);
      if (result.resultType !== 'input_required') return result;
      const requests = Object.entries(isFields(result.inputRequests) ? result.inputRequests : {}) as [string, Fields][];
      if (caller.isNew && !requests.some(([, request]) => request.method === 'roots/list')) return result;
      const inputResponses: Fields = {};
      for (const [key, request] of requests) {
        inputResponses[key] = await this.#answer(
          String(request.method),
          (request.params ?? {}) as Params,
          caller,
          stop,
        );
      }
      inputs = { inputResponses, requestState: result.requestState };
    }
    throw new Error(`still asked for input after ${MOST_INPUT_ROUNDS} rounds`);
  }

  async #answer(method: string, params: Params, caller: Caller | undefined, stop: Cancellation) {
    const { project, hasRoots } = this.#spec;
    if (method === 'ping') return {};
    if (method === 'roots/list') {
      return { roots: project && hasRoots ? [{ uri: pathToFileURL(project).href, name: path.basename(project) }] : [] };
    }
    const capability = { 'sampling/createMessage': 'sampling', 'elicitation/create': 'elicitation' }[method];
    if (!capability) throw new RpcError(METHOD_NOT_FOUND, `Method not found: ${method}`);
    if (!caller)
      throw new RpcError(INTERNAL_ERROR, 'The gateway cannot tell which of its clients this request is for.');
    if (!caller.capabilities[capability]) throw new RpcError(METHOD_NOT_FOUND, `The client has no ${capability}.`);
    if (capability === 'elicitation') checkElicitationMode(caller.capabilities.elicitation as Fields, params);
    this.#openQuestions++;
    try {
      return await caller.ask(method, params, stop);
    } finally {
      this.#openQuestions--;
      for (const call of this.#callsByToken.values()) if (call.caller === caller) call.timer.refresh();
    }
  }

  #hear(method: string, params: Params): void {
    if (method === 'notifications/progress') {
      const call = this.#callsByToken.get(params.progressToken);
      call?.timer.refresh();
      call?.caller.onProgress(params);
    } else if (method === 'notifications/message') {
      this.#output.add(
        typeof params.data === 'string' ? params.data : `${JSON.stringify(params.data)}`,
        `${params.level}`,
      );
      this.#audience.forLog()?.onLog(params);
    } else if (method === 'notifications/resources/updated') this.#events.onResourceUpdated(params);
    else for (const feature of FEATURES) if (method === listChanged(feature)) this.#events.onListChanged(feature);
  }

  #takeOutput(line: string, stream: string): void {
    this.#output.add(line, stream);
    if (this.profile || stream !== 'stdout' || !isBareAnswer(line)) return;
    if (++this.#bareAnswers < BARE_ANSWERS_TO_GIVE_UP) this.#peer.request('ping').catch(() => {});
    else this.#lose('does not speak MCP: its answers are not JSON-RPC 2.0 messages, with "jsonrpc" and "id"');
  }

  #lose(reason: string): void {
    if (this.#isOver) return;
    const error = new Error(`${reason}.${this.#output.lastWords()}`);
    void this.close(error);
    this.#events.onLost(error);
  }
}
