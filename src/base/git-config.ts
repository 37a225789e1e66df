import path from 'node:path';
import type { Checkout } from './checkout.ts';
import { configHome, type Env, homeDir } from './paths.ts';

/** The few settings of git's that decide which files it sees, and under which names. */
export interface GitConfig {
  excludesFile: string;
  ignoresCase: boolean;
  /** Git spells `é` as one character, where the disk may have two. */
  precomposes: boolean;
}

/** From the user's files and then the repository's, since starting git would take longer than most answers. */
export function readGitConfig(checkout: Checkout, env: Env, read: (file: string) => string): GitConfig {
  const home = homeDir(env);
  const userFolder = path.join(configHome(env), 'git');
  const userConfigs = env.GIT_CONFIG_GLOBAL ?? [path.join(userFolder, 'config'), path.join(home, '.gitconfig')];
  const text = [userConfigs, path.join(checkout.commonDir, 'config')].flat().map(read).join('\n');
  function setting(key: string): string | undefined {
    const last = [...text.matchAll(new RegExp(`^\\s*${key}\\b[ \\t]*(?:=[ \\t]*"?([^"#;\\r\\n]*))?`, 'gim'))].at(-1);
    return last && (last[1] ?? 'true').trim();
  }
  const isOn = (key: string) => /^(true|yes|on|1)$/i.test(setting(key) ?? '');
  return {
    excludesFile: setting('excludesfile')?.replace(/^~/, () => home) ?? path.join(userFolder, 'ignore'),
    ignoresCase: isOn('ignorecase'),
    precomposes: isOn('precomposeunicode'),
  };
}

/** The same text for any two paths that git takes for one. It folds only ASCII letters. */
export function foldedPath({ ignoresCase, precomposes }: GitConfig, file: string): string {
  const composed = precomposes ? file.normalize('NFC') : file;
  return ignoresCase ? composed.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()) : composed;
}
