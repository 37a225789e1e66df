import { expect, test } from 'vitest';
import { eventually, fixture, isAlive, plain } from '../host/support.ts';
import {
  addRow,
  choose,
  expectAccessible,
  fill,
  gone,
  MARKUP,
  openPage,
  openTool,
  press,
  sees,
  serversJson,
  skill,
  traffic,
} from './support.ts';

const SECRET = 'sk-live-0123456789abcdefghij';

test('a custom server is added, started, restarted, disabled and removed', async () => {
  const { page, box, dialog, detail, serversIn } = await openPage();
  await page.getByText('No servers yet').waitFor();
  await press(page, 'Add Custom');
  await fill(dialog, 'Name', 'my tools');
  await fill(dialog, 'Command', `"${process.execPath}" "${fixture('plain.mjs')}"`);
  await press(dialog, 'Split this line into a command and arguments');
  await addRow(dialog, 'variable', 'API_TOKEN', SECRET);
  await dialog.getByLabel('Run one process for each project').check();
  await dialog.getByText('More options').click();
  await addRow(dialog, 'file', 'go.mod');
  await fill(dialog, 'Call timeout in seconds', 'soon');
  await press(dialog, 'Add server');
  await sees(dialog.getByRole('alert'), 'must be a number of seconds');
  await expectAccessible(page);
  await fill(dialog, 'Call timeout in seconds', '30');
  await press(dialog, 'Add server');

  await sees(detail, 'Not for this project');
  expect(serversIn('.reliant')['my tools']).toEqual({
    command: process.execPath,
    args: [fixture('plain.mjs')],
    env: { API_TOKEN: '${API_TOKEN}' },
    dirScoped: true,
    requiresFiles: ['go.mod'],
    timeoutSeconds: 30,
  });
  expect(box.read('.reliant.local/mcp.json')).toContain(SECRET);
  expect(box.read('.gitignore')).toContain('.reliant.local/');

  box.write({ 'go.mod': '' });
  await press(detail, 'Start');
  const pid = async () => Number(await detail.getByRole('table').getByRole('cell').nth(1).innerText());
  await sees(detail, /Running[^]*whoami/);
  const first = await pid();
  await press(detail, 'Restart');
  await eventually(async () => expect(await pid()).not.toBe(first));
  expect(isAlive(first)).toBe(false);

  await detail.getByRole('switch').uncheck();
  await sees(detail, 'Disabled');
  expect((await box.listed('my tools')).state).toBe('disabled');
  await press(detail, 'Remove');
  await press(dialog, 'Remove');
  await page.getByText('No servers yet').waitFor();
  expect(serversIn('.reliant')).toEqual({});
  expect(box.read('.reliant.local/mcp.json')).not.toContain(SECRET);
});

test('an edit changes only what was touched, and never a file that changed meanwhile', async () => {
  const entry = { command: 'docs', args: ['-e', 'one\ntwo', ''], env: { TOKEN: SECRET }, theirs: 1, enabled: false };
  const { page, box, dialog, detail, rows, readHome, serversIn } = await openPage({ servers: { docs: entry } });
  const saved = () => JSON.parse(readHome('.reliant/mcp.json')).mcpServers;
  await press(detail, 'Edit');
  expect(await dialog.getByLabel('variable 1 value').inputValue()).toBe('***');
  await addRow(dialog, 'variable', 'LEVEL', 'debug');
  box.configure({ docs: { ...entry, command: 'by-hand' } });
  await press(dialog, 'Save');
  await sees(dialog.getByRole('alert'), 'changed on disk');
  expect(saved().docs).toEqual({ ...entry, command: 'by-hand' });

  await press(dialog, 'Reload the entry');
  await gone(dialog.getByLabel('variable 2 name'));
  await addRow(dialog, 'variable', 'LEVEL', 'debug');
  await press(dialog, 'Save');
  await gone(dialog);
  expect(saved().docs).toEqual({ ...entry, command: 'by-hand', env: { TOKEN: SECRET, LEVEL: 'debug' } });

  await choose(detail, 'Configuration');
  await press(detail, 'Override in Project Local');
  await addRow(dialog, 'variable', 'LEVEL', 'warn');
  await press(dialog, 'Save');
  await sees(rows.first(), /Project Local[^]*overrides Global/);
  expect(serversIn('.reliant.local')).toEqual({ docs: { env: { LEVEL: 'warn' } } });
  await expectAccessible(page);

  await press(page, 'Add Custom');
  await fill(dialog, 'Name', 'docs');
  await choose(dialog, 'Global');
  await choose(dialog, 'SSE');
  await fill(dialog, 'URL', 'https://docs.invalid/events');
  await addRow(dialog, 'header', 'X-Team', '${TEAM}');
  await press(dialog, 'Add server');
  await sees(dialog.getByRole('alert'), 'has a server "docs" already');
  await fill(dialog, 'Name', 'remote');
  await press(dialog, 'Add server');
  await sees(detail, /remote[^]*TEAM/);
  expect(saved().remote).toEqual({ type: 'sse', url: 'https://docs.invalid/events', headers: { 'X-Team': '${TEAM}' } });
});

test('a tool is called from a form made from its schema', async () => {
  const properties = {
    title: { type: 'string', description: MARKUP },
    id: { type: 'string' },
    count: { anyOf: [{ type: 'integer' }, { type: 'null' }] },
    level: { $ref: '#/$defs/Level' },
    urgent: { type: 'boolean' },
    tags: { type: 'array' },
    unused: { type: 'string', default: 'usual' },
  };
  const inputSchema = { type: 'object', properties, required: ['title'], $defs: { Level: { enum: ['low', 2] } } };
  const tools = [{ name: 'echo', description: MARKUP, inputSchema }, 'sleep', 'reply'];
  const { page, box, detail } = await openPage({ servers: { demo: plain({ tools, journal: 'JOURNAL' }) } });
  await press(detail, 'Start');
  const echo = await openTool(detail, 'echo');
  await fill(echo, 'title', MARKUP);
  await fill(echo, 'id', '007');
  await fill(echo, 'count', '3');
  await echo.getByLabel('level').selectOption('2');
  await echo.getByLabel('urgent').selectOption('false');
  await fill(echo, 'tags', '[a');
  await press(echo, 'Call');
  await sees(echo.getByRole('alert'), 'tags must be JSON');
  await fill(echo, 'tags', '["a"]');
  await press(echo, 'Call');
  const echoed = JSON.parse(await echo.getByRole('region', { name: 'Result' }).locator('pre').innerText());
  expect(echoed).toEqual({ title: MARKUP, id: '007', count: 3, level: 2, urgent: false, tags: ['a'] });
  expect(await detail.locator('img, script').count()).toBe(0);
  await expectAccessible(page);

  async function callWith(name, args) {
    const form = await openTool(detail, name);
    await form.getByLabel('Write JSON').click();
    await fill(form, 'Arguments', JSON.stringify(args));
    await press(form, 'Call');
    return form;
  }
  const sleep = await callWith('sleep', { ms: 60_000, every: 100 });
  await sees(sleep, / of 60000/);
  await press(sleep, 'Cancel');
  await eventually(() => expect(box.journal('cancelled')).toHaveLength(1));

  const data = 'R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==';
  const reply = await callWith('reply', { isError: true, content: [{ type: 'image', mimeType: 'image/gif', data }] });
  await sees(reply, 'The call failed');
  await eventually(async () => expect(await reply.locator('img').evaluate((image) => image.naturalWidth)).toBe(1));
});

test('processes, errors and the log are live, and no secret reaches the browser', async () => {
  const env = { API_TOKEN: SECRET, PASSWORD: '${FROM_SHELL}' };
  const shell = { FROM_SHELL: 'pass"word-from-the-shell' };
  const { page, box, detail, rows } = await openPage({
    servers: { demo: plain({}, { env, dirScoped: true }) },
    env: shell,
  });
  const received = await traffic(page);
  await sees(detail, 'Idle');
  const elsewhere = box.otherProject('elsewhere');
  await box.run(['mcp', 'call', 'demo', 'echo'], { cwd: elsewhere, env: { ...box.env, ...shell } });
  await sees(detail.getByRole('table'), elsewhere);

  await press(detail, 'Start');
  await sees(detail.getByRole('table'), box.project);
  await press(await openTool(detail, 'whoami'), 'Call');
  await sees(detail, /"API_TOKEN":"\*\*\*".*"PASSWORD":"\*\*\*"/);
  await press(await openTool(detail, 'crash'), 'Call');
  await sees(detail.getByRole('alert'), 'the disk is on fire ***');
  await sees(rows.first(), 'Failed');
  await choose(detail, 'Log');
  await sees(detail.getByRole('log'), 'the disk is on fire ***');
  await press(detail, 'Edit');
  await page.getByLabel('variable 2 value').waitFor();
  expect(received()).toContain('the disk is on fire');
  expect(received()).not.toMatch(/sk-live|word-from-the-shell/);
});

test("a project's entries start only once they are approved as they were shown", async () => {
  const [one, two] = ['one', 'two'].map((label) => plain({ label }));
  const project = { '.reliant/mcp.json': serversJson({ one, two, three: { command: 'echo', args: ['\u202Eab'] } }) };
  const { page, box, dialog, detail, rows } = await openPage({ project });
  await sees(detail, /Needs approval[^]*Press Review/);
  expect(await detail.getByRole('button', { name: 'Start' }).count()).toBe(0);
  await press(page, 'Review');
  await sees(dialog, String.raw`runs echo "\u{202e}ab"`);
  await expectAccessible(page);
  await dialog.getByLabel('server three').uncheck();
  box.write({ '.reliant/mcp.json': serversJson({ one, two: { command: 'swapped' }, three: { command: 'echo' } }) });
  await press(dialog, 'Approve 2');
  await page.getByText('Approved 1 entry, as shown. 1 has changed since').waitFor();
  await sees(rows.first(), 'Idle');
  await page.getByText('2 entries of this project wait').waitFor();
  expect((await box.listed('two')).state).toBe('waiting');
});

test('a broken file is named, hides no other scope and is never overwritten', async () => {
  const broken = '{"mcpServers": {';
  const { page, box, dialog, rows } = await openPage({
    servers: { demo: plain() },
    project: { '.reliant/mcp.json': broken },
  });
  await sees(page.getByRole('alert'), /\.reliant.mcp\.json/);
  await sees(rows.first(), 'demo');
  await press(page, 'Add Custom');
  await fill(dialog, 'Name', 'new');
  await fill(dialog, 'Command', 'new');
  await page.keyboard.press('Enter');
  await sees(dialog.getByRole('alert'), 'Nothing was changed');
  expect(box.read('.reliant/mcp.json')).toBe(broken);
});

test('an install asks for its scope, its token and what to overwrite, and can remember the scope', async () => {
  const own = { '.reliant.local/skills/reliary/SKILL.md': skill('reliary', 'My own.') };
  const { page, box, dialog, detail, serversIn } = await openPage({ project: own, view: 'Recommended' });
  const install = (name) => press(page.getByRole('listitem', { name, exact: true }), 'Install');
  await install('github');
  await fill(dialog, 'GITHUB_TOKEN', SECRET);
  await press(dialog, 'Install');
  await sees(dialog, 'GITHUB_TOKEN stays on this machine');
  expect(box.read('.reliant/mcp.json')).not.toContain(SECRET);
  await press(dialog, 'Done');
  await expectAccessible(page);

  await install('reliary');
  await choose(dialog, 'Project Local');
  await dialog.getByLabel('Remember this choice').check();
  await press(dialog, 'Install');
  await dialog.getByLabel('Overwrite the skill reliary').check();
  expect(serversIn('.reliant.local').reliary).toBeUndefined();
  await press(dialog, 'Continue');
  await sees(dialog, /installed\s+server reliary[^]*overwritten\s+skill reliary/);
  expect(box.read('.reliant.local/skills/reliary/SKILL.md')).not.toContain('My own.');
  await press(dialog, 'Done');

  await page.getByText('One click installs to Project Local').waitFor();
  await install('memory');
  await dialog.getByRole('link', { name: 'Open server' }).click();
  await sees(detail, /memory\s+Project Local/);
  expect(Object.keys(serversIn('.reliant.local'))).toEqual(['reliary', 'memory']);
});
