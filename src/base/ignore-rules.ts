import fs from 'node:fs';
import path from 'node:path';
import ignore, { type Ignore } from 'ignore';
import type { Checkout } from './checkout.ts';
import { type Env, homeDir } from './paths.ts';
import { decodeText } from './text.ts';

/** Rewrites a line of the ignore file in `folder` so that it means the same from the top. */
function rebased(line: string, folder: string): string {
  const [, negation, pattern] = /^(!?)(.*)$/s.exec(line)!;
  if (folder === '' || line.startsWith('#') || /^\/?\s*$/.test(pattern)) return line;
  const isAnchored = pattern.trimEnd().slice(0, -1).includes('/');
  return `${negation}/${folder.replace(/[\\*?[]/g, '\\$&')}${isAnchored ? pattern.replace(/^\//, '') : `**/${pattern}`}`;
}

/** Reads a file of rules or settings. As for git, one that cannot be read is empty. */
export function readRuleFile(file: string): string {
  try {
    return fs.statSync(file, { throwIfNoEntry: false })?.isFile() ? decodeText(fs.readFileSync(file)) : '';
  } catch {
    return '';
  }
}

/** The ignore rules in force in one folder. Paths count from one top, and a folder's ends in a slash. */
export class IgnoreRules {
  readonly #ignoresCase: boolean;
  readonly #matcher?: Ignore;

  constructor(ignoresCase = false, matcher?: Ignore) {
    this.#ignoresCase = ignoresCase;
    this.#matcher = matcher;
  }

  /** What git ignores in a checkout before any `.gitignore`: the user's own list, then the repository's. */
  static ofCheckout(checkout: Checkout, folder: string, env: Env, read: (file: string) => string): IgnoreRules {
    const home = homeDir(env);
    const userFolder = path.join(env.XDG_CONFIG_HOME || path.join(home, '.config'), 'git');
    const userConfigs = env.GIT_CONFIG_GLOBAL ?? [path.join(userFolder, 'config'), path.join(home, '.gitconfig')];
    const config = [userConfigs, path.join(checkout.commonDir, 'config')].flat().map(read).join('\n');
    const setting = (key: string) =>
      [...config.matchAll(new RegExp(`^\\s*${key}\\s*=\\s*"?([^"#;\\r\\n]*)`, 'gim'))].at(-1)?.[1].trim();
    const userList = setting('excludesfile')?.replace(/^~/, () => home) ?? path.join(userFolder, 'ignore');
    return new IgnoreRules(setting('ignorecase') === 'true')
      .with(read(path.resolve(checkout.top, userList)), folder)
      .with(read(path.join(checkout.commonDir, 'info', 'exclude')), folder);
  }

  /** These rules, overruled by the text of an ignore file that lies in `folder`. */
  with(text: string, folder = ''): IgnoreRules {
    const lines = text.split(/\r?\n/).filter((line) => line !== '' && !line.startsWith('#'));
    if (lines.length === 0) return this;
    const matcher = ignore({ ignorecase: this.#ignoresCase, allowRelativePaths: true });
    if (this.#matcher) matcher.add(this.#matcher);
    return new IgnoreRules(this.#ignoresCase, matcher.add(lines.map((line) => rebased(line, folder))));
  }

  ignores(entry: string): boolean {
    return this.#matcher?.ignores(entry) ?? false;
  }
}
