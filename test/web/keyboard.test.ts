import { expect, test } from 'vitest';
import { eventually, fixture } from '../host/support.ts';
import { calling, mockModel } from '../support/mock-model.ts';
import { gone, openPage, sees } from './support.ts';

const MOST_TABS = 80;

test.each(['Chromium', 'Firefox'])(
  'in %s, the main jobs can be done by keyboard alone',
  { timeout: 180_000 },
  async (name) => {
    const model = await mockModel([calling('write', { path: 'a.txt', content: 'hello' }), 'All done.']);
    const { page, box, dialog, detail } = await openPage({
      home: { '.reliant/config.yaml': model.config() },
      browserOptions: { inFirefox: name === 'Firefox' },
    });
    const { keyboard } = page;

    /** Tabs towards an element until it has the focus, and presses a key there. */
    async function reach(locator, key?) {
      const element = await locator.elementHandle();
      for (let tabs = 0; tabs < MOST_TABS; tabs++) {
        const way = await element.evaluate((wanted) => wanted.compareDocumentPosition(document.activeElement));
        if (way === 0) return key && keyboard.press(key);
        await keyboard.press(way & 4 ? 'Shift+Tab' : 'Tab');
      }
      throw new Error(`The keyboard cannot reach ${locator}`);
    }
    const use = (within, role, label, key = 'Enter') =>
      reach(within.getByRole(role, { name: label, exact: true }), key);
    const type = async (within, label, text) => (
      await reach(within.getByLabel(label, { exact: true })),
      keyboard.insertText(text)
    );

    await use(page, 'button', 'Add Custom');
    await type(dialog, 'Name', 'demo');
    await type(dialog, 'Command', `"${process.execPath}" "${fixture('plain.mjs')}"`);
    await use(dialog, 'button', 'Split this line into a command and arguments');
    await use(dialog, 'button', 'Add variable');
    await type(dialog, 'variable 1 name', 'CODE');
    await type(dialog, 'variable 1 value', 'hunter2pass');
    await use(dialog, 'button', 'Add server');
    await use(detail, 'button', 'Start');
    await reach(detail.locator('summary', { hasText: 'whoami' }), 'Enter');
    await use(detail, 'button', 'Call');
    await sees(detail.getByRole('region', { name: 'Result' }), '"CODE":"***"');
    await use(detail, 'switch', 'Enabled', 'Space');
    await sees(detail, 'Disabled');
    await use(detail, 'button', 'Remove');
    await use(dialog, 'button', 'Remove');
    await page.getByText('No servers yet').waitFor();

    await use(page, 'link', 'Memory');
    await use(page, 'link', 'Write Project memory');
    await type(page, 'Text of reliant.md', 'Use tabs.');
    await page.getByText('Unsaved changes').waitFor();
    await use(page, 'button', 'Save');
    await gone(page.getByText('Unsaved changes'));
    expect(box.read('reliant.md')).toBe('Use tabs.');

    await use(page, 'link', 'Chat');
    await type(page, 'Message', 'Write a file');
    await eventually(async () => expect(await page.getByRole('button', { name: 'Send' }).isEnabled()).toBe(true));
    await keyboard.press('Enter');
    await use(page, 'button', 'Allow');
    await sees(page.getByRole('log'), 'All done.');
    expect(box.read('a.txt')).toBe('hello');
  },
);
