// A home as both `init` commands of 0.1.0 left it, with their ledger.
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parseJsonc } from '../../src/workspace/scopes/jsonc.ts';
import released from '../fixtures/released/init.json';
import { binOf, writeTree } from '../support/sandbox.ts';
import { homeWith, LEDGER, treeOf } from '../integrations/support.ts';

const BEFORE = {
  '.claude': null,
  '.claude/settings.json': '{\n  // Mine.\n  "model": "opus"\n}\n',
  '.cline': null,
  '.codex': null,
  '.codex/config.toml': 'model = "o" # best\n',
};

function releasedHome() {
  const { '.local/share/reliary/agents.json': ledger, ...files } = released;
  const box = homeWith(files);
  const moved = (_, name) => JSON.stringify(path.join(box.home, name));
  writeTree(box.home, { [LEDGER]: ledger.replace(/"\/home\/ada\/([^"]*)"/g, moved) });
  onTestFinished(() => void box.reliant(['stop']));
  return box;
}

function expectTakenBack(box) {
  for (const program of ['reliary', 'reliant']) box.ok(program, 'uninstall');
  const left = Object.entries(treeOf(box.home)).filter(([name]) => /^\.(claude|cline|codex)|agents\.json/.test(name));
  expect(Object.fromEntries(left)).toEqual(BEFORE);
}

test('is taken back whole', () => expectTakenBack(releasedHome()));

test.each([['init'], ['doctor', '--fix']])('is brought up to date by %s, and then taken back whole', (...command) => {
  const box = releasedHome();
  box.ok('reliary', 'trust');
  for (const program of ['reliary', 'reliant']) box.ok(program, ...command);
  const { hooks } = parseJsonc(box.readHome('.claude/settings.json'));
  const own = (program, ...args) => ({ type: 'command', command: process.execPath, args: [binOf(program), ...args] });
  expect(hooks.PostToolUse).toEqual([{ matcher: 'Bash|PowerShell', hooks: [own('reliary', 'hook', 'claude')] }]);
  expect(hooks.SessionStart.flatMap((group) => group.hooks)).toContainEqual(own('reliant', 'hook', 'claude', '6/6'));
  expect(box.readHome('.cline/plugins/reliary.js')).toContain('afterTool');
  expect(JSON.stringify({ ...treeOf(box.home), [LEDGER]: '' })).not.toContain('/opt/rely');
  expectTakenBack(box);
});
