import type { Id, Message } from '../wire/rpc.ts';

/** A way to exchange messages with one server. */
export interface Channel {
  readonly pid?: number;
  send(message: Message): void;
  /** Told once the handshake has settled on a revision. */
  setRevision?(revision: string): void;
  /** Resolves when nothing of the server is left. May be called again. */
  close(): Promise<void>;
}

export interface ChannelEvents {
  onMessage(message: Message): void;
  /** Something that the server printed which is no message. */
  onOutput(line: string, stream: 'stdout' | 'stderr'): void;
  /** This request will get no answer, though others still may. */
  onLost(id: Id, error: Error): void;
  /** The reason reads on from the server's name: `exited with code 1`. */
  onClose(reason: string): void;
}

/** The server turned a request away before running it, so a new connection may send it again. */
export class NotDelivered extends Error {}
