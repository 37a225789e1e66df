import { describe, expect, test } from 'vitest';
import { setSetting } from '../../src/workspace/config/edit.ts';
import { loadConfig } from '../../src/workspace/config/load.ts';
import { savePreset } from '../../src/workspace/presets/edit.ts';
import { parsePreset } from '../../src/workspace/presets/parse.ts';
import { presetAllows } from '../../src/workspace/presets/tools.ts';
import { project } from './support.ts';

describe('config', () => {
  test('merges key by key and says where each value came from', () => {
    const box = project({
      '~/.reliant/config.yaml': 'mcp:\n  idleSeconds: 10\n  maxDirScoped: 2\n',
      '.reliant/config.yaml': 'mcp.idleSeconds: 20\n',
    });
    box.ok('config', 'set', 'mcp.idleSeconds', '0.5', '--scope', 'local');
    const { value, scope, overrides } = box.json('config', 'get', 'mcp.idleSeconds');
    expect([value, scope, overrides.map((each) => each.value)]).toEqual([0.5, 'local', [300, 10, 20]]);
    expect(box.ok('config')).toMatch(/mcp.maxDirScoped +2 +global/);
    expect(box.ok('config', 'unset', 'mcp.maxDirScoped')).toBe(
      'mcp.maxDirScoped was not set in .reliant/config.yaml\n',
    );
    expect(box.ok('config', 'unset', 'mcp.idleSeconds', '--scope', 'local')).toMatch(/^Unset/);
    expect(box.ok('config', 'get', 'mcp.idleSeconds')).toBe('20\n');
  });

  test.each([
    [
      '# top\nmcp:\n    idleSeconds: 1 # why\nother: [a, b]\n',
      '# top\nmcp:\n    idleSeconds: 9 # why\nother: [a, b]\n',
    ],
    ['# only a comment\n', '# only a comment\n\nmcp:\n  idleSeconds: 9\n'],
    ['mcp:\n  # idleSeconds: 5\n', 'mcp:\n  # idleSeconds: 5\n  idleSeconds: 9\n'],
    ['mcp.idleSeconds: 1\r\n', 'mcp.idleSeconds: 9\r\n'],
    ['---\n', '---\nmcp:\n  idleSeconds: 9\n'],
  ])('set keeps the rest of %j', async (before, after) => {
    const box = project({ '.reliant/config.yaml': before });
    await setSetting(box.workspace(), 'project', 'mcp.idleSeconds', 9);
    expect(box.read('.reliant/config.yaml')).toBe(after);
  });

  test('refuses a bad value, a secret for the committed file, and a file that does not parse', () => {
    const box = project({ '~/.reliant/config.yaml': 'a: 1\n b: 2\n' });
    const before = box.snapshot();
    expect(box.reliant(['config', 'set', 'mcp.maxDirScoped', 'many']).stderr).toContain('whole number');
    expect(box.reliant(['config', 'set', 'some.apiKey', 'hunter2']).stderr).toContain('secret');
    expect(box.reliant(['config', 'set', 'mcp.idleSeconds', '1', '--scope', 'global']).stderr).toContain('line 2');
    expect(box.snapshot()).toEqual(before);
  });

  test('a bad value is reported and the one below it counts', () => {
    const box = project({
      '.reliant/config.yaml': 'mcp:\n  idleSeconds: soon\n  maxdirscoped: 3\n',
      '.reliant.local/config.yaml': 'a: &a\n  b: *a\n',
      '~/.reliant/config.yaml': 'mcp:\n  maxDirScoped: "4"\n',
    });
    const { values, problems } = loadConfig(box.workspace());
    expect(values).toMatchObject({ 'mcp.idleSeconds': 300, 'mcp.maxDirScoped': 4 });
    expect(problems.map(({ message }) => message)).toEqual([
      expect.stringContaining('number of seconds'),
      expect.stringContaining('Did you mean "mcp.maxDirScoped"'),
      expect.stringContaining('nested'),
    ]);
  });
});

describe('presets', () => {
  const PARAMS = {
    permission: 'readonly',
    model: { tags: ['cheap'] },
    system_prompt: 'Look.\n',
    tools: ['view', 'tag:mcp'],
    spawn_presets: ['reviewer'],
    temperature: 0.2,
    thinking_level: 'low',
  };
  const FULL = `name: scout
description: Looks around
tag: agent
params:
  permission: readonly
  model:
    tags: [cheap]
  system_prompt: |
    Look.
  tools: [view, "tag:mcp"]
  spawn_presets: [reviewer]
  temperature: 0.2
  thinking_level: Low
`;

  test("every field loads, what show prints loads again, and the user's own wins", () => {
    const box = project({
      '.reliant/presets/scout.yaml': 'description: The team’s',
      '~/.reliant/presets/scout.yml': FULL,
    });
    expect(box.json('preset', 'show', 'scout')).toMatchObject({
      scope: 'global',
      params: PARAMS,
      shadows: [{ scope: 'project' }],
    });
    expect(parsePreset('scout', box.ok('preset', 'show', 'scout')).params).toEqual(PARAMS);
    expect(box.ok('preset', 'list')).toContain('Looks around (shadows project)');
  });

  test.each([
    ['name: other', /file's name/],
    ['permission: readonly', /under "params"/],
    ['params: {permission: root}', /readonly, mutating, orchestrator/],
    ['params: {temperature: 2}', /0.0 to 1.0/],
    ['params: {model: some-model}', /tags/],
    ['params: {tool: [view]}', /Did you mean "tools"/],
    ['# to do', /empty/],
    ['params:', /"params" has no value/],
    ['params:\n  tools:', /"tools" has no value/],
    ['params: {allowed_tools: [view]}', /"allowed_tools" is not a field/],
    ['allowed_tools: [view]', /"allowed_tools" is not a field/],
    ['params:\n  tools:\n    - !shell', /quotes around a word that starts with !/],
  ])('%s is refused', (text, message) => {
    expect(() => parsePreset('p', text)).toThrow(message);
  });

  test('no other preset stands in for a broken one', () => {
    const box = project({ '~/.reliant/presets/general.yaml': 'params: {permission: read-only}' });
    expect(box.reliant(['preset', 'show', 'general'])).toMatchObject({ status: 1, stdout: '' });
  });

  test('nor for one that waits, or whose link waits or is dead', async () => {
    const box = project({ '~/away.yaml': 'params: {tools: [view]}' });
    const text = 'params: {permission: readonly, system_prompt: Look.}';
    await savePreset(box.workspace(), 'project', 'general', text, 'absent');
    box.write({ '.reliant/presets/general.yaml': text.replace('Look', 'Read') });
    box.link('.reliant/presets/implementer.yaml', '~/away.yaml');
    box.link('~/.reliant/presets/reviewer.yaml', '~/gone.yaml');
    const statuses = ['general', 'implementer', 'reviewer'].map((name) => box.reliant(['preset', 'show', name]).status);
    expect(statuses).toEqual([2, 2, 1]);
    expect(box.reliant(['chat', '-p', 'Hi']).stderr).toContain('preset "general"');
    box.ok('trust', '--yes');
    expect(box.json('preset', 'show', 'general').params.permission).toBe('readonly');
  });

  test('one saved through us is approved by that act', async () => {
    const box = project();
    await savePreset(box.workspace(), 'project', 'general', 'description: Ours\n', 'absent');
    expect(box.json('preset', 'show', 'general').description).toBe('Ours');
    await expect(savePreset(box.workspace(), 'project', 'general', 'tag: agent', 'absent')).rejects.toThrow(
      /changed on disk/,
    );
  });

  test.each([
    [{}, ['view', 'edit', 'gh__list', 'gh__close']],
    [{ tools: [] }, []],
    [{ permission: 'readonly' }, ['view', 'gh__list']],
    [{ tools: ['view', 'tag:mcp', '!gh__close'] }, ['view', 'gh__list']],
    [{ tools: ['mcp__gh__*'] }, ['gh__list', 'gh__close']],
    [{ tools: ['!tag:mcp'] }, ['view', 'edit']],
  ])('%j allows %j', (params, allowed) => {
    const tools = ['view', 'edit', 'gh__list', 'gh__close'].map((name) => ({
      name,
      tags: [name.includes('__') ? 'mcp' : 'default'],
      readOnly: /view|list/.test(name),
    }));
    expect(tools.filter((tool) => presetAllows({ params }, tool)).map(({ name }) => name)).toEqual(allowed);
  });
});
