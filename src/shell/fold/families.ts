import { Doubt } from './doubt.ts';
import { addTo } from './groups.ts';
import type { Hints } from '../commands.ts';
import type { Style } from '../settings.ts';
import { isRoutine } from './kinds.ts';
import type { Line } from './lines.ts';
import { Names } from './names.ts';
import { Outliers } from './outliers.ts';
import { type Evidence, evidenceOf, isStep, shapeOf } from './shapes.ts';

/** Lines of one shape: the same words around different values. */
interface Family {
  evidence: Evidence;
  size: number;
  hasShownOne: boolean;
  outliers?: Outliers;
}

/** The size from which a family is folded. */
const FOLD_FROM: Record<Evidence, number> = {
  step: 4,
  log: 6,
  warning: 10,
  sentence: 16,
  label: 100,
  value: 2000,
  subtotal: 16,
  count: 100,
  row: 2000,
};
/** The same where the output is known to tell of some work, so that bare names and values are no answer. */
const WORK_FOLD_FROM: Record<Evidence, number> = { ...FOLD_FROM, label: 16, value: 16 };
/** The same for a build, an install or a log that ended well, where nothing but the outcome was asked for. */
const CHORE_FOLD_FROM: Record<Evidence, number> = { ...WORK_FOLD_FROM, sentence: 6, label: 8, row: 24 };
/** The same for the lines that frame passing tests, such as a suite's name and its time, and under `--aggressive`. */
const EAGER_FOLD_FROM = 4;
/** How many lines between two runs of passing tests may be their frame, with a failure among them and without. */
const [FRAME_LINES_AT_FAILURE, FRAME_LINES] = [3, 24];
const MAX_FAMILIES = 10_000;

/** Lines of a diff or a list, and lines that name a place in the source, say something each. */
const NEVER_FOLDED = /^\s*[+<>~-](?![->])(?!.*(?:@\d|==\d)| \S+ \d+\.\d+\.\d+$)|^\S+\.\w+[:(]\d+[:,)]/;
const SHELL_TRACE = /^\++ [a-z[]/;

const isSurelyChatter = ({ evidence }: Family) =>
  evidence === 'step' || evidence === 'log' || evidence === 'warning' || evidence === 'subtotal';

const isProofOfWork = ({ evidence, size }: Family) =>
  (evidence === 'step' || evidence === 'log' || evidence === 'sentence') && size >= FOLD_FROM.label / 2;

/** The lines that stand between two runs of passing tests. */
function framingLines(lines: readonly Line[]): Set<Line> {
  const framing = new Set<Line>();
  let between: Line[] | undefined;
  for (const line of lines) {
    if (isRoutine(line) && line.fate === 'folded') {
      const limit = between?.some(({ kind }) => kind === 'failure') ? FRAME_LINES_AT_FAILURE : FRAME_LINES;
      if (between && between.length <= limit) for (const each of between) framing.add(each);
      between = [];
    } else if (line.kind !== 'blank' && between && between.push(line) > FRAME_LINES) between = undefined;
  }
  return framing;
}

/** Folds the lines that many others resemble, and keeps the rare ones. Remembers shapes from batch to batch. */
export class Families {
  readonly #isAggressive: boolean;
  readonly #isChore: boolean;
  readonly #families = new Map<string, Family>();
  readonly #names = new Names();
  readonly #doubt = new Doubt();

  #tellsOfWork: boolean;
  #hasSeenRemovals = false;

  constructor(style: Style, { tellsOfWork, isChore }: Hints) {
    this.#isChore = isChore;
    this.#tellsOfWork = tellsOfWork;
    this.#isAggressive = style.aggressive;
  }

  fold(lines: readonly Line[], ending?: { failed: boolean }): void {
    this.#hasSeenRemovals ||= lines.some((line) => /^-(?!-)/.test(line.text));
    if (this.#families.size > MAX_FAMILIES) this.#families.clear();
    const members = this.#group(lines.filter((line) => this.#mayFold(line)));
    this.#tellsOfWork ||= ending?.failed || [...members.keys()].some(isProofOfWork);
    const wentWell = this.#isChore && ending?.failed === false;
    const foldFrom = wentWell ? CHORE_FOLD_FROM : this.#tellsOfWork ? WORK_FOLD_FROM : FOLD_FROM;
    const framing = framingLines(lines);
    const doubtful = new Set<Line>();
    const examples: Line[] = [];
    for (const [family, alike] of members) {
      const isRipe = family.size >= (this.#isAggressive ? EAGER_FOLD_FROM : foldFrom[family.evidence]);
      const mayFrame = family.size >= EAGER_FOLD_FROM && family.evidence !== 'count' && family.evidence !== 'warning';
      for (const line of alike) {
        const isFraming = mayFrame && framing.has(line);
        if (isRipe || isFraming) line.fate = 'folded';
        if (isRipe && !isFraming && !isSurelyChatter(family) && !this.#isAggressive) doubtful.add(line);
      }
      if (isRipe || mayFrame) examples.push(...this.#examplesOf(family, alike, ending !== undefined));
      family.hasShownOne = true;
    }
    this.#doubt.spare(lines, doubtful, ending, wentWell);
    for (const line of examples) line.fate = 'kept';
  }

  #examplesOf(family: Family, alike: readonly Line[], isLast: boolean): Line[] {
    const standsOut = (family.outliers ??= new Outliers()).judge(alike.map((line) => line.text));
    const examples = alike.filter((_, at) => standsOut[at]);
    if (!family.hasShownOne && family.evidence !== 'step') examples.push(alike[0]);
    if (isLast && family.evidence !== 'log') examples.push(alike.at(-1)!);
    return examples;
  }

  #mayFold(line: Line): boolean {
    if (line.kind === 'blank' || line.kind === 'frame') return false;
    if (this.#isAggressive) return line.fate === 'open' || (line.fate === 'kept' && !line.note);
    if (line.fate !== 'open' || line.kind === 'failure') return false;
    return !NEVER_FOLDED.test(line.text) || isStep(line) || (!this.#hasSeenRemovals && SHELL_TRACE.test(line.text));
  }

  #group(lines: readonly Line[]): Map<Family, Line[]> {
    // A warning that names something else is another warning.
    const masked = this.#names.mask(new Set(lines.filter((line) => line.kind === 'plain').map(shapeOf)));
    const members = new Map<Family, Line[]>();
    for (const line of lines) {
      const shape = masked.get(shapeOf(line)) ?? shapeOf(line);
      const family = this.#families.get(shape) ?? { evidence: evidenceOf(line, shape), size: 0, hasShownOne: false };
      if (family.size++ === 0) this.#families.set(shape, family);
      addTo(members, family, line);
    }
    return members;
  }
}
