import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { writeTree } from '../support/sandbox.ts';
import { eventually, gateway, plain, textOf } from './support.ts';

const rootsOf = (...folders) => ({ roots: folders.map((folder) => ({ uri: pathToFileURL(folder).href })) });

/** Global servers that care for the project, and a project with a server, a skill and a memory of its own. */
async function withProject() {
  const whoami = (entry) => plain({ tools: ['whoami'] }, entry);
  const box = gateway({ files: whoami({ env: { ROOT: '${projectPath}' } }), tree: whoami({ dirScoped: true }) });
  box.write({
    'reliant.md': 'Use tabs.',
    '.reliant/skills/deploy/SKILL.md': '---\nname: deploy\ndescription: Ships it\n---\nPush.',
    '.reliant/mcp.json': JSON.stringify({ mcpServers: { own: plain({ tools: ['echo'] }) } }),
  });
  await box.run(['trust', '--yes']);
  return box;
}

test("the project is that of the client's roots, and follows a change of them", async () => {
  const box = await withProject();
  let folders = [path.join(box.base, 'missing'), box.home, box.project];
  const capabilities = { roots: { listChanged: true } };
  const agent = await box.agent({ cwd: box.home, capabilities, onRequest: () => rootsOf(...folders) });
  const { tools } = await agent.request('tools/list');
  expect(tools.map(({ name }) => name)).toEqual(['skill', 'files__whoami', 'own__echo', 'tree__whoami']);
  expect(tools[0].description).toMatch(/deploy: Ships it[^]*Use tabs\./);
  expect((await agent.request('resources/read', { uri: 'reliant://memory' })).contents[0].text).toBe('Use tabs.');
  expect((await agent.json('files__whoami')).env.ROOT).toBe(box.project);

  folders = [box.otherProject('other')];
  const heard = agent.notifications('tools/list_changed').length;
  agent.send({ method: 'notifications/roots/list_changed' });
  expect((await agent.json('tree__whoami')).cwd).toBe(folders[0]);
  expect(await agent.tools()).not.toContain('own__echo');
  await eventually(() => expect(agent.notifications('tools/list_changed').length).toBeGreaterThan(heard));

  await box.run(['stop']);
  expect((await agent.json('files__whoami')).env.ROOT).toBe(folders[0]);
});

test('a client that starts in one of its roots stays there, and one that never names them is served', async () => {
  const box = await withProject();
  const onRequest = () => rootsOf(box.otherProject('other'), box.project);
  const agents = await Promise.all(
    [onRequest, () => new Promise(() => {})].map((each) => box.agent({ capabilities: { roots: {} }, onRequest: each })),
  );
  for (const agent of agents) expect(await agent.tools()).toContain('own__echo');
});

test('a client of the new revision is asked for its roots with its call', async () => {
  const box = await withProject();
  const client = await box.sdkClient('new', { capabilities: { roots: {} } }, box.home);
  client.setRequestHandler('roots/list', () => rootsOf(box.project));
  expect(textOf(await client.callTool({ name: 'own__echo', arguments: {} }))).toBe('{}');
});

test.each(['home', 'top'])(
  'started in the %s folder without roots, it has no project until the model names one',
  async (place) => {
    const box = await withProject();
    const agent = await box.agent({ cwd: place === 'home' ? box.home : path.parse(box.home).root });
    expect(agent.greeting.instructions).toMatch(/No project[^]*"files": It needs \$\{projectPath\}/);
    expect(await agent.tools()).toEqual(['skill', 'tree__whoami', 'use_project']);
    const { cwd, roots } = await agent.json('tree__whoami');
    expect([path.basename(cwd), roots]).toEqual(['shared', undefined]);

    writeTree(box.home, { '.ssh/config': '' });
    for (const folder of [box.home, path.join(box.home, '.ssh'), 'project']) {
      expect(await agent.call('use_project', { path: folder })).toMatchObject({ isError: true });
    }
    expect(textOf(await agent.call('use_project', { path: box.project }))).toContain('Use tabs.');
    expect((await agent.json('files__whoami')).env.ROOT).toBe(box.project);
  },
);
