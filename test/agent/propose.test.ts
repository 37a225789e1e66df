import { expect, test } from 'vitest';
import { modelStatus } from '../../src/agent/models.ts';
import { proposeEdits } from '../../src/agent/propose.ts';
import { APIS, calling, mockModel } from '../support/mock-model.ts';
import { sandbox, writeTree } from '../support/sandbox.ts';

test.each(APIS)('%s: edits are seen by the model and returned, but not written', async (api) => {
  const box = sandbox({ 'a.txt': 'one two\n', '.env': 'KEY=hunter2\n' });
  const model = await mockModel([
    calling('edit', { path: 'a.txt', old_string: 'one', new_string: '1' }),
    calling('edit', { path: 'a.txt', old_string: 'two', new_string: '2' }),
    calling('write', { path: 'new/b.txt', content: '2 too\n' }),
    calling('grep', { pattern: '2' }),
    calling('view', { path: '.env' }),
    'Changed both.',
  ]);
  writeTree(box.home, { '.reliant/config.yaml': model.config(api) });
  const { edits, ...ending } = await proposeEdits({ root: box.project, env: box.env, task: 'Use digits' });

  expect(ending).toEqual({
    outcome: 'done',
    answer: 'Changed both.',
    model: 'mock/test-model',
    usage: { steps: 6, inputTokens: 60, outputTokens: 30 },
  });
  expect(edits.map(({ path, before, after }) => [path, before?.toString(), after.toString()])).toEqual([
    ['a.txt', 'one two\n', '1 2\n'],
    ['new/b.txt', undefined, '2 too\n'],
  ]);
  expect(box.read('a.txt')).toBe('one two\n');
  expect(() => box.read('new/b.txt')).toThrow('ENOENT');
  const { results, tools } = model.requests.at(-1);
  expect(tools).toEqual(['view', 'grep', 'glob', 'edit', 'write']);
  expect(results[3]).toContain('new/b.txt:1: 2 too\na.txt:1: 1 2');
  expect(results.join()).not.toContain('hunter2');
});

test('the step limit ends it', async () => {
  const box = sandbox();
  const model = await mockModel(() => calling('glob', { pattern: '*' }));
  writeTree(box.home, { '.reliant/config.yaml': model.config() });
  const { outcome } = await proposeEdits({ root: box.project, env: box.env, task: 'Loop', maxSteps: 3 });
  expect([outcome, model.requests.length]).toEqual(['step-limit', 3]);
});

test('with no model it says how to set one', async () => {
  const { project, env } = sandbox();
  expect(modelStatus({ cwd: project, env })).toEqual({
    isConfigured: false,
    message: expect.stringContaining('models.default'),
  });
  await expect(proposeEdits({ root: project, env, task: 'Anything' })).rejects.toMatchObject({ exitCode: 2 });
});
