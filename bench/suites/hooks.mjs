// What a hook adds to an agent's shell call.
//
// Each row is the median wall time of the hook's process, given an event as the agent sends it, over that of
// `node -e 0`, run in turns. The noisy output is 400 passing tests (12 kB), in a trusted project with a throw-away home.
// The hooks of OpenCode and Pi start the same process as the `plugin` row, and only for output that is long enough.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { raceInTurns, RELIANT, RELIARY, scratchFolder, timeCommand } from '../measure.mjs';

const ROUNDS = 21;
const NOISY = Array.from({ length: 400 }, (_, index) => `test tests::case_${index} ... ok\n`).join('');

/** The measure, the hook's arguments, its event, and whether it has to answer. */
function casesIn(folder) {
  const transcript = path.join(folder, 'chats', 'session.jsonl');
  const item = { type: 'CommandExecution', id: 'call_1', exit_code: 0 };
  fs.mkdirSync(path.dirname(transcript));
  fs.writeFileSync(transcript, `${'{"type":"other"}\n'.repeat(100_000)}${JSON.stringify({ payload: { item } })}\n`);
  const event = (name, more) => ({
    hook_event_name: name,
    session_id: 'session',
    prompt_id: 'prompt',
    transcript_path: transcript,
    tool_use_id: 'call_1',
    tool_input: { command: 'cd . && cargo test' },
    ...more,
  });
  const own = (...args) => [RELIARY, 'hook', ...args];
  const llmContent = `Output: ${NOISY}\nProcess Group PGID: 1`;
  return [
    ['Claude Code, session start', own('claude'), event('SessionStart'), false],
    ['Claude Code, before a command', own('claude'), event('PreToolUse'), false],
    ['Claude Code, before a build tool', own('claude-shell', "true && eval 'cd . && cargo test'"), {}, true],
    [
      'Claude Code, after short output',
      own('claude'),
      event('PostToolUse', { tool_response: { stdout: 'ok' } }),
      false,
    ],
    [
      'Claude Code, after noisy output',
      own('claude'),
      event('PostToolUse', { tool_response: { stdout: NOISY } }),
      true,
    ],
    ['Codex, before a build tool', own('codex'), event('PreToolUse', { tool_use_id: 'exec-1' }), true],
    ['Codex, after noisy output', own('codex'), event('PostToolUse', { tool_response: NOISY }), true],
    ['Gemini CLI, before a command', own('gemini'), event('BeforeTool'), false],
    ['Gemini CLI, after noisy output', own('gemini'), event('AfterTool', { tool_response: { llmContent } }), true],
    ['plugin, after noisy output', own('plugin'), { line: 'cargo test', shown: NOISY, exitCode: 0 }, true],
    ['20 kB of memory', [RELIANT, 'hook', 'claude', '1/6'], event('SessionStart'), true],
  ];
}

export default async (report) => {
  const [home, cwd] = [scratchFolder(), scratchFolder()];
  const env = { PATH: process.env.PATH, HOME: home, USERPROFILE: home, CLAUDE_ENV_FILE: path.join(home, 'env.sh') };
  fs.writeFileSync(path.join(cwd, 'reliant.md'), '- A rule of the project.\n'.repeat(800));
  timeCommand([process.execPath, RELIARY, 'trust'], { cwd, env });
  for (const [measure, args, event, answers] of casesIn(home)) {
    const options = { cwd, env, input: JSON.stringify({ cwd, ...event }) };
    // A hook that fails is silent and quick, and must not pass for a fast one.
    if (spawnSync(process.execPath, args, options).stdout.length > 0 !== answers)
      throw new Error(`${measure}: wrong answer`);
    const [hook, bare] = raceInTurns(
      [
        () => timeCommand([process.execPath, ...args], options),
        () => timeCommand([process.execPath, '-e', '0'], { env }),
      ],
      ROUNDS,
    );
    report({
      measure,
      value: hook / bare,
      unit: 'x',
      atMost: 2,
      detail: `${hook.toFixed(1)} ms, node -e 0 ${bare.toFixed(1)} ms`,
    });
  }
};
