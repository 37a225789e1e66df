// Where another version of a project departs from its working tree. Only those files need to be read and scanned.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { IgnoreRules } from '../../../base/ignore-rules.ts';
import type { Env } from '../../../base/paths.ts';
import { parentOf } from '../../../base/walk.ts';
import { loadSettings } from '../../../workspace/settings.ts';
import { knownPaths, Memo } from '../../lookup.ts';
import type { Snapshot } from '../../snapshot.ts';
import { contentOf, type FileContent, hasSecretName, skippedContent } from '../../store/content.ts';
import type { SkipReason } from '../../store/record.ts';
import { statIfPresent } from '../../sync/file-state.ts';
import { ProjectTree } from '../../sync/tree.ts';
import { ABSENT_MODE, LINK_MODE, Repository, SUBMODULE_MODE, type TreeEntry } from './git.ts';
import { diskSpellings } from './spelling.ts';

export interface WorkingTree {
  root: string;
  env: Env;
  snapshot: Snapshot;
}

export interface FileVersion {
  content: FileContent;
  /** Equal for equal bytes, also where the content is skipped. */
  id: string;
  /** Fetches the bytes again. Nothing if they are out of reach. */
  read(): Buffer | undefined;
  /** A sparse checkout leaves it out of the working tree, which is no change. */
  isLeftOut?: boolean;
}

/** By path. Nothing stands for a file that the version lacks. */
export type Departures = Map<string, FileVersion | undefined>;

const stateOf = (size: number) => ({ size, modified: 0, changed: 0, inode: 0 });

/** The id that git gives a blob. */
function idOf(bytes: Uint8Array): string {
  return createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
}

/** A file's bytes, or where a link points. Nothing if it cannot be read. */
function bytesOnDisk(root: string, relative: string): Buffer | undefined {
  const file = path.join(root, relative);
  try {
    const stats = fs.lstatSync(file);
    return stats.isFile() ? fs.readFileSync(file) : fs.readlinkSync(file, 'buffer');
  } catch {
    return undefined;
  }
}

/** Nothing if there is no such file. One that cannot be read equals no other. */
export function idOnDisk(root: string, relative: string): string | undefined {
  const bytes = bytesOnDisk(root, relative);
  return bytes ? idOf(bytes) : statIfPresent(path.join(root, relative))?.isFile() ? `unreadable in ${root}` : undefined;
}

export function departuresOfFolder({ env, snapshot }: WorkingTree, folder: string): Departures {
  const departures: Departures = new Map(knownPaths(snapshot).map((each) => [each, undefined]));
  const tree = new ProjectTree(folder, env);
  for (const each of tree.paths()) {
    const content = tree.reader.read(each);
    const known = snapshot.fileAt(each);
    if (!content) continue;
    if (known && !content.record.skip && Buffer.compare(snapshot.source(known), content.source) === 0)
      departures.delete(each);
    else
      departures.set(each, { content, id: idOnDisk(folder, each) ?? 'no file', read: () => bytesOnDisk(folder, each) });
  }
  return departures;
}

/** What git tracks in one repository, spelt as the disk has it. */
interface Tracking {
  all: Set<string>;
  unwatched: Set<string>;
  /** The working tree's files that it does not. */
  untracked: string[];
  spelt(file: string): string;
}

/** For one comparison, whose two sides share what it learns of the working tree. */
export class RevisionReader {
  #departures: Departures = new Map();
  readonly #trackings = new Memo<string, Tracking>();
  readonly #working: WorkingTree;
  readonly #workingPaths: string[];
  readonly #maxBytes: number;
  readonly #excluded: IgnoreRules;
  readonly #included: IgnoreRules;

  constructor(working: WorkingTree) {
    const { maxFileMb, exclude, include } = loadSettings(working.root, working.env);
    this.#working = working;
    this.#workingPaths = knownPaths(working.snapshot);
    this.#maxBytes = maxFileMb * 2 ** 20;
    this.#excluded = new IgnoreRules().with(exclude.join('\n'));
    this.#included = new IgnoreRules().with(include.join('\n'));
  }

  departuresOf(tree: string): Departures {
    this.#departures = new Map();
    this.#read(new Repository(this.#working.root, this.#working.env), tree, '');
    return this.#departures;
  }

  #trackingOf(repository: Repository, prefix: string): Tracking {
    const onDisk =
      prefix === ''
        ? this.#workingPaths
        : this.#workingPaths.filter((each) => each.startsWith(prefix)).map((each) => each.slice(prefix.length));
    const tracked = repository.tracked();
    const spellings = diskSpellings(repository.folder, this.#working.env, tracked.all, onDisk);
    const spelt = (file: string) => spellings.get(file) ?? file;
    const [all, unwatched] = [tracked.all, tracked.unwatched].map((files) =>
      spellings.size === 0 ? files : new Set([...files].map(spelt)),
    );
    return { all, unwatched, untracked: onDisk.filter((file) => !all.has(file)), spelt };
  }

  /** `prefix` is where the repository's folder lies in the project. */
  #read(repository: Repository, tree: string, prefix: string): void {
    const { all, unwatched, untracked, spelt } = this.#trackings.get(prefix, () =>
      this.#trackingOf(repository, prefix),
    );
    const asOnDisk = (entries: TreeEntry[]) => entries.map((entry) => ({ ...entry, path: spelt(entry.path) }));
    const differing = asOnDisk(repository.differences(tree));
    const changed = new Set(differing.filter(({ mode }) => mode !== SUBMODULE_MODE).map((entry) => entry.path));
    // A path below a tracked one lies in a submodule, unless a folder has taken a file's place.
    const isInSubmodule = (folder: string): boolean =>
      folder !== '' &&
      (all.has(folder.slice(0, -1)) ? !changed.has(folder.slice(0, -1)) : isInSubmodule(parentOf(folder)));
    for (const file of untracked) if (!isInSubmodule(parentOf(file))) this.#departures.set(prefix + file, undefined);
    const isOverlooked = (entry: TreeEntry) => unwatched.has(entry.path) && !changed.has(entry.path);
    const overlooked = unwatched.size > 0 ? asOnDisk(repository.entries(tree)).filter(isOverlooked) : [];
    const wanted = [...differing, ...overlooked].filter((entry) => !this.#excluded.ignores(prefix + entry.path));
    for (const { path: each, mode, id } of wanted) {
      if (mode === ABSENT_MODE) this.#leaveOut(prefix + each);
      else if (mode === SUBMODULE_MODE) this.#readSubmodule(prefix + each, id);
    }
    this.#readFiles(
      repository,
      wanted.filter(({ mode }) => mode !== SUBMODULE_MODE && mode !== ABSENT_MODE),
      prefix,
    );
    for (const { path: each } of overlooked) {
      const version = this.#departures.get(prefix + each);
      if (version) version.isLeftOut = !statIfPresent(path.join(repository.folder, each));
    }
  }

  #leaveOut(entry: string): void {
    this.#departures.set(entry, undefined);
    if (!fs.existsSync(path.join(this.#working.root, entry, '.git'))) return;
    for (const each of this.#workingPaths) if (each.startsWith(`${entry}/`)) this.#departures.set(each, undefined);
  }

  #readSubmodule(entry: string, commit: string): void {
    const repository = new Repository(path.join(this.#working.root, entry), this.#working.env);
    const tree = fs.existsSync(path.join(repository.folder, '.git')) ? repository.treeOf(commit) : undefined;
    if (tree !== undefined) return this.#read(repository, tree, `${entry}/`);
    this.#departures.set(entry, {
      id: commit,
      content: skippedContent(entry, stateOf(0), 'unreadable'),
      read: () => undefined,
    });
  }

  #readFiles(repository: Repository, files: TreeEntry[], prefix: string): void {
    const sizes = repository.sizes(files.map(({ id }) => id));
    const reasonNotToRead = ({ path: each, mode, id }: TreeEntry): SkipReason | undefined => {
      if (mode === LINK_MODE) return 'link';
      if (hasSecretName(each)) return 'secret';
      return !sizes.has(id) ? 'unreadable' : sizes.get(id)! > this.#maxBytes ? 'too large' : undefined;
    };
    const blobs = repository.blobs([...new Set(files.filter((file) => !reasonNotToRead(file)).map(({ id }) => id))]);
    for (const file of files) {
      const [entry, reason, state] = [prefix + file.path, reasonNotToRead(file), stateOf(sizes.get(file.id) ?? 0)];
      const bytes = reason ? undefined : blobs.get(file.id);
      this.#departures.set(entry, {
        id: bytes ? idOf(bytes) : file.id,
        content: bytes
          ? contentOf(entry, state, bytes, this.#included.ignores(entry))
          : skippedContent(entry, state, reason),
        read: () => (sizes.has(file.id) ? repository.blobs([file.id]).get(file.id) : undefined),
      });
    }
  }
}
