// How the hooks tell one conversation from another. The events have the shapes that the real clients send.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { shellLine } from '../../src/base/shell-line.ts';
import { hook as claude } from '../../src/integrations/hooks/claude-code.ts';
import { takeTicket } from '../../src/integrations/hooks/claude-reader.ts';
import { conversationIn, lastPageOf } from '../../src/integrations/hooks/conversation.ts';
import { hook as gemini } from '../../src/integrations/hooks/gemini.ts';
import { sandbox } from '../support/sandbox.ts';
import { readLoop } from './support.ts';

const { output } = readLoop('pytest').runs[0];
const isRepeat = (text) => text?.includes('6 still failing') ?? false;

test('a conversation ends with each mark in its transcript, however much follows, and with nothing else', () => {
  const file = path.join(sandbox({ log: '{}\n' }).project, 'log');
  const idAfter = (text) => (fs.appendFileSync(file, text), conversationIn(lastPageOf(file), ['"type":"compacted"']));
  const first = idAfter('');
  expect(idAfter(JSON.stringify({ text: '{"type":"compacted"}' }))).toBe(first);
  const ids = [first, idAfter('{"type":"compacted"}'), idAfter('{"type":"compacted"}'), idAfter(' '.repeat(3 << 20))];
  expect(new Set(ids).size).toBe(4);
  expect(conversationIn(lastPageOf(`${file}.missing`), [])).toBeUndefined();
});

describe('Claude Code', () => {
  function session() {
    const box = sandbox({ 's.jsonl': '{}\n', 's/subagents/agent-a.jsonl': '{}\n' });
    const env = { ...box.env, CLAUDE_CODE_SESSION_ID: 's' };
    const base = {
      session_id: 's',
      prompt_id: 'p',
      cwd: box.project,
      transcript_path: path.join(box.project, 's.jsonl'),
    };
    const send = (name, command, more = {}) =>
      claude({ ...base, hook_event_name: name, tool_input: { command }, ...more }, env);
    const after = async (more, stdout = output, command = 'pytest 2>&1 | tail -200') =>
      (await send('PostToolUse', command, { tool_response: { stdout }, ...more }))?.hookSpecificOutput.updatedToolOutput
        .stdout;
    return { box, env, send, after };
  }

  test.each([
    ['a sub-agent', { agent_id: 'a' }],
    ['a later prompt', { prompt_id: 'q' }],
    ['an agent without a transcript', { agent_id: 'b' }],
  ])('%s gets everything, and takes nothing from the main agent', async (_who, more) => {
    const { after } = session();
    expect([await after(), await after(more), await after()].map(isRepeat)).toEqual([false, false, true]);
  });

  test('it forgets when the session starts again, and after a short run', async () => {
    const { after, send } = session();
    await after();
    await send('SessionStart');
    expect([await after(), await after(), await after({}, '12 passed'), await after()].map(isRepeat)).toEqual([
      false,
      true,
      false,
      false,
    ]);
  });

  test('what tail may have cut is not called mended', async () => {
    const { after } = session();
    const [first, second] = readLoop('pytest').runs;
    for (const [lines, news] of [
      [200, '1 mended ('],
      [90, '1 mended or not reached ('],
    ]) {
      await after({}, first.output, `pytest | tail -${lines}`);
      expect(await after({}, second.output, `pytest | tail -${lines}`)).toContain(news);
    }
  });

  test.skipIf(process.platform === 'win32')('its shell learns who calls, unless that is in doubt', async () => {
    const { box, env, send } = session();
    await send('PreToolUse', 'pytest');
    const route = box.reliary(['hook', 'claude-shell', `true && ${shellLine(['eval', 'pytest'])}`], { env }).stdout;
    expect(route).toMatch(/ wrap --room 30000,10000 --conversation \w+ pytest /);
    expect(takeTicket('pytest', env)).toBeUndefined();
    for (const more of [{}, { agent_id: 'a' }]) await send('PreToolUse', 'pytest', more);
    expect(takeTicket('pytest', env)).toBeUndefined();
    await send('PreToolUse', 'pytest', { tool_input: { command: 'pytest', run_in_background: true } });
    expect(takeTicket('pytest', env)).toBeUndefined();
  });
});

test("Gemini CLI's sub-agent, whose events are the main agent's, gets everything", async () => {
  const box = sandbox({ 'chats/s.jsonl': '' });
  const transcript = path.join(box.project, 'chats', 's.jsonl');
  async function after(call) {
    fs.appendFileSync(transcript, `${JSON.stringify({ type: 'gemini', toolCalls: [call] })}\n`);
    const tool_response = { llmContent: `Output: ${output}\nExit Code: 1\nProcess Group PGID: 7` };
    const event = { hook_event_name: 'AfterTool', cwd: box.project, session_id: 's', transcript_path: transcript };
    const answer = await gemini({ ...event, tool_input: { command: 'pytest' }, tool_response }, box.env);
    return answer && fs.readFileSync(answer.hookSpecificOutput.tailToolCallRequest.args.file_path, 'utf8');
  }
  const own = { name: 'run_shell_command', args: { command: 'pytest' } };
  expect(await after(own)).not.toSatisfy(isRepeat);
  // It may have no tool to read a short output with.
  expect(await after({ name: 'invoke_agent' })).toBeUndefined();
  expect(await after(own)).toSatisfy(isRepeat);
});
