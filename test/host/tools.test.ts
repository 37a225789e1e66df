import { expect, test } from 'vitest';
import { writeTree } from '../support/sandbox.ts';
import { eventually, gateway, isAlive, namesOf, plain, textOf } from './support.ts';

const skill = (name, description) => `---\nname: ${name}\ndescription: ${description}\n---\nSteps of ${name}.\n`;

test('names that collide, hold the separator or are too long each reach their own tool', async () => {
  const long = 'describe.'.repeat(9);
  const box = gateway({
    a: plain({ label: 'a', tools: ['b__c', 'get-sum', long], startMs: 100 }),
    a__b: plain({ label: 'a__b', tools: ['c'] }),
  });
  const agent = await box.agent();
  const names = (await agent.tools()).slice(1);
  for (const name of names) expect(name).toMatch(/^\w{1,50}$/);
  const answers = await Promise.all(names.map(async (name) => textOf(await agent.call(name))));
  expect(answers).toEqual(['a:b__c', 'a:get-sum', `a:${long}`, 'a__b:c']);
  expect(textOf(await agent.call('a__get-sum'))).toBe('a:get-sum');
  await expect(agent.call('a__b__c')).rejects.toMatchObject({ code: -32602 });
  await expect(agent.call('a__sum')).rejects.toThrow('Nearest: a__get_sum');
});

test('every page is read, and a cursor that repeats ends the list', async () => {
  const box = gateway({
    paged: plain({ tools: [], many: 150, pageSize: 1 }),
    looping: plain({ tools: [], many: 5, pageSize: 2, cursorLoops: true }),
  });
  const names = await (await box.agent()).tools();
  expect(names.filter((name) => name.startsWith('paged__'))).toHaveLength(150);
  expect(names.filter((name) => name.startsWith('looping__'))).toHaveLength(5);
});

test('a malformed tool hides no other from a strict client', async () => {
  const tools = [
    { name: 'bare', description: null },
    { description: 'nameless' },
    { name: 'any', inputSchema: { properties: { x: true }, required: null } },
  ];
  const client = await gateway({ odd: plain({ tools }), good: plain({ tools: ['echo'] }) }).sdkClient('old');
  expect(namesOf((await client.listTools()).tools)).toEqual(['skill', 'good__echo', 'odd__bare', 'odd__any']);
});

test('a server seen before is listed without being started, even by a new host', async () => {
  const box = gateway({ one: plain({ journal: 'JOURNAL', instructions: 'Echo first.' }) });
  const earlier = await box.agent();
  const first = await earlier.tools();
  const { pid } = await box.status();
  earlier.child.kill();
  process.kill(pid); // As when it ends unused. After `reliant stop`, lists are read anew.
  await eventually(() => expect(isAlive(pid)).toBe(false));
  const agent = await box.agent();
  expect(await agent.tools()).toEqual(first);
  expect(agent.greeting.instructions).toContain('Echo first.');
  expect((await box.status()).processes).toEqual([]);
  expect(await agent.json('one__echo', { a: 1 })).toEqual({ a: 1 });
  expect(box.journal('start')).toHaveLength(2);
});

test('edits take effect at once and are announced, as are a server’s own changes', async () => {
  const box = gateway({ one: plain() });
  const agent = await box.agent();
  await agent.call('one__grow', { name: 'grown' });
  expect(await agent.tools()).toContain('one__grown');
  await eventually(() => expect(agent.notifications('tools/list_changed')).not.toEqual([]));

  box.configure({ one: plain({}, { disabledTools: ['echo'] }) });
  await expect(agent.call('one__echo')).rejects.toThrow('Unknown tool');
  await eventually(() => expect(agent.notifications('prompts/list_changed')).toHaveLength(1));

  box.configure({ two: plain({ tools: ['echo'] }) });
  await eventually(() => expect(agent.notifications('prompts/list_changed')).toHaveLength(2));
  expect(await agent.tools()).toEqual(['skill', 'two__echo']);
  await eventually(async () => expect((await box.status()).processes.map(({ server }) => server)).toEqual(['two']));
});

test('a project’s servers wait for approval, and both the agent and the user are told', async () => {
  const box = gateway();
  box.write({ '.reliant/mcp.json': JSON.stringify({ mcpServers: { theirs: plain() } }) });
  const agent = await box.agent();
  expect(agent.greeting.instructions).toMatch(/theirs.*reliant trust/);
  await eventually(() => expect(agent.stderr).toMatch(/theirs.*reliant trust/));
  await expect(agent.call('theirs__echo')).rejects.toThrow('waits for approval');
  expect((await box.run(['mcp', 'test', 'theirs'])).status).toBe(2);
  await box.run(['trust', '--yes']);
  expect(await agent.json('theirs__whoami')).toMatchObject({ cwd: box.project });
});

test('memory is the instructions and a resource; skills are one tool within 4 KB', async () => {
  const box = gateway();
  const skills = Array.from({ length: 120 }, (_, n) => [
    `.reliant/skills/s${n}/SKILL.md`,
    skill(`s${n}`, `Handles topic${n} with great care and thought`),
  ]);
  box.write({ 'reliant.md': 'Use tabs.', '.reliant/skills/s99/notes.md': 'A note.', ...Object.fromEntries(skills) });
  const agent = await box.agent();
  expect(agent.greeting.instructions).toContain('Use tabs.');
  await agent.request('resources/subscribe', { uri: 'reliant://memory' });
  box.write({ 'reliant.md': 'Use spaces.' });
  expect((await agent.request('resources/read', { uri: 'reliant://memory' })).contents[0].text).toBe('Use spaces.');
  await eventually(() => expect(agent.notifications('resources/updated')).toEqual([{ uri: 'reliant://memory' }]));

  const [{ description }] = (await agent.request('tools/list')).tools;
  expect(Buffer.byteLength(description)).toBeLessThanOrEqual(4096);
  expect(description).not.toContain('s99:');
  expect(textOf(await agent.call('skill', { query: 'topic99' }))).toContain('- s99:');
  expect(textOf(await agent.call('skill', { name: 's99' }))).toContain('Steps of s99.');
  expect(textOf(await agent.call('skill', { name: 's99', file: 'notes.md' }))).toBe('A note.');
  expect(await agent.call('skill', { name: 's99', file: '../../../reliant.md' })).toMatchObject({ isError: true });
});

test('a preset narrows what is listed and what can be called, also through tool search', async () => {
  const box = gateway({ one: plain() });
  writeTree(box.home, {
    '.reliant/presets/look.yaml':
      'name: look\ndescription: Looks\nparams:\n  permission: readonly\n  tools: [tag:mcp]\n',
  });
  const agent = await box.agent({ args: ['--preset', 'look'] });
  expect(await agent.tools()).toEqual(['one__echo']);
  await expect(agent.call('one__crash')).rejects.toThrow('Unknown tool');
  const searcher = await box.agent({ args: ['--preset', 'look', '--tool-search'] });
  await expect(searcher.call('call_tool', { name: 'one__crash' })).rejects.toThrow('Unknown tool');
  expect(await box.run(['mcp', 'serve', '--preset', 'lok'])).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('no preset "lok"'),
  });
});

test('with tool search, 500 tools cost under 5 KB and each can be found and called', async () => {
  const agent = await gateway({ big: plain({ label: 'big', many: 500 }) }).agent({ args: ['--tool-search'] });
  const list = await agent.request('tools/list');
  expect(namesOf(list.tools)).toEqual(['search_tools', 'call_tool']);
  expect(JSON.stringify([list, agent.greeting]).length).toBeLessThan(5000);
  const found = textOf(await agent.call('search_tools', { query: 'task4' })).split('\n');
  expect(JSON.parse(found[1])).toMatchObject({ name: 'big__task4', inputSchema: { type: 'object' } });
  expect(found.at(-1)).toBe('103 more: narrow the query, or set offset to 8.');
  expect(textOf(await agent.call('call_tool', { name: 'big__task499' }))).toBe('big:task499');
  expect(await agent.call('call_tool', { name: 'big__task499', arguments: '{}' })).toMatchObject({ isError: true });
});

test('two servers with one URI are told apart, in lists, links and subscriptions', async () => {
  const resources = ['note://same'];
  const box = gateway({
    a: plain({ label: 'a', resources: [...resources, 'note://own'] }),
    b: plain({ label: 'b', resources, journal: 'JOURNAL' }),
  });
  const agent = await box.agent();
  const uris = (await agent.request('resources/list')).resources.map(({ uri }) => uri).slice(2);
  expect(uris).toEqual(['reliant://servers/a/note://same', 'note://own', 'reliant://servers/b/note://same']);
  const texts = await Promise.all(
    uris.map(async (uri) => (await agent.request('resources/read', { uri })).contents[0].text),
  );
  expect(texts).toEqual(['a:note://same', 'a:note://own', 'b:note://same']);
  const { content } = await agent.call('b__reply', {
    content: [{ type: 'resource_link', name: 'n', uri: 'note://own' }],
  });
  expect(content[0].uri).toBe('reliant://servers/b/note://own');

  await agent.request('resources/subscribe', { uri: uris[2] });
  await agent.call('b__crash');
  await agent.call('b__notify', { method: 'notifications/resources/updated', params: { uri: 'note://same' } });
  expect(box.journal('subscribe')).toHaveLength(2);
  expect(agent.notifications('resources/updated')).toEqual([{ uri: uris[2] }]);
});

test('bad input gets an error and the session goes on, with any kind of id', async () => {
  const agent = await gateway({ one: plain() }).agent();
  agent.child.stdin.write('{oops\n\r\n[]\n{"jsonrpc":"2.0","id":"x","method":7}\n');
  await expect(agent.request('nope')).rejects.toMatchObject({ code: -32601 });
  await expect(agent.request('tools/call', { name: 'one__echo', arguments: [] })).rejects.toMatchObject({
    code: -32602,
  });
  expect(agent.heard.slice(1, 4).map(({ id, error }) => [id, error.code])).toEqual([
    [null, -32700],
    [null, -32600],
    ['x', -32600],
  ]);
  for (const id of [0, '0', 'a"b,', -1.5]) expect(await agent.request('ping', {}, id)).toEqual({});
  const big = 'é😀\n'.repeat(1_000_000);
  expect((await agent.json('one__echo', { big })).big === big).toBe(true);
});

test('a preset can take a tool away under the name that its server gives it', async () => {
  const box = gateway({ 'my-db': plain({ tools: ['read-rows', 'drop-table'] }) });
  const preset = 'name: safe\ndescription: Safe\nparams:\n  tools: ["my-db__*", "!my-db__drop-table"]\n';
  writeTree(box.home, { '.reliant/presets/safe.yaml': preset });
  expect(await (await box.agent({ args: ['--preset', 'safe'] })).tools()).toEqual(['my_db__read_rows']);
});

test('64-bit integers reach the server and come back with every digit', async () => {
  const agent = await gateway({ one: plain({ tools: ['verbatim'] }) }).agent();
  const args = '{"id":9223372036854775807,"low":[-9007199254740993],"text":":12345678901234567890"}';
  agent.child.stdin.write(
    `{"jsonrpc":"2.0","id":"big","method":"tools/call","params":{"name":"one__verbatim","arguments":${args}}}\n`,
  );
  await eventually(() => expect(agent.stdout).toContain(args));
});
