import type { Env } from '../../base/paths.ts';
import { parentOf } from '../../base/walk.ts';
import type { FileContent } from '../store/content.ts';
import type { FileState } from '../store/record.ts';
import { type IndexStore, scanCost } from '../store/store.ts';
import { isUnchanged, stateOf } from './file-state.ts';
import { StateCheck } from './state-check.ts';
import { ProjectTree } from './tree.ts';
import { startWatcher } from './watch/start.ts';
import type { Watcher } from './watch/watcher.ts';

/** With more paths in doubt than this, one sweep is cheaper than a look at each. */
const MAX_DOUBTED = 2000;

export interface ChangeOptions {
  env: Env;
  /** Watch the tree between questions. Without that, each question sweeps it. */
  isLongLived?: boolean;
  /** In place of the watcher that suits this system. */
  startWatcher?: typeof startWatcher;
  /** Told of what the user should know, such as a rebuild. */
  notify(message: string): void;
}

/** Knows in which paths a tree differs from its index, and looks only at those that it has reason to doubt. */
export class ChangeTracker {
  tree: ProjectTree;
  /** The paths whose records are wrong, missing or left over, with what it costs to scan each: 0 if it has left. */
  readonly differing = new Map<string, number>();
  /** Goes up whenever `differing`, or a file in it, may have changed. */
  revision = 0;
  readonly #options: ChangeOptions;
  readonly #stateCheck: StateCheck;
  /** The files that have other names. Nothing tells of a write under one that lies outside the tree. */
  readonly #hardLinked = new Map<string, FileState>();
  #doubted = new Set(['']);
  #watcher: Watcher | undefined;
  #mayWatch: boolean;
  #hasLooked = false;

  constructor(root: string, options: ChangeOptions) {
    this.tree = new ProjectTree(root, options.env);
    this.#options = options;
    this.#stateCheck = new StateCheck(root);
    this.#mayWatch = Boolean(options.isLongLived);
  }

  /** Has a path, and all below it, looked at again. */
  doubt(path: string): void {
    if (this.#doubted.has('')) return;
    const changesRules = /(?:^|\/)\.git(?:ignore)?$/i.test(path);
    const doubted = (changesRules ? parentOf(path) : path).replace(/\/$/, '');
    if (doubted === '' || this.#doubted.size >= MAX_DOUBTED) this.#doubted = new Set(['']);
    else this.#doubted.add(doubted);
  }

  /** Forgets all doubts but this one. */
  doubtOnly(path: string): void {
    this.#doubted.clear();
    this.doubt(path);
  }

  /** Doubts whatever may have been written to before this call. */
  async gather(): Promise<void> {
    if (this.#watcher) await this.#watcher.drain();
    else this.doubt('');
    for (const [path, state] of this.#hardLinked) {
      const stats = this.tree.reader.stat(path);
      if (stats && isUnchanged(state, stats)) continue;
      this.#hardLinked.delete(path);
      this.doubt(path);
    }
    if (this.tree.ruleFiles.haveChanged()) {
      this.tree = new ProjectTree(this.tree.reader.root, this.#options.env, this.tree.folders);
      this.doubt('');
    }
    for (const entry of this.tree.tracked.changes()) this.doubt(entry);
  }

  /** A server has to walk, since it watches each folder before it reads it. */
  get #mayResume(): boolean {
    return this.#doubted.has('') && !this.#options.isLongLived && !this.tree.folders.has('');
  }

  /** Call it before a store's records are read. */
  expect(files: number): void {
    if (this.#mayResume && this.tree.folders.haveTimes) this.#stateCheck.prepare(files);
  }

  /** Brings `differing` up to date. */
  compare(store: IndexStore): void {
    if (this.#doubted.size === 0) return;
    this.#hasLooked = true;
    if (this.#doubted.has('')) this.#startWatching(store.files.size);
    else this.#doubtHardLinks(store);
    // A folder comes before what is in it, so that its rules are read first and nothing is looked at twice.
    const done = new Set<string>();
    for (const path of [...this.#doubted].sort()) {
      let above = parentOf(path);
      while (above !== '' && !done.has(above)) above = parentOf(above);
      if (above !== '') continue;
      done.add(`${path}/`);
      this.#compareBelow(path, store);
    }
    this.#doubted.clear();
  }

  /**
   * In place of a sweep, doubts only what has other times than the last command or server saw. It pauses whenever it
   * has new doubts, since another thread may go on meanwhile.
   */
  *resume(store: IndexStore): Generator<void> {
    try {
      if (!this.#mayResume) return;
      this.#stateCheck.start(store.files.manifests);
      const listing = store.listing();
      if (listing === undefined || !this.tree.resume(listing)) return;
      this.#doubtChangedFolders(store);
      for (const paths of this.#stateCheck.changedPaths()) {
        for (const path of paths) this.doubt(path);
        if (this.#doubted.has('')) return;
        if (this.#doubted.size > 0) yield;
      }
    } finally {
      this.#stateCheck.stop();
    }
  }

  #doubtChangedFolders(store: IndexStore): void {
    const { tree } = this;
    this.#doubted.clear();
    for (const entry of tree.tracked.changes()) this.doubt(entry);
    const { changed, strangers } = tree.folders.compare((path) => store.files.has(path));
    this.#hasLooked = changed > 0 || tree.tracked.hasAskedGit;
    for (const path of strangers) this.doubt(path);
  }

  /** What it costs to scan all that differs. */
  get cost(): number {
    let cost = 0;
    for (const each of this.differing.values()) cost += each;
    return cost;
  }

  /** Whether saving the tree's listing would spare the next command some work. */
  hasNewListing(store: IndexStore): boolean {
    return this.#hasLooked && !this.#options.isLongLived && this.tree.listing() !== store.listing();
  }

  /** A watch tells of a write only under the name that was written to. */
  #doubtHardLinks(store: IndexStore): void {
    const linked = [...this.#doubted]
      .map((path) => this.tree.reader.stat(path))
      .filter((stats) => stats?.isFile() && stats.nlink > 1);
    const inodes = new Set(linked.map((stats) => stats!.ino));
    if (inodes.size > 0) for (const { path, inode } of store.files.values()) if (inodes.has(inode)) this.doubt(path);
  }

  #compareBelow(from: string, store: IndexStore): void {
    const prefix = from && `${from}/`;
    const { folders } = this.tree;
    const mayHaveBeenFolder = folders.has(prefix) || !folders.has('');
    const isBelow = (path: string) => path === from || path.startsWith(prefix);
    const unseenFolders = new Set(mayHaveBeenFolder ? [...folders.paths()].filter(isBelow) : []);
    const seen = new Set<string>();
    const onFolder = (folder: string) => {
      unseenFolders.delete(folder);
      this.#watcher?.add(folder);
    };
    for (const path of this.tree.paths(from, onFolder)) {
      seen.add(path);
      this.#settle(path, this.#costToUpdate(path, store));
    }
    const known = mayHaveBeenFolder
      ? [...store.files.values().map((file) => file.path), ...this.differing.keys()]
      : [from, prefix];
    for (const path of known) {
      if (isBelow(path) && !seen.has(path)) this.#settle(path, store.files.has(path) ? 0 : undefined);
    }
    for (const folder of unseenFolders) {
      folders.forget(folder);
      this.#watcher?.remove(folder);
    }
  }

  #settle(path: string, cost: number | undefined): void {
    if (cost !== undefined) this.differing.set(path, cost);
    if (cost !== undefined || this.differing.delete(path)) this.revision++;
  }

  /** Nothing if the path's record is right. Content is compared only where size and timestamps leave it open. */
  #costToUpdate(path: string, store: IndexStore): number | undefined {
    const { reader } = this.tree;
    const known = store.files.get(path);
    const stats = reader.stat(path);
    if (this.#watcher && stats?.isFile() && stats.nlink > 1) this.#hardLinked.set(path, stateOf(stats));
    if (known && stats && reader.isCurrent(known, stats)) return undefined;
    if (known && (known.skip || known.size === stats?.size)) {
      const record = reader.peek(path)?.record;
      if (record && record.hash === known.hash && record.skip === known.skip) return void store.restate(known, record);
    }
    return scanCost(stats?.size ?? 0);
  }

  /** The content of each differing path; none for one that has left. */
  readDiffering(): Map<string, FileContent | undefined> {
    return new Map([...this.differing].map(([path, cost]) => [path, cost ? this.tree.reader.read(path) : undefined]));
  }

  #startWatching(fileCount: number): void {
    const { root, settings } = this.tree.reader;
    if (!settings.watch) this.close();
    if (!settings.watch || !this.#mayWatch) return;
    this.#watcher ??= (this.#options.startWatcher ?? startWatcher)(root, fileCount, {
      changed: (path) => this.doubt(path),
      failed: (reason) => {
        this.#watcher = undefined;
        this.#mayWatch = false;
        this.doubt('');
        this.#options.notify(`Cannot watch ${root} (${reason}), so every file is checked before each answer.`);
      },
    });
  }

  close(): void {
    this.#stateCheck.stop();
    this.#watcher?.close();
    this.#watcher = undefined;
  }
}
