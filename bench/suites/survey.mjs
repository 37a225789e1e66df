// `verify`, `pack` and `map`. On linux each is one run of the command: `verify` of a six-claim answer, in turns with
// `def`, and `pack` and `map` with their defaults beside a full index. On the corpora with a compiler's truth, `verify`
// gets every true definition and call, and each again at a line below where the name does not stand.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { copyOf, ENV, isChosen, measureRun, reliary, SCORED, truthOf } from '../code/setup.mjs';
import { raceInTurns, RELIARY, timeCommand } from '../measure.mjs';

const ANSWER = [
  '`vfs_read` is defined at fs/read_write.c:450, and `ksys_read` calls `vfs_read`.',
  '`kfree` is defined at slab_common.c:969 and called at fs/inode.c:1.',
  'See kernel/fork.c:100 and `schedule` (core.c:10).',
].join('\n');
const CLAIMS_AT_ONCE = 1000;
const MOVED_BY = 7;

const command = (...args) => [process.execPath, RELIARY, ...args];

function onLinux(report) {
  const root = copyOf('linux');
  const { seconds: indexing } = reliary.index(root);
  const run =
    (...args) =>
    () =>
      timeCommand(command(...args), { cwd: root, env: ENV, exits: [0, 1] });
  const [def, verify] = raceInTurns([run('def', 'vfs_read'), run('verify', ANSWER)], 5);
  report({
    measure: 'linux: verify, over def',
    value: verify / def,
    atMost: 2,
    detail: `${verify.toFixed(0)} ms, def ${def.toFixed(0)} ms`,
  });
  for (const name of ['pack', 'map']) {
    const { seconds, megabytes } = measureRun(command(name), root);
    const detail = `${seconds.toFixed(1)} s and ${megabytes.toFixed(0)} MB, index ${indexing.toFixed(1)} s`;
    report({ measure: `linux: ${name}, over a full index`, value: seconds / indexing, atMost: 1, detail });
  }
}

/** The share of the claims that get the verdict. One that is not read as a claim gets none. */
function shareWith(verdict, claims, root) {
  const texts = [...new Set(claims.map(({ name, verb, file, line }) => `\`${name}\` is ${verb} at ${file}:${line}.`))];
  let count = 0;
  for (let from = 0; from < texts.length; from += CLAIMS_AT_ONCE) {
    const input = texts.slice(from, from + CLAIMS_AT_ONCE).join('\n');
    const { stdout } = spawnSync(process.execPath, [RELIARY, 'verify', '--json'], {
      cwd: root,
      env: ENV,
      input,
      maxBuffer: 2 ** 28,
    });
    count += JSON.parse(stdout).claims.filter((each) => each.verdict === verdict && each.claim.name).length;
  }
  return { value: count / texts.length, detail: `${count} of ${texts.length}` };
}

function againstTruth(report, corpus) {
  const root = copyOf(corpus);
  reliary.index(root);
  const { definitions, callers } = truthOf(corpus);
  const claims = [
    ...definitions.map(({ name, path: file, line }) => ({ name, verb: 'defined', file, line })),
    ...callers.flatMap(({ name, required }) =>
      required.map((site) => ({ name, verb: 'called', file: site.split(':')[0], line: Number(site.split(':')[1]) })),
    ),
  ];
  const files = [...new Set(claims.map(({ file }) => file))];
  const lines = new Map(files.map((file) => [file, fs.readFileSync(path.join(root, file), 'utf8').split('\n')]));
  // The lines below count too, since a definition starts at its decorators.
  const moved = claims
    .map((claim) => ({ ...claim, line: claim.line + MOVED_BY }))
    .filter(
      ({ name, file, line }) =>
        !lines
          .get(file)
          .slice(line - 2, line + MOVED_BY)
          .some((text) => text.includes(name)),
    );
  report({ measure: `${corpus}: true claims verified`, atLeast: 0.99, ...shareWith('VERIFIED', claims, root) });
  report({ measure: `${corpus}: false claims refuted`, atLeast: 0.99, ...shareWith('FALSE', moved, root) });
}

export default function survey(report) {
  for (const corpus of SCORED.filter(isChosen)) againstTruth(report, corpus);
  if (isChosen('linux')) onLinux(report);
}
