import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { promisify } from 'node:util';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { setInJsonc } from '../../src/workspace/scopes/jsonc-edit.ts';
import { parseJsonc } from '../../src/workspace/scopes/jsonc.ts';
import { loadServers } from '../../src/workspace/servers/load.ts';
import { expectMode, binOf } from '../support/sandbox.ts';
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
    expectMode(box.at('~/dotfiles/mcp.json'), 0o640);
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
