import type { Params } from '../wire/rpc.ts';
import { failureOf, findResource, isOwnResource } from './resources.ts';
import type { View } from './view.ts';

/** The resources that one client has subscribed to. */
export class Follows {
  readonly #view: View;
  readonly #onUpdate: (update: Params) => void;
  /** For each URI as the client knows it, how to end the subscription. */
  readonly #ends = new Map<string, Promise<() => void>>();

  constructor(view: View, onUpdate: (update: Params) => void) {
    this.#view = view;
    this.#onUpdate = onUpdate;
  }

  get uris(): string[] {
    return [...this.#ends.keys()];
  }

  has(uri: string): boolean {
    return this.#ends.has(uri);
  }

  async add(uri: string): Promise<void> {
    const end = this.#ends.get(uri) ?? this.#subscribe(uri);
    this.#ends.set(uri, end);
    await end.catch((error: unknown) => {
      if (this.#ends.get(uri) === end) this.#ends.delete(uri);
      throw error;
    });
  }

  remove(uri: string): void {
    this.#ends.get(uri)?.then(
      (end) => end(),
      () => {},
    );
    this.#ends.delete(uri);
  }

  /** Follows exactly these, as far as their servers allow. */
  async set(uris: readonly string[]): Promise<void> {
    for (const uri of this.uris) if (!uris.includes(uri)) this.remove(uri);
    await Promise.allSettled(uris.map((uri) => this.add(uri)));
  }

  /** After a change of configuration, the same URI may lead to another process. */
  renew(): void {
    const { uris } = this;
    for (const uri of uris) this.remove(uri);
    void this.set(uris);
  }

  async #subscribe(exposed: string): Promise<() => void> {
    if (isOwnResource(exposed)) return () => {};
    const { member, uri } = await findResource(this.#view, exposed);
    const subscriber = () => this.#onUpdate({ uri: exposed });
    await member.upstream.subscribe(uri, subscriber).catch((error: unknown) => {
      throw failureOf(member, error);
    });
    return () => member.upstream.unsubscribe(uri, subscriber);
  }
}
