import fs from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { closeAnswer } from '../../../src/code/report/answer.ts';
import { buildIndex } from '../../../src/code/sync/build.ts';
import { readProject } from '../../../src/code/sync/projects.ts';
import { searchTool } from '../../../src/mcp/search-tool.ts';
import { findReferencesTool } from '../../../src/mcp/symbol-tools.ts';
import { codeServer, trusted } from '../../support/code-server.ts';
import { writeTree } from '../../support/sandbox.ts';

/** Times that are newer than this are not trusted, and would be looked at again anyway. */
const SETTLED_MS = 60;
const NAMES = ['alpha', 'bravo', 'delta', 'gamma'];
const name = fc.constantFrom(...NAMES);
const folder = fc.constantFrom('a', 'b', 'a/b', 'b/é c', 'a/b/a');
const file = fc
  .tuple(fc.oneof(fc.constant('.'), folder), fc.constantFrom('x.js', 'y.js', 'z.py', 'b'))
  .map((parts) => parts.join('/'));
const rules = fc.subarray(['a/', '*.py', '!z.py', '/b', 'x.js', '**/b/*.js', '!a/b/']).map((lines) => lines.join('\n'));

const edit = fc.oneof(
  { weight: 5, arbitrary: fc.record({ write: file, defines: name, calls: name, keepsTimes: fc.boolean() }) },
  { weight: 2, arbitrary: fc.record({ move: fc.oneof(file, folder), to: fc.oneof(file, folder) }) },
  fc.record({ remove: fc.oneof(file, folder) }),
  fc.record({ ignoreIn: fc.oneof(fc.constant('.'), folder), rules }),
  fc.record({ excludeInRepository: rules }),
  fc.record({ spoil: file }),
  fc.record({ link: fc.oneof(file, folder), to: fc.oneof(file, folder) }),
  fc.record({ git: fc.constantFrom('commit', 'switch', 'force-add', 'untrack') }),
  fc.record({ run: fc.constantFrom(['index'], ['search', 'alpha']) }),
);

function applyGit(box, action) {
  if (action === 'force-add') return box.git('add', '-Af', '.', ':!.reliary');
  if (action === 'untrack') return box.git('rm', '-rqf', '--cached', '--ignore-unmatch', '.');
  box.git('add', '-A');
  box.git('commit', '-qm', 'edit', '--allow-empty');
  if (action === 'switch') box.git('checkout', '-qf', '-');
}

function apply(box, step) {
  const at = (relative) => path.join(box.project, relative);
  if (step.write) {
    // All names have one length, so with the old times put back only the content tells of the change.
    const source = step.write.endsWith('.py')
      ? `def ${step.defines}():\n    ${step.calls}()\n`
      : `function ${step.defines}() {\n  ${step.calls}();\n}\n`;
    box.write({ [step.write]: source });
    if (step.keepsTimes) fs.utimesSync(at(step.write), 1000, 1000);
  }
  if (step.move) fs.renameSync(at(step.move), at(step.to));
  if (step.remove) fs.rmSync(at(step.remove), { recursive: true });
  if (step.ignoreIn) box.write({ [`${step.ignoreIn}/.gitignore`]: step.rules });
  if ('excludeInRepository' in step) box.write({ '.git/info/exclude': step.excludeInRepository });
  if (step.spoil) box.write({ [step.spoil]: 'alpha\0' });
  if (step.link) fs.symlinkSync(at(step.to), at(step.link));
  if (step.nest) box.write({ [`${step.nest}/.git/HEAD`]: 'ref: x\n', [`${step.nest}/.git/info/exclude`]: step.rules });
  if (step.git) applyGit(box, step.git);
  if (step.run) expect(box.reliary(step.run).status).toBe(0);
}

const QUESTIONS = [
  [searchTool, { query: NAMES.join(' '), limit: 100 }],
  ...NAMES.map((each) => [findReferencesTool, { name: each }]),
];

const answersIn = (root, { env }) =>
  readProject(root, { env, notify: expect.unreachable }, (snapshot, project) =>
    QUESTIONS.map(([tool, args]) => closeAnswer(tool.answer(args, snapshot, project), snapshot, [])),
  );

/** The answers of a new index, built for a copy of the tree. */
async function freshAnswers(box) {
  const copy = path.join(box.base, 'copy');
  fs.rmSync(copy, { recursive: true, force: true });
  const isCopied = (source) => !/[\\/](?:\.reliary|\.git[\\/](?:objects[\\/]..|hooks|logs))$/.test(source);
  fs.cpSync(box.project, copy, { recursive: true, verbatimSymlinks: true, filter: isCopied });
  await buildIndex(copy, box.env);
  return answersIn(copy, box);
}

function repository() {
  const box = trusted({ 'x.js': 'function alpha() {}\n' });
  box.git('init', '-q');
  applyGit(box, 'commit');
  box.git('checkout', '-qb', 'other');
  writeTree(box.project, { 'a/b/y.js': 'alpha();\n' });
  return box;
}

/** Makes rounds of edits, and after each holds the answers that `ask` gives against a new index. */
async function expectFresh(box, edits, seed, ask) {
  const stamps = new Set();
  const numRuns = Number(process.env.RELY_EDIT_ROUNDS ?? 40);
  for (const steps of fc.sample(fc.array(edits, { minLength: 1, maxLength: 4 }), { seed, numRuns })) {
    for (const step of steps) {
      try {
        apply(box, step);
      } catch (error) {
        if (!error.syscall) throw error; // The tree's shape rules this edit out.
      }
    }
    const answers = await ask();
    expect(answers, JSON.stringify(steps)).toEqual(await freshAnswers(box));
    stamps.add(answers[0].slice(-14));
  }
  expect(stamps.size).toBeGreaterThan(15);
}

test.each([
  ['watching', {}, 11],
  ['sweeping', { NO_RELIARY_WATCHER: '1' }, 12],
])('after any edits, a %s server answers at once as a fresh build does', async (_, env, seed) => {
  const box = repository();
  const server = await codeServer(box, { env });
  await expectFresh(box, edit, seed, async () => {
    const answers = [];
    for (const [tool, args] of QUESTIONS) answers.push(await server.ask(tool.name.replace('reliary_', ''), args));
    return answers;
  });
});

test('after any edits, a command that goes on from the last listing answers as a fresh build does', async () => {
  const box = repository();
  const more = fc.oneof(
    fc.record({ nest: folder, rules }),
    fc.record({ remove: folder.map((each) => `${each}/.git`) }),
    fc.record({ ignoreIn: folder, rules: fc.constantFrom('*', '.gitignore\nx.js', '.gitignore') }),
    fc.record({ run: fc.constant(['reindex-file', 'x.js']) }),
  );
  await expectFresh(box, fc.oneof({ weight: 4, arbitrary: edit }, more), 13, async () => {
    await setTimeout(SETTLED_MS);
    return answersIn(box.project, box);
  });
});
