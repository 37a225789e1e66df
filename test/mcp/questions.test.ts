import path from 'node:path';
import { expect, test } from 'vitest';
import { codeServer, trusted } from '../support/code-server.ts';

const FILES = {
  'src/pool.py':
    'class Pool:\n    def take(self):\n        return self.grow()\n\n    def grow(self):\n        return 1\n',
  'src/main.py': 'from pool import Pool\n\ndef main():\n    Pool().take()\n',
  'tests/test_pool.py': 'from pool import Pool\n\ndef test_take():\n    Pool().take()\n',
};

const QUESTIONS = [
  [['def', 'take'], 'find_references', { name: 'take', def_only: true }, 'method Pool.take'],
  [
    ['callers', 'take', '--include-tests'],
    'find_references',
    { name: 'take', usage_only: true, include_tests: true },
    '4 test_take',
  ],
  [['refs', 'grow', '--file-only'], 'find_references', { name: 'grow', file_only: true }, 'src/pool.py (1)'],
  [['methods', 'Pool'], 'list_methods', { name: 'Pool' }, '2 methods'],
  [['methods', 'Pool'], 'describe', { name: 'Pool', methods: true }, '2 methods'],
  [['describe', 'grow', '--source'], 'describe', { name: 'grow', source: true }, 'return 1'],
  [['graph', 'main', '--depth', '2'], 'call_graph', { name: 'main', depth: 2 }, 'Pool.grow'],
  [['outline', 'src/pool.py'], 'describe', { file: './src/pool.py' }, 'class Pool'],
  [['dead', 'src'], 'find_references', { dead_only: true, path: 'src' }, 'src'],
  [['dead', 'src'], 'describe', { dead_only: true, file: 'src' }, 'src'],
  [['search', 'pool', 'grow'], 'search', { query: 'pool grow' }, 'method Pool.grow'],
];

test('each command gives the same answer as its tool, and JSON with the same stamp', async () => {
  const box = trusted(FILES);
  const server = await codeServer(box);
  for (const [command, tool, args, expected] of QUESTIONS) {
    const answer = await server.ask(tool, args);
    expect(answer).toContain(expected);
    expect(box.reliary([...command, '--path', box.project], { cwd: box.home }).stdout).toBe(`${answer}\n`);
    expect(answer).toContain(`[idx:${JSON.parse(box.reliary([...command, '--json']).stdout).stamp}]`);
  }
});

test('what is left out is counted with the argument that shows it, as each door spells it', async () => {
  const box = trusted(FILES);
  expect(box.reliary(['callers', 'take']).stdout).toContain('(+1 in tests; add --include-tests)');
  expect(await (await codeServer(box)).ask('find_references', { name: 'take', usage_only: true })).toContain(
    '(+1 in tests; add include_tests)',
  );
});

test('a file may be named from the root, from the working directory or in full', () => {
  const box = trusted(FILES);
  for (const file of ['src/pool.py', 'pool.py', path.join(box.project, 'src/pool.py')]) {
    expect(box.reliary(['outline', file], { cwd: path.join(box.project, 'src') }).stdout).toContain('src/pool.py\n');
  }
  expect(box.reliary(['outline', 'pool.py'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('src/pool.py'),
  });
});

test('an empty answer says which files went unread', () => {
  const box = trusted({
    ...FILES,
    'lib.min.js': 'function hidden(){}',
    'wide.py': Buffer.from('def hidden(): pass', 'utf16le'),
    'logo.png': '\0\0',
  });
  expect(box.reliary(['def', 'hidden']).stdout).toMatch(/\(2 files not read, .*: lib.min.js, wide.py\)/);
  expect(box.reliary(['def', 'take']).stdout).not.toContain('not read');
});

test('half-written source is indexed as far as it goes', () => {
  const box = trusted({ 'a.js': 'function whole() {}\nfunction half(a, {\n  const text = "open\n' });
  expect(box.reliary(['def', 'whole']).stdout).toContain('a.js\n  1 function whole');
});
