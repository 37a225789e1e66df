import { searchLiteral } from '../../code/query/literal.ts';
import { search } from '../../code/query/search.ts';
import { renderLiteral, renderSearch } from '../../code/report/search.ts';
import type { Invocation } from '../command.ts';
import { type PathOption, printAnswer } from './snapshot.ts';

export async function searchCommand(call: Invocation<PathOption & { limit?: number; literal?: boolean }>) {
  const [text, { limit, literal }] = [call.args.join(' '), call.options];
  if (literal)
    await printAnswer(
      call,
      (snapshot) => searchLiteral(snapshot, text, limit),
      (found) => renderLiteral(found, '--limit'),
    );
  else
    await printAnswer(
      call,
      (snapshot) => search(snapshot, text, limit),
      (found) => renderSearch(found, '--limit'),
    );
}
