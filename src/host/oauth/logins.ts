import fs from 'node:fs';
import path from 'node:path';
import type {
  OAuthDiscoveryState,
  StoredOAuthClientInformation,
  StoredOAuthTokens,
} from '@modelcontextprotocol/client';
import { writeFileAtomic } from '../../base/atomic.ts';
import type { Env } from '../../base/paths.ts';
import { readTextIfPresent } from '../../base/text.ts';
import { pinOf } from '../../workspace/scopes/approvals.ts';
import { loginsFolder } from '../places.ts';
import { parseJson } from '../wire/json.ts';
import { isFields } from '../wire/rpc.ts';

const VERSION = 1;

export interface Login {
  /** New with each sign-in, and unchanged by a refresh, so that two accounts never share a connection. */
  id: string;
  redirectUrl: string;
  client?: StoredOAuthClientInformation;
  tokens?: StoredOAuthTokens;
  discovery?: OAuthDiscoveryState;
}

/** Tokens are filed by address, so no entry can have them sent to another. */
export function loginFile(env: Env, url: string): string {
  return path.join(loginsFolder(env), `${pinOf(url).slice(0, 32)}.json`);
}

/** Such a header wins over a login. */
export function hasOwnAuthorization({ headers }: { headers: Record<string, string> }): boolean {
  return Object.keys(headers).some((name) => /^authorization$/i.test(name));
}

/** A damaged file is no login: the server then asks for a new one. */
export function readLogin(file: string): Login | undefined {
  const stored = parseJson(readTextIfPresent(file) ?? '');
  return isFields(stored) && stored.version === VERSION ? (stored.login as Login) : undefined;
}

export function writeLogin(file: string, login: Login): void {
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  writeFileAtomic(file, JSON.stringify({ version: VERSION, login }), 0o600);
}
