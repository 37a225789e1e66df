// Finds and parses a snapshot's manifests. One that does not parse is remembered as a problem, and says nothing.
import { groupBy } from '../../base/group.ts';
import { type Data, isData, syntaxError } from '../../workspace/scopes/formats.ts';
import { parseJsonc } from '../../workspace/scopes/jsonc.ts';
import { parseToml } from '../../workspace/scopes/toml.ts';
import { parseYaml } from '../../workspace/scopes/yaml.ts';
import { Memo } from '../lookup.ts';
import { below, foldersAbove, lastPart } from '../paths.ts';
import { fileKey } from '../scan/keys.ts';
import type { IndexedFile, Snapshot } from '../snapshot.ts';
import { parseXml } from './manifest-formats.ts';

export interface Problem {
  path: string;
  /** Where and why it does not parse. */
  reason: string;
}

type Parsed = { data: Data; reason?: undefined } | { data?: undefined; reason: string };

/** `go.mod` and `go.work`: for each directive, the words of each of its lines. */
function parseGoModule(text: string): Data {
  const directives: Record<string, string[][]> = Object.create(null);
  let block: string | undefined;
  for (const line of text.split('\n')) {
    const all = line.match(/"[^"]*"|`[^`]*`|\/\/.*|[()]|(?:(?!\/\/)[^\s()])+/g) ?? [];
    const words = all.filter((word) => !word.startsWith('//')).map((word) => word.replace(/^["`]|["`]$/g, ''));
    if (words.length === 0) continue;
    if (words[0] === ')') block = undefined;
    else if (block !== undefined) (directives[block] ??= []).push(words);
    else if (words[1] !== '(') (directives[words[0]] ??= []).push(words.slice(1));
    else if (words[2] !== ')') block = words[0];
  }
  if (block !== undefined) throw syntaxError(text, text.length, `the ( after ${block} is not closed`);
  return directives;
}

function parse(path: string, text: string): Data {
  if (path.endsWith('.toml')) return parseToml(text);
  if (/\.ya?ml$/.test(path)) return parseYaml(text);
  if (/\.(?:xml|\w+proj|props|targets|projitems)$/.test(path)) return parseXml(text);
  if (/(?:^|\/)go\.(?:mod|work)$/.test(path)) return parseGoModule(text);
  return parseJsonc(text);
}

/** A file that has not changed is the same object in the next snapshot, so an edit elsewhere parses nothing again. */
const parsed = new WeakMap<IndexedFile, Parsed>();

// A manifest can hold anything where a text, a list or a table belongs.
export const tableOf = (value: unknown): Data => (isData(value) ? value : {});
export const textOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
export const listOf = (value: unknown): unknown[] => (value === undefined ? [] : [value].flat());
export const textsOf = (value: unknown): string[] => listOf(value).filter((each) => typeof each === 'string');
/** The value at the end of a path of keys. */
export const valueAt = (value: unknown, ...keys: string[]): unknown =>
  keys.reduce((inner, key) => (isData(inner) && Object.hasOwn(inner, key) ? inner[key] : undefined), value);

/** In XML, every element at the end of a path of names. */
export const childrenOf = (element: unknown, ...names: string[]): unknown[] =>
  names.reduce<unknown[]>((found, name) => found.flatMap((each) => listOf(valueAt(each, name))), [element]);

/** C's includes lead to thousands of names. Past this many, one pass over all paths is quicker than the index. */
const LOOKUPS_WORTH_A_TABLE = 40;

export class Manifests {
  readonly snapshot: Snapshot;
  readonly #nearestOnes = new Memo<string, string | undefined>();
  readonly #lists = new Memo<string, string[]>();
  readonly #tables = new Memo<string, Map<string, string[]>>();
  #lookups = 0;

  constructor(snapshot: Snapshot) {
    this.snapshot = snapshot;
  }

  has(path: string): boolean {
    return this.snapshot.fileAt(path) !== undefined;
  }

  /** Empty for a file that is not there. */
  text(path: string): string {
    const file = this.snapshot.fileAt(path);
    return file === undefined ? '' : Buffer.from(this.snapshot.source(file)).toString();
  }

  #parsedAt(path: string): Parsed | undefined {
    const file = this.snapshot.fileAt(path);
    if (file !== undefined && !parsed.has(file)) {
      try {
        parsed.set(file, { data: parse(path, this.text(path)) });
      } catch (error) {
        parsed.set(file, { reason: (error as Error).message });
      }
    }
    return file && parsed.get(file);
  }

  /** Nothing if it is missing or broken. */
  read(path: string): Data | undefined {
    return this.#parsedAt(path)?.data;
  }

  problemIn(path: string): Problem | undefined {
    const reason = this.#parsedAt(path)?.reason;
    return reason === undefined ? undefined : { path, reason };
  }

  /** The first of `names` in the nearest folder that has one, from `folder` up. */
  nearest(folder: string, ...names: string[]): string | undefined {
    return this.#nearestOnes.get(`${names[0]}:${folder}`, () =>
      foldersAbove(folder)
        .flatMap((each) => names.map((name) => below(each, name)))
        .find((path) => this.has(path)),
    );
  }

  /** The files under one of the index's keys, and perhaps a few more. No file is listed to find them. */
  under(key: number): string[] {
    return this.snapshot
      .postings(key)
      .map(({ file }) => file.path)
      .sort();
  }

  /** Every file of this name or, for `*.ending`, with this ending. */
  named(name: string): string[] {
    const isNamed = (path: string): boolean =>
      name.startsWith('*') ? path.endsWith(name.slice(1)) : lastPart(path) === name;
    return this.#lists.get(name, () =>
      ++this.#lookups < LOOKUPS_WORTH_A_TABLE || name.startsWith('*')
        ? this.under(fileKey(name)).filter(isNamed)
        : (this.#tableFor(name).get(name) ?? []),
    );
  }

  /** The paths that end in the same letter as a name, by their last part. Most of a project's paths are no headers. */
  #tableFor(name: string): Map<string, string[]> {
    const letter = name.slice(-1);
    return this.#tables.get(letter, () =>
      groupBy(
        this.snapshot.paths().filter((path) => path.endsWith(letter)),
        lastPart,
      ),
    );
  }
}
