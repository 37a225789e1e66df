// The licences of the libraries that the build bundles, found from the modules that it really used.
import fs from 'node:fs';
import path from 'node:path';

const PACKAGE_FOLDER = /^\0?(.*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+)[\\/]/;
const INLINED_PACKAGE = /^\/\/#region .*node_modules\/((?:@[^/\n]+\/)?[^/\n]+)\//gm;
const LICENSE_FILE = /^(licen[cs]e|copying|notice|third.party)/i;

function noticeOf(folder) {
  const { name, version, license, author } = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
  const texts = fs
    .readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && LICENSE_FILE.test(entry.name))
    .map((entry) => fs.readFileSync(path.join(folder, entry.name), 'utf8').trim());
  if (!license && texts.length === 0) throw new Error(`${name} is bundled, but names no licence.`);
  const fallback = `By ${author?.name ?? author ?? 'its authors'}. The package holds no licence text.`;
  return `${name} ${version} (${license ?? 'see below'})\n\n${texts.join('\n\n') || fallback}\n`;
}

/** A library may come with others bundled into it, each under a comment that names it. */
function inlinedIn(id) {
  const source = fs.existsSync(id) ? fs.readFileSync(id, 'utf8') : '';
  return [...source.matchAll(INLINED_PACKAGE)].map(([, name]) => name);
}

export function licensesOf(root, moduleIds) {
  const ids = moduleIds.filter((id) => PACKAGE_FOLDER.test(id));
  const inlined = ids.flatMap(inlinedIn).map((name) => path.join(root, 'node_modules', name));
  const folders = new Set([...ids.map((id) => PACKAGE_FOLDER.exec(id)[1]), ...inlined]);
  const notices = [...new Set([...folders].map(noticeOf))].sort();
  return ['Rely includes these libraries, each under its own licence.\n', ...notices].join(`\n${'='.repeat(80)}\n`);
}
