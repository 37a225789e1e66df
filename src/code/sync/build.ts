import fs from 'node:fs';
import path from 'node:path';
import { messageOf, UserError } from '../../base/errors.ts';
import { isHeldOpen, onceReleased } from '../../base/held-open.ts';
import type { Env } from '../../base/paths.ts';
import { isRunning } from '../../base/process.ts';
import { indexFile, prepareStateFolder, stateFolder } from '../../workspace/project.ts';
import { recordTrust } from '../../workspace/trust.ts';
import { createDatabase, isStorageError, replaceDatabase } from '../store/database.ts';
import { type FileRecord, skippedAmong, stampOf } from '../store/record.ts';
import { IndexWriter } from '../store/writer.ts';
import { scanInto } from './scan-pool.ts';
import { ProjectTree } from './tree.ts';

export interface BuildSummary {
  root: string;
  stamp: string;
  files: number;
  bytes: number;
  skipped: ReturnType<typeof skippedAmong>;
  /** Files and folders that ignore rules or the `exclude` setting left out. */
  ignored: number;
}

interface BuildOptions {
  /** Also record the project as trusted. */
  trusts?: boolean;
  onProgress?(done: number, total: number): void;
}

const UNFINISHED_NAME = /^index\.(\d+)\.\w+\.tmp$/;
const ABANDONED_AFTER_MS = 60 * 60_000;

function removeAbandonedBuilds(folder: string): void {
  for (const name of fs.readdirSync(folder)) {
    const pid = Number(UNFINISHED_NAME.exec(name)?.[1]);
    if (!pid) continue;
    const file = path.join(folder, name);
    const idleMs = Date.now() - (fs.lstatSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0);
    if (!isRunning(pid) || idleMs > ABANDONED_AFTER_MS) fs.rmSync(file, { force: true });
  }
}

async function writeIndex(root: string, env: Env, { onProgress, trusts }: BuildOptions): Promise<BuildSummary> {
  const tree = new ProjectTree(root, env);
  const folder = prepareStateFolder(root);
  const { id } = recordTrust(root, env, Boolean(trusts));
  removeAbandonedBuilds(folder);
  const unfinished = path.join(folder, `index.${process.pid}.${Math.random().toString(36).slice(2)}.tmp`);
  const skipped: FileRecord[] = [];
  let [files, bytes, hashSum] = [0, 0, 0];
  try {
    const database = createDatabase(unfinished, id);
    try {
      const writer = new IndexWriter(database);
      await scanInto(writer, tree.reader, tree.paths(), {
        onScanned(record, total) {
          if (record.skip) skipped.push(record);
          else [files, bytes, hashSum] = [files + 1, bytes + record.size, hashSum + record.hash];
          onProgress?.(files + skipped.length, total);
        },
      });
      writer.saveListing(tree.listing());
      database.exec('COMMIT');
    } finally {
      database.close();
    }
    await onceReleased(() => replaceDatabase(unfinished, indexFile(root), id));
  } catch (error) {
    fs.rmSync(unfinished, { force: true });
    throw error;
  }
  return { root, stamp: stampOf(hashSum), files, bytes, skipped: skippedAmong(skipped), ignored: tree.leftOut };
}

/** Indexes a project from nothing. The last index stays in use until the new one is whole. */
export async function buildIndex(root: string, env: Env, options: BuildOptions = {}): Promise<BuildSummary> {
  try {
    return await writeIndex(root, env, options);
  } catch (error) {
    if (!isStorageError(error) && !(error as NodeJS.ErrnoException).syscall) throw error;
    const step = isHeldOpen(error)
      ? 'Close any program that has it open'
      : "Check the disk's free space and the folder's permissions";
    throw new UserError(
      `Could not write the index in ${stateFolder(root)}: ${messageOf(error)}. ${step}. Any earlier index is unchanged.`,
    );
  }
}
