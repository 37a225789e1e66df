import { diffOf } from '../../code/change/diff/diff.ts';
import { renderDiff } from '../../code/report/diff.ts';
import type { Invocation } from '../command.ts';
import { printResult } from '../output.ts';
import { withComparison } from './comparison.ts';
import type { PathOption } from './snapshot.ts';

export async function diffCommand(call: Invocation<PathOption & { limit?: number }>): Promise<void> {
  const [base, head] = call.args;
  const diff = await withComparison(call, { base, head }, diffOf);
  printResult(call, diff, () => renderDiff(diff, call.options.limit));
}
