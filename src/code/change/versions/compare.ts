// Two versions of a project, each a git revision, a folder or the working tree, as snapshots.
import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../../../base/errors.ts';
import type { LeftOut, Snapshot } from '../../snapshot.ts';
import { MemorySnapshot } from '../../store/memory-snapshot.ts';
import { type Departures, departuresOfFolder, idOnDisk, RevisionReader, type WorkingTree } from './departures.ts';
import { Repository } from './git.ts';

export type { WorkingTree };

/** Nothing stands for the working tree. */
export type Version = { tree: string } | { folder: string } | undefined;

export interface ChangedFile {
  path: string;
  status: 'added' | 'removed' | 'changed';
  /** Stands for the file's bytes on both sides. */
  id: string;
}

export interface Comparison {
  /** Scanned when first read. */
  readonly before: Snapshot;
  readonly after: Snapshot;
  /** By path, with those that are not indexed, such as binary files. */
  files: ChangedFile[];
  /** Git's ids of the two trees, where a version is one. Either, with `files`, stands for every byte of both. */
  trees?: (string | undefined)[];
}

const UNSHALLOW = 'Run `git fetch --unshallow`';

/** A name that is both a revision and a folder means the revision, unless it is written as a path: `./main`. */
export function findVersion({ root, env }: Omit<WorkingTree, 'snapshot'>, name: string, cwd = root): Version {
  const repository = new Repository(root, env);
  const folder = path.resolve(cwd, name);
  const tree = /^\.\.?(?:[\\/]|$)/.test(name) || path.isAbsolute(name) ? undefined : repository.treeOf(name);
  if (tree !== undefined) return { tree };
  if (name !== '' && fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    return { folder: fs.realpathSync.native(folder) };
  if (!repository.exists)
    throw new UserError(
      `${root} is not a git repository, so it has no revision ${name}. Run this in a repository, or name a folder.`,
    );
  const usual = name === 'HEAD' ? 'Make a first commit' : 'See `git log --oneline --all` for revisions';
  const next = repository.isShallow ? `This clone is shallow, so it may lack the revision. ${UNSHALLOW}` : usual;
  throw new UserError(`"${name}" is neither a revision of ${root} nor a folder. ${next}.`);
}

/** Reads `A..B` and `A...B` as git does. One name alone is compared with the working tree. */
export function findRange(project: Omit<WorkingTree, 'snapshot'>, range: string, cwd?: string): [Version, Version] {
  const parts = /(?:^|[\\/])\.\.(?:[\\/]|$)/.test(range) ? null : /^(.*?)(\.\.\.?)(.*)$/.exec(range);
  if (!parts) return [findVersion(project, range, cwd), undefined];
  const [from, to] = [parts[1] || 'HEAD', parts[3] || 'HEAD'];
  const [base, head] = [findVersion(project, from, cwd), findVersion(project, to, cwd)];
  if (parts[2] === '..') return [base, head];
  const repository = new Repository(project.root, project.env);
  const fork = repository.mergeBase(from, to);
  if (fork === undefined && repository.isShallow)
    throw new UserError(`This clone is shallow, and lacks the commit where ${from} and ${to} forked. ${UNSHALLOW}.`);
  if (fork === undefined) throw new UserError(`${from} and ${to} share no history. Compare them with ${from}..${to}.`);
  return [findVersion(project, fork), head];
}

function departuresOf(working: WorkingTree, versions: Version[]): Departures[] {
  let reader: RevisionReader | undefined;
  return versions.map((version) => {
    if (version === undefined) return new Map();
    if ('tree' in version) return (reader ??= new RevisionReader(working)).departuresOf(version.tree);
    return version.folder === working.root ? new Map() : departuresOfFolder(working, version.folder);
  });
}

/** A skipped file of this version is searched as it is here, not as it is on the disk. */
function overlay(base: Snapshot, departures: Departures): Snapshot {
  if (departures.size === 0) return base;
  const leftOut: LeftOut = {
    list: (most) => base.leftOut?.list(most).filter((file) => !departures.has(file.path)) ?? [],
    read(paths, mostBytes) {
      const contents =
        base.leftOut?.read(
          paths.filter((file) => !departures.has(file)),
          mostBytes,
        ) ?? new Map();
      for (const file of paths) {
        const bytes = departures.get(file)?.read();
        if (bytes) contents.set(file, bytes);
      }
      return contents;
    },
    *readLarge(paths, names, mostBytes) {
      yield* (
        base.leftOut?.readLarge(
          paths.filter((file) => !departures.has(file)),
          names,
          mostBytes,
        ) ?? []
      );
      for (const file of paths) if (departures.has(file)) yield* this.read([file], mostBytes);
    },
  };
  return new MemorySnapshot(new Map([...departures].map(([file, version]) => [file, version?.content])), base, leftOut);
}

export function compareVersions(working: WorkingTree, base: Version, head: Version): Comparison {
  const [older, newer] = departuresOf(working, [base, head]);
  if (head === undefined) for (const [file, version] of older) if (version?.isLeftOut) newer.set(file, version);
  const files: ChangedFile[] = [];
  const shared: Departures = new Map();
  for (const file of [...new Set([...older.keys(), ...newer.keys()])].sort()) {
    const idIn = (side: Departures) => (side.has(file) ? side.get(file)?.id : idOnDisk(working.root, file));
    const [was, is] = [idIn(older), idIn(newer)];
    if (was !== is)
      files.push({ path: file, status: !was ? 'added' : !is ? 'removed' : 'changed', id: `${was} ${is}` });
    else {
      shared.set(file, (older.has(file) ? older : newer).get(file));
      for (const side of [older, newer]) side.delete(file);
    }
  }
  let common: Snapshot | undefined;
  let before: Snapshot | undefined;
  let after: Snapshot | undefined;
  return {
    files,
    trees: [base, head].map((version) => (version && 'tree' in version ? version.tree : undefined)),
    get before() {
      return (before ??= overlay((common ??= overlay(working.snapshot, shared)), older));
    },
    get after() {
      return (after ??= overlay((common ??= overlay(working.snapshot, shared)), newer));
    },
  };
}

/** `range` is a revision or a folder to compare the working tree with, or `A..B`, or `A...B`. */
export function compareRange(working: WorkingTree, range = 'HEAD', cwd?: string): Comparison {
  return compareVersions(working, ...findRange(working, range, cwd));
}
