import fs from 'node:fs';
import path from 'node:path';
import isNewer from 'semver/functions/gt.js';
import { EXIT_NEEDS_DECISION, UserError } from '../../base/errors.ts';
import { isStandalone, packageFile } from '../../base/self.ts';
import { systemLine, systemSteps } from '../../base/shell-line.ts';
import { VERSION } from '../../base/version.ts';
import { openNetwork } from '../../host/network.ts';
import { executableName, tarballName } from '../../update/names.ts';
import { assetUrl, downloadVerified, latestReleaseUrl, readRelease, type Release } from '../../update/release.ts';
import { replaceExecutable } from '../../update/replace.ts';
import { loadSettings } from '../../workspace/settings.ts';
import type { Invocation } from '../command.ts';
import { note, printResult } from '../output.ts';

const NO_SOURCE =
  'No update source is set. Name the place that you got Rely from: reliary config updateSource OWNER/REPOSITORY';

/** Only the standalone executable replaces itself. Other files belong to npm or to git. */
function updateCommand(release: Release): string {
  if (isStandalone()) return 'reliary update';
  if (fs.existsSync(packageFile('.git')))
    return systemSteps([
      ['cd', path.resolve(packageFile())],
      ['git', 'pull'],
      ['npm', 'ci'],
    ]);
  return systemLine(['npm', 'install', '-g', assetUrl(release, tarballName(release.version))]);
}

export async function update(call: Invocation<{ check?: boolean }>): Promise<number | void> {
  const source = loadSettings(undefined, call.env).updateSource || BUILT_IN_UPDATE_SOURCE;
  if (!source) throw new UserError(NO_SOURCE);
  const network = openNetwork(call.env);
  try {
    const release = await readRelease(network.fetch, latestReleaseUrl(source));
    const [current, latest] = [VERSION, release.version];
    const say = (result: object, text: string) => printResult(call, { current, latest, ...result }, () => text);

    if (!isNewer(latest, current)) return say({ state: 'current' }, `Rely ${current} is up to date.`);
    if (call.options.check || !isStandalone()) {
      const command = updateCommand(release);
      say(
        { state: 'available', command },
        `Rely ${latest} is available; this is ${current}. To get it, run:\n${command}`,
      );
      return EXIT_NEEDS_DECISION;
    }
    note(call, `Downloading Rely ${latest}.`);
    replaceExecutable(process.execPath, await downloadVerified(network.fetch, release, executableName(latest)), latest);
    say(
      { state: 'updated' },
      `Updated ${process.execPath} from ${current} to ${latest}. Restart your agents to use it.`,
    );
  } finally {
    await network.close();
  }
}
