import fs from 'node:fs';
import path from 'node:path';
import { writeFileAtomic } from '../../base/atomic.ts';
import { messageOf } from '../../base/errors.ts';
import type { Log } from '../../base/log.ts';
import { parseJson, toJson } from '../wire/json.ts';
import { stopMarkOf } from '../places.ts';
import type { Lists } from '../wire/mcp.ts';
import type { Profile } from './handshake.ts';

const LAYOUT = 2;
/** A launcher or a remote server gets new versions without a sign on this machine. */
const TRUSTED_FOR_MS = 24 * 3600 * 1000;
const KEPT_FOR_MS = 30 * 24 * 3600 * 1000;

/** What is known of a server while it does not run. */
export interface ServerRecord {
  profile?: Profile;
  /** A list that is absent has never been read. */
  lists: Partial<Lists>;
  /** Why tools are missing from the list. */
  leftOut?: string[];
  /** When its tools were last read, and the state of its program's files then. */
  checked?: { at: number; stamp: string };
  lastError?: string;
}

interface Stored {
  layout: number;
  record: ServerRecord;
}

/** A cache of records by spec key, so that listing starts nothing that has been seen before. */
export class Records {
  readonly #folder: string;
  readonly #log: Log;

  constructor(folder: string, log: Log) {
    this.#folder = folder;
    this.#log = log;
  }

  read(key: string): ServerRecord {
    try {
      const { layout, record } = parseJson(fs.readFileSync(this.#fileOf(key), 'utf8')) as Stored;
      if (layout === LAYOUT && record.lists) return record;
    } catch {
      // Absent or damaged: the server is asked again.
    }
    return { lists: {} };
  }

  write(key: string, record: ServerRecord): void {
    try {
      fs.mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      writeFileAtomic(this.#fileOf(key), toJson({ layout: LAYOUT, record } satisfies Stored), 0o600);
    } catch (error) {
      this.#log(`cannot cache a server's lists: ${messageOf(error)}`);
    }
  }

  /** Whether lists that were read at this time can be served without asking their server. */
  isRecent(time: number): boolean {
    const stoppedAt = fs.statSync(stopMarkOf(this.#folder), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    return time > stoppedAt && Date.now() - time < TRUSTED_FOR_MS;
  }

  /** Each new token or project makes a new key, so old ones must go. */
  prune(): void {
    for (const name of fs.existsSync(this.#folder) ? fs.readdirSync(this.#folder) : []) {
      const file = path.join(this.#folder, name);
      const stats = fs.statSync(file, { throwIfNoEntry: false });
      if (stats && Date.now() - Math.max(stats.atimeMs, stats.mtimeMs) > KEPT_FOR_MS) fs.rmSync(file, { force: true });
    }
  }

  #fileOf(key: string): string {
    return path.join(this.#folder, `${key.slice(0, 32)}.json`);
  }
}
