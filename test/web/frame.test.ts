import { expect, test } from 'vitest';
import { eventually, gateway, plain } from '../host/support.ts';
import { expectAccessible, gone, newPage, openPage, press, sees, serve, serversJson, skill } from './support.ts';

const servers = { alpha: plain(), beta: plain({ label: 'x'.repeat(300) }), gamma: { command: '${UNSET}' } };

test('every view is accessible in the dark and fits a narrow window', async () => {
  const browserOptions = { colorScheme: 'dark', viewport: { width: 340, height: 700 } };
  const project = { '.reliant/mcp.json': serversJson({ delta: plain() }) };
  const { page, rows, detail } = await openPage({ servers, project, browserOptions });
  const overflowing = () =>
    [...document.querySelectorAll('html, main, nav, .scroll, section')]
      .filter((box) => box.scrollWidth > box.clientWidth)
      .map((box) => box.outerHTML.slice(0, 80));
  async function check(text) {
    await sees(page.getByRole('main'), text);
    expect(await page.evaluate(overflowing), text).toEqual([]);
    await expectAccessible(page);
  }

  await check('gamma');
  expect(await detail.isVisible()).toBe(false);
  await rows.nth(1).click();
  await check('not known yet');
  await detail.getByRole('link', { name: 'All servers' }).click();
  await rows.first().waitFor();
  const views = {
    Recommended: 'sqlite',
    Skills: 'skill-authoring',
    Memory: 'Nothing is remembered',
    Presets: 'reviewer',
    Chat: 'No model is configured',
  };
  for (const [name, text] of Object.entries(views)) {
    await page.getByRole('link', { name, exact: true }).click();
    await check(text);
  }
});

test('the keyboard reaches the list and the dialogs, and the theme is kept', async () => {
  const { page, rows, detail, dialog } = await openPage({ servers });
  const focused = page.locator(':focus');
  await rows.first().waitFor();
  await page.keyboard.type('/mm');
  await sees(rows, 'gamma');
  for (const key of ['Backspace', 'Backspace', 'ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  await sees(detail.getByRole('heading').first(), 'beta');
  await page.keyboard.press('Tab');
  expect(await focused.getAttribute('aria-label')).toBe('Details');

  await page.getByRole('button', { name: 'Add Custom' }).press('Enter');
  await dialog.waitFor();
  await page.keyboard.type('a/b');
  expect(await dialog.getByLabel('Name').inputValue()).toBe('a/b');
  await page.keyboard.press('Escape');
  await gone(dialog);
  await sees(focused, 'Add Custom');

  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await press(page, 'Theme: system');
  await press(page, 'Theme: light');
  await page.reload();
  await sees(detail.getByRole('heading').first(), 'beta');
  expect(await background()).not.toBe(light);
});

test('a key counts as soon as the list is there', async () => {
  const { page, rows } = await openPage({ servers });
  await page.addInitScript(() => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector('[type=search]')) return;
      observer.disconnect();
      document.body.dispatchEvent(new KeyboardEvent('keydown', { key: '/', bubbles: true }));
    });
    observer.observe(document, { childList: true, subtree: true });
  });
  await page.reload();
  await rows.first().waitFor();
  expect(await page.evaluate(() => document.activeElement!.ariaLabel)).toBe('Filter servers');
});

test('a tab says when it has no token, no project or no server behind it', async () => {
  const box = gateway();
  const site = await serve(box, { cwd: box.home });
  const page = await newPage(site.origin);
  await page.goto(site.origin);
  await sees(page.getByRole('main'), 'Open the full address');
  await expectAccessible(page);
  await page.goto(site.address);
  await page.getByText('Global scope only').waitFor();
  expect(page.url()).not.toContain(site.token);

  await page.getByRole('link', { name: 'Memory' }).click();
  await page.getByRole('link', { name: 'Write Global memory' }).click();
  await page.getByRole('textbox').fill('Not lost.');
  await site.stop();
  await press(page, 'Save');
  await sees(page.getByRole('alert').first(), 'Run reliant ui again');
  expect(await page.getByRole('textbox').inputValue()).toBe('Not lost.');
});

test('a long list says how much is left, and the filter reaches all of it', async () => {
  const names = Array.from({ length: 250 }, (_, index) => `task-${index + 100}`);
  const project = Object.fromEntries(names.map((name) => [`.reliant/skills/${name}/SKILL.md`, skill(name, 'A task.')]));
  const { page, rows } = await openPage({ project, view: 'Skills' });
  await page.getByLabel('Filter skills').fill('task-349');
  await sees(rows, 'task-349');
  await page.getByLabel('Filter skills').fill('');
  await press(page, 'Show more (52 left)');
  await eventually(async () => expect(await rows.count()).toBe(252));
});
