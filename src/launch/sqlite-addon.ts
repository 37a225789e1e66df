// The build puts this in the place of `node-gyp-build`, which the SQLite library calls to find its native part.
import fs from 'node:fs';
import path from 'node:path';
import { writeFileAtomic } from '../base/atomic.ts';
import { messageOf, UserError } from '../base/errors.ts';
import { cacheHome } from '../base/paths.ts';
import { isStandalone, packageFile } from '../base/self.ts';
import { VERSION } from '../base/version.ts';

/** One of the files that scripts/build-sqlite.mjs puts into `dist/`. */
export function addonName(): string {
  const isMusl = process.platform === 'linux' && fs.existsSync('/etc/alpine-release');
  return `sqlite-${process.platform}-${process.arch}-${isMusl ? 'musl' : 'glibc'}.node`;
}

/** A system loads a library only from a file. What lies there is loaded only if it is the same as our own. */
function unpackedAddon(): string {
  const bytes = Buffer.from(process.getBuiltinModule('node:sea').getRawAsset(addonName()) as ArrayBuffer);
  const file = path.join(cacheHome(process.env), 'rely', VERSION, addonName());
  try {
    if (!fs.existsSync(file) || !bytes.equals(fs.readFileSync(file))) writeFileAtomic(file, bytes, 0o755);
  } catch (error) {
    throw new UserError(`SQLite cannot be unpacked (${messageOf(error)}). Set XDG_CACHE_HOME to a writable folder.`);
  }
  return file;
}

export default function loadAddon(): unknown {
  const addon = { exports: {} };
  process.dlopen(addon, path.toNamespacedPath(isStandalone() ? unpackedAddon() : packageFile('dist', addonName())));
  return addon.exports;
}
