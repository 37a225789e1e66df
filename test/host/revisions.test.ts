import { expect, test } from 'vitest';
import { eventually, fixture, gateway, namesOf, plain, textOf } from './support.ts';

const question = {
  method: 'elicitation/create',
  params: { message: 'Who?', requestedSchema: { type: 'object', properties: {} } },
};

test.each(['old', 'new'])(
  'a client of the %s revision uses an old and a new server, with their questions and changes',
  async (era) => {
    const box = gateway({ old: plain(), modern: { command: process.execPath, args: [fixture('modern.mjs')] } });
    box.write({ 'reliant.md': 'Use tabs.' });
    const client = await box.sdkClient(era, { capabilities: { elicitation: {} } });
    const answer = { action: 'accept', content: { name: 'Ada' } };
    let changes = 0;
    client.setRequestHandler('elicitation/create', () => answer);
    client.setNotificationHandler('notifications/tools/list_changed', () => void changes++);
    expect(client.getNegotiatedProtocolVersion()).toBe(era === 'new' ? '2026-07-28' : '2025-11-25');
    expect(client.getInstructions()).toContain('Use tabs.');

    expect(textOf(await client.callTool({ name: 'modern__greet' }))).toBe('Hello, Ada');
    expect(JSON.parse(textOf(await client.callTool({ name: 'old__ask', arguments: question })))).toEqual({
      result: answer,
    });
    expect(namesOf((await client.listTools()).tools)).toEqual(
      expect.arrayContaining(['skill', 'old__echo', 'modern__primes']),
    );
    const { structuredContent } = await client.callTool({ name: 'modern__primes' });
    expect(structuredContent).toEqual(era === 'new' ? [2, 3] : { result: [2, 3] });
    expect(namesOf((await client.listResources()).resources)).toContain('memory');

    if (era === 'new') await client.listen({ toolsListChanged: true });
    changes = 0;
    await client.callTool({ name: 'modern__grow' });
    await eventually(() => expect(changes).toBeGreaterThan(0));
    await eventually(async () => expect(namesOf((await client.listTools()).tools)).toContain('modern__grown'));
  },
);

test('the oldest clients get their own revision, and only content that it has', async () => {
  const box = gateway({ one: plain() });
  const agent = await box.agent({ revision: '2024-11-05' });
  expect(agent.greeting.protocolVersion).toBe('2024-11-05');
  const { content } = await agent.call('one__reply', {
    content: [{ type: 'resource_link', name: 'a', uri: 'file:///a' }],
  });
  expect(content).toEqual([{ type: 'text', text: 'Resource: file:///a' }]);
  expect((await agent.json('one__ask', question)).error.message).toBe('The client has no elicitation.');
  const _meta = { 'io.modelcontextprotocol/protocolVersion': '2099-01-01' };
  await expect(agent.request('tools/list', { _meta })).rejects.toMatchObject({
    code: -32022,
    data: { supported: ['2026-07-28'] },
  });
});

test('an address to open goes only to a client that has said that it opens them', async () => {
  const box = gateway({ old: plain() });
  const params = { mode: 'url', message: 'Sign in.', url: 'https://example.com/', elicitationId: '1' };
  async function answerOf(elicitation) {
    const client = await box.sdkClient('old', { capabilities: { elicitation } });
    client.setRequestHandler('elicitation/create', () => ({ action: 'accept' }));
    return JSON.parse(textOf(await client.callTool({ name: 'old__ask', arguments: { ...question, params } })));
  }
  expect((await answerOf({ form: {} })).error).toEqual({
    code: -32602,
    message: 'The client has no elicitation by url.',
  });
  expect(await answerOf({ form: {}, url: {} })).toEqual({ result: { action: 'accept' } });
});
