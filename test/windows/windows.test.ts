// The packed package in Windows' Node, under Wine. The jobs themselves are in jobs.mjs.
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { PWSH_ENV } from '../integrations/support.ts';
import { REPOSITORY } from '../support/sandbox.ts';
import { launchChromium } from '../web/chromium.mjs';
import { JOBS } from './jobs.mjs';
import { install, onWindows, POWERSHELL, startNode, stopWine } from './wine.mjs';

beforeAll(() => install(REPOSITORY));
afterAll(stopWine);

const start = (name) => startNode([onWindows(path.join(import.meta.dirname, 'jobs.mjs')), name]);

async function resultOf(name) {
  const { status, output } = await start(name).ended;
  expect(status, output).toBe(0);
  return JSON.parse(output);
}

/** The words of each line's first command, as the real PowerShell parses them. A line with an error has none. */
function wordsByPowerShell(lines) {
  const script = `[Console]::In.ReadToEnd() | ConvertFrom-Json | ForEach-Object {
    $errors = $null
    $tree = [Management.Automation.Language.Parser]::ParseInput($_, [ref]$null, [ref]$errors)
    $call = $tree.Find({ $args[0] -is [Management.Automation.Language.CommandAst] }, $true)
    ConvertTo-Json -Compress @(if (-not $errors) { $call.CommandElements.Value })
  }`;
  const options = { input: JSON.stringify(lines), env: { ...process.env, ...PWSH_ENV }, encoding: 'utf8' } as const;
  const printed = execFileSync(POWERSHELL, ['-NoProfile', '-Command', script], options);
  return printed
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

test.each(Object.keys(JOBS).filter((name) => !['page', 'init and uninstall', 'wrap and recall'].includes(name)))(
  '%s',
  async (name) => {
    await resultOf(name);
  },
);

test('wrap and recall, with a last line that PowerShell reads as it is meant', async () => {
  const [words] = wordsByPowerShell((await resultOf('wrap and recall')).lines);
  const program = expect.stringMatching(/^C:\/Rely Tésts\/npm Prefix\/.*\/reliary$/);
  expect(words).toEqual(['node.exe', program, 'recall', expect.anything()]);
});

test('init and uninstall of all agents, with lines that PowerShell reads as they are meant', async () => {
  const { lines, node } = await resultOf('init and uninstall');
  expect(lines.length).toBeGreaterThan(10);
  const script = expect.stringMatching(/^C:\\Rely Tésts\\npm Prefix\\.*\\relia(ry|nt)\.js$/);
  expect(wordsByPowerShell(lines).map((words) => words.slice(0, 3))).toEqual(
    lines.map(() => [node, script, expect.stringMatching(/^(hook|memory)$/)]),
  );
});

test("the page's server shows the project to a browser", async () => {
  const { child, output } = start('page');
  onTestFinished(() => void child.kill());
  await vi.waitFor(() => expect(output()).toContain('http://'), { timeout: 90_000 });
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  await page.goto(/http:\S+/.exec(output())[0]);
  await page.getByRole('link', { name: 'Memory' }).click();
  await page.getByRole('main').getByText('Prices are in €.').waitFor();
});
