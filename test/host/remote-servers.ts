// Remote MCP servers on loopback, which end with the test.
import { createHash } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { setTimeout as pause } from 'node:timers/promises';
import { loopback } from '../support/mock-model.ts';

/** An MCP server behind OAuth with PKCE and single-use refresh tokens. Its one tool repeats the request's headers. */
export async function guardedServer() {
  const state = { issued: 0, valid: 'static-token', challenge: '', session: 1, calls: 0, lags: [] };
  const origin = await loopback(async (request, response) => {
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
  return Object.assign(state, { url: `${origin}/mcp` });
}

/**
 * A server whose tool `verbatim` gives back the text of its request, as a structured result. It answers in a JSON
 * body, in an event stream or, as `sse`, over the older transport. Events come in two chunks, cut within a number.
 */
export async function mirrorServer(style: 'json' | 'stream' | 'sse') {
  const EVENTS = { 'content-type': 'text/event-stream' };
  const state = { stream: undefined, headers: [] };
  async function sendEvent(response, data) {
    const event = `id: 12345678901234567890\r\ndata: ${data}\r\n\r\n`;
    const cut = event.lastIndexOf('6789');
    response.write(event.slice(0, cut));
    await pause(5);
    response.write(event.slice(cut));
  }
  const origin = await loopback(async (request, response) => {
    state.headers.push(request.headers);
    if (request.method !== 'POST') {
      if (style !== 'sse') return response.writeHead(405).end();
      state.stream = response.writeHead(200, EVENTS);
      return response.write('event: endpoint\ndata: /messages?session=12345678901234567890\n\n');
    }
    const body = await text(request);
    const { id, method } = JSON.parse(body);
    if (style === 'sse' && !request.url.endsWith('=12345678901234567890')) return response.writeHead(404).end();
    if (style === 'sse' || id === undefined) response.writeHead(202).end();
    if (id === undefined) return;
    const result = {
      initialize:
        '{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"m","version":"1"}}',
      'tools/list':
        '{"tools":[{"name":"verbatim","inputSchema":{"type":"object","properties":{"id":{"type":"integer"}}}}]}',
      'tools/call': `{"content":[],"structuredContent":${body}}`,
    }[method];
    const answer = `{"jsonrpc":"2.0","id":${id},"result":${result}}`;
    if (style === 'json') return response.writeHead(200, { 'content-type': 'application/json' }).end(answer);
    await sendEvent(style === 'sse' ? state.stream : response.writeHead(200, EVENTS), answer);
    if (style === 'stream') response.end();
  });
  return Object.assign(state, { url: `${origin}/${style === 'sse' ? 'sse' : 'mcp'}` });
}
