import { UserError } from '../../base/errors.ts';
import { explore } from '../../code/query/explore.ts';
import { DEFAULT_BUDGET, MIN_BUDGET, renderExploration, withinBudget } from '../../code/report/explore.ts';
import { asFlag } from '../../code/report/sites.ts';
import { historyOf } from '../../code/sync/history.ts';
import type { Invocation } from '../command.ts';
import { type PathOption, printAnswer, textOf } from './snapshot.ts';

export async function exploreCommand(call: Invocation<PathOption & { budget?: number; explain?: boolean }>) {
  const { budget = DEFAULT_BUDGET, explain } = call.options;
  if (budget < MIN_BUDGET) throw new UserError(`--budget is in bytes, and must be at least ${MIN_BUDGET}.`);
  const task = await textOf(call);
  const style = { budget, spell: asFlag, explains: explain };
  await printAnswer(
    call,
    (snapshot, project) => withinBudget(explore(snapshot, task, historyOf(project)), style),
    (found) => renderExploration(found, style),
  );
}
