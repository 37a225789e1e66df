import {
  auth,
  type AuthProvider,
  extractWWWAuthenticateParams,
  type FetchLike,
  type OAuthClientProvider,
  UnauthorizedError,
} from '@modelcontextprotocol/client';
import { type Login, readLogin, writeLogin } from './logins.ts';

/** Lets the SDK's OAuth flow read and fill in `login`. */
export function providerFor(login: Login, onRedirect: (address: URL) => void): OAuthClientProvider {
  let verifier = '';
  return {
    redirectUrl: login.redirectUrl,
    clientMetadata: {
      client_name: 'Reliant',
      redirect_uris: [login.redirectUrl],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
    },
    clientInformation: () => login.client,
    saveClientInformation: (client) => void (login.client = client),
    tokens: () => login.tokens,
    saveTokens: (tokens) => void (login.tokens = tokens),
    discoveryState: () => login.discovery,
    saveDiscoveryState: (discovery) => void (login.discovery = discovery),
    codeVerifier: () => verifier,
    saveCodeVerifier: (value) => void (verifier = value),
    redirectToAuthorization: onRedirect,
  };
}

/** A refresh token may be good for one use only, so connections with one login share one refresh. */
const refreshes = new Map<string, Promise<void>>();

async function refresh(file: string, login: Login, request: Parameters<typeof auth>[1]): Promise<void> {
  const provider = providerFor(login, () => {});
  if ((await auth(provider, request).catch(() => undefined)) !== 'AUTHORIZED') throw new UnauthorizedError();
  if (readLogin(file)?.id === login.id) writeLogin(file, login);
}

/**
 * A transport's options for sending and refreshing the tokens that `mcp login` stored. They never start a sign-in,
 * since no user is there.
 */
export function withStoredLogin(file: string, fetchFn: FetchLike): { fetch: FetchLike; authProvider: AuthProvider } {
  const refused = new WeakMap<Response, string | null>();
  return {
    async fetch(url, init) {
      const response = await fetchFn(url, init);
      if (response.status === 401) refused.set(response, new Headers(init?.headers).get('authorization'));
      return response;
    },
    authProvider: {
      token: async () => readLogin(file)?.tokens?.access_token,
      async onUnauthorized({ response, serverUrl }) {
        const login = readLogin(file);
        if (!login?.tokens?.refresh_token) throw new UnauthorizedError();
        // The refusal of a token that has been replaced meanwhile calls only for a retry.
        if (refused.get(response) !== `Bearer ${login.tokens.access_token}`) return;
        const { resourceMetadataUrl } = extractWWWAuthenticateParams(response);
        const start = () => refresh(file, login, { serverUrl, resourceMetadataUrl, fetchFn });
        if (!refreshes.has(file))
          refreshes.set(
            file,
            start().finally(() => refreshes.delete(file)),
          );
        await refreshes.get(file);
      },
    },
  };
}
