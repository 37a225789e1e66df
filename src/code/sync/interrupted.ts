import fs from 'node:fs';
import path from 'node:path';
import type { Env } from '../../base/paths.ts';
import { counted } from '../../base/words.ts';
import { reliaryHome } from '../../workspace/trust.ts';
import type { ChangeOptions } from './changes.ts';

export const fixJournalFolder = (env: Env): string => path.join(reliaryHome(env), 'unfinished');

/** This runs before every answer. */
const journalFolders = new WeakMap<Env, string>();

/** No answer may come from a tree that a killed `fix` left half edited. */
export async function undoInterruptedFixes({ env, notify }: ChangeOptions): Promise<void> {
  const folder = journalFolders.get(env) ?? fixJournalFolder(env);
  journalFolders.set(env, folder);
  if (!fs.existsSync(folder) || fs.readdirSync(folder).length === 0) return;
  const files = (await import('../../base/journal.ts')).undoInterruptedEdits(folder);
  if (files.length > 0)
    notify(`Took back an interrupted \`reliary fix\` of ${counted(files.length, 'file')}, first ${files[0]}.`);
}
