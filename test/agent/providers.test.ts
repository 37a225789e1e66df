import { describe, expect, test } from 'vitest';
import { askModel } from '../../src/agent/reply.ts';
import { FILE_TOOLS } from '../../src/agent/tools/file-tools.ts';
import { APIS, calling, loopback, mockModel } from '../support/mock-model.ts';

const KEY = 'test-key-0123456789';

async function ask(api, script, { id = 'test-model', params = {}, silenceSeconds = 60, ...choice } = {}) {
  const mock = await mockModel(script);
  const events = [];
  const reply = await askModel({
    model: { name: `mock/${id}`, id, api, baseUrl: mock.url, key: KEY, keyVariable: 'MOCK_KEY', ...choice },
    env: {},
    params,
    system: 'Be brief.',
    messages: [{ role: 'user', content: 'Hello' }],
    tools: FILE_TOOLS,
    silenceSeconds,
    signal: new AbortController().signal,
    emit: (event) => events.push(event),
  }).catch((error) => ({ error: error.message }));
  const pieces = (kind) => events.filter(({ type }) => type === kind).map(({ text }) => text);
  return { ...reply, requests: mock.requests, pieces };
}

describe.each(APIS)('%s', (api) => {
  test('streams reasoning and text in pieces, and gives every call', async () => {
    const calls = [...calling('view', { path: 'é.txt' }).calls, ...calling('glob', { pattern: '*' }).calls];
    const reply = await ask(api, [{ reasoning: 'Let me think.', text: 'Grüße 🙂 from here', calls }]);
    expect(reply.pieces('reasoning').join('')).toBe('Let me think.');
    expect(reply.pieces('text')).toEqual(['Grüße 🙂', ' from h', 'ere']);
    expect(reply.calls).toMatchObject([
      { tool: 'view', input: { path: 'é.txt' } },
      { tool: 'glob', input: { pattern: '*' } },
    ]);
    const [{ headers, system }] = reply.requests;
    expect([headers['x-api-key'] ?? headers.authorization, system]).toEqual([
      expect.stringContaining(KEY),
      'Be brief.',
    ]);
  });

  test('says that it has fallen silent within a reply', async () => {
    const { error } = await ask(api, [{ text: 'Half', cut: 'hang' }], { silenceSeconds: 0.2 });
    expect(error).toContain('was silent for 0.2 s');
  });

  test('says that an address which serves a web page is the wrong one', async () => {
    const baseUrl = await loopback((_, response) =>
      response.writeHead(200, { 'content-type': 'text/html' }).end('<p>'),
    );
    expect((await ask(api, [], { baseUrl })).error).toContain("a web page. Check the provider's baseUrl");
  });

  test('tries again after a 429 or a 500, and says so', async () => {
    const reply = await ask(api, [{ status: 429 }, { status: 500 }, 'At last']);
    expect(reply.text).toBe('At last');
    expect(reply.pieces('notice')[0]).toContain('HTTP 429');
  });

  test('gives up on a lasting 429', async () => {
    const reply = await ask(api, () => ({ status: 429, message: 'Slow down' }));
    expect(reply.error).toBe('mock/test-model answered HTTP 429: Slow down. Try again later.');
    expect(reply.requests).toHaveLength(4);
  });

  test('does not repeat or print a wrong key', async () => {
    const reply = await ask(api, () => ({ status: 401, message: `Incorrect key ${KEY}` }));
    expect(reply.error).toBe('mock/test-model answered HTTP 401: Incorrect key ***. Check MOCK_KEY.');
    expect(reply.requests).toHaveLength(1);
  });

  test.each(['end', 'reset', 'error'])('a stream cut by %s gives no call', async (cut) => {
    const reply = await ask(api, [{ text: 'I will write', ...calling('write', { path: 'a', content: 'b' }), cut }]);
    expect(reply.error).toContain(cut === 'error' ? 'broke off (Overloaded)' : 'broke off');
  });

  test('a reply that hit its length or is empty is no answer', async () => {
    expect((await ask(api, [{ text: 'Half of', stop: 'length' }])).error).toContain('limit on length');
    expect((await ask(api, [{}])).error).toContain('empty');
  });

  test('a redirect does not carry the key along', async () => {
    const other = await mockModel(['Hello']);
    const reply = await ask(api, ({ url }) => ({ status: 307, headers: { location: other.origin + url } }));
    expect(reply.error).toContain('Redirects are not followed');
    expect(other.requests).toEqual([]);
  });

  test('passes the temperature on', async () => {
    expect((await ask(api, ['Hi'], { params: { temperature: 0.2 } })).requests[0].body.temperature).toBe(0.2);
  });
});

test.each([
  ['anthropic', 'claude-haiku-4-5', { thinking: { type: 'enabled', budget_tokens: 2048 } }],
  ['anthropic', 'claude-sonnet-4-20250514', { thinking: { type: 'enabled', budget_tokens: 2048 } }],
  ['anthropic', 'claude-opus-5-5', { thinking: { type: 'adaptive' }, output_config: { effort: 'low' } }],
  ['openai', 'gpt-5.5', { reasoning: { effort: 'low' }, store: false, include: ['reasoning.encrypted_content'] }],
  ['openai-compatible', 'qwen3', { reasoning_effort: 'low' }],
])('%s asks %s for the thinking level in its own words', async (api, id, expected) => {
  expect((await ask(api, ['Hi'], { id, params: { thinking_level: 'low' } })).requests[0].body).toMatchObject(expected);
});

test('says when a model ignores the temperature', async () => {
  const reply = await ask('anthropic', ['Hi'], { id: 'claude-opus-5-5', params: { temperature: 0.2 } });
  expect(reply.pieces('notice')).toEqual([expect.stringContaining('temperature is not supported')]);
});
