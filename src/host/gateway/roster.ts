import type { Server } from '../../workspace/servers/load.ts';
import type { Limits } from '../servers/caller.ts';
import type { Pool } from '../servers/pool.ts';
import type { ListWatcher, Upstream } from '../servers/upstream.ts';
import { type GatewayOptions, type Origin, tagOf } from '../wire/greeting.ts';
import { FEATURES, type ListName } from '../wire/mcp.ts';
import { loadSetup, type Setup } from './setup.ts';
import { Watched } from './watched.ts';

/** A client may list only once, so a list waits for new servers: longer when many share the machine, but not long. */
const PATIENCE_MS = 2500;
const PATIENCE_PER_SERVER_MS = 250;
const MOST_PATIENCE_MS = 8000;
/** A scan holds up every client, so scans that may find nothing new get at most this share of the time. */
const RESCAN_SHARE = 0.02;

/** A server as one client has it, under that client's name for it. */
export interface Member {
  name: string;
  server: Server;
  limits: Limits;
  /** What its calls are counted under. */
  tag: string;
  upstream: Upstream;
}

/** All of a setup that a client could notice in its lists. */
function outlineOf({ entries, preset }: Setup): string {
  const served = entries.filter(({ spec }) => spec);
  return JSON.stringify([
    served.map(({ server, spec }) => [server.name, spec!.key, server.entry.disabledTools]),
    preset,
  ]);
}

/** One client's servers, kept equal to its files. */
export class Roster {
  setup: Setup;
  /** By name, whatever order they started in. */
  members: Member[] = [];
  /** Where the client works. */
  cwd: string;
  readonly pool: Pool;
  readonly #watched: Watched<Setup>;
  readonly #onChange: ListWatcher;
  #rescanAt = 0;

  constructor(origin: Origin & GatewayOptions, pool: Pool, onChange: ListWatcher) {
    this.cwd = origin.cwd;
    this.pool = pool;
    this.#onChange = onChange;
    this.#watched = new Watched(() => {
      const started = Date.now();
      const setup = loadSetup({ ...origin, cwd: this.cwd });
      this.#rescanAt = started + (Date.now() - started) / RESCAN_SHARE;
      return setup;
    });
    this.setup = this.#watched.get();
    this.#enrol();
  }

  /** Takes in any edit that has been saved. Returns whether anything was loaded. */
  update(): boolean {
    const [before, now] = [this.setup, this.#watched.get()];
    if (now === before) return false;
    this.setup = now;
    this.#enrol();
    if (outlineOf(now) !== outlineOf(before)) for (const feature of FEATURES) this.#onChange(feature);
    return true;
  }

  moveTo(cwd: string): void {
    this.cwd = cwd;
    this.#watched.forget();
  }

  /** A required file may have appeared deep in the tree, where nothing watches. */
  doubtSkipped(): void {
    const hasSkipped = this.setup.entries.some(({ obstacle }) => obstacle?.state === 'skipped');
    if (hasSkipped && Date.now() >= this.#rescanAt) this.#watched.forget();
  }

  /** Starts the servers whose lists are unknown or in doubt, side by side, and waits a bounded time for their lists. */
  async awaitLists(name: ListName): Promise<void> {
    const unseen = this.members.filter(({ upstream }) => upstream.state !== 'failed' && upstream.mustBeAsked(name));
    const patience = Math.min(PATIENCE_MS + unseen.length * PATIENCE_PER_SERVER_MS, MOST_PATIENCE_MS);
    await Promise.all(this.members.map(({ upstream }) => upstream.awaitList(name, patience)));
  }

  close(): void {
    for (const { upstream } of this.members) upstream.unwatch(this.#onChange, false);
    this.members = [];
  }

  #enrol(): void {
    const before = this.members;
    this.members = this.setup.entries.flatMap(({ server, spec, limits }) => {
      if (!spec) return [];
      return {
        name: server.name,
        server,
        limits,
        tag: tagOf(spec),
        upstream: this.pool.watch(spec, limits, this.#onChange),
      };
    });
    const kept = new Set(this.members.map(({ upstream }) => upstream));
    for (const { upstream } of before) if (!kept.has(upstream)) upstream.unwatch(this.#onChange, true);
  }
}
