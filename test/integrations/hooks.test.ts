// The hooks as agents call them. The events have the shapes that the real clients in test/agents send.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test, vi } from 'vitest';
import { shellLine } from '../../src/base/shell-line.ts';
import { sandbox, writeTree } from '../support/sandbox.ts';
import { hasProgram, homeWith, IS_POSIX, NOISY } from './support.ts';

function send(box, args, event, { program = 'reliary', env = {} } = {}) {
  const input = typeof event === 'string' ? event : JSON.stringify({ cwd: box.project, ...event });
  const result = box[program](['hook', ...args.split(' ')], { input, env });
  expect(result).toMatchObject({ status: 0, stderr: '' });
  return result.stdout === '' ? undefined : JSON.parse(result.stdout);
}

const call = (name, command, more = {}) => ({ hook_event_name: name, tool_input: { command }, ...more });
const RECALL = /reliary recall (\w+)/;

test('a hook that fails says nothing, and logs why', () => {
  const box = sandbox();
  for (const event of ['', '{', 'null', call('PostToolUse', 'make')])
    expect(send(box, 'claude', event)).toBeUndefined();
  expect(box.reliary(['logs', '--level', 'error']).stdout.match(/error hook claude/g)).toHaveLength(4);
});

describe('Claude Code', () => {
  const after = (box, command, response = {}, env = {}) =>
    send(box, 'claude', call('PostToolUse', command, { tool_response: { stdout: NOISY, stderr: '', ...response } }), {
      env,
    })?.hookSpecificOutput.updatedToolOutput;

  test('gets short output afterwards, made from the whole of it, and only once', () => {
    const box = sandbox({ 'whole.txt': NOISY });
    const cut = { stdout: NOISY.slice(0, 2000), persistedOutputPath: path.join(box.project, 'whole.txt') };
    const output = after(box, 'cargo test', cut);
    expect(output).toEqual({ stdout: expect.stringContaining('200 passed'), stderr: '' });
    expect(box.reliary(['recall', RECALL.exec(output.stdout)[1]]).stdout).toBe(NOISY);
    expect(after(box, 'cargo test', { stdout: NOISY + output.stdout })).toBeUndefined();
    expect(after(box, 'cat whole.txt')).toBeUndefined();
  });

  test('gets it whole when compression is switched off', () => {
    const box = sandbox();
    expect(after(box, 'cargo test', {}, { RELIARY_SIFT_BASH: '0' })).toBeUndefined();
    expect(after(box, 'cargo test', {}, { RELIARY_FEATURES: '+editMerge,-compress' })).toBeUndefined();
    box.reliary(['config', 'features.compress', 'off']);
    expect(after(box, 'cargo test')).toBeUndefined();
  });

  test('never gets a decision or a wrapped command', () => {
    const box = sandbox();
    expect(send(box, 'claude', call('PreToolUse', 'cargo test'))).toBeUndefined();
    expect(send(box, 'claude', call('PreToolUse', 'reliary wrap rm x'))).toEqual({
      hookSpecificOutput: { hookEventName: 'PreToolUse', updatedInput: { command: 'rm x' } },
    });
  });

  test.each(['bash', 'zsh'].filter((shell) => IS_POSIX && hasProgram(shell)))(
    'its %s runs a failing tool under wrap, and all else as before',
    (shell) => {
      const box = sandbox({
        'bin/cargo': '#!/bin/sh\ncat noisy.txt; echo "error: $CAUSE $1"; exit 3',
        'noisy.txt': NOISY,
      });
      fs.chmodSync(path.join(box.project, 'bin/cargo'), 0o755);
      const env = { CLAUDE_ENV_FILE: path.join(box.base, 'env.sh'), PATH: `${box.project}/bin:${box.env.PATH}` };
      send(box, 'claude', { hook_event_name: 'SessionStart' }, { env });
      const prelude = fs.readFileSync(env.CLAUDE_ENV_FILE, 'utf8');
      send(box, 'claude', { hook_event_name: 'SessionStart' }, { env });
      expect(fs.readFileSync(env.CLAUDE_ENV_FILE, 'utf8')).toBe(prelude);
      const run = (line, setUp = 'true', code = prelude) =>
        box.run(shell, ['-c', `${setUp} && ${code}\n: && ${shellLine(['eval', line])} < /dev/null && true`], { env });

      const failing = run(`cd . && CAUSE=bad cargo "it's"`);
      expect(failing).toMatchObject({ status: 3, stderr: '', stdout: expect.stringMatching(RECALL) });
      expect(failing.stdout).toContain("error: bad it's");
      expect(run('cargo').stdout).toMatch(RECALL);
      expect(run('cargo test | wc -l').stdout.trim()).toBe('202');
      expect(run('command -v cargo').stdout).toBe(`${box.project}/bin/cargo\n`);
      expect(run('cargo test', 'cargo() { echo mine; }').stdout).toBe('mine\n');
      // What a function or a sourced file of the user's reads from a tool is its whole output.
      box.write({ 'venv/activate': 'cargo | wc -l' });
      expect(run('. venv/activate; cargo').stdout).toMatch(/^ *202\n[^]*reliary recall/);
      expect(run('cd .; cargo', 'cd() { cargo | wc -l; }').stdout).toMatch(/^ *202\n/);
      expect(run('make; cargo', 'make() { cargo | wc -l; }').stdout).toMatch(/^ *202\n/);
      const uninstalled = run('cargo test', 'true', prelude.replace('reliary.js', 'gone.js'));
      expect(uninstalled).toMatchObject({ status: 3, stderr: '', stdout: expect.stringContaining(NOISY) });
    },
  );

  test('gets a large memory in parts that it does not cut', () => {
    const memory = `${'- A rule.\n'.repeat(1500)}x${'😀'.repeat(6000)}`;
    const box = sandbox({ 'reliant.md': memory });
    const parts = [1, 2, 3, 4, 5].map(
      (part) => send(box, `claude ${part}/6`, {}, { program: 'reliant' })?.hookSpecificOutput.additionalContext,
    );
    expect(parts.pop()).toBeUndefined();
    for (const part of parts) expect(part.length <= 10_000 && part.isWellFormed()).toBe(true);
    expect(parts.map((part) => part.replace(/^.*\(part \d of 4\)\n\n/, '')).join('')).toBe(memory);
  });

  test('Cursor, which runs its hooks too, gets only its own', () => {
    const box = sandbox({ 'reliant.md': 'Use tabs.' });
    const event = { cwd: undefined, cursor_version: '3', workspace_roots: [box.project] };
    expect(send(box, 'claude 1/6', event, { program: 'reliant' })).toBeUndefined();
    expect(send(box, 'cursor', event, { program: 'reliant' }).additional_context).toContain('Use tabs.');
    writeTree(box.home, { '.reliant/reliant.md': 'Be brief.' });
    const withoutFolder = send(box, 'cursor', { ...event, workspace_roots: [] }, { program: 'reliant' });
    expect(withoutFolder.additional_context).toContain('Be brief.');
    expect(send(box, 'cursor', event).additional_context).toContain('reliary_search');
  });
});

describe('Codex', () => {
  test('is told the exit code with the short output, or is left alone', () => {
    const item = { type: 'CommandExecution', id: 'call_1', exit_code: 3 };
    const box = sandbox({ 'log.jsonl': `${JSON.stringify({ payload: { item } })}\n` });
    const more = { tool_response: NOISY, transcript_path: path.join(box.project, 'log.jsonl') };
    const after = (id) => send(box, 'codex', call('PostToolUse', 'cargo test', { ...more, tool_use_id: id }));
    expect(after('call_1').reason).toMatch(/^Process exited with code 3\n[^]*reliary recall/);
    expect(after('call_2')).toBeUndefined();
  });

  test.each([
    [
      true,
      { 'rules/a.rules': '# Not cargo.\nprefix_rule(\n  pattern = ["git", "push"],\n  decision = "prompt",\n)\n' },
    ],
    [false, { 'rules/a.rules': 'prefix_rule(pattern=["cargo", "publish"], decision="forbidden")' }],
    [false, { 'rules/a.rules': "prefix_rule(decision='allow', pattern=[['make', '/usr/bin/cargo']])" }],
    [false, { 'rules/a.rules': 'prefix_rule(pattern=["node"], decision="allow")' }],
    [false, { 'rules/a.rules': 'prefix_rule(pattern=["car" + "go"], decision="forbidden")' }],
    [false, { 'rules/a.rules': 'for tool in TOOLS:\n  prefix_rule(pattern=[tool])' }],
    [false, { '../../project/.codex/rules/a.rules': 'prefix_rule(pattern=["cargo"])' }],
    [false, { 'cloud-requirements-cache.json': '{}' }],
  ])("a script's command is wrapped: %s, with %j", (isWrapped, files) => {
    const box = sandbox();
    writeTree(path.join(box.home, '.codex'), files);
    const answer = send(box, 'codex', call('PreToolUse', 'cargo test', { tool_use_id: 'exec-1' }));
    expect(answer?.hookSpecificOutput.updatedInput.command).toEqual(
      isWrapped && IS_POSIX ? expect.stringMatching(/ wrap cargo test$/) : undefined,
    );
  });
});

test('Gemini CLI reads the short output within its own framing, unless it may not read', () => {
  const box = sandbox();
  const framed = (text, ending = 'Exit Code: 3') =>
    `<untrusted_context>\nOutput: ${text}\n${ending}\nProcess Group PGID: 7\n</untrusted_context>`;
  const more = { session_id: 's', transcript_path: path.join(box.home, 'chats/s.jsonl') };
  const after = (llmContent) =>
    send(box, 'gemini', call('AfterTool', 'cargo test', { ...more, tool_response: { llmContent } }));
  const { name, args } = after(framed(NOISY)).hookSpecificOutput.tailToolCallRequest;
  expect(name).toBe('read_file');
  expect(fs.readFileSync(args.file_path, 'utf8')).toMatch(new RegExp(`^${framed('[^]{1,500}reliary recall \\w+')}$`));
  expect(after(framed(NOISY, 'Signal: 9'))).toBeUndefined();
  writeTree(box.home, { '.gemini/policies/a.toml': '[[rule]]\ntoolName = "*"\ndecision = "ask_user"\n' });
  expect(after(framed(NOISY))).toBeUndefined();
});

test("Pi's extension keeps the exit code, and changes nothing when reliary is gone", async () => {
  const box = homeWith();
  box.ok('reliary', 'init', '--agent', 'pi');
  const script = box.readHome('.pi/agent/extensions/gate.js');
  box.write({ 'gate.mjs': script, 'broken.mjs': script.replace('reliary.js', 'gone.js') });
  vi.stubEnv('HOME', box.home).stubEnv('USERPROFILE', box.home).stubEnv('APPDATA', '').stubEnv('LOCALAPPDATA', '');
  vi.stubEnv('XDG_CACHE_HOME', '').stubEnv('XDG_DATA_HOME', '');
  const content = [{ type: 'text', text: `${NOISY}\n\nCommand exited with code 3` }];
  async function resultBy(name) {
    const handlers = {};
    (await import(pathToFileURL(path.join(box.project, name)).href)).default({
      on: (event, handler) => (handlers[event] = handler),
    });
    return handlers.tool_result(
      { toolName: 'bash', input: { command: 'make' }, content, isError: true },
      { cwd: box.project },
    );
  }
  expect((await resultBy('gate.mjs')).content[0].text).toMatch(/reliary recall \w+\n\nCommand exited with code 3$/);
  expect(await resultBy('broken.mjs')).toBeUndefined();
});
