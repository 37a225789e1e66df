// `impact`, `risk`, `test-plan` and `dead` on linux, each as one run of the command. The first three run in turns with
// `def`, on something with few users and on something that the whole kernel uses. `dead` covers the whole
// tree, beside a full index, and then single folders on a running server. `test-plan` of a change in git is timed in `changes.mjs`.
import { copyOf, ENV, isChosen, measureRun, reliary } from '../code/setup.mjs';
import { raceInTurns, RELIARY, timeCommand } from '../measure.mjs';

const QUESTIONS = [
  ['impact', 'vfs_read'],
  ['impact', 'kmalloc'],
  ['risk', 'fs/ext4/dir.c'],
  ['risk', 'fs/read_write.c'],
  ['test-plan', '--files', 'fs/ext4/dir.c'],
  ['test-plan', '--symbols', 'kmalloc'],
];
const FOLDERS = ['fs/ext4', 'net/bridge', 'drivers/nvme', 'mm'];
const ROUNDS = 5;

const command = (...args) => [process.execPath, RELIARY, ...args];

export default async function reach(report) {
  if (!isChosen('linux')) return;
  const root = copyOf('linux');
  const { seconds: indexing } = reliary.index(root);
  const runs = [['def', 'vfs_read'], ...QUESTIONS].map(
    (args) => () => timeCommand(command(...args), { cwd: root, env: ENV }),
  );
  const [def, ...times] = raceInTurns(runs, ROUNDS);
  QUESTIONS.forEach((args, index) => {
    const detail = `${times[index].toFixed(0)} ms, def ${def.toFixed(0)} ms`;
    report({ measure: `linux: ${args.join(' ')}, over def`, value: times[index] / def, atMost: 2, detail });
  });
  const { seconds, megabytes } = measureRun(command('dead'), root);
  const detail = `${seconds.toFixed(1)} s and ${megabytes.toFixed(0)} MB, index ${indexing.toFixed(1)} s`;
  report({ measure: 'linux: dead, over a full index', value: seconds / indexing, atMost: 0.8, detail });
  report({ measure: 'linux: dead, peak memory', value: megabytes, unit: 'MB', atMost: 800 });
  const server = await reliary.serve(root);
  await server.callers('vfs_read');
  for (const path of FOLDERS) {
    const started = performance.now();
    const { text, isError } = await server.callTool('reliary_find_dead_code', { path });
    if (isError) throw new Error(text);
    report({
      measure: `linux: find_dead_code of ${path}`,
      value: performance.now() - started,
      unit: 'ms',
      atMost: 500,
    });
  }
  await server.close();
}
