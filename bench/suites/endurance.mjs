// Kills and a long life.
//
// 200 `kill -9`s at seeded points, 50 in each of indexing, `reliant config set`, `reliant mcp install` and
// `reliary fix`. Indexing is killed by the clock. The others write for too short a time for that, so they are killed at
// one of their changes on disk, with a write cut in half. Only runs that really died count. Afterwards each file of the
// user's must hold its old or its new content, and the next run must give the right result and leave nothing behind.
//
// Then one index server meets 20,000 edits (writes, renames, deletions, moved folders, ignore rules), each followed at
// once by a question whose answer it changed. Answers are compared with a model of the files. Growth is the median of
// the last quarter of 40 samples over that of the second quarter; the first is the warm-up.
import { editAndAsk } from '../endurance/edits.mjs';
import { killConfigWrites, killFixes, killIndexing, killInstalls } from '../endurance/kills.mjs';
import { median } from '../measure.mjs';

const KILLS_EACH = 50;
const EDITS = 20_000;
const KILLED = {
  indexing: killIndexing,
  'reliant config set': killConfigWrites,
  'reliant mcp install': killInstalls,
  'reliary fix': killFixes,
};

export default async function endurance(report) {
  const reportFaults = (measure, faults) => report({ measure, value: faults.length, atMost: 0, detail: faults[0] });
  const tallies = Object.entries(KILLED).map(([what, kill]) => [what, kill(KILLS_EACH)]);
  for (const [what, tally] of tallies) {
    const { kills, lost, unrecovered } = await tally;
    report({ measure: `${what}: kills`, value: kills, atLeast: KILLS_EACH });
    reportFaults(`${what}: lost or spoilt a file`, lost);
    reportFaults(`${what}: the next run did not recover`, unrecovered);
  }

  const { stale, sites, memory, descriptors, indexBytes } = await editAndAsk(EDITS);
  report({ measure: `server: sites checked after ${EDITS} edits`, value: sites, atLeast: EDITS });
  reportFaults('server: stale answers', stale);
  for (const [what, samples, atMost] of [
    ['memory', memory, 1.15],
    ['file descriptors', descriptors, 1],
    ['index file', indexBytes, 1.5],
  ]) {
    const quarter = samples.length / 4;
    const [early, late] = [samples.slice(quarter, 2 * quarter), samples.slice(-quarter)].map(median);
    report({ measure: `server: growth of ${what}`, value: late / early, atMost, detail: `${early} to ${late}` });
  }
}
