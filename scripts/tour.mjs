// `npm start [-- PATH]`: indexes this repository, or PATH, and shows a few real answers with their timings.
// It leaves nothing behind: the trust record goes into a throw-away home, and the index is removed at the end.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

const REPOSITORY = path.join(import.meta.dirname, '..');
const RELIARY = path.join(REPOSITORY, 'bin', 'reliary.js');
const SHOWN_LINES = 12;
const FILES_SAMPLED = 40;

const given = process.argv[2] ? path.resolve(process.env.INIT_CWD ?? '.', process.argv[2]) : REPOSITORY;
if (!fs.statSync(given, { throwIfNoEntry: false })?.isDirectory()) {
  console.error(`${given} is not a folder. Run \`npm start\`, or \`npm start -- PATH\` with a project's folder.`);
  process.exit(1);
}
const root = fs.realpathSync(given);
const state = path.join(root, '.reliary');
const env = { ...process.env, RELIARY_ROOT: root };

// A project that has an index is the user's own to keep. The home folder is left to `trust`, which asks first.
const isOnLoan = !fs.existsSync(path.join(state, 'index.sqlite')) && path.relative(root, os.homedir()).match(/^\.\.|:/);
if (isOnLoan) {
  const home = (env.HOME = env.USERPROFILE = fs.mkdtempSync(path.join(os.tmpdir(), 'rely-tour-')));
  const made = fs.existsSync(state) ? path.join(state, 'index.sqlite') : state;
  process.on('SIGINT', () => process.exit(130));
  process.on('exit', () =>
    [home, made].forEach((each) => fs.rmSync(each, { recursive: true, force: true, maxRetries: 10 })),
  );
}

const command = fs.existsSync(path.join(state, 'index.sqlite')) ? 'index' : 'trust';
console.log(`\n$ reliary ${command} ${root}`);
const { status } = spawnSync(process.execPath, [RELIARY, command, root], { env, stdio: 'inherit' });
if (status !== 0) process.exit(status ?? 1);

const client = new Client({ name: 'tour', version: '1' });
await client.connect(new StdioClientTransport({ command: process.execPath, args: [RELIARY, 'mcp'], env }));
const ask = async (tool, args) => (await client.callTool({ name: `reliary_${tool}`, arguments: args })).content[0].text;

async function show(typed, tool, args) {
  const started = performance.now();
  const lines = (await ask(tool, args)).split('\n');
  const elapsed = performance.now() - started;
  if (lines.length > SHOWN_LINES + 2) lines.splice(SHOWN_LINES, lines.length - SHOWN_LINES - 1, '  ...');
  console.log(`\n$ reliary ${typed}    # ${elapsed.toFixed(1)} ms over MCP\n${lines.join('\n')}`);
}

/** A function with a handful of callers and a type with methods, from the files that a broad search finds. */
async function chooseSubjects() {
  const found = await ask('search', {
    query: 'get set read write file name error value main test',
    limit: FILES_SAMPLED,
  });
  const files = found
    .split('\n')
    .slice(1)
    .filter((line) => /^[^\s([]/.test(line));
  let outlines = '';
  for (const file of files) outlines += `${await ask('describe', { file })}\n`;
  const namesOf = (kinds) => [
    ...new Set([...outlines.matchAll(new RegExp(`^ +[\\d-]+ (?:${kinds}) (\\w{4,})$`, 'gm'))].map((match) => match[1])),
  ];

  async function nearestTo(wanted, names, tool, args) {
    const counted = [];
    for (const name of names.slice(0, 60)) counted.push({ name, count: parseInt(await ask(tool, { name, ...args })) });
    return counted
      .filter(({ count }) => count > 0)
      .sort((a, b) => Math.abs(a.count - wanted) - Math.abs(b.count - wanted))[0]?.name;
  }
  return {
    name: await nearestTo(6, namesOf('function|method'), 'find_references', { usage_only: true }),
    type: await nearestTo(6, namesOf('class|struct|interface'), 'list_methods'),
  };
}

const { name, type } = await chooseSubjects();
if (name) {
  const typo = name.slice(0, -3) + name.at(-2) + name.at(-3) + name.at(-1);
  await show(`def ${name}`, 'find_references', { name, def_only: true });
  await show(`callers ${name}`, 'find_references', { name, usage_only: true });
  await show(`describe ${name} --context behavior`, 'describe', { name, context: 'behavior' });
  await show(`search ${typo} --limit 2`, 'search', { query: typo, limit: 2 });
}
if (type) await show(`methods ${type}`, 'list_methods', { name: type });
if (!name && !type) console.log('\nThe tour found no function with callers to show here.');
await client.close();

if (isOnLoan) console.log(`\nThe tour removes its index. To keep one: node ${RELIARY} trust ${root}`);
