import fs from 'node:fs';
import { UserError } from '../../base/errors.ts';
import { indexFile, noIndexError } from '../../workspace/project.ts';
import { readTrust } from '../../workspace/trust.ts';
import type { Snapshot } from '../snapshot.ts';
import { BUSY_TIMEOUT_MS, faultOf, isStorageError } from '../store/database.ts';
import { IndexStore } from '../store/store.ts';
import { StoredSnapshot } from '../store/stored-snapshot.ts';
import { type ChangeOptions, ChangeTracker } from './changes.ts';
import type { EarlyScan } from './early-scan.ts';

/** A server answers from memory while it has less than this to scan, and saves it when it falls idle. */
const HELD_BYTES = 2 ** 20;
const SAVE_ALL = -1;
const IDLE_MS = 300;
/** How long a small write waits for other processes. It can do without: the answer then comes from memory. */
const BRIEF_PATIENCE_MS = 200;

/** One project's index, kept equal to its tree. */
export class LiveIndex {
  readonly root: string;
  readonly #options: ChangeOptions;
  readonly #changes: ChangeTracker;
  #store: IndexStore | undefined;
  #stored: { generation: number; snapshot: Snapshot } | undefined;
  #overlaid: { revision: number; base: Snapshot; snapshot: Snapshot } | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #idleTimer: NodeJS.Timeout | undefined;
  #isIdle = false;

  constructor(root: string, options: ChangeOptions) {
    this.root = root;
    this.#options = options;
    this.#changes = new ChangeTracker(root, options);
  }

  /** Runs `use` on a snapshot that holds every write made before this call. The snapshot is valid until `use` ends. */
  read<T>(use: (snapshot: Snapshot) => T | Promise<T>): Promise<T> {
    const { isLongLived } = this.#options;
    this.#isIdle = false;
    return this.#inTurn(async () => {
      await this.#changes.gather();
      if (isLongLived) (this.#idleTimer ??= setTimeout(this.#onIdle, IDLE_MS).unref()).refresh();
      return this.#mending(async () => use(await this.#freshSnapshot(isLongLived ? HELD_BYTES : SAVE_ALL)));
    });
  }

  /** Brings one path up to date, with no look at the others. */
  update<T>(path: string, use: (snapshot: Snapshot) => T): Promise<T> {
    return this.#inTurn(() =>
      this.#mending(async () => {
        this.#beginRead().endRead();
        this.#changes.doubtOnly(path);
        return use(await this.#freshSnapshot(SAVE_ALL));
      }),
    );
  }

  /** Whether the index takes in this folder. Ask from within `read`. */
  covers(folder: string): boolean {
    return this.#changes.tree.covers(folder);
  }

  close(): Promise<void> {
    return this.#inTurn(async () => {
      clearTimeout(this.#idleTimer);
      this.#changes.close();
      this.#closeStore();
    });
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }

  /** Damage may show at any read, so the whole of `work` is tried again on a new index. */
  async #mending<T>(work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      const fault = faultOf(error);
      if (!fault) throw error;
      this.#closeStore();
      await (await import('./build.ts')).buildIndex(this.root, this.#options.env).catch((failure: unknown) => {
        throw failure instanceof UserError ? new UserError(`The index is ${fault}. ${failure.message}`) : failure;
      });
      this.#options.notify(`The index of ${this.root} was ${fault}, so it was rebuilt.`);
      return await work();
    } finally {
      this.#store?.endRead();
    }
  }

  #closeStore(): void {
    this.#store?.release();
    this.#store = this.#stored = this.#overlaid = undefined;
  }

  /** Holds the index still, and doubts whatever has been written to it, except `ownPaths`. */
  #beginRead(ownPaths?: ReadonlySet<string>): IndexStore {
    if (this.#store?.isResident()) return this.#store;
    if (this.#store?.isReplaced()) this.#closeStore();
    if (!this.#store) {
      if (!fs.existsSync(indexFile(this.root))) throw noIndexError(this.root);
      this.#store = new IndexStore(indexFile(this.root), readTrust(this.root, this.#options.env)?.id);
      this.#changes.doubt('');
    }
    for (const path of this.#store.beginRead((files) => this.#changes.expect(files)))
      if (!ownPaths?.has(path)) this.#changes.doubt(path);
    if (this.#options.isLongLived) this.#store.makeResident();
    return this.#store;
  }

  #hasUnsaved(): boolean {
    return this.#changes.differing.size > 0 || Boolean(this.#store?.hasUnsavedStates);
  }

  /** Saves the differences if they cost more than `heldBytes`. Those that are not saved are laid over the index. */
  async #freshSnapshot(heldBytes: number): Promise<Snapshot> {
    const changes = this.#changes;
    let store = this.#beginRead();
    let early: EarlyScan | undefined;
    for (const _ of changes.resume(store)) early = await this.#scanEarly(store, early);
    changes.compare(store);
    if (changes.cost > heldBytes && (this.#hasUnsaved() || changes.hasNewListing(store))) {
      store.endRead();
      store = this.#beginRead(await this.#save(store, early));
      changes.compare(store);
    }

    if (this.#stored?.generation !== store.generation) {
      const peekSource = (path: string) => changes.tree.reader.peekText(path);
      this.#stored = {
        generation: store.generation,
        snapshot: new StoredSnapshot(store, peekSource, () => changes.tree.leftOutFiles),
      };
    }
    const base = this.#stored.snapshot;
    if (changes.differing.size === 0) return base;
    if (this.#overlaid?.revision !== changes.revision || this.#overlaid.base !== base) {
      const { MemorySnapshot } = await import('../store/memory-snapshot.ts');
      this.#overlaid = {
        revision: changes.revision,
        base,
        snapshot: new MemorySnapshot(changes.readDiffering(), base),
      };
    }
    return this.#overlaid.snapshot;
  }

  /** Scans what is known to differ so far, while that is little. Much is scanned sooner on several threads. */
  async #scanEarly(store: IndexStore, early: EarlyScan | undefined): Promise<EarlyScan | undefined> {
    const changes = this.#changes;
    if (changes.cost <= HELD_BYTES) changes.compare(store);
    if (changes.cost === 0 || changes.cost > HELD_BYTES) return early;
    early ??= new (await import('./early-scan.ts')).EarlyScan(changes.tree.reader);
    for (const [path, cost] of changes.differing) if (cost > 0) early.add(path);
    return early;
  }

  /** Returns the paths that it wrote: none if the disk is full or read-only, or another process came first. */
  async #save(store: IndexStore, early: EarlyScan | undefined): Promise<ReadonlySet<string> | undefined> {
    const { differing, tree, cost } = this.#changes;
    // A file may have left the tree since it was scanned.
    if (early && ![...early.paths].every((path) => differing.get(path))) early = undefined;
    const paths = new Set([...differing.keys(), ...(cost > 0 ? store.pathsToMerge(cost) : [])]);
    const present = [...paths].filter((path) => differing.get(path) !== 0 && !early?.paths.has(path));
    try {
      const isSaved = await store.write(
        paths,
        cost > HELD_BYTES ? BUSY_TIMEOUT_MS : BRIEF_PATIENCE_MS,
        tree.listing(),
        async (writer) => {
          if (present.length > 0 || early)
            await (await import('./scan-pool.ts')).scanInto(writer, tree.reader, present, { early });
        },
      );
      if (!isSaved) return undefined;
    } catch (error) {
      if (isStorageError(error)) return undefined;
      throw error;
    }
    differing.clear();
    return paths;
  }

  readonly #onIdle = (): void => {
    this.#isIdle = true;
    this.#inTurn(async () => {
      if (this.#store && this.#hasUnsaved()) await this.#mending(() => this.#freshSnapshot(SAVE_ALL));
      if (process.platform === 'win32') this.#store?.release(); // There, a file that is open cannot be replaced.
    })
      .then(async () =>
        (await import('./rehearse.ts')).rehearse(
          this.#changes.tree.reader,
          this.#store?.files.values() ?? [],
          () => this.#isIdle,
        ),
      )
      .catch(() => {}); // Whatever went wrong comes up again at the next question, where it can be told.
  };
}
