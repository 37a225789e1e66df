import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { mcpJson, project, skillMd } from './support.ts';

const SKILL = '.reliant/skills/reliary/SKILL.md';
const outcomes = ({ parts }) => parts.map(({ outcome }) => outcome);

test('every entry installs, is approved and resolves, and every bundled skill passes check', () => {
  const box = project();
  const { servers } = box.json('mcp', 'catalog');
  expect(servers).toHaveLength(12);
  for (const { name } of servers) {
    box.ok('mcp', 'install', name, '--scope', 'project');
    expect(box.resolve(name, { GITHUB_TOKEN: 't' }).name).toBe(name);
  }
  expect(box.ok('skill', 'check')).toBe('Checked 3 skills: 0 faults, 0 warnings\n');
  expect(box.read('.reliant/mcp.json')).not.toContain(box.base);
  expect(box.resolve('reliary')).toMatchObject({ project: box.project, launch: { command: process.execPath } });
  expect(box.json('mcp', 'catalog').servers[0].installedIn).toEqual(['project']);
});

test('asks for the scope, and can remember it', () => {
  const box = project();
  expect(box.reliant(['mcp', 'install', 'fetch'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--scope'),
  });
  expect(box.reliant(['mcp', 'install', '../x', '--yes']).stderr).toContain('not in the catalog');
  box.ok('mcp', 'install', 'fetch', '--scope', 'local', '--remember');
  expect(box.json('mcp', 'install', 'gopls').scope).toBe('local');
  expect(box.git('status', '--porcelain')).toBe('?? .gitignore\n');
});

test('names what is missing, and keeps a token out of the committed file', () => {
  const box = project();
  expect(box.ok('mcp', 'install', 'github', '--yes')).toContain('It needs GITHUB_TOKEN');
  const summary = box.json('mcp', 'install', 'github', '--yes', '--env', 'GITHUB_TOKEN=hunter2');
  expect(summary).toMatchObject({ needs: [], keptLocal: ['GITHUB_TOKEN'] });
  expect(box.read('.reliant/mcp.json')).not.toContain('hunter2');
  expect(box.resolve('github').launch.headers).toEqual({ Authorization: 'Bearer hunter2' });
  expect(outcomes(box.json('mcp', 'install', 'github', '--yes'))).toEqual(['unchanged']);
});

test('follows the conflict policy, and never overwrites by default', () => {
  const box = project({
    [SKILL]: skillMd('reliary', 'Mine'),
    '.reliant/mcp.json': mcpJson({ reliary: { command: 'mine' } }),
    '.reliant.local/skills/reliary/SKILL.md': skillMd('reliary'),
  });
  const install = ['mcp', 'install', 'reliary', '--scope', 'project'];
  const before = box.snapshot();
  expect(box.reliant([...install, '--on-conflict', 'prompt']).status).toBe(2);
  expect(outcomes(box.json(...install, '--yes'))).toEqual(['skipped', 'skipped']);
  expect(box.snapshot()).toEqual(before);
  const summary = box.json(...install, '--on-conflict', 'overwrite');
  expect(outcomes(summary)).toEqual(['overwritten', 'overwritten']);
  expect(summary.parts[1].shadowedBy).toBe(box.at('.reliant.local/skills/reliary/SKILL.md'));
  expect(outcomes(box.json(...install, '--on-conflict', 'prompt'))).toEqual(['unchanged', 'unchanged']);
});

describe('rollback', () => {
  const INSTALL = ['mcp', 'install', 'reliary', '--scope', 'local', '--on-conflict', 'overwrite', '--remember'];
  const NODE_OPTIONS = `--require ${JSON.stringify(path.join(import.meta.dirname, 'break-nth-write.cjs'))}`;

  function withOwnFiles() {
    const box = project({
      '.reliant.local/mcp.json': '\uFEFF{ // mine\r\n}',
      '.reliant.local/skills/reliary/SKILL.md': Buffer.from([0xff, 0, 1]),
    });
    fs.chmodSync(box.at('.reliant.local/skills/reliary/SKILL.md'), 0o750);
    return box;
  }

  test.each(['failure', 'kill'])('a %s at any write leaves every file as it was', (BREAK_BY) => {
    let writes = 0;
    for (;;) {
      const box = withOwnFiles();
      const before = box.snapshot();
      const result = box.reliant(INSTALL, { env: { NODE_OPTIONS, BREAK_BY, BREAK_AT: String(writes + 1) } });
      if (result.status === 0) break;
      if (BREAK_BY === 'kill') box.ok('memory');
      else expect(result.stderr).toContain('no space left');
      expect(box.snapshot()).toEqual(before);
      writes++;
    }
    expect(writes).toBe(7); // The journal, .gitignore, mcp.json, two skill files, config.yaml and the approvals.
  });

  test('a file that the user changed after the kill is left to them', () => {
    const box = withOwnFiles();
    box.reliant(INSTALL, { env: { NODE_OPTIONS, BREAK_BY: 'kill', BREAK_AT: '5' } });
    expect(box.read('.reliant.local/mcp.json')).toContain('reliary');
    box.write({ '.gitignore': 'by hand\n' });
    box.ok('memory');
    expect([box.read('.gitignore'), box.read('.reliant.local/mcp.json')]).toEqual([
      'by hand\n',
      '\uFEFF{ // mine\r\n}',
    ]);
  });

  test('a file where the skills belong undoes the server too', () => {
    const box = project({ '.reliant/skills': 'a file' });
    const before = box.snapshot();
    const result = box.reliant(['mcp', 'install', 'reliary', '--yes']);
    expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('Nothing was changed') });
    expect(box.snapshot()).toEqual(before);
  });
});
