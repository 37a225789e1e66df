import type { Line } from './lines.ts';

const MIN_RUN = 5;
const DOMINANT_SHARE = 0.5;
const MIN_LINES = 50;
/** When a command fails and no line says why, a list of similar lines may well be the reason. */
const MIN_LINES_IF_UNEXPLAINED = 150;

const isGone = (line: Line) => line.fate === 'folded' || line.fate === 'merged';

/** Lines that may be data stay folded only in runs, and only in a long output that is mostly folded. */
export class Doubt {
  #linesSeen = 0;
  #linesGone = 0;
  #hasSeenFailure = false;
  /** The length of the current run of folded lines, which may have begun in an earlier batch. */
  #runLength = 0;

  spare(
    lines: readonly Line[],
    doubtful: ReadonlySet<Line>,
    ending: { failed: boolean } | undefined,
    isSurelyNoise: boolean,
  ): void {
    const content = lines.filter((line) => line.kind !== 'blank');
    const isNoise = this.#isNoise(content, ending) || isSurelyNoise;
    let run: Line[] = [];
    const endRun = () => {
      if (!isNoise || this.#runLength < MIN_RUN) for (const line of run) if (doubtful.has(line)) line.fate = 'open';
      run = [];
    };
    for (const line of content) {
      if (isGone(line)) {
        run.push(line);
        this.#runLength += line.count;
      } else {
        endRun();
        this.#runLength = 0;
      }
    }
    endRun();
  }

  #isNoise(content: readonly Line[], ending?: { failed: boolean }): boolean {
    for (const line of content) {
      this.#linesSeen += line.count;
      if (isGone(line)) this.#linesGone += line.count;
      this.#hasSeenFailure ||= line.kind === 'failure';
    }
    // A slow command has had its first lines printed before any family was large enough.
    if (!ending && content.every(isGone)) return true;
    const minimum = ending?.failed && !this.#hasSeenFailure ? MIN_LINES_IF_UNEXPLAINED : MIN_LINES;
    return this.#linesGone >= Math.max(minimum, this.#linesSeen * DOMINANT_SHARE);
  }
}
