import { UnusableIndex } from './database.ts';
import { type Manifest, pathKey } from './manifest.ts';
import { MAX_BUCKET_BITS } from './postings.ts';
import type { StoredFile } from './record.ts';

const SLOT_BITS = MAX_BUCKET_BITS;
const SLOT_MASK = 2 ** SLOT_BITS - 1;

/** The records of all segments, by path. A `Map` of a large project's paths would take longer to fill than an answer. */
export class FileTable {
  readonly manifests: readonly Manifest[];
  readonly size: number;
  readonly hashSum: number;
  /** Open-addressed by path key: a manifest's number from 1, above a slot. Many a question looks no path up. */
  #places = new Int32Array(0);
  readonly #found = new Map<string, StoredFile>();

  constructor(manifests: Manifest[]) {
    this.manifests = manifests;
    this.size = manifests.reduce((sum, { totals }) => sum + totals.files, 0);
    this.hashSum = manifests.reduce((sum, { totals }) => sum + totals.hash, 0);
  }

  fill(): void {
    if (this.#places.length > 0) return;
    this.#places = new Int32Array(2 ** Math.ceil(Math.log2(2 * this.size + 1)));
    this.manifests.forEach((manifest, at) => this.#enter(manifest, at + 1));
  }

  #enter(manifest: Manifest, number: number): void {
    const places = this.#places;
    for (let slot = 0; slot < manifest.slots; slot++) {
      const key = manifest.pathKeyAt(slot);
      if (key < 0) continue;
      let at = this.#next(key, key);
      for (; places[at] !== 0; at = this.#next(key, at + 1))
        if (this.#pathIn(places[at]) === manifest.pathAt(slot)) throw new UnusableIndex('damaged');
      places[at] = (number << SLOT_BITS) | slot;
    }
  }

  /** The first place from `from` on that is free or holds this key. */
  #next(key: number, from: number): number {
    const places = this.#places;
    const mask = places.length - 1;
    let at = from & mask;
    while (places[at] !== 0 && this.#manifestIn(places[at]).pathKeyAt(places[at] & SLOT_MASK) !== key)
      at = (at + 1) & mask;
    return at;
  }

  #manifestIn(place: number): Manifest {
    return this.manifests[(place >> SLOT_BITS) - 1];
  }

  #pathIn(place: number): string {
    return this.#manifestIn(place).pathAt(place & SLOT_MASK);
  }

  locate(path: string): { manifest: Manifest; slot: number } | undefined {
    this.fill();
    const key = pathKey(path);
    for (let at = this.#next(key, key); this.#places[at] !== 0; at = this.#next(key, at + 1)) {
      const place = this.#places[at];
      if (this.#pathIn(place) === path) return { manifest: this.#manifestIn(place), slot: place & SLOT_MASK };
    }
    return undefined;
  }

  has(path: string): boolean {
    return this.locate(path) !== undefined;
  }

  get(path: string): StoredFile | undefined {
    let file = this.#found.get(path);
    if (file) return file;
    const found = this.locate(path);
    if ((file = found?.manifest.fileAt(found.slot))) this.#found.set(file.path, file);
    return file;
  }

  values(): StoredFile[] {
    const none: StoredFile[] = []; // `flatMap` would take ten times as long.
    return none.concat(...this.manifests.map((manifest) => manifest.files()));
  }

  indexedPaths(): string[] {
    const none: string[] = [];
    return none.concat(...this.manifests.map((manifest) => manifest.indexedPaths()));
  }

  skipped(): StoredFile[] {
    return this.manifests.flatMap((manifest) => manifest.skippedSlots.map((slot) => manifest.fileAt(slot)!));
  }
}
