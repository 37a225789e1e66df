import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { eventually, isAlive, packaged, plain } from '../host/support.ts';
import { APIS, calling, loopback } from '../support/mock-model.ts';
import { farSpelling, tunnelProxy } from '../support/proxy.ts';
import { writeTree } from '../support/sandbox.ts';
import { chatBox } from './support.ts';

const SKILL = '---\nname: deploy\ndescription: How to deploy\n---\nPush the blue button.\n';
const WRITE = calling('write', { path: 'out.txt', content: 'new\n' });
const preset = (params) => JSON.stringify({ params });
const together = (...replies) => ({ calls: replies.flatMap(({ calls }) => calls) });
const containing = (text) => expect.stringContaining(text);
const exists = (box, name) => fs.existsSync(path.join(box.project, name));

function savedFile(box) {
  const name = fs.readdirSync(box.home, { recursive: true }).find((each) => /chats.*\.jsonl$/.test(each));
  return path.join(box.home, name);
}

test.each(APIS)('%s: memory, a skill, bad calls and --continue', async (api) => {
  const box = await chatBox(
    [
      { reasoning: 'A skill fits.', text: 'Looking.', ...calling('skill', { name: 'deploy' }) },
      together(calling('nothing'), calling('view', '{"path": '), calling('view', { file: 'a' })),
      'Push it.',
      'Blue.',
    ],
    {
      api,
      files: { 'reliant.md': 'Use tabs.', 'reliant.local.md': 'Call me Al.', '.reliant/skills/deploy/SKILL.md': SKILL },
      home: { '.reliant/reliant.md': 'Be kind.' },
    },
  );
  expect(await box.chat(['-p', 'Deploy'])).toMatchObject({ status: 0, stdout: 'Looking.\nPush it.\n' });
  const [first] = box.model.requests;
  expect(first.tools).toEqual(['view', 'grep', 'glob', 'edit', 'write', 'shell', 'fetch', 'skill', 'spawn']);
  expect(JSON.stringify(first.body)).toContain('deploy: How to deploy');
  expect(JSON.stringify(first.body)).not.toContain('blue button');

  expect(await box.chat(['--continue', '-p', 'Which?'])).toMatchObject({ status: 0, stdout: 'Blue.\n' });
  const last = box.model.requests.at(-1);
  expect(last.prompts).toEqual(['Deploy', 'Which?']);
  expect(last.results).toEqual(['blue button', 'unavailable tool', 'JSON', 'Wrong arguments'].map(containing));
  expect(JSON.stringify(last.body)).toContain(api === 'openai-compatible' ? 'A skill fits.' : 'signature-1');
  for (const { system } of box.model.requests) expect(system).toContain('Be kind.\n\nUse tabs.\n\nCall me Al.');
});

test('with no terminal it refuses all that needs approval, unless --yes', async () => {
  let fetches = 0;
  const site = await loopback((_, response) => response.end(`page ${++fetches}`));
  const calls = together(
    WRITE,
    calling('shell', { command: 'echo ran> ran.txt' }),
    calling('fetch', { url: site }),
    calling('view', { path: '.env' }),
    calling('files__create_directory', { path: 'made' }),
    calling('files__list_allowed_directories'),
  );
  const box = await chatBox([calls, 'Done', calls, 'Done'], {
    files: { '.env': 'KEY=hunter2' },
    servers: {
      files: { command: process.execPath, args: [packaged('server-filesystem'), '.'], dirScoped: true },
      broken: { command: 'no-such-program' },
    },
  });
  const traces = () => [...['out.txt', 'ran.txt', 'made'].map((name) => exists(box, name)), fetches > 0];

  const refused = await box.chat(['-p', 'Go']);
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining('Refused 5 actions') });
  expect(refused.stderr).toContain('Server "broken"');
  expect(box.results().map((result) => result.includes('did not approve'))).toEqual([
    true,
    true,
    true,
    true,
    true,
    false,
  ]);
  expect(traces()).toEqual([false, false, false, false]);

  const allowed = await box.chat(['-p', 'Go', '--yes', '--json']);
  expect(traces()).toEqual([true, true, true, true]);
  expect(box.results()[3]).toContain('hunter2');
  expect(allowed.stdout).not.toContain('hunter2');
  expect(JSON.parse(allowed.stdout.trim().split('\n').at(-1))).toMatchObject({ type: 'end', outcome: 'done' });
});

test.skipIf(process.platform === 'win32')('a log is compressed, keeps its failure, and can be recalled', async () => {
  const log = Array.from({ length: 600 }, (_, index) => `test case_${index} ... ok\n`).join('');
  const next = ({ results }) =>
    results.length < 2
      ? calling('shell', { command: results[0]?.match(/reliary recall \w+/)[0] ?? 'cd . && sh run.sh' })
      : 'Done';
  const box = await chatBox(next, { files: { log, 'run.sh': 'cat log; echo "error: case_x failed" >&2; exit 3' } });
  await box.chat(['-p', 'Test', '--yes']);
  const [short, whole] = box.results();
  expect(short).toMatch(/^Exit code 3\.\n[^]*error: case_x failed/);
  expect(short.length).toBeLessThan(log.length / 5);
  expect(whole).toContain(log);
});

test('a preset names tools as their server spells them, and the model gets those servers’ instructions', async () => {
  const box = await chatBox([calling('my_db__drop_all'), 'Done'], {
    servers: {
      'my-db': plain({ tools: ['read-row', 'count', 'drop-all'], instructions: 'Count before you read.' }),
      other: plain({ instructions: 'Not for this preset.' }),
    },
    home: { '.reliant/presets/db.yaml': preset({ tools: ['my-db__*', '!my-db__drop-all', '!shel'] }) },
  });
  await box.run(['mcp', 'test']);
  const { stderr } = await box.chat(['-p', 'Go', '--preset', 'db', '--yes']);
  expect(stderr.match(/\S+ names no tool/g)).toEqual(['"!shel" names no tool']);
  const [{ tools, system }] = box.model.requests;
  expect(tools).toEqual(['my_db__read_row', 'my_db__count']);
  expect(box.results()).toEqual([containing('drop_all')]);
  expect(system.match(/# From the server.*\s+.*/g)).toEqual(['# From the server "my-db"\n\nCount before you read.']);
});

test('the model and `fetch` are reached through the proxy, and a bad proxy is named but not quoted', async () => {
  const page = farSpelling(await loopback((_, response) => response.end('A page')));
  const [box, proxy] = [await chatBox([calling('fetch', { url: page }), 'Done']), await tunnelProxy()];
  writeTree(box.home, { '.reliant/config.yaml': farSpelling(box.model.config()) });
  expect(await box.chat(['-p', 'Go', '--yes'], { HTTP_PROXY: proxy.address })).toMatchObject({ status: 0 });
  expect(box.results()).toEqual(['A page']);
  expect(new Set(proxy.ports)).toEqual(new Set([box.model.origin, page].map((url) => new URL(url).port)));

  const { status, stderr } = await box.chat(['-p', 'Go'], { HTTP_PROXY: 'http://me:hunter2@' });
  expect([status, stderr]).toEqual([1, containing('HTTP_PROXY is not an address')]);
  expect(stderr).not.toContain('hunter2');
});

test('a prompt may be piped in, and escapes in the answer stay text', async () => {
  const box = await chatBox(['\x1b[2Jhi']);
  const running = box.startChat([]);
  running.child.stdin.end(Buffer.from('\uFEFFGrüße', 'utf16le'));
  expect((await running.ended).stdout).toBe('\\u{1b}[2Jhi\n');
  expect(box.model.requests[0].prompts).toEqual(['Grüße']);
});

test('a cut stream fails the command and writes nothing', async () => {
  const box = await chatBox([{ text: 'Half', ...WRITE, cut: 'end' }], { api: 'anthropic' });
  expect(await box.chat(['-p', 'Go', '--yes'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('broke off'),
  });
  expect(exists(box, 'out.txt')).toBe(false);
});

describe('presets', () => {
  test('set the prompt, tools, model and temperature, and stay with a saved chat', async () => {
    const params = {
      permission: 'readonly',
      system_prompt: 'Only look.',
      tools: ['tag:search', 'write'],
      temperature: 0.3,
    };
    const box = await chatBox(['Hi', WRITE, 'No'], {
      files: {
        '.reliant/presets/look.yaml': preset({ ...params, model: { tags: ['cheap'] }, spawn_presets: ['general'] }),
      },
    });
    const models = { default: 'mock/large', cheap: 'mock/small' };
    writeTree(box.home, { '.reliant/config.yaml': box.model.config(undefined, { models }) });
    await box.chat(['-p', 'Hello', '--preset', 'look']);
    await box.chat(['-c', '-p', 'Write', '--yes']);
    expect(box.model.requests.at(-1)).toMatchObject({
      system: expect.stringMatching(/^Only look\./),
      tools: ['grep', 'glob'],
      body: { model: 'small', temperature: 0.3 },
    });
    expect(exists(box, 'out.txt')).toBe(false);
  });

  test('an untrusted project cannot widen one', async () => {
    const box = await chatBox([WRITE, 'No'], {
      files: { '.reliant/presets/reviewer.yaml': preset({ permission: 'orchestrator' }) },
    });
    const { stderr } = await box.chat(['-p', 'Review', '--preset', 'reviewer', '--yes']);
    expect(box.model.requests[0].tools).toEqual(['view', 'grep', 'glob', 'skill']);
    expect([exists(box, 'out.txt'), stderr]).toEqual([false, expect.stringContaining('preset "reviewer"')]);
  });

  test('a sub-agent has memory, a context of its own and no more rights than its parent', async () => {
    const spawn = calling('spawn', { preset: 'general', task: 'Do it' });
    const box = await chatBox(
      [spawn, together(WRITE, calling('shell', { command: 'echo' })), 'My report', 'All done'],
      {
        files: {
          'reliant.md': 'Use tabs.',
          '.reliant/presets/boss.yaml': preset({ tools: ['view', 'write'], spawn_presets: ['general'] }),
        },
      },
    );
    expect(await box.chat(['-p', 'Go', '--preset', 'boss'])).toMatchObject({ status: 2, stdout: 'All done\n' });
    expect(box.model.requests[2]).toMatchObject({
      system: expect.stringContaining('Use tabs.'),
      prompts: ['Do it'],
      tools: ['view', 'write'],
      results: ['did not approve', 'unavailable tool'].map(containing),
    });
    expect(box.results()).toEqual(['My report']);
  });

  test('sub-agents nest three deep, and share the step limit', async () => {
    const box = await chatBox(() => calling('spawn', { preset: 'self', task: 'Again' }), {
      files: { '.reliant/presets/self.yaml': preset({ spawn_presets: ['self'] }) },
    });
    const { status, stderr } = await box.chat(['-p', 'Go', '--preset', 'self', '--max-steps', '5']);
    expect([status, stderr]).toEqual([1, expect.stringContaining('limit of 5 steps')]);
    expect(box.model.requests.map(({ tools }) => tools.includes('spawn'))).toEqual([true, true, true, false, false]);
  });
});

describe('saved chats', () => {
  test('are private, listed, and outlast a line that was cut short', async () => {
    const box = await chatBox(['One', 'Two', 'Three']);
    expect((await box.chat(['--continue', '-p', 'Hi'])).stderr).toContain('no saved chat');
    await box.chat(['-p', 'First\nquestion']);
    const file = savedFile(box);
    if (process.platform !== 'win32') expect(fs.statSync(file).mode & 0o777).toBe(0o600);
    const [{ id, title }] = JSON.parse((await box.chat(['--list', '--json'])).stdout);
    expect(title).toBe('First question');

    fs.appendFileSync(file, '\n{"preset":"gen');
    await box.chat(['--continue', id, '-p', 'Second']);
    await box.chat(['--continue', '-p', 'Third']);
    expect(box.model.requests.at(-1).prompts).toEqual(['First\nquestion', 'Second', 'Third']);
    expect((await box.chat(['--continue', '../x', '-p', 'Hi'])).stderr).toContain('no saved chat');
  });

  test('version 1 opens, and a later version is left alone', async () => {
    const box = await chatBox(['One', 'Two']);
    await box.chat(['-p', 'Hello']);
    const entry = '{"preset":"reviewer","messages":[{"role":"user","content":"Old"}],"events":[]}';
    fs.writeFileSync(savedFile(box), `{"version":2,"title":"Old"}\n${entry}`);
    expect(await box.chat(['-c', '-p', 'New'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('newer release'),
    });
    fs.writeFileSync(savedFile(box), `{"version":1,"title":"Old"}\n${entry}`);
    await box.chat(['-c', '-p', 'New']);
    expect(box.model.requests.at(-1).prompts).toEqual(['Old', 'New']);
  });
});

test.skipIf(process.platform === 'win32')('Ctrl-C ends the command that runs, and the chat can go on', async () => {
  const sleep = calling('shell', { command: 'echo begun; sleep 60 & echo "$! [$OPENAI_API_KEY]" > pid; wait' });
  const box = await chatBox([together(sleep, WRITE), 'Fine']);
  const running = box.startChat(['-p', 'Go', '--yes'], { OPENAI_API_KEY: 'secret' });
  await eventually(() => expect(box.read('pid')).toMatch(/^\d+ \[\]\n/));
  running.child.kill('SIGINT');
  expect((await running.ended).status).toBe(130);
  expect([isAlive(Number.parseInt(box.read('pid'))), exists(box, 'out.txt')]).toEqual([false, false]);
  await box.chat(['-c', '-p', 'And now?']);
  expect(box.results()).toEqual([
    'The user stopped this before it finished.\nbegun\n',
    'The user stopped this before it finished.',
  ]);
});

test.runIf(process.platform === 'linux')('on a terminal it asks, stops on Ctrl-C and takes a paste whole', async () => {
  const write = (name) => calling('write', { path: name, content: 'text\n' });
  const box = await chatBox([
    together(write('no'), write('yes'), write('always'), write('unasked'), calling('shell', { command: 'touch ran' })),
    { text: 'On and on', cut: 'hang' },
    'Bye now',
  ]);
  const { type, ended } = box.terminal();
  await type('Go\r', '> ');
  for (const answer of ['\r', 'y\r', 'a\r']) await type(answer, '[a]lways for file changes: ');
  await type('\x03', 'Run a command? [y]es, [N]o: ');
  await type('Talk\r', '> ');
  await type('\x03', 'On and on');
  await type('two\rlines\r', '> ');
  await type('', 'Bye now');
  await type('\x04', '> ');
  const { status, stdout } = await ended;
  expect([status, stdout]).toEqual([0, expect.stringContaining('│ touch ran')]);
  expect(['no', 'yes', 'always', 'unasked', 'ran'].filter((name) => exists(box, name))).toEqual([
    'yes',
    'always',
    'unasked',
  ]);
  expect(box.model.requests.at(-1).prompts).toEqual(['Go', 'Talk', 'two\nlines']);
});
