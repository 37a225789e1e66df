import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import readline from 'node:readline';
import axe from 'axe-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { eventually, gateway } from '../host/support.ts';
import { binOf, writeTree } from '../support/sandbox.ts';
import { launchChromium } from './chromium.mjs';
import { launchFirefox } from './firefox.mjs';

export const skill = (name, description, body = 'Do it.') =>
  `---\nname: ${name}\ndescription: ${description}\n---\n${body}\n`;
export const serversJson = (mcpServers) => JSON.stringify({ mcpServers });
/** If it ever became markup, it would throw. */
export const MARKUP = '<img src=x onerror="throw 1"><script>throw 2</script>';

/** Runs `reliant ui` until the test ends. */
export async function serve(box, { args = ['--no-open'], env = {}, cwd = box.project } = {}) {
  const child = spawn(process.execPath, [binOf('reliant'), 'ui', ...args], { cwd, env: { ...box.env, ...env } });
  const ended = once(child, 'exit');
  const stop = async () => (child.kill(), (await ended)[0]);
  onTestFinished(async () => void (await stop()));
  let complaints = '';
  child.stderr.on('data', (chunk) => (complaints += chunk));
  const [address] = await Promise.race([once(readline.createInterface({ input: child.stdout }), 'line'), ended]);
  if (typeof address !== 'string') throw new Error(complaints);
  const { origin, port, hash } = new URL(address);
  return { address, origin, port: Number(port), token: hash.replace('#token=', ''), stop };
}

const browsers = {};
afterAll(() => Promise.all(Object.values(browsers).map(async (browser) => (await browser).close())));

/** A fresh browser profile. The test fails if the page throws, breaks its content policy or asks any other site. */
export async function newPage(origin, { inFirefox = false, otherSites = [], ...options } = {}) {
  const browser = await (inFirefox ? (browsers.firefox ??= launchFirefox()) : (browsers.chromium ??= launchChromium()));
  const context = await browser.newContext({
    reducedMotion: 'reduce',
    ...options,
  });
  const faults = [];
  context.setDefaultTimeout(20_000);
  context.on('weberror', (fault) => faults.push(fault.error().stack));
  context.on('console', (message) => /Content Security|Trusted/.test(message.text()) && faults.push(message.text()));
  context.on(
    'request',
    (request) => [origin, ...otherSites].some((site) => request.url().startsWith(site)) || faults.push(request.url()),
  );
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  return context.newPage();
}

/** The page of a throw-away project, open in a browser. */
export async function openPage({
  servers = {},
  home = {},
  project = {},
  view = '',
  env = {},
  browserOptions = {},
} = {}) {
  const box = gateway(servers);
  writeTree(box.home, home);
  box.write(project);
  const site = await serve(box, { env });
  const page = await newPage(site.origin, browserOptions);
  await page.goto(site.address);
  if (view) await page.getByRole('link', { name: view, exact: true }).click();
  const dialog = page.getByRole('dialog');
  return {
    box,
    site,
    page,
    dialog,
    detail: page.getByRole('region', { name: 'Details' }),
    rows: page.getByRole('region', { name: /^List of/ }).getByRole('link'),
    readHome: (name) => fs.readFileSync(path.join(box.home, name), 'utf8'),
    serversIn: (folder) => JSON.parse(box.read(`${folder}/mcp.json`)).mcpServers,
  };
}

export async function addRow(dialog, item, ...values) {
  await press(dialog, `Add ${item}`);
  for (const [index, value] of values.entries()) {
    await dialog
      .getByRole('textbox', { name: item })
      .nth(index - values.length)
      .fill(value);
  }
}

export async function openTool(detail, name) {
  await detail.locator('summary code').getByText(name, { exact: true }).click();
  return detail.getByRole('form', { name: `Call ${name}` });
}

export const press = (within, name) => within.getByRole('button', { name, exact: true }).click();
export const choose = (within, name) => within.getByRole('radio', { name }).check();
export const fill = (within, label, text) => within.getByLabel(label, { exact: true }).fill(text);

/** Waits until the element shows the text. */
export const sees = (locator, text) => eventually(async () => expect(await locator.innerText()).toMatch(text));
export const gone = (locator) => locator.waitFor({ state: 'detached' });

/** Every rule of axe-core that is on by default: WCAG 2 A and AA, and its best practices. */
export async function expectAccessible(page) {
  if (await page.evaluate('!window.axe')) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(`axe.run({ resultTypes: ['violations'], preload: false })`);
  expect(
    violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
  ).toEqual([]);
}

/** Records all that the page receives from now on. */
export async function traffic(page) {
  let received = '';
  await page.exposeFunction('record', (text) => (received += text));
  await page.evaluate(() => {
    const original = fetch;
    window.fetch = async (...args) => {
      const response = await original(...args);
      response
        .clone()
        .text()
        .then(window.record, () => {});
      return response;
    };
  });
  return () => received;
}
