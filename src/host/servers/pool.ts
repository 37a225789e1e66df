import type { Log } from '../../base/log.ts';
import type { Env } from '../../base/paths.ts';
import { neutralFolder, privateFolder, recordsFolder, usageFolder } from '../places.ts';
import type { ProcessStatus } from '../wire/greeting.ts';
import type { Limits } from './caller.ts';
import { Records } from './records.ts';
import { Slots } from './slots.ts';
import type { ServerSpec } from './spec.ts';
import { type HostServices, type ListWatcher, Upstream } from './upstream.ts';
import { Usage } from './usage.ts';
import { Warden } from './warden.ts';

/** Every server of every client, one for each distinct spec. */
export class Pool {
  readonly usage: Usage;
  readonly #upstreams = new Map<string, Upstream>();
  readonly #services: HostServices;

  constructor(env: Env, log: Log) {
    privateFolder(neutralFolder(env));
    this.usage = new Usage(usageFolder(env), log);
    const records = new Records(recordsFolder(env), log);
    this.#services = { log, records, slots: new Slots(), warden: new Warden(), isClosing: false };
  }

  get isActive(): boolean {
    return [...this.#upstreams.values()].some((upstream) => upstream.isActive);
  }

  get processes(): ProcessStatus[] {
    return [...this.#upstreams.values()].flatMap((upstream) => upstream.process ?? []);
  }

  /** Starts nothing. The server stays in the pool at least until `watcher` lets go of it. */
  watch(spec: ServerSpec, limits: Limits, watcher: ListWatcher): Upstream {
    const upstream = this.#upstreams.get(spec.key) ?? new Upstream(spec, limits, this.#services);
    this.#upstreams.set(spec.key, upstream);
    upstream.watch(watcher, limits);
    return upstream;
  }

  /** Forgets the servers that neither run nor belong to a client. Their records stay on disk. */
  sweep(): void {
    for (const [key, upstream] of this.#upstreams) {
      if (upstream.watchers.size > 0 || upstream.isActive || upstream.isBusy) continue;
      upstream.catalog.save();
      this.#upstreams.delete(key);
    }
  }

  async close(): Promise<void> {
    this.#services.isClosing = true;
    const upstreams = [...this.#upstreams.values()];
    for (const upstream of upstreams) upstream.catalog.save();
    this.usage.save();
    await Promise.all(upstreams.map((upstream) => upstream.stop('was stopped with the host')));
    this.#services.records.prune();
  }
}
