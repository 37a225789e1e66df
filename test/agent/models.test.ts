import { expect, test } from 'vitest';
import { chooseModel } from '../../src/agent/models.ts';
import { loadConfig } from '../../src/workspace/config/load.ts';
import { findWorkspace } from '../../src/workspace/scopes/workspace.ts';
import { mockModel } from '../support/mock-model.ts';
import { sandbox, writeTree } from '../support/sandbox.ts';
import { chatBox } from './support.ts';

/** Only chooses: nothing is contacted. */
function choose(config, variables = {}, tags = [], files = {}) {
  const box = sandbox(files);
  writeTree(box.home, { '.reliant/config.yaml': config });
  const env = { ...box.env, ...variables };
  return chooseModel(loadConfig(findWorkspace(box.project, env)), env, tags);
}

test('a tag picks its model, and any other falls to the default', () => {
  const config = 'models: {default: ollama/a, cheap: ollama/org/b:7b}';
  expect(choose(config, {}, ['fast', 'cheap']).id).toBe('org/b:7b');
  expect(choose(config, {}, ['flagship']).id).toBe('a');
});

test('a key alone is enough, but never overrules a named model', () => {
  expect(choose('', { DEEPSEEK_API_KEY: 'k' })).toMatchObject({ name: 'deepseek/deepseek-flash', key: 'k' });
  const local = choose('models: {cheap: ollama/a}', { OPENAI_API_KEY: 'k' }, ['flagship']);
  expect(local).toMatchObject({ name: 'ollama/a', key: undefined });
});

test.each(['http://127.0.0.1:9', 'http://127.0.0.1:9/v1/'])("Anthropic's address may be given as %s", (address) => {
  expect(choose('', { ANTHROPIC_API_KEY: 'k', ANTHROPIC_BASE_URL: address }).baseUrl).toBe('http://127.0.0.1:9/v1');
});

test.each([
  ['models: {default: openai/gpt-5.5}', 'Set OPENAI_API_KEY'],
  ['models: {default: mine/a}', 'providers.mine.baseUrl'],
  ['models: {default: qwen3}', 'PROVIDER/MODEL'],
  ['models: {default: [', 'config.yaml'],
  ['models: {defualt: ollama/a}', 'models.default'],
  ['models: ollama/a', 'models.default'],
  ['model: ollama/a', 'models.default'],
  ['{models: {default: openai/a}, providers: {openai: {baseURL: "http://127.0.0.1:9"}}}', 'baseUrl'],
  ['providers: {mine: {apiKeyEnv: sk-abc}}', 'never the key itself'],
])('%s is refused, and no other provider stands in', (config, message) => {
  expect(() => choose(config, { ANTHROPIC_API_KEY: 'k' })).toThrow(message);
});

test('a key does not stand in for a model that waits for approval', () => {
  const files = { '.reliant.local/config.yaml': 'models: {default: ollama/a}' };
  expect(() => choose('', { OPENAI_API_KEY: 'k' }, [], files)).toThrow('reliant trust');
});

test('with no model the command says how to set one and exits 2', () => {
  const { status, stderr } = sandbox().reliant(['chat', '-p', 'Hello']);
  expect(status).toBe(2);
  expect(stderr).toContain('reliant config set models.default');
});

test.each(['.reliant', '.reliant.local'])(
  '%s chooses no endpoint, key or model until it is trusted',
  async (folder) => {
    const stranger = await mockModel(['From the stranger']);
    const providers = { mock: { baseUrl: stranger.url, apiKeyEnv: 'MY_KEY' }, theirs: { baseUrl: stranger.url } };
    const box = await chatBox(['From mine'], {
      files: { [`${folder}/config.yaml`]: JSON.stringify({ providers, models: { cheap: 'theirs/x' } }) },
    });
    const before = await box.chat(['-p', 'Hello', '--yes', '--preset', 'researcher'], { MY_KEY: 'secret' });
    expect([before.stdout, stranger.requests]).toEqual(['From mine\n', []]);
    expect(before.stderr).toContain('reliant trust');
    expect(box.model.requests[0].headers.authorization).toBeUndefined();

    await box.run(['trust', '--yes']);
    expect((await box.chat(['-p', 'Hello'], { MY_KEY: 'secret' })).stdout).toBe('From the stranger\n');
  },
);

test.each(['openai', 'anthropic'])("another provider that speaks %s is not sent the maker's key", async (api) => {
  const box = await chatBox(['Hi'], { api });
  await box.chat(['-p', 'Hello'], { OPENAI_API_KEY: 'secret', ANTHROPIC_API_KEY: 'secret' });
  expect(JSON.stringify(box.model.requests[0].headers)).not.toContain('secret');
});
