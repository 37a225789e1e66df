import { HostClient } from '../host/client/client.ts';
import type { Origin } from '../host/wire/greeting.ts';
import { findWorkspace, type Workspace } from '../workspace/scopes/workspace.ts';
import { Chats } from './chats.ts';

/** What lasts from one request to the next. Files are read anew for each. */
export class Backend {
  readonly chats = new Chats();
  readonly #origin: Origin;
  #connection: Promise<HostClient> | undefined;

  constructor({ cwd, env }: Origin) {
    this.#origin = { cwd, env };
  }

  workspace(): Workspace {
    return findWorkspace(this.#origin.cwd, this.#origin.env);
  }

  host(): Promise<HostClient> {
    return (this.#connection ??= HostClient.connect(this.#origin).catch((error: unknown) => {
      this.#connection = undefined;
      throw error;
    }));
  }

  close(): void {
    this.chats.close();
    this.#connection?.then(
      (host) => host.close(),
      () => {},
    );
  }
}
