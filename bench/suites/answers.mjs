// How long an answer takes. "Callers" is the round trip over stdio, from one client, for names that the server has not
// been asked before, after a warm-up on other names. We and CodeGraph take turns name by name; we list up to 1,000
// sites, tests included, and it lists its default. On linux we use our defaults, and ripgrep runs `rg -nw NAME`.
// "After an edit" adds a call to one file and at once asks for those callers, and checks that the new one is counted.
// A one-shot on linux is `reliary def`, in turns with ripgrep, also with a line just added to each of ten files.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codegraph, copyOf, ENV, isChosen, questionsOf, reliary, SCORED } from '../code/setup.mjs';
import { median, percentile, raceInTurns, RELIARY, timeCommand } from '../measure.mjs';

const EDITED_FILE = 'fs/read_write.c';
/** Longer than the pause after which a server saves, so that each edit meets it as a person's would. */
const PAUSE_BETWEEN_EDITS_MS = 500;
const TEN_FILES = `fs/read_write.c fs/ext4/file.c mm/slab.c kernel/fork.c net/socket.c drivers/tty/tty_io.c lib/string.c
  block/bio.c sound/core/init.c include/linux/list.h`.split(/\s+/);
const ms = (value) => `${value.toFixed(2)} ms`;

async function besideCodeGraph(report, corpus) {
  const root = copyOf(corpus);
  const { timed, warmUp } = questionsOf(corpus);
  codegraph.index(root);
  reliary.index(root);
  const servers = [await reliary.serve(root), await codegraph.serve(root)];
  const times = [[], []];
  for (const name of warmUp) for (const server of servers) await server.callers(name);
  for (const name of timed)
    for (const [at, server] of servers.entries()) times[at].push((await server.callers(name)).ms);
  await Promise.all(servers.map((server) => server.close()));
  const [ours, theirs] = times.map(median);
  const grep = median(
    timed.map((name) => timeCommand(['grep', '-rnwF', '--exclude-dir=.?*', name, '.'], { cwd: root })),
  );
  const detail = `${ms(ours)} (p95 ${ms(percentile(times[0], 0.95))}), CodeGraph ${ms(theirs)}, grep ${ms(grep)}`;
  report({ measure: `${corpus}: warm callers p50, over CodeGraph`, value: ours / theirs, atMost: 0.5, detail });
}

async function onLinux(report) {
  const root = copyOf('linux');
  const { timed } = questionsOf('linux');
  reliary.index(root);
  const server = await reliary.serve(root, {});
  const exported =
    fs.readFileSync(path.join(root, 'lib/string.c'), 'utf8') + fs.readFileSync(path.join(root, 'fs/inode.c'), 'utf8');
  for (const [, name] of exported.matchAll(/^EXPORT_SYMBOL\w*\((\w+)\)/gm)) await server.callers(name);
  const times = [];
  for (const name of timed) times.push((await server.callers(name)).ms);
  const ripgrep = median(timed.map((name) => timeCommand(['rg', '-nw', name, '.'], { cwd: root })));
  const detail = `${ms(median(times))} (p95 ${ms(percentile(times, 0.95))}), ripgrep ${ms(ripgrep)}`;
  report({ measure: 'linux: warm callers p50, over ripgrep', value: median(times) / ripgrep, atMost: 0.01, detail });

  const file = path.join(root, EDITED_FILE);
  const original = fs.readFileSync(file, 'utf8');
  const afterEdit = [];
  for (const name of timed) {
    fs.writeFileSync(file, original);
    const before = parseInt((await server.callers(name)).text);
    await sleep(PAUSE_BETWEEN_EDITS_MS);
    fs.writeFileSync(file, `${original}\nvoid newly_added(void)\n{\n\t${name}();\n}\n`);
    const answer = await server.callers(name);
    if (parseInt(answer.text) !== before + 1)
      throw new Error(`A stale answer for ${name}: ${answer.text.slice(0, 200)}`);
    afterEdit.push(answer.ms);
  }
  fs.writeFileSync(file, original);
  await server.close();
  report({
    measure: 'linux: first answer after an edit, p50',
    value: median(afterEdit),
    unit: 'ms',
    atMost: 10,
    detail: `p95 ${ms(percentile(afterEdit, 0.95))}`,
  });
  oneShotOnLinux(report, root, 'unchanged', []);
  oneShotOnLinux(report, root, 'ten files edited', TEN_FILES);
}

function oneShotOnLinux(report, cwd, label, edited) {
  const originals = edited.map((file) => [path.join(cwd, file), fs.readFileSync(path.join(cwd, file), 'utf8')]);
  function editAndSearch() {
    for (const [file, text] of originals) fs.writeFileSync(file, `${text}/* ${performance.now()} */\n`);
    return timeCommand(['rg', '-nw', 'vfs_read', '.'], { cwd });
  }
  const ask = () => timeCommand([process.execPath, RELIARY, 'def', 'vfs_read'], { cwd, env: ENV });
  const [ripgrep, ours] = raceInTurns([editAndSearch, ask], 11);
  for (const [file, text] of originals) fs.writeFileSync(file, text);
  const detail = `${ms(ours)}, ripgrep ${ms(ripgrep)}`;
  report({ measure: `linux: one-shot def, ${label}, over ripgrep`, value: ours / ripgrep, atMost: 0.75, detail });
}

function oneShot(report) {
  const cwd = copyOf('tokio');
  reliary.index(cwd);
  const contenders = [
    [RELIARY, 'def', 'spawn_blocking'],
    ['-e', '0'],
  ];
  const [ours, bare] = raceInTurns(
    contenders.map((args) => () => timeCommand([process.execPath, ...args], { cwd, env: ENV })),
    21,
  );
  report({
    measure: 'tokio: one-shot def, over node -e 0',
    value: ours / bare,
    atMost: 3,
    detail: `${ms(ours)}, node ${ms(bare)}`,
  });
}

export default async function answers(report) {
  for (const corpus of SCORED.filter(isChosen)) await besideCodeGraph(report, corpus);
  if (isChosen('tokio')) oneShot(report);
  if (isChosen('linux')) await onLinux(report);
}
