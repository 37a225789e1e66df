// `diff`, `warrant` and `test-plan` on linux, each beside a one-shot `def`, as the median of runs in turns. The tree is committed, and
// then ten large files from across it are edited: in each a called function is renamed, and another gains a parameter
// and a call. `diff` reads the two commits, the others that working tree. Only the edited files' blobs are stored,
// since no others are read.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { copyOf, ENV, isChosen, reliary } from '../code/setup.mjs';
import { raceInTurns, RELIARY, timeCommand } from '../measure.mjs';

const FILES = `block/blk-core.c crypto/api.c drivers/base/core.c fs/inode.c fs/read_write.c kernel/fork.c lib/idr.c
  mm/filemap.c net/core/sock.c security/security.c`.split(/\s+/);
const FUNCTION = /^(?:int|void) (\w+)\((?!void\))[^;{]*\)\n\{\n/gm;

function edit(file) {
  let count = 0;
  const text = fs.readFileSync(file, 'utf8').replace(FUNCTION, (header, name) => {
    count++;
    if (count === 1) return header.replace(name, `${name}_renamed`);
    return count === 2 ? `${header.replace('(', '(int more, ')}\tmsleep(more);\n` : header;
  });
  if (count < 2) throw new Error(`${file} has no two functions to edit`);
  fs.writeFileSync(file, text);
}

function measure(report, root) {
  const options = { cwd: root, env: ENV };
  const git = (args, input) =>
    execFileSync('git', ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', ...args], {
      ...options,
      input,
      maxBuffer: 2 ** 28,
    });
  function commit(...parent) {
    git(['hash-object', '-w', ...FILES]);
    git(
      ['update-index', '--add', '--info-only', '-z', '--stdin'],
      git(['ls-files', '-z', '--others', '--modified', '--exclude=.reliary']),
    );
    const tree = git(['write-tree', '--missing-ok']).toString().trim();
    return git(['commit-tree', tree, ...parent, '-m', 'Bench'])
      .toString()
      .trim();
  }
  git(['init', '-q']);
  const first = commit();
  git(['update-ref', 'HEAD', first]);
  reliary.index(root);
  for (const file of FILES) edit(path.join(root, file));
  const second = commit('-p', first);

  const run =
    (exit, ...args) =>
    () =>
      timeCommand([process.execPath, RELIARY, ...args], { ...options, exits: [exit] });
  const runs = [
    run(0, 'def', 'vfs_read'),
    run(0, 'diff', first, second),
    run(1, 'warrant'),
    run(1, 'warrant', '--no-cache'),
    run(0, 'test-plan'),
  ];
  for (const warmUp of runs) warmUp();
  const [def, diff, cached, uncached, plan] = raceInTurns(runs, 5);
  const row = (name, time) => ({
    measure: `linux: ${name}, over def`,
    value: time / def,
    detail: `${time.toFixed(0)} ms, def ${def.toFixed(0)} ms`,
  });
  report({ ...row('diff of ten files', diff), atMost: 4 });
  report({ ...row('cached warrant of ten files', cached), atMost: 4 });
  report({ ...row('test-plan of ten files', plan), atMost: 2 });
  report(row('warrant --no-cache of ten files', uncached));
}

/** Other suites use the same copy, so it is left as it was found. */
export default function changes(report) {
  if (!isChosen('linux')) return;
  const root = copyOf('linux');
  const originals = FILES.map((file) => fs.readFileSync(path.join(root, file)));
  try {
    measure(report, root);
  } finally {
    FILES.forEach((file, index) => fs.writeFileSync(path.join(root, file), originals[index]));
    fs.rmSync(path.join(root, '.git'), { recursive: true, force: true });
  }
}
