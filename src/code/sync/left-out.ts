// What belongs to a project but not to its index: generated code that git ignores, what `exclude` names, and what a
// sparse checkout keeps off the disk. None of it is watched, so each question looks again.
import fs from 'node:fs';
import path from 'node:path';
import { LRUCache } from 'lru-cache';
import { checkoutAround } from '../../base/checkout.ts';
import type { Env } from '../../base/paths.ts';
import { blobsIn, runGit } from '../../base/process.ts';
import { Walker } from '../../base/walk.ts';
import { isWithin } from '../paths.ts';
import { isNamedAsCode } from '../query/code-names.ts';
import type { LeftOut, SkippedFile } from '../snapshot.ts';
import type { FileState } from '../store/record.ts';
import { isUnchanged, PolledFiles, stateOf, statIfPresent } from './file-state.ts';
import { LargeFiles } from './large-files.ts';
import { ReadBuffer } from './read-buffer.ts';
import { SideCache } from './side-cache.ts';

const GENERATED_FOLDER = /(?:^|\/)_*(?:gen|generated)_*\/$/i;
const COMPILED_SCRIPT = /\.(?:d\.[cm]?ts|[cm]?jsx?)$/;
const SCRIPT_SOURCES = ['.ts', '.tsx', '.mts', '.cts', '.coffee'];
const SPARSE_ENTRY = /^S 100\d+ (\w+) \d\t(.*)/s;
const CACHED_BYTES = 16 * 2 ** 20;

export type LeftOutReason = 'ignored' | 'excluded';

export class LeftOutFiles implements LeftOut {
  readonly #root: string;
  readonly #env: Env;
  /** What the walks have noted. */
  entries = new Map<string, LeftOutReason>();
  /** For each folder that has proved too large to list, the limit that it passed. */
  readonly #largeFolders = new Map<string, number>();
  /** By a file's path, or by a blob's id. */
  readonly #contents = new LRUCache<string, { state?: FileState; bytes: Buffer }>({
    maxSize: CACHED_BYTES,
    sizeCalculation: ({ bytes }) => bytes.length + 1,
  });
  #large: LargeFiles | undefined;
  #sparse: { blobs: Map<string, string>; sources: PolledFiles } | undefined;

  constructor(root: string, env: Env) {
    this.#root = root;
    this.#env = env;
  }

  /** Call it before a walk, which notes again what is still there. */
  forgetBelow(from: string): void {
    for (const entry of this.entries.keys()) if (isWithin(entry, from.replace(/\/$/, ''))) this.entries.delete(entry);
  }

  /** Takes an entry that the walk did not admit. Of what git ignores, only code beside the source counts. */
  note(entry: string, isIgnored: boolean): void {
    if (!isIgnored) this.entries.set(entry, 'excluded');
    else if (entry.endsWith('/') ? GENERATED_FOLDER.test(entry) : isNamedAsCode(entry))
      this.entries.set(entry, 'ignored');
  }

  list(mostInFolder: number): SkippedFile[] {
    const found: SkippedFile[] = [];
    for (const [entry, reason] of this.entries) {
      if (!this.#stat(entry) || (reason === 'ignored' && this.#isCompilersOutput(entry))) continue;
      for (const each of entry.endsWith('/') ? this.#filesIn(entry, reason, mostInFolder) : [entry])
        found.push({ path: each, reason });
    }
    for (const each of this.#sparseBlobs().keys()) found.push({ path: each, reason: 'not checked out' });
    return found;
  }

  read(paths: string[], mostBytes: number): Map<string, Buffer> {
    const blobs = this.#sparseBlobs();
    const found = this.#readBlobs(
      paths.filter((each) => blobs.has(each)),
      mostBytes,
    );
    let left = mostBytes;
    for (const each of paths) {
      const stats = blobs.has(each) ? undefined : this.#stat(each);
      const bytes = stats?.isFile() && stats.size <= left ? this.#readFile(each, stats) : undefined;
      if (bytes !== undefined) left -= found.set(each, bytes).get(each)!.length;
    }
    return found;
  }

  *readLarge(paths: string[], names: string[], mostBytes: number): Iterable<[string, Buffer]> {
    let left = mostBytes;
    const buffer = new ReadBuffer();
    for (const each of paths) {
      const stats = this.#stat(each);
      if (!stats?.isFile() || stats.size > left) continue;
      left -= stats.size;
      const large = (this.#large ??= new LargeFiles(new SideCache(this.#root, this.#env, 'words.json')));
      const [state, lacksAll] = [stateOf(stats), large.lacksAll(each, stats, names)];
      const bytes = lacksAll ? Buffer.alloc(0) : this.#readFile(each, stats, buffer);
      if (bytes === undefined) continue;
      if (!lacksAll) large.noteRead(each, stats, state, bytes);
      yield [each, bytes];
    }
    this.#large?.save((each) => this.#stat(each) !== undefined);
  }

  #stat(entry: string): fs.Stats | undefined {
    return statIfPresent(`${this.#root}/${entry}`);
  }

  #isCompilersOutput(entry: string): boolean {
    return (
      COMPILED_SCRIPT.test(entry) && SCRIPT_SOURCES.some((ending) => this.#stat(entry.replace(COMPILED_SCRIPT, ending)))
    );
  }

  /** The folder itself, if it holds too many. */
  #filesIn(folder: string, reason: string, most: number): string[] {
    if ((this.#largeFolders.get(folder) ?? 0) >= most) return [folder];
    const files = [];
    const admits = (_: string, isIgnored: boolean) => reason === 'ignored' || !isIgnored;
    for (const entry of new Walker(this.#root, { env: this.#env, admits }).walk(folder)) {
      if (entry.kind !== 'file' || files.push(entry.path) <= most) continue;
      this.#largeFolders.set(folder, most);
      return [folder];
    }
    return files;
  }

  /** What is read into `buffer` is not kept. */
  #readFile(file: string, stats: fs.Stats, buffer?: ReadBuffer): Buffer | undefined {
    const known = this.#contents.get(file);
    if (known?.state !== undefined && isUnchanged(known.state, stats)) return known.bytes;
    try {
      if (buffer) return buffer.read(`${this.#root}/${file}`, stats.size, true);
      const content = { state: stateOf(stats), bytes: fs.readFileSync(`${this.#root}/${file}`) };
      this.#contents.set(file, content);
      return content.bytes;
    } catch {
      return undefined;
    }
  }

  /** A partial clone would fetch what it lacks, and a question must not reach the network. */
  #git(args: string[], input?: string): Buffer {
    const unset = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };
    const env = { ...this.#env, ...unset, GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '' };
    return runGit(this.#root, args, { env, input }).stdout ?? Buffer.alloc(0);
  }

  /** The id of each tracked file that is not on the disk. */
  #sparseBlobs(): Map<string, string> {
    if (this.#sparse !== undefined && !this.#sparse.sources.haveChanged()) return this.#sparse.blobs;
    const gitDir = checkoutAround(this.#root)?.gitDir ?? path.join(this.#root, '.git');
    const patterns = path.join(gitDir, 'info', 'sparse-checkout');
    const { blobs, sources } = (this.#sparse = { blobs: new Map<string, string>(), sources: new PolledFiles() });
    sources.add(patterns);
    if (!fs.existsSync(patterns)) return blobs;
    sources.add(path.join(gitDir, 'index'));
    for (const line of this.#git(['ls-files', '-z', '-t', '--stage']).toString().split('\0')) {
      const [, id, file] = SPARSE_ENTRY.exec(line) ?? [];
      if (id !== undefined) blobs.set(file, id);
    }
    return blobs;
  }

  #readBlobs(paths: string[], mostBytes: number): Map<string, Buffer> {
    const ids = this.#sparse!.blobs;
    const found = new Map<string, Buffer>();
    const missing = paths.filter((each) => !this.#contents.has(ids.get(each)!));
    const ask = (option: string, wanted: string[]) =>
      wanted.length === 0 ? Buffer.alloc(0) : this.#git(['cat-file', option], `${wanted.join('\n')}\n`);
    let left = mostBytes;
    const affordable = [
      ...ask(
        '--batch-check',
        missing.map((each) => ids.get(each)!),
      )
        .toString()
        .matchAll(/^(\w+) blob (\d+)$/gm),
    ]
      .filter(([, , size]) => Number(size) <= left && (left -= Number(size)) >= 0)
      .map(([, id]) => id);
    const blobs = blobsIn(ask('--batch', affordable));
    for (const each of paths) {
      const id = ids.get(each)!;
      const bytes = blobs.get(id) ?? this.#contents.get(id)?.bytes;
      if (bytes !== undefined) found.set(each, bytes);
    }
    for (const [id, bytes] of blobs) this.#contents.set(id, { bytes });
    return found;
  }
}
