import { countIn } from './groups.ts';
import { TOKEN } from './shapes.ts';

/** A column with more values than this has no usual ones. */
const MAX_VALUES = 30;
const MIN_LINES = 16;
const AMOUNT = /^(\d+)(?:\.\d+)?[a-zA-Z%]{0,3}$/;
const STATUS = /^(?:\d+|\D+)$/;

/** What stands in one place of the lines of a family. */
class Column {
  #values?: Map<string, number> = new Map();
  readonly #magnitudes = new Map<number, number>();
  #size = 0;

  add(value: string): void {
    this.#size++;
    if (this.#values) countIn(this.#values, value);
    if (this.#values && this.#values.size > MAX_VALUES) this.#values = undefined;
    const digits = AMOUNT.exec(value)?.[1].length;
    if (digits) countIn(this.#magnitudes, digits);
  }

  isUnusual(value: string): boolean {
    if (this.#size < MIN_LINES) return false;
    const values = this.#values;
    if (values && values.get(value)! * values.size * 8 <= this.#size && STATUS.test(value)) return true;
    if (this.#magnitudes.size < 2) return false;
    const digits = AMOUNT.exec(value)?.[1].length ?? 0;
    let asLarge = 0;
    for (const [magnitude, count] of this.#magnitudes) if (magnitude >= digits - 1) asLarge += count;
    return digits > 0 && asLarge * 50 <= this.#size && !/[a-f]/.test(value.replace(/sec$/, ''));
  }
}

/** Finds the lines of a family with a value that hardly ever occurs, such as a status, or one far above the rest. */
export class Outliers {
  readonly #columns: Column[] = [];

  /** Learns from these lines too, and tells for each whether it stands out. */
  judge(texts: readonly string[]): boolean[] {
    const rows = texts.map((text) => text.match(TOKEN) ?? []);
    for (const row of rows) row.forEach((value, at) => (this.#columns[at] ??= new Column()).add(value));
    return rows.map((row) => row.some((value, at) => this.#columns[at].isUnusual(value)));
  }
}
