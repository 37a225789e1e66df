import { expect } from 'vitest';

export const stampIn = (text) => /\[idx:([0-9a-f]{8})\]\s*$/m.exec(text)[1];

/** The files that a search finds, by the command line. */
export function filesWith(box, word, options?) {
  const result = box.reliary(['search', word, '--json', '--limit', '1000'], options);
  expect(result.status, result.stderr).toBe(0);
  return JSON.parse(result.stdout)
    .hits.map((hit) => hit.path)
    .sort();
}

/** The same from a running server. */
export async function filesServed(server, word, more = {}) {
  const lines = (await server.ask('search', { query: word, limit: 5000, ...more })).split('\n');
  return lines.filter((_, at) => lines[at + 1]?.startsWith('  ') && !lines[at].startsWith('  ')).sort();
}

export function skippedIn(box, options?) {
  const { skipped } = JSON.parse(box.reliary(['index', '--skipped', '--json'], options).stdout);
  return Object.fromEntries(skipped.map(({ path, reason }) => [path, reason]));
}

/** Enough source for a build to take a while and to use worker threads. */
export function manyFiles(count, word = 'needle') {
  const body = (at) => `export function ${word}${at}(value) {\n  return ${word}(value) + ${at};\n}\n`.repeat(8);
  return Object.fromEntries(Array.from({ length: count }, (_, at) => [`lib/${at % 20}/file${at}.js`, body(at)]));
}
