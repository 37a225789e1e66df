// The scanner alone, bundled from the sources.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'rolldown';
import { scratchFolder } from '../measure.mjs';
import { filesUnder } from './corpora.mjs';

const file = path.join(scratchFolder(), 'sites.mjs');
await build({ input: path.join(import.meta.dirname, 'sites.ts'), platform: 'node', output: { file } });
export const { LANGUAGES, sitesOf } = await import(pathToFileURL(file));

/** Each file of a folder with its text, definitions and calls. */
export function scanFolder(root) {
  return filesUnder(root).map((name) => {
    const bytes = Buffer.from(fs.readFileSync(path.join(root, name), 'utf8').replace(/^\uFEFF/, ''));
    return { path: name, text: String(bytes), ...sitesOf(name, bytes) };
  });
}
