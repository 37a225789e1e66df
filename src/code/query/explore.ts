// From a task in plain words to the code that it is about, with what an agent would ask next: the source of the best
// passages, how they call each other, and their tests.
import { UserError } from '../../base/errors.ts';
import { isTest } from '../graph/test-code.ts';
import { enclosingOf } from '../graph/uses.ts';
import { isSame, spansLine } from '../lookup.ts';
import { resolverFor } from '../resolve/resolver.ts';
import { judge } from '../resolve/verdict.ts';
import type { Definition, FileFacts, Occurrence } from '../scan/facts.ts';
import { isCall, isType, Role } from '../scan/format.ts';
import { nameKey } from '../scan/keys.ts';
import type { IndexedFile, Snapshot } from '../snapshot.ts';
import { byPath } from '../store/record.ts';
import { linesOf } from './excerpt.ts';
import type { Commit } from './rank/history.ts';
import { bestLineOf, type RankedPassage } from './rank/passage-signals.ts';
import { hasBody, type Passage } from './rank/passages.ts';
import { type Range, rangesOf } from './rank/ranges.ts';
import { FILES_READ, type RankedFile, Ranker } from './rank/ranker.ts';
import { type FileRole, roleOf } from './rank/roles.ts';
import { readTask } from './rank/task.ts';
import { FILE_WEIGHTS, partsOf, PASSAGE_WEIGHTS } from './rank/weights.ts';

export interface FoundRange {
  firstLine: number;
  lastLine: number;
  /** The definitions that it holds, best first. `in` stands before one of which it holds a part. */
  names: string[];
  /** Of a test: the listed definition that it uses. */
  uses?: string;
  /** What each signal adds to its score. */
  parts: Record<string, number>;
}

export interface FoundFile {
  path: string;
  parts: Record<string, number>;
  ranges: FoundRange[];
}

export interface Excerpt {
  path: string;
  name?: string;
  firstLine: number;
  lines: string[];
  /** The line that holds most of the task. */
  bestLine: number;
  /** Lines of the passage that are left out. */
  more: number;
}

export interface Call {
  from: string;
  to: string;
  isSure: boolean;
}

export interface Exploration {
  /** How many files hold any word of the task. */
  total: number;
  /** Even the best passages hold little of it. */
  isWeak: boolean;
  /** It asks for a test or a document, and none matches. */
  lacks?: FileRole;
  files: FoundFile[];
  calls: Call[];
  tests: FoundFile[];
  /** Documents and settings or, where those were asked for, code. */
  others: FoundFile[];
  excerpts: Excerpt[];
  /** How many ranges and calls a budget has cut from these lists. */
  cut: { ranges: number; calls: number };
}

const MAX_TASK_BYTES = 102_400;
const MIN_FILES = 6;
/** So many have their calls looked up, and are offered as source. */
const BEST_PASSAGES = 10;
/** The share of the title that a passage must hold. A tenth of real tasks fall short, and most of another project's. */
const GOOD_SHARE = 0.35;
/** A file of another role must hold this share of what the best passages do. */
const SHARE_BESIDE = 0.6;
const TESTS = 2;
const OTHERS = 2;
/** Tests are looked for of this many definitions, in this many files that hold the name. */
const TESTED_DEFINITIONS = 8;
const TEST_FILES_READ = 2;
const USES_JUDGED = 3;
const MAX_LINE_LENGTH = 200;

function foundRange({ firstLine, lastLine, passages }: Range): FoundRange {
  const names = passages.flatMap(({ passage: { definition, isWhole } }) =>
    definition ? `${isWhole ? '' : 'in '}${definition.qualifiedName}` : [],
  );
  return { firstLine, lastLine, names: [...new Set(names)], parts: partsOf(passages[0].signals, PASSAGE_WEIGHTS) };
}

function foundFile({ file, signals }: RankedFile, ranges: Range[]): FoundFile {
  const own = ranges.filter((each) => each.file === file);
  return { path: file.path, parts: partsOf(signals, FILE_WEIGHTS), ranges: own.map(foundRange) };
}

/** The function or type that a passage is, or is a part of. A small class comes with its methods. */
function definitionsIn({ definition, isWhole }: Passage): Definition[] {
  if (hasBody(definition)) return [definition!];
  if (!isWhole || !isType(definition!.kind)) return [];
  return [definition!, ...definition!.children().filter(hasBody)];
}

function callsAmong(snapshot: Snapshot, passages: RankedPassage[], definitions: Definition[]): Call[] {
  const calls = new Map<string, Call>();
  for (const { file, passage } of passages) {
    const isInside = ({ role, line }: Occurrence) => isCall(role) && spansLine(passage, line);
    for (const to of definitions) {
      for (const use of snapshot.facts(file).occurrences(to.name).filter(isInside)) {
        const from = enclosingOf(use);
        const verdict = isSame(from, to) ? 'other' : judge(resolverFor(snapshot), use, [to]);
        const call = { from: from?.qualifiedName ?? file.path, to: to.qualifiedName, isSure: verdict === 'sure' };
        const key = `${call.from} ${call.to}`;
        if (call.isSure || (verdict === 'unsure' && !calls.has(key))) calls.set(key, call);
      }
    }
  }
  return [...calls.values()];
}

/** The first test in a file that surely uses a definition. */
function testIn(snapshot: Snapshot, facts: FileFacts, tested: Definition): FoundRange | undefined {
  const isUse = (use: Occurrence): boolean => use.role !== Role.Import && use.role !== Role.Definition && isTest(use);
  const uses = facts.occurrences(tested.name).filter(isUse).slice(0, USES_JUDGED);
  const use = uses.find((each) => judge(resolverFor(snapshot), each, [tested]) === 'sure');
  if (use === undefined) return undefined;
  const test = enclosingOf(use);
  const { firstLine = use.line, lastLine = use.line } = test ?? {};
  return { firstLine, lastLine, names: test ? [test.qualifiedName] : [], uses: tested.qualifiedName, parts: {} };
}

/** Tests that use the best definitions, one of each, from the file that is most like the task. */
function testsUsing(snapshot: Snapshot, ranker: Ranker, definitions: Definition[]): FoundFile[] {
  const scoreOf = (file: IndexedFile): number => ranker.textScoreOf(file);
  const found: FoundFile[] = [];
  for (const tested of definitions.slice(0, TESTED_DEFINITIONS)) {
    const mayTest = (file: IndexedFile): boolean => file.path === tested.file.path || roleOf(snapshot, file) === 'test';
    const holders = snapshot.postings(nameKey(tested.name)).flatMap(({ file }) => (mayTest(file) ? file : []));
    for (const file of holders.sort((a, b) => scoreOf(b) - scoreOf(a) || byPath(a, b)).slice(0, TEST_FILES_READ)) {
      const test = testIn(snapshot, snapshot.facts(file), tested);
      if (test && found.push({ path: file.path, parts: {}, ranges: [test] })) break;
    }
    if (found.length === TESTS) break;
  }
  return found;
}

function joinedByPath(files: FoundFile[]): FoundFile[] {
  const joined = new Map<string, FoundFile>();
  for (const file of files) {
    const { ranges } = joined.get(file.path) ?? joined.set(file.path, { ...file, ranges: [] }).get(file.path)!;
    ranges.push(...file.ranges.filter((each) => !ranges.some(({ firstLine }) => firstLine === each.firstLine)));
  }
  return [...joined.values()];
}

function excerptOf(snapshot: Snapshot, ranker: Ranker, { file, passage }: RankedPassage): Excerpt {
  const { firstLine, lastLine, definition } = passage;
  const lines = linesOf(snapshot, snapshot.facts(file)).slice(firstLine - 1, lastLine);
  const indent = Math.min(...lines.map((line) => line.search(/\S/)).filter((at) => at >= 0));
  const cut = (line: string): string => (line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH)}…` : line);
  return {
    path: file.path,
    name: definition?.qualifiedName,
    firstLine,
    lines: lines.map((line) => cut(line.slice(indent))),
    bestLine: bestLineOf(passage, ranker.concepts),
    more: 0,
  };
}

/** Whether a passage lacks most of what the title says, and the task does not cite it. */
const isPoor = ({ ofTitle, signals }: RankedPassage, enough: number): boolean => ofTitle < enough && signals.cited < 1;

/** The best files of another role, each with its best passage, if they hold `enough` of the title. */
function bestBeside(ranker: Ranker, role: FileRole, count: number, enough: number): FoundFile[] {
  if (role === ranker.leadingRole) return [];
  const { files, passages } = ranker.rank([role], count + 1, count * 10);
  const found = files.slice(0, count + 1).flatMap((each) => {
    const own = passages.filter((one) => one.file === each.file && !isPoor(one, enough));
    const best = own.find(({ passage }) => passage.definition) ?? own[0];
    return best ? foundFile(each, rangesOf([best])) : [];
  });
  return found.slice(0, count);
}

/** All that there is to say. `withinBudget` cuts it to size. */
export function explore(snapshot: Snapshot, text: string, commits: readonly Commit[]): Exploration {
  if (Buffer.byteLength(text) > MAX_TASK_BYTES)
    throw new UserError('The task is longer than 100 kB. Give its title, its description and the end of its log.');
  const task = readTask(text);
  if (task.terms.length + task.names.size === 0)
    throw new UserError('The task holds no word. Give a sentence, a bug report or a stack trace.');
  const ranker = new Ranker(snapshot, task, commits);
  const ranking = ranker.rank([ranker.leadingRole], FILES_READ);
  const ranges = rangesOf(ranking.passages);
  const files = ranking.files.filter(({ file }, at) => at < MIN_FILES || ranges.some((each) => each.file === file));
  const best = ranking.passages
    .filter((each) => ranges.some(({ passages }) => passages.includes(each)))
    .slice(0, BEST_PASSAGES);
  const definitions = [...new Set(best.flatMap(({ passage }) => definitionsIn(passage)))];
  const using = ranker.leadingRole === 'product' ? testsUsing(snapshot, ranker, definitions) : [];
  const good = ranker.concepts.wholeTitle * GOOD_SHARE;
  const enough = Math.max(good, ...best.map(({ ofTitle }) => ofTitle * SHARE_BESIDE));
  const beside = (role: FileRole, count: number): FoundFile[] => bestBeside(ranker, role, count, enough);
  return {
    total: ranker.matchCount,
    isWeak: task.isVague || best.every((each) => isPoor(each, good)),
    ...(task.wants !== undefined && task.wants !== ranker.leadingRole && { lacks: task.wants }),
    files: files.map((file) => foundFile(file, ranges)),
    calls: callsAmong(snapshot, best, definitions),
    tests: joinedByPath([...using, ...beside('test', Math.max(TESTS - using.length, 1))]),
    others: [...beside('product', OTHERS), ...beside('other', OTHERS)],
    excerpts: best.map((each) => excerptOf(snapshot, ranker, each)),
    cut: { ranges: 0, calls: 0 },
  };
}
