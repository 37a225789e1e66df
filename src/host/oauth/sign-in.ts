import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { auth, extractWWWAuthenticateParams } from '@modelcontextprotocol/client';
import { messageOf, UserError } from '../../base/errors.ts';
import type { Workspace } from '../../workspace/scopes/workspace.ts';
import { findServer, loadServers } from '../../workspace/servers/load.ts';
import { type RemoteLaunch, resolveServer } from '../../workspace/servers/resolve.ts';
import { type Network, openNetwork } from '../network.ts';
import { within } from '../../base/time.ts';
import { type Login, hasOwnAuthorization, loginFile, writeLogin } from './logins.ts';
import { providerFor } from './provider.ts';

const PATIENCE_MINUTES = 5;
const CHALLENGE_MS = 10_000;

export interface SignInOptions {
  /** For a provider that does not register clients by itself. */
  clientId?: string;
  clientSecret?: string;
  /** The loopback port that the browser returns to; by default any free one. */
  port?: number;
  /** Gets the address at which the user signs in. */
  onAddress(address: string): void;
  /** Ends the wait for the browser. */
  signal?: AbortSignal;
}

function remoteNamed(workspace: Workspace, name: string): RemoteLaunch {
  const { launch } = resolveServer(workspace, findServer(loadServers(workspace), name));
  if (launch.type !== 'stdio') return launch;
  throw new UserError(`Server "${name}" is a local program, with no sign-in. Give it a token in its "env".`);
}

export function signOut(workspace: Workspace, name: string): void {
  fs.rmSync(loginFile(workspace.env, remoteNamed(workspace, name).url), { force: true });
}

/** A server's refusal says where its sign-in is described and which scope it wants. */
async function challengeOf({ type, url, headers }: RemoteLaunch, { fetch }: Network) {
  const response = await fetch(url, {
    headers: { ...headers, accept: 'application/json, text/event-stream', 'content-type': 'application/json' },
    redirect: 'manual',
    signal: AbortSignal.timeout(CHALLENGE_MS),
    ...(type === 'http' && { method: 'POST', body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'ping' }) }),
  });
  await response.body?.cancel();
  const { resourceMetadataUrl, scope } = extractWWWAuthenticateParams(response);
  return { resourceMetadataUrl, scope };
}

/** Resolves with the query that the browser brings back. Only one that carries `state` counts. */
function awaitReturn(listener: http.Server, state: string, signal?: AbortSignal): Promise<URLSearchParams> {
  return new Promise((resolve) => {
    signal?.addEventListener('abort', () => resolve(new URLSearchParams({ error: 'cancelled' })));
    listener.on('request', (request, response) => {
      const query = new URLSearchParams(request.url!.split('?')[1]);
      const isOurs = query.get('state') === state;
      response.writeHead(isOurs ? 200 : 400, { 'content-type': 'text/plain; charset=utf-8', connection: 'close' });
      if (isOurs) response.end('You can close this page and go back to Reliant.', () => resolve(query));
      else response.end('This is not the sign-in that Reliant is waiting for.');
    });
  });
}

/** Runs OAuth's code flow with PKCE and stores the tokens. An earlier login stays until this one has succeeded. */
export async function signIn(workspace: Workspace, name: string, options: SignInOptions): Promise<void> {
  const [{ env }, server] = [workspace, remoteNamed(workspace, name)];
  if (hasOwnAuthorization(server)) {
    throw new UserError(`Server "${name}" has an Authorization header, which wins over a login. Remove it first.`);
  }
  const network = openNetwork(env);
  const listener = http.createServer().listen(options.port ?? 0, '127.0.0.1');
  try {
    await once(listener, 'listening');
    const login: Login = {
      id: randomUUID(),
      redirectUrl: `http://127.0.0.1:${(listener.address() as AddressInfo).port}/callback`,
      client: options.clientId ? { client_id: options.clientId, client_secret: options.clientSecret } : undefined,
    };
    const state = randomUUID();
    const returned = awaitReturn(listener, state, options.signal);
    const provider = providerFor(login, (address) => {
      // The address is the server's to choose, and the system would open any scheme.
      if (!/^https?:$/.test(address.protocol)) throw new Error('the sign-in address is not a web address');
      options.onAddress(address.href);
    });
    provider.state = () => state;
    const request = { serverUrl: server.url, fetchFn: network.fetch, ...(await challengeOf(server, network)) };
    await auth(provider, request);
    if (!(await within(PATIENCE_MINUTES * 60_000, returned))) {
      throw new Error(`the browser did not come back within ${PATIENCE_MINUTES} minutes`);
    }
    const query = await returned;
    const authorizationCode = query.get('code');
    if (!authorizationCode) throw new Error(`it was refused: ${query.get('error_description') ?? query.get('error')}`);
    await auth(provider, { ...request, authorizationCode, iss: query.get('iss') ?? undefined });
    writeLogin(loginFile(env, server.url), login);
  } catch (error) {
    throw new UserError(`The sign-in failed: ${messageOf((error instanceof TypeError && error.cause) || error)}`);
  } finally {
    listener.close().closeAllConnections();
    await network.close();
  }
}
