// npm's `prepare` step: builds, and makes `npm install -g GIT_URL` work.
//
// npm prepares its temporary clone with another `npm install`, which inherits `-g`. That one installs none of our
// tools, and links the clone into the global folder. The package would then be unpacked through the link, into a
// folder that npm removes.
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const root = path.join(import.meta.dirname, '..');
const { npm_config_global_prefix: prefix, npm_package_name: name } = process.env;

function undoGlobalLink() {
  const installed = path.join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name);
  if (!fs.existsSync(installed) || fs.realpathSync(installed) !== root) return;
  fs.unlinkSync(installed);
  fs.mkdirSync(installed);
}

if (/[\\/]_cacache[\\/]tmp[\\/]git-clone\w+$/.test(root)) {
  undoGlobalLink();
  if (!fs.existsSync(path.join(root, 'node_modules'))) {
    const here = '--global=false --location=project --prefix .';
    execSync(`npm ci ${here} --include=dev --ignore-scripts --prefer-offline --no-audit`, {
      cwd: root,
      stdio: 'inherit',
    });
  }
}
await import('./build.mjs');
