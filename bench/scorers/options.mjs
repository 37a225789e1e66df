// The command line that the scorers of code share, with its thresholds.
import { parseArgs } from 'node:util';

/** `listed=0.99,field.recall=0.8` as a list of bars. */
function parseBars(specs, known, holds, covers) {
  return specs
    .flatMap((spec) => spec.split(','))
    .map((text) => {
      const [, key = '', value] = /^([\w.-]+)=(\d*\.?\d+)$/.exec(text) ?? [];
      const columns = known.filter((column) => covers(key, column));
      if (columns.length === 0)
        throw new Error(`bad threshold ${text}; use NAME=NUMBER with one of ${known.join(', ')}`);
      return { text, key, columns, holds: (figure) => holds(figure, Number(value)) };
    });
}

/** Higher `scores` and lower `costs` are better. `covers` says whether a threshold's name means a column. */
export function readOptions({ set, baselines, scores, costs, covers, more }) {
  const { values: options, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      set: { type: 'string', default: set },
      bin: { type: 'string', default: './bin/reliary.js' },
      baseline: { type: 'string' },
      min: { type: 'string', multiple: true, default: [] },
      max: { type: 'string', multiple: true, default: [] },
      json: { type: 'boolean' },
      misses: { type: 'boolean' },
      ...more,
    },
  });
  if (![undefined, ...baselines].includes(options.baseline))
    throw new Error(`--baseline takes ${baselines.join(' or ')}`);
  const bars = [
    ...parseBars(options.min, scores, (a, b) => a >= b, covers),
    ...parseBars(options.max, costs, (a, b) => a <= b, covers),
  ];
  return { options, positionals, bars };
}

/** How rows miss a bar. A row is a name and its figures. */
export function breaches({ text, columns, holds }, rows) {
  const figures = rows.flatMap(([name, row]) =>
    columns.filter((column) => row[column] !== undefined).map((column) => [name, column, row[column]]),
  );
  if (figures.length === 0) return [`${text}: nothing was measured`];
  return figures
    .filter(([, , figure]) => !holds(figure))
    .map(([name, column, figure]) => `${text}: ${name} ${column} is ${figure.toFixed(4)}`);
}
