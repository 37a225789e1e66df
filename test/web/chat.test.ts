import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { maskingPieces } from '../../src/web/api/masked-stream.ts';
import { maskText } from '../../src/workspace/servers/secrets.ts';
import { plain } from '../host/support.ts';
import { calling, mockModel } from '../support/mock-model.ts';
import { expectAccessible, fill, gone, MARKUP, openPage, press, sees, traffic } from './support.ts';

const SECRET = 'sk-live-0123456789abcdefghij';

async function openChat(script, options = {}) {
  const model = await mockModel(script);
  const opened = await openPage({
    view: 'Chat',
    home: { '.reliant/config.yaml': model.config('anthropic') },
    ...options,
  });
  const { page } = opened;
  async function say(text) {
    await fill(page, 'Message', text);
    await press(page, 'Send');
  }
  return {
    ...opened,
    model,
    say,
    log: page.getByRole('log'),
    question: page.getByRole('region', { name: 'Approval' }),
  };
}

test('a chat asks before it writes, is saved, and goes on in the terminal and back', async () => {
  const write = (file) => calling('write', { path: file, content: 'hello\n' });
  const script = [write('no.txt'), write('yes.txt'), `**Done.** ${MARKUP}`, 'From the terminal.', 'Back again.'];
  const { page, box, model, say, log, question, rows, dialog } = await openChat(script, {
    project: { 'reliant.md': 'Use tabs.' },
  });
  await say('Write a file');
  await sees(question, /Create no\.txt\s+\+ hello/);
  await expectAccessible(page);
  await press(question, 'Refuse');
  await sees(question, 'Create yes.txt');
  await question.getByRole('button', { name: 'Allow' }).dispatchEvent('click', { detail: 2 });
  await page.getByRole('link', { name: 'Memory' }).click();
  await page.getByText('A chat waits for your approval.').waitFor();
  await page.getByRole('link', { name: 'Chat', exact: true }).click();
  await sees(rows, 'Waits for you');
  await sees(log, 'refused');
  await press(question, 'Allow');
  await sees(log, '3 steps');
  await sees(log, `Done. ${MARKUP}`);
  expect([fs.existsSync(path.join(box.project, 'no.txt')), box.read('yes.txt')]).toEqual([false, 'hello\n']);
  expect(model.requests[0].system).toContain('Use tabs.');

  await box.run(['chat', '--continue', '-p', 'And then?']);
  await page.reload();
  await sees(log, /Write a file[^]*yes\.txt[^]*From the terminal\./);
  await say('Once more');
  await sees(log, /Back again\.\s+1 step/);
  expect(model.requests.at(-1).prompts).toEqual(['Write a file', 'And then?', 'Once more']);

  await gone(page.getByRole('button', { name: 'Stop' }));
  await press(page, 'Delete chat');
  await press(dialog, 'Delete');
  await gone(rows);
  await page.goBack();
  await page.getByRole('link', { name: 'Chat', exact: true }).click();
  expect(await log.innerText()).not.toContain('Write a file');
});

test('text shows as it streams, a stop or a failure ends only that prompt, and the preset counts', async () => {
  const script = [
    { text: 'Half of it', cut: 'hang' },
    { status: 401, message: 'Bad key' },
    'Whole.',
    calling('shell', { command: 'echo hi' }),
  ];
  const { page, site, model, say, log, question } = await openChat(script);
  await page.getByLabel('Preset').selectOption('reviewer');
  for (const name of ['Memory', 'Chat']) await page.getByRole('link', { name, exact: true }).click();
  await say('One');
  await sees(log, 'Half of it');
  await page.getByRole('button', { name: 'Stop' }).dispatchEvent('click', { detail: 2 });
  expect([await page.getByLabel('Preset').isDisabled(), await log.innerText()]).toEqual([
    true,
    expect.stringContaining('Working'),
  ]);
  await press(page, 'Stop');
  await sees(log, 'Stopped.');
  await say('Two');
  await sees(log.getByRole('alert'), 'HTTP 401: Bad key');
  await say('Three');
  await sees(log, 'Whole.');
  for (const { tools } of model.requests) expect(tools).not.toContain('write');

  await page.getByLabel('Preset').selectOption('general');
  await say('Four');
  await sees(question, 'echo hi');
  expect(await site.stop()).toBe(process.platform === 'win32' ? null : 0);
});

test("no server's secret reaches the browser through a tool or the model's own words", async () => {
  const script = [calling('demo__whoami'), `The token is ${SECRET}, it says.`];
  const { page, model, say, log, question } = await openChat(script, {
    servers: { demo: plain({}, { env: { API_TOKEN: SECRET } }) },
  });
  const received = await traffic(page);
  await say('Who are you?');
  await press(question, 'Allow');
  await sees(log, 'The token is ***, it says.');
  await gone(page.getByRole('button', { name: 'Stop' }));
  expect(model.requests[1].results[0]).toContain('API_TOKEN');
  expect(received()).toContain('API_TOKEN');
  expect(received()).not.toMatch(/sk-live|0123456/);
});

test('the work goes on through a reload, and a second tab can answer and stop it', async () => {
  const script = [calling('shell', { command: 'echo postgres-db' }), { text: 'Half of it', cut: 'hang' }];
  const { page, site, model, say, log, question } = await openChat(script, {
    servers: { db: plain({}, { env: { PASSWORD: 'postgres-db' } }) },
  });
  await say('Go');
  await question.waitFor();
  await page.reload();
  await sees(question, /echo postgres-db[^]*one of your secrets/);
  const second = await page.context().newPage();
  await second.goto(page.url());
  await press(second, 'Allow');
  await sees(log, /shell[^]*Half of it/);
  await fill(second, 'Message', 'Half typed');
  await second.getByRole('button', { name: 'Stop' }).click();
  await second.getByRole('button', { name: 'Send' }).dispatchEvent('click', { detail: 2 });
  await sees(log, 'Stopped.');
  await second.goto(`${site.origin}/#/chat`);
  await second.getByText('Try your set-up').waitFor();
  expect([model.requests.length, await second.getByLabel('Message').inputValue()]).toEqual([2, '']);
});

test('text in pieces is masked as the whole would be, however it is cut', () => {
  const word = (minLength) => fc.string({ unit: fc.constantFrom('a', 'b', 'c'), minLength, maxLength: 5 });
  const property = fc.property(fc.array(word(1)), fc.array(word(2), { maxLength: 3 }), (pieces, secrets) => {
    const sent = [];
    const emit = maskingPieces((event) => sent.push(event.text ?? ''), secrets);
    for (const text of pieces) emit({ type: 'text', text });
    emit({ type: 'end' });
    expect(sent.join('')).toBe(maskText(pieces.join(''), secrets));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
