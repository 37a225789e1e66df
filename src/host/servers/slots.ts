export interface SlotHolder {
  readonly isBusy: boolean;
  readonly isStopping: boolean;
  readonly lastUsedAt: number;
  /** Leads to `release` once its process is gone. */
  evict(): void;
}

/** Holds the number of dir-scoped processes at the cap. A slot is free only when its process has really ended. */
export class Slots {
  readonly #holders = new Set<SlotHolder>();
  readonly #queue: { holder: SlotHolder; cap: number; grant(): void }[] = [];

  acquire(holder: SlotHolder, cap: number): Promise<void> {
    return new Promise((grant) => {
      this.#queue.push({ holder, cap, grant });
      this.review();
    });
  }

  release(holder: SlotHolder): void {
    this.#holders.delete(holder);
    this.review();
  }

  /** Grants what is free, and makes room for the rest: least recently used first, and never during a call. */
  review(): void {
    while (this.#queue.length > 0 && this.#holders.size < this.#queue[0].cap) {
      const { holder, grant } = this.#queue.shift()!;
      this.#holders.add(holder);
      grant();
    }
    if (this.#queue.length === 0) return;
    const staying = [...this.#holders].filter((holder) => !holder.isStopping);
    const excess = staying.length + this.#queue.length - this.#queue[0].cap;
    const idle = staying.filter((holder) => !holder.isBusy).sort((a, b) => a.lastUsedAt - b.lastUsedAt);
    for (const holder of idle.slice(0, Math.max(excess, 0))) holder.evict();
  }
}
