// Near clones: definitions whose tokens have the same shape, whatever their names, and which use the same words.
import type { Definition, FileFacts } from '../scan/facts.ts';
import { Flag, isCallable, isType } from '../scan/format.ts';
import { inspectFile, type Token } from '../scan/inspect.ts';
import { nameKey } from '../scan/keys.ts';
import { Tok } from '../scan/lex/tokens.ts';
import type { IndexedFile, Snapshot } from '../snapshot.ts';
import { areRelated } from '../resolve/conventions.ts';
import { folderOf } from '../paths.ts';
import { principalOf } from './graph.ts';
import { byPlace, isSame } from '../lookup.ts';
import { suggestionsFor } from './missing.ts';
import { codeFilesOf } from './sample.ts';
import { findSubject, type Place, placeOf, type SubjectRequest } from './subject.ts';
import { referencesWithin } from '../graph/uses.ts';

export const DEFAULT_SIMILAR_LIMIT = 8;
const MAX_BYTES_READ = 4 * 2 ** 20;
const MAX_NAMES_LOOKED_UP = 40;
const RUN_LENGTH = 4;
const SHAPE_WEIGHT = 0.7;
const MIN_SIMILARITY = 0.6;
/** Bodies shorter than this all have much the same shape, so for them the words count more. */
const TELLING_LENGTH = 30;

export interface Similar {
  name: string;
  /** More than one, or none, means that nothing was compared. */
  subjects: Place[];
  nearest: string[];
  total: number;
  clones: (Place & { similarity: number })[];
  /** Files that were not compared, because the project is large and they share no rare name with the subject. */
  unsearched: number;
}

interface Print {
  definition: Definition;
  /** Each sorted. */
  shape: Int32Array;
  words: Int32Array;
}

const isComparable = (each: Definition): boolean =>
  (isCallable(each.kind) || isType(each.kind)) &&
  each.number !== 0 &&
  !each.has(Flag.Bodiless) &&
  !each.has(Flag.Anonymous);

function hashOf(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 131) + text.charCodeAt(at)) | 0;
  return hash;
}

function printOf(definition: Definition, tokens: Token[]): Print {
  const isWord = ({ kind }: Token): boolean => kind === Tok.Name || kind === Tok.String || kind === Tok.Number;
  const kinds = tokens.map((token) => (isWord(token) ? token.kind : hashOf(token.text)));
  const shape = new Int32Array(Math.max(kinds.length - RUN_LENGTH + 1, 1));
  for (let at = 0; at < shape.length; at++)
    for (let step = 0; step < RUN_LENGTH; step++)
      shape[at] = Math.imul(shape[at], 0x9e3779b1) + (kinds[at + step] ?? 0);
  const words = Int32Array.from(tokens.filter(isWord), ({ text }) => hashOf(text));
  return { definition, shape: shape.sort(), words: words.sort() };
}

const printsByFile = new WeakMap<FileFacts, Print[]>();

function printsIn(snapshot: Snapshot, file: IndexedFile): Print[] {
  const facts = snapshot.facts(file);
  if (!printsByFile.has(facts)) {
    const { tokens, extents } = inspectFile(file.path, snapshot.source(file));
    const prints = extents
      .filter(({ definition }) => isComparable(definition))
      .map(({ definition, name, last }) =>
        printOf(facts.definition(definition.number)!, tokens.slice(name + 1, last + 1)),
      );
    printsByFile.set(facts, prints);
  }
  return printsByFile.get(facts)!;
}

/** The share of their items that two sorted lists have in common. */
function overlapOf(a: Int32Array, b: Int32Array): number {
  let shared = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length;) {
    const difference = a[i] - b[j];
    if (difference === 0) shared++;
    if (difference <= 0) i++;
    if (difference >= 0) j++;
  }
  return (2 * shared) / (a.length + b.length || 1);
}

function similarityOf(a: Print, b: Print): number {
  const weight = SHAPE_WEIGHT * Math.min(a.shape.length / TELLING_LENGTH, 1);
  return weight * overlapOf(a.shape, b.shape) + (1 - weight) * overlapOf(a.words, b.words);
}

/** Those that share the subject's rarest names come first, and then its neighbours. */
function likeliestFirst(snapshot: Snapshot, subject: Definition): IndexedFile[] {
  const names = new Set([subject.name, ...referencesWithin(subject).map((use) => use.file.nameAt(use.nameRef))]);
  const scores = new Map<string, number>();
  for (const name of [...names].slice(0, MAX_NAMES_LOOKED_UP)) {
    const postings = snapshot.postings(nameKey(name));
    for (const { file } of postings)
      scores.set(file.path, (scores.get(file.path) ?? 0) + 1 / Math.log2(1 + postings.length));
  }
  const folder = folderOf(subject.file.path);
  return codeFilesOf(snapshot)
    .map((file) => ({ file, score: (scores.get(file.path) ?? 0) + (file.path.startsWith(folder) ? 0.01 : 0) }))
    .sort((a, b) => b.score - a.score)
    .map(({ file }) => file);
}

function clonesOf(snapshot: Snapshot, subject: Definition): Pick<Similar, 'clones' | 'unsearched'> {
  const own = printsIn(snapshot, snapshot.fileAt(subject.file.path)!).find(({ definition }) =>
    isSame(definition, subject),
  )!;
  const isRival = (each: Definition): boolean =>
    isType(each.kind) === isType(subject.kind) &&
    (each.file.path !== subject.file.path || each.lastLine < subject.line || each.line > subject.lastLine);
  const files = likeliestFirst(snapshot, subject);
  const found: { definition: Definition; similarity: number }[] = [];
  let searched = 0;
  for (let bytes = 0; searched < files.length && bytes < MAX_BYTES_READ;) {
    const file = files[searched++];
    if (!areRelated(snapshot.facts(file).language, subject.file.language)) continue;
    bytes += file.size;
    for (const print of printsIn(snapshot, file)) {
      const similarity = isRival(print.definition) ? similarityOf(own, print) : 0;
      if (similarity >= MIN_SIMILARITY) found.push({ definition: print.definition, similarity });
    }
  }
  found.sort((a, b) => b.similarity - a.similarity || byPlace(a.definition, b.definition));
  const clones = found.map(({ definition, similarity }) => ({ ...placeOf(definition), similarity }));
  return { clones, unsearched: files.length - searched };
}

export function findSimilar(snapshot: Snapshot, request: SubjectRequest & { limit?: number }): Similar {
  const subject = findSubject(snapshot, request);
  const subjects = principalOf(subject.definitions).filter(isComparable);
  const { clones, unsearched } =
    subjects.length === 1 ? clonesOf(snapshot, subjects[0]) : { clones: [], unsearched: 0 };
  return {
    name: subject.asked,
    subjects: subjects.map(placeOf),
    nearest: suggestionsFor(snapshot, subject),
    total: clones.length,
    clones: clones.slice(0, request.limit ?? DEFAULT_SIMILAR_LIMIT),
    unsearched,
  };
}
