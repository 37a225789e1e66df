import { expect, test } from 'vitest';
import { guardedServer, mirrorServer } from '../host/remote-servers.ts';
import { eventually, plain } from '../host/support.ts';
import { addRow, choose, expectAccessible, fill, gone, openPage, openTool, press, sees } from './support.ts';

test('the form shows where each value goes, keeps each mask apart, and asks before a secret moves on', async () => {
  const { page, box, dialog, rows, serversIn } = await openPage();
  const stored = () => JSON.parse(box.read('.reliant.local/mcp.json')).storedValues.db;
  const commits = (what) => dialog.getByRole('checkbox', { name: `Commit ${what}` });
  await press(page, 'Add Custom');
  await fill(dialog, 'Name', 'db');
  await fill(dialog, 'Command', 'db --token AAA1 --password BBB2');
  await press(dialog, 'Split this line into a command and arguments');
  for (const pair of ['LOG=debug', 'TEAM=blue-whales', 'PGCODE=hunter2'])
    await addRow(dialog, 'variable', ...pair.split('='));
  const checked = () =>
    Promise.all(['argument 1', 'argument 2', 'LOG', 'TEAM', 'PGCODE'].map((each) => commits(each).isChecked()));
  await eventually(async () => expect(await checked()).toEqual([true, false, true, false, false]));
  await expectAccessible(page);
  await commits('TEAM').check();
  await press(dialog, 'Add server');
  await choose(page.getByRole('group', { name: 'Show scope' }), 'Project');
  await sees(rows, /db\s+Project\s+Idle/);
  expect(serversIn('.reliant').db.env).toEqual({ LOG: 'debug', TEAM: 'blue-whales', PGCODE: '${PGCODE}' });

  await press(page, 'Edit');
  for (let count = 0; count < 2; count++) await press(dialog, 'Remove argument 1');
  await fill(dialog, 'variable 3 name', 'DB_CODE');
  await fill(dialog, 'Command', 'other');
  await press(dialog, 'Save');
  await sees(dialog.getByRole('alert'), 'would go to a new command or address');
  await dialog.getByLabel('Send argument 2, DB_CODE to the changed command').check();
  await press(dialog, 'Save');
  await gone(dialog);
  expect(stored()).toEqual({ DB_PASSWORD: 'BBB2', DB_CODE: 'hunter2' });
  expect(serversIn('.reliant').db).toMatchObject({ command: 'other', args: ['--password', '${DB_PASSWORD}'] });
});

test('the switch and the bin act on the scope that is shown', async () => {
  const docs = { command: 'docs', args: ['--all'], env: { KEY: 'hunter2' } };
  const { page, dialog, detail, readHome, serversIn, site } = await openPage({
    servers: { docs, odd: { command: 'x', args: 'y' } },
  });
  const before = readHome('.reliant/mcp.json');
  await sees(detail, 'The switch acts in every project');
  await choose(detail, 'Configuration');
  await press(detail, 'Override in Project Local');
  await sees(dialog.getByRole('region', { name: 'Inherited' }), /--all[^]*"KEY": "\*\*\*"/);
  await addRow(dialog, 'argument', '--few');
  await press(dialog, 'Save');
  await sees(detail, 'The switch acts for you, in this project');
  await detail.getByRole('switch').uncheck();
  await sees(detail, 'Disabled');
  expect(serversIn('.reliant.local')).toEqual({ docs: { args: ['--few'], enabled: false } });
  await press(detail, 'Remove');
  await sees(dialog, /from Project Local\?[^]*What Global says of it stays/);
  await press(dialog, 'Remove');
  await sees(detail, /docs\s+Global\s+Idle/);
  await press(detail, 'Switch it off only here');
  await sees(detail, /docs\s+Project Local\s+Disabled/);
  expect(readHome('.reliant/mcp.json')).toBe(before);

  await page.goto(`${site.origin}/#/servers?item=missing`);
  await sees(detail, 'missing is not among the servers');
  await page.goto(`${site.origin}/#/servers?item=odd`);
  await press(detail, 'Edit');
  await sees(dialog, '"args" must be a list of strings');
  await press(dialog, 'Save');
  await sees(detail, /odd\s+Global\s+Idle/);
  expect(JSON.parse(readHome('.reliant/mcp.json')).mcpServers.odd.args).toEqual(['y']);
});

test("a tool's form keeps its digits and what was typed, and shows what the tool costs", async () => {
  const { detail, rows } = await openPage({
    servers: { far: { url: (await mirrorServer('sse')).url }, near: plain() },
  });
  await press(detail, 'Start');
  const form = await openTool(detail, 'verbatim');
  await fill(form, 'id', '1234567890123456789');
  await form.getByLabel('Write JSON').click();
  const json = form.getByLabel('Arguments');
  await json.fill((await json.inputValue()).replace('789', '788'));
  for (const tab of ['Log', 'Tools']) await choose(detail, tab);
  await form.getByLabel('Write JSON').click();
  expect(await form.getByLabel('id', { exact: true }).inputValue()).toBe('1234567880123456789');
  await press(form, 'Call');
  await sees(form.getByRole('region', { name: 'Result' }), '"id": 1234567880123456789');
  await sees(detail.locator('summary'), /\d+ bytes · 1 call · 0 failed · median [\d.]+ ms/);
  await sees(rows.first(), /\d+ bytes \(100%\)/);
});

test('a button signs in with OAuth, the token is refreshed, and another signs out', async () => {
  const remote = await guardedServer();
  const browserOptions = { otherSites: ['http://127.0.0.1:'] };
  const { page, detail } = await openPage({ servers: { far: { url: remote.url } }, browserOptions });
  await press(detail, 'Start');
  await sees(detail.getByRole('alert'), 'Press Sign in');
  const opened = page.context().waitForEvent('page');
  await press(detail, 'Sign in');
  await sees((await opened).locator('body'), 'You can close this page');
  await page.bringToFront();
  const form = await openTool(detail, 'headers');
  remote.valid = 'expired';
  await press(form, 'Call');
  await sees(form.getByRole('region', { name: 'Result' }), 'authorization');
  expect([remote.issued, remote.calls]).toEqual([2, 1]);
  await press(detail, 'Sign out');
  await press(detail, 'Start');
  await sees(detail.getByRole('alert'), 'HTTP 401');
});
