// Two terms that follow each other in the task, and in a file too: `read timeout` in `readTimeout` or in a message. The
// index does not know where terms stand, so this is only for the files that are read.
import { type Concepts, rarityOf, saturated } from './concepts.ts';
import type { ReadFile } from './neighbours.ts';
import type { Task } from './task.ts';

/** The task's pairs. Each is known by a number: its first concept's place times their count, plus its second's. */
export class Phrases {
  /** By that number: a pair's weight, or 0 if the task does not have it. */
  readonly weights: Float64Array;

  constructor({ pairs }: Task, { all }: Concepts) {
    const places = new Map(all.map(({ term }, at) => [term, at]));
    this.weights = new Float64Array(all.length ** 2);
    for (const [first, second] of pairs.map((pair) => pair.map((term) => places.get(term)))) {
      if (first !== undefined && second !== undefined)
        this.weights[first * all.length + second] = Math.min(all[first].weight, all[second].weight);
    }
  }

  /** Scores files and their passages by the pairs that they hold, each as rare as it is among these files. */
  score(files: ReadFile[], lengthOf: (file: ReadFile) => number): void {
    const holders = new Map<number, number>();
    const counts = files.map(({ passages }) => {
      const own = new Map<number, number>();
      for (const { pairs } of passages) if (pairs) for (const pair of pairs) own.set(pair, (own.get(pair) ?? 0) + 1);
      for (const pair of own.keys()) holders.set(pair, (holders.get(pair) ?? 0) + 1);
      return own;
    });
    const worthOf = (pair: number): number => this.weights[pair] * rarityOf(holders.get(pair)!, files.length);
    files.forEach((file, at) => {
      let sum = 0;
      for (const [pair, times] of counts[at]) sum += worthOf(pair) * saturated(times, lengthOf(file));
      file.signals.phrase = Math.log1p(sum) / 2;
      for (const { pairs, signals } of file.passages) {
        if (pairs === undefined) continue;
        const own = pairs.reduce(
          (total, pair, index) => total + (pairs.indexOf(pair) === index ? worthOf(pair) : 0),
          0,
        );
        signals.phrase = Math.log1p(own) / 2;
      }
    });
  }
}
