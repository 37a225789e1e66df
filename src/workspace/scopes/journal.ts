import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { writeFileAtomic } from '../../base/atomic.ts';
import { codeOf, isMissing, messageOf, UserError } from '../../base/errors.ts';
import { ancestors } from '../../base/paths.ts';
import { statePath, type Workspace } from './workspace.ts';

const JOURNAL_VERSION = 1;
/** No edit takes this long, so an older journal's process id has been given to another program. */
const ABANDONED_AFTER_MS = 10 * 60_000;

export interface Write {
  file: string;
  bytes: Buffer;
  /** For a new file. */
  mode?: number;
}

interface Journal {
  version: number;
  pid: number;
  /** The folders that the edit creates, deepest first. */
  folders: string[];
  files: { file: string; before?: { base64: string; mode: number }; after: string }[];
}

/** Tells one content of a file from every other, and from no file at all. */
export function revisionOf(bytes: Uint8Array | undefined): string {
  return bytes ? createHash('sha256').update(bytes).digest('hex').slice(0, 32) : 'absent';
}

const bytesOf = (file: string) => (fs.existsSync(file) ? fs.readFileSync(file) : undefined);
const journalOf = (workspace: Workspace, pid: number) => statePath(workspace, 'unfinished', `${pid}.json`);

function journalFor(writes: Write[]): Journal {
  const folders = new Set(writes.flatMap(({ file }) => [...ancestors(path.dirname(file))]));
  const files = writes.map(({ file, bytes }) => {
    const base64 = bytesOf(file)?.toString('base64');
    const before = base64 === undefined ? undefined : { base64, mode: fs.statSync(file).mode };
    return { file, before, after: revisionOf(bytes) };
  });
  const missing = [...folders].filter((folder) => !fs.existsSync(folder)).sort((a, b) => b.length - a.length);
  return { version: JOURNAL_VERSION, pid: process.pid, folders: missing, files };
}

export function removeIfEmpty(folder: string): void {
  try {
    fs.rmdirSync(folder);
  } catch (error) {
    if (!isMissing(error) && codeOf(error) !== 'ENOTEMPTY' && codeOf(error) !== 'EEXIST') throw error;
  }
}

/** Safe to repeat. A file that no longer holds what the edit wrote has been changed since, and stays. */
function undo({ pid, files, folders }: Journal): void {
  for (const { file, before, after } of files.toReversed()) {
    const halfWritten = `${file}.${pid}.tmp`;
    if (fs.existsSync(halfWritten)) fs.rmSync(halfWritten);
    if (revisionOf(bytesOf(file)) !== after) continue;
    if (!before) fs.rmSync(file);
    else {
      writeFileAtomic(file, Buffer.from(before.base64, 'base64'), before.mode);
      fs.chmodSync(file, before.mode);
    }
  }
  folders.filter((folder) => fs.existsSync(folder)).forEach(removeIfEmpty);
}

/** Makes every write or none. What the files held is on disk first, so that even a killed process can be undone. */
export function writeAllOrNone(workspace: Workspace, writes: Write[]): void {
  if (writes.length === 0) return;
  const [journal, journalFile] = [journalFor(writes), journalOf(workspace, process.pid)];
  writeFileAtomic(journalFile, JSON.stringify(journal), 0o600);
  try {
    for (const { file, bytes, mode } of writes) writeFileAtomic(file, bytes, mode);
  } catch (error) {
    undo(journal);
    fs.rmSync(journalFile);
    throw new UserError(`${messageOf(error)}. Nothing was changed.`);
  }
  fs.rmSync(journalFile);
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

/** Takes back what a killed process left half done, before anything reads it. */
export function undoInterruptedEdits(workspace: Workspace): void {
  const own = journalOf(workspace, process.pid);
  const folder = path.dirname(own);
  for (const name of fs.existsSync(folder) ? fs.readdirSync(folder) : []) {
    const [file, pid] = [path.join(folder, name), Number.parseInt(name, 10)];
    if (!pid) continue;
    try {
      const isRecent = Date.now() - fs.statSync(file).mtimeMs < ABANDONED_AFTER_MS;
      if (pid !== process.pid && isRunning(pid) && isRecent) continue;
      fs.renameSync(file, own); // Of several processes that find it, one gets it.
    } catch (error) {
      if (isMissing(error)) continue;
      throw error;
    }
    // Under any other name the journal itself was cut short, before any file was touched.
    if (name.endsWith('.json')) undo(JSON.parse(fs.readFileSync(own, 'utf8')));
    fs.rmSync(own);
  }
}
