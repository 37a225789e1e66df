// What a killed `fix` left in a project. A question only tells of it; `fix` alone takes it back.
import fs from 'node:fs';
import path from 'node:path';
import type { InterruptedEdit } from '../../base/journal.ts';
import { type Env, isInside } from '../../base/paths.ts';
import { counted } from '../../base/words.ts';
import { reliaryHome } from '../../workspace/trust.ts';
import type { ChangeOptions } from './changes.ts';

export const fixJournalFolder = (env: Env): string => path.join(reliaryHome(env), 'unfinished');

/** This is needed before every answer. */
const journalFolders = new WeakMap<Env, string>();

export function describeFix(edit: InterruptedEdit): string {
  const written = edit.written();
  const share = written.length === edit.files.length ? 'all' : `${written.length}`;
  return `an interrupted \`reliary fix\`, which wrote ${share} of its ${counted(edit.files.length, 'file')}`;
}

function journalFolder(env: Env): string {
  return journalFolders.get(env) ?? journalFolders.set(env, fixJournalFolder(env)).get(env)!;
}

/** Whether any project may hold one. */
export const hasJournals = (env: Env): boolean =>
  fs.existsSync(journalFolder(env)) && fs.readdirSync(journalFolder(env)).length > 0;

/** Those of a project that can still be taken back. One that the user has built upon is theirs now, and is forgotten. */
export async function interruptedFixes(root: string, { env, notify }: ChangeOptions): Promise<InterruptedEdit[]> {
  if (!hasJournals(env)) return [];
  const edits = (await import('../../base/journal.ts')).interruptedEdits(journalFolder(env));
  return edits.filter((edit) => {
    if (!edit.files.every((file) => isInside(root, file))) return false;
    if (edit.edited().length === 0 && !edit.isCommitted(env)) return true;
    edit.forget();
    notify(
      `An interrupted \`reliary fix\` of ${edit.files[0]} stays as it is: its files were edited or committed since.`,
    );
    return false;
  });
}

export async function tellOfInterruptedFixes(root: string, options: ChangeOptions): Promise<void> {
  for (const edit of await interruptedFixes(root, options))
    if (edit.written().length > 0)
      options.notify(`The project holds ${describeFix(edit)}. \`reliary fix --recover\` takes it back.`);
}
