import type { Cancellation } from '../wire/cancellation.ts';
import type { Fields, Params } from '../wire/rpc.ts';

/** The settings that govern a server, as the caller's workspace gives them. */
export interface Limits {
  startSeconds: number;
  callSeconds: number;
  idleSeconds: number;
  maxDirScoped: number;
}

/** One agent's connection to the gateway. */
export interface Client {
  readonly isConnected: boolean;
}

/** The client's side of one request: everything that a server may send back before its answer goes here. */
export interface Caller {
  client: Client;
  cancellation: Cancellation;
  /** What it can be asked for: sampling and elicitation. */
  capabilities: Fields;
  /** It speaks the new revision, so an `input_required` result can go to it as it is. */
  isNew: boolean;
  /** The lowest level of log message that it wants, if any. */
  logLevel?: string;
  onProgress(params: Params): void;
  onLog(params: Params): void;
  ask(method: string, params: Params, cancellation: Cancellation): Promise<Fields>;
}
