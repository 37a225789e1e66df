import fs from 'node:fs';
import path from 'node:path';
import ignore, { type Ignore } from 'ignore';
import type { Checkout } from './checkout.ts';
import { type GitConfig, readGitConfig } from './git-config.ts';
import type { Env } from './paths.ts';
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

type Spelling = Pick<GitConfig, 'ignoresCase' | 'precomposes'>;

/** The ignore rules in force in one folder. Paths count from one top, and a folder's ends in a slash. */
export class IgnoreRules {
  readonly #spelling: Spelling;
  readonly #matcher?: Ignore;

  constructor(spelling: Spelling = { ignoresCase: false, precomposes: false }, matcher?: Ignore) {
    this.#spelling = spelling;
    this.#matcher = matcher;
  }

  /** What git ignores in a checkout before any `.gitignore`: the user's own list, then the repository's. */
  static ofCheckout(checkout: Checkout, folder: string, env: Env, read: (file: string) => string): IgnoreRules {
    const config = readGitConfig(checkout, env, read);
    return new IgnoreRules(config)
      .with(read(path.resolve(checkout.top, config.excludesFile)), folder)
      .with(read(path.join(checkout.commonDir, 'info', 'exclude')), folder);
  }

  /** These rules, overruled by the text of an ignore file that lies in `folder`. */
  with(text: string, folder = ''): IgnoreRules {
    const lines = text.split(/\r?\n/).filter((line) => line !== '' && !line.startsWith('#'));
    if (lines.length === 0) return this;
    const matcher = ignore({ ignorecase: this.#spelling.ignoresCase, allowRelativePaths: true });
    if (this.#matcher) matcher.add(this.#matcher);
    return new IgnoreRules(this.#spelling, matcher.add(lines.map((line) => rebased(line, this.#spelt(folder)))));
  }

  ignores(entry: string): boolean {
    return this.#matcher?.ignores(this.#spelt(entry)) ?? false;
  }

  #spelt(entry: string): string {
    return this.#spelling.precomposes ? entry.normalize('NFC') : entry;
  }
}
