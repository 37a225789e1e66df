import { UserError } from '../../base/errors.ts';
import { Cancellation } from '../wire/cancellation.ts';
import { CONTROL, type Offer, type ServerDetail, type ServerOverview, USER_ERROR } from '../wire/control.ts';
import type { GatewayOptions, Origin } from '../wire/greeting.ts';
import { type CallToolResult, IDENTITY, listChanged, OLD_REVISIONS, type Progress } from '../wire/mcp.ts';
import { parseJson, toJson } from '../wire/json.ts';
import { Peer } from '../wire/peer.ts';
import { type Fields, type Message, METHOD_NOT_FOUND, type Params, RpcError } from '../wire/rpc.ts';
import { Link } from './link.ts';

export interface CallOptions {
  /** Cancels the call at its server, and rejects with the signal's reason. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

/**
 * The host as our own programs use it. It sees the caller's project and environment, takes in edits to their files
 * before each request, and outlasts a restart of the host. Faults that the user can mend are `UserError`s.
 */
export class HostClient {
  /** Called when `offer()` would give something else. */
  onToolsChanged: (() => void) | undefined;
  readonly #link: Link;
  readonly #peer: Peer;
  readonly #progress = new Map<unknown, CallOptions['onProgress']>();
  #lastToken = 0;

  private constructor(options: Origin & GatewayOptions) {
    this.#link = new Link({ ...options, role: 'control' }, (line) => this.#peer.receive(parseJson(line) as Message));
    this.#peer = new Peer({
      send: (message) => this.#link.send(toJson(message), message),
      onRequest: (method) => Promise.reject(new RpcError(METHOD_NOT_FOUND, `Method not found: ${method}`)),
      onNotification: (method, params) => {
        if (method === listChanged('tools')) this.onToolsChanged?.();
        if (method === 'notifications/progress') this.#progress.get(params.progressToken)?.(params as Progress);
      },
    });
  }

  /** Starts the host if none runs. The process stays alive until `close`. */
  static async connect({ cwd, env }: Origin, options: GatewayOptions = {}): Promise<HostClient> {
    const client = new HostClient({ cwd, env, ...options });
    await client.#link.open();
    await client.#request('initialize', { protocolVersion: OLD_REVISIONS[0], capabilities: {}, clientInfo: IDENTITY });
    return client;
  }

  /** Every configured server with its live state. Starts nothing, and is cheap enough to poll. */
  servers({ withToolCosts = false } = {}): Promise<ServerOverview> {
    return this.#request(CONTROL.servers, { withToolCosts });
  }

  /** One server with the lists that it last gave. Starts nothing. */
  server(server: string): Promise<ServerDetail> {
    return this.#request(CONTROL.server, { server });
  }

  /** Starts a server if need be and reads its lists. A failure shows in `lastError`. */
  test(server: string): Promise<ServerDetail> {
    return this.#request(CONTROL.test, { server });
  }

  /** Stops the process that serves this project, which others may share, then tests it. */
  restart(server: string): Promise<ServerDetail> {
    return this.#request(CONTROL.restart, { server });
  }

  /** Calls a tool by its server's own name for it. */
  callServerTool(server: string, name: string, args: Fields, options?: CallOptions): Promise<CallToolResult> {
    return this.#request(CONTROL.call, { server, name, arguments: args }, options);
  }

  /** What an agent gets: `skill` and each `SERVER__TOOL`, with their schemas and annotations. */
  offer(): Promise<Offer> {
    return this.#request(CONTROL.offer, {});
  }

  /** Calls a tool of `offer()`. A server that crashes or times out gives a result with `isError`. */
  callTool(name: string, args: Fields, options?: CallOptions): Promise<CallToolResult> {
    return this.#request('tools/call', { name, arguments: args }, options);
  }

  close(): void {
    this.#peer.close(new UserError('The connection to the host was closed.'));
    this.#link.close();
  }

  async #request<T>(method: string, params: Params, { signal, onProgress }: CallOptions = {}): Promise<T> {
    signal?.throwIfAborted();
    const cancellation = new Cancellation();
    const cancel = () => cancellation.cancel(new Error('The user cancelled the call.'));
    const progressToken = ++this.#lastToken;
    signal?.addEventListener('abort', cancel);
    this.#progress.set(progressToken, onProgress);
    try {
      return (await this.#peer.request(
        method,
        onProgress ? { ...params, _meta: { progressToken } } : params,
        cancellation,
      )) as T;
    } catch (error) {
      signal?.throwIfAborted();
      if (!(error instanceof RpcError)) throw error;
      throw new UserError(error.message, error.code === USER_ERROR ? (error.data as number) : undefined);
    } finally {
      signal?.removeEventListener('abort', cancel);
      this.#progress.delete(progressToken);
    }
  }
}

/** Connects for the length of `work`. */
export async function withHost<T>(origin: Origin, work: (host: HostClient) => Promise<T>): Promise<T> {
  const host = await HostClient.connect(origin);
  try {
    return await work(host);
  } finally {
    host.close();
  }
}
