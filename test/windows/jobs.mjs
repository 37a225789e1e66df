// The main jobs, as Windows' Node runs them: `node.exe jobs.mjs NAME`. What a job returns is printed as JSON.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { DEEP, newUser, writeTree } from './user.mjs';

const SHOP = {
  'Src/Cart.py': 'def with_tax(price):\r\n    return price * 1.2\r\n',
  'Src/crème brûlée.py': 'from Src.Cart import with_tax\r\n\r\nwith_tax(1)\r\n',
  [`${DEEP}/far.py`]: 'from Src.Cart import with_tax\n\ndef far_away():\n    return with_tax(2)\n',
};
const NOISY = `${Array.from({ length: 300 }, (_, at) => `test tests::case_${at} ... ok\r\n`).join('')}test result: FAILED. 1 failed\r\n`;
const MCP = { command: 'reliary', args: ['mcp'] };
const AGENTS = 'amp claude cline codex copilot cursor gemini kiro opencode pi qwen vscode windsurf zed'.split(' ');

const programOf = (name) => path.join(process.env.RELY_COMMANDS, 'node_modules', 'rely-workbench', 'bin', `${name}.js`);

function shop(more) {
  const user = newUser({ ...SHOP, ...more });
  user.reliary('trust');
  return user;
}

function treeOf(root) {
  const contentOf = (file) => (fs.statSync(file).isFile() ? fs.readFileSync(file, 'latin1') : null);
  const names = fs.readdirSync(root, { recursive: true });
  return Object.fromEntries(names.map((name) => [name, contentOf(path.join(root, name))]));
}

async function followEdits(user) {
  const { client, call } = await user.connect(MCP);
  const inProject = (name) => path.join(user.project, name);
  const filesWith = async (name) =>
    [...new Set((await call('reliary_find_references', { name })).match(/^\S.*\.py$/gim))].sort();
  assert.deepEqual(await filesWith('with_tax'), [`${DEEP}/far.py`, 'Src/Cart.py', 'Src/crème brûlée.py']);
  for (let round = 0; round < 10; round++) {
    // Windows takes any letter case for a name that exists.
    const file = ['Src/Cart.py', 'SRC/cart.PY'][round % 2];
    user.write({ [file]: `def with_tax(price): pass\ndef step_${round}(): pass\nstep_${round}()\n` });
    assert.deepEqual(await filesWith(`step_${round}`), ['Src/Cart.py']);
  }
  user.write({ [`${DEEP}/Neu é/made.py`]: 'from Src.Cart import with_tax\nwith_tax(3)\n' });
  fs.rmSync(inProject(`${DEEP}/far.py`));
  // Wine ignores a rename that changes only letter case.
  fs.renameSync(inProject('Src/crème brûlée.py'), inProject('Src/between'));
  fs.renameSync(inProject('Src/between'), inProject('Src/Crème Brûlée.py'));
  assert.deepEqual(await filesWith('with_tax'), [`${DEEP}/Neu é/made.py`, 'Src/Cart.py', 'Src/Crème Brûlée.py']);
  user.reliary('index');
  fs.rmSync(inProject(DEEP.split('/')[0]), { recursive: true });
  assert.deepEqual(await filesWith('with_tax'), ['Src/Cart.py', 'Src/Crème Brûlée.py']);
  await client.close();
}

export const JOBS = {
  index() {
    const user = shop();
    assert.match(user.reliary('def', 'far_away'), /long path to it\/far\.py/);
    assert.match(user.reliary('refs', 'with_tax'), /Src\/crème brûlée\.py/);
    assert.match(user.run('reliary', ['def', 'with_tax'], { cwd: user.project.toUpperCase() }), /Src\/Cart\.py/);
    assert.match(user.reliary('search', 'price', '--path', 'src\\'), /Src\/Cart\.py/);
    // Wine finds the real path of no longer one, but the index's own is past 260 characters.
    const root = path.join(user.home, 'Deep '.repeat(50)).slice(0, 249).trim();
    writeTree(root, SHOP);
    assert.match(user.reliary('trust', root), /Indexed 3 files/);
    assert.match(user.reliary('def', 'far_away', '--path', root), /far\.py/);
  },

  'MCP under edits, polling': () => followEdits(shop()),

  'MCP under edits, watching'() {
    const many = Array.from({ length: 1100 }, (_, at) => [`Lib/${at % 30}/f${at}.py`, `def other_${at}(): pass\n`]);
    return followEdits(shop(Object.fromEntries(many)));
  },

  'wrap and recall'() {
    const script = 'process.stdout.write(require("fs").readFileSync("noisy.txt")); process.exitCode = 3;';
    const user = shop({ 'noisy.txt': NOISY, 'suite.js': script, 'Mes Outils/cargo.cmd': '@node suite.js\r\n' });
    const short = user.run('reliary', ['wrap', '.\\Mes Outils\\cargo', 'test'], { status: 3 });
    assert.ok(short.length < 600, short);
    assert.match(short, /1 failed/);
    assert.equal(user.reliary('recall', / recall (\w+)/.exec(short)[1]), NOISY);
    // Off the PATH, the last line names the program in full.
    const env = { ...user.env, PATH: path.dirname(process.execPath) };
    const wrapped = user.run(process.execPath, [programOf('reliary'), 'wrap', '.\\Mes Outils\\cargo', 'test'], {
      env,
      status: 3,
    });
    return { lines: [/^\[.*?\] (.* recall \w+)/m.exec(wrapped)[1]] };
  },

  hooks() {
    const user = shop({ 'reliant.md': '- Prices are in €.\r\n' });
    for (const run of [user.reliary, user.reliant]) run('init', '--yes', '--agent', 'claude');
    const { hooks } = user.readJson('.claude/settings.json');
    const answersTo = (name, event) => {
      const input = JSON.stringify({ hook_event_name: name, cwd: user.project, ...event });
      const groups = hooks[name].filter(({ matcher = '' }) => new RegExp(matcher).test(event.tool_name));
      return groups
        .flatMap((group) => group.hooks.map(({ command, args }) => user.run(command, args, { input })))
        .join();
    };
    const call = (command) => ({ tool_name: 'PowerShell', tool_input: { command }, tool_response: { stdout: NOISY } });
    assert.match(answersTo('SessionStart', {}), /Prices are in \\u20ac/);
    assert.match(answersTo('PostToolUse', call("cd 'C:\\a b'; & .\\cargo.exe test")), /1 failed.* recall \w+/);
    assert.equal(answersTo('PostToolUse', call('Get-Content log.txt')), '');
    assert.match(answersTo('PreToolUse', call('reliary.cmd wrap Remove-Item x')), /"command":"Remove-Item x"/);
  },

  fix() {
    const user = shop({ 'refuse.js': 'process.exitCode = 1;' });
    user.run('reliary', ['fix', 'rename with_tax to gross', '--verify', 'node refuse.js'], { status: 1 });
    for (const [name, text] of Object.entries(SHOP)) assert.equal(user.read(name), text);
    user.reliary('fix', 'rename with_tax to gross', '--verify', 'node --version');
    for (const [name, text] of Object.entries(SHOP))
      assert.equal(user.read(name), text.replaceAll('with_tax', 'gross'));
  },

  async 'the gateway, over its named pipe'() {
    const user = shop({ 'reliant.md': 'Use tabs.' });
    user.reliant('mcp', 'add', '--scope', 'global', '--dir-scoped', 'code', '--', 'reliary', 'mcp');
    user.reliant('init', '--yes', '--agent', 'cursor');
    const entry = user.readJson('.cursor/mcp.json').mcpServers.reliant;
    const agents = [await user.connect(entry), await user.connect(entry, user.project.toLowerCase())];
    for (const { client, call } of agents) {
      assert.match(client.getInstructions(), /Use tabs/);
      assert.match(await call('code__reliary_find_references', { name: 'with_tax' }), /crème brûlée/);
    }
    const addresses = Object.values(treeOf(user.home)).filter((text) => text?.startsWith('\\\\.\\pipe\\reliant-'));
    assert.equal(addresses.length, 1);
    for (const { client } of agents) await client.close();
    user.reliant('stop');
    fs.rmSync(user.project, { recursive: true, maxRetries: 5 });
  },

  'init and uninstall'() {
    const user = shop();
    writeTree(user.home, {
      'AppData/Roaming/Code/User/mcp.json': '\uFEFF{\r\n\t// Mine.\r\n\t"servers": {}\r\n}\r\n',
      'AppData/Roaming/Zed/settings.json': '{}',
      '.codex/config.toml': 'model = "o"\r\n',
    });
    const before = treeOf(user.home);
    const wire = (verb) => [user.reliary, user.reliant].map((run) => run(verb, '--yes', '--agent', AGENTS.join()));
    wire('init');
    const wired = treeOf(user.home);
    for (const file of ['Code\\User\\mcp.json', 'Zed\\settings.json'])
      assert.match(wired[`AppData\\Roaming\\${file}`], /reliant\.js/);
    assert.doesNotMatch(wire('init').join(), /^ +(edit|create) /m);
    const files = ['.codex/hooks.json', '.cursor/hooks.json', '.gemini/settings.json', '.copilot/hooks/rely.json'];
    const lines = [];
    for (const file of files)
      JSON.parse(
        JSON.stringify(user.readJson(file).hooks),
        (key, value) => (key === 'command' && lines.push(value), value),
      );
    lines.push(/run `(.*)` in/.exec(user.read(path.join(user.home, '.kiro/steering/reliant.md')))[1]);
    // Without the ledger's copies, each piece has to be found by what it says.
    for (const file of files) fs.appendFileSync(path.join(user.home, file), '\n');
    wire('uninstall');
    assert.deepEqual(treeOf(user.home), before);
    return { lines, node: process.execPath };
  },

  doctor() {
    const user = shop();
    // Wine has no PowerShell, so these are the agents whose hooks need none.
    for (const run of [user.reliary, user.reliant]) run('init', '--yes', '--agent', 'claude,pi,zed');
    for (const run of [user.reliary, user.reliant])
      assert.match(run('doctor'), /Claude Code: the server starts and the hooks answer/);
    assert.doesNotMatch(user.reliary('doctor'), /PATH/);
    // As 0.1.0 wrote it: a line for Git Bash.
    const [{ command, args }] = user.readJson('.claude/settings.json').hooks.PostToolUse[0].hooks;
    const hook = { type: 'command', command: `'${command}' '${args[0]}' hook claude` };
    writeTree(user.home, {
      '.claude/settings.json': JSON.stringify({ hooks: { PostToolUse: [{ matcher: 'Bash', hooks: [hook] }] } }),
    });
    user.write({ '.reliary/index.sqlite': 'damaged' });
    assert.match(user.reliary('doctor', '--fix'), /fixed +Index[^]*fixed +Claude Code/);
    assert.deepEqual(
      user.readJson('.claude/settings.json').hooks.PostToolUse.map(({ matcher }) => matcher),
      ['Bash|PowerShell'],
    );
    user.reliant('stop');
  },

  async 'clean beside a running server'() {
    const user = shop();
    const { client, call } = await user.connect(MCP);
    const ask = () => call('reliary_find_references', { name: 'with_tax' });
    for (let round = 0; round < 3; round++) {
      assert.match(await ask(), /crème/);
      assert.match(user.reliary('clean', '--all', '--yes'), /index\.sqlite/);
      assert.ok(!fs.existsSync(path.join(user.project, '.reliary')));
      assert.match(await ask(), /reliary trust/);
      user.reliary('trust');
    }
    await client.close();
  },

  'clean beside a program that keeps the index open'() {
    const user = shop({ '.reliary/recall/kept': '' });
    const UV_FS_O_EXLOCK = 0x10000000;
    fs.openSync(path.join(user.project, '.reliary', 'index.sqlite'), UV_FS_O_EXLOCK);
    assert.match(user.run('reliary', ['clean', '--yes'], { status: 1 }), /index\.sqlite is open in another program/);
    assert.ok(fs.existsSync(path.join(user.project, '.reliary/recall/kept')));
  },

  /** Goes on until it is stopped. Under Wine a program can listen, but cannot connect. */
  page() {
    const user = shop({ 'reliant.md': 'Prices are in €.' });
    const child = spawn(process.execPath, [programOf('reliant'), 'ui', '--no-open'], {
      cwd: user.project,
      env: user.env,
    });
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => fs.writeSync(1, data));
    return new Promise((resolve) => child.on('exit', resolve));
  },
};

if (process.platform === 'win32') {
  fs.writeSync(1, JSON.stringify((await JOBS[process.argv[2]]()) ?? null));
  process.exit();
}
