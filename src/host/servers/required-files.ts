import fs from 'node:fs';
import { join } from 'node:path';
import picomatch from 'picomatch';
import type { Env } from '../../base/paths.ts';
import { Walker } from '../../base/walk.ts';

/** The scan goes shallow entries first, so a marker near the root is found in a tree of any size. */
const MOST_ENTRIES_SCANNED = 10_000;

function matcherOf(pattern: string): (entry: string) => boolean {
  const glob = pattern.replace(/\/$/, '');
  const matches = picomatch(glob.replace(/^\.?\//, '') || '*', { dot: true, nonegate: true });
  return glob.includes('/') ? matches : (entry) => matches(entry.slice(entry.lastIndexOf('/') + 1));
}

/** The walker leaves out `.git`, but that is the marker of a server for repositories. */
function* entriesOf(root: string, env: Env): Generator<{ path: string }> {
  if (fs.existsSync(join(root, '.git'))) yield { path: '.git' };
  yield* new Walker(root, { env }).walk();
}

/** For each list of globs, an entry of the tree that matches one of them, if any. One scan serves them all. */
export function findMarkers(root: string, env: Env, lists: readonly (readonly string[])[]): (string | undefined)[] {
  const found: (string | undefined)[] = lists.map(() => undefined);
  const open = new Map(lists.map((globs, index) => [index, globs.map(matcherOf)]));
  let scanned = 0;
  for (const { path } of entriesOf(root, env)) {
    if (open.size === 0 || ++scanned > MOST_ENTRIES_SCANNED) break;
    const entry = path.replace(/\/$/, '');
    for (const [index, matchers] of open) {
      if (entry === '' || !matchers.some((matches) => matches(entry))) continue;
      found[index] = entry;
      open.delete(index);
    }
  }
  return found;
}
