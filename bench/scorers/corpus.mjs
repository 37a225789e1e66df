#!/usr/bin/env node
// Fetches a pinned third-party code base and prints its folder.
// Usage: node corpus.mjs [--set DIR] NAME...
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { gunzipSync } from 'node:zlib';

export const DEFAULT_SET = path.dirname(fileURLToPath(import.meta.url));
export const CACHE = path.resolve(process.env.RELY_CORPORA || path.join(os.homedir(), '.cache', 'rely-corpora'));

const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, stdio: ['ignore', 'ignore', 'pipe'], maxBuffer: 2 ** 28 });

export const readManifest = (set) => JSON.parse(fs.readFileSync(path.join(set, 'corpora.json'), 'utf8'));

/** The truth of a corpus, or null for one that is only timed. */
export function readTruth(set, name) {
  const file = path.join(set, 'truth', `${name}.json.gz`);
  return fs.existsSync(file) ? JSON.parse(gunzipSync(fs.readFileSync(file))) : null;
}

/** Sorted relative paths of the regular files. Hidden entries, such as an index, are left out. */
export function listFiles(root, under = '') {
  return fs
    .readdirSync(path.join(root, under), { withFileTypes: true })
    .filter((entry) => !entry.name.startsWith('.'))
    .flatMap((entry) => {
      const relative = path.posix.join(under, entry.name);
      return entry.isDirectory() ? listFiles(root, relative) : entry.isFile() ? [relative] : [];
    })
    .sort();
}

export function treeHash(root) {
  const hash = createHash('sha256');
  for (const file of listFiles(root)) {
    const content = fs.readFileSync(path.join(root, file));
    hash.update(`${file}\0${content.length}\0`).update(content);
  }
  return hash.digest('hex');
}

function download(part, dir) {
  if (part.npm) {
    run(dir, 'npm', 'pack', `${part.npm}@${part.version}`);
  } else {
    try {
      run(dir, 'apt-get', 'download', `${part.deb}=${part.version}`);
    } catch {
      // Debian drops superseded versions. The tree hash decides whether the current one will do.
      console.error(`${part.deb} ${part.version} is not available; trying the current version`);
      run(dir, 'apt-get', 'download', part.deb);
    }
  }
  return path.join(dir, fs.readdirSync(dir)[0]);
}

function unpack(archive, dir) {
  fs.mkdirSync(dir);
  if (archive.endsWith('.deb')) run(dir, 'dpkg-deb', '-x', archive, '.');
  else if (archive.endsWith('.zip')) run(dir, 'unzip', '-q', archive);
  else run(dir, 'tar', '-xf', archive);
  return dir;
}

function build(entry, staging) {
  const tree = path.join(staging, 'tree');
  for (const part of entry.parts) {
    const dir = fs.mkdtempSync(path.join(staging, 'part-'));
    let root = unpack(download(part, dir), path.join(dir, 'outer'));
    if (part.inner) root = unpack(path.join(root, part.inner), path.join(dir, 'inner'));
    const target = path.join(tree, part.to ?? '');
    fs.mkdirSync(path.dirname(target), { recursive: true });
    fs.renameSync(path.join(root, part.from), target);
  }
  if (entry.keep) keepOnly(tree, new RegExp(entry.keep));
  // Debian's kernel tree ships a .gitignore that ignores everything.
  for (const file of entry.drop ?? []) fs.rmSync(path.join(tree, file));
  return tree;
}

function keepOnly(dir, pattern) {
  for (const entry of fs.readdirSync(dir, { withFileTypes: true })) {
    const file = path.join(dir, entry.name);
    if (entry.isDirectory()) keepOnly(file, pattern);
    else if (!entry.isFile() || !pattern.test(entry.name)) fs.rmSync(file);
  }
  if (fs.readdirSync(dir).length === 0) fs.rmdirSync(dir);
}

/** Returns the corpus folder, fetching it when it is missing or differs from what the truth describes. */
export function ensureCorpus(name, set = DEFAULT_SET) {
  const manifest = readManifest(set);
  if (!Object.hasOwn(manifest, name))
    throw new Error(`unknown corpus ${name}; choose from ${Object.keys(manifest).join(', ')}`);
  const expected = readTruth(set, name)?.treeHash;
  const matches = (dir) => !expected || treeHash(dir) === expected;
  const folder = path.join(CACHE, name);
  if (fs.existsSync(folder) && matches(folder)) return folder;

  fs.mkdirSync(CACHE, { recursive: true });
  const staging = fs.mkdtempSync(path.join(CACHE, '.staging-'));
  try {
    const tree = build(manifest[name], staging);
    if (!matches(tree)) throw new Error(`${name}: the downloaded sources differ from those the truth was made from`);
    fs.rmSync(folder, { recursive: true, force: true });
    fs.renameSync(tree, folder);
  } finally {
    fs.rmSync(staging, { recursive: true, force: true });
  }
  return folder;
}

if (process.argv[1] && fs.realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  try {
    const { values, positionals } = parseArgs({ options: { set: { type: 'string' } }, allowPositionals: true });
    if (positionals.length === 0) throw new Error('usage: corpus.mjs [--set DIR] NAME...');
    for (const name of positionals) console.log(ensureCorpus(name, values.set));
  } catch (error) {
    console.error(error.message);
    process.exitCode = 2;
  }
}
