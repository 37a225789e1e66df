import { counted } from '../../base/words.ts';
import { isNamedAsCode } from '../query/code-names.ts';
import type { SkippedFile, Snapshot } from '../snapshot.ts';
import { countByReason } from './build.ts';
import { someOf } from './sites.ts';

const MAX_NAMED = 3;
/** Starts the row of an answer that has searched the unread files for its name. */
const UNREAD_ROW = '(not read, and may use it:';
const MAY_HOLD_CODE = ['too large', 'minified', 'unreadable', 'too dense', 'scan failed'];

export function unreadFiles(snapshot: Snapshot): SkippedFile[] {
  return snapshot
    .skipped()
    .filter(({ path, reason }) => MAY_HOLD_CODE.includes(reason) || (reason === 'binary' && isNamedAsCode(path)));
}

export function unreadRow(holders: readonly SkippedFile[]): string[] {
  const files = holders.map(({ path, reason }) => `${path} (${reason})`);
  return files.length > 0 ? [`${UNREAD_ROW} ${someOf(files, MAX_NAMED)})`] : [];
}

/** Ends an answer with the stamp. One that opens with "No" reads as proof, so it also says which files went unread. */
export function closeAnswer(text: string, snapshot: Snapshot, notices: readonly string[] = []): string {
  const unread = text.startsWith('No ') && !text.includes(UNREAD_ROW) ? unreadFiles(snapshot) : [];
  const names = someOf(
    unread.map(({ path }) => path),
    MAX_NAMED,
  );
  const caveat =
    unread.length > 0 ? [`(${counted(unread.length, 'file')} not read, ${countByReason(unread)}: ${names})`] : [];
  return [text, ...caveat, ...notices, `[idx:${snapshot.stamp}]`].join('\n');
}
