// How often one `explore` finds what the fix of a real task changed, by `score-locate.mjs`, beside plain BM25.
import fs from 'node:fs';
import path from 'node:path';
import { isChosen } from '../code/setup.mjs';
import { SCORERS, scoreWith } from '../measure.mjs';

const MEASURES = {
  acc5: ['all changed files in the first 5', 0.88],
  hit1: ['first file right', 0.72],
  function10: ['a changed line in the first 10 ranges', 0.77],
};

export default function tasks(report) {
  const { repositories } = JSON.parse(fs.readFileSync(path.join(SCORERS, 'locate.json'), 'utf8'));
  const names = Object.keys(repositories).filter((name) => name.split('/').some(isChosen));
  if (names.length === 0) return;
  const [ours, bm25] = [[], ['--baseline', 'bm25']].map((args) => scoreWith('locate', [...args, ...names]).rows.at(-1));
  for (const [column, [measure, atLeast]] of Object.entries(MEASURES)) {
    const detail = `of ${ours.tasks} tasks; BM25 ${bm25[column].toFixed(2)}`;
    report({ measure, value: ours[column], atLeast, detail });
  }
  report({ measure: 'median lines in those ranges', value: ours.lines, atMost: 500 });
  report({ measure: 'median size of an answer', value: ours.bytes, unit: 'B', atMost: 8000 });
  report({ measure: 'tasks answered with an error', value: ours.errors, atMost: 0 });
}
