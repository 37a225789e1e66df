// Finds names in a snapshot, and remembers what it found for as long as the snapshot lasts.
import type { Definition, FileFacts } from './scan/facts.ts';
import { Kind } from './scan/format.ts';
import { NameMark, nameKey } from './scan/keys.ts';
import type { Snapshot } from './snapshot.ts';
import { byPath } from './store/record.ts';

const MAX_REMEMBERED = 20_000;

/** A map that computes what it lacks, and starts afresh rather than grow without end. */
export class Memo<Key, Value> {
  readonly #known = new Map<Key, Value>();
  readonly #most: number;

  constructor(most = MAX_REMEMBERED) {
    this.#most = most;
  }

  get(key: Key, compute: () => Value): Value {
    let value = this.#known.get(key);
    if (value === undefined && !this.#known.has(key)) {
      if (this.#known.size === this.#most) this.#known.clear();
      this.#known.set(key, (value = compute()));
    }
    return value as Value;
  }
}

/** One `make(snapshot)` for each snapshot, which goes when the snapshot does. */
export function perSnapshot<T>(make: (snapshot: Snapshot) => T): (snapshot: Snapshot) => T {
  const made = new WeakMap<Snapshot, T>();
  return (snapshot) => {
    if (!made.has(snapshot)) made.set(snapshot, make(snapshot));
    return made.get(snapshot)!;
  };
}

export const byPlace = (a: Definition, b: Definition): number => byPath(a.file, b.file) || a.line - b.line;

/** The files that use a name in any of the ways in `marks`, by path. */
export function filesWith(
  snapshot: Snapshot,
  name: string,
  marks: number,
  except?: ReadonlyMap<string, unknown>,
): FileFacts[] {
  return snapshot
    .postings(nameKey(name))
    .filter(({ file, mark }) => (mark & marks) !== 0 && !except?.has(file.path))
    .map(({ file }) => file)
    .sort(byPath)
    .map((file) => snapshot.facts(file));
}

/** Of a file that is known to be indexed. */
export const factsAt = (snapshot: Snapshot, path: string): FileFacts => snapshot.facts(snapshot.fileAt(path)!);

export const spansLine = ({ firstLine, lastLine }: { firstLine: number; lastLine: number }, line: number): boolean =>
  firstLine <= line && line <= lastLine;

/** Empty for a file that is not there, as when a warrant asks an older version about a new one. */
export function textAt(snapshot: Snapshot, path: string): string {
  const file = snapshot.fileAt(path);
  return file === undefined ? '' : Buffer.from(snapshot.peek(file)).toString();
}

/** The paths of the indexed files, and then those of the skipped ones. */
export const knownPaths = (snapshot: Snapshot): string[] =>
  snapshot.paths().concat(snapshot.skipped().map(({ path }) => path));

const definitionMemos = perSnapshot(() => new Memo<string, Definition[]>());

/** Every definition of a name, by path and line. Imports are none. */
export function definitionsNamed(snapshot: Snapshot, name: string): Definition[] {
  return definitionMemos(snapshot).get(name, () =>
    filesWith(snapshot, name, NameMark.Defined).flatMap((file) =>
      file.definitionsNamed(name).filter((each) => each.kind !== Kind.Import),
    ),
  );
}

/** Facts may be decoded twice, so equal definitions need not be one object. */
export function isSame(a: Definition | undefined, b: Definition | undefined): boolean {
  return (
    a === b ||
    (a !== undefined && b !== undefined && a.number === b.number && a.line === b.line && a.file.path === b.file.path)
  );
}

/** A text that is equal for the same definition, for use in sets and maps. */
export const idOf = ({ file, number, line }: Definition): string => `${file.path}:${line}:${number}`;
