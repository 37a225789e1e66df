// Keeps each chunk's compiled form on disk, from its first use on. Without the cache a command is only slower.
import fs from 'node:fs';
import path from 'node:path';
import { Script } from 'node:vm';
import { writeFileAtomic } from '../base/atomic.ts';
import { isMissing } from '../base/errors.ts';
import { cacheHome, type Env } from '../base/paths.ts';
import { VERSION } from '../base/version.ts';
import { compile, compileAhead, MAX_COMPILED_BYTES } from './chunks.ts';

function isWritable(folder: string): boolean {
  try {
    fs.accessSync(folder, fs.constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** Beside the code, so that it goes when the package does. The user's cache folder serves a read-only install. */
function cacheFolder(dist: string, env: Env): string {
  const base = isWritable(dist) ? path.join(dist, 'compiled') : path.join(cacheHome(env), 'rely', VERSION);
  return path.join(base, `node-${process.versions.node}-${process.arch}`);
}

/** A server outlives an update, which brings chunks of other names. */
function readChunk(file: string): Buffer {
  try {
    return fs.readFileSync(file);
  } catch (error) {
    if (isMissing(error)) (error as Error).message = `${file} is gone: Rely was updated or removed. Start it again.`;
    throw error;
  }
}

/** V8 checks only the length of the source, so an entry ends with the very source that it was compiled from. */
function readEntry(entry: string, source: Buffer): Buffer | undefined {
  try {
    const bytes = fs.readFileSync(entry);
    const end = bytes.length - source.length;
    return end > 0 && source.equals(bytes.subarray(end)) ? bytes.subarray(0, end) : undefined;
  } catch {
    return undefined;
  }
}

function saveEntry(entry: string, file: string, source: Buffer): void {
  try {
    fs.mkdirSync(path.dirname(entry), { recursive: true, mode: 0o755 });
    if (!isWritable(path.dirname(entry))) return;
    writeFileAtomic(entry, Buffer.concat([compileAhead(file, source.toString()), source]), 0o644);
  } catch {
    // A full disk or a missing home must not fail the command.
  }
}

/** Gives the script of each chunk in `dist`. */
export function cachedScripts(dist: string, env: Env): (name: string, file: string) => Script {
  const folder = cacheFolder(dist, env);
  // What is compiled under other V8 flags is of no use to a plain start, and must not replace what is.
  const probe = env.NODE_OPTIONS || process.execArgv.length > 0 ? undefined : new Script('0').createCachedData();
  const hasPlainFlags = (name: string) =>
    probe && !new Script('0', { filename: name, cachedData: probe }).cachedDataRejected;

  return (name, file) => {
    const source = readChunk(file);
    if (source.length > MAX_COMPILED_BYTES) return compile(file, source.toString());
    const entry = `${folder}${path.sep}${name}.v8`;
    const script = compile(file, source.toString(), readEntry(entry, source));
    if (script.cachedDataRejected !== false && hasPlainFlags(name)) saveEntry(entry, file, source);
    return script;
  };
}
