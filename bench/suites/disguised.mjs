// `score-code.mjs` on disguised copies of its corpora, with its truth disguised alike.
//
// Renamed: every file gets an ending that no language has, so its row has to come from its content.
// Scrambled: every name in the code and in the paths is replaced by another. The scanner's sites must also
// map one to one.
import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { copyOf, ENV, isChosen, SCORED, truthOf } from '../code/setup.mjs';
import { filesUnder } from '../languages/corpora.mjs';
import { renamed, scrambled, shareUnchangedByScrambling } from '../languages/disguise.mjs';
import { scanFolder } from '../languages/scanner.mjs';
import { SCORERS, scoreWith, scratchFolder } from '../measure.mjs';

const scratch = scratchFolder();
const same = (text) => text;
const scrambledPath = (file) => file.replace(/^.*?(?=(?:\.\w+)?$)/, scrambled);

function disguisedTruth({ definitions, optionalDefinitions, callers, methods, bound }, pathOf, textOf) {
  const site = (text) => text.replace(/^.*(?=:)/, pathOf);
  const definition = (each) => ({ ...each, name: textOf(each.name), path: pathOf(each.path) });
  const question = ({ name, required, allowed }) => ({
    name: textOf(name),
    required: required.map(site),
    allowed: allowed.map(site),
  });
  return {
    definitions: definitions.map(definition),
    optionalDefinitions: optionalDefinitions.map(definition),
    callers: callers.map(question),
    methods: methods?.map(question),
    bound: bound?.map(question),
  };
}

function write(file, content) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, content);
}

function score(name, pathOf, textOf) {
  const [original, set] = [copyOf(name), fs.mkdtempSync(path.join(scratch, 'set-'))];
  for (const file of filesUnder(original)) {
    write(path.join(set, name, pathOf(file)), textOf(fs.readFileSync(path.join(original, file), 'utf8')));
  }
  fs.copyFileSync(path.join(SCORERS, 'corpora.json'), path.join(set, 'corpora.json'));
  write(
    path.join(set, 'truth', `${name}.json.gz`),
    gzipSync(JSON.stringify(disguisedTruth(truthOf(name), pathOf, textOf))),
  );
  return scoreWith('code', ['--set', set, name], { env: { ...ENV, RELY_CORPORA: set } }).rows[0];
}

export default async function disguised(report) {
  for (const name of SCORED.filter(isChosen)) {
    const rows = { renamed: score(name, renamed, same), scrambled: score(name, scrambledPath, scrambled) };
    for (const [disguise, row] of Object.entries(rows)) {
      for (const column of ['definitions', 'callers'].flatMap((task) => [`${task}.recall`, `${task}.precision`])) {
        report({ measure: `${name}, ${disguise}: ${column.replace('.', ' ')}`, value: row[column], atLeast: 0.95 });
      }
    }
    const value = shareUnchangedByScrambling(scanFolder(copyOf(name)));
    report({ measure: `${name}, scrambled: sites that map one to one`, value, atLeast: 1 });
  }
}
