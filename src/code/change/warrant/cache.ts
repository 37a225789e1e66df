// Judgements by what they were made from, in `.reliary/warrant/`.
import { createHmac } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { writeFileAtomic } from '../../../base/atomic.ts';
import type { Env } from '../../../base/paths.ts';
import { prepareStateFolder } from '../../../workspace/project.ts';
import { recordTrust } from '../../../workspace/trust.ts';

const MAX_ENTRIES = 64;
/** A chunk is named by a hash of its code and of all that it loads, so no other build's verdict is taken for ours. */
const BUILD = path.basename(__filename);
const ENTRY_NAME = /^[\da-f]{64}\.json$/;

/** Entries are signed with the id in the user's own trust record, so one that came in a clone is never believed. */
class Cache {
  readonly #folder: string;
  readonly #secret: string;

  constructor(root: string, env: Env) {
    this.#secret = recordTrust(root, env, false).id;
    this.#folder = path.join(prepareStateFolder(root), 'warrant');
    if (fs.lstatSync(this.#folder, { throwIfNoEntry: false })?.isDirectory() === false) fs.unlinkSync(this.#folder);
    fs.mkdirSync(this.#folder, { recursive: true });
  }

  #sign(text: string): string {
    return createHmac('sha256', this.#secret).update(`${BUILD} ${text}`).digest('hex');
  }

  #fileOf(key: string): string {
    return path.join(this.#folder, `${this.#sign(key)}.json`);
  }

  read<T>(key: string): T | undefined {
    const { value, signature } = JSON.parse(fs.readFileSync(this.#fileOf(key), 'utf8'));
    return signature === this.#sign(key + JSON.stringify(value)) ? value : undefined;
  }

  write(key: string, value: unknown): void {
    writeFileAtomic(
      this.#fileOf(key),
      JSON.stringify({ value, signature: this.#sign(key + JSON.stringify(value)) }),
      0o600,
    );
    const files = fs
      .readdirSync(this.#folder)
      .filter((name) => ENTRY_NAME.test(name))
      .map((name) => path.join(this.#folder, name));
    if (files.length <= MAX_ENTRIES) return;
    const ages = new Map(files.map((file) => [file, fs.lstatSync(file).mtimeMs]));
    for (const file of files.sort((a, b) => ages.get(b)! - ages.get(a)!).slice(MAX_ENTRIES / 2)) fs.rmSync(file);
  }
}

/** A cache that is damaged or cannot be written only costs time. */
function orNothing<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export function cached<T>(root: string, env: Env, key: string, compute: () => T): T {
  const cache = orNothing(() => new Cache(root, env));
  const known = orNothing(() => cache?.read<T>(key));
  if (known !== undefined) return known;
  const value = compute();
  orNothing(() => cache?.write(key, value));
  return value;
}
