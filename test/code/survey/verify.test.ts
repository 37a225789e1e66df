import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { verifyText } from '../../../src/code/change/verify/verify.ts';
import { renderVerification } from '../../../src/code/report/verify.ts';
import { snapshotOf } from '../../../src/code/store/memory-snapshot.ts';
import { codeServer, trusted } from '../../support/code-server.ts';

const FILES = {
  'app/session.py': `from app.util import parse as read_url


class Session:
    def send(self, request):
        return read_url(request)

    def request(self, url):
        prepared = url.strip()
        self.close()
        return self.send(prepared)

    @cached
    @traced
    @logged
    def close(self):
        return None


class Adapter:
    def send(self, request):
        return request


def forward(anything):
    register(main)
    return anything.send(1)


def main():
    return Session().request("x")
`,
  'app/util.py': 'def parse(text):\n    return text\n\n\ndef helper():\n    return parse("")\n',
  'lib/util.py': '\n\n\n\n\n\n\n\n\ndef helper():\n    return 1\n',
  'my notes/draft one.py': 'def sketch():\n    pass\n',
  'web/[id]/page.ts': 'export function render() {}\n',
  'README.md': '# Title\nCall the_api here.\n',
};
const snapshot = snapshotOf(Object.entries(FILES).map(([path, text]) => [path, Buffer.from(text)]));
const verified = (text, tolerance?) => verifyText(snapshot, '/home/me/project', text, tolerance);
const verdicts = (text, tolerance?) =>
  verified(text, tolerance)
    .claims.map((each) => each.verdict)
    .join(' ');
const answer = (text) => renderVerification(verified(text));

describe('each form is true at the right line and false at another', () => {
  test.for([
    'forward is defined at session.py:N',
    'forward defined in app/session.py:N',
    'forward is declared at ./app/session.py:N.',
    'forward is located in app\\session.py:N',
    'forward found at /home/me/project/app/session.py:N',
    'forward at project/app/session.py:N',
    'forward in session.py:N:5',
    'forward is defined in session.py at line N',
    'forward is defined in `session.py`, line N',
    'forward is defined on line N of session.py',
    'The `forward()` function is defined at `app/session.py:N`, and does little.',
    'The function **forward** is at **session.py:N**',
    'We use `forward(anything)` (session.py:N) for that',
    '- `forward` — session.py:N',
    '| `forward` | `app/session.py:N` |',
    '| forward | function | session.py:N |',
    '`forward` can be found in session.py:N',
    'The forward function is at session.py:N',
    '`forward` is a small function defined at session.py:N.',
    'session.py:N defines `forward`',
    '[forward](app/session.py#LN)',
    '`forward` is defined at [session.py:N](app/session.py#LN)',
    '`forward` in session.py (line N)',
    'session.forward is defined\nat session.py:N',
  ])('%s', (form) => {
    expect(verdicts(form.replaceAll('N', '25'))).toBe('VERIFIED');
    expect(answer(form.replaceAll('N', '2'))).toMatch(/^FALSE .* -- defined at app\/session\.py:25$/);
  });
});

test.for([
  ['session.py:31', 'VERIFIED'],
  ['session.py:32', 'FALSE'],
  ['session.py:0', 'FALSE'],
  ['It happens there (session.py:9).', 'VERIFIED'],
  ['session.py at line 9', 'VERIFIED'],
  ['session.py lines 9, 99', 'VERIFIED FALSE'],
  ['session.py (lines 9, 10 and 99)', 'VERIFIED VERIFIED FALSE'],
  ['session.py:9-99', 'FALSE'],
  ['nowhere.py:1', 'FALSE'],
  ['README.md:2', 'VERIFIED'],
  ['/usr/lib/os.py:2', 'UNVERIFIED'],
  ['Session::send is defined at session.py:5', 'VERIFIED'],
  ['Adapter::send is defined at session.py:5', 'FALSE'],
  ['Adapter.close is defined at session.py:16', 'FALSE'],
  ['self.send is called at session.py:11', 'VERIFIED'],
  ['close is defined at session.py:13', 'VERIFIED'],
  ['send is defined at session.py:11', 'FALSE'],
  ['send is called at session.py:5', 'FALSE'],
  ['send is found at session.py:11', 'VERIFIED'],
  ['Adapter.send is called at session.py:11', 'FALSE'],
  ['Adapter.send is called at session.py:27', 'UNVERIFIED'],
  ['parse is called at session.py:6, app/util.py:6 and session.py:20', 'VERIFIED VERIFIED FALSE'],
  ['parse is defined at app/util.py:1 and called at app/util.py:3', 'VERIFIED FALSE'],
  ['parse is defined at session.py:1', 'FALSE'],
  ['parse is defined in session.py.', 'FALSE'],
  ['parse is not defined in session.py.', 'VERIFIED'],
  ['It is called from `Session.request` at session.py:11', 'VERIFIED'],
  ['Session.request is at session.py:11', 'FALSE'],
  ['prepared is defined at session.py:9', 'UNVERIFIED'],
  ['the_api is defined at README.md:2', 'UNVERIFIED'],
  ['invented is defined at session.py:5', 'FALSE'],
  ['I think invented is defined at session.py:5', 'FALSE'],
  ['The default request is defined at session.py:2', 'VERIFIED'],
  ['For `forward`, have a look at session.py:25', 'VERIFIED'],
  ['For `forward`, have a look at session.py:2', 'UNVERIFIED'],
  ['session.py:2 - `forward`', 'UNVERIFIED'],
  ['session.py:99 - `forward`', 'FALSE'],
  ['sketch is defined at my notes/draft one.py:1', 'VERIFIED'],
  ['parse is defined at `my notes/draft one.py:1`', 'FALSE'],
  ['render is defined at web/[id]/page.ts:1', 'VERIFIED'],
  ['The bug is in session.py:9, as the request in session.py:2 shows.', 'VERIFIED VERIFIED'],
  ['See http://example.com:8080/a.py:3 at 10:30, on localhost:3000 or example.com:443, for Node.js.', ''],
])('%s: %s', ([text, expected]) => {
  expect(verdicts(text)).toBe(expected);
});

test.for([
  ['helper is defined at util.py:5', 'UNVERIFIED'],
  ['util.py:10', 'UNVERIFIED'],
  ['util.py:50', 'FALSE'],
  ['helper is defined at lib/util.py:5', 'FALSE'],
  ['helper is defined at other/util.py:5', 'FALSE'],
  ['helper is defined at app/util.py:5', 'VERIFIED'],
  ['parse is defined at util.py:1', 'VERIFIED'],
])('a shared base name: %s: %s', ([text, expected]) => {
  expect(verdicts(text)).toBe(expected);
});

test.for([
  ['main calls request', 'VERIFIED'],
  ['`Session.request` calls `Session.send` and `close`.', 'VERIFIED VERIFIED'],
  ['Session.request calls Adapter.send', 'FALSE'],
  ['Session.send calls parse', 'VERIFIED'],
  ['Adapter.send calls parse', 'FALSE'],
  ['`parse` is called by `helper`', 'VERIFIED'],
  ['parse calls helper', 'FALSE'],
  ['parse does not call helper', 'VERIFIED'],
  ['helper never calls parse', 'FALSE'],
  ['forward calls Session.send', 'UNVERIFIED'],
  ['forward calls main', 'UNVERIFIED'],
  ['main calls invented', 'FALSE'],
  ['invented calls main', 'FALSE'],
  ['Session calls parse', 'VERIFIED'],
  ['`main` (session.py:30) calls `request`', 'VERIFIED VERIFIED'],
  ['`main` calls `request`, and `parse` returns text.', 'VERIFIED'],
  ['It calls `parse`. This function calls main. System calls are slow.', ''],
])('calls: %s: %s', ([text, expected]) => {
  expect(verdicts(text)).toBe(expected);
});

test('rows under a file name are claims about that file', () => {
  expect(
    verdicts('2 calls\napp/session.py\n  10,11 Session.request\n  ? 21 main\n  30-31 function main\n[idx:0]'),
  ).toBe('VERIFIED VERIFIED FALSE VERIFIED');
  expect(verdicts('**`app/util.py`**:\n\n- line 1: `parse`\n- line 70, at the end\nThen:\n- 3 more')).toBe(
    'VERIFIED FALSE',
  );
});

test('a false call gets the calls in the cited file, or else all of them', () => {
  expect(answer('parse is called at app/util.py:1')).toMatch(/-- parse is called at app\/util\.py:6 in helper$/);
  expect(answer('parse is called at lib/util.py:1')).toMatch(
    /session\.py:6 in Session\.send, app\/util\.py:6 in helper$/,
  );
});

test('the tolerance is one line unless it is given', () => {
  expect([26, 27].map((line) => verdicts(`forward at session.py:${line}`))).toEqual(['VERIFIED', 'FALSE']);
  expect(verdicts('forward at session.py:26', 0)).toBe('FALSE');
  expect(verdicts('forward at session.py:28', 3)).toBe('VERIFIED');
});

test('any text gets an answer, and its words around a claim change nothing', () => {
  const pieces = fc.constantFrom(
    ...'` ( ) [ ] . : :: < > ~ $ , calls at in is send util.py 3 line \n / \\ #'.split(' '),
    ' ',
  );
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 40 }), (noise) => {
      const { claims } = verified(`${noise.join('')}.\n\n\`forward\` is defined at app/session.py:2`);
      expect(claims.at(-1)).toMatchObject({ verdict: 'FALSE', places: [{ path: 'app/session.py', line: 25 }] });
    }),
    { seed: 7, numRuns: 500 },
  );
});

test('the command reads an argument or stdin, and exits 1 for a false claim', () => {
  const box = trusted({ ...FILES, '.gitignore': 'built/\n', 'built/out.js': 'x\n', 'blob.py': '\0\0\0' });
  expect(box.reliary(['verify', 'forward is defined at session.py:25'])).toMatchObject({ status: 0 });
  const input =
    '\uFEFF- parse is defined at session.py:1\r\n- built/out.js:1\r\n- blob.py:1\r\n- main calls request\r\n';
  const { status, stdout } = box.reliary(['verify'], { input });
  expect(status).toBe(1);
  expect(stdout.split('\n').slice(0, -2)).toEqual([
    '4 claims: 1 false, 2 unverified, 1 verified',
    'FALSE parse defined at session.py:1 -- defined at app/util.py:1',
    'UNVERIFIED built/out.js:1 -- built/out.js is not indexed',
    'UNVERIFIED blob.py:1 -- blob.py was skipped: binary',
    'VERIFIED main calls request -- request is called at app/session.py:31 in main',
  ]);
  expect(JSON.parse(box.reliary(['verify', '--json', '--tol', '0', 'parse at util.py:2']).stdout).verdict).toBe(
    'FALSE',
  );
  expect(box.reliary(['verify'], { input: ' ' })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no text'),
  });
});

test('the tool sees an edit at once', async () => {
  const box = trusted(FILES);
  const { ask } = await codeServer(box);
  const text = 'parse is defined at app/util.py:1';
  expect(await ask('verify', { text })).toMatch(/^VERIFIED .*\n\[idx:\w{8}\]$/);
  box.write({ 'app/util.py': '\n\n\ndef parse(): pass\n' });
  expect(await ask('verify', { text })).toMatch(/^FALSE .*app\/util\.py:4\n/);
  expect(await ask('verify', { text, tol: 3 })).toMatch(/^VERIFIED/);
  expect(await ask('verify', { text: 'All is well.' })).toMatch(/^UNVERIFIED The text holds no claim/);
});

test.each([
  ['Sesion.close is defined at session.py:16', 'UNVERIFIED'],
  ['util.forward is defined at session.py:25', 'UNVERIFIED'],
  ['Sesion.request calls close', 'UNVERIFIED'],
  ['self.close is defined at session.py:16', 'VERIFIED'],
  ['forward is defined at session.py:25-999', 'FALSE'],
  ["forward isn't defined at session.py:25", 'FALSE'],
  ['forward is no longer defined in session.py', 'FALSE'],
  ['forward no longer calls register', 'FALSE'],
])('a right last name does not carry the rest of "%s"', (text, verdict) => {
  expect(verdicts(text)).toBe(verdict);
});
