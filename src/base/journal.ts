// Edits of several files that happen wholly or not at all. A journal names files to write, so its folder must be the user's own.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { writeFileAtomic } from './atomic.ts';
import { codeOf, isMissing, messageOf, UserError } from './errors.ts';
import { isRunning } from './process.ts';
import { ancestors } from './paths.ts';

const JOURNAL_VERSION = 1;
/** No edit is silent this long, so an older journal's process id has been given to another program. */
const ABANDONED_AFTER_MS = 10 * 60_000;

export interface Write {
  file: string;
  /** Nothing removes the file. */
  bytes: Buffer | undefined;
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
const ownJournalIn = (folder: string) => path.join(folder, `${process.pid}.json`);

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
    // Windows keeps a folder that some program stands in.
    if (!isMissing(error) && !['ENOTEMPTY', 'EEXIST', 'EBUSY'].includes(codeOf(error)!)) throw error;
  }
}

/** Safe to repeat. A file that no longer holds what the edit wrote has been changed since, and stays unless it is `forced`. */
function undo({ pid, files, folders }: Journal, forced: string[] = []): void {
  for (const { file, before, after } of files.toReversed()) {
    const halfWritten = `${file}.${pid}.tmp`;
    if (fs.existsSync(halfWritten)) fs.rmSync(halfWritten);
    if (revisionOf(bytesOf(file)) !== after && !forced.includes(file)) continue;
    if (!before) fs.rmSync(file, { force: true });
    else {
      writeFileAtomic(file, Buffer.from(before.base64, 'base64'), before.mode);
      fs.chmodSync(file, before.mode);
    }
  }
  folders.filter((folder) => fs.existsSync(folder)).forEach(removeIfEmpty);
}

/** The files that hold neither what the edit found nor what it wrote. */
function changedSince({ files }: Journal): string[] {
  const isOurs = ({ file, before, after }: Journal['files'][number]) =>
    [after, revisionOf(before && Buffer.from(before.base64, 'base64'))].includes(revisionOf(bytesOf(file)));
  return files.filter((each) => !isOurs(each)).map(({ file }) => file);
}

/** Writes that have been made, and that count as interrupted until they are kept or taken back. */
export class PendingEdit {
  readonly #journal: Journal;
  readonly #file: string;

  /** What the files held is on disk first, so that even a killed process can be undone. */
  constructor(folder: string, writes: Write[]) {
    this.#journal = journalFor(writes);
    this.#file = ownJournalIn(folder);
    writeFileAtomic(this.#file, JSON.stringify(this.#journal), 0o600);
    try {
      for (const { file, bytes, mode } of writes) {
        if (bytes) writeFileAtomic(file, bytes, mode);
        else fs.rmSync(file);
      }
    } catch (error) {
      undo(this.#journal);
      this.keep();
      throw new UserError(`${messageOf(error)}. Nothing was changed.`);
    }
  }

  /** Tells other processes that this one is still at work. */
  stayAlive(): void {
    fs.utimesSync(this.#file, new Date(), new Date());
  }

  keep(): void {
    fs.rmSync(this.#file);
  }

  /** Restores every file. What something else has written meanwhile goes to a copy beside it; returns those copies. */
  takeBack(): string[] {
    const changed = changedSince(this.#journal);
    const copies = changed
      .filter((file) => fs.existsSync(file))
      .map((file) => {
        fs.copyFileSync(file, `${file}.${process.pid}.orig`);
        return `${file}.${process.pid}.orig`;
      });
    undo(this.#journal, changed);
    this.keep();
    return copies;
  }
}

export function writeAllOrNone(folder: string, writes: Write[]): void {
  if (writes.length > 0) new PendingEdit(folder, writes).keep();
}

/** Undoing only the other files of such an edit would leave half of it. */
function isWholeAndBuiltOn(journal: Journal): boolean {
  const changed = changedSince(journal);
  return (
    changed.length > 0 &&
    journal.files.every(({ file, after }) => changed.includes(file) || revisionOf(bytesOf(file)) === after)
  );
}

/** Takes back what a killed process left half done, before anything reads it. Returns the files of those edits. */
export function undoInterruptedEdits(folder: string): string[] {
  const own = ownJournalIn(folder);
  const undone: string[] = [];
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
    const journal: Journal | undefined = name.endsWith('.json') ? JSON.parse(fs.readFileSync(own, 'utf8')) : undefined;
    if (journal && !isWholeAndBuiltOn(journal)) {
      undo(journal);
      undone.push(...journal.files.map((each) => each.file));
    }
    fs.rmSync(own);
  }
  return undone;
}
