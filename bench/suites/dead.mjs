// How much of what rustc, Go's deadcode and knip report `dead` lists, in any of its groups, and whether what it calls
// surely dead is. Targets hold for the code that the rules were not developed on.
import fs from 'node:fs';
import path from 'node:path';
import { isChosen } from '../code/setup.mjs';
import { CRATES, GO_MODULES, goProgram, rustProgram } from '../graph/compilers.mjs';
import { KNIP_APPLICATIONS, KNIP_TUNED, unusedExportsIn } from '../graph/knip.mjs';
import { ALL_APPLICATIONS, applicationAt, askerIn, detail, run } from '../graph/setup.mjs';

/** Sure rows whose name also stands elsewhere, where a model read that it means something else. */
const NAMESAKES = JSON.parse(fs.readFileSync(new URL('../graph/namesakes.json', import.meta.url)));
/** Go's marker methods never run but cannot be deleted, and later versions of deadcode leave them out. */
const MARKER = /^func \(.*\) [a-z]\w*\(\)\s*\{\s*\}/;

/** deadcode leaves out generated files too, but knows only the newer wording of this. */
const GENERATED = /^\/\/ DO NOT EDIT!/m;

const deadIn = (ask, ...flags) => ask('dead', '--limit', '100000', ...flags);
const covers = (row, site) =>
  row.path === site.path &&
  [row, ...row.twins].some(({ firstLine, lastLine }) => firstLine <= site.line && site.line <= lastLine);

function share(name, truth, { sure, exported, testOnly, needlessExports }) {
  const rows = [sure, exported, testOnly, needlessExports].flatMap(({ places }) => places);
  const missed = truth.filter(
    (each) => !rows.some((row) => covers(row, each) || (row.path === each.path && row.name === each.name)),
  );
  if (missed.length > 0)
    detail(
      name,
      missed
        .slice(0, 40)
        .map((each) => `${each.path}:${each.line} ${each.name}`)
        .join('; '),
    );
  return { name, total: truth.length, found: truth.length - missed.length };
}

function reportShares(report, tool, shares, isTuned, atLeast) {
  for (const tuned of [true, false]) {
    const part = shares.filter(({ name }) => Boolean(isTuned(name)) === tuned);
    const sum = (key) => part.reduce((all, each) => all + each[key], 0);
    if (part.length === 0) continue;
    report({
      measure: `share of ${tool}'s ${sum('total')}${tuned ? ' (tuned)' : ''}`,
      value: sum('found') / sum('total'),
      atLeast: tuned ? undefined : atLeast,
      detail: part.map(({ name, found, total }) => `${name} ${found}/${total}`).join(', '),
    });
  }
}

function besideCompiler(name, program) {
  const { root, dead } = program(name);
  const textOf = (each) => fs.readFileSync(path.join(root, each.path), 'utf8');
  const isCounted = (each) => !GENERATED.test(textOf(each)) && !MARKER.test(textOf(each).split('\n')[each.line - 1]);
  return share(name, dead.filter(isCounted), deadIn(askerIn(root)));
}

/** The sure rows whose name a plain word search finds outside what would be deleted, and that no label explains. */
function unexplained(name, root, { places }) {
  return places.filter((row) => {
    if (NAMESAKES[name]?.includes(`${path.basename(row.path)} ${row.name}`)) return false;
    const search = [
      'grep',
      '-rnwFI',
      '--exclude-dir=.reliary',
      '--exclude=*.md',
      '-e',
      row.name.split('.').at(-1),
      '.',
    ];
    const sites = Array.from(run(search, root).stdout.matchAll(/^\.\/(.*?):(\d+):/gm), ([, file, line]) => ({
      path: file,
      line: Number(line),
    }));
    return sites.some(
      (site) => !places.some((each) => covers(each, site)) && !row.importedAt.includes(`${site.path}:${site.line}`),
    );
  });
}

export default async function dead(report) {
  const crates = Object.keys(CRATES)
    .filter(isChosen)
    .map((name) => besideCompiler(name, rustProgram));
  reportShares(report, 'rustc', crates, (name) => CRATES[name].tuned, 0.85);
  const modules = Object.keys(GO_MODULES)
    .filter(isChosen)
    .map((name) => besideCompiler(name, goProgram));
  reportShares(report, 'deadcode', modules, (name) => GO_MODULES[name].tuned, 0.9);
  const exports = [];
  for (const name of Object.keys(ALL_APPLICATIONS).filter(isChosen)) {
    const root = applicationAt(name);
    const truth = KNIP_APPLICATIONS.includes(name) && (await unusedExportsIn(name, root));
    const ask = askerIn(root);
    if (truth) exports.push(share(name, truth, deadIn(ask, '--all-kinds')));
    const { sure } = deadIn(ask);
    const rows = unexplained(name, root, sure).map((row) => `${path.basename(row.path)} ${row.name}`);
    report({
      measure: `${name}: of ${sure.total} sure rows, may be alive`,
      value: rows.length,
      atMost: 0,
      detail: rows.join('; '),
    });
  }
  reportShares(report, 'knip', exports, (name) => KNIP_TUNED.includes(name), 0.9);
}
