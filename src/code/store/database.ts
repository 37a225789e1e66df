import fs from 'node:fs';
import path from 'node:path';
import { DatabaseSync, type DatabaseSyncInstance, type StatementSyncInstance } from '@photostructure/sqlite';
import { SCANNER_VERSION } from '../scan/format.ts';
import { MAX_BUCKET_BITS } from './postings.ts';

const APPLICATION_ID = 0x52656c79; // "Rely"
const LAYOUT_VERSION = 4;
const FORMAT = `${LAYOUT_VERSION}.${SCANNER_VERSION}`;
export const BUSY_TIMEOUT_MS = 120_000;
/** On Windows, with room for the name of the journal. */
const LONGEST_PLAIN_PATH = 240;

// Nothing is synced to disk. A killed process is undone by the journal; what a power cut loses fails a checksum.
// A segment's id is never used again, and its `salt` seeds its buckets' checksums.
const SCHEMA = `
  CREATE TABLE meta (id TEXT, format TEXT, generation INTEGER);
  CREATE TABLE segments (id INTEGER PRIMARY KEY AUTOINCREMENT, generation INTEGER, bucket_bits INTEGER, salt INTEGER,
    slots INTEGER);
  CREATE TABLE manifests (segment INTEGER PRIMARY KEY, checksum INTEGER, data BLOB);
  CREATE TABLE vocabularies (segment INTEGER PRIMARY KEY, checksum INTEGER, data BLOB);
  CREATE TABLE buckets (id INTEGER PRIMARY KEY, checksum INTEGER, data BLOB);
  CREATE TABLE listing (checksum INTEGER, data BLOB);
  CREATE TABLE facts (id INTEGER PRIMARY KEY, data BLOB);`;

export const bucketId = (segment: number, bucket: number): number => segment * 2 ** MAX_BUCKET_BITS + bucket;

export type IndexFault = 'foreign' | 'from another version' | 'damaged';

/** The index cannot be used and has to be built again. */
export class UnusableIndex extends Error {
  readonly fault: IndexFault;

  constructor(fault: IndexFault) {
    super(`The index is ${fault}.`);
    this.fault = fault;
  }
}

const SQLITE_ERROR = 1;
const SQLITE_CORRUPT = 11;
const SQLITE_NOTADB = 26;

/** SQLite's primary result code, if the error is one of its own. */
function resultCode(error: unknown): number | undefined {
  const code = (error as { errcode?: unknown } | undefined)?.errcode;
  return typeof code === 'number' ? code & 0xff : undefined;
}

/** What an error says is wrong with the index itself. A lock, a full disk or a missing permission says nothing. */
export function faultOf(error: unknown): IndexFault | undefined {
  if (error instanceof UnusableIndex) return error.fault;
  return [SQLITE_ERROR, SQLITE_CORRUPT, SQLITE_NOTADB].includes(resultCode(error)!) ? 'damaged' : undefined;
}

/** Whether the disk, a permission or another process stood in the way. */
export function isStorageError(error: unknown): boolean {
  return resultCode(error) !== undefined && faultOf(error) === undefined;
}

/** A connection that prepares each statement once. Rows come as arrays. */
export class Database {
  readonly #connection: DatabaseSyncInstance;
  readonly #statements = new Map<string, StatementSyncInstance>();

  constructor(file: string) {
    // Node's own calls put a long path into the form that Windows needs for it, but SQLite does not.
    const name = file.length > LONGEST_PLAIN_PATH ? path.toNamespacedPath(file) : file;
    this.#connection = new DatabaseSync(name, { timeout: BUSY_TIMEOUT_MS, returnArrays: true });
  }

  rollBack(): void {
    if (this.#connection.isTransaction) this.prepare('ROLLBACK').run();
  }

  exec(sql: string): void {
    this.#connection.exec(sql);
  }

  /** Without `all`, whose errors have no code by which to tell damage from a lock. */
  prepare(sql: string): Pick<StatementSyncInstance, 'get' | 'run'> {
    let statement = this.#statements.get(sql);
    if (!statement) this.#statements.set(sql, (statement = this.#connection.prepare(sql)));
    return statement;
  }

  /** The library keeps the file open, with its locks, until the last statement has been collected as garbage. */
  close(): void {
    try {
      this.rollBack();
    } catch {
      // A file that is no database any more holds nothing to undo.
    }
    this.#statements.clear();
    this.#connection.close();
    if (process.platform === 'win32') setImmediate(collectGarbage); // There, an open file cannot be renamed or replaced.
  }
}

function collectGarbage(): void {
  process.getBuiltinModule('node:v8').setFlagsFromString('--expose-gc');
  process.getBuiltinModule('node:vm').runInNewContext('gc')();
}

/** Opens the index that was built for the trust record with this id. */
export function openDatabase(file: string, id: string | undefined): Database {
  if (id === undefined || !fs.lstatSync(file).isFile()) throw new UnusableIndex('foreign');
  const database = new Database(file);
  try {
    database.exec('PRAGMA trusted_schema = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = 256');
    const [application] = database.prepare('PRAGMA application_id').get() as number[];
    if (application !== APPLICATION_ID) throw new UnusableIndex('foreign');
    const [owner, format] = (database.prepare('SELECT id, format FROM meta').get() ?? []) as string[];
    if (owner !== id) throw new UnusableIndex('foreign');
    if (format !== FORMAT) throw new UnusableIndex('from another version');
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

/** A new index that no one else sees yet, so it needs no journal. It is left inside its first transaction. */
export function createDatabase(file: string, id: string): Database {
  fs.writeFileSync(file, '', { flag: 'wx' });
  const database = new Database(file);
  database.exec(`
    PRAGMA page_size = 32768; PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF;
    BEGIN; PRAGMA application_id = ${APPLICATION_ID}; ${SCHEMA}`);
  database.prepare('INSERT INTO meta VALUES (?, ?, 0)').run(id, FORMAT);
  return database;
}

/**
 * Puts a finished index in place. A journal is found by name, so the old file is locked first: no write to it is then
 * under way, whose journal would pass for the new file's. Windows renames nothing that is open, which does the same.
 */
export function replaceDatabase(finished: string, file: string, id: string): void {
  let old: Database | undefined;
  try {
    if (process.platform !== 'win32' && fs.existsSync(file)) old = openDatabase(file, id);
    old?.exec('BEGIN IMMEDIATE');
  } catch {
    // No one writes to an index that cannot be opened.
  }
  try {
    for (const suffix of ['-journal', '-wal', '-shm']) fs.rmSync(file + suffix, { force: true });
    fs.renameSync(finished, file);
  } finally {
    old?.close();
  }
}
