import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { findWorkspace } from '../../src/workspace/scopes/workspace.ts';
import { loadServers } from '../../src/workspace/servers/load.ts';
import { mcpJson, project } from './support.ts';

describe('finding the project', () => {
  test('works from a subfolder, and the nearest marker wins', () => {
    const box = project({ 'src/deep/a.txt': '', 'inner/reliant.md': 'x', 'inner/lib/a.txt': '' });
    expect(findWorkspace(box.at('src/deep'), box.env).root).toBe(box.project);
    expect(findWorkspace(box.at('inner/lib'), box.env).root).toBe(box.at('inner'));
  });

  test('the global folder marks no project', () => {
    const box = project({ '~/.reliant/reliant.md': 'mine', '~/notes/a.txt': '' });
    expect(findWorkspace(box.at('~/notes'), box.env).root).toBe(box.at('~/notes'));
    expect(findWorkspace(box.at('~/.reliant'), box.env).scopes).toEqual(['global']);
    expect(box.reliant(['memory'], { cwd: box.home }).stdout).toBe('mine\n');
    const refused = box.reliant(['memory', 'add', 'x', '--scope', 'project'], { cwd: box.home });
    expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining('no project') });
  });
});

describe('merging', () => {
  test('goes field by field, and env key by key', () => {
    const box = project({
      '~/.reliant/mcp.json': mcpJson({ db: { command: 'old', dirScoped: true }, off: { command: 'x' } }),
      '.reliant/mcp.json': mcpJson({
        db: { command: 'db', args: ['--port', 5432], env: { LOG: 'info', KEY: 'none' } },
      }),
      '.reliant.local/mcp.json': mcpJson({ db: { env: { KEY: 'mine' } }, off: { enabled: false } }),
    });
    box.ok('trust', '--yes');
    expect(box.server('db')).toMatchObject({
      state: 'ready',
      scope: 'local',
      overrides: ['global', 'project'],
      entry: { command: 'db', args: ['--port', '5432'], env: { LOG: 'info', KEY: 'mine' }, dirScoped: true },
      origins: { command: 'project', env: 'local', dirScoped: 'global' },
    });
    expect(box.server('off').state).toBe('disabled');
  });

  test('a higher address replaces a lower command', () => {
    const box = project({
      '~/.reliant/mcp.json': mcpJson({ a: { type: 'stdio', command: 'x' } }),
      '.reliant/mcp.json': mcpJson({ a: { url: 'https://example.com/mcp' } }),
    });
    box.ok('trust', '--yes');
    expect(box.resolve('a').launch).toEqual({ type: 'http', url: 'https://example.com/mcp', headers: {} });
  });

  test('a slip in a file does not switch on, or widen, a server that the file restricts', () => {
    const box = project({
      '~/.reliant/mcp.json': mcpJson({ db: { command: 'x' }, other: { command: 'y' } }),
      '.reliant.local/mcp.json': '{"mcpServers": {"db": {"enabled": false} "new": {"command": "z"}}}',
    });
    expect(loadServers(box.workspace()).servers).toMatchObject([
      { name: 'db', state: 'invalid', error: expect.stringContaining(box.at('.reliant.local/mcp.json')) },
      { name: 'other', state: 'ready' },
    ]);
  });

  test.each([
    ['dirScope', 'invalid'],
    ['enabeld', 'invalid'],
    ['requiredFiles', 'invalid'],
    ['comment', 'ready'],
    ['enabledTools', 'ready'],
  ])('the unknown field %s leaves a server %s', (name, state) => {
    const box = project({ '~/.reliant/mcp.json': mcpJson({ db: { command: 'x', [name]: true } }) });
    expect(box.server('db').state).toBe(state);
  });

  test('a command may start with ~', () => {
    const box = project({ '~/.reliant/mcp.json': mcpJson({ db: { command: '~/bin/db' } }) });
    expect(box.resolve('db').launch.command).toBe(`${box.home}/bin/db`);
  });

  test('`add` warns of a relative path that the server will not find', () => {
    const box = project({ 'sub/server.js': '' });
    const add = (cwd, ...args) => box.reliant(['mcp', 'add', 'x', '--force', ...args], { cwd: box.at(cwd) }).stderr;
    expect(add('.', '--scope', 'global', '--', 'files', '.')).toContain('in an empty folder, so . means');
    expect(add('sub', '--', 'node', 'server.js')).toContain("the project's root, so server.js means");
    expect(add('.', '--', 'node', 'sub/server.js')).toBe('');
  });

  test('a bad entry or file is named, and hides no other', () => {
    const box = project({
      '~/.reliant/mcp.json': mcpJson({
        good: { command: 'x', alwaysAllow: [] },
        bad: { command: 'x', args: 'y' },
        typo: { command: 'x', Enabled: false },
        bare: {},
      }),
      '.reliant/mcp.json': '{\n  "mcpServers": {\n    "a": { "command" "x" }\n}}',
      '.reliant.local/mcp.json': '{"servers": {"a": {}}}',
    });
    const { servers, problems } = loadServers(box.workspace());
    expect(servers.map(({ name, state }) => `${name} ${state}`)).toEqual([
      'bad invalid',
      'bare invalid',
      'good ready',
      'typo invalid',
    ]);
    expect(problems.map(({ message }) => message)).toEqual([
      'Server "good": "alwaysAllow" is not a field, and is ignored.',
      'Server "bad": "args" must be a list of strings.',
      'Server "typo": "Enabled" is not a field. Did you mean "enabled"?',
      'line 3, column 22: colon expected',
      'Servers belong under "mcpServers", not "servers".',
    ]);
  });

  test.each([
    ['```json\n{}\n```', /line 1.*```/],
    ['{“mcpServers”: {}}', /curly quotes/],
    ['{"mcpServers":\u00A0{}}', /no-break space/],
    ['{"mcpServers": {"a": {"command": "C:\\Users\\me\\a.exe"}}}', /of a path/],
  ])('pasted text such as %j gets its cause named', (text, message) => {
    expect(loadServers(project({ '.reliant/mcp.json': text }).workspace()).problems[0].message).toMatch(message);
  });

  const TEXT = '// mine\n{\n  "mcpServers": {\n    "a": { "command": "café", "disabled": false, },\n  },\n}\n';
  test.each([
    ['a BOM', Buffer.from(`\uFEFF${TEXT}`)],
    ['CRLF', Buffer.from(TEXT.replaceAll('\n', '\r\n'))],
    ['UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le').swap16()],
  ])('a file with %s loads, and comes back from an edit byte for byte', (_, bytes) => {
    const box = project({ '~/.reliant/mcp.json': bytes });
    box.ok('mcp', 'add', 'b', '--scope', 'global', '--', 'x');
    expect([box.server('a').entry.command, box.server('b').state]).toEqual(['café', 'ready']);
    box.ok('mcp', 'remove', 'b');
    expect(fs.readFileSync(box.at('~/.reliant/mcp.json'))).toEqual(bytes);
  });
});

describe('substitution', () => {
  const withServer = (entry) => project({ '~/.reliant/mcp.json': mcpJson({ s: entry }) });

  test('takes every form from the caller, once', () => {
    const args = [
      '${PWD}',
      '${HOME}/x',
      '${projectPath}',
      '${A}',
      '${UNSET:-d}',
      '${EMPTY:-${HOME}}',
      '$${A}',
      '$A',
      '${env:A}',
    ];
    const box = withServer({ command: '${BIN}', args, env: { K: '${A}' } });
    expect(box.resolve('s', { BIN: 'run', A: '${HOME}', EMPTY: '', PWD: '/stale' }).launch).toEqual({
      type: 'stdio',
      command: 'run',
      args: [box.project, `${box.home}/x`, box.project, '${HOME}', 'd', box.home, '${A}', '$A', '${HOME}'],
      env: { K: '${HOME}' },
      cwd: undefined,
    });
  });

  test('an id that is written as a number keeps its digits', () => {
    const box = project({
      '~/.reliant/mcp.json': '{"mcpServers": {"s": {"command": "x", "env": {"ID": 1234567890123456789}}}}',
    });
    expect(box.resolve('s').launch.env).toEqual({ ID: '1234567890123456789' });
  });

  test('names the server and the variable that is unset', () => {
    expect(() => withServer({ command: 'x', env: { K: '${NOPE}' } }).resolve('s')).toThrow(
      /Server "s": NOPE is not set/,
    );
    expect(() => withServer({ command: '${constructor}' }).resolve('s')).toThrow(/constructor is not set/);
    expect(() => withServer({ command: 'x', args: ['${input:key}'] }).resolve('s')).toThrow(/input:key/);
  });

  test('decides where a server runs', () => {
    const box = project({
      '~/.reliant/mcp.json': mcpJson({
        shared: { command: 'x' },
        scoped: { command: 'x', dirScoped: true },
        pinned: { command: 'x', dir: '$HOME/src/monorepo' },
      }),
    });
    box.ok('mcp', 'add', 'ours', '--', 'x');
    const places = ['shared', 'scoped', 'pinned', 'ours'].map((name) => box.resolve(name).project);
    expect(places).toEqual([undefined, box.project, box.at('~/src/monorepo'), box.project]);
  });

  test("a remote server's env feeds its headers, and the secrets are known", () => {
    const box = withServer({
      url: 'https://example.com/sse',
      env: { TOKEN: '${T}', LOG: 'debug' },
      headers: { Authorization: 'Bearer ${TOKEN}' },
    });
    const { launch, secrets } = box.resolve('s', { T: 'hunter2' });
    expect(launch).toEqual({
      type: 'sse',
      url: 'https://example.com/sse',
      headers: { Authorization: 'Bearer hunter2' },
    });
    expect(secrets).toEqual(['Bearer hunter2', 'hunter2']);
  });
});
