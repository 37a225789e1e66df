// The words of the files that are too large to index, so that a question reads only those that may hold its name.
import type fs from 'node:fs';
import type { FileState } from '../store/record.ts';
import { WordFilter } from '../word-filter.ts';
import { isUnchanged } from './file-state.ts';
import type { SideCache } from './side-cache.ts';

/** A file's filter, in Base64. It is made when the file is read a second time: one that keeps changing gets none. */
type Known = [path: string, { state: FileState; words?: string }][];

export class LargeFiles {
  readonly #cache: SideCache<Known>;
  readonly #known: Map<string, { state: FileState; words?: WordFilter }>;
  #isSaved = true;

  constructor(cache: SideCache<Known>) {
    this.#cache = cache;
    this.#known = new Map(
      cache.read()?.map(([path, { state, words }]) => {
        return [path, { state, words: words === undefined ? undefined : new WordFilter(Buffer.from(words, 'base64')) }];
      }),
    );
  }

  #current(path: string, stats: fs.Stats) {
    const known = this.#known.get(path);
    return known && isUnchanged(known.state, stats) ? known : undefined;
  }

  lacksAll(path: string, stats: fs.Stats, names: string[]): boolean {
    const words = this.#current(path, stats)?.words;
    return words !== undefined && !names.some((name) => words.mayHold(name));
  }

  /** `state` was taken before the bytes were read. */
  noteRead(path: string, stats: fs.Stats, state: FileState, bytes: Buffer): void {
    const known = this.#current(path, stats);
    // The words of UTF-16 have zero bytes in them.
    if (known && (known.words || bytes.includes(0))) return;
    this.#known.set(path, { state, words: known && WordFilter.of(bytes) });
    this.#isSaved = false;
  }

  /** Saves what is new, without the files that have gone. */
  save(isPresent: (path: string) => boolean): void {
    if (this.#isSaved) return;
    this.#isSaved = true;
    const present = [...this.#known].filter(([path]) => isPresent(path));
    this.#cache.write(
      present.map(([path, { state, words }]) => [path, { state, words: words?.bits.toString('base64') }]),
    );
  }
}
