import { addTo } from './groups.ts';
import { type Line, shownBytes } from './lines.ts';
import { Names } from './names.ts';
import { Outliers } from './outliers.ts';
import { isData, shapeOf } from './shapes.ts';

/** Lines of one shape: the same words around different values. */
interface Family {
  size: number;
  foldFrom: number;
  isFolded: boolean;
  outliers?: Outliers;
}

/** The size from which a family may be folded: of any lines, of rows of data, and under `--aggressive`. */
const FOLD_FROM = { any: 16, data: 2000, aggressive: 4 };
/** Up to here, only so much is folded that the rest fits. Beyond it, what fits would be a mere sample. */
const TRIM_UP_TO_BYTES = 100_000;
/** The shares of the room: that trimmed output fills, and that the smaller families of a larger flood may take. */
const [TRIMMED_SHARE, RARE_SHARE] = [0.9, 0.2];
/** A command that is still running when it has filled this share will overflow. */
const RUNNING_SHARE = 0.8;
const MAX_FAMILIES = 10_000;

/** Lines of a diff or a list, and lines that name a place in the source, say something each. */
const NEVER_FOLDED = /^\s*[+<>~-](?![->])|^\S+\.\w+[:(]\d+[:,)]/;
const SHELL_TRACE = /^\++ [a-z[]/;

/** The lines in the middle that hold `bytes` together. */
function middleOf(lines: readonly Line[], bytes: number): readonly Line[] {
  const spare = Math.floor((lines.length * (1 - bytes / shownBytes(lines))) / 2);
  return spare > 0 ? lines.slice(spare, -spare) : lines;
}

/**
 * The last resort, for output that the reader would not get whole anyway. That many lines share a shape does not make
 * them noise, so the largest families go first, and no more of them than need be. Their unusual lines stay.
 */
export class Flood {
  readonly #isAggressive: boolean;
  readonly #families = new Map<string, Family>();
  readonly #names = new Names();
  /** What the earlier batches printed. */
  #bytesShown = 0;
  #hasBegun = false;
  #hasSeenRemovals = false;

  constructor(isAggressive: boolean) {
    this.#isAggressive = isAggressive;
  }

  overflows(lines: readonly Line[], room: number, isLast: boolean): boolean {
    const isFilling = !isLast && this.#bytesShown > room * RUNNING_SHARE;
    return this.#isAggressive || this.#hasBegun || isFilling || this.#bytesShown + shownBytes(lines) > room;
  }

  fold(lines: readonly Line[], room: number, isLast: boolean): void {
    this.#hasSeenRemovals ||= lines.some((line) => /^-(?!-)/.test(line.text));
    if (this.#families.size > MAX_FAMILIES) this.#families.clear();
    const total = this.#bytesShown + shownBytes(lines);
    const trims = isLast && !this.#hasBegun && !this.#isAggressive && total <= TRIM_UP_TO_BYTES;
    const excess = this.#isAggressive ? Infinity : total - room * (trims ? TRIMMED_SHARE : RARE_SHARE);
    this.#hasBegun = true;
    const usual = this.#usualLines(lines, excess, isLast);
    for (const line of trims
      ? middleOf(
          lines.filter((each) => usual.has(each)),
          excess,
        )
      : usual)
      line.fate = 'folded';
  }

  /** The lines of the largest families that hold `bytes` together, without their ends and their unusual lines. */
  #usualLines(lines: readonly Line[], bytes: number, isLast: boolean): Set<Line> {
    const members = [...this.#group(lines.filter((line) => this.#mayFold(line)))];
    const usual = new Set<Line>();
    let [missing, neededSize] = [bytes, Infinity];
    for (const [family, alike] of members.sort(([a], [b]) => b.size - a.size)) {
      // Families of about one size mostly take turns, and to fold only some would leave a marker on every other line.
      const isWanted = missing > 0 || 2 * family.size >= neededSize;
      if (!family.isFolded && (!isWanted || family.size < family.foldFrom)) continue;
      if (missing > 0) neededSize = family.size;
      const standsOut = (family.outliers ??= new Outliers()).judge(alike.map((line) => line.text));
      const own = alike.filter((_, at) => !standsOut[at]).slice(family.isFolded ? 0 : 1, isLast ? -1 : undefined);
      missing -= shownBytes(own);
      for (const line of own) usual.add(line);
      family.isFolded = true;
    }
    return usual;
  }

  countShown(bytes: number): void {
    this.#bytesShown += bytes;
  }

  #mayFold(line: Line): boolean {
    if (line.kind === 'blank' || line.kind === 'frame') return false;
    if (this.#isAggressive) return line.fate === 'open' || (line.fate === 'kept' && !line.note);
    if (line.fate !== 'open' || line.kind === 'failure') return false;
    return !NEVER_FOLDED.test(line.text) || (!this.#hasSeenRemovals && SHELL_TRACE.test(line.text));
  }

  #group(lines: readonly Line[]): Map<Family, Line[]> {
    // A warning that names something else is another warning.
    const masked = this.#names.mask(new Set(lines.filter((line) => line.kind === 'plain').map(shapeOf)));
    const members = new Map<Family, Line[]>();
    for (const line of lines) {
      const shape = masked.get(shapeOf(line)) ?? shapeOf(line);
      const family = this.#families.get(shape) ?? { size: 0, foldFrom: this.#foldFrom(line), isFolded: false };
      if (family.size++ === 0) this.#families.set(shape, family);
      addTo(members, family, line);
    }
    return members;
  }

  #foldFrom({ text }: Line): number {
    return FOLD_FROM[this.#isAggressive ? 'aggressive' : isData(text) ? 'data' : 'any'];
  }
}
