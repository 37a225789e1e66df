import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { RELIANT, RELIARY, scratchFolder } from '../measure.mjs';
import { seeded } from './random.mjs';

const KILL_AT = path.join(import.meta.dirname, 'kill-at.cjs');
/** The lock of a killed process lapses after five seconds, so the trials that meet one wait side by side. */
const LANES = 10;
const HANG_MS = 120_000;

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** A throw-away home and project. */
class Site {
  constructor(base, files) {
    this.base = fs.mkdtempSync(path.join(base, 'site-'));
    this.project = path.join(this.base, 'project');
    fs.mkdirSync(path.join(this.project, '.git'), { recursive: true });
    fs.mkdirSync(path.join(this.base, 'home'));
    this.write(files);
  }

  write(files) {
    for (const [name, text] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(path.join(this.project, name)), { recursive: true });
      fs.writeFileSync(path.join(this.project, name), text);
    }
  }

  /** Every file of the project but the index's own. */
  files() {
    const names = fs.readdirSync(this.project, { recursive: true }).filter((name) => !name.startsWith('.reliary'));
    const paths = names.map((name) => [name, path.join(this.project, name)]);
    return Object.fromEntries(
      paths.flatMap(([name, file]) => (fs.statSync(file).isFile() ? [[name, fs.readFileSync(file, 'utf8')]] : [])),
    );
  }

  run(args, { timeout = HANG_MS, env } = {}) {
    const home = path.join(this.base, 'home');
    const options = {
      cwd: this.project,
      timeout,
      killSignal: 'SIGKILL',
      env: { PATH: process.env.PATH, HOME: home, ...env },
    };
    const started = performance.now();
    return new Promise((resolve) =>
      execFile(process.execPath, args, options, (error, stdout, stderr) =>
        resolve({
          ok: !error,
          wasKilled: error?.signal === 'SIGKILL',
          stdout,
          stderr,
          ms: performance.now() - started,
        }),
      ),
    );
  }

  async runWhole(args) {
    const result = await this.run(args);
    if (!result.ok) throw new Error(`${args.join(' ')}: ${result.stderr}`);
    return result;
  }

  countChanges = async (args) =>
    Number(/changes: (\d+)/.exec((await this.runWhole(['-r', KILL_AT, ...args])).stderr)[1]);
  killAt = (change, args) => this.run(['-r', KILL_AT, ...args], { env: { KILL_AT: change } });
}

class Tally {
  kills = 0;
  /** Trials after which a file of the user's held neither its old nor its new content. */
  lost = [];
  /** Trials after which the next run failed, answered wrongly or left something behind. */
  unrecovered = [];
}

const differing = (a, b) => Object.keys({ ...a, ...b }).filter((name) => a[name] !== b[name]);

/** SQLite writes where no preload can count, so these kills come by the clock: in builds and in updates by turns. */
export async function killIndexing(count) {
  const [random, tally] = [seeded(1), new Tally()];
  const FILES = 120;
  const sourceOf = (index, round) =>
    times(30, (each) => `function f${index}_${each}(a) {\n  return f${index}_${each + 1}(a);\n}\n`).join('') +
    `round${round}();\n`;
  const treeOf = (round) =>
    Object.fromEntries(times(FILES, (index) => [`d${index % 8}/f${index}.js`, sourceOf(index, round)]));
  const site = new Site(scratchFolder(), treeOf(0));
  const startUp = (await site.runWhole([RELIARY, '--version'])).ms;
  let whole = (await site.runWhole([RELIARY, 'trust'])).ms;
  for (let round = 1; tally.kills < count; round++) {
    const [tree, question] = [treeOf(round), [RELIARY, 'callers', `round${round}`, '--limit', '1']];
    site.write(tree);
    const timeout = Math.ceil(startUp + random.share() * Math.max(whole - startUp, 1));
    const killed = await site.run(round % 2 ? [RELIARY, 'index'] : question, { timeout });
    if (!killed.wasKilled) {
      whole = killed.ms;
      continue;
    }
    tally.kills++;
    if (!isDeepStrictEqual(site.files(), tree)) tally.lost.push(`round ${round}`);
    const next = await site.run(question);
    whole = Math.max(whole, next.ms);
    // Anything on stderr would tell of a rebuild, and the last index should have stayed usable.
    if (!next.stdout.startsWith(`${FILES} calls`) || next.stderr) tally.unrecovered.push(next.stderr || next.stdout);
  }
  await site.runWhole([RELIARY, 'index']);
  tally.unrecovered.push(
    ...fs.readdirSync(path.join(site.project, '.reliary')).filter((name) => name.endsWith('.tmp')),
  );
  return tally;
}

/** After `fix --recover`, a rename has been made in every file or in none. */
export async function killFixes(count) {
  const [random, tally] = [seeded(2), new Tally()];
  const treeOf = (name) => ({
    'lib.py': `def ${name}():\n    return 1\n`,
    ...Object.fromEntries(times(8, (index) => [`use${index}.py`, `from lib import ${name}\n\n${name}()  # mine\n`])),
  });
  const [before, after] = [treeOf('old_name'), treeOf('new_name')];
  const site = new Site(scratchFolder(), before);
  const fix = [RELIARY, 'fix', 'rename old_name to new_name'];
  await site.runWhole([RELIARY, 'trust']);
  const changes = await site.countChanges(fix);
  while (tally.kills < count) {
    site.write(before);
    const change = 1 + random.below(changes);
    if (!(await site.killAt(change, fix)).wasKilled) continue;
    tally.kills++;
    await site.runWhole([RELIARY, 'fix', '--recover']);
    const next = await site.run([RELIARY, 'callers', 'old_name']);
    const found = site.files();
    const isUndone = isDeepStrictEqual(found, before);
    if (!isUndone && !isDeepStrictEqual(found, after)) tally.lost.push(`change ${change}: ${differing(found, before)}`);
    if (!next.stdout.startsWith(isUndone ? '8 calls' : 'No calls')) tally.unrecovered.push(next.stderr || next.stdout);
  }
  return tally;
}

/** Running the command again must leave the project exactly as one whole run does. */
async function killWrites(count, seed, before, args) {
  const [random, tally, base] = [seeded(seed), new Tally(), scratchFolder()];
  const model = new Site(base, before);
  const changes = await model.countChanges(args);
  const after = model.files();
  const points = times(count, () => 1 + random.below(changes));
  async function trial(change) {
    const site = new Site(base, before);
    if ((await site.killAt(change, args)).wasKilled) tally.kills++;
    const found = site.files();
    const spoilt = Object.keys(before).filter((name) => ![before[name], after[name]].includes(found[name]));
    if (spoilt.length > 0) tally.lost.push(`change ${change}: ${spoilt}`);
    const next = await site.run(args);
    const wrong = differing(site.files(), after);
    if (!next.ok || wrong.length > 0) tally.unrecovered.push(`change ${change}: ${next.ok ? wrong : next.stderr}`);
  }
  await Promise.all(
    times(LANES, async () => {
      while (points.length > 0) await trial(points.pop());
    }),
  );
  return tally;
}

const USER_FILES = {
  '.reliant/config.yaml': '# Our settings\nmcp:\n  idleSeconds: 30 # short on purpose\n',
  '.reliant/mcp.json': '{\n  // Our servers\n  "mcpServers": { "ours": { "command": "ours" } }\n}\n',
  '.reliant/skills/ours/SKILL.md': '---\nname: ours\ndescription: How we work\n---\nCarefully.\n',
};

export const killConfigWrites = (count) =>
  killWrites(count, 3, USER_FILES, [RELIANT, 'config', 'set', 'chat.maxSteps', '7']);
export const killInstalls = (count) =>
  killWrites(count, 4, USER_FILES, [RELIANT, 'mcp', 'install', 'playwright', '--scope', 'project']);
