import fs from 'node:fs';
import path from 'node:path';
import { writeFileAtomic } from '../../base/atomic.ts';
import { cacheHome, type Env } from '../../base/paths.ts';
import { VERSION } from '../../base/version.ts';
import { pinOf } from '../scopes/approvals.ts';

/** Fewer skills are parsed faster than a cache is kept. */
const WORTH_CACHING_FROM = 30;
/** A file written twice within one tick of the disk's clock would look unchanged. */
const SETTLED_AFTER_MS = 2000;

type Entries = Map<string, [stamp: string, description: string]>;

/** The descriptions of one root's faultless skills, so that listing them again costs one `stat` each. */
export class DescriptionCache {
  readonly #file: string;
  readonly #known: Entries = new Map();
  readonly #current: Entries = new Map();
  #isStale = false;

  constructor(env: Env, root: string) {
    this.#file = path.join(cacheHome(env), 'reliant', 'skills', `${pinOf(root).slice(0, 32)}.json`);
    try {
      const { version, entries } = JSON.parse(fs.readFileSync(this.#file, 'utf8'));
      if (version === VERSION) this.#known = new Map(entries);
    } catch {
      // An absent or damaged cache only costs time.
    }
  }

  /** `read` runs unless the file is as it was. It says whether its answer may be kept. */
  descriptionOf(name: string, stats: fs.Stats, read: () => { description: string; isFaultless: boolean }): string {
    const stamp = `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
    const known = this.#known.get(name);
    if (known?.[0] === stamp) {
      this.#current.set(name, known);
      return known[1];
    }
    const isSettled = Date.now() - stats.ctimeMs > SETTLED_AFTER_MS;
    const { description, isFaultless } = read();
    if (isFaultless && isSettled) {
      this.#current.set(name, [stamp, description]);
      this.#isStale = true;
    }
    return description;
  }

  save(): void {
    if (!this.#isStale || this.#current.size < WORTH_CACHING_FROM) return;
    try {
      writeFileAtomic(this.#file, JSON.stringify({ version: VERSION, entries: [...this.#current] }), 0o600);
    } catch {
      // So does one that cannot be written.
    }
  }
}
