#!/usr/bin/env node
// Judges `warrant` and `fix rename` by the compiler's references. See README.md.
// Usage: node score-changes.mjs [--repos DIR] [--set DIR] [--bin PATH] [--limit N] [--misses] [--json] [NAME...]
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { checkOut } from './score-refs.mjs';

const IMPORT_LINE = /^\s*(import|export \{|from \S+ import|(pub )?use|using)\b|^\s*(type )?\w+,?\s*$/;
const COLUMNS = ['symbols', 'falselyClosed', 'renamed', 'wronglyRenamed', 'closedAfter'];

/** The `path:line` of every line that a diff with no context removes. */
function changedSites(diff) {
  return diff
    .split(/^--- a\//m)
    .slice(1)
    .flatMap((part) => {
      const file = part.slice(0, part.indexOf('\n')).trimEnd();
      return [...part.matchAll(/^@@ -(\d+)(?:,(\d+))?/gm)].flatMap(([, from, count = 1]) =>
        Array.from({ length: count }, (_, at) => `${file}:${Number(from) + at}`),
      );
    });
}

function scoreRepository(name, entry, { set, repos, bin, limit, misses }) {
  const truth = JSON.parse(gunzipSync(fs.readFileSync(path.join(set, `${name}.json.gz`))));
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'rely-changes-'));
  const cwd = path.join(home, 'tree');
  const run = (command, ...args) =>
    spawnSync(command, args, {
      cwd,
      env: { PATH: process.env.PATH, HOME: home },
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    });
  const reliary = (...args) =>
    /\.[cm]?js$/.test(bin) ? run(process.execPath, path.resolve(bin), ...args) : run(path.resolve(bin), ...args);
  const git = (...args) =>
    run('git', '-c', 'user.name=a', '-c', 'user.email=a@example.com', '-c', 'core.quotepath=off', ...args).stdout;
  const linesOf = (file) => fs.readFileSync(path.join(cwd, file), 'latin1').split('\n');
  const lineAt = (site) => linesOf(site.slice(0, site.lastIndexOf(':')))[site.slice(site.lastIndexOf(':') + 1) - 1];
  const wordOf = (symbol) => new RegExp(`(?<![\\w$])${symbol.name}(?![\\w$])`, 'g');
  // With an overload, a second declaration or a twin, renaming one line may leave a program that still builds.
  function standsAlone(symbol) {
    const place = `${symbol.file}:${symbol.line}`;
    if (!/^\w+$/.test(symbol.name) || lineAt(place).match(wordOf(symbol))?.length !== 1) return false;
    const known = new Set([place, ...symbol.required, ...symbol.optional]);
    const hasNamesake = linesOf(symbol.file).some(
      (line, at) => wordOf(symbol).test(line) && !known.has(`${symbol.file}:${at + 1}`),
    );
    return !hasNamesake && symbol.optional.every((site) => site === place || IMPORT_LINE.test(lineAt(site)));
  }
  const row = { name, ...Object.fromEntries(COLUMNS.map((column) => [column, 0])) };
  try {
    fs.cpSync(checkOut(name, entry, repos), cwd, {
      recursive: true,
      filter: (file) => path.basename(file) !== '.reliary',
    });
    for (const args of [['init'], ['add', '-A'], ['commit', '-m', 'start']]) git(...args);
    if (reliary('trust').status !== 0) throw new Error(`${name}: trust failed`);
    const candidates = truth.symbols.filter(standsAlone);
    const count = Math.min(Number(limit), candidates.length);
    for (let at = 0; at < count; at += 1) {
      const symbol = candidates[Math.floor(((at + 0.5) * candidates.length) / count)];
      const place = `${symbol.file}:${symbol.line}`;
      const newName = `${symbol.name}${/[a-z]/.test(symbol.name) ? 'zq' : 'ZQ'}`;
      const note = (fault, detail = '') =>
        misses && console.error(name, symbol.kind, symbol.name, place, fault, detail.trim().split('\n')[0]);
      row.symbols += 1;

      fs.writeFileSync(
        path.join(cwd, symbol.file),
        linesOf(symbol.file)
          .with(symbol.line - 1, lineAt(place).replace(wordOf(symbol), newName))
          .join('\n'),
        'latin1',
      );
      const verdict = reliary('warrant');
      if (![0, 1, 3].includes(verdict.status))
        throw new Error(`${name}: warrant failed for ${place}: ${verdict.stderr}`);
      if (verdict.status === 0) {
        row.falselyClosed += 1;
        note('falsely closed');
      }
      git('reset', '--hard');

      const rename = reliary('fix', `rename ${symbol.name} to ${newName} in ${place}`);
      if (rename.status !== 0) {
        note('refused', rename.stderr);
        continue;
      }
      row.renamed += 1;
      git('add', '-A');
      const changed = changedSites(git('diff', '--cached', '-U0', '-M20%'));
      const allowed = new Set([place, ...symbol.required, ...symbol.optional]);
      const quoted = new RegExp(`["'.]${newName}["']`); // As in `__all__`, which no compiler binds.
      const isJudged = (file) => truth.files.includes(file) && fs.existsSync(path.join(cwd, file));
      const faults = [
        ...symbol.required.filter((site) => !changed.includes(site)),
        ...changed.filter(
          (site) => !allowed.has(site) && isJudged(site.slice(0, site.lastIndexOf(':'))) && !quoted.test(lineAt(site)),
        ),
      ];
      if (faults.length) {
        row.wronglyRenamed += 1;
        note('wrongly renamed', faults.slice(0, 3).join(' '));
      } else if (reliary('warrant').status === 0) row.closedAfter += 1;
      else note('not closed after its rename');
      git('reset', '--hard');
    }
  } finally {
    fs.rmSync(home, { recursive: true, force: true });
  }
  return row;
}

try {
  const { values: options, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      set: { type: 'string', default: fileURLToPath(new URL('refs', import.meta.url)) },
      repos: { type: 'string' },
      bin: { type: 'string', default: './bin/reliary.js' },
      limit: { type: 'string', default: '25' },
      misses: { type: 'boolean' },
      json: { type: 'boolean' },
    },
  });
  const manifest = JSON.parse(fs.readFileSync(path.join(options.set, 'repositories.json'), 'utf8'));
  const rows = (positionals.length ? positionals : Object.keys(manifest)).map((name) =>
    scoreRepository(name, manifest[name], options),
  );
  rows.push({
    name: 'all',
    ...Object.fromEntries(COLUMNS.map((column) => [column, rows.reduce((total, row) => total + row[column], 0)])),
  });
  const line = (name, cells) => name.padEnd(12) + cells.map((cell) => String(cell).padStart(16)).join('');
  console.log(
    options.json
      ? JSON.stringify(rows)
      : [
          line('', COLUMNS),
          ...rows.map((row) =>
            line(
              row.name,
              COLUMNS.map((column) => row[column]),
            ),
          ),
        ].join('\n'),
  );
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
}
