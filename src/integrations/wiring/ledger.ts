import fs from 'node:fs';
import path from 'node:path';
import { writeFileAtomic } from '../../base/atomic.ts';
import { UserError } from '../../base/errors.ts';
import { ancestors, dataHome, type Env } from '../../base/paths.ts';
import { readTextIfPresent } from '../../base/text.ts';
import { removeIfEmpty } from '../../base/journal.ts';
import type { ProgramName } from './piece.ts';

const LEDGER_VERSION = 1;

export interface FileRecord {
  /** What the file held before we added to it, in base64. Absent if we made it. */
  original?: string;
  /** Its revision as we left it. */
  written: string;
  /** Whose pieces we have added to the original, the latest last. */
  programs: ProgramName[];
  /** With two programs: what it held with only the earlier one, in base64, while that still holds. */
  between?: string;
}

/** What `init` has done, so that `uninstall` can give each file back byte for byte. */
export interface Ledger {
  files: Record<string, FileRecord>;
  /** Those that we made. */
  folders: string[];
}

const ledgerFile = (env: Env) => path.join(dataHome(env), 'reliary', 'agents.json');

function parseLedger(file: string) {
  try {
    return JSON.parse(readTextIfPresent(file) ?? '{}');
  } catch {
    throw new UserError(`${file} is unreadable. Remove it: uninstall then still takes out all that is ours.`);
  }
}

export function readLedger(env: Env): Ledger {
  const { version = LEDGER_VERSION, files = {}, folders = [] } = parseLedger(ledgerFile(env));
  if (version !== LEDGER_VERSION) throw new UserError(`${ledgerFile(env)} is from a newer release. Use that one.`);
  return { files, folders };
}

/** Notes the folders that a write to `file` will make. */
export function noteNewFolders(ledger: Ledger, file: string): void {
  ledger.folders.push(...[...ancestors(path.dirname(file))].filter((folder) => !fs.existsSync(folder)));
}

/** Also removes the folders that we made and that are empty again. Agents' files hold secrets, and so does this. */
export function saveLedger(ledger: Ledger, env: Env): void {
  const file = ledgerFile(env);
  const isInUse = Object.keys(ledger.files).length > 0;
  if (!isInUse) fs.rmSync(file, { force: true });
  const deepestFirst = [...new Set(ledger.folders)].sort((a, b) => b.length - a.length);
  deepestFirst.forEach(removeIfEmpty);
  if (!isInUse) return;
  ledger.folders = deepestFirst.filter((folder) => fs.existsSync(folder));
  noteNewFolders(ledger, file);
  writeFileAtomic(file, `${JSON.stringify({ version: LEDGER_VERSION, ...ledger }, null, 2)}\n`, 0o600);
}
