import { counted } from '../../base/words.ts';
import type { ConditionScore, Score } from '../change/bench/scores.ts';

const figuresOf = ({ precision, recall, f1 }: Score): string =>
  `precision ${precision.toFixed(3)}  recall ${recall.toFixed(3)}  F1 ${f1.toFixed(3)}`;

export function renderScores({ conditions }: { conditions: ConditionScore[] }): string {
  return conditions
    .flatMap((each) => {
      const width = Math.max(...each.queries.map(({ query_id }) => query_id.length));
      return [
        `${each.cond} (${counted(each.runs, 'run')}): ${figuresOf(each)}`,
        ...each.queries.map((query) => `  ${query.query_id.padEnd(width)}  ${figuresOf(query)}`),
      ];
    })
    .join('\n');
}
