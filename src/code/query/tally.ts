// A common name is called in thousands of files. Those whose sites no answer would list are counted, not read.
import { callsKey, MANY_CALLS, NameMark, nameKey } from '../scan/keys.ts';
import type { Snapshot } from '../snapshot.ts';
import { byPath } from '../store/record.ts';

const FILES_WORTH_A_TALLY = 32;

/** The number of calls to a bare name in each file that need not be read to list the first `limit` of them. */
export function tallyCalls(
  snapshot: Snapshot,
  name: string,
  limit: number,
  isListed: (path: string) => boolean,
): Map<string, number> {
  const tally = new Map<string, number>();
  const users = snapshot.postings(nameKey(name));
  if (users.length < FILES_WORTH_A_TALLY) return tally;
  // An import may rename it. Two keys must agree, so that no file is counted by chance.
  const callers = new Set(
    users
      .filter(({ mark }) => (mark & (NameMark.Called | NameMark.Imported)) === NameMark.Called)
      .map(({ file }) => file),
  );
  const counted = snapshot.postings(callsKey(name)).filter(({ file, mark }) => mark < MANY_CALLS && callers.has(file));
  let listed = 0;
  for (const { file, mark } of counted.sort((a, b) => byPath(a.file, b.file))) {
    if (listed < limit && isListed(file.path)) listed += mark;
    else tally.set(file.path, mark);
  }
  return tally;
}
