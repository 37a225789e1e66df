// Recall and precision of definitions, callers and methods, and the size of the caller answers, by
// `score-code.mjs`. Its truth comes from each language's own parser or compiler. ctags and grep are scored by it in the
// same run. The scorer leaves our index in each corpus's folder.
import { ENV, isChosen, SCORED } from '../code/setup.mjs';
import { median, scoreWith } from '../measure.mjs';
import { CACHE } from '../scorers/corpus.mjs';

const PEERS = { definitions: 'ctags', callers: 'grep', methods: 'ctags' };

const score = (...args) =>
  scoreWith('code', [...args, ...SCORED.filter(isChosen)], { env: { ...ENV, RELY_CORPORA: CACHE } }).rows;

export default async function exactness(report) {
  if (!SCORED.some(isChosen)) return;
  const rows = score();
  const peerRows = { ctags: score('--baseline', 'ctags'), grep: score('--baseline', 'grep') };
  rows.forEach((row, at) => {
    for (const [task, peer] of Object.entries(PEERS)) {
      for (const measure of ['recall', 'precision']) {
        const column = `${task}.${measure}`;
        if (row[column] === undefined) continue;
        const detail = `${peer} ${peerRows[peer][at][column].toFixed(3)}`;
        report({ measure: `${row.corpus}: ${task} ${measure}`, value: row[column], atLeast: 0.99, detail });
      }
    }
  });
  const sizes = rows.map((row) => row.bytes);
  const detail = rows.map((row) => `${row.corpus} ${row.bytes.toFixed(3)}`).join(', ');
  const middle = (median(sizes) - median(sizes.map((size) => -size))) / 2; // Of an even number, between the middle two.
  if (SCORED.every(isChosen))
    report({ measure: "caller answer size over grep's, median corpus", value: middle, atMost: 0.15, detail });
  report({ measure: "caller answer size over grep's, worst corpus", value: Math.max(...sizes), atMost: 0.25 });
}
