import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';
import { homeWith, inSystemShell, NOISY } from './support.ts';

const ENDING = '\n<shellId: 4 completed with exit code 3>';

function send(box, toolName, command, textResultForLlm?) {
  const toolResult = textResultForLlm && { resultType: 'success', textResultForLlm };
  const input = JSON.stringify({ cwd: box.project, toolName, toolArgs: { command }, toolResult });
  return JSON.parse(box.reliary(['hook', 'copilot'], { input }).stdout || 'null');
}

test('gets short output with its ending, also from the file that it saved', () => {
  const box = sandbox({ '1-copilot-tool-output-2.txt': NOISY, 'secret.txt': NOISY });
  const saved = (name) =>
    `Output too large to read at once (9 KB). Saved to: ${path.join(box.project, name)}\n${'-'.repeat(500)}${ENDING}`;
  const after = (...call) => send(box, ...call)?.modifiedResult.textResultForLlm;
  const short = /200 passed[^]*recall \w+\n<shellId: 4 completed with exit code 3>$/;
  expect(after('powershell', 'cargo test', NOISY + ENDING)).toMatch(short);
  expect(after('bash', 'cargo test', saved('1-copilot-tool-output-2.txt'))).toMatch(short);
  expect(after('bash', 'cargo test', saved('secret.txt')) ?? '').not.toContain('passed');
  expect(after('bash', 'cargo test', `${NOISY}<shellId: 4 is still running>`)).toBeUndefined();
  expect(after('powershell', 'gc log', NOISY + ENDING)).toBeUndefined();
});

test('never gets a decision, and its shell is not locked when we are gone', () => {
  const box = homeWith({ '.copilot/settings.json': '{}' });
  expect(send(box, 'bash', 'cargo test')).toBeNull();
  expect(send(box, 'bash', 'reliary wrap rm x')).toEqual({ modifiedArgs: { command: 'rm x' } });
  box.ok('reliary', 'init');
  const [{ command }] = JSON.parse(box.readHome('.copilot/hooks/rely.json')).hooks.preToolUse;
  expect(inSystemShell(box, command.replace('reliary.js', 'gone.js')).status).toBe(0);
  fs.appendFileSync(box.inHome('.copilot/hooks/rely.json'), '\n');
  box.ok('reliary', 'uninstall');
  expect(fs.readdirSync(box.inHome('.copilot'))).toEqual(['settings.json']);
});
