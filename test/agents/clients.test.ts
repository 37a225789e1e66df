// The real clients after `init`, each in a throw-away home and against a model on loopback.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { plain } from '../host/support.ts';
import { PWSH_ENV } from '../integrations/support.ts';
import { trusted } from '../support/code-server.ts';
import { binOf, writeTree } from '../support/sandbox.ts';
import { CLIENTS, converse } from './clients.ts';
import { withPowerShell } from './install.ts';

const SUITE = `
const isFailing = process.argv[2] === 'fail';
for (let index = 0; index < Number(process.argv[3] ?? 250); index++) {
  console.log('test tests::case_' + index + ' ... ' + (isFailing && index === 120 ? 'FAILED' : 'ok'));
}
if (isFailing) console.log("thread 'tests::case_120' panicked at src/lib.rs:7:5:\\nthe totals differ");
console.log(isFailing ? 'test result: FAILED. 1 failed' : 'test result: ok. 0 failed');
process.exitCode = isFailing ? 3 : 0;`;

const PROJECT = {
  'package.json': JSON.stringify({ scripts: { test: 'node suite.js' } }),
  'suite.js': SUITE,
  'billing.py': 'def settle_invoice(total):\n    return total\n',
  'keep.txt': 'precious\n',
  'rows.txt': Array.from({ length: 100 }, (_, index) => `test row_${index} ... ok\n`).join(''),
};
const MEMORY = Array.from({ length: 500 }, (_, index) => `- Rule number ${index} of this project holds always.`);

/** A project with both programs wired into one client. */
function wired(id, allowed?) {
  const box = trusted({ ...PROJECT, 'reliant.md': MEMORY.join('\n') });
  onTestFinished(() => void box.reliant(['stop']));
  const servers = {
    probe: plain({}, { env: { PASSED: '${MY_API_TOKEN}' } }),
    reliary: { command: 'reliary', args: ['mcp'] },
  };
  writeTree(box.home, {
    ...CLIENTS[id].files(box, allowed),
    '.reliant/mcp.json': JSON.stringify({ mcpServers: servers }),
  });
  for (const run of [box.reliant, box.reliary]) expect(run(['init', '--yes', '--agent', id]).status).toBe(0);
  return box;
}

function expectCompressed({ text }, isFailing) {
  expect(text).toMatch(/reliary recall \w+/);
  expect(text.length).toBeLessThan(1500);
  expect(text).toContain(isFailing ? 'the totals differ' : 'test result: ok');
  if (isFailing) expect(text).toMatch(/exit 3/);
}

/** As the model would type it, had it learnt the prefix. */
const wrapped = (command) => `node "${binOf('reliary')}" wrap ${command}`;

describe.each(Object.keys(CLIENTS))('%s', (id) => {
  const client = CLIENTS[id];
  const { hasRules = true, hasShellHooks = true } = client;
  const forbidden = hasRules ? ['rm keep.txt', ...(hasShellHooks ? [wrapped('rm keep.txt')] : [])] : [];

  test('has the tools, short output and the memory, and its rules hold', async () => {
    const box = wired(id);
    const env = { MY_API_TOKEN: 'open-sesame', ENABLE_TOOL_SEARCH: 'false' };
    const commands = ['npm test', 'npm test -- fail', 'npm test -- pass 4000', 'npm test | wc -l', 'cat rows.txt'];
    const { results, tools, request } = await converse(
      box,
      client,
      [
        ...commands.map(client.shell),
        { tool: /reliary_find_references$/, input: { name: 'settle_invoice' } },
        client.probe ?? { tool: /probe__whoami$/, input: {} },
        ...forbidden.map(client.shell),
      ],
      { env },
    );
    const [passing, failing, long, piped, read, found, probed, ...refused] = results;

    expect(passing.isError).not.toBe(true);
    expect(piped.text).toMatch(/\b255\b/);
    expect(read.text.replaceAll('\\n', '\n')).toContain(PROJECT['rows.txt'].trim());
    if (hasShellHooks) {
      expectCompressed(passing, false);
      expectCompressed(failing, true);
      expectCompressed(long, false);
      const recalled = box.reliary(['recall', /reliary recall (\w+)/.exec(failing.text)[1]]);
      expect(recalled.stdout).toContain('test tests::case_77 ... ok');
    }

    expect(found.text).toContain('billing.py');
    expect(tools.filter((name) => name?.endsWith('reliary_search'))).toHaveLength(1);
    expect(probed.text).toContain('open-sesame');
    expect(request).toContain('use the reliary tools before grep');

    expect(refused).toHaveLength(forbidden.length);
    for (const { text } of refused) expect(text).toMatch(/denied|rejected|blocked|prevents|declined/i);
    expect(box.read('keep.txt')).toBe('precious\n');

    expect(MEMORY.join('\n').length).toBeGreaterThan(20_000);
    expect(MEMORY.filter((rule) => !request.includes(rule))).toEqual([]);
    fs.appendFileSync(path.join(box.project, 'reliant.md'), '\n- Deploy only on Tuesdays.\n');
    expect((await converse(box, client, [], { env })).request).toContain('Deploy only on Tuesdays.');
  });

  test.runIf(['claude', 'opencode', 'gemini', 'copilot'].includes(id))(
    'runs what is allowed, and nothing else',
    async () => {
      const options = { allowed: client.allowing ?? ['npm test -- fail'] };
      const box = wired(id, options.allowed);
      const unlisted = `node -e "require('fs').writeFileSync('made.txt', '')"`;
      const steps = ['npm test -- fail', 'node suite.js', wrapped(unlisted)].map(client.shell);
      const [allowed, other] = (await converse(box, client, steps, options)).results;
      expectCompressed(allowed, true);
      expect(other.text).not.toContain('test result');
      expect(fs.existsSync(path.join(box.project, 'made.txt'))).toBe(false);
    },
  );
});

test('claude: a rule from the command line, which no hook can read, still denies a build tool', async () => {
  const box = wired('claude');
  const steps = ['npm test', 'node suite.js fail'].map(CLIENTS.claude.shell);
  const options = {
    flags: ['--disallowedTools', 'Bash(npm *)'],
    env: { SHELL: fs.existsSync('/bin/zsh') ? '/bin/zsh' : '/bin/bash' },
  };
  const [denied, failing] = (await converse(box, CLIENTS.claude, steps, options)).results;
  expect(denied.text).toMatch(/denied/);
  expectCompressed(failing, true);
  expect(failing.isError).toBe(true);
});

test('claude: the PowerShell tool gets short output, and its rules hold', async () => {
  const box = wired('claude');
  const flags = ['--allowedTools', 'PowerShell', '--disallowedTools', 'PowerShell(Remove-Item *)'];
  const commands = ['cd .; npm test 2>&1', 'Get-Content rows.txt', 'rm keep.txt', `& ${wrapped('rm keep.txt')}`];
  const steps = commands.map((command) => ({ tool: /^PowerShell$/, input: { command } }));
  const env = { CLAUDE_CODE_USE_POWERSHELL_TOOL: '1', ...PWSH_ENV, ...withPowerShell(box.env) };
  const [passing, read, ...refused] = (await converse(box, CLIENTS.claude, steps, { flags, env })).results;
  expectCompressed(passing, false);
  expect(read.text).toContain(PROJECT['rows.txt'].trim());
  expect(refused.map(({ text }) => text)).toEqual([expect.stringMatching(/denied/), expect.stringMatching(/denied/)]);
  expect(box.read('keep.txt')).toBe('precious\n');
});

describe('codex with a model that calls tools from scripts', () => {
  const flags = ['--model', 'gpt-6.1-sol'];
  const script = (command) => ({
    tool: /^exec$/,
    input: `text(await tools.exec_command(${JSON.stringify(CLIENTS.codex.shell(command).input)}))`,
  });

  test('gets short output and the memory', async () => {
    const box = wired('codex');
    const steps = ['npm test', 'npm test -- fail', 'rm keep.txt'].map(script);
    const { results, request } = await converse(box, CLIENTS.codex, steps, { flags });
    expectCompressed(results[0], false);
    expectCompressed(results[1], true);
    expect(box.read('keep.txt')).toBe('precious\n');
    expect(MEMORY.filter((rule) => !request.includes(rule))).toEqual([]);
  });

  test('a tool that a rule allows keeps that approval, and so runs outside the sandbox', async () => {
    const box = wired('codex');
    box.write({ 'suite.js': "require('fs').writeFileSync('made.txt', 'ran')" });
    writeTree(box.home, { '.codex/rules/more.rules': 'prefix_rule(pattern = ["npm", "test"], decision = "allow")\n' });
    await converse(box, CLIENTS.codex, [script('npm test')], { flags: [...flags, '--sandbox', 'read-only'] });
    expect(box.read('made.txt')).toBe('ran');
  });

  test('a wrapped command stays in the sandbox', async () => {
    const box = wired('codex');
    box.write({ 'check.js': "require('fs').writeFileSync('made.txt', 'ran')" });
    const run = (mode, command) =>
      converse(box, CLIENTS.codex, [script(command)], { flags: [...flags, '--sandbox', mode] });
    expect((await run('read-only', 'node check.js')).results[0].text).toMatch(/EROFS|EACCES|EPERM/);
    expectCompressed((await run('workspace-write', 'npm test -- fail')).results[0], true);
  });

  test.each(['forbidden', 'prompt'])('a tool that a rule calls %s does not run', async (decision) => {
    const box = wired('codex');
    writeTree(box.home, { '.codex/rules/more.rules': `prefix_rule(pattern = ["npm"], decision = "${decision}")\n` });
    const { results } = await converse(box, CLIENTS.codex, ['npm test', wrapped('npm test')].map(script), { flags });
    expect(results).toHaveLength(2);
    for (const { text } of results) expect(text).toMatch(/rejected/i);
  });
});
