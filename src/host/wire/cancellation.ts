/** What `AbortController` does, without its event machinery, which every tool call would pay for. */
export class Cancellation {
  reason: Error | undefined;
  #listeners: ((reason: Error) => void)[] = [];

  cancel(reason: Error): void {
    if (this.reason) return;
    this.reason = reason;
    for (const listener of this.#listeners) listener(reason);
  }

  /** Runs at once if the cancellation has already happened. */
  onCancel(listener: (reason: Error) => void): void {
    if (this.reason) listener(this.reason);
    else this.#listeners.push(listener);
  }

  /** Settles as `work` does, or fails as soon as this is cancelled. The work itself goes on. */
  race<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.onCancel(reject);
      work.then(resolve, reject);
    });
  }
}
