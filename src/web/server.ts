import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import pageFiles from 'virtual:page';
import { codeOf, UserError } from '../base/errors.ts';
import type { Origin } from '../host/wire/greeting.ts';
import { answer, sendFailure } from './api/answer.ts';
import { Backend } from './backend.ts';
import { GUARD_HEADERS, Keys, LOOPBACK, requireOwnSite } from './guard.ts';
import { Refusal, writeLine } from './http.ts';

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

export interface PageServer {
  /** Holds the token, after the `#`, which a browser sends nowhere. */
  address: string;
  /** Works once. */
  openingAddress: string;
  close(): void;
}

function sendPageFile(response: http.ServerResponse, pathname: string): void {
  const name = pathname === '/' ? '/index.html' : pathname;
  if (!Object.hasOwn(pageFiles, name)) throw new Refusal(404, 'There is no such page.');
  response.writeHead(200, { 'content-type': `${CONTENT_TYPES[path.extname(name)]}; charset=utf-8` });
  response.write(pageFiles[name]);
}

/** Serves the page for the caller's project, on a free port unless one is given. */
export async function servePage(origin: Origin, port = 0): Promise<PageServer> {
  if (port < 0 || port > 65_535) throw new UserError('A port is a number from 1 to 65535.');
  const [keys, backend] = [new Keys(), new Backend(origin)];

  async function route(request: http.IncomingMessage, response: http.ServerResponse) {
    requireOwnSite(request);
    const url = new URL(`http://${LOOPBACK}${request.url}`);
    if (url.pathname === '/ticket') return writeLine(response, 200, { token: keys.redeemTicket(request) });
    if (!url.pathname.startsWith('/api/')) return sendPageFile(response, url.pathname);
    keys.requireToken(request);
    await answer(backend, url, request, response);
  }

  const server = http.createServer(async (request, response) => {
    response.setHeaders(GUARD_HEADERS);
    await route(request, response).catch((error: unknown) => sendFailure(response, error));
    response.end();
  });
  await once(server.listen(port, LOOPBACK), 'listening').catch((error: unknown) => {
    if (codeOf(error) === undefined) throw error;
    throw new UserError(`Port ${port} is in use or reserved. Choose another, or leave --port out to get a free one.`);
  });
  // The host starts while the browser does. If it fails to, the page's first request tries again and tells why.
  backend.host().catch(() => {});

  const site = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
  return {
    address: `${site}#token=${keys.token}`,
    openingAddress: `${site}#ticket=${keys.ticket}`,
    close() {
      server.close().closeAllConnections();
      backend.close();
    },
  };
}
