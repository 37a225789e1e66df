import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { eventually, gateway } from '../host/support.ts';
import { loopback } from '../support/mock-model.ts';
import { writeTree } from '../support/sandbox.ts';
import { newPage, serve } from './support.ts';

/** Unlike `fetch`, this may set any header. */
async function ask({ port }, route, { body = undefined, ...headers } = {}) {
  const [method, target] = route.split(' ');
  const request = http.request({ host: '127.0.0.1', port, method, path: target, headers, agent: false }).end(body);
  const [response] = await once(request, 'response');
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

const json = (site, body) => ({ authorization: `Bearer ${site.token}`, 'content-type': 'application/json', body });

test('only the page itself, with its token, reaches the API', async () => {
  const box = gateway();
  const [site, other] = await Promise.all([serve(box), serve(box)]);
  expect(site.address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#token=[\w-]{32}$/);
  const add = json(site, JSON.stringify({ name: 'new', scope: 'project', entry: { command: 'true' } }));
  const statusWith = async (headers) => (await ask(site, 'POST /api/server/save', { ...add, ...headers })).status;

  for (const route of [
    'GET /api/servers',
    'GET /api/unknown',
    `GET /api/servers?token=${site.token}`,
    'POST /ticket',
  ]) {
    expect((await ask(site, route)).status, route).toBe(401);
  }
  for (const authorization of ['', 'Bearer ', `Bearer ${other.token}`, `Bearer ${'é'.repeat(32)}`]) {
    expect(await statusWith({ authorization }), authorization).toBe(401);
  }
  for (const host of [`example.test:${site.port}`, `127.0.0.1.example.test:${site.port}`, `127.0.0.1:${other.port}`]) {
    expect(await statusWith({ host }), host).toBe(403);
    expect((await ask(site, 'GET /', { host })).status, host).toBe(403);
  }
  for (const origin of ['http://example.test', 'null', other.origin]) {
    expect(await statusWith({ origin }), origin).toBe(403);
  }
  expect(await statusWith({ 'content-type': 'text/plain' })).toBe(415);
  expect((await ask(site, 'GET /api/server/save', json(site, undefined))).status).toBe(404);
  expect(fs.existsSync(path.join(box.project, '.reliant'))).toBe(false);

  expect(await statusWith({ origin: `http://localhost:${site.port}`, host: `localhost:${site.port}` })).toBe(200);
  const { servers } = JSON.parse((await ask(site, 'GET /api/servers', json(site, undefined))).body);
  expect(servers).toMatchObject([{ name: 'new', scope: 'project', state: 'idle' }]);
  expect(await site.stop()).toBe(process.platform === 'win32' ? null : 0);
});

test('the page comes under a strict policy, and bad requests get a reason', async () => {
  const site = await serve(gateway());
  const { headers, body } = await ask(site, 'GET /');
  expect(headers['content-security-policy']).toMatch(
    /^default-src 'none'; script-src 'self';.* frame-ancestors 'none'/,
  );
  expect(headers['content-security-policy']).not.toContain('unsafe');
  expect(body).not.toContain(site.token);
  for (const route of ['GET /../package.json', 'GET /constructor', 'GET //']) {
    expect((await ask(site, route)).status, route).toBe(404);
  }

  const failureOf = async (route, given?) => JSON.parse((await ask(site, route, json(site, given))).body).failure;
  expect(await failureOf('POST /api/memory/save', '{')).toEqual({ status: 400, message: 'The body is not JSON.' });
  expect((await failureOf('POST /api/memory/save', '{"scope": "x"}')).message).toBe('"scope" is missing or not valid.');
  expect((await failureOf('POST /api/memory/save', ' '.repeat(17 * 2 ** 20))).message).toMatch('limit of 16 MB');
  expect((await failureOf('GET /api/skill?name=reliant-config&id=.git/HEAD')).message).toMatch('is gone');
  expect((await failureOf('GET /api/chat?id=../x')).message).toMatch('no saved chat');
});

test('a port that is taken or impossible is explained', async () => {
  const box = gateway();
  const { port } = new URL(await loopback(() => {}));
  await expect(serve(box, { args: ['--no-open', '--port', port] })).rejects.toThrow(`Port ${port} is in use`);
  await expect(serve(box, { args: ['--no-open', '--port', '70000'] })).rejects.toThrow('from 1 to 65535');
});

test.runIf(process.platform === 'linux')(
  'the command line of the browser holds only a ticket for one use',
  async () => {
    const box = gateway();
    writeTree(box.base, { browser: '#!/bin/sh\nprintf %s "$1" > "$HOME/opened"\n' });
    fs.chmodSync(path.join(box.base, 'browser'), 0o755);
    const site = await serve(box, { args: [], env: { BROWSER: path.join(box.base, 'browser') } });
    const [, ticket] = await eventually(() => [
      ...fs.readFileSync(path.join(box.home, 'opened'), 'utf8').match(/#ticket=(.+)/),
    ]);
    const withTicket = { authorization: `Bearer ${ticket}` };
    expect((await ask(site, 'GET /api/servers', withTicket)).status).toBe(401);

    const page = await newPage(site.origin);
    await page.goto(`${site.origin}/#ticket=${ticket}`);
    await page.getByText('No servers yet').waitFor();
    expect((await ask(site, 'POST /ticket', withTicket)).status).toBe(401);
  },
);
