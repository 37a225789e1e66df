// The scanner alone, bundled from the sources.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'rolldown';
import { scratchFolder } from '../measure.mjs';
import { filesUnder } from './corpora.mjs';

/** Loads a TypeScript module of this folder. */
export async function bundled(name) {
  const dir = scratchFolder();
  const input = path.join(import.meta.dirname, `${name}.ts`);
  const output = { dir, entryFileNames: '[name].mjs', chunkFileNames: '[name].mjs' };
  await build({ input, platform: 'node', resolve: { mainFields: ['module', 'main'] }, output });
  return import(pathToFileURL(path.join(dir, `${name}.mjs`)));
}

export const { LANGUAGES, sitesOf } = await bundled('sites');

/** Each file of a folder with its text, definitions and calls. */
export function scanFolder(root) {
  return filesUnder(root).map((name) => {
    const bytes = Buffer.from(fs.readFileSync(path.join(root, name), 'utf8').replace(/^\uFEFF/, ''));
    return { path: name, text: String(bytes), ...sitesOf(name, bytes) };
  });
}
