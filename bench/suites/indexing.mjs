// A full index beside a peer's: `reliary trust`, `ctags -R` and `codegraph init`, each from nothing, on a private copy
// of the corpus that is in the page cache. Times are wall times with start-up, the median of runs taken in turns.
// Memory is the peak resident size by GNU time. What we skip is reported, since skipping would be a way to win.
import fs from 'node:fs';
import path from 'node:path';
import { codegraph, copyOf, ctags, isChosen, reliary } from '../code/setup.mjs';
import { applicationAt } from '../graph/setup.mjs';
import { median } from '../measure.mjs';

const RACES = [
  { corpus: 'tokio', peer: codegraph, peerName: 'CodeGraph', atMost: 0.15, rounds: 5 },
  { corpus: 'go-std', peer: ctags, peerName: 'ctags', atMost: 1.2, rounds: 5 },
  { corpus: 'jellyfin', peer: ctags, peerName: 'ctags', atMost: 2.5, rounds: 5, copy: applicationAt },
  { corpus: 'linux', peer: ctags, peerName: 'ctags', atMost: 0.4, rounds: 3, limits: { memory: 500, disk: 800 } },
];

export default async function indexing(report) {
  for (const { corpus, peer, peerName, atMost, rounds, limits, copy = copyOf } of RACES.filter((race) =>
    isChosen(race.corpus),
  )) {
    const [theirs, ours] = [[], []];
    let root;
    for (let round = 0; round < rounds; round++) {
      theirs.push(peer.index(copy(corpus)));
      ours.push(reliary.index((root = copy(corpus))));
    }
    const [time, peerTime] = [ours, theirs].map((runs) => median(runs.map((run) => run.seconds)));
    report({
      measure: `${corpus}: full index, over ${peerName}`,
      value: time / peerTime,
      atMost,
      detail: `${time.toFixed(2)} s, ${peerName} ${peerTime.toFixed(2)} s`,
    });

    const { bytes, skipped } = JSON.parse(ours[0].stdout);
    const skippedBytes = skipped.reduce((sum, file) => sum + file.size, 0);
    report({
      measure: `${corpus}: skipped`,
      value: skippedBytes / 1e6,
      unit: 'MB',
      detail: `${skipped.length} files; ${(bytes / 1e6).toFixed(1)} MB indexed`,
    });
    if (!limits) continue;
    const disk = fs.statSync(path.join(root, '.reliary', 'index.sqlite')).size / 1e6;
    report({
      measure: `${corpus}: peak memory`,
      value: ours[0].megabytes,
      unit: 'MB',
      atMost: limits.memory,
      detail: `${peerName} ${theirs[0].megabytes.toFixed(0)} MB`,
    });
    report({
      measure: `${corpus}: index on disk`,
      value: disk,
      unit: 'MB',
      atMost: limits.disk,
      detail: `${peerName} ${(theirs[0].size / 1e6).toFixed(0)} MB`,
    });
  }
}
