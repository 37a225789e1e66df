// The order of `test-plan`. In each project, 50 functions that the suite covers are drawn at random, and each in turn
// is made to fail on entry. The plan must hold a test that then fails, and mostly have one in its first part.
import { isChosen } from '../code/setup.mjs';
import { BREAKABLE } from '../graph/breakable.mjs';
import { breakFunctions } from '../graph/breaks.mjs';
import { detail } from '../graph/setup.mjs';
import { median } from '../measure.mjs';

const BREAKS = 50;
const SEED = 1;

export default function breaks(report) {
  for (const name of Object.keys(BREAKABLE).filter(isChosen)) {
    const found = breakFunctions(BREAKABLE[name], BREAKS, SEED);
    const missed = found.filter(({ plan, place }) => place < 0 && !plan.isCut);
    const firstOf = ({ first, tests }) => first.paths.length || tests.length;
    const late = found.filter(({ plan, place }) => place < 0 || place >= firstOf(plan));
    for (const each of late)
      detail(each.name, each.file, each.failing, `at ${each.place} of ${each.plan.tests.length}`);
    const label = `${name}${BREAKABLE[name].tuned ? ' (tuned)' : ''}`;
    report({ measure: `${label}: plans with no failing test, of ${found.length}`, value: missed.length, atMost: 0 });
    const sizes = [(plan) => firstOf(plan), (plan) => plan.tests.length].map((size) =>
      median(found.map(({ plan }) => size(plan))),
    );
    report({
      measure: `${label}: a failing test is in the first part`,
      value: 1 - late.length / found.length,
      atLeast: 0.9,
      detail: `median ${sizes.join(' of ')} planned files, suite ${found[0].plan.testFiles}`,
    });
  }
}
