// Seeded choices, so that the same corpus always gives the same sample.
import { createHash } from 'node:crypto';

export function shuffled(items, keyOf, seed) {
  const rank = (item) =>
    createHash('sha1')
      .update(`${seed} ${keyOf(item)}`)
      .digest('latin1');
  return items
    .map((item) => [rank(item), item])
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, item]) => item);
}

/** Every line that holds a word, in a seeded order, with the names that the scanner says it calls. */
export function linesOf(files, seed) {
  const lines = files.flatMap(({ path, text, calls }) => {
    const called = new Map();
    for (const { line, name } of calls) called.set(line, new Set(called.get(line)).add(name));
    return text
      .split('\n')
      .map((source, index) => ({ site: `${path}:${index + 1}`, source, calls: [...(called.get(index + 1) ?? [])] }));
  });
  return shuffled(
    lines.filter(({ source }) => /[a-z]{2}/i.test(source)),
    ({ site }) => site,
    seed,
  );
}
