// The page is tested in Chromium and Firefox. For one that the machine lacks, this gets Debian's as root, and
// otherwise Playwright's.
import { execSync } from 'node:child_process';
import which from 'which';
import { findChromium } from '../test/web/chromium.mjs';
import { findFirefox } from '../test/web/firefox.mjs';

const BROWSERS = [
  { name: 'chromium', debian: 'chromium', find: findChromium },
  { name: 'firefox', debian: 'firefox-esr', find: findFirefox },
];

const run = (command) =>
  execSync(command, { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });

for (const { name, debian } of BROWSERS.filter(({ find }) => !find())) {
  const mayUseApt = process.getuid?.() === 0 && which.sync('apt-get', { nothrow: true });
  console.log(
    `Installing ${name}, which the tests of the page need. To use your own, set ${name.toUpperCase()} to its path.`,
  );
  run(mayUseApt ? `apt-get update -qq && apt-get install -y -qq ${debian}` : `npx playwright-core install ${name}`);
}
