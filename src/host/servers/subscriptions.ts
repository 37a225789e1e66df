import type { Params } from '../wire/rpc.ts';
import type { Connection } from './connection.ts';

export type Subscriber = (update: Params) => void;

/** Who follows which resource of one server. The server sees one subscription for each, renewed when it restarts. */
export class Subscriptions {
  readonly #byUri = new Map<string, Set<Subscriber>>();

  get isEmpty(): boolean {
    return this.#byUri.size === 0;
  }

  async add(uri: string, subscriber: Subscriber, connection: Connection, seconds: number): Promise<void> {
    const isFirst = !this.#byUri.has(uri);
    if (isFirst && !connection.isNew) await connection.request('resources/subscribe', { uri }, seconds);
    this.#byUri.set(uri, (this.#byUri.get(uri) ?? new Set()).add(subscriber));
    if (isFirst && connection.isNew) this.renew(connection, seconds);
  }

  remove(uri: string, subscriber: Subscriber, connection: Connection | undefined, seconds: number): void {
    const subscribers = this.#byUri.get(uri);
    if (!subscribers?.delete(subscriber) || subscribers.size > 0) return;
    this.#byUri.delete(uri);
    if (connection?.isNew) this.renew(connection, seconds);
    else connection?.request('resources/unsubscribe', { uri }, seconds).catch(() => {});
  }

  renew(connection: Connection, seconds: number): void {
    if (connection.isNew) return connection.listen([...this.#byUri.keys()]);
    for (const uri of this.#byUri.keys()) connection.request('resources/subscribe', { uri }, seconds).catch(() => {});
  }

  publish(update: Params): void {
    for (const subscriber of this.#byUri.get(update.uri as string) ?? []) subscriber(update);
  }
}
