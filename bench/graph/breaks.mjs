// Breaks functions at random, and finds where the plan puts the first test file that then fails.
import fs from 'node:fs';
import path from 'node:path';
import { filesUnder } from '../languages/corpora.mjs';
import { scratchFolder } from '../measure.mjs';
import { functionsIn, withFirstStatements } from './breakable.mjs';
import { askerIn, drawn, run, scratchCopy, write } from './setup.mjs';

/** No test enters some functions, so more are drawn than are needed. */
const DRAWN = 150;

const textOf = (root, file) => fs.readFileSync(path.join(root, file), 'utf8');

/** Runs each test file with probes in `functions`. One that fails by itself is left out. */
function traceSuite(project, { root, env }, functions) {
  const probed = [...new Set(functions.map(({ file }) => file))];
  const probes = functions.map((each, number) => ({ ...each, statement: project.probe(number) }));
  for (const file of probed)
    write(root, {
      [file]: withFirstStatements(
        textOf(root, file),
        probes.filter((each) => each.file === file),
      ),
    });
  const passes = project.runner(root, env, probed);
  const log = path.join(scratchFolder(), 'log');
  const entered = new Map();
  for (const file of filesUnder(root).filter((each) => project.test.test(each) && !each.includes('node_modules'))) {
    fs.writeFileSync(log, '');
    if (passes(file, { PROBE_LOG: log })) entered.set(file, new Set(fs.readFileSync(log, 'utf8').split('\n')));
  }
  const fails = (file, number) => entered.get(file)?.has(`${number}`) && !passes(file, { PROBE_BREAK: `${number}` });
  return { suite: [...entered.keys()], entered, fails };
}

/** For each of `count` breaks that the suite notices: the plan, and the first of its files that fails, if any. */
export function breakFunctions(project, count, seed) {
  const fetched = project.fetch();
  const root = scratchCopy(fetched.root);
  const git = ['git', '-c', 'user.name=bench', '-c', 'user.email=bench@example.com'];
  for (const args of [
    ['init', '-q'],
    ['add', '-A'],
    ['commit', '-qm', 'start'],
  ])
    run([...git, ...args], root);
  const ask = askerIn(root);
  const functions = drawn(functionsIn(project, root, ask), DRAWN, seed);
  const { suite, entered, fails } = traceSuite(project, fetched, functions);
  const breaks = [];
  for (const [number, broken] of functions.entries()) {
    if (breaks.length === count) break;
    if (!suite.some((file) => entered.get(file).has(`${number}`))) continue;
    const text = textOf(root, broken.file);
    write(root, { [broken.file]: withFirstStatements(text, [{ ...broken, statement: project.failure }]) });
    const plan = ask('test-plan');
    write(root, { [broken.file]: text });
    const planned = plan.tests.map((each) => each.path);
    const failing = [...new Set([...planned, ...suite])].find((file) => fails(file, number));
    if (failing !== undefined) breaks.push({ ...broken, plan, failing, place: planned.indexOf(failing) });
  }
  return breaks;
}
