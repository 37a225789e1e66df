// A function that declares routes may be called by code that is read later, or by none that is read at all. So one that
// nothing has called is run on trial. If a call of it is met after all, what the trial added does not count.
import type { Closure, Trial } from './values.ts';

export const keyOf = ({ scope, code }: Closure): string => `${scope.source.path}:${code.range[0]}`;

const isWithin = (trial: Trial | undefined, key: string): boolean =>
  trial !== undefined && (trial.key === key || isWithin(trial.outer, key));

export class Trials {
  readonly #called = new Set<string>();
  readonly #tried = new Set<Closure>();
  readonly #waiting: { closure: Closure; outer?: Trial }[] = [];
  #current: Trial | undefined;

  get current(): Trial | undefined {
    return this.#current;
  }

  /** `key` is a function's, or the path of a file that is included. */
  noteCall(key: string): void {
    this.#called.add(key);
  }

  counts(trial: Trial | undefined): boolean {
    return trial === undefined || (!this.#called.has(trial.key) && this.counts(trial.outer));
  }

  under<T>(trial: Trial | undefined, run: () => T): T {
    const outer = this.#current;
    this.#current = trial;
    const result = run();
    this.#current = outer;
    return result;
  }

  postpone(closure: Closure): void {
    this.#waiting.push({ closure, outer: this.#current });
  }

  /** A trial may postpone more functions, which are tried in their turn. */
  tryUncalled(isWorthIt: (closure: Closure) => boolean, run: (closure: Closure) => void): void {
    for (const { closure, outer } of this.#waiting) {
      const key = keyOf(closure);
      if (this.#called.has(key) || this.#tried.has(closure) || isWithin(outer, key) || !isWorthIt(closure)) continue;
      this.#tried.add(closure);
      this.under({ key, outer }, () => run(closure));
    }
  }
}
