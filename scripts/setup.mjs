// Makes a checkout runnable: installs when the lockfile is newer than what is installed, and builds.
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const root = path.join(import.meta.dirname, '..');
const changedAt = (file) => fs.statSync(path.join(root, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  execSync('npm ci --include=dev', { cwd: root, stdio: 'inherit' }); // Its prepare step builds.
} else {
  await import('./build.mjs');
}
