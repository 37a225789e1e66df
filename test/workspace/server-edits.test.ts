import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { promisify } from 'node:util';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ChangedOnDisk } from '../../src/workspace/scopes/edit.ts';
import { setInJsonc } from '../../src/workspace/scopes/jsonc-edit.ts';
import { parseJsonc } from '../../src/workspace/scopes/jsonc.ts';
import { readServer, updateServer } from '../../src/workspace/servers/edit.ts';
import { loadServers } from '../../src/workspace/servers/load.ts';
import { maskEntry, secretsIn, splitSecrets } from '../../src/workspace/servers/secrets.ts';
import { substitute } from '../../src/workspace/servers/variables.ts';
import { binOf } from '../support/sandbox.ts';
import { mcpJson, project } from './support.ts';

describe('editing JSONC', () => {
  test('any edit of any layout gives the right data and keeps every comment outside the value', () => {
    const key = fc.constantFrom('a', 'b', 'c', 'd');
    const gap = fc.constantFrom('', ' ', '\n  ', ' /* , } */ ', ' // note,\n');
    const property = fc.record({
      key,
      value: fc.constantFrom('1', '{}', '{"x": [1,],}', '"s"'),
      before: gap,
      after: gap,
    });
    const value = fc.constantFrom(undefined, 2, { x: { y: 1 } }, { p: 1, q: [2] }, ['z']);
    const comments = (text) => text.match(/\/\* , \} \*\/|\/\/ note,/g)?.length ?? 0;
    const holds = fc.property(
      fc.array(property, { maxLength: 4 }),
      fc.boolean(),
      gap,
      key,
      value,
      (properties, trailing, end, name, wanted) => {
        const inner = properties.map((each) => `${each.before}"${each.key}": ${each.value}${each.after}`).join(',');
        const text = `{"in": {${inner}${trailing && inner ? ',' : ''}${end}}}`;
        const edited = setInJsonc(text, ['in', name], wanted);
        expect(parseJsonc(edited).in).toEqual({ ...parseJsonc(text).in, [name]: wanted });
        expect(comments(edited)).toBe(comments(text));
        expect(setInJsonc(edited, ['in', name], wanted)).toBe(edited);
        if (comments(text) === 0 && !/,\s*\}/.test(text)) JSON.parse(edited);
      },
    );
    fc.assert(holds, { seed: 5, numRuns: 2000 });
  });

  test('keeps comments, unknown keys, indentation, mode and links', () => {
    const before = '{\n\t"$schema": "x",\n\t"mcpServers": {\n\t\t// why\n\t\t"a": {"command": "a"} // tail\n\t}\n}\n';
    const box = project({ '~/dotfiles/mcp.json': before });
    fs.chmodSync(box.at('~/dotfiles/mcp.json'), 0o640);
    box.link('~/.reliant/mcp.json', '~/dotfiles/mcp.json');
    box.ok('mcp', 'add', 'b', '--scope', 'global', '--', 'b', '-y', '--json');
    expect(box.read('~/dotfiles/mcp.json')).toBe(
      before.replace(' // tail', ', // tail\n\t\t"b": {\n\t\t\t"command": "b",\n\t\t\t"args": ["-y", "--json"]\n\t\t}'),
    );
    box.ok('mcp', 'remove', 'b');
    expect(box.read('~/dotfiles/mcp.json')).toBe(before);
    expect(fs.statSync(box.at('~/dotfiles/mcp.json')).mode & 0o777).toBe(0o640);
    expect(fs.lstatSync(box.at('~/.reliant/mcp.json')).isSymbolicLink()).toBe(true);
  });

  test.each([
    ['does not parse', '{"mcpServers": {', /line 1, column 17/],
    ['is not UTF-8', Buffer.from('// caf\xe9\n{}', 'latin1'), /not UTF-8/],
  ])('never overwrites a file that %s', (_, content, message) => {
    const box = project({ '.reliant/mcp.json': content });
    const before = box.snapshot();
    const result = box.reliant(['mcp', 'add', 'a', '--env', 'API_KEY=secret', '--', 'x']);
    expect(result).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
    expect(box.snapshot()).toEqual(before);
  });
});

describe('the commands', () => {
  test('add twice changes nothing, and replaces only when forced', () => {
    const box = project();
    box.ok('mcp', 'add', 'a', '--', 'x');
    const before = box.snapshot();
    box.ok('mcp', 'add', 'a', '--', 'x');
    expect(box.reliant(['mcp', 'add', 'a', '--', 'y']).stderr).toContain('--force');
    expect(box.reliant(['mcp', 'add', 'b']).stderr).toContain('no "command" or "url"');
    expect(box.reliant(['mcp', 'add', 'b', '--', 'reliant', 'mcp', 'serve']).stderr).toContain('gateway itself');
    expect(box.reliant(['mcp', 'add', 'b', '--url', 'example.com']).stderr).toContain('http://');
    expect(box.snapshot()).toEqual(before);
    box.ok('mcp', 'add', 'a', '--force', '--', 'y');
    expect(box.server('a')).toMatchObject({ state: 'ready', entry: { command: 'y' } });
  });

  test('a global server can be switched off in one project, out of sight of git', () => {
    const box = project({ '~/.reliant/mcp.json': mcpJson({ a: { command: 'x' } }), '.gitignore': 'dist\r\nlogs' });
    box.ok('mcp', 'disable', 'a', '--scope', 'local');
    expect(box.server('a').state).toBe('disabled');
    expect(box.git('status', '--porcelain')).toBe('?? .gitignore\n');
    box.ok('mcp', 'enable', 'a');
    expect(box.server('a')).toMatchObject({ state: 'ready', scope: 'global' });
    expect(box.read('.gitignore')).toBe('dist\r\nlogs\r\n.reliant.local/\r\n');
  });

  test('commands that run at once lose nothing', async () => {
    const box = project();
    const names = ['a', 'b', 'c', 'd', 'e'];
    const add = (name) =>
      promisify(execFile)(process.execPath, [binOf('reliant'), 'mcp', 'add', name, '--', 'x'], {
        cwd: box.project,
        env: box.env,
      });
    await Promise.all(names.map(add));
    expect(loadServers(box.workspace()).servers.map(({ name, state }) => name + state)).toEqual(
      names.map((name) => `${name}ready`),
    );
  });
});

describe('secrets', () => {
  test('one beside a placeholder is masked and split off, and paths and schemes still show', () => {
    const plain = { Authorization: 'Bearer ${T}', TOKEN_STORE: '${HOME}/settings/tokens.json', A: '${B:-fallback}' };
    const entry = {
      env: { CREDENTIALS: '${USER}:hunter2' },
      headers: { Cookie: 'language=${L}; sid=hunter2', ...plain },
    };
    expect(JSON.stringify(splitSecrets('s', entry).shared)).not.toContain('hunter2');
    expect(maskEntry(entry).headers).toEqual({ Cookie: 'language=${L}; sid=***', ...plain });
    expect(maskEntry({ env: { LOGIN: '${USER}:hunter2' } }).env).toEqual({ LOGIN: '${USER}:***' });
  });

  const RANDOM = 'Zq8xK2mVn4Rt7Lp0Ws3Yb6Hc9';
  test.each([
    [{ env: { API_KEY: 'hunter2' } }, 'hunter2'],
    [{ env: { dbPassword: 'a b&c' } }, 'a b&c'],
    [{ env: { DATABASE_URL: 'postgres://me:hun@ter2@db/x' } }, 'ter2'],
    [{ env: { ANYTHING: 'ghp_abcdefghijklmnop' } }, 'abcdefghijklmnop'],
    [{ env: { ANYTHING: 'ab12'.repeat(8) } }, 'ab12'],
    [{ env: { A: '${TOKEN:-hunter2}' } }, 'hunter2'],
    [{ args: ['--api-key', 'hunter2'] }, 'hunter2'],
    [{ args: ['--token=hunter2==', '--password=other'] }, 'hunter2'],
    [{ args: ['-e', 'GITHUB_TOKEN=hunter2'] }, 'hunter2'],
    [{ args: ['--env=SECRET=hunter2'] }, 'hunter2'],
    [{ env: { SLACK_WEBHOOK_URL: 'https://hooks.example/T0/B0/abcdef' } }, 'abcdef'],
    [{ args: ['--header', 'Authorization: Bearer hunter2'] }, 'hunter2'],
    [{ args: ['--config', '{"apiKey":"hunter2"}'] }, 'hunter2'],
    [{ args: ['-c', 'server --token hunter2'] }, 'hunter2'],
    [{ args: [RANDOM] }, RANDOM],
    [{ url: 'https://example.com/mcp?a=1&api_key=hunter2&b=2' }, 'hunter2'],
    [{ url: 'https://example.com/mcp?key=hunter2' }, 'hunter2'],
    [{ url: `https://example.com/s/${RANDOM}/mcp` }, RANDOM],
    [{ headers: { 'X-Api-Key': 'hunter2', Authorization: 'Basic aGk6eW8=' } }, 'hunter2'],
  ])('%j is masked, and split off without loss', (entry, secret) => {
    const { shared, secrets } = splitSecrets('s', entry);
    expect(JSON.stringify([maskEntry(entry), shared])).not.toContain(secret);
    const filled = JSON.parse(JSON.stringify(shared), (_, each) =>
      typeof each === 'string' ? substitute(each, (name) => secrets[name]) : each,
    );
    expect(filled).toEqual(entry);
  });

  test('ordinary values are left alone', () => {
    const args = [
      '-y',
      '@modelcontextprotocol/server-filesystem@2026.8.31',
      '--max-tokens',
      '4096',
      '--no-auth',
      'dir',
      '--rev',
      'ab12'.repeat(10),
      `/tmp/${RANDOM}`,
    ];
    const env = {
      LOG_LEVEL: 'INFO',
      TOKEN: '${TOKEN}',
      KEY_FILE: 'a.pem',
      GOOGLE_CREDENTIALS: '/etc/g.json',
      SESSION_TIMEOUT: '3600',
      AUTHOR: 'me',
    };
    expect(secretsIn({ command: 'npx', args, env, url: 'https://git@example.com:8080/mcp?page=2' })).toEqual([]);
  });

  test('add keeps them out of the project scope, and the server still gets them', () => {
    const box = project();
    const output = box.ok(
      'mcp',
      'add',
      'a',
      '--env',
      'API_KEY=hunter2',
      '--env',
      'LOG=info',
      '--',
      'x',
      '--token',
      'hunter3',
    );
    expect(output + box.read('.reliant/mcp.json')).not.toContain('hunter');
    expect(box.resolve('a').launch).toMatchObject({
      args: ['--token', 'hunter3'],
      env: { API_KEY: 'hunter2', LOG: 'info' },
    });
    expect(box.git('status', '--porcelain')).not.toContain('.reliant.local');
    expect(fs.statSync(box.at('.reliant.local/mcp.json')).mode & 0o777).toBe(0o600);
    box.ok('mcp', 'remove', 'a');
    expect(box.read('.reliant.local/mcp.json')).not.toContain('hunter');
  });

  test('none goes into a local file that git tracks', () => {
    const box = project({ '.reliant.local/mcp.json': '{}' });
    box.git('add', '.');
    const result = box.reliant(['mcp', 'add', 'a', '--scope', 'local', '--env', 'API_KEY=hunter2', '--', 'x']);
    expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('would be committed') });
    expect(box.read('.reliant.local/mcp.json')).toBe('{}');
  });

  test('a form sees none, keeps them when saved, and loses to a change on disk', async () => {
    const written = { command: 'x', args: ['--token', 'hunter3'], env: { A: 'hunter2' }, other: 1 };
    const box = project({ '~/.reliant/mcp.json': mcpJson({ a: written }) });
    const { entry, revision } = readServer(box.workspace(), 'global', 'a');
    expect(JSON.stringify(entry)).not.toContain('hunter');
    await updateServer(box.workspace(), 'global', 'a', { ...entry, args: ['-v', ...entry.args] }, revision);
    expect(JSON.parse(box.read('~/.reliant/mcp.json')).mcpServers.a).toEqual({
      ...written,
      args: ['-v', '--token', 'hunter3'],
    });
    await expect(updateServer(box.workspace(), 'global', 'a', entry, revision)).rejects.toThrow(ChangedOnDisk);
  });
});
