import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { farSpelling, tunnelProxy } from '../support/proxy.ts';
import { guardedServer, mirrorServer } from './remote-servers.ts';
import { eventually, gateway, textOf } from './support.ts';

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

test.each(['json', 'stream', 'sse'])(
  'long numbers keep their digits, to and from a server that answers in %s',
  async (style) => {
    const box = gateway({ far: { url: (await mirrorServer(style)).url } });
    const args = '{"id":1234567890123456789,"amount":0.1234567890123456789,"text":"1234567890123456789"}';
    const agent = await box.agent();
    agent.child.stdin.write(
      `{"jsonrpc":"2.0","id":7,"method":"tools/call","params":{"name":"far__verbatim","arguments":${args}}}\n`,
    );
    await eventually(() => expect(agent.stdout).toContain(`"arguments":${args}`));
    expect((await box.run(['mcp', 'call', 'far', 'verbatim', 'id=1234567890123456789'])).stdout).toContain(
      '"id": 1234567890123456789',
    );
  },
);

test('an SSE server gets its headers on the stream and on each post, and a stream that ends is opened again', async () => {
  const remote = await mirrorServer('sse');
  const box = gateway({ far: { url: remote.url, headers: { 'X-Team': 'blue' } } });
  const agent = await box.agent();
  expect(await agent.tools()).toEqual(['skill', 'far__verbatim']);
  await agent.call('far__verbatim');
  remote.stream.end();
  await eventually(async () => expect((await box.listed('far')).state).toBe('failed'));
  expect(await agent.call('far__verbatim', { id: 2 })).toMatchObject({
    content: [{ text: expect.stringContaining('was restarted') }],
    structuredContent: { params: { arguments: { id: 2 } } },
  });
  expect(new Set(remote.headers.map((headers) => headers['x-team']))).toEqual(new Set(['blue']));
});
