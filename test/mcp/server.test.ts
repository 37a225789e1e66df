import path from 'node:path';
import { expect, test } from 'vitest';
import { codeServer, trusted } from '../support/code-server.ts';
import { writeTree } from '../support/sandbox.ts';

/** Four trusted projects, each with one file that is named after it. */
function fourProjects() {
  const box = trusted({ 'sub/cwd.js': 'needle();' });
  const [given, variable, root] = ['given', 'variable', 'root'].map((name) => {
    writeTree(box.base, { [`${name}/${name}.js`]: 'needle();' });
    box.reliary(['trust', path.join(box.base, name)]);
    return path.join(box.base, name);
  });
  return { box, given, variable, root };
}

const fileFound = async (server, more = {}) =>
  (await server.ask('search', { query: 'needle', ...more })).split('\n')[1];

test.each([false, true])(
  'the project is `path`, else RELIARY_ROOT, else a root, else the working directory (newest revision: %s)',
  async (isModern) => {
    const { box, given, variable, root } = fourProjects();
    let roots = [box.home, root];
    const withAll = await codeServer(box, { isModern, roots: () => roots, env: { RELIARY_ROOT: variable } });
    expect(await fileFound(withAll, { path: given })).toBe('given.js');
    expect(await fileFound(withAll)).toBe('variable.js');

    const withRoots = await codeServer(box, { isModern, roots: () => roots });
    expect(await fileFound(withRoots)).toBe('root.js');
    roots = [given];
    if (!isModern) await withRoots.client.sendRootsListChanged();
    expect(await fileFound(withRoots)).toBe('given.js');

    const plain = await codeServer(box, { isModern, cwd: path.join(box.project, 'sub') });
    expect(await fileFound(plain)).toBe('sub/cwd.js');
    expect(await fileFound(plain, { path: 'sub' })).toBe('sub/cwd.js');
  },
);

test('the tools are read-only and their list is small', async () => {
  const listed = await (await codeServer(trusted())).client.listTools();
  expect(
    listed.tools
      .map((tool) => tool.name.replace('reliary_', ''))
      .sort()
      .join(' '),
  ).toBe('call_graph describe explore find_dead_code find_references list_methods search verify');
  expect(listed.tools.every((tool) => tool.annotations.readOnlyHint && tool.inputSchema.properties.path)).toBe(true);
  expect(Buffer.byteLength(JSON.stringify(listed))).toBeLessThanOrEqual(5200);
});

test('a bad argument is named, and the server lives on', async () => {
  const server = await codeServer(trusted({ 'a.js': 'needle();' }));
  const faults = [
    [{}, 'Missing argument `query`'],
    [{ query: 7 }, 'Bad argument `query`'],
    [{ query: 'x', limit: 0 }, 'Bad argument `limit`'],
    [{ query: 'x', limit: 'many' }, 'Bad argument `limit`'],
    [{ query: 'x', folder: 'src' }, 'Unknown argument `folder`'],
    [{ query: 'x', path: 'nowhere' }, 'Bad argument `path`'],
    [{ query: '?!' }, 'query holds no word'],
  ];
  for (const [args, message] of faults)
    expect(await server.call('search', args)).toEqual({ isError: true, text: expect.stringContaining(message) });
  await expect(server.call('nothing', {})).rejects.toThrow('Unknown tool');
  expect(await server.ask('search', { query: 'needle', limit: null, path: '' })).toMatch(
    /a\.js[^]*\n\[idx:[0-9a-f]{8}\]$/,
  );
});

test('calls that are piped in all at once are answered before the server exits', () => {
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } };
  const search = (id) => ({
    id,
    method: 'tools/call',
    params: { name: 'reliary_search', arguments: { query: 'needle' } },
  });
  const messages = [
    { id: 0, method: 'initialize', params },
    { method: 'notifications/initialized' },
    search('one'),
    search(2),
  ];
  const input = `not JSON\n${messages.map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`).join('')}`;
  const { status, stdout } = trusted({ 'a.js': 'needle();' }).reliary(['mcp'], { input });
  const replies = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect([status, ...replies.map(({ id }) => id)]).toEqual([0, 0, 'one', 2]);
  expect(replies[2].result.content[0].text).toContain('a.js');
});

test('an answer is the same in both revisions, alone or among others', async () => {
  const box = trusted({ 'a.js': 'needle();' });
  const answers = [];
  for (const isModern of [false, true]) {
    const server = await codeServer(box, { isModern });
    const ask = () => server.ask('search', { query: 'needle' });
    answers.push(await ask(), ...(await Promise.all([ask(), ask(), ask()])));
  }
  expect(new Set(answers).size).toBe(1);
});
