import { expect, test } from 'vitest';
import { nearestNames } from '../../src/code/query/nearest.ts';
import { search } from '../../src/code/query/search.ts';
import { editDistance } from '../../src/base/edit-distance.ts';
import { renderSearch } from '../../src/code/report/search.ts';
import { snapshotOf } from '../../src/code/store/memory-snapshot.ts';

const FILES = {
  'app.js': `import { parseHttpDate } from './dates.js';\n${'parseHttpDate(header);\n'.repeat(30)}`,
  'dates.js': 'export function parseHttpDate(text) {}\nexport function formatDate(date) {}\n',
  'pool.py': '# Waits longer before each new attempt.\nclass Session:\n    def retry_request(self):\n        pass\n',
  'notes.txt': 'Shopping\nBuy more zucchini.\n',
};
const snapshot = snapshotOf(Object.entries(FILES).map(([path, text]) => [path, Buffer.from(text)]));
const first = (query) => search(snapshot, query).hits[0];

test.each(['parseHttpDate', 'parse http date', 'parse_http_date', 'parseHtpDate', 'prase http date', 'parsehttp date'])(
  '%s finds the definition before a file that uses it more',
  (query) => {
    expect(first(query).path).toBe('dates.js');
    expect(first(query).matches[0]).toEqual({ line: 1, kind: 'function', name: 'parseHttpDate' });
  },
);

test('comments and any other text are searched, and the line is shown', () => {
  expect(first('new attempt')).toEqual({
    path: 'pool.py',
    matches: [{ line: 1, text: '# Waits longer before each new attempt.' }],
  });
  expect(first('ZUCCHINI')).toEqual({ path: 'notes.txt', matches: [{ line: 2, text: 'Buy more zucchini.' }] });
});

test('a word is found under another ending', () => {
  expect(first('retries').matches[0].name).toBe('Session.retry_request');
});

test('the answer says what it respelt, what it could not find and what it left out', () => {
  expect(renderSearch(search(snapshot, 'parseHtpDate qqqqqq', 1), 'limit').split('\n')).toEqual([
    '2 files match "parseHtpDate qqqqqq" (read parseHtpDate as parseHttpDate; no file holds qqqqqq)',
    'dates.js',
    '  1 function parseHttpDate',
    '(+1 more; raise limit to see them)',
  ]);
  expect(renderSearch(search(snapshot, 'qqqqqq'), 'limit')).toBe('No file matches "qqqqqq"');
});

test.each([
  ['Sesion', 'Session'],
  ['session', 'Session'],
  ['Session.retryRequest', 'retry_request'],
  ['formatDtae', 'formatDate'],
  ['parseHttp', 'parseHttpDate'],
])('the name nearest to %s is %s', (asked, meant) => {
  expect(nearestNames(snapshot, asked)[0]).toBe(meant);
});

test('a name that is only used, or only a word of prose, is never offered', () => {
  expect([...nearestNames(snapshot, 'heder'), ...nearestNames(snapshot, 'zuchini')]).toEqual([]);
});

test('swapping two neighbours is one slip', () => {
  expect([editDistance('form', 'from'), editDistance('kitten', 'sitting'), editDistance('', 'ab')]).toEqual([1, 3, 2]);
});
