// Edits of several files that happen wholly or not at all. A journal names files to write, so its folder must be the user's own.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { writeFileAtomic } from './atomic.ts';
import { checkoutAround } from './checkout.ts';
import { codeOf, isMissing, messageOf, UserError } from './errors.ts';
import { ancestors, type Env } from './paths.ts';
import { isRunning, runGit } from './process.ts';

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

/** Whether git holds any of these files as they are now, in a commit or staged for one. In doubt it does. */
function isAnyCommitted(files: string[], env: Env): boolean {
  const topOf = (file: string) => checkoutAround(path.dirname(file))?.top;
  return [...new Set(files.flatMap((file) => topOf(file) ?? []))].some((top) => {
    if (!fs.existsSync(path.join(checkoutAround(top)!.gitDir, 'HEAD'))) return false;
    const names = files.filter((file) => topOf(file) === top).map((file) => path.relative(top, file));
    const args = ['--no-optional-locks', 'status', '--porcelain', '-z', '--no-renames', '-uall', '--ignored'];
    const { status, stdout } = runGit(top, args, { env });
    // The second letter of a row says how the file differs from the staged one.
    const rows = status === 0 ? stdout.toString().split('\0') : [];
    const unstaged = new Set(rows.flatMap((row) => (row[1] === ' ' ? [] : path.normalize(row.slice(3)))));
    return names.some((name) => !unstaged.has(name));
  });
}

/** What a killed process left behind. Looking at it writes nothing. */
export class InterruptedEdit {
  readonly files: string[];
  readonly #journal: Journal;
  readonly #file: string;

  constructor(file: string) {
    // Under any other name the journal itself was cut short, before any file was touched.
    this.#journal = file.endsWith('.json')
      ? JSON.parse(fs.readFileSync(file, 'utf8'))
      : { version: JOURNAL_VERSION, pid: 0, folders: [], files: [] };
    this.#file = file;
    this.files = this.#journal.files.map((each) => each.file);
  }

  /** The files that hold what the edit wrote. */
  written(): string[] {
    return this.#journal.files.flatMap(({ file, after }) => (revisionOf(bytesOf(file)) === after ? file : []));
  }

  /** The files that someone has edited since. */
  edited(): string[] {
    return changedSince(this.#journal);
  }

  isCommitted(env: Env): boolean {
    return isAnyCommitted(this.written(), env);
  }

  /** Of several processes that find it, one gets to. The others get false. */
  takeBack(): boolean {
    const own = ownJournalIn(path.dirname(this.#file));
    try {
      fs.renameSync(this.#file, own);
    } catch (error) {
      if (isMissing(error)) return false;
      throw error;
    }
    undo(this.#journal);
    fs.rmSync(own);
    return true;
  }

  /** Leaves the files as they are, for good. */
  forget(): void {
    fs.rmSync(this.#file, { force: true });
  }
}

export function interruptedEdits(folder: string): InterruptedEdit[] {
  return (fs.existsSync(folder) ? fs.readdirSync(folder) : []).flatMap((name) => {
    const [file, pid] = [path.join(folder, name), Number.parseInt(name, 10)];
    try {
      const isRecent = Date.now() - fs.statSync(file).mtimeMs < ABANDONED_AFTER_MS;
      return !pid || (pid !== process.pid && isRunning(pid) && isRecent) ? [] : new InterruptedEdit(file);
    } catch (error) {
      if (isMissing(error)) return [];
      throw error;
    }
  });
}

/** Takes back what killed processes left half done, unless it has been committed, or is whole and has been edited. */
export function undoInterruptedEdits(folder: string, env: Env): void {
  for (const edit of interruptedEdits(folder)) {
    const edited = edit.edited().length;
    const isWholeAndEdited = edited > 0 && edited + edit.written().length === edit.files.length;
    if (isWholeAndEdited || edit.isCommitted(env)) edit.forget();
    else edit.takeBack();
  }
}
