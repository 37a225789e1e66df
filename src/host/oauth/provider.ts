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

/** Sends and refreshes the tokens that `mcp login` stored. It never starts a sign-in, since no user is there. */
export function storedAuthorization(file: string, fetchFn: FetchLike): AuthProvider {
  const refresh: NonNullable<AuthProvider['onUnauthorized']> = async ({ response, serverUrl }) => {
    const login = readLogin(file);
    if (!login?.tokens?.refresh_token) throw new UnauthorizedError();
    const { resourceMetadataUrl } = extractWWWAuthenticateParams(response);
    const provider = providerFor(login, () => {});
    const outcome = await auth(provider, { serverUrl, resourceMetadataUrl, fetchFn }).catch(() => undefined);
    if (outcome !== 'AUTHORIZED') throw new UnauthorizedError();
    if (readLogin(file)?.id === login.id) writeLogin(file, login);
  };
  return {
    token: async () => readLogin(file)?.tokens?.access_token,
    onUnauthorized(context) {
      const running = refreshes.get(file) ?? refresh(context).finally(() => refreshes.delete(file));
      refreshes.set(file, running);
      return running;
    },
  };
}
