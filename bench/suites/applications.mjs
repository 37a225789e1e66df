// References of every kind of symbol in eight applications, against each language's compiler, by `score-refs.mjs`.
import { isChosen } from '../code/setup.mjs';
import { APPLICATIONS } from '../graph/setup.mjs';
import { scoreWith } from '../measure.mjs';

export default async function applications(report) {
  const names = Object.keys(APPLICATIONS).filter(isChosen);
  if (names.length === 0) return;
  const { repositories, all } = scoreWith('refs', names);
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
