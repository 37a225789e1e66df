// How well each passage of a file meets a task.
import { isTest } from '../../graph/test-code.ts';
import type { IndexedFile, Snapshot } from '../../snapshot.ts';
import { type Concepts, rarityOf, saturated } from './concepts.ts';
import type { Mentions } from './mentions.ts';
import { hasBody, type Passage, passagesOf } from './passages.ts';
import { roleOf } from './roles.ts';
import { normalize, type PassageSignals } from './weights.ts';

export interface RankedPassage {
  file: IndexedFile;
  passage: Passage;
  signals: PassageSignals;
  score: number;
  /** See `TextMatch`. */
  ofTitle: number;
}

const USUAL_TERMS = 120;
/** Added to a file's count of passages, so that in a small file no term seems to be everywhere. */
const UNSEEN_PASSAGES = 3;

/** What the mentions of each concept count for, by the concept's place. */
function conceptsIn({ terms }: Passage, { byKey, sieve }: Concepts): Map<number, number> {
  const held = new Map<number, number>();
  for (let at = 0; at < terms.length; at++) {
    const form = sieve[terms[at] & (sieve.length - 1)] === 0 ? undefined : byKey.get(terms[at]);
    if (form !== undefined) held.set(form.at, (held.get(form.at) ?? 0) + form.share);
  }
  for (const [at, mentions] of held) held.set(at, saturated(mentions, terms.length / USUAL_TERMS));
  return held;
}

function holdsRun({ terms }: Passage, run: number[]): boolean {
  for (let at = terms.indexOf(run[0]); at >= 0; at = terms.indexOf(run[0], at + 1))
    if (run.every((key, offset) => terms[at + offset] === key)) return true;
  return false;
}

/** The tests inside a file of the product are left out, unless they are wanted. */
export function passagesIn(
  snapshot: Snapshot,
  file: IndexedFile,
  concepts: Concepts,
  mentions: Mentions,
  withTests: boolean,
): RankedPassage[] {
  const takesTests = withTests || roleOf(snapshot, file) !== 'product';
  const passages = passagesOf(snapshot, file).filter(
    ({ definition }) => takesTests || !definition || !isTest(definition),
  );
  const { names = [], lines = [], quote = 0, quoted = [] } = mentions.byFile.get(file) ?? {};
  const uses = names.map((name) => ({ name, occurrences: snapshot.facts(file).occurrences(name) }));
  const held = passages.map((passage) => conceptsIn(passage, concepts));
  const holders = new Float64Array(concepts.all.length);
  for (const each of held) for (const at of each.keys()) holders[at]++;
  const localRarities = holders.map((count) => rarityOf(count, passages.length + UNSEEN_PASSAGES));
  const fitOf = (name: string | undefined): number => {
    if (name === undefined) return 0;
    const { worth, share } = concepts.inName(name);
    return worth * share;
  };

  const ranked = passages.map((passage, index): RankedPassage => {
    const { firstLine, lastLine, definition, isWhole } = passage;
    const isInside = (line: number): boolean => firstLine <= line && line <= lastLine;
    const name = isWhole || hasBody(definition) ? definition!.name : undefined;
    const signals: PassageSignals = {
      file: 0,
      text: 0,
      local: 0,
      name: fitOf(name),
      owner: fitOf(isWhole || name ? definition!.owner : definition?.name),
      named: mentions.worthOfName.get(name!) ?? 0,
      subject: mentions.subjects.get(name!) ?? 0,
      uses: 0,
      cited: lines.some(isInside) ? 1 : quote > 0 && holdsRun(passage, quoted) ? quote : 0,
      size: Math.log(lastLine - firstLine + 1) / 3,
    };
    let ofTitle = 0;
    for (const [at, share] of held[index]) {
      ofTitle += concepts.all[at].ofTitle;
      signals.text += share * concepts.all[at].worth;
      signals.local += share * concepts.all[at].worth * localRarities[at];
    }
    for (const use of uses)
      if (use.occurrences.some(({ line }) => isInside(line))) signals.uses += mentions.worthOfName.get(use.name)!;
    return { file, passage, signals, score: 0, ofTitle };
  });
  normalize(ranked, ['local']);
  return ranked;
}

/** The line of a passage that holds most of the task. */
export function bestLineOf({ firstLine, terms, lines }: Passage, { byKey, all }: Concepts): number {
  const worths = new Map<number, number>([[firstLine, 0]]);
  terms.forEach((key, at) => {
    const form = lines[at] >= firstLine ? byKey.get(key) : undefined;
    if (form) worths.set(lines[at], (worths.get(lines[at]) ?? 0) + all[form.at].worth);
  });
  return [...worths].reduce((best, each) => (each[1] > best[1] ? each : best))[0];
}
