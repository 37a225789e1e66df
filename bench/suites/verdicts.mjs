// Whether `warrant` and `fix rename` are safe to act on, in eight applications. The compilers' references are the truth.
// `score-changes.mjs` judges renames. Then, for 25 symbols of each application, the definition is deleted or gains a
// required parameter while its uses stay, which must never be CLOSED. So that doubting everything cannot pass, a
// parameter is also added with a default, which must be.
import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { WorkTree } from '../changes/work-tree.mjs';
import { isChosen } from '../code/setup.mjs';
import { SCORERS, scoreWith } from '../measure.mjs';
import { checkOut } from '../scorers/score-refs.mjs';

const SYMBOLS = 25;
const SET = path.join(SCORERS, 'refs');
const REQUIRED = {
  typescript: 'extra: number',
  python: 'extra',
  go: 'extra int',
  java: 'int extra',
  rust: 'extra: u8',
  csharp: 'int extra',
  cpp: 'int extra',
};
const OPTIONAL = { typescript: 'extra = 0', python: 'extra=0', csharp: 'int extra = 0' };
const IMPORT_LINE = /^\s*(?:import|export \{|from \S+ import|(?:pub )?use|using)\b|^\s*(?:type )?\w+,?\s*$/;

const split = (site) => [site.slice(0, site.lastIndexOf(':')), Number(site.slice(site.lastIndexOf(':') + 1))];

/** With a last parameter more. Nothing where some parameter has a default or takes many, so old calls might still fit. */
function withParameter(text, { name, line }, parameter) {
  const start = text.split('\n', line - 1).join('\n').length;
  const header = new RegExp(`\\b${name}(?:<[^()]*>)?(?: = (?:async )?)?\\(([^()]*)\\)`, 'd').exec(text.slice(start));
  if (!header || text.slice(start + 1, start + header.index).includes('\n')) return undefined;
  if (/[=?]|\.\.\.|\bparams\b|(?:^|,)\s*\*|^void$|\/\/|#/.test(header[1])) return undefined;
  const [from, to] = header.indices[1].map((at) => start + at);
  const kept = header[1].replace(/,?\s*$/, '');
  return `${text.slice(0, from)}${kept}${kept && ', '}${parameter}${text.slice(to)}`;
}

/** Nothing where no use outlives it. */
function withoutDefinition(tree, { name, file, line, required }) {
  const found = tree.definitions(name).find((each) => each.path === file && each.line === line);
  const isOutside = ([user, at]) => user !== file || at < found.firstLine || at > found.lastLine;
  if (!found || !required.map(split).some(isOutside)) return undefined;
  return tree
    .read(file)
    .split('\n')
    .toSpliced(found.firstLine - 1, found.lastLine - found.firstLine + 1)
    .join('\n');
}

/** Makes each edit that applies, to evenly spread symbols, and counts those after which the warrant is CLOSED. */
function trial(tree, symbols, edit, tally, isExpected) {
  const stride = Math.max(Math.floor(symbols.length / SYMBOLS), 1);
  const spread = symbols.map((symbol, at) => [at % stride, symbol]).sort(([a], [b]) => a - b);
  let count = 0;
  for (const [, symbol] of spread) {
    const text = count < SYMBOLS ? edit(symbol) : undefined;
    if (text === undefined) continue;
    const original = tree.read(symbol.file);
    tree.write(symbol.file, text);
    const { status, stderr } = tree.reliary('warrant');
    tree.write(symbol.file, original);
    if (![0, 1, 3].includes(status)) throw new Error(`${symbol.name}: ${stderr}`);
    count++;
    if ((status === 0) !== isExpected) tally.misses.push(`${symbol.name} ${symbol.file}:${symbol.line}`);
  }
  tally.count += count;
}

function scoreRenames(report, names) {
  const all = scoreWith('changes', names).at(-1);
  const detail = `of ${all.symbols}`;
  report({ measure: 'CLOSED after only the definition was renamed', value: all.falselyClosed, atMost: 0, detail });
  report({
    measure: 'renames that missed a reference or changed another',
    value: all.wronglyRenamed,
    atMost: 0,
    detail,
  });
  report({ measure: 'renamed rightly, and then CLOSED', value: all.closedAfter, atLeast: all.symbols * 0.9, detail });
}

export async function scoreEdits(report, names, manifest) {
  const [removed, required, optional] = [0, 0, 0].map(() => ({ count: 0, misses: [] }));
  for (const name of names) {
    const { language } = manifest[name];
    const tree = new WorkTree(checkOut(name, manifest[name]));
    const lineAt = ([file, line]) => tree.read(file).split('\n')[line - 1];
    // With an override or a second declaration, the program may still build.
    const standsAlone = ({ file, line, optional: others }) =>
      others.every((site) => site === `${file}:${line}` || IMPORT_LINE.test(lineAt(split(site))));
    const { symbols } = JSON.parse(gunzipSync(fs.readFileSync(path.join(SET, `${name}.json.gz`))));
    const used = symbols.filter((symbol) => symbol.required.length > 0);
    const called = used.filter(
      (symbol) =>
        ['function', 'method'].includes(symbol.kind) &&
        symbol.required.some((site) => lineAt(split(site)).includes(`${symbol.name}(`)),
    );
    const adding = (parameter) => (symbol) => parameter && withParameter(tree.read(symbol.file), symbol, parameter);
    trial(tree, used.filter(standsAlone), (symbol) => withoutDefinition(tree, symbol), removed, false);
    trial(tree, called, adding(REQUIRED[language]), required, false);
    trial(tree, called.filter(standsAlone), adding(OPTIONAL[language]), optional, true);
  }
  const row = (measure, { count, misses }) =>
    report({ measure, value: misses.length, atMost: 0, detail: [`of ${count}`, ...misses].join('; ') });
  row('CLOSED after a used definition was removed', removed);
  row('CLOSED after a required parameter was added', required);
  row('not CLOSED after an optional parameter was added', optional);
}

export default async function verdicts(report) {
  const manifest = JSON.parse(fs.readFileSync(path.join(SET, 'repositories.json'), 'utf8'));
  const names = Object.keys(manifest).filter(isChosen);
  if (names.length === 0) return;
  scoreRenames(report, names);
  await scoreEdits(report, names, manifest);
}
