// A recording holds the files that a release wrote in a home and a project. Where they name the place that they were
// written in, by its path or by a hash of it, the recording has a placeholder, so it can be unpacked anywhere.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { REPOSITORY, writeTree } from '../support/sandbox.ts';

export const fixtureFile = (name) => path.join(REPOSITORY, 'test', 'fixtures', 'released', `${name}.json`);
export const readFixture = (name) => JSON.parse(fs.readFileSync(fixtureFile(name), 'utf8'));

// The hashes are 0.1.0's, and are written out here so that a change to the product's own is noticed.
const sha = (text) => createHash('sha256').update(JSON.stringify(text)).digest('hex');
const fnv = (text) =>
  Buffer.from(text)
    .reduce((hash, byte) => BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n), 0xcbf29ce484222325n)
    .toString(16);

/** `origins` names the loopback servers that the files may mention. */
function placeholders({ base, project }, origins) {
  return Object.entries({
    ...origins,
    base,
    'sha of project': sha(project).slice(0, 32),
    'fnv of project': fnv(project),
    'sha of notes': sha(path.join(base, 'notes.md')),
    'sha of remote': sha(`${origins.remote}/mcp`).slice(0, 32),
  }).map(([name, value]) => [`{{${name}}}`, value]);
}

const replaceAll = (text, pairs) => pairs.reduce((result, [from, to]) => result.replaceAll(from, to), text);

/** Not recorded: git's files, and what belongs to a running host. */
const LEFT_OUT = /(^|\/)\.git\/|reliant\/host\//;

export function recordingOf(box, answers, origins = {}) {
  const pairs = placeholders(box, origins).map((pair) => pair.toReversed());
  const files = {};
  for (const name of fs.readdirSync(box.base, { recursive: true }).sort()) {
    const file = path.join(box.base, name);
    const stats = fs.lstatSync(file);
    if (stats.isDirectory() || LEFT_OUT.test(name)) continue;
    if (stats.isSymbolicLink()) files[name] = { target: fs.readlinkSync(file) };
    else if (name.endsWith('.sqlite')) files[name] = { gzip: gzipSync(fs.readFileSync(file)).toString('base64') };
    else files[name] = fs.readFileSync(file, 'utf8');
  }
  return JSON.parse(replaceAll(JSON.stringify({ files, answers }), pairs));
}

/** Puts a recording's files into a sandbox, and returns what the release answered there. */
export function unpack(name, box, origins = {}) {
  const text = replaceAll(fs.readFileSync(fixtureFile(name), 'utf8'), placeholders(box, origins));
  const { files, answers } = JSON.parse(text);
  for (const [file, content] of Object.entries(files)) {
    if (content.target) fs.symlinkSync(content.target, path.join(box.base, file));
    else writeTree(box.base, { [file]: content.gzip ? gunzipSync(Buffer.from(content.gzip, 'base64')) : content });
  }
  return answers;
}

/** The folders of Linux, where the recordings were made. */
export function withLinuxFolders(box) {
  box.env.XDG_DATA_HOME = path.join(box.home, '.local', 'share');
  box.env.XDG_CACHE_HOME = path.join(box.home, '.cache');
  return box;
}
