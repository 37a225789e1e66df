import { search } from '../../code/query/search.ts';
import { renderSearch } from '../../code/report/search.ts';
import type { Invocation } from '../command.ts';
import { type PathOption, printAnswer } from './snapshot.ts';

export async function searchCommand(call: Invocation<PathOption & { limit?: number }>): Promise<void> {
  await printAnswer(
    call,
    (snapshot) => search(snapshot, call.args.join(' '), call.options.limit),
    (result) => renderSearch(result, '--limit'),
  );
}
