// How soon the page can be used, in a Chromium that is already running, with a fresh profile for each round.
// Half of the servers and skills are global and half the project's. Each round starts with no host running, and its
// clock runs from the start of `reliant ui` until the list and the first server's details are painted. Then it types
// in the filter, opens Skills and types again, each timed to the next paint that shows the result. Figures are
// medians. The first round also fills the cache of skill descriptions, and is given on its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { launchChromium } from '../../test/web/chromium.mjs';
import { median, RELIANT, scratchFolder, timeCommand } from '../measure.mjs';

const ROUNDS = 5;

function workspaceWith(serverCount, skillCount) {
  const base = scratchFolder();
  const [home, cwd] = [path.join(base, 'home'), path.join(base, 'project')];
  for (const [half, owner] of [home, cwd].entries()) {
    const numbers = (count) => Array.from({ length: count / 2 }, (_, index) => 2 * index + half);
    for (const number of numbers(skillCount)) {
      const folder = path.join(owner, '.reliant', 'skills', `task-${number}`);
      const frontmatter = `name: task-${number}\ndescription: Carries out routine ${number}. Use when asked for it.`;
      fs.mkdirSync(folder, { recursive: true });
      fs.writeFileSync(path.join(folder, 'SKILL.md'), `---\n${frontmatter}\n---\n${'1. Take a step.\n'.repeat(130)}`);
    }
    const entry = (number) => ({
      command: 'node',
      args: [`${number}.js`],
      env: { API_KEY: `key-of-server-${number}` },
    });
    const mcpServers = Object.fromEntries(numbers(serverCount).map((number) => [`server-${number}`, entry(number)]));
    fs.writeFileSync(path.join(owner, '.reliant', 'mcp.json'), JSON.stringify({ mcpServers }));
  }
  const options = { cwd, env: { PATH: process.env.PATH, HOME: home, USERPROFILE: home } };
  timeCommand([process.execPath, RELIANT, 'trust', '--yes'], options);
  fs.rmSync(path.join(home, '.cache'), { recursive: true, force: true });
  return options;
}

/** Runs in the page: acts, and gives the time until `selector` has been painted with `text` in it. */
async function timeInPage({ hash, filter, selector, text }) {
  const started = performance.now();
  if (hash) location.hash = hash;
  if (filter)
    Object.assign(document.querySelector('[type=search]'), { value: filter }).dispatchEvent(new Event('input'));
  while (!document.querySelector(selector)?.textContent.includes(text)) {
    if (performance.now() - started > 20_000) throw new Error(`${selector} never showed "${text}"`);
    await new Promise(requestAnimationFrame);
  }
  await new Promise((painted) => requestAnimationFrame(() => window.setTimeout(painted)));
  return performance.now() - started;
}

async function round(browser, options) {
  const page = await browser.newPage();
  const started = performance.now();
  const ui = spawn(process.execPath, [RELIANT, 'ui', '--no-open'], options);
  const time = (step) => page.evaluate(timeInPage, step);
  const filterFor = (name) => time({ filter: name, selector: '.browser-list li strong', text: name });
  try {
    await page.goto(String(await once(ui.stdout, 'data')).trim());
    await time({ selector: '.browser-detail', text: 'node 0.js' });
    return {
      'start to servers shown': performance.now() - started,
      'filter servers': await filterFor('server-199'),
      'open Skills': await time({ hash: '#/skills', selector: '.browser-detail', text: 'Take a step' }),
      'filter skills': await filterFor('task-998'),
    };
  } finally {
    await page.close();
    ui.kill();
    timeCommand([process.execPath, RELIANT, 'stop'], options);
  }
}

export default async function page(report) {
  const browser = await launchChromium();
  try {
    for (const [servers, skills, atMost] of [
      [200, 1000, 1000],
      [2000, 10_000],
    ]) {
      const options = workspaceWith(servers, skills);
      await setTimeout(2100); // Files that were just written are not cached.
      const rounds = [];
      while (rounds.length <= ROUNDS) rounds.push(await round(browser, options));
      for (const step of Object.keys(rounds[0])) {
        const [first, ...rest] = rounds.map((times) => times[step]);
        const measure = `${step}, ${servers} servers, ${skills} skills`;
        report({ measure, value: median(rest), unit: 'ms', atMost, detail: `first round ${Math.round(first)} ms` });
      }
    }
  } finally {
    await browser.close();
  }
}
