// Repeated runs through the real clients. `npm test` replays a real loop of edit and test, one run for each call.
import { describe, expect, test } from 'vitest';
import { readLoop } from '../shell/support.ts';
import { trusted } from '../support/code-server.ts';
import { writeTree } from '../support/sandbox.ts';
import { CLIENTS, converse } from './clients.ts';

const LOOPS = ['pytest', 'jest', 'vitest', 'tsc-pretty', 'cargo-test'];
const REPLAY = `
const fs = require('fs');
const [name, isAlwaysFirst] = process.argv.slice(2);
fs.appendFileSync(name + '.count', isAlwaysFirst ? '' : '.');
const run = require('./' + name + '.json').runs[isAlwaysFirst ? 0 : (fs.statSync(name + '.count').size - 1) % 5];
process.stdout.write(run.output);
process.exitCode = run.exitCode;`;
const PROJECT = {
  'package.json': JSON.stringify({ scripts: { test: 'node replay.js' } }),
  'replay.js': REPLAY,
  // OpenCode never compacts for a model whose limits it does not know.
  'opencode.json': JSON.stringify({
    provider: { anthropic: { models: { mock: { limit: { context: 200_000, output: 4000 } } } } },
  }),
  'green.json': JSON.stringify({ runs: [{ output: 'ok' }] }),
  ...Object.fromEntries(LOOPS.map((name) => [`${name}.json`, JSON.stringify(readLoop(name))])),
};
const SAME_RUN = 'npm test -s -- pytest first';

const script = (command) => ({
  tool: /^exec$/,
  input: `text((await tools.exec_command(${JSON.stringify(CLIENTS.codex.shell(command).input)})).output)`,
});

/** How to make each client hand work to a sub-agent, and what its requests for a summary say. */
const AGENTS = {
  claude: {
    delegate: { tool: /^Agent$/, input: { description: 'Test', prompt: 'Test.', run_in_background: false } },
    summary: 'Respond with TEXT ONLY',
  },
  codex: { fork: { tool: /^spawn_agent$/, input: { message: 'You are the helper.' } } },
  'codex, from scripts': {
    id: 'codex',
    shell: script,
    flags: ['--model', 'gpt-6.1-sol'],
    summary: 'CONTEXT CHECKPOINT COMPACTION',
  },
  gemini: {
    // Within one prompt it only collapses old results, once the history has 256 kB.
    fillers: 9,
    delegate: { tool: /^invoke_agent$/, input: { agent_name: 'generalist', prompt: 'Test.' } },
    handBack: { tool: /^complete_task$/, input: { result: { response: 'Done.' } } },
  },
  opencode: { delegate: { tool: /^task$/, input: { description: 'Test', prompt: 'Test.', subagent_type: 'general' } } },
  // It keeps the last 20,000 tokens.
  pi: { fillers: 3 },
};

const isInFull = (text) => text.includes('total = subtotal(lines)') && !text.includes('since the last run');
const isShort = (text) => !text.includes('total = subtotal(lines)') && text.includes('6 still failing');

describe.each(Object.entries(AGENTS))('%s', (name, agent) => {
  const { id = name, flags = [] } = agent;
  const client = CLIENTS[id];
  const shell = agent.shell ?? client.shell;

  function wired() {
    const box = trusted(PROJECT);
    writeTree(box.home, client.files(box));
    expect(box.reliary(['init', '--yes', '--agent', id]).status).toBe(0);
    return box;
  }

  /** Makes the calls in turn, whichever agent asks. Returns the last result that came with each next request. */
  async function play(steps) {
    const results = [];
    let made = 0;
    const next = ({ request, results: held }) => {
      if (agent.summary && request.includes(agent.summary)) return undefined;
      if (made > 0) results[made - 1] ??= held.at(-1)?.text ?? '';
      return steps[made++];
    };
    await converse(wired(), client, next, { flags });
    return results;
  }

  test('five real loops shrink by a further half', async () => {
    const saving = async (loop) => {
      // Gemini CLI stops a model that makes one call five times in a row.
      const repeated = [0, 1, 2, 3].map(() => `npm test -s -- ${loop}`).concat('true', `npm test -s -- ${loop}`);
      // Another command each time is never a repeat.
      const various = [0, 1, 2, 3, 4].map((at) => `npm test -s -- ${loop} '' ${at}`);
      const results = await play([...repeated, ...various].map(shell));
      const [short, whole] = [[...results.slice(1, 4), results[5]], results.slice(7, 11)];
      expect([...short, ...whole].map((text) => text.includes('since the last run'))).toEqual([
        true,
        true,
        true,
        true,
        false,
        false,
        false,
        false,
      ]);
      return Math.round(100 - (100 * short.join('').length) / whole.join('').length);
    };
    const savings = [];
    for (const loop of LOOPS) savings.push(await saving(loop));
    console.log(`${name}: ${LOOPS.map((loop, at) => `${loop} ${savings[at]}%`).join(', ')}`);
    expect(savings.reduce((sum, each) => sum + each) / LOOPS.length).toBeGreaterThanOrEqual(50);
  });

  test.runIf(!agent.shell)('a run behind tail is cut too, and a short one outdates it', async () => {
    const piped = shell(`${SAME_RUN} | tail -200`);
    const [pass, fail] = ['green', 'jest'].map((loop) => shell(`cp ${loop}.json pytest.json`));
    const results = await play([piped, piped, pass, piped, fail, piped]);
    expect(results[0]).toSatisfy(isInFull);
    expect(results[1]).toSatisfy(isShort);
    expect(results[5]).toMatch(/^(?![^]*since the last run)[^]*6 failed/);
  });

  test('compaction makes it forget', async () => {
    const run = shell(SAME_RUN);
    const fillers = Array.from({ length: agent.fillers ?? 0 }, (_, at) =>
      shell(`seq ${at + 1}000000000000000 ${at + 1}000000000001900 | cat`),
    );
    const results = await play([run, run, ...fillers, { ...client.shell('true'), tokens: 990_000 }, run, run]);
    expect([results[1], results.at(-1)].map(isShort)).toEqual([true, true]);
    expect(results.at(-2)).toSatisfy(isInFull);
  });

  test.runIf(agent.delegate)('a sub-agent and the main agent are kept apart', async () => {
    const run = shell(SAME_RUN);
    const [first, , inSubagent, , inMain] = await play([run, agent.delegate, run, agent.handBack, run]);
    expect([first, inSubagent].map(isInFull)).toEqual([true, true]);
    expect(inMain).toSatisfy(isShort);
  });

  test.runIf(agent.fork)('a sub-agent that runs beside the main agent is kept apart', async () => {
    const run = shell(SAME_RUN);
    let [inHelper, inMain] = [undefined, undefined];
    const next = ({ request, results }) => {
      if (!request.includes('"Go."')) return results.length === 0 ? run : void (inHelper = results[0].text);
      inMain = results[3]?.text;
      const wait = results[1] && { tool: /^wait_agent$/, input: { targets: [JSON.parse(results[1].text).agent_id] } };
      return [run, agent.fork, wait, run][results.length];
    };
    await converse(wired(), client, next);
    expect(inHelper).toSatisfy(isInFull);
    expect(inMain).toSatisfy(isShort);
  });
});
