import { IDENTITY, META, NEW_REVISION, OLD_REVISIONS } from '../wire/mcp.ts';
import type { Peer } from '../wire/peer.ts';
import { parseJson } from '../wire/json.ts';
import { type Fields, isFields, RpcError } from '../wire/rpc.ts';

/** What a server says of itself. */
export interface Profile {
  revision: string;
  capabilities: Record<string, Fields | undefined>;
  serverInfo?: { name?: string; version?: string };
  instructions?: string;
}

/** What each request of the new revision carries in its `_meta`. */
export function envelope(capabilities: Fields): Fields {
  return { [META.revision]: NEW_REVISION, [META.clientInfo]: IDENTITY, [META.capabilities]: capabilities };
}

function profileOf(revision: string, answer: Fields, serverInfo: unknown): Profile {
  return {
    revision,
    capabilities: isFields(answer.capabilities) ? (answer.capabilities as Profile['capabilities']) : {},
    serverInfo: isFields(serverInfo) ? serverInfo : undefined,
    instructions: typeof answer.instructions === 'string' ? answer.instructions : undefined,
  };
}

async function discover(peer: Peer, refusal: RpcError): Promise<Profile> {
  const answer = await peer.request('server/discover', { _meta: envelope({}) }).catch(() => {
    throw new Error(`refused the handshake: ${refusal.message}`);
  });
  const offered = [answer.supportedVersions].flat();
  if (!offered.includes(NEW_REVISION)) throw new Error(`speaks only protocol revisions unknown to us: ${offered}`);
  return profileOf(NEW_REVISION, answer, (answer._meta as Fields | undefined)?.[META.serverInfo]);
}

/** Tries the old opening first: some old servers exit on anything else, while a new one just says no. */
export async function shakeHands(peer: Peer, capabilities: Fields): Promise<Profile> {
  let answer: Fields;
  try {
    answer = await peer.request('initialize', {
      protocolVersion: OLD_REVISIONS[0],
      capabilities,
      clientInfo: IDENTITY,
    });
  } catch (error) {
    if (error instanceof RpcError) return discover(peer, error);
    throw error;
  }
  const revision = answer.protocolVersion;
  if (typeof revision !== 'string') throw new Error('does not speak MCP: it answered `initialize` with no revision');
  if (!OLD_REVISIONS.includes(revision)) throw new Error(`speaks only a protocol revision unknown to us: ${revision}`);
  return profileOf(revision, answer, answer.serverInfo);
}

/** Whether a line is an answer that lacks JSON-RPC's envelope, such as `{"error": "Unknown method"}`. */
export function isBareAnswer(line: string): boolean {
  const value = /"(?:error|result)"\s*:/.test(line) && parseJson(line);
  const keys = isFields(value) ? Object.keys(value).filter((key) => key !== 'id') : [];
  return keys.length === 1 && (keys[0] === 'error' || keys[0] === 'result');
}
