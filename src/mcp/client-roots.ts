import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  inputRequired,
  type InputRequiredResult,
  inputResponse,
  type Server,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { foldersOfRoots } from '../base/mcp-roots.ts';

const ROOTS_PATIENCE_MS = 5000;

/** An older client is asked once, and tells when its roots change. */
export function legacyRoots(server: Server): () => Promise<string[]> {
  let known: Promise<string[]> | undefined;
  server.setNotificationHandler('notifications/roots/list_changed', () => void (known = undefined));
  return async () => {
    if (!server.getClientCapabilities()?.roots) return [];
    return (known ??= server.listRoots(undefined, { timeout: ROOTS_PATIENCE_MS }).then(
      ({ roots }) => foldersOfRoots(roots),
      () => [],
    ));
  };
}

/** In the newest revision a server sends no requests and hears of no change, so each call asks anew. */
export function modernRoots({ mcpReq }: ServerContext): string[] | InputRequiredResult {
  const envelope = mcpReq.envelope as Record<string, ClientCapabilities | undefined> | undefined;
  if (!envelope?.[CLIENT_CAPABILITIES_META_KEY]?.roots) return [];
  if (!mcpReq.inputResponses) return inputRequired({ inputRequests: { roots: inputRequired.listRoots() } });
  const response = inputResponse(mcpReq.inputResponses, 'roots');
  return response.kind === 'roots' ? foldersOfRoots(response.roots) : [];
}
