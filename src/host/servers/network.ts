import fs from 'node:fs';
import { rootCertificates } from 'node:tls';
import type { FetchLike } from '@modelcontextprotocol/client';
import { EnvHttpProxyAgent, fetch, type RequestInit } from 'undici';
import type { Env } from '../../base/paths.ts';

const LOOPBACK = 'localhost,127.0.0.1,[::1]';

export interface Network {
  fetch: FetchLike;
  close(): Promise<void>;
}

/**
 * HTTP by the proxies and certificates in a caller's environment. Node's own `fetch` would know only the host's
 * environment, use no proxy, and end a call or a quiet stream after five minutes.
 */
export function openNetwork(env: Env): Network {
  const setting = (name: string) => env[name.toLowerCase()] || env[name] || '';
  const proxy = (name: string) => (setting(name) || setting('ALL_PROXY')).replace(/^(?!$|\w+:\/\/)/, 'http://');
  const [httpProxy, httpsProxy] = ['HTTP_PROXY', 'HTTPS_PROXY']
    .map(proxy)
    .map((url) => (/^https?:/.test(url) ? url : ''));
  const extra = env.NODE_EXTRA_CA_CERTS;
  const dispatcher = new EnvHttpProxyAgent({
    httpProxy,
    httpsProxy,
    noProxy: setting('NO_PROXY') === '*' ? '*' : `${LOOPBACK},${setting('NO_PROXY')}`,
    headersTimeout: 0,
    bodyTimeout: 0,
    connect: extra && fs.existsSync(extra) ? { ca: [...rootCertificates, fs.readFileSync(extra, 'utf8')] } : undefined,
  });
  return {
    fetch: (url, init) => fetch(url, { ...(init as RequestInit), dispatcher }) as Promise<Response>,
    close: () => dispatcher.destroy(),
  };
}
