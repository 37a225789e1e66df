// What is slow to find out and that few questions need. It is kept beside the index, from when it is first asked for.
import fs from 'node:fs';
import path from 'node:path';
import { writeFileAtomic } from '../../base/atomic.ts';
import type { Env } from '../../base/paths.ts';
import { VERSION } from '../../base/version.ts';
import { stateFolder } from '../../workspace/project.ts';
import { readTrust } from '../../workspace/trust.ts';

/** A cache that cannot be read or kept costs only time. */
export function orNothing<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export class SideCache<T> {
  readonly #file: string;
  /** One that came in a clone lacks the id of the user's trust record. A project with no such record has none. */
  readonly #owner: string | undefined;

  /** What was saved under another `edition` does not count. */
  constructor(root: string, env: Env, name: string, edition = '') {
    this.#file = path.join(stateFolder(root), name);
    const id = orNothing(() => readTrust(root, env)?.id);
    this.#owner = id && `${VERSION} ${id} ${edition}`;
  }

  #isPlainFile(): boolean | undefined {
    return fs.lstatSync(this.#file, { throwIfNoEntry: false })?.isFile();
  }

  read(): T | undefined {
    const saved = orNothing(() => this.#isPlainFile() && JSON.parse(fs.readFileSync(this.#file, 'utf8')));
    return this.#owner !== undefined && saved?.owner === this.#owner ? saved.content : undefined;
  }

  write(content: T): void {
    if (this.#owner === undefined || !fs.existsSync(path.dirname(this.#file))) return;
    orNothing(() => {
      // A link that came in a clone would lead the write elsewhere.
      if (this.#isPlainFile() === false) fs.unlinkSync(this.#file);
      writeFileAtomic(this.#file, JSON.stringify({ owner: this.#owner, content }), 0o600);
    });
  }
}
