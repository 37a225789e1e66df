// What a task mentions outright: names, places and messages, and the files that have them.
import { lastPart, stemOf } from '../../paths.ts';
import { sourceEndsOf } from '../../project/script-files.ts';
import { moduleKey, nameKey, NameMark, pairKey, termKey } from '../../scan/keys.ts';
import { termsOf } from '../../scan/terms.ts';
import type { IndexedFile, Snapshot } from '../../snapshot.ts';
import { type Concepts, keysOf, MAX_HOLDERS, rarityOf } from './concepts.ts';
import { type Corpus, corpusOf } from './corpus.ts';
import { roleOf } from './roles.ts';
import type { Task } from './task.ts';

export interface Mentioned {
  /** It is worth a look, however little of the task's text it holds. */
  isSingledOut: boolean;
  /** From 0 to 1: how nearly the whole task is the name of something that it defines, or a fault in it. */
  subject: number;
  /** The task's names that it defines, a name less the more files do. */
  defines: number;
  /** From 0 to 1: how surely the task gives its path. */
  place: number;
  lines: number[];
  /** From 0 to 1: how long and rare a run of words it has in a string and the task has too. */
  quote: number;
  /** That run, as keys. */
  quoted: number[];
}

const MAX_PAIRS = 300;
/** In a huge project, names of one word go unread once this many postings have been. */
const MAX_POSTINGS = 150_000;
/** So do the lines that are least like a message, after this many. */
const MAX_PAIR_POSTINGS = 40_000;
/** A run of pairs whose rarities add up to this is no chance. */
const SURE_QUOTE = 25;
const USUAL_RARITY = 5;
const MAX_NAMESAKES = 100;
/** How nearly a bare trace is about its innermost frame in the product. */
const INNERMOST_SUBJECT = 0.4;

/** The files that a path means. It may be from another machine, or only a file's name. */
function filesAt(snapshot: Snapshot, path: string): IndexedFile[] {
  const whole = snapshot.fileAt(path);
  if (whole) return [whole];
  const found = filesEndingLike(snapshot, path);
  return found.length > 0 ? found : sourceEndsOf(path).flatMap((end) => filesEndingLike(snapshot, end));
}

function filesEndingLike(snapshot: Snapshot, path: string): IndexedFile[] {
  const parts = path.split('/').reverse();
  const alike = snapshot.postings(moduleKey(stemOf(path))).flatMap(({ file }) => {
    const own = file.path.split('/').reverse();
    let shared = 0;
    while (shared < own.length && own[shared] === parts[shared]) shared++;
    return shared > 1 || shared === parts.length || shared === own.length ? { file, shared } : [];
  });
  const most = alike.reduce((best, { shared }) => Math.max(best, shared), 0);
  return alike.filter(({ shared }) => shared === most).map(({ file }) => file);
}

export class Mentions {
  readonly byFile = new Map<IndexedFile, Mentioned>();
  /** How sure and how rare each name is that some file holds. */
  readonly worthOfName = new Map<string, number>();
  /** From 0 to 1: how nearly each name is the whole task. */
  readonly subjects = new Map<string, number>();
  /** By a file's number: the task's names that it holds, a rare one more. */
  readonly uses: Float64Array;
  readonly #snapshot: Snapshot;
  readonly #corpus: Corpus;
  /** The numbers of the files that hold each name. */
  readonly #holders: [name: string, Int32Array][] = [];

  constructor(snapshot: Snapshot, task: Task, concepts: Concepts) {
    this.#snapshot = snapshot;
    this.#corpus = corpusOf(snapshot);
    this.uses = new Float64Array(this.#corpus.files.length);
    this.#addNames(task, concepts);
    this.#addFileNames(concepts);
    this.#addPlaces(task);
    this.#addQuotes(task.text);
  }

  namesIn(file: IndexedFile): string[] {
    const number = this.#corpus.numberOf(file);
    return this.#holders.filter(([, holders]) => holders.includes(number)).map(([name]) => name);
  }

  #of(file: IndexedFile): Mentioned {
    if (!this.byFile.has(file))
      this.byFile.set(file, {
        isSingledOut: false,
        subject: 0,
        defines: 0,
        place: 0,
        lines: [],
        quote: 0,
        quoted: [],
      });
    return this.byFile.get(file)!;
  }

  #addNames({ names, asksHow }: Task, concepts: Concepts): void {
    const asked = concepts.all.reduce((sum, { worth, from }) => sum + (from === 'guess' ? 0 : worth), 0);
    let postingsLeft = MAX_POSTINGS;
    for (const [name, sureness] of names) {
      if (postingsLeft <= 0 && !/.[A-Z_]/.test(name)) continue;
      const postings = this.#snapshot.postings(nameKey(name));
      postingsLeft -= postings.length;
      if (sureness < 1 && postings.length > MAX_HOLDERS) continue;
      const holders = new Int32Array(postings.length);
      let [inProduct, definers] = [0, 0];
      for (let at = 0; at < postings.length; at++) {
        holders[at] = this.#corpus.numberOf(postings[at].file);
        if (this.#corpus.roles[holders[at]] !== 'product') continue;
        inProduct++;
        if (postings[at].mark & NameMark.Defined) definers++;
      }
      const worth = sureness * rarityOf(inProduct, this.#corpus.productCount);
      const share = asked && Math.min(concepts.inName(keysOf(name)).worth / asked, 1) ** 4;
      // In "how does search work?", a plain word is a topic sooner than a name.
      const subject = asksHow ? share * sureness : share;
      this.subjects.set(name, subject);
      if (postings.length === 0) continue;
      this.worthOfName.set(name, worth);
      this.#holders.push([name, holders]);
      for (let at = 0; at < postings.length; at++) {
        this.uses[holders[at]] += worth;
        if ((postings[at].mark & NameMark.Defined) === 0) continue;
        const mentioned = this.#of(postings[at].file);
        mentioned.isSingledOut ||= definers <= MAX_NAMESAKES;
        mentioned.subject = Math.max(mentioned.subject, subject);
        mentioned.defines += worth / USUAL_RARITY / (definers || 1);
      }
    }
  }

  /** A file need not hold the word that it is named by. */
  #addFileNames({ all }: Concepts): void {
    for (const { term } of all.filter(({ from }) => from !== 'body')) {
      const named = this.#snapshot.postings(moduleKey(term)).filter(({ file }) => stemOf(file.path) === term);
      for (const { file } of named.length <= MAX_NAMESAKES ? named : []) this.#of(file).isSingledOut = true;
    }
  }

  #addPlaces({ places, isBare }: Task): void {
    const meant = new Map(
      [...new Set(places.map(({ path }) => path))].map((path) => [path, filesAt(this.#snapshot, path)]),
    );
    const all = new Set([...meant.values()].flat().filter((file) => roleOf(this.#snapshot, file) === 'product'));
    for (const { path, line } of places) {
      const files = meant.get(path)!;
      for (const file of files) {
        const mentioned = this.#of(file);
        mentioned.place = Math.max(mentioned.place, 1 / files.length / Math.sqrt(all.size || 1));
        mentioned.isSingledOut ||= files.length <= MAX_NAMESAKES;
        // A line of compiled code is another in its source.
        if (lastPart(file.path) === lastPart(path)) mentioned.lines.push(line);
      }
    }
    const frames = isBare ? places.filter(({ line }) => line > 0).map(({ path }) => meant.get(path)!) : [];
    const [innermost] = frames.find((files) => files.length === 1 && all.has(files[0])) ?? [];
    if (innermost) this.#of(innermost).subject = Math.max(this.#of(innermost).subject, INNERMOST_SUBJECT);
  }

  #addQuotes(text: string): void {
    // Messages stand in quotes, or in a line that says what went wrong. A short task may be nothing else.
    const isLikely = (line: string): number => Number(/["'`]|error|exception|warn|fail|panic/i.test(line));
    const lines = [...new Set(text.split('\n'))].sort((a, b) => isLikely(b) - isLikely(a));
    let [pairsLeft, postingsLeft] = [MAX_PAIRS, MAX_PAIR_POSTINGS];
    for (const line of lines) {
      if (pairsLeft <= 0 || postingsLeft <= 0) break;
      const keys = termsOf(line).slice(0, pairsLeft).map(termKey);
      pairsLeft -= keys.length;
      let runs = new Map<IndexedFile, { from: number; rarity: number }>();
      for (let at = 1; at < keys.length; at++) {
        const postings = this.#snapshot.postings(pairKey(keys[at - 1], keys[at]));
        postingsLeft -= postings.length;
        const rarity = rarityOf(postings.length, this.#corpus.files.length);
        const before = runs;
        runs = new Map();
        for (const { file } of postings) {
          const earlier = before.get(file);
          const run = { from: earlier?.from ?? at - 1, rarity: (earlier?.rarity ?? 0) + rarity };
          runs.set(file, run);
          const quote = Math.min(run.rarity / SURE_QUOTE, 1);
          if (earlier && quote > this.#of(file).quote)
            Object.assign(this.#of(file), {
              isSingledOut: true,
              quote,
              quoted: keys.slice(run.from, at + 1).map((key) => key | 0),
            });
        }
      }
    }
  }
}
