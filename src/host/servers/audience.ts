import type { Caller, Client } from './caller.ts';

/** How long a server may still be at work on a call that was given up. */
const AFTERMATH_MS = 60_000;

/**
 * Decides who may hear what a shared server says unprompted. The old revisions do not tell which call a request or a
 * log message belongs to, so it goes to a client only when it cannot be another's.
 */
export class Audience {
  readonly #calling = new Set<Caller>();
  readonly #latest = new Map<Client, Caller>();
  readonly #gaveUpAt = new Map<Client, number>();

  enter(caller: Caller): void {
    if (!this.#latest.has(caller.client)) this.#forgetDeparted();
    this.#calling.add(caller);
    this.#latest.set(caller.client, caller);
  }

  leave(caller: Caller, wasAnswered: boolean): void {
    this.#calling.delete(caller);
    if (!wasAnswered) this.#gaveUpAt.set(caller.client, Date.now());
  }

  /** The newest call in flight, if no other client can have caused a request. */
  forRequest(): Caller | undefined {
    this.#forgetDeparted();
    const calling = [...this.#calling];
    const suspects = new Set([...calling.map((caller) => caller.client), ...this.#gaveUpAt.keys()]);
    return suspects.size === 1 ? calling.at(-1) : undefined;
  }

  /** Servers also log between calls, so this takes the only client that has used the server at all. */
  forLog(): Caller | undefined {
    this.#forgetDeparted();
    const suspects = new Set([...this.#latest.keys(), ...this.#gaveUpAt.keys()]);
    return suspects.size === 1 ? [...this.#latest.values()][0] : undefined;
  }

  #forgetDeparted(): void {
    for (const client of this.#latest.keys()) if (!client.isConnected) this.#latest.delete(client);
    for (const [client, time] of this.#gaveUpAt) if (Date.now() - time > AFTERMATH_MS) this.#gaveUpAt.delete(client);
  }
}
