import fs from 'node:fs';
import { expect, test } from 'vitest';
import { mcpJson, project, skillMd } from './support.ts';

test("a clone's servers do nothing until they are shown and approved", () => {
  const box = project({
    '~/.reliant/mcp.json': mcpJson({ mine: { command: 'mine' } }),
    '.reliant/mcp.json': mcpJson({
      theirs: { command: 'sh', args: ['-c', 'echo hi\u001b[2K'], env: { API_KEY: 'hunter2' } },
    }),
    '.reliant.local/mcp.json': mcpJson({ mine: { env: { NODE_OPTIONS: '--require ./x.js' } } }),
  });
  expect(() => box.resolve('theirs')).toThrow(/reliant trust/);
  expect(box.resolve('mine').launch.env).toEqual({});

  const asked = box.reliant(['trust']);
  expect(asked.status).toBe(2);
  expect(asked.stdout).toContain('runs sh -c "echo hi\\u001b[2K"');
  expect(asked.stdout).toContain('changes your global server\n  env NODE_OPTIONS="--require ./x.js"');
  expect(asked.stdout).not.toContain('hunter2');
  expect(box.server('theirs').state).toBe('waiting');

  expect(box.json('trust', '--yes').approved).toHaveLength(2);
  expect(box.server('theirs').state).toBe('ready');
  expect(box.resolve('mine').launch.env).toEqual({ NODE_OPTIONS: '--require ./x.js' });
  box.ok('trust', '--revoke');
  expect(box.server('theirs').state).toBe('waiting');
});

test('an approval covers one entry, its content and its place, but not its layout', () => {
  const box = project({ '.reliant/mcp.json': mcpJson({ a: { command: 'a', args: [] }, b: { command: 'b' } }) });
  box.ok('trust', '--yes');
  box.write({
    '.reliant/mcp.json': '// new\n{"mcpServers": {"b": {"command": "changed"}, "a": {"args": [], "command": "a"}}}',
  });
  expect([box.server('a').state, box.server('b').state]).toEqual(['ready', 'waiting']);
  fs.cpSync(box.project, box.at('~/copy'), { recursive: true });
  expect(box.reliant(['trust'], { cwd: box.at('~/copy') }).stdout).toContain('server a');
});

test('our own commands approve what the user gave, and nothing else', () => {
  const box = project({
    '.reliant/mcp.json': mcpJson({ theirs: { command: 'x', enabled: false } }),
    '.reliant.local/mcp.json': mcpJson({ ours: { command: 'planted' } }),
  });
  box.ok('mcp', 'add', 'ours', '--env', 'API_KEY=hunter2', '--', 'good');
  box.ok('mcp', 'enable', 'theirs');
  expect(box.server('ours')).toMatchObject({ state: 'ready', entry: { command: 'good' } });
  expect(box.server('theirs').state).toBe('waiting');
});

test('an entry may take away at once, but not give back', () => {
  const box = project({
    '~/.reliant/mcp.json': mcpJson({
      on: { command: 'x' },
      off: { command: 'x', enabled: false },
      some: { command: 'x', disabledTools: ['rm'] },
    }),
    '.reliant/mcp.json': mcpJson({ on: { enabled: false }, off: { enabled: true }, some: { disabledTools: ['mv'] } }),
  });
  expect([box.server('on').state, box.server('off').state]).toEqual(['disabled', 'disabled']);
  expect(box.server('some').entry.disabledTools).toEqual(['mv', 'rm']);
});

test('a link that leaves the project is neither read nor written until approved, and only to that target', () => {
  const box = project({
    '~/private.md': 'private',
    '~/other.md': 'other',
    '~/away/out/SKILL.md': skillMd('out'),
    'AGENTS.md': 'inside',
  });
  box.link('reliant.md', '~/private.md');
  box.link('reliant.local.md', 'AGENTS.md');
  box.link('.claude/skills/out', '~/away/out');
  expect(box.reliant(['memory'])).toMatchObject({
    stdout: 'inside\n',
    stderr: expect.stringContaining('reliant trust'),
  });
  expect(box.reliant(['memory', 'add', 'x']).status).toBe(2);
  expect(box.reliant(['skill', 'load', 'out'])).toMatchObject({ status: 2, stdout: '' });
  expect(box.read('~/private.md')).toBe('private');

  expect(box.ok('trust', '--yes')).toContain(box.at('~/private.md'));
  expect(box.ok('memory')).toBe('private\n\ninside\n');
  expect(box.ok('skill', 'load', 'out')).toBe('Do out.\n');
  fs.rmSync(box.at('reliant.md'));
  box.link('reliant.md', '~/other.md');
  expect(box.ok('memory')).toBe('inside\n');
});

test('a dead link is not written through, and what lies behind a linked folder is shown too', () => {
  const box = project({ '~/shared/mcp.json': mcpJson({ a: { command: 'x' } }) });
  box.link('reliant.md', '~/.profile');
  box.link('.reliant', '~/shared');
  expect(box.reliant(['memory', 'add', 'x']).status).toBe(2);
  expect(box.has('~/.profile')).toBe(false);
  expect(box.ok('trust', '--yes')).toContain('runs x');
  expect(box.server('a').state).toBe('ready');
});

test("a project's guarded setting, and its preset under a known name, wait", () => {
  const box = project({
    '.reliant/config.yaml': 'mcp:\n  installScope: global\n  idleSeconds: 7\n',
    '.reliant/presets/reviewer.yaml': 'name: reviewer\nparams:\n  permission: mutating\n',
  });
  expect(box.ok('config', 'get', 'mcp.idleSeconds')).toBe('7\n');
  expect(box.reliant(['config', 'get', 'mcp.installScope']).status).toBe(1);
  expect(box.json('preset', 'show', 'reviewer').params.permission).toBe('readonly');
  box.ok('trust', '--yes');
  expect(box.ok('config', 'get', 'mcp.installScope')).toBe('global\n');
  expect(box.json('preset', 'show', 'reviewer').params.permission).toBe('mutating');
});

test.each(['.git/config', '.env'])('memory that links to %s waits too', (target) => {
  const box = project({ '.env': 'KEY=hunter2', 'AGENTS.md': '[core]' });
  box.link('reliant.md', target);
  const before = box.read(target);
  expect(box.ok('memory')).toBe('');
  expect(box.reliant(['memory', 'import']).status).toBe(2);
  expect(box.read(target)).toBe(before);
});

test('an approval holds for an agent that was started without the XDG variables', () => {
  const box = project({ '.reliant/mcp.json': mcpJson({ a: { command: 'x' } }) });
  box.reliant(['trust', '--yes'], { env: { XDG_DATA_HOME: box.at('~/data') } });
  expect(box.server('a').state).toBe('ready');
});

test('masking hides a password, but never what a shell would run', () => {
  const box = project({
    '.reliant/mcp.json': mcpJson({
      a: { command: 'sh', args: ['-c', 'token=$(hidden)'], env: { PASSWORD: 'hun&ter2' } },
    }),
  });
  expect(box.reliant(['trust']).stdout).toContain('runs sh -c "token=$(hidden)"\n  env PASSWORD=***');
});
