import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { eventually, fixture, gateway, namesOf, packaged, textOf } from './support.ts';

/** Starts a server on loopback, on any free port unless one is given. */
async function listening(args, port = 0) {
  const child = spawn(process.execPath, ['-r', fixture('loopback.cjs'), ...args], {
    env: { PORT: `${port}` },
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  let output = '';
  child.stdout.on('data', (chunk) => (output += chunk));
  return { child, port: await eventually(() => /port (\d+)/.exec(output)[1]) };
}

const EVERYTHING = packaged('server-everything');

test.each([
  ['stdio', 'new'],
  ['sse', 'old'],
  ['http', 'old'],
])('server-everything works over %s for a client of the %s revision', async (type, era) => {
  const mode = type === 'http' ? 'streamableHttp' : type;
  const remote = type !== 'stdio' && (await listening([EVERYTHING, mode]));
  const url = `http://127.0.0.1:${remote.port}/${type === 'sse' ? 'sse' : 'mcp'}`;
  const box = gateway({ all: remote ? { type, url } : { command: process.execPath, args: [EVERYTHING] } });
  const client = await box.sdkClient(era, { capabilities: { sampling: {} } });
  const call = (name, args = {}, options?) => client.callTool({ name: `all__${name}`, arguments: args }, options);
  client.setRequestHandler('sampling/createMessage', () => ({
    model: 'm',
    role: 'assistant',
    content: { type: 'text', text: 'sampled!' },
  }));

  expect(textOf(await call('echo', { message: 'hi' }))).toBe('Echo: hi');
  expect(namesOf((await client.listTools()).tools)).toContain('all__get_sum');
  expect((await call('get_tiny_image')).content).toContainEqual(
    expect.objectContaining({ type: 'image', mimeType: 'image/png' }),
  );
  expect((await call('get_structured_content', { location: 'Chicago' })).structuredContent).toHaveProperty(
    'temperature',
  );
  expect(textOf(await call('trigger_sampling_request', { prompt: 'p' }))).toContain('sampled!');
  const steps = [];
  await call(
    'trigger_long_running_operation',
    { duration: 0.2, steps: 4 },
    { onprogress: ({ progress }) => steps.push(progress) },
  );
  expect(steps[0]).toBe(1);

  const { uri } = (await client.listResources()).resources.at(-1);
  expect((await client.readResource({ uri })).contents[0]).toMatchObject({ uri });
  const [{ uriTemplate }] = (await client.listResourceTemplates()).resourceTemplates;
  expect((await client.readResource({ uri: uriTemplate.replace(/\{.*\}/, '7') })).contents[0].text).toContain(
    'Resource 7',
  );
  expect(namesOf((await client.listPrompts()).prompts)).toContain('all__args_prompt');
  expect(
    (await client.getPrompt({ name: 'all__args_prompt', arguments: { city: 'Oslo' } })).messages[0].content.text,
  ).toContain('Oslo');
  const ref = { type: 'ref/prompt', name: 'all__completable_prompt' };
  expect((await client.complete({ ref, argument: { name: 'department', value: 'E' } })).completion.values).toEqual([
    'Engineering',
  ]);
  if (!remote) return;

  // The server goes away in a call, and comes back knowing nothing of the session.
  const onprogress = () => remote.child.kill('SIGKILL');
  const ended = once(remote.child, 'exit');
  expect(await call('trigger_long_running_operation', { duration: 60, steps: 600 }, { onprogress })).toMatchObject({
    isError: true,
  });
  await ended;
  await listening([EVERYTHING, mode], remote.port);
  expect(textOf(await call('echo', { message: 'back' }))).toMatch(/^Echo: back\nNote: server "all" was restarted/);
});

test('a new-revision server over HTTP gets the headers that it asks for', async () => {
  const { port } = await listening([fixture('modern.mjs'), 'http']);
  const agent = await gateway({ far: { url: `http://127.0.0.1:${port}/mcp` } }).agent();
  for (const region of ['eu', ' Zürich ']) expect(textOf(await agent.call('far__region', { region }))).toBe(region);
});

test('server-filesystem with ${PWD} serves each project its own files', async () => {
  const box = gateway({ files: { command: process.execPath, args: [packaged('server-filesystem'), '${PWD}'] } });
  const projects = ['a', 'b'].map((name) => box.otherProject(name, { 'name.txt': name }));
  const agents = await Promise.all(projects.map((cwd) => box.agent({ cwd })));
  const read = (agent, project) => agent.call('files__read_text_file', { path: path.join(project, 'name.txt') });
  expect((await Promise.all(agents.map((agent, index) => read(agent, projects[index])))).map(textOf)).toEqual([
    'a',
    'b',
  ]);
  expect(await read(agents[0], projects[1])).toMatchObject({ isError: true });
});
