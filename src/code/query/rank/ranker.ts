// The one ranker, behind `explore`, `search` and `pack`. It goes from many files and cheap signals to few and dear ones:
//
// 1. The postings give each file's text score, and the names, places and quotes that it has.
// 2. The best few hundred also get the signals of their paths and their history.
// 3. The best few dozen are read, and their passages scored. That, and who their neighbours are, settles their order.
import { folderOf, stemOf } from '../../paths.ts';
import { importerMark } from '../../scan/format.ts';
import type { IndexedFile, Snapshot } from '../../snapshot.ts';
import { byPath } from '../../store/record.ts';
import { Concepts } from './concepts.ts';
import { activityIn, type Commit, likenessIn } from './history.ts';
import { Mentions } from './mentions.ts';
import { passagesIn, type RankedPassage } from './passage-signals.ts';
import { hasBody } from './passages.ts';
import { type FileRole, isDocument } from './roles.ts';
import type { Task } from './task.ts';
import { FILE_WEIGHTS, type FileSignals, normalize, PASSAGE_WEIGHTS, scoreOf } from './weights.ts';

export interface RankedFile {
  file: IndexedFile;
  role: FileRole;
  signals: FileSignals;
  score: number;
}

export interface Ranking {
  /** Best first. Those that were read come before the others. */
  files: RankedFile[];
  /** Of the files that were read, best first. */
  passages: RankedPassage[];
}

export const FILES_READ = 30;
const POOL = 300;
const SEEDS = 3;
/** What a file loses when it is ranked beside those of the leading role. */
const ASIDE_PENALTY = 2.5;
/** What a setting or a style sheet loses when a document is asked for. */
const NO_DOCUMENT_PENALTY = 5;
const FULL_SHARE = 0.6;
/** Larger files are mostly generated, and are ranked without being read. */
const MAX_READ_BYTES = 2 ** 20;

export const byScore = (a: { file: IndexedFile; score: number }, b: typeof a): number =>
  b.score - a.score || byPath(a.file, b.file);

/** The scores of a sorted list as chances that add up to 1. */
export function chancesOf(ranked: { score: number }[]): number[] {
  const odds = ranked.map(({ score }) => Math.exp(score - ranked[0].score));
  const sum = odds.reduce((a, b) => a + b, 0);
  return odds.map((each) => each / sum);
}

export class Ranker {
  readonly concepts: Concepts;
  readonly mentions: Mentions;
  /** The role that the task asks for: the product, unless it says otherwise or none of that matches. */
  readonly leadingRole: FileRole;
  /** The same, unless a file of another role holds far more of the title. */
  readonly fullestRole: FileRole;
  readonly #snapshot: Snapshot;
  readonly #task: Task;
  readonly #activity: ReadonlyMap<string, number>;
  readonly #likeness: ReadonlyMap<string, number>;

  constructor(snapshot: Snapshot, task: Task, commits: readonly Commit[] = []) {
    this.#snapshot = snapshot;
    this.#task = task;
    this.concepts = new Concepts(snapshot, task.terms);
    this.mentions = new Mentions(snapshot, task, this.concepts);
    for (const file of this.mentions.byFile.keys()) this.concepts.matchOf(file);
    this.#activity = activityIn(commits);
    this.#likeness = likenessIn(commits, this.concepts.all);

    const held = { product: -1, test: -1, other: -1 };
    for (const { role, ofTitle } of this.concepts.matches.values()) held[role] = Math.max(held[role], ofTitle);
    const rival = held.test > held.other ? 'test' : 'other';
    const wanted = task.wants !== undefined && held[task.wants] >= 0 ? task.wants : undefined;
    this.leadingRole = wanted ?? (held.product < 0 ? rival : 'product');
    this.fullestRole = wanted ?? (held.product < held[rival] * FULL_SHARE ? rival : this.leadingRole);
  }

  /** A common word is in most files, and finding the cut among plain numbers is far quicker than sorting them all. */
  #poolOf(role: FileRole, size: number): RankedFile[] {
    const { matches } = this.concepts;
    const scores = [];
    for (const match of matches.values()) if (match.role === role) scores.push(match.score);
    const least = Float64Array.from(scores).sort().at(-size) ?? 0;
    const pool = [];
    for (const [file, match] of matches) {
      if (match.role !== role) continue;
      if (match.score >= least || this.mentions.byFile.get(file)?.isSingledOut || this.#likeness.has(file.path))
        pool.push({ file, role, signals: this.#signalsOf(file, match.score), score: 0 });
    }
    return pool;
  }

  #signalsOf(file: IndexedFile, text: number): FileSignals {
    const { subject = 0, defines = 0, uses = 0, place = 0, quote = 0 } = this.mentions.byFile.get(file) ?? {};
    return {
      text,
      passage: 0,
      path: this.concepts.inName(file.path.replace(/\.\w+$/, '')).worth,
      defines: Math.log1p(defines),
      subject,
      uses,
      place,
      quote,
      history: this.#likeness.get(file.path) ?? 0,
      activity: Math.log1p(10 * (this.#activity.get(file.path) ?? 0)) / 3,
      near: 0,
      code: 0,
      size: 0,
    };
  }

  #penaltyOf({ file, role }: RankedFile, leading: FileRole): number {
    if (role !== leading) return ASIDE_PENALTY;
    return role === 'other' && this.#task.wants === role && !isDocument(file.path) ? NO_DOCUMENT_PENALTY : 0;
  }

  #sort(files: RankedFile[], roles: FileRole[]): void {
    for (const each of files) each.score = scoreOf(each.signals, FILE_WEIGHTS) - this.#penaltyOf(each, roles[0]);
    files.sort(byScore);
  }

  #addNearness(files: RankedFile[]): void {
    const chances = chancesOf(files);
    files.slice(0, SEEDS).forEach(({ file: seed }, at) => {
      const facts = this.#snapshot.facts(seed);
      for (const { file, signals } of files) {
        const stem = stemOf(file.path);
        const isNamed = facts.findName(stem) !== 0 || facts.findName(importerMark(file.path)) !== 0;
        const ties = [folderOf(file.path) === folderOf(seed.path), stem === stemOf(seed.path), isNamed];
        if (file !== seed) signals.near += chances[at] * ties.filter(Boolean).length;
      }
    });
  }

  /** Ranks the files of some roles, of which the first is preferred, and reads the best `readCount`. */
  rank(roles: FileRole[], readCount: number, poolSize = POOL): Ranking {
    const pools = roles.map((role) => this.#poolOf(role, poolSize));
    const pool = pools.flat();
    normalize(pool, ['text', 'path', 'uses', 'history'], pools[0]);
    // Until a file is read, its text stands in for its best passage.
    for (const { signals } of pool) signals.passage = signals.text;
    this.#sort(pool, roles);

    const read = pool.slice(0, readCount);
    const own = read.map(({ file }) =>
      file.size > MAX_READ_BYTES
        ? []
        : passagesIn(this.#snapshot, file, this.concepts, this.mentions, roles.includes('test')),
    );
    const passages = own.flat();
    normalize(
      passages,
      ['text', 'name', 'owner', 'named', 'uses'],
      own.filter((_, at) => read[at].role === roles[0]).flat(),
    );
    read.forEach(({ signals, file }, at) => {
      const bodies = own[at].map(({ passage }) => passage).filter(({ definition }) => hasBody(definition));
      signals.passage = own[at].reduce((best, each) => Math.max(best, each.signals.text), 0);
      signals.code = Math.log(bodies.reduce((sum, { firstLine, lastLine }) => sum + lastLine - firstLine + 1, 5)) / 5;
      signals.size = Math.log(file.wordCount + 20) / 5;
    });
    this.#sort(read, roles);
    this.#addNearness(read);
    this.#sort(read, roles);

    const chances = new Map(chancesOf(read).map((chance, at) => [read[at].file, chance]));
    for (const each of passages) {
      each.signals.file = Math.log(chances.get(each.file)!);
      each.score = scoreOf(each.signals, PASSAGE_WEIGHTS);
    }
    passages.sort((a, b) => byScore(a, b) || a.passage.firstLine - b.passage.firstLine);
    return { files: [...read, ...pool.slice(readCount)], passages };
  }
}
