import { afterEach, describe, expect, test, vi } from 'vitest';
import { compressFinished } from '../../src/shell/finished.ts';
import { cleanText } from '../../src/shell/fold/lines.ts';
import { Session } from '../../src/shell/session.ts';
import { wrapStyle } from '../../src/shell/settings.ts';
import { sandbox } from '../support/sandbox.ts';
import { linesOf, readLoop, recallIdIn, replay } from './support.ts';

afterEach(() => void vi.useRealTimers());

/** Gives a function that shows one run to a reader. */
function conversationIn(box, command = ['pytest']) {
  return ({ output, exitCode }, reader = {}) => {
    const where = { cwd: box.project, env: box.env, reader: { conversation: 'one', ...reader } };
    return compressFinished({ command, output: Buffer.from(output), exitCode, ...where }).output.toString();
  };
}

const newsIn = (text) => /^\[since the last run: (.*)\]$/m.exec(text)?.[1];
const PYTEST = readLoop('pytest').runs;

/** The name, place and message of one failure that lasts through each loop, as its last run words them. */
const LASTING = {
  pytest: ['test_price_with_a_comma', 'cart.py:43', "could not convert string to float: '12,50'"],
  unittest: ['test_price', 'cart.py", line 43', "could not convert string to float: '1,5'"],
  jest: ['reads a price with a comma', 'cart.js:29:34', '12,50 is no price'],
  vitest: ['reads a price with a comma', 'cart.js:29:34', '12,50 is no price'],
  mocha: ['reads a price with a comma', 'cart.js:29:34', '12,50 is no price'],
  'tsc-pretty': ['TS2322', 'src/cart.ts:26:3', "Type 'Line | undefined' is not assignable to type 'Line'"],
  'cargo-build': ['E0382', 'src/lib.rs:30:11', 'borrow of moved value: `lines`'],
  'cargo-test': ['tests::comma', 'src/lib.rs:8:48', 'ParseFloatError'],
};

describe.each(Object.keys(LASTING))('a real loop of %s', (name) => {
  const { command, runs } = readLoop(name);

  test('tells what is new, mended and still failing, and keeps each name, place and message', () => {
    const show = conversationIn(sandbox(), command);
    const shown = runs.map((run) => show(run));
    expect(shown.map((text) => newsIn(text)?.replace(/ \(.*?\)(?=, \d|$)/g, ''))).toEqual([
      undefined,
      '1 mended, 5 still failing',
      '5 still failing',
      // There, the fault that is made has the same message as one that is mended.
      name === 'cargo-build'
        ? '1 mended, 1 still failing with another report, 3 still failing'
        : '1 new, 2 mended or not reached, 3 still failing',
      '1 mended, 3 still failing',
    ]);
    for (const fact of LASTING[name]) expect(cleanText(shown[4])).toContain(fact);
  });
});

test('output with nothing to leave out grows only by the places of what has changed', () => {
  const { command, runs } = readLoop('tsc');
  const show = conversationIn(sandbox(), command);
  const added = [2, 3, 4, 4].map((at) => show(runs[at]).replace(runs[at].output, ''));
  expect(added).toEqual([
    '',
    '[since the last run: 1 new (src/cart.ts(29,14)), 2 mended or not reached (src/cart.ts(12,17); src/cart.ts(15,46))]\n',
    '[since the last run: 1 mended (src/cart.ts(22,30))]\n',
    '',
  ]);
});

test.each(['pytest', 'jest', 'vitest', 'tsc-pretty', 'cargo-test'])('repeated runs of %s shrink by 45%', (name) => {
  const { command, runs } = readLoop(name);
  const sizeOfRepeats = (reader) => {
    const show = conversationIn(sandbox(), command);
    // The closing line holds a path of this machine.
    return runs
      .map((run) => show(run, reader).replace(/\] \S+ \S+ recall/, ''))
      .slice(1)
      .join('').length;
  };
  expect(sizeOfRepeats({}) / sizeOfRepeats({ conversation: undefined })).toBeLessThan(0.55);
});

test('a new failure is printed whole, and so is one whose report changed in any value', () => {
  const show = conversationIn(sandbox());
  show(PYTEST[2]);
  expect(show(PYTEST[3])).toContain('>       assert shipping(weight) == cost\n');
  const changed = show({ ...PYTEST[3], output: PYTEST[3].output.replace("text = '12,50'", "text = '12,51'") });
  expect(changed).toContain("text = '12,51'\n\n    def parse_price(text):\n");
  expect(newsIn(changed)).toBe('1 still failing with another report (test_price_with_a_comma), 3 still failing');
});

test.each([
  ['a port', 'calling api.example.com:8080 now', 'calling api.example.com:9090 now'],
  ['a cell', '12 | open', '13 | open'],
  ['flags', 'flags 0x10', 'flags 0x20'],
])('%s in a print is no line number or address', (_what, before, after) => {
  const show = conversationIn(sandbox());
  const run = (print) => ({
    exitCode: 1,
    output: PYTEST[0].output.replace('=========================== short', `${print}\n$&`),
  });
  show(run(before));
  expect(show(run(after))).toContain(after);
});

test('what is no failure is printed each time', () => {
  const show = conversationIn(sandbox());
  const prints = linesOf(30, (at) => `month ${at} leaves ${900 - at}`);
  show({ output: prints + PYTEST[0].output, exitCode: 1 });
  expect(show({ output: prints + PYTEST[0].output, exitCode: 1 })).toContain(prints);
});

describe('a failure is not called mended', () => {
  test.each([
    [
      'if a test was skipped',
      { ...PYTEST[1], output: PYTEST[1].output.replace('7 passed', '6 passed, 1 skipped') },
      {},
    ],
    ['if the run ended in another way', { ...PYTEST[1], exitCode: 2 }, {}],
    ['if only the end of the output is known', PYTEST[1], { isExcerpt: true }],
  ])('%s', (_why, run, reader) => {
    const show = conversationIn(sandbox());
    show(PYTEST[0]);
    expect(newsIn(show(run, reader))).toBe('1 mended or not reached (test_subtotal_of_two_lines), 5 still failing');
  });
});

describe('a run is printed in full', () => {
  const isInFull = (text) => !text.includes('as before') && text.includes('total = subtotal(lines)');

  test('in another conversation, for another command, and without a conversation', () => {
    const box = sandbox();
    conversationIn(box)(PYTEST[0]);
    expect(conversationIn(box)(PYTEST[0], { conversation: 'two' })).toSatisfy(isInFull);
    expect(conversationIn(box)(PYTEST[0], { conversation: undefined })).toSatisfy(isInFull);
    expect(conversationIn(box, ['pytest', '-x'])(PYTEST[0])).toSatisfy(isInFull);
    expect(conversationIn(box)(PYTEST[0])).not.toSatisfy(isInFull);
  });

  test('if the last one was more than its reader got', () => {
    const show = conversationIn(sandbox());
    show(PYTEST[0], { room: { passing: 9000, failing: 2000 } });
    expect(show(PYTEST[0])).toSatisfy(isInFull);
  });

  test('half an hour after the last one that was', () => {
    vi.useFakeTimers();
    const show = conversationIn(sandbox());
    const shown = [0, 20, 20].map((minutes) => (vi.advanceTimersByTime(minutes * 60_000), show(PYTEST[0])));
    expect(shown.map(isInFull)).toEqual([true, false, true]);
  });

  test('after one that printed nothing, through wrap', () => {
    const box = sandbox();
    const run = (log) => (box.write({ log }), box.reliary(['wrap', '--conversation', 'a', ...replay('log', 1)]).stdout);
    const shown = [PYTEST[0].output, PYTEST[0].output, '', PYTEST[0].output].map(run);
    expect(shown.map(isInFull)).toEqual([true, false, false, true]);
    expect(box.reliary(['recall', recallIdIn(shown[1])]).stdout).toBe(PYTEST[0].output);
  });
});

test.each([1, 9, 30])('a run that comes %i lines at a time loses no change, and names the same failures', (step) => {
  const box = sandbox();
  conversationIn(box)(PYTEST[2]);
  let shown = '';
  const job = {
    command: ['pytest'],
    cwd: box.project,
    env: box.env,
    style: wrapStyle({}),
    reader: { conversation: 'one' },
  };
  const session = new Session(job, (_, data) => (shown += data));
  const lines = PYTEST[3].output.replace('cart.py:43: ValueError\n', '$&a new print\n').split(/(?<=\n)/);
  for (let at = 0; at < lines.length; at += step) {
    session.push('stdout', Buffer.from(lines.slice(at, at + step).join('')));
    session.flush({ urgent: false });
  }
  session.finish(1);
  for (const fact of ['a new print', ...LASTING.pytest]) expect(shown).toContain(fact);
  expect(newsIn(shown)).toMatch(/^1 new \(test_shipping\[1000-490\]\), 2 mended or not reached/);
});

test('a slow run leaves out the report that ends a batch too', () => {
  const box = sandbox();
  const { output } = readLoop('jest').runs[0];
  const job = {
    command: ['jest'],
    cwd: box.project,
    env: box.env,
    style: wrapStyle({}),
    reader: { conversation: 'a' },
  };
  const [, second] = [1, 2].map(() => {
    let shown = '';
    const session = new Session(job, (_, data) => (shown += data));
    for (const part of output.split(/(?=^Test Suites:)/m)) {
      session.push('stdout', Buffer.from(part));
      session.flush({ urgent: false });
    }
    session.finish(1);
    return shown;
  });
  expect(second.match(/lines as before\]/g)).toHaveLength(6);
  expect(newsIn(second)).toBe('6 still failing');
});
