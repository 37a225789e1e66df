import { checkoutAround } from '../../../base/checkout.ts';
import { foldedPath, readGitConfig } from '../../../base/git-config.ts';
import { readRuleFile } from '../../../base/ignore-rules.ts';
import type { Env } from '../../../base/paths.ts';
import { parentOf } from '../../../base/walk.ts';

/**
 * The tracked paths that the disk spells otherwise than git does, each with the disk's spelling. With
 * `core.ignoreCase`, git goes on calling a file `Cart.js` after it has been renamed to `cart.js`, and sees no change.
 */
export function diskSpellings(folder: string, env: Env, tracked: Set<string>, onDisk: string[]): Map<string, string> {
  const checkout = checkoutAround(folder);
  const config = checkout && readGitConfig(checkout, env, readRuleFile);
  if (!config?.ignoresCase && !config?.precomposes) return new Map();
  const untracked = new Map<string, string>();
  for (const file of onDisk) {
    // The folders count too, since a submodule is tracked as one.
    for (let entry = file; entry !== '' && !tracked.has(entry); entry = parentOf(entry).slice(0, -1))
      untracked.set(foldedPath(config, entry), entry);
  }
  const present = new Set(onDisk);
  return new Map(
    [...tracked].flatMap((file) => {
      const spelling = present.has(file) ? undefined : untracked.get(foldedPath(config, file));
      return spelling === undefined ? [] : [[file, spelling]];
    }),
  );
}
