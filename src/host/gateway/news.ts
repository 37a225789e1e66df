import { type Feature, FEATURES, listChanged, META } from '../wire/mcp.ts';
import { type Id, INVALID_PARAMS, isFields, type Params, RpcError } from '../wire/rpc.ts';

/** Changes come in bursts, and each announcement makes a client list again. */
const GATHER_MS = 25;

/** What a client of the new revision has asked to hear of. */
interface Filter {
  toolsListChanged?: boolean;
  promptsListChanged?: boolean;
  resourcesListChanged?: boolean;
  resourceSubscriptions?: string[];
}

/** The part of a requested filter that we honour. */
export function filterOf(requested: unknown): Filter {
  if (!isFields(requested)) throw new RpcError(INVALID_PARAMS, '"notifications" must be an object.');
  const uris = requested.resourceSubscriptions;
  const filter: Filter = Array.isArray(uris) ? { resourceSubscriptions: uris.map(String) } : {};
  for (const key of FEATURES.map((feature) => `${feature}ListChanged` as const)) {
    if (requested[key] === true) filter[key] = true;
  }
  return filter;
}

/** Tells one client of changes: an old one of all, a new one of what each of its `subscriptions/listen` asks for. */
export class News {
  readonly listens = new Map<Id, Filter>();
  isForOldClient = false;
  readonly #notify: (method: string, params?: Params) => void;
  readonly #changed = new Set<Feature>();

  constructor(notify: (method: string, params?: Params) => void) {
    this.#notify = notify;
  }

  /** Every resource that a listen follows. */
  get uris(): string[] {
    return [...this.listens.values()].flatMap((filter) => filter.resourceSubscriptions ?? []);
  }

  acknowledge(id: Id): void {
    const params = { notifications: this.listens.get(id), _meta: { [META.subscription]: id } };
    if (params.notifications) this.#notify('notifications/subscriptions/acknowledged', params);
  }

  listChanged(feature: Feature): void {
    if (this.#changed.has(feature)) return;
    this.#changed.add(feature);
    setTimeout(() => {
      this.#changed.delete(feature);
      this.#send(listChanged(feature), undefined, (filter) => filter[`${feature}ListChanged`]);
    }, GATHER_MS);
  }

  resourceUpdated(update: Params): void {
    const wants = (filter: Filter) => filter.resourceSubscriptions?.includes(update.uri as string);
    this.#send('notifications/resources/updated', update, wants);
  }

  #send(method: string, params: Params | undefined, wants: (filter: Filter) => boolean | undefined): void {
    if (this.isForOldClient) this.#notify(method, params);
    for (const [id, filter] of this.listens) {
      if (wants(filter)) this.#notify(method, { ...params, _meta: { [META.subscription]: id } });
    }
  }
}
