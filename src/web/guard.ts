// The page can start programs, so only the browser that was given its address may use it.
import { randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { Refusal } from './http.ts';

export const LOOPBACK = '127.0.0.1';
const OWN_NAMES = [LOOPBACK, 'localhost'];

const CONTENT_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  // No string can become markup or script, even by our own mistake.
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
];

export const GUARD_HEADERS = new Map([
  ['content-security-policy', CONTENT_POLICY.join('; ')],
  ['cache-control', 'no-store'],
  ['cross-origin-opener-policy', 'same-origin'],
  ['cross-origin-resource-policy', 'same-origin'],
  ['referrer-policy', 'same-origin'],
  ['x-content-type-options', 'nosniff'],
]);

const newSecret = () => randomBytes(24).toString('base64url');

function carries({ headers }: IncomingMessage, secret: string): boolean {
  const [given, expected] = [Buffer.from(headers.authorization ?? ''), Buffer.from(`Bearer ${secret}`)];
  return given.length === expected.length && timingSafeEqual(given, expected);
}

/** Refuses another site's requests, also when it has pointed a name of its own at this machine. */
export function requireOwnSite({ headers: { host = '', origin }, socket }: IncomingMessage): void {
  if (!OWN_NAMES.some((name) => host === `${name}:${socket.localPort}`)) {
    throw new Refusal(403, 'Use the address that `reliant ui` printed.');
  }
  if (origin !== undefined && origin !== `http://${host}`) throw new Refusal(403, 'Other sites may not use this page.');
}

export class Keys {
  readonly token = newSecret();
  /** Buys the token once. Other users can read the command line that opens a browser, so that gets only this. */
  readonly ticket = newSecret();
  #isTicketSpent = false;

  requireToken(request: IncomingMessage): void {
    if (!carries(request, this.token)) throw new Refusal(401, 'Open the full address that `reliant ui` printed.');
  }

  redeemTicket(request: IncomingMessage): string {
    if (this.#isTicketSpent || !carries(request, this.ticket)) this.requireToken(request);
    this.#isTicketSpent = true;
    return this.token;
  }
}
