// Makes the recordings in test/fixtures/released, by using a built checkout of the release:
//   RELY_RELEASED=PATH npx vitest run --config test/released/record.config.mjs
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { BLOCK, COMMAND, exampleProject, runExample } from '../docs/console.ts';
import { guardedServer } from '../host/remote-servers.ts';
import { calling, mockModel } from '../support/mock-model.ts';
import { runAsync } from '../support/run-async.ts';
import { REPOSITORY, sandbox, writeTree } from '../support/sandbox.ts';
import { fixtureFile, recordingOf, withLinuxFolders } from './recording.ts';
import { commandsIn, jsonFieldsOf, toolsOf } from './surface.ts';

const CHECKOUT = path.resolve(process.env.RELY_RELEASED);
const programOf = (program) => path.join(CHECKOUT, 'bin', `${program}.js`);
const save = (name, data) => fs.writeFileSync(fixtureFile(name), `${JSON.stringify(data, null, 2)}\n`);

const CODE = {
  'cart.py': 'def with_tax(price):\n    return price * 1.2\n',
  'till.py': 'from cart import with_tax\n\n\ndef ring_up(price):\n    return with_tax(price)\n',
};
const NOISY = 'for n in $(seq 40); do echo "test tests::case_$n ... ok"; done; echo "test result: ok. 40 passed"';

function releasedBox(files) {
  const box = withLinuxFolders(sandbox(files, programOf));
  box.git('init', '-q');
  onTestFinished(() => void box.reliant(['stop']));
  async function ok(program, ...args) {
    const { status, stdout, stderr } = await runAsync(box, process.execPath, [programOf(program), ...args]);
    expect(status, stdout + stderr).toBe(0);
    return stdout;
  }
  return { ...box, ok };
}

async function signIn(box, name) {
  const args = [programOf('reliant'), 'mcp', 'login', name, '--no-open'];
  const child = spawn(process.execPath, args, { cwd: box.project, env: box.env });
  child.stderr.on('data', (chunk) => /http:\S+authorize\S+/.exec(chunk)?.forEach((address) => fetch(address)));
  expect(await once(child, 'exit')).toEqual([0, null]);
}

test('a home and a project in use', async () => {
  const remote = await guardedServer();
  const model = await mockModel([calling('view', { path: 'cart.py' }), 'It adds a fifth.']);
  const box = releasedBox({
    ...CODE,
    '.reliant/mcp.json':
      '{\n  // By hand.\n  "mcpServers": { "tool": { "command": "node", "args": ["tool.js"] } },\n}\n',
    '.reliant/config.yaml': 'mcp:\n  installScope: local # By hand.\n',
    '.reliant/presets/reviewer.yaml': 'description: Ours\nparams:\n  permission: mutating\n  tools: [view, edit]\n',
  });
  writeTree(box.base, { 'notes.md': 'Speak plainly.\n' });
  fs.symlinkSync(path.join(box.base, 'notes.md'), path.join(box.project, 'reliant.local.md'));
  const reliant = (line) => box.ok('reliant', ...line.split(' '));
  for (const line of [
    'trust --yes',
    'memory add Test-first.',
    'memory add --scope global Be-brief.',
    'config set mcp.idleSeconds 60 --scope local',
    'config set models.default mock/test-model --scope global',
    `config set providers.mock.baseUrl ${model.url} --scope global`,
    'skill new deploy --description Deploys.',
    'mcp add db --env API_KEY=made-up-key-1 --env REGION=north -- node db.js --token made-up-key-2',
    'mcp add wiki --url https://wiki.invalid/mcp --header Authorization:made-up-key-3',
    'mcp disable wiki --scope local',
    `mcp add far --scope global --url ${remote.url}`,
  ])
    await reliant(line);
  await signIn(box, 'far');
  await reliant('mcp call far headers');
  await box.ok('reliant', 'chat', '-p', 'What does cart.py do?');
  await reliant('stop');
  // Never approved, and it must stay so.
  box.write({ '.reliant/presets/researcher.yaml': 'params:\n  permission: orchestrator\n' });

  const recallId = async () =>
    /recall (\w+)/.exec(await box.ok('reliary', 'wrap', 'sh', '-c', `${NOISY}; pwd | wc -l; ls -a`))[1];
  const ids = [await recallId()]; // Before the project is trusted, it goes to the user's cache.
  await box.ok('reliary', 'trust');
  ids.push(await recallId());
  await box.ok('reliary', 'config', 'exclude', 'vendor/', '--local');
  await box.ok('reliary', 'config', 'maxFileMb', '5');

  const answers = {};
  for (const line of [
    ...[
      'memory',
      'config get mcp.idleSeconds',
      'config get mcp.installScope',
      'preset show reviewer',
      'skill load deploy',
    ].map((each) => `reliant ${each}`),
    ...['gain', 'config', 'callers with_tax', ...ids.map((id) => `recall ${id}`)].map((each) => `reliary ${each}`),
  ])
    answers[line] = await box.ok(...line.split(' '));
  save('in-use', recordingOf(box, answers, { remote: new URL(remote.url).origin, model: model.origin }));
});

/** Kills a command at each of its changes on disk in turn, until one leaves only the first of two files written. */
async function killedHalfway(prepare, args, files) {
  for (let change = 1; change < 50; change++) {
    const box = await prepare();
    const read = () => files.map((file) => (fs.existsSync(path.join(box.project, file)) ? box.read(file) : null));
    const before = read();
    const killer = path.join(REPOSITORY, 'bench', 'endurance', 'kill-at.cjs');
    box.run(process.execPath, ['-r', killer, ...args], { env: { KILL_AT: `${change}` } });
    if (read().filter((text, at) => text !== before[at]).length !== 1) continue;
    return recordingOf(box, Object.fromEntries(files.map((file, at) => [file, before[at]])));
  }
  throw new Error('No kill fell between the two files.');
}

test('a killed fix', async () => {
  async function prepare() {
    const box = releasedBox(CODE);
    await box.ok('reliary', 'trust');
    return box;
  }
  const args = [programOf('reliary'), 'fix', 'rename with_tax to gross'];
  save('killed-fix', await killedHalfway(prepare, args, Object.keys(CODE)));
});

test('a killed edit of the set-up', async () => {
  const prepare = () =>
    releasedBox({ '.gitignore': '.reliant.local/\nreliant.local.md\n', '.reliant/mcp.json': '{ "mcpServers": {} }\n' });
  const args = [programOf('reliant'), ...'mcp add db --env API_KEY=made-up-key -- node db.js'.split(' ')];
  save('killed-edit', await killedHalfway(prepare, args, ['.reliant/mcp.json', '.reliant.local/mcp.json']));
});

test('what its docs show', async () => {
  const textOf = (page) => fs.readFileSync(path.join(CHECKOUT, page), 'utf8');
  const pages = ['README.md', ...fs.readdirSync(path.join(CHECKOUT, 'docs')).map((name) => `docs/${name}`)];
  const examples = {};
  for (const page of pages.filter((each) => each.endsWith('.md') && textOf(each).includes('```console'))) {
    const box = exampleProject(programOf);
    const lines = textOf(page)
      .match(BLOCK)
      .flatMap((block) => [...block.matchAll(COMMAND)]);
    examples[page] = lines.map(([, line, shown]) => ({
      line,
      ...(line.startsWith('cat ') && { shown }),
      status: runExample(box, line, shown).status,
      fields: jsonFieldsOf(box, line),
    }));
  }
  save('docs', {
    commands: commandsIn(textOf('docs/commands.md')),
    tools: await toolsOf(exampleProject(programOf)),
    examples,
  });
}, 300_000);
