// The one ranker, behind `explore`, `search` and `pack`. It goes from many files and cheap signals to few and dear ones:
//
// 1. The postings give each file's text score, and the names, places and quotes that it has.
// 2. The best few hundred also get the signals of their paths and their history.
// 3. The best few dozen are read, and their passages scored. That, and who their neighbours are, settles their order.
import { isTranslationPath } from '../../languages/translations.ts';
import { folderOf } from '../../paths.ts';
import { termsOf } from '../../scan/terms.ts';
import type { IndexedFile, Snapshot } from '../../snapshot.ts';
import { byPath } from '../../store/record.ts';
import { Concepts } from './concepts.ts';
import { type Corpus, corpusOf } from './corpus.ts';
import { type Commit, type History, historyFrom, type Likeness } from './history.ts';
import { Mentions } from './mentions.ts';
import { addNeighbourhood, SEED_PASSAGES } from './neighbours.ts';
import { passagesIn, type RankedPassage } from './passage-signals.ts';
import { hasBody } from './passages.ts';
import { Phrases } from './phrases.ts';
import { type FileRole, isDocument, isTooling, ROLES } from './roles.ts';
import type { Task } from './task.ts';
import { FILE_WEIGHTS, type FileSignals, normalize, PASSAGE_WEIGHTS, scoreOf } from './weights.ts';

export interface RankedFile {
  file: IndexedFile;
  role: FileRole;
  signals: FileSignals;
  score: number;
  /** None unless it was read. */
  passages: RankedPassage[];
  /** The first few of those, best first. */
  best: RankedPassage[];
}

export interface Ranking {
  /** Best first. Those that were read come before the others. */
  files: RankedFile[];
  /** Of the best of those, best first. */
  passages: RankedPassage[];
}

export const FILES_READ = 30;
/** The passages of other files stand no chance. */
const FILES_WITH_PASSAGES = 12;
const POOL = 300;
/** What a file loses when it is ranked beside those of the leading role. */
const ASIDE_PENALTY = 2.5;
/** What a setting or a style sheet loses when a document is asked for. A translation always does. */
const NO_DOCUMENT_PENALTY = 5;
const FULL_SHARE = 0.6;
/** One name of the task that a file defines says nearly as much as several. */
const HALF_DEFINED = 0.7;

export const byScore = (a: { file: IndexedFile; score: number }, b: typeof a): number =>
  b.score - a.score || byPath(a.file, b.file);

/** The scores of a sorted list as chances that add up to 1. */
export function chancesOf(ranked: { score: number }[]): number[] {
  const odds = ranked.map(({ score }) => Math.exp(score - ranked[0].score));
  const sum = odds.reduce((a, b) => a + b, 0);
  return odds.map((each) => each / sum);
}

const byPassageScore = (a: RankedPassage, b: RankedPassage): number =>
  byScore(a, b) || a.passage.firstLine - b.passage.firstLine;

/** A file may have thousands of passages, and picking a few is far quicker than sorting all. */
function bestOf(passages: RankedPassage[], count: number): RankedPassage[] {
  const best: RankedPassage[] = [];
  for (const each of passages) {
    let at = best.length;
    while (at > 0 && each.score > best[at - 1].score) at--;
    if (at < count) best.splice(at, 0, each);
    if (best.length > count) best.pop();
  }
  return best;
}

export class Ranker {
  readonly concepts: Concepts;
  readonly mentions: Mentions;
  readonly phrases: Phrases;
  /** The role that the task asks for: the product, unless it says otherwise or none of that matches. */
  readonly leadingRole: FileRole;
  /** The same, unless a file of another role holds far more of the title. */
  readonly fullestRole: FileRole;
  /** The numbers of the files that hold any of the task's words, or that it mentions. */
  readonly #matches: Record<FileRole, number[]> = { product: [], test: [], other: [] };
  readonly #snapshot: Snapshot;
  readonly #corpus: Corpus;
  readonly #task: Task;
  readonly #history: History;
  readonly #likeness: Likeness;

  constructor(snapshot: Snapshot, task: Task, commits: readonly Commit[] = []) {
    this.#snapshot = snapshot;
    this.#task = task;
    const corpus = (this.#corpus = corpusOf(snapshot));
    const history = (this.#history = historyFrom(commits));
    const { scores, ofTitles } = (this.concepts = new Concepts(snapshot, task.terms, (forms) =>
      history.noveltyOf(forms),
    ));
    const { uses, byFile } = (this.mentions = new Mentions(snapshot, task, this.concepts));
    this.phrases = new Phrases(task, this.concepts);
    this.#likeness = history.likenessTo(this.concepts.all);

    const isMentioned = new Uint8Array(scores.length);
    for (const file of byFile.keys()) isMentioned[corpus.numberOf(file)] = 1;
    for (let at = 0; at < scores.length; at++)
      if (scores[at] + uses[at] + isMentioned[at] > 0) this.#matches[corpus.roles[at]].push(at);
    const [product, test, other] = ROLES.map((role) =>
      this.#matches[role].reduce((most, at) => Math.max(most, ofTitles[at]), -1),
    );
    const held = { product, test, other };
    const rival = test > other ? 'test' : 'other';
    const wanted = task.wants !== undefined && held[task.wants] >= 0 ? task.wants : undefined;
    this.leadingRole = wanted ?? (product < 0 ? rival : 'product');
    this.fullestRole = wanted ?? (product < held[rival] * FULL_SHARE ? rival : this.leadingRole);
  }

  get matchCount(): number {
    return ROLES.reduce((sum, role) => sum + this.#matches[role].length, 0);
  }

  textScoreOf(file: IndexedFile): number {
    return this.concepts.scores[this.#corpus.numberOf(file)];
  }

  /** A common word is in most files, and finding the cut among plain numbers is far quicker than sorting them all. */
  #poolOf(role: FileRole, size: number): RankedFile[] {
    const [matches, { scores }, corpus] = [this.#matches[role], this.concepts, this.#corpus];
    const isSingledOut = new Uint8Array(scores.length);
    for (const [file, mentioned] of this.mentions.byFile)
      if (mentioned.isSingledOut) isSingledOut[corpus.numberOf(file)] = 1;
    for (const path of this.#likeness.files.keys()) {
      const file = this.#snapshot.fileAt(path);
      if (file) isSingledOut[corpus.numberOf(file)] = 1;
    }
    const least = new Float64Array(matches.map((at) => scores[at])).sort().at(-size) ?? 0;
    return matches
      .filter((at) => scores[at] >= least || isSingledOut[at] === 1)
      .map((at) => ({ file: corpus.files[at], role, signals: this.#signalsOf(at), score: 0, passages: [], best: [] }));
  }

  #signalsOf(number: number): FileSignals {
    const file = this.#corpus.files[number];
    const { path } = file;
    const { subject = 0, defines = 0, place = 0, quote = 0 } = this.mentions.byFile.get(file) ?? {};
    return {
      text: this.concepts.scores[number],
      passage: 0,
      breadth: 0,
      // The index knows only the pairs that stand in strings. Reading the file gives all.
      phrase: quote,
      name: 0,
      path: this.concepts.inPath(path),
      fit: 0,
      scope: this.#scopeIn(path),
      defines: defines / (defines + HALF_DEFINED),
      subject,
      uses: this.mentions.uses[number],
      place,
      history: Math.sqrt(this.#likeness.files.get(path) ?? 0),
      log: 0,
      folder: Math.sqrt(this.#likeness.folders.get(folderOf(path)) ?? 0),
      activity: Math.log1p(10 * (this.#history.activity.get(path) ?? 0)) / 3,
      near: 0,
      kin: 0,
      tooling: Number(isTooling(path)),
      code: 0,
      substance: 0,
      size: 0,
    };
  }

  #scopeIn(path: string): number {
    const { scope } = this.#task;
    const isIn = (term: string): boolean => path.toLowerCase().includes(term) && termsOf(path).includes(term);
    return scope.length && scope.filter(isIn).length / scope.length;
  }

  #penaltyOf({ file, role }: RankedFile, leading: FileRole): number {
    if (role !== leading) return ASIDE_PENALTY;
    if (role !== 'other' || isDocument(file.path)) return 0;
    return this.#task.wants === role || isTranslationPath(file.path) ? NO_DOCUMENT_PENALTY : 0;
  }

  #sort(files: RankedFile[], roles: FileRole[]): void {
    for (const each of files) each.score = scoreOf(each.signals, FILE_WEIGHTS) - this.#penaltyOf(each, roles[0]);
    files.sort(byScore);
  }

  #read(files: RankedFile[], roles: FileRole[]): void {
    for (const each of files) each.passages = passagesIn(this.#snapshot, each.file, this, roles.includes('test'));
    const passagesOf = (some: RankedFile[]) => ([] as RankedPassage[]).concat(...some.map(({ passages }) => passages));
    const leading = files.filter(({ role }) => role === roles[0]);
    normalize(passagesOf(files), ['text', 'name', 'owner', 'named', 'uses'], passagesOf(leading));
    this.phrases.score(files, ({ file }) => this.#corpus.lengths[this.#corpus.numberOf(file)]);
    const paths = files.map(({ file }) => file.path);
    const fits = this.concepts.sharesOfPaths(paths);
    // It takes a pass over the history, which the few files beside an answer are not worth.
    const asked = roles.includes(this.leadingRole) ? this.concepts.all : [];
    const logs = this.#history.logScoresOf(paths, asked, (path) => this.#snapshot.fileAt(path) !== undefined);
    for (const [at, { signals, file, passages }] of files.entries()) {
      for (const each of passages) each.score = scoreOf(each.signals, PASSAGE_WEIGHTS);
      files[at].best = bestOf(passages, SEED_PASSAGES);
      signals.breadth = files[at].best[0]?.signals.size ?? 0;
      signals.fit = fits[at];
      signals.log = logs[at];
      let codeLines = 0;
      signals.passage = 0;
      for (const { passage, signals: own } of passages) {
        signals.passage = Math.max(signals.passage, own.text);
        signals.name = Math.max(signals.name, own.name);
        if (hasBody(passage.definition)) codeLines += passage.lastLine - passage.firstLine + 1;
      }
      signals.code = Math.log(codeLines + 5) / 5;
      if (this.#task.asksHow) signals.substance = signals.code;
      signals.size = Math.log(file.wordCount + 20) / 5;
    }
    normalize(files, ['log'], leading);
  }

  /** Ranks the files of some roles, of which the first is preferred, and reads the best `readCount`. */
  rank(roles: FileRole[], readCount: number, poolSize = POOL): Ranking {
    const pools = roles.map((role) => this.#poolOf(role, poolSize));
    const pool = pools.flat();
    normalize(pool, ['text', 'path', 'uses', 'history', 'folder'], pools[0]);
    // Until a file is read, its text stands in for its best passage.
    for (const { signals } of pool) signals.passage = signals.text;
    this.#sort(pool, roles);

    const read = pool.slice(0, readCount);
    this.#read(read, roles);
    this.#sort(read, roles);
    addNeighbourhood(this.#snapshot, read, chancesOf(read));
    this.#sort(read, roles);

    const chances = chancesOf(read);
    const passages = read.slice(0, FILES_WITH_PASSAGES).flatMap(({ passages: own }, at) => {
      for (const each of own) {
        each.signals.file = Math.log(chances[at]);
        each.score += each.signals.file * PASSAGE_WEIGHTS.file;
      }
      return own;
    });
    return { files: [...read, ...pool.slice(readCount)], passages: passages.sort(byPassageScore) };
  }
}
