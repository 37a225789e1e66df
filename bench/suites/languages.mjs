// The scanner on real code in each further language. docs/benchmarks.md gives the figures.
//
// Definitions: our functions, methods and types against those of Universal Ctags. Where the two agree, both count as
// right. Of the sites that only one side has, a seeded sample was read, and its share of true definitions is taken for
// all of them.
// Calls: lines are taken in a seeded order until they hold about 100 calls. `labels.json` has the names that each line
// calls, with a bar between lines. A model made all labels, by reading each line beside the scanner's answer.
// Scrambled: the share of sites that map one to one when every name in the corpus is replaced.
import fs from 'node:fs';
import { CORPORA, corpusOf } from '../languages/corpora.mjs';
import { compareWithCtags } from '../languages/ctags.mjs';
import { shareUnchangedByScrambling } from '../languages/disguise.mjs';
import { linesOf } from '../languages/sample.mjs';
import { scanFolder } from '../languages/scanner.mjs';

const LABELS = JSON.parse(fs.readFileSync(new URL('../languages/labels.json', import.meta.url), 'utf8'));
const TARGET = 0.97;

function scoreDefinitions(language, files) {
  const { agreed, onlyOurs, onlyTheirs } = compareWithCtags(corpusOf(language), CORPORA[language].ctags, files);
  const labels = LABELS[language].definitions;
  /** Where none was read, all count against us. */
  const trueAmong = (sites, unread) => {
    const read = sites.filter((site) => site in labels);
    return sites.length * (read.length === 0 ? unread : read.filter((site) => labels[site]).length / read.length);
  };
  const found = agreed.length + trueAmong(onlyOurs, 0);
  return {
    recall: found / (found + trueAmong(onlyTheirs, 1)),
    precision: found / (agreed.length + onlyOurs.length),
    detail: `${agreed.length} agreed, ${onlyOurs.length} only ours, ${onlyTheirs.length} only ctags'`,
  };
}

function scoreCalls(language, files) {
  const lines = linesOf(files, 'calls', CORPORA[language].mayCall);
  let [labelled, found, right] = [0, 0, 0];
  LABELS[language].calls.split('|').forEach((label, index) => {
    const names = label.match(/\S+/g) ?? [];
    labelled += names.length;
    found += lines[index].calls.length;
    right += lines[index].calls.filter((name) => names.includes(name)).length;
  });
  return { recall: right / labelled, precision: right / found, detail: `${labelled} calls` };
}

export default async function languages(report) {
  for (const language of Object.keys(CORPORA)) {
    const files = scanFolder(corpusOf(language));
    const scores = {
      definitions: CORPORA[language].ctags && scoreDefinitions(language, files),
      calls: scoreCalls(language, files),
    };
    for (const [task, score] of Object.entries(scores)) {
      for (const measure of score === undefined ? [] : ['recall', 'precision']) {
        report({
          measure: `${language}: ${task} ${measure}`,
          value: score[measure],
          atLeast: TARGET,
          detail: score.detail,
        });
      }
    }
    report({ measure: `${language}: scrambled`, value: shareUnchangedByScrambling(files), atLeast: 1 });
  }
}
