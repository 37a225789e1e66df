// A project's files as a tree of folders, and the parts that a person would name when showing it to somebody.
import type { IndexedFile } from '../snapshot.ts';
import { folderOf, lastPart } from '../paths.ts';
import { isTestPath } from '../graph/test-code.ts';

/** A folder that holds most of the code is no part but many, unless there are enough of some size beside it. */
const DOMINANT_SHARE = 0.5;
const OVERWHELMING_SHARE = 0.8;
const ENOUGH_FOLDERS = 7;
const NOTABLE_SHARE = 0.004;
/** So that a few generated files do not dwarf the rest. */
export const MAX_BULK = 100_000;

/** A folder or, with no children, a file. */
export interface Entry {
  /** From the folder above. A folder that only holds one other is joined with it: `src/main`. */
  name: string;
  path: string;
  bytes: number;
  files: number;
  /** Its bytes, with no file counted above `MAX_BULK`, and those of them that are not tests or examples. */
  bulk: number;
  productBulk: number;
  /** Largest first. */
  children: Entry[];
}

function tidy(entry: Entry): Entry {
  const children = entry.children.map(tidy).sort((a, b) => b.bulk - a.bulk || (a.name < b.name ? -1 : 1));
  const [only] = children;
  if (children.length !== 1 || only.children.length === 0) return { ...entry, children };
  return { ...only, name: entry.name === '' ? only.name : `${entry.name}/${only.name}` };
}

const emptyEntry = (name: string, path: string): Entry => ({
  name,
  path,
  bytes: 0,
  files: 0,
  bulk: 0,
  productBulk: 0,
  children: [],
});

export function treeOf(files: readonly IndexedFile[]): Entry {
  const root = emptyEntry('', '');
  const chains = new Map([['', [root]]]);
  /** An entry with the folders above it. */
  function chainTo(path: string): Entry[] {
    if (!chains.has(path)) {
      const above = chainTo(folderOf(path));
      const entry = emptyEntry(lastPart(path), path);
      above.at(-1)!.children.push(entry);
      chains.set(path, [...above, entry]);
    }
    return chains.get(path)!;
  }
  for (const { path, size } of files) {
    const bulk = Math.min(Math.max(size, 1), MAX_BULK);
    const productBulk = isTestPath(path) ? 0 : bulk;
    for (const entry of chainTo(path)) {
      entry.bytes += size;
      entry.files++;
      entry.bulk += bulk;
      entry.productBulk += productBulk;
    }
  }
  return tidy(root);
}

/** Entries that together hold all the code that is not tests, none inside another. */
export function partsOf(root: Entry): Entry[] {
  const productIn = ({ children }: Entry): Entry[] => children.filter(({ productBulk }) => productBulk > 0);
  const shareOf = ({ productBulk }: Entry): number => productBulk / root.productBulk;
  for (let parts = productIn(root); ;) {
    parts.sort((a, b) => b.productBulk - a.productBulk);
    const folders = parts.filter((each) => each.children.length > 0 && shareOf(each) >= NOTABLE_SHARE);
    const dominant = folders.find((each) => shareOf(each) > DOMINANT_SHARE && each.files > 1);
    if (dominant === undefined || (folders.length >= ENOUGH_FOLDERS && shareOf(dominant) < OVERWHELMING_SHARE))
      return parts;
    parts = [...parts.filter((each) => each !== dominant), ...productIn(dominant)];
  }
}
