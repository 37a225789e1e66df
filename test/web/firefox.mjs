// playwright-core is held at 1.64: later ones send a command that Firefox 153 does not know.
import { firefox } from 'playwright-core';
import which from 'which';

const NAMES = [
  'firefox-esr',
  'firefox',
  '/Applications/Firefox.app/Contents/MacOS/firefox',
  'C:\\Program Files\\Mozilla Firefox\\firefox.exe',
];

/** How to launch the machine's own Firefox, over WebDriver BiDi, or else the one that Playwright has installed. */
export function findFirefox() {
  const names = process.env.FIREFOX ? [process.env.FIREFOX] : NAMES;
  const executablePath = names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (executablePath) return { channel: 'moz-firefox', executablePath };
  return which.sync(firefox.executablePath(), { nothrow: true }) && {};
}

export function launchFirefox() {
  const options = findFirefox();
  if (options) return firefox.launch(options);
  throw new Error(
    'The page is tested in Firefox too, and none is on the PATH. ' +
      'Install it (on Debian: apt-get install firefox-esr), or set FIREFOX to its path.',
  );
}
