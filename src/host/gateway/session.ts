import type { Caller, Client } from '../servers/caller.ts';
import type { Pool } from '../servers/pool.ts';
import type { Cancellation } from '../wire/cancellation.ts';
import type { SessionHello } from '../wire/greeting.ts';
import { FEATURES, IDENTITY, LOG_LEVELS, NEW_REVISION, OLD_REVISIONS } from '../wire/mcp.ts';
import { Peer } from '../wire/peer.ts';
import {
  type Fields,
  type Id,
  INVALID_PARAMS,
  isFields,
  type Message,
  METHOD_NOT_FOUND,
  type Params,
  RpcError,
} from '../wire/rpc.ts';
import { Follows } from './follows.ts';
import { HeldCalls } from './held-calls.ts';
import { filterOf, News } from './news.ts';
import { Roots } from './project.ts';
import { complete, getPrompt, listResources, MEMORY_URI, readResource, textParam } from './resources.ts';
import { clientNameOf, openEnvelope, resultFor, type Terms, toolFor } from './revisions.ts';
import { callTool, listTools } from './tools.ts';
import { View } from './view.ts';

const CAPABILITIES = {
  tools: { listChanged: true },
  prompts: { listChanged: true },
  resources: { listChanged: true, subscribe: true },
  completions: {},
  logging: {},
};

/** There may be a thousand, each with a file to check. */
const POLLS_PER_LOOK_AT_SKILLS = 4;

/** A method that both revisions have. */
export type Method = (view: View, params: Params, caller: Caller, revision: string) => Promise<Fields>;

const METHODS: Record<string, Method> = {
  'tools/call': callTool,
  'tools/list': async (view, _params, _caller, revision) => ({
    tools: (await listTools(view)).map((tool) => toolFor(revision, tool)),
  }),
  'prompts/get': getPrompt,
  'prompts/list': (view) => view.awaitLists('prompts').then(() => ({ prompts: view.prompts.listed })),
  'resources/read': readResource,
  'resources/list': async (view) => ({ resources: await listResources(view) }),
  'resources/templates/list': (view) =>
    view.awaitLists('resourceTemplates').then(() => ({ resourceTemplates: view.resources.templates })),
  'completion/complete': complete,
};

/** The client's request that a server is working for. */
interface Leg extends Pick<Caller, 'cancellation' | 'ask'> {
  params: Params;
}

/** The requests of the new revision that may be answered with a question. */
const MAY_ASK = new Set(['tools/call', 'prompts/get', 'resources/read']);

/** What a later host needs to carry on. Only an old client has lasting terms. */
interface Remembered {
  terms?: Terms;
  uris?: string[];
  cwd?: string;
  runs?: [server: string, run: string][];
}

export interface SessionOutput {
  send(message: Message): void;
  /** Hands the client what a later host needs to carry on. */
  remember(state: Fields): void;
  onSettled(): void;
}

/** The gateway as one client's MCP server, in whichever revision the client speaks. */
export class Session implements Client {
  readonly view: View;
  isConnected = true;
  name: string | undefined;
  readonly #output: SessionOutput;
  readonly #methods: Map<string, Method>;
  readonly #peer: Peer;
  readonly #news = new News((method, params) => this.#peer.notify(method, params));
  readonly #heldCalls = new HeldCalls();
  readonly #follows: Follows;
  readonly #roots: Roots;
  readonly #isOurs: boolean;
  /** Such a client of the new revision is asked for its roots with each call, as it cannot tell of a change. */
  readonly #startedWithoutProject: boolean;
  #terms: Terms = { revision: OLD_REVISIONS[0], capabilities: {} };
  readonly #isResumed: boolean;
  readonly #seen = new Map<string, string>();
  #polls = 0;

  constructor(hello: SessionHello, pool: Pool, output: SessionOutput, extraMethods: Record<string, Method>) {
    this.#output = output;
    this.#methods = new Map(Object.entries({ ...METHODS, ...extraMethods }));
    this.view = new View(hello, pool, (feature) => this.#news.listChanged(feature));
    this.#follows = new Follows(this.view, (update) => this.#news.resourceUpdated(update));
    this.#roots = new Roots(this.view);
    this.#isOurs = hello.role === 'control';
    this.#startedWithoutProject = this.view.project === undefined;
    const [onRequest, onNotification] = [this.#onRequest.bind(this), this.#onNotification.bind(this)];
    // An answer meant for an earlier host must match none of this one's requests.
    this.#peer = new Peer(
      { send: output.send, onRequest, onNotification, onSettled: output.onSettled },
      (count) => `${process.pid}-${count}`,
    );
    this.#isResumed = hello.resume !== undefined;
    this.#resume(hello.resume ?? {});
    this.view.onMemorable = () => this.#remember();
    this.poll();
  }

  /** Whether a request is being worked on. */
  get isBusy(): boolean {
    return this.#peer.unanswered > this.#news.listens.size;
  }

  receive(message: Message): void {
    this.#peer.receive(message);
  }

  /** Looks for edits to the user's files, and tells the client of them. */
  poll(): void {
    const { view } = this;
    view.update();
    if (this.#hasChanged('servers', view.roster.members.map(({ upstream }) => upstream.spec.key).join()))
      this.#follows.renew();
    if (this.#hasChanged('memory', view.memory.get().text) && this.#follows.has(MEMORY_URI)) {
      this.#news.resourceUpdated({ uri: MEMORY_URI });
    }
    if (this.#polls++ % POLLS_PER_LOOK_AT_SKILLS !== 0) return;
    const menu = view.skills.get().skills.map(({ name, description }) => name + description);
    if (this.#hasChanged('skills', menu.join())) this.#news.listChanged('tools');
  }

  close(): void {
    const reason = new Error('The client has left.');
    this.isConnected = false;
    this.#peer.close(reason);
    this.#heldCalls.close(reason);
    void this.#follows.set([]);
    this.view.roster.close();
  }

  #hasChanged(what: string, state: string): boolean {
    const before = this.#seen.get(what) ?? state;
    this.#seen.set(what, state);
    return before !== state;
  }

  #onRequest(method: string, given: Params, cancellation: Cancellation, id: Id): Fields | Promise<Fields> {
    this.view.update();
    const [terms, params] = openEnvelope(method, given) ?? [this.#terms, given];
    const { revision } = terms;
    const fit = (result: Fields) => resultFor(revision, method, result);
    const serve = this.#methods.get(method);
    this.name = terms.name;
    this.view.namesProject = this.#isOurs || Boolean(this.#terms.capabilities.roots);
    const start = (leg: Leg) => serve!(this.view, params, this.#callerOf(terms, leg), revision);
    if (revision !== NEW_REVISION) {
      if (!serve) return this.#serveOldOnly(method, params);
      const [leg, asking] = [{ params, cancellation, ask: this.#ask }, this.#learnRoots()];
      return (asking ? asking.then(() => start(leg)) : start(leg)).then(fit);
    }
    if (serve) {
      const asksFirst =
        this.#startedWithoutProject && terms.capabilities.roots && MAY_ASK.has(method) && !params.requestState;
      const startWithRoots = async (leg: Leg) => {
        const answer = await leg.ask('roots/list', {}, leg.cancellation);
        if (Array.isArray(answer.roots) && answer.roots.length > 0) this.#roots.take(answer);
        return start(leg);
      };
      return this.#heldCalls.serve(params, cancellation, asksFirst ? startWithRoots : start).then(fit);
    }
    if (method === 'subscriptions/listen') return this.#listen(id, params, cancellation);
    if (method !== 'server/discover') throw new RpcError(METHOD_NOT_FOUND, `Method not found: ${method}`);
    return fit({ supportedVersions: [NEW_REVISION], ...this.#introduction() });
  }

  #onNotification(method: string): void {
    if (method === 'notifications/roots/list_changed') this.#roots.forget();
    void this.#learnRoots();
  }

  readonly #ask = (method: string, params: Params, cancellation?: Cancellation) =>
    this.#peer.request(method, params, cancellation);

  #learnRoots(): Promise<unknown> | undefined {
    return this.#terms.capabilities.roots ? this.#roots.learn(this.#ask) : undefined;
  }

  #remember(): void {
    const { roster, runs } = this.view;
    const terms = this.#news.isForOldClient ? this.#terms : undefined;
    this.#output.remember({ terms, uris: this.#follows.uris, cwd: roster.cwd, runs: [...runs] } satisfies Remembered);
  }

  #introduction(): Fields {
    return { capabilities: CAPABILITIES, instructions: this.view.instructions || undefined };
  }

  #callerOf(terms: Terms, leg: Leg): Caller {
    const isNew = terms.revision === NEW_REVISION;
    return {
      client: this,
      cancellation: leg.cancellation,
      capabilities: terms.capabilities,
      isNew,
      logLevel: terms.logLevel,
      ask: (method, params, cancellation) => leg.ask(method, params, cancellation),
      onProgress: (progress) => {
        const progressToken = leg.params._meta?.progressToken;
        if (progressToken !== undefined) this.#peer.notify('notifications/progress', { ...progress, progressToken });
      },
      onLog: (message) => {
        // A new client gets log messages only if it asked for them, and only during its request.
        const lowest = isNew ? leg.params._meta && terms.logLevel : (this.#terms.logLevel ?? LOG_LEVELS[0]);
        const isWanted = lowest && LOG_LEVELS.indexOf(message.level as string) >= LOG_LEVELS.indexOf(lowest);
        if (isWanted) this.#peer.notify('notifications/message', message);
      },
    };
  }

  async #serveOldOnly(method: string, params: Params): Promise<Fields> {
    let result: Fields = {};
    if (method === 'ping') return result;
    if (method === 'initialize') result = this.#initialize(params);
    else if (method === 'resources/subscribe') await this.#follows.add(textParam(params, 'uri'));
    else if (method === 'resources/unsubscribe') this.#follows.remove(textParam(params, 'uri'));
    else if (method !== 'logging/setLevel') throw new RpcError(METHOD_NOT_FOUND, `Method not found: ${method}`);
    else if (LOG_LEVELS.includes(params.level as string)) this.#terms.logLevel = params.level as string;
    else throw new RpcError(INVALID_PARAMS, `"level" must be one of ${LOG_LEVELS.join(', ')}.`);
    this.#remember();
    return result;
  }

  #initialize({ protocolVersion, capabilities, clientInfo }: Params): Fields {
    const revision = OLD_REVISIONS.find((known) => known === protocolVersion) ?? OLD_REVISIONS[0];
    this.name = clientNameOf(clientInfo);
    this.#terms = { revision, capabilities: isFields(capabilities) ? capabilities : {}, name: this.name };
    this.#news.isForOldClient = true;
    return { protocolVersion: revision, serverInfo: IDENTITY, ...this.#introduction() };
  }

  /** The files may have changed while there was no host to say so. */
  #resume({ terms, uris = [], cwd, runs = [] }: Remembered): void {
    for (const [server, run] of runs) this.view.runs.set(server, run);
    if (cwd) this.view.moveTo(cwd);
    if (!terms) return;
    [this.#terms, this.name] = [terms, terms.name];
    this.#news.isForOldClient = true;
    for (const feature of FEATURES) this.#news.listChanged(feature);
    void this.#follows.set(uris);
  }

  /** Stays unanswered until the client cancels it. */
  #listen(id: Id, { notifications }: Params, cancellation: Cancellation): Promise<Fields> {
    this.#news.listens.set(id, filterOf(notifications));
    void this.#follows.set(this.#news.uris).then(() => {
      this.#news.acknowledge(id);
      if (this.#isResumed) for (const feature of FEATURES) this.#news.listChanged(feature);
    });
    cancellation.onCancel(() => {
      this.#news.listens.delete(id);
      void this.#follows.set(this.#news.uris);
    });
    return cancellation.race(new Promise(() => {}));
  }
}
