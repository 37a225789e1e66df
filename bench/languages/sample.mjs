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

const STARTS_COMMENT = /^\s*(?:\/\/|\/?\*|#|--)/;
const MAX_LENGTH = 120;

/** The lines that match `mayCall`, in a seeded order, with the names that the scanner says each calls. */
export function linesOf(files, seed, mayCall = /[a-z]{2}.*\W|\W.*[a-z]{2}/i) {
  const lines = files.flatMap(({ path, text, calls }) => {
    const called = new Map();
    for (const { line, name } of calls) called.set(line, new Set(called.get(line)).add(name));
    return text.split('\n').map((source, index) => ({
      site: `${path}:${index + 1}`,
      source: source.trim(),
      calls: [...(called.get(index + 1) ?? [])],
    }));
  });
  return shuffled(
    lines.filter(({ source }) => source.length <= MAX_LENGTH && !STARTS_COMMENT.test(source) && mayCall.test(source)),
    ({ site }) => site,
    seed,
  );
}
