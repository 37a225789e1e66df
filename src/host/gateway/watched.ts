import fs from 'node:fs';

/** A file this fresh may change again within its timestamp's grain, or may have changed while it was being read. */
const SETTLING_MS = 20;
const NO_THROW = { throwIfNoEntry: false };

function changeTimeOf(file: string): number {
  try {
    return fs.statSync(file, NO_THROW)?.ctimeMs ?? 0;
  } catch {
    return 0;
  }
}

/** A value made from files. It is loaded again when one of them has changed, and so is never stale. */
export class Watched<T extends { files: readonly string[] }> {
  readonly #load: () => T;
  #loaded: { value: T; files: string[]; times: number[] } | undefined;

  constructor(load: () => T) {
    this.#load = load;
  }

  get(): T {
    const loaded = this.#loaded;
    if (loaded?.files.every((file, index) => changeTimeOf(file) === loaded.times[index])) return loaded.value;
    const since = Date.now() - SETTLING_MS;
    const value = this.#load();
    const files = [...new Set(value.files)];
    const times = files.map(changeTimeOf);
    const isSettled = !times.some((time) => time >= since && time <= Date.now() + SETTLING_MS);
    this.#loaded = isSettled ? { value, files, times } : undefined;
    return value;
  }

  forget(): void {
    this.#loaded = undefined;
  }
}
