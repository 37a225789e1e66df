import { chromium } from 'playwright-core';
import which from 'which';

const NAMES = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

/** The machine's own Chromium or Chrome, else the one that Playwright has installed. */
export function findChromium() {
  const names = process.env.CHROMIUM ? [process.env.CHROMIUM] : [...NAMES, chromium.executablePath()];
  return names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
}

export function launchChromium() {
  const executablePath = findChromium();
  if (executablePath) return chromium.launch({ executablePath });
  throw new Error(
    'The page is tested in Chromium, and none is on the PATH. ' +
      'Install it (on Debian: apt-get install chromium), or set CHROMIUM to the path of a Chromium or Chrome.',
  );
}
