// References of every kind of symbol in eight applications, against each language's compiler, by the acceptance scorer.
// `RELY_REPOS` holds the clones, as the scorer's `--repos`.
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { ACCEPTANCE, RELIARY } from '../measure.mjs';

export default async function applications(report) {
  const repos = process.env.RELY_REPOS ? ['--repos', process.env.RELY_REPOS] : [];
  const command = [path.join(ACCEPTANCE, 'score-refs.mjs'), '--json', '--bin', RELIARY, ...repos];
  const { repositories, all } = JSON.parse(execFileSync(process.execPath, command, { encoding: 'utf8' }));
  for (const { name, listed, recall, precision, doubt, p50 } of repositories) {
    const detail = `recall ${recall.toFixed(3)}, precision ${precision.toFixed(3)}, doubt ${doubt.toFixed(2)}, ${p50.toFixed(1)} ms`;
    report({ measure: `${name}: listed, sure or with ?`, value: listed, atLeast: 0.99, detail });
  }
  report({ measure: 'all: listed, sure or with ?', value: all.listed, atLeast: 0.998 });
  report({ measure: 'all: recall of sure sites', value: all.recall, atLeast: 0.95 });
  report({ measure: 'all: precision of sure sites', value: all.precision, atLeast: 0.99 });
  report({ measure: 'all: needless ? sites for each true one', value: all.doubt, atMost: 0.3 });
  report({ measure: 'all: questions refused', value: all.refused, atMost: 0 });
}
