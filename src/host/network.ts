import fs from 'node:fs';
import { rootCertificates } from 'node:tls';
import { EnvHttpProxyAgent, fetch, type RequestInit } from 'undici';
import { UserError } from '../base/errors.ts';
import type { Env } from '../base/paths.ts';

const LOOPBACK = 'localhost,127.0.0.1,[::1]';

export interface Network {
  fetch: typeof globalThis.fetch;
  close(): Promise<void>;
}

const settingOf = (env: Env, name: string) => env[name.toLowerCase()] || env[name] || '';

/** Empty for none, and for one that is no HTTP proxy. The error never quotes it, since it may hold a password. */
function proxyOf(env: Env, own: string): string {
  const name = settingOf(env, own) ? own : 'ALL_PROXY';
  const url = settingOf(env, name).replace(/^(?!$|\w+:\/\/)/, 'http://');
  if (!/^https?:/.test(url)) return '';
  if (!URL.canParse(url)) throw new UserError(`${name} is not an address. Give one such as http://proxy:3128.`);
  return url;
}

/**
 * HTTP by the proxies and certificates in a caller's environment. Node's own `fetch` would know only this process's
 * environment, use no proxy, and end a call or a quiet stream after five minutes. With 0, silence may last for ever.
 */
export function openNetwork(env: Env, longestSilenceMs = 0): Network {
  const [extra, direct] = [env.NODE_EXTRA_CA_CERTS, settingOf(env, 'NO_PROXY')];
  const tls = extra && fs.existsSync(extra) ? { ca: [...rootCertificates, fs.readFileSync(extra, 'utf8')] } : undefined;
  const dispatcher = new EnvHttpProxyAgent({
    httpProxy: proxyOf(env, 'HTTP_PROXY'),
    httpsProxy: proxyOf(env, 'HTTPS_PROXY'),
    noProxy: direct === '*' ? '*' : `${LOOPBACK},${direct}`,
    headersTimeout: longestSilenceMs,
    bodyTimeout: longestSilenceMs,
    connect: tls,
    requestTls: tls,
    proxyTls: tls,
  });
  return {
    fetch: (url, init) => fetch(url as URL, { ...(init as RequestInit), dispatcher }) as Promise<Response>,
    close: () => dispatcher.destroy(),
  };
}

/** Opens a network for the length of `work`. */
export async function withNetwork<T>(env: Env, longestSilenceMs: number, work: (network: Network) => Promise<T>) {
  const network = openNetwork(env, longestSilenceMs);
  try {
    return await work(network);
  } finally {
    await network.close();
  }
}
