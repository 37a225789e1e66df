import { expect, test } from 'vitest';
import { trusted } from '../../support/code-server.ts';
import { sandbox } from '../../support/sandbox.ts';

const ZOO = `class Animal:
    def eat(self):
        return chew()

    def drink(self):
        return sip()


class Cat(Animal):
    pass


class Dog(Animal):
    pass


def chew():
    return 1


def sip():
    return 2


def feast():
    chew()
    return 3 + \\
        chew() + sip()
`;

test('a seed gives the same six questions, and their truth holds', () => {
  const box = trusted({ 'zoo/animals.py': ZOO });
  expect(box.reliary(['bench', 'gen', '--seed', '42', '--out', '../gt.json']).status).toBe(0);
  expect(box.reliary(['bench', 'gen']).stdout).toBe(box.read('../gt.json'));
  expect(box.reliary(['bench', 'gen', '--seed', '1']).stdout).not.toBe(box.read('../gt.json'));
  const questions = JSON.parse(box.read('../gt.json'));
  const truthOf = (kind) =>
    questions.find(({ query_id }) => query_id.endsWith(kind)).gt.map(({ sym, line }) => `${sym} ${line}`);
  expect(questions).toHaveLength(6);
  expect(['_methods', '_callees', '_implementors'].map(truthOf)).toEqual([
    ['eat 2', 'drink 5'],
    ['chew 17', 'sip 21'],
    ['Cat 9', 'Dog 13'],
  ]);

  const queries = questions.map(({ query_id, gt }) => ({
    query_id,
    answer: gt.map(({ sym, file, line }) => `- \`${sym}\` at ${file}:${line}`).join('\n'),
  }));
  box.write({ '../runs.jsonl': JSON.stringify({ cond: 'perfect', queries }) });
  expect(box.reliary(['bench', 'verify', '--gt', '../gt.json', '--out', '../runs.jsonl']).stdout).toMatch(
    /^perfect \(1 run\): precision 1\.000 {2}recall 1\.000 {2}F1 1\.000\n/,
  );
});

const fact = (sym, line) => ({ sym, file: 'src/a.py', line });
const TRUTH = JSON.stringify([
  {
    query_id: 'q1',
    question: 'Which methods?',
    gt: [fact('eat', 2), fact('drink', 3), fact('nap', 20), fact('run', 30)],
  },
  { query_id: 'q2', question: 'Where is `sip`?', gt: [fact('sip', 40)] },
]);
const run = (cond, answer, query_id = 'q1') => JSON.stringify({ cond, queries: [{ query_id, answer }] });
const VERIFY = ['bench', 'verify', '--gt', 'gt.json', '--out', 'runs.jsonl'];

test('wrong, repeated and missing places each count as they should', () => {
  const runs = [
    run('some', 'eat is at a.py:2, again a.py:2; nap is at src/a.py:21; also other/a.py:30 and a.py:99'),
    '',
    run('misnamed', '`invented` is defined at src/a.py:20'),
    run('twice', 'src/a.py:40', 'q2'),
    run('twice', 'No idea.', 'q2'),
  ];
  const box = sandbox({ 'gt.json': `\uFEFF${TRUTH}`, 'runs.jsonl': runs.join('\r\n') });
  expect(JSON.parse(box.reliary([...VERIFY, '--json']).stdout).conditions).toMatchObject([
    { cond: 'some', f1: 0.25, queries: [{ precision: 0.5, recall: 0.5 }, { f1: 0 }] },
    { cond: 'misnamed', f1: 0 },
    { cond: 'twice', runs: 2, queries: [{ f1: 0 }, { f1: 0.5 }] },
  ]);
});

test.for([
  [{}, 'gt.json does not exist'],
  [{ 'gt.json': 'KEY=hunter2' }, 'gt.json is malformed: it is not JSON.\n'],
  [{ 'gt.json': '[{"query_id":1}]' }, 'gt.json is malformed'],
  [{ 'gt.json': TRUTH, 'runs.jsonl': `${run('a', '')}\n{` }, 'Line 2 of runs.jsonl is malformed'],
  [{ 'gt.json': TRUTH, 'runs.jsonl': run('a', '', 'q9') }, 'query_id'],
])('a bad file is named: %#', ([files, message]) => {
  expect(sandbox(files).reliary(VERIFY)).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
});
