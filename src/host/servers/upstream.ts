import { randomUUID } from 'node:crypto';
import { messageOf } from '../../base/errors.ts';
import type { Log } from '../../base/log.ts';
import { maskText } from '../../workspace/servers/secrets.ts';
import { pause, within } from '../../base/time.ts';
import { type ProcessStatus, tagOf } from '../wire/greeting.ts';
import { type Feature, LIST_NAMES, type ListName, LISTS } from '../wire/mcp.ts';
import { type Fields, type Params, RpcError } from '../wire/rpc.ts';
import type { Caller, Client, Limits } from './caller.ts';
import { Catalog } from './catalog.ts';
import { type Channel, type ChannelEvents, NotDelivered } from './channel.ts';
import { Connection } from './connection.ts';
import type { Records } from './records.ts';
import type { SlotHolder, Slots } from './slots.ts';
import { folderIdOf, type ServerSpec, stampOf } from './spec.ts';
import { type Subscriber, Subscriptions } from './subscriptions.ts';
import type { Warden } from './warden.ts';

const FIRST_BACK_OFF_MS = 250;
const LONGEST_BACK_OFF_MS = 30_000;
/** A call sits out a back-off this short; during a longer one it is told the last error at once. */
const PATIENCE_FOR_BACK_OFF_MS = 1000;
/** A server that failed in an earlier session may have been mended, but a list hardly waits to see. */
const PATIENCE_AFTER_FAILURE_MS = 750;
/** An editor that saves in two steps makes an entry vanish for a moment. */
const OBSOLETE_FOR_MS = 1000;

export type ListWatcher = (feature: Feature) => void;

/** What all servers of one host have in common. */
export interface HostServices {
  log: Log;
  records: Records;
  slots: Slots;
  warden: Warden;
  isClosing: boolean;
}

/** One server over time: started when needed, stopped when idle, and started again after a crash, with back-off. */
export class Upstream implements SlotHolder {
  readonly spec: ServerSpec;
  readonly catalog: Catalog;
  readonly watchers = new Set<ListWatcher>();
  lastUsedAt = 0;
  /** New each time that it starts, and with it whatever state it has. */
  runId = '';
  readonly #services: HostServices;
  readonly #subscriptions = new Subscriptions();
  /** Those whose calls this run has served. */
  readonly #clients = new Set<Client>();
  #limits: Limits;
  #connection: Connection | undefined;
  #folderId: number | undefined;
  #stamp = '';
  #starting: { since: number; done: Promise<Connection> } | undefined;
  #stopping: Promise<void> | undefined;
  #idleTimer: NodeJS.Timeout | undefined;
  #isObsolete = false;
  /** The calls, starts and readings of lists that are under way. While there is one, it is neither idle nor evicted. */
  #users = 0;
  #calls = 0;
  #callsInFlight = 0;
  #failures = 0;
  #retryAt = 0;

  constructor(spec: ServerSpec, limits: Limits, services: HostServices) {
    this.spec = spec;
    this.#limits = limits;
    this.#services = services;
    this.catalog = new Catalog(spec.key, services.records, this.#log, (feature) => {
      for (const watcher of this.watchers) watcher(feature);
    });
  }

  get state(): 'idle' | 'starting' | 'running' | 'failed' {
    if (this.#connection?.profile) return 'running';
    if (this.catalog.lastError) return 'failed';
    return this.#starting ? 'starting' : 'idle';
  }

  get isBusy(): boolean {
    return this.#users > 0;
  }

  /** Whether it runs from files that have changed since it started. */
  get isOutdated(): boolean {
    return this.state === 'running' && this.#stamp !== stampOf(this.spec);
  }

  get isStopping(): boolean {
    return this.#stopping !== undefined;
  }

  /** Whether it runs, or is on its way up or down. */
  get isActive(): boolean {
    return Boolean(this.#connection ?? this.#starting ?? this.#stopping);
  }

  get process(): ProcessStatus | undefined {
    if (!this.#connection) return undefined;
    const { pid, startedAt, profile } = this.#connection;
    const { spec } = this;
    const state = profile ? 'running' : 'starting';
    return {
      server: spec.name,
      state,
      pid,
      project: spec.project,
      isGlobal: spec.isGlobal,
      startedAt,
      calls: this.#calls,
      callsInFlight: this.#callsInFlight,
    };
  }

  watch(watcher: ListWatcher, limits: Limits): void {
    this.watchers.add(watcher);
    this.#adopt(limits);
    this.#setObsolete(false);
  }

  /** With `isObsolete`, the configuration no longer names it: unless another client needs it, it stops when idle. */
  unwatch(watcher: ListWatcher, isObsolete: boolean): void {
    this.watchers.delete(watcher);
    this.#setObsolete(isObsolete && this.watchers.size === 0);
  }

  /** Fails with the server's own `RpcError`, or with a sentence that reads on from the server's name. */
  async request(method: string, params: Params, caller: Caller, limits: Limits): Promise<Fields> {
    this.#adopt(limits);
    this.#calls++;
    this.#callsInFlight++;
    this.#users++;
    try {
      if (this.#connection?.profile && this.#folderId !== folderIdOf(this.spec)) {
        void this.stop('was stopped, as its folder is gone or has been replaced');
      }
      for (let isRetry = false; ; isRetry = true) {
        const connection = this.#connection?.profile ? this.#connection : await caller.cancellation.race(this.#start());
        if (!this.spec.isCapped) this.#clients.add(caller.client);
        try {
          const result = await connection.forward(method, params, caller, limits.callSeconds);
          this.#failures = 0;
          return result;
        } catch (error) {
          if (error instanceof NotDelivered) this.#fail(connection, error);
          if (isRetry || !(error instanceof NotDelivered)) throw error;
        }
      }
    } catch (error) {
      throw error instanceof RpcError ? error : new Error(this.#masked(error));
    } finally {
      this.#callsInFlight--;
      this.#leave();
    }
  }

  /** Whether it has to be started before this list can be served. */
  mustBeAsked(name: ListName): boolean {
    return !this.catalog.lists[name] || (!this.#connection?.profile && this.catalog.isDoubtful(stampOf(this.spec)));
  }

  /** Starts a server that must be asked. Gives what a client that asks for the list should wait for. */
  awaitList(name: ListName, patienceMs: number): Promise<unknown> | undefined {
    const [catalog, connection] = [this.catalog, this.#connection];
    if (connection?.profile) {
      const isAnnounced = connection.profile.capabilities[LISTS[name].feature]?.listChanged;
      const isDoubtful = !catalog.lists[name] || (name === 'resources' && !isAnnounced);
      if (isDoubtful && !catalog.readings.has(name)) this.#refresh(connection, [name]);
      const reading = catalog.readings.get(name);
      return reading && within(reading.since + patienceMs - Date.now(), reading.done);
    }
    if (!this.mustBeAsked(name)) return undefined;
    const patience = catalog.lastError ? PATIENCE_AFTER_FAILURE_MS : patienceMs;
    const learned = this.#start().then(() => catalog.readings.get(name)?.done);
    return within(this.#failures === 0 ? this.#starting!.since + patience - Date.now() : 0, learned);
  }

  /** Starts it if need be and waits for its lists. The outcome shows in `state` and the catalog. */
  async learn(): Promise<void> {
    if (this.#connection?.profile)
      this.#refresh(
        this.#connection,
        LIST_NAMES.filter((name) => !this.catalog.readings.has(name)),
      );
    else await this.#start().catch(() => {});
    await Promise.all([...this.catalog.readings.values()].map((reading) => reading.done));
  }

  /** The user has asked for a try, perhaps after mending something. */
  skipBackOff(): void {
    [this.#failures, this.#retryAt] = [0, 0];
  }

  async subscribe(uri: string, subscriber: Subscriber): Promise<void> {
    const connection = this.#connection?.profile ? this.#connection : await this.#start();
    await this.#subscriptions.add(uri, subscriber, connection, this.#limits.startSeconds);
  }

  unsubscribe(uri: string, subscriber: Subscriber): void {
    this.#subscriptions.remove(uri, subscriber, this.#connection, this.#limits.startSeconds);
  }

  evict(): void {
    void this.stop('was stopped to make room (mcp.maxDirScoped)');
  }

  /** Fails the calls in flight with `reason`, and resolves when the process is gone. */
  async stop(reason: string): Promise<void> {
    if (this.#connection) {
      this.#log(reason);
      this.#disconnect(new Error(`${reason}.`));
    }
    await this.#stopping;
  }

  readonly #log: Log = (text) => this.#services.log(`[${tagOf(this.spec)}] ${maskText(text, this.spec.secrets)}`);

  #masked(error: unknown): string {
    return maskText(messageOf(error), this.spec.secrets);
  }

  #adopt(limits: Limits): void {
    const hasChanged = limits.idleSeconds !== this.#limits.idleSeconds;
    this.#limits = limits;
    if (hasChanged && this.#connection) this.#watchIdleness();
  }

  #start(): Promise<Connection> {
    if (this.#starting) return this.#starting.done;
    const backOff = this.#retryAt - Date.now();
    if (backOff > PATIENCE_FOR_BACK_OFF_MS) {
      const seconds = Math.ceil(backOff / 1000);
      return Promise.reject(new Error(`${this.catalog.lastError} It can be tried again in ${seconds} s.`));
    }
    this.#users++;
    const done = this.#connect(backOff).finally(() => {
      this.#starting = undefined;
      this.#leave();
    });
    this.#starting = { since: Date.now(), done };
    return done;
  }

  async #connect(backOff: number): Promise<Connection> {
    if (backOff > 0) await pause(backOff);
    await this.#stopping;
    if (this.spec.isCapped) await this.#services.slots.acquire(this, this.#limits.maxDirScoped);
    let connection: Connection | undefined;
    try {
      const open = await this.#channelOpener();
      if (this.#services.isClosing) throw new Error('was not started, as the host is stopping.');
      [this.#folderId, this.#stamp, this.runId] = [folderIdOf(this.spec), stampOf(this.spec), randomUUID()];
      connection = this.#connection = new Connection(this.spec, open, this.#log, {
        onListChanged: (feature) => this.#onListChanged(connection!, feature),
        onResourceUpdated: (update) => this.#subscriptions.publish(update),
        onLost: (error) => this.#fail(connection!, error),
      });
      this.#log(`starting${connection.pid ? ` as process ${connection.pid}` : ''}`);
      this.catalog.note('profile', await connection.open(this.#limits.startSeconds));
    } catch (error) {
      if (connection) this.#fail(connection, error);
      else {
        this.#services.slots.release(this);
        if (!this.#services.isClosing) this.#noteFailure(error);
      }
      throw new Error(this.#masked(error));
    }
    this.catalog.note('lastError', undefined);
    this.#subscriptions.renew(connection, this.#limits.startSeconds);
    this.#refresh(connection, LIST_NAMES);
    this.#watchIdleness();
    return connection;
  }

  /** Each transport is loaded only when a server needs it: the SDK alone would double the host's start-up. */
  async #channelOpener(): Promise<(events: ChannelEvents) => Channel> {
    const { name, launch } = this.spec;
    if (launch.type === 'stdio') {
      const { openProcess } = await import('./stdio.ts');
      return (events) => openProcess(launch, events, this.#services.warden);
    }
    const { openRemote } = await import('./remote.ts');
    return (events) =>
      openRemote(name, launch, events, (tool) => this.catalog.lists.tools?.find((t) => t.name === tool));
  }

  #onListChanged(connection: Connection, feature: Feature): void {
    const names = LIST_NAMES.filter((name) => LISTS[name].feature === feature);
    if (connection.profile) this.#refresh(connection, names);
  }

  #refresh(connection: Connection, names: readonly ListName[]): void {
    for (const name of names) {
      this.#users++;
      void this.catalog.refresh(name, connection, this.#limits.startSeconds).done.then((problem) => {
        if (connection === this.#connection) {
          if (problem) this.#log(problem);
          if (name === 'tools') this.catalog.note('lastError', problem && this.#masked(problem));
          if (name === 'tools' && !problem) this.catalog.note('checked', { at: Date.now(), stamp: this.#stamp });
        }
        this.#release();
      });
    }
  }

  #leave(): void {
    this.lastUsedAt = performance.now();
    this.#idleTimer?.refresh();
    this.#release();
  }

  #release(): void {
    if (--this.#users === 0 && this.spec.isCapped) this.#services.slots.review();
  }

  #setObsolete(isObsolete: boolean): void {
    if (isObsolete === this.#isObsolete) return;
    this.#isObsolete = isObsolete;
    if (this.#connection) this.#watchIdleness();
  }

  #watchIdleness(): void {
    const reap = () => {
      // It may hold state for whoever has used it. A dir-scoped one is too dear to keep for that.
      for (const client of this.#clients) if (!client.isConnected) this.#clients.delete(client);
      const isInUse = this.isBusy || !this.#subscriptions.isEmpty || this.#clients.size > 0;
      const isNeeded = this.#isObsolete ? this.#callsInFlight > 0 : isInUse;
      if (isNeeded) this.#idleTimer?.refresh();
      else void this.stop(`was stopped, as ${this.#isObsolete ? 'its entry has changed' : 'it was idle'}`);
    };
    clearTimeout(this.#idleTimer);
    this.#idleTimer = setTimeout(reap, this.#isObsolete ? OBSOLETE_FOR_MS : this.#limits.idleSeconds * 1000);
  }

  #fail(connection: Connection, error: unknown): void {
    if (connection !== this.#connection) return;
    this.#noteFailure(error);
    this.#disconnect(new Error(messageOf(error)));
  }

  #noteFailure(error: unknown): void {
    this.#log(messageOf(error));
    this.catalog.note('lastError', this.#masked(error));
    const delay =
      this.#failures === 0 ? 0 : Math.min(FIRST_BACK_OFF_MS * 2 ** (this.#failures - 1), LONGEST_BACK_OFF_MS);
    this.#failures++;
    this.#retryAt = Date.now() + delay;
  }

  #disconnect(reason: Error): void {
    const connection = this.#connection!;
    this.#connection = undefined;
    this.#clients.clear();
    clearTimeout(this.#idleTimer);
    this.#idleTimer = undefined;
    this.#stopping = connection.close(reason).finally(() => {
      this.#stopping = undefined;
      this.#services.slots.release(this);
    });
  }
}
