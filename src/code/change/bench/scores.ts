// Scores answers against known truth: of the places that an answer cites, how many are right, and how many it missed.
import { isSourceName } from '../verify/cited-files.ts';
import type { PlaceClaim } from '../verify/claims/claim.ts';
import { claimsIn } from '../verify/claims/claims.ts';
import type { Question, TrueFact } from './questions.ts';

/** One agent's answers under one condition. */
export interface Run {
  cond: string;
  queries: { query_id: string; answer: string }[];
}

export interface Score {
  precision: number;
  recall: number;
  f1: number;
}

/** The means over its runs and the questions. An unanswered question scores 0. */
export interface ConditionScore extends Score {
  cond: string;
  runs: number;
  queries: (Score & { query_id: string })[];
}

function isSameFile(cited: string, file: string): boolean {
  const given = `/${cited.replaceAll('\\', '/').replace(/^\.\//, '')}`;
  return `/${file}`.endsWith(given) || given.endsWith(`/${file}`);
}

function scoreAnswer(answer: string, { question, gt }: Question, tolerance: number): Score {
  const names = new Set([...gt.map(({ sym }) => sym), ...(question.match(/[\p{L}\p{N}_$]+/gu) ?? [])]);
  const cited = claimsIn(answer, {
    isDefined: (name) => gt.some(({ sym }) => sym === name),
    isIndexed: (file) => gt.some((fact) => isSameFile(file, fact.file)),
    isSourceName,
  }).filter((claim): claim is PlaceClaim => claim.kind === 'place' && claim.line !== undefined && !claim.isDenied);
  const distance = ({ name, file, line }: PlaceClaim, fact: TrueFact): number => {
    const isNamedRight = name === undefined || names.has(name.split(/::|->|[.#]/).at(-1)!);
    return isNamedRight && isSameFile(file, fact.file) ? Math.abs(line! - fact.line) : Infinity;
  };
  // Each place counts once and for one fact, the nearest, so that saying it twice gains nothing.
  const right = new Set<TrueFact>();
  const wrong = new Set<string>();
  for (const claim of cited) {
    const nearest = gt.toSorted((a, b) => distance(claim, a) - distance(claim, b))[0];
    if (distance(claim, nearest) <= tolerance) right.add(nearest);
    else wrong.add(`${claim.file}:${claim.line}`);
  }
  if (right.size === 0) return { precision: 0, recall: 0, f1: 0 };
  const [precision, recall] = [right.size / (right.size + wrong.size), right.size / gt.length];
  return { precision, recall, f1: (2 * precision * recall) / (precision + recall) };
}

function meanOf(scores: Score[]): Score {
  const mean = (key: keyof Score): number => scores.reduce((sum, each) => sum + each[key], 0) / scores.length;
  return { precision: mean('precision'), recall: mean('recall'), f1: mean('f1') };
}

export function scoreRuns(questions: Question[], runs: Run[], tolerance: number): ConditionScore[] {
  return [...new Set(runs.map(({ cond }) => cond))].map((cond) => {
    const own = runs.filter((run) => run.cond === cond);
    const queries = questions.map((question) => {
      const answers = own.map(
        (run) => run.queries.find(({ query_id }) => query_id === question.query_id)?.answer ?? '',
      );
      return { query_id: question.query_id, ...meanOf(answers.map((each) => scoreAnswer(each, question, tolerance))) };
    });
    return { cond, runs: own.length, ...meanOf(queries), queries };
  });
}
