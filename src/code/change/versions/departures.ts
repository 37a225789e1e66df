// Where another version of a project departs from its working tree. Only those files need to be read and scanned.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { IgnoreRules } from '../../../base/ignore-rules.ts';
import type { Env } from '../../../base/paths.ts';
import { parentOf } from '../../../base/walk.ts';
import { loadSettings } from '../../../workspace/settings.ts';
import type { Snapshot } from '../../snapshot.ts';
import { contentOf, type FileContent, hasSecretName, skippedContent } from '../../store/content.ts';
import type { FileRecord, SkipReason } from '../../store/record.ts';
import { ProjectTree } from '../../sync/tree.ts';
import { ABSENT_MODE, LINK_MODE, Repository, SUBMODULE_MODE, type TreeEntry } from './git.ts';

export interface WorkingTree {
  root: string;
  env: Env;
  snapshot: Snapshot;
}

export interface FileVersion {
  content: FileContent;
  /** Equal for equal bytes, also where the content is skipped. */
  id: string;
}

/** By path. Nothing stands for a file that the version lacks. */
export type Departures = Map<string, FileVersion | undefined>;

const stateOf = (size: number) => ({ size, modified: 0, changed: 0, inode: 0 });

/** The id that git gives a blob. */
function idOf(bytes: Uint8Array): string {
  return createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
}

/** Nothing if there is no such file. One that cannot be read equals no other. */
export function idOnDisk(root: string, relative: string): string | undefined {
  const file = path.join(root, relative);
  try {
    const stats = fs.lstatSync(file);
    if (!stats.isFile() && !stats.isSymbolicLink()) return undefined;
    return idOf(stats.isFile() ? fs.readFileSync(file) : fs.readlinkSync(file, 'buffer'));
  } catch {
    return fs.existsSync(file) ? `unreadable in ${root}` : undefined;
  }
}

function pathsOf(snapshot: Snapshot): string[] {
  return [...snapshot.files(), ...snapshot.skipped()].map((file) => file.path);
}

export function departuresOfFolder({ env, snapshot }: WorkingTree, folder: string): Departures {
  const departures: Departures = new Map(pathsOf(snapshot).map((each) => [each, undefined]));
  const tree = new ProjectTree(folder, env);
  for (const each of tree.paths()) {
    const content = tree.reader.read(each);
    const known = snapshot.fileAt(each) as FileRecord | undefined;
    if (!content) continue;
    if (known?.hash === content.record.hash && known.size === content.record.size) departures.delete(each);
    else departures.set(each, { content, id: idOnDisk(folder, each) ?? 'no file' });
  }
  return departures;
}

class RevisionReader {
  readonly departures: Departures = new Map();
  readonly #working: WorkingTree;
  readonly #workingPaths: string[];
  readonly #maxBytes: number;
  readonly #excluded: IgnoreRules;
  readonly #included: IgnoreRules;

  constructor(working: WorkingTree) {
    const { maxFileMb, exclude, include } = loadSettings(working.root, working.env);
    this.#working = working;
    this.#workingPaths = pathsOf(working.snapshot);
    this.#maxBytes = maxFileMb * 2 ** 20;
    this.#excluded = new IgnoreRules().with(exclude.join('\n'));
    this.#included = new IgnoreRules().with(include.join('\n'));
  }

  /** `prefix` is where the repository's folder lies in the project. */
  read(repository: Repository, tree: string, prefix: string): void {
    const entries = repository.differences(tree);
    const { all, unwatched } = repository.tracked();
    const holdsAny = (file: string): boolean => file !== '' && (all.has(file) || holdsAny(parentOf(file).slice(0, -1)));
    for (const each of this.#workingPaths) {
      const isTracked = (file: string) => all.has(file) || (holdsAny(file) && !entries.some(isReplacedFile(file)));
      if (each.startsWith(prefix) && !isTracked(each.slice(prefix.length))) this.departures.set(each, undefined);
    }
    if (unwatched.size > 0) entries.push(...repository.entries(tree).filter((entry) => unwatched.has(entry.path)));
    const wanted = entries.filter((entry) => !this.#excluded.ignores(prefix + entry.path));
    const files = wanted.filter(({ mode }) => mode !== SUBMODULE_MODE && mode !== ABSENT_MODE);
    for (const { path: each, mode, id } of wanted) {
      if (mode === ABSENT_MODE) this.#leaveOut(prefix + each);
      else if (mode === SUBMODULE_MODE) this.#readSubmodule(prefix + each, id);
    }
    this.#readFiles(repository, files, prefix);
  }

  #leaveOut(entry: string): void {
    this.departures.set(entry, undefined);
    if (!fs.existsSync(path.join(this.#working.root, entry, '.git'))) return;
    for (const each of this.#workingPaths) if (each.startsWith(`${entry}/`)) this.departures.set(each, undefined);
  }

  #skip(entry: string, id: string, reason: SkipReason, size = 0): void {
    this.departures.set(entry, { id, content: skippedContent(entry, stateOf(size), reason) });
  }

  #readSubmodule(entry: string, commit: string): void {
    const repository = new Repository(path.join(this.#working.root, entry), this.#working.env);
    const tree = fs.existsSync(path.join(repository.folder, '.git')) ? repository.treeOf(commit) : undefined;
    if (tree === undefined) this.#skip(entry, commit, 'unreadable');
    else this.read(repository, tree, `${entry}/`);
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
      const [entry, reason, size] = [prefix + file.path, reasonNotToRead(file), sizes.get(file.id) ?? 0];
      if (reason) this.#skip(entry, file.id, reason, size);
      else {
        const bytes = blobs.get(file.id)!;
        const content = contentOf(entry, stateOf(size), bytes, this.#included.ignores(entry));
        this.departures.set(entry, { id: idOf(bytes), content });
      }
    }
  }
}

/** A path below a tracked one lies in a submodule, unless a folder has taken a file's place. */
const isReplacedFile =
  (file: string) =>
  (entry: TreeEntry): boolean =>
    entry.mode !== SUBMODULE_MODE && file.startsWith(`${entry.path}/`);

export function departuresOfRevision(working: WorkingTree, tree: string): Departures {
  const reader = new RevisionReader(working);
  reader.read(new Repository(working.root, working.env), tree, '');
  return reader.departures;
}
