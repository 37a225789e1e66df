#!/usr/bin/env node
// Runs small projects with known answers through the command line. The format is at the top of cases.txt.
// Usage: node score-cases.mjs [--set FILE] [--bin PATH] [GROUP-OR-CASE...]
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

function parseCase(block) {
  const [script, ...files] = block.split(/^--- /m);
  const [head, ...lines] = script.trim().split('\n');
  const [group, name] = head.split(' ');
  return { group, name, lines, files: files.map((file) => /^(.*)\n([^]*)$/.exec(file).slice(1)) };
}

/** Each `path:line` of an answer, in order, mapped to whether it is sure. */
function sitesOf(text) {
  const sites = new Map();
  let file;
  for (const line of text.split('\n')) {
    if (/^[^\s(]+$/.test(line)) file = line;
    const [, marks, numbers] = /^\s+((?:\? |as \S+ )*)(\d+(?:, ?\d+)*)/.exec(line) ?? [];
    for (const number of numbers?.split(',') ?? []) sites.set(`${file}:${Number(number)}`, !/(^| )\? /.test(marks));
  }
  return sites;
}

const EXPECTATIONS = {
  sure: (words, { sites }) => words.every((site) => sites.get(site) === true),
  listed: (words, { sites }) => words.every((site) => sites.has(site)),
  absent: (words, { sites }) => words.every((site) => !sites.has(site)),
  first: (words, { sites }) => words.includes(sites.keys().next().value),
  says: (words, { text }) => new RegExp(words.join(' ')).test(text),
  lacks: (words, { text }) => !new RegExp(words.join(' ')).test(text),
  exit: (words, { status }) => words.includes(String(status)),
};

/** Returns what went wrong, or nothing. */
function runCase({ lines, files }, bin) {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'rely-case-'));
  const cwd = path.join(scratch, 'project');
  const env = { PATH: process.env.PATH, HOME: scratch, LANG: 'C.UTF-8', NODE: process.execPath, BIN: bin };
  const shell = (command) => spawnSync('sh', ['-c', command], { cwd, env, encoding: 'utf8', timeout: 60_000 });
  const reliary = `${/\.[cm]?js$/.test(bin) ? '"$NODE" ' : ''}"$BIN"`;
  try {
    for (const [file, content] of files) {
      fs.mkdirSync(path.dirname(path.join(cwd, file)), { recursive: true });
      fs.writeFileSync(path.join(cwd, file), content);
    }
    const setUp = shell(
      `git init -q && git add -A && git -c user.name=a -c user.email=a@example.com commit -qm start && ${reliary} trust`,
    );
    if (setUp.status !== 0) return `set-up failed: ${setUp.stderr}`;
    let answer;
    for (const [at, line] of lines.entries()) {
      const [verb, ...words] = line.split(' ');
      if (verb === '!' && shell(line.slice(2)).status !== 0) return `"${line}" failed`;
      if (verb === '$') {
        const { stdout, stderr, status } = shell(`${reliary} ${line.slice(2)}`);
        answer = { asked: line, text: stdout + stderr, status, sites: sitesOf(stdout) };
        if (status !== 0 && !lines[at + 1]?.startsWith('exit ')) return `${line}\nexited ${status}\n${answer.text}`;
      }
      if (!'#!$'.includes(verb) && !EXPECTATIONS[verb](words, answer))
        return `${answer.asked}\nexpected: ${line}\n${answer.text}`;
    }
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    set: { type: 'string', default: fileURLToPath(new URL('cases.txt', import.meta.url)) },
    bin: { type: 'string', default: './bin/reliary.js' },
  },
});
const cases = fs
  .readFileSync(values.set, 'utf8')
  .split(/^=== /m)
  .slice(1)
  .map(parseCase)
  .filter(({ group, name }) => !positionals.length || positionals.includes(group) || positionals.includes(name));
const failed = cases.filter((each) => {
  const fault = runCase(each, path.resolve(values.bin));
  console.log(
    `${fault ? 'FAIL' : 'ok  '} ${each.group} ${each.name}${fault ? `\n${fault.trimEnd().replace(/^/gm, '       ')}` : ''}`,
  );
  return fault;
});
console.log(`${cases.length - failed.length}/${cases.length} cases hold`);
process.exitCode = failed.length || !cases.length ? 1 : 0;
