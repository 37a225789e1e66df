// The page is tested in Chromium. If the machine has none, this gets Debian's as root, and otherwise Playwright's.
import { execSync } from 'node:child_process';
import which from 'which';
import { findChromium } from '../test/web/chromium.mjs';

const run = (command) =>
  execSync(command, { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });

if (!findChromium()) {
  const mayUseApt = process.getuid?.() === 0 && which.sync('apt-get', { nothrow: true });
  console.log('Installing Chromium, which the tests of the page need. To use your own, set CHROMIUM to its path.');
  run(mayUseApt ? 'apt-get update -qq && apt-get install -y -qq chromium' : 'npx playwright-core install chromium');
}
