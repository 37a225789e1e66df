import { describe, expect, test } from 'vitest';
import { eventually, plain } from '../host/support.ts';
import { APIS, calling } from '../support/mock-model.ts';
import { writeTree } from '../support/sandbox.ts';
import { chatBox, toolBox } from './support.ts';

describe.each(APIS)('%s', (api) => {
  test('silence before the headers fails once and says so, and the model keeps a reply that was cut', async () => {
    const box = await chatBox([{ isSilent: true }, { text: 'Half of it', cut: 'end' }, 'Fine'], { api });
    const impatient = (silenceSeconds) =>
      writeTree(box.home, { '.reliant/config.yaml': box.model.config(api, { chat: { silenceSeconds } }) });
    impatient(1);
    const failure = { status: 1, stderr: expect.stringContaining('was silent for 1 s') };
    expect(await box.chat(['-p', 'One'])).toMatchObject(failure);
    expect(box.model.requests).toHaveLength(1);
    impatient(60);
    expect(await box.chat(['-c', '-p', 'Two'])).toMatchObject({ status: 1, stdout: 'Half of it\n' });
    await box.chat(['-c', '-p', 'Three']);
    expect(box.model.requests[2].text).toContain('Half of it');
  });

  test('a tool that the API refuses is left out alone, and a long number reaches another whole', async () => {
    const refusal = ({ tools }) => ({
      status: 400,
      message:
        api === 'anthropic'
          ? `tools.${tools.indexOf('one__odd')}.custom.input_schema: JSON schema is invalid`
          : "Invalid schema for function 'one__odd': array schema missing items.",
    });
    const call = calling('one__verbatim', '{"id": 1234567890123456789}');
    const script = (request) =>
      request.tools.includes('one__odd') ? refusal(request) : request.results.length > 0 ? 'Done' : call;
    const box = await chatBox(script, { api, servers: { one: plain({ tools: ['odd', 'verbatim'] }) } });
    const ended = await box.chat(['-p', 'Go', '--yes']);
    expect(ended).toMatchObject({ status: 0, stderr: expect.stringContaining('one__odd is left out') });
    expect(box.model.requests).toHaveLength(3);
    expect(box.results()[0]).toContain('{"id":1234567890123456789}');
    expect(box.model.requests[2].text).not.toContain('1234567890123456800');
  });
});

test('a chat that is killed has what it did, and can go on', async () => {
  const calls = [calling('write', { path: 'out.txt', content: 'new' }), calling('one__sleep', { ms: 60_000 })];
  const servers = { one: plain({ journal: 'JOURNAL' }) };
  const box = await chatBox([{ calls: calls.flatMap((each) => each.calls) }, 'Fine'], { api: 'anthropic', servers });
  const running = box.startChat(['-p', 'Go', '--yes']);
  await eventually(() => expect(box.journal('sleep')).toHaveLength(1));
  running.child.kill('SIGKILL');
  await running.ended;
  expect((await box.chat(['-c', '-p', 'And now?'])).status).toBe(0);
  expect(box.results()).toEqual(['Wrote 1 line to out.txt.', expect.stringContaining('may or may not have been done')]);
});

test('a write over a file is approved as a diff', async () => {
  const lines = (count) => Array.from({ length: count }, (_, index) => `line ${index + 1}\r\n`).join('');
  const tools = toolBox({ 'a.txt': lines(300) });
  await tools.call('write', { path: 'a.txt', content: lines(120).replaceAll('\r', '').replace('line 2\n', 'two\n') });
  const shown = tools.asked[0].detail.split('\n');
  expect(shown.slice(0, 4)).toEqual(['@ line 1', '  line 1', '- line 2', '+ two']);
  expect(['+', '-'].map((mark) => shown.filter((line) => line[0] === mark).length)).toEqual([1, 181]);
});
