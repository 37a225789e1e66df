import { createHash } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as pause } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { farSpelling, tunnelProxy } from '../support/proxy.ts';
import { gateway, textOf } from './support.ts';

/** An MCP server behind OAuth with PKCE and single-use refresh tokens. Its one tool repeats the request's headers. */
async function guardedServer() {
  const state = { issued: 0, valid: 'static-token', challenge: '', session: 1, calls: 0, lags: [] };
  const server = http.createServer(async (request, response) => {
    const { pathname, searchParams: query } = new URL(request.url, origin);
    const body = await text(request);
    const reply = (status, value?, headers = {}) =>
      response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(value));
    if (pathname === '/about') return reply(200, { resource: `${origin}/mcp`, authorization_servers: [origin] });
    if (pathname === '/.well-known/oauth-authorization-server') {
      const endpoints = {
        authorization_endpoint: `${origin}/authorize`,
        token_endpoint: `${origin}/token`,
        registration_endpoint: `${origin}/register`,
      };
      return reply(200, {
        issuer: origin,
        ...endpoints,
        response_types_supported: ['code'],
        code_challenge_methods_supported: ['S256'],
      });
    }
    if (pathname === '/register') return reply(201, { ...JSON.parse(body), client_id: 'client' });
    if (pathname === '/authorize') {
      state.challenge = query.get('code_challenge');
      return reply(302, undefined, { location: `${query.get('redirect_uri')}?code=code&state=${query.get('state')}` });
    }
    if (pathname === '/token') {
      const form = new URLSearchParams(body);
      const proof = createHash('sha256')
        .update(form.get('code_verifier') ?? '')
        .digest('base64url');
      if (proof !== state.challenge && form.get('refresh_token') !== `refresh-${state.issued}`)
        return reply(400, { error: 'invalid_grant' });
      state.valid = `access-${++state.issued}`;
      return reply(200, { access_token: state.valid, refresh_token: `refresh-${state.issued}`, token_type: 'Bearer' });
    }
    if (request.headers.authorization !== `Bearer ${state.valid}`) {
      await pause(state.lags.pop() ?? 0);
      return reply(401, {}, { 'www-authenticate': `Bearer resource_metadata="${origin}/about"` });
    }
    if (request.method !== 'POST') return reply(405);
    const { id, method } = JSON.parse(body);
    if (method !== 'initialize' && request.headers['mcp-session-id'] !== `${state.session}`) return reply(404);
    if (id === undefined) return reply(202);
    if (method === 'tools/call') state.calls++;
    const result = {
      initialize: {
        protocolVersion: '2025-06-18',
        capabilities: { tools: {} },
        serverInfo: { name: 'guarded', version: '1' },
      },
      'tools/list': { tools: [{ name: 'headers', inputSchema: { type: 'object' } }] },
      'tools/call': { content: [{ type: 'text', text: JSON.stringify(request.headers) }] },
    }[method];
    return reply(200, { jsonrpc: '2.0', id, result }, { 'mcp-session-id': `${state.session}` });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${server.address().port}`;
  return Object.assign(state, { url: `${origin}/mcp` });
}

test('a login reaches a running agent, is refreshed once for all calls, and can be forgotten', async () => {
  const remote = await guardedServer();
  const box = gateway({ far: { type: 'http', url: remote.url } });
  const agent = await box.agent();
  expect(textOf(await agent.call('far__headers'))).toContain('Run `reliant mcp login far`');

  let forged;
  async function beTheBrowser(stderr) {
    const address = new URL(/Sign in at (\S+)/.exec(stderr)[1]);
    forged = await fetch(`${address.searchParams.get('redirect_uri')}?code=other&state=wrong`);
    await fetch(address);
  }
  expect(await box.run(['mcp', 'login', 'far', '--no-open'], { onStderr: beTheBrowser })).toMatchObject({ status: 0 });
  expect(forged.status).toBe(400);
  expect((await agent.json('far__headers')).authorization).toBe('Bearer access-1');

  Object.assign(remote, { valid: 'expired', lags: [200] }); // One refusal comes after the refresh.
  const answers = await Promise.all([1, 2, 3].map(() => agent.json('far__headers')));
  expect(answers.map(({ authorization }) => authorization)).toEqual(Array(3).fill('Bearer access-2'));
  const [stored] = fs.readdirSync(box.home, { recursive: true }).filter((name) => /logins.\w+\.json$/.test(name));
  if (process.platform !== 'win32') expect(fs.statSync(path.join(box.home, stored)).mode & 0o777).toBe(0o600);

  await box.run(['mcp', 'login', 'far', '--forget']);
  expect(textOf(await agent.call('far__headers'))).toContain('HTTP 401');
});

test('headers come from the caller’s environment, and an expired session is renewed without a repeat', async () => {
  const remote = await guardedServer();
  const box = gateway({ far: { url: remote.url, headers: { Authorization: 'Bearer ${MINE}', 'X-Team': 'blue' } } });
  const [agent, stranger] = await Promise.all(
    ['static-token', 'wrong-token'].map((MINE) => box.agent({ env: { MINE } })),
  );
  expect(await agent.json('far__headers')).toMatchObject({ 'x-team': 'blue', 'mcp-protocol-version': '2025-06-18' });
  expect(textOf(await stranger.call('far__headers'))).toContain('HTTP 401');
  remote.session++;
  expect(await agent.json('far__headers')).toMatchObject({ 'mcp-session-id': '2' });
  expect(remote.calls).toBe(2);
});

test('a remote server is reached through its caller’s proxy, unless it is local', async () => {
  const remote = await guardedServer();
  const proxy = await tunnelProxy();
  const headers = { Authorization: 'Bearer static-token' };
  const box = gateway({
    near: { url: remote.url, headers },
    far: { url: farSpelling(remote.url), headers },
  });
  await box.agent();
  const agent = await box.agent({ env: { http_proxy: proxy.address } });
  await agent.json('near__headers');
  expect(proxy.ports).toEqual([]);
  await agent.json('far__headers');
  expect(proxy.ports[0]).toBe(new URL(remote.url).port);
});
