import fs from 'node:fs';
import path from 'node:path';
import { IgnoreRules } from '../../base/ignore-rules.ts';
import type { Env } from '../../base/paths.ts';
import { Walker } from '../../base/walk.ts';
import { projectSettingsFile, userSettingsFile } from '../../workspace/project.ts';
import { loadSettings } from '../../workspace/settings.ts';
import { PolledFiles } from './file-state.ts';
import { LeftOutFiles } from './left-out.ts';
import { FileReader } from './reader.ts';
import { TrackedFiles } from './tracked.ts';

/** Which of a project's paths belong in its index. Building and refreshing both go by this. */
export class ProjectTree {
  readonly reader: FileReader;
  readonly tracked: TrackedFiles;
  /** The settings and the ignore rules from outside the tree. When they change, make a new `ProjectTree`. */
  readonly ruleFiles = new PolledFiles();
  /** How many entries the rules have left out so far. */
  leftOut = 0;
  readonly leftOutFiles: LeftOutFiles;
  readonly #walker: Walker;
  readonly #excluded: IgnoreRules;

  constructor(root: string, env: Env) {
    for (const file of [projectSettingsFile(root), userSettingsFile(env)]) this.ruleFiles.add(file);
    this.reader = new FileReader(root, loadSettings(root, env));
    this.tracked = new TrackedFiles(root, env);
    this.leftOutFiles = new LeftOutFiles(root, env);
    this.#excluded = new IgnoreRules().with(this.reader.settings.exclude.join('\n'));
    this.#walker = new Walker(root, {
      env,
      onRuleFile: (file) => this.ruleFiles.add(file),
      admits: (entry, isIgnored) => {
        const isAdmitted =
          !this.#excluded.ignores(entry) && (!isIgnored || this.#isIncluded(entry) || this.tracked.has(entry));
        if (!isAdmitted) this.leftOut++;
        if (!isAdmitted) this.leftOutFiles.note(entry, isIgnored);
        return isAdmitted;
      },
    });
  }

  #isIncluded(entry: string): boolean {
    const leadsThere = (pattern: string) => entry.endsWith('/') && pattern.replace(/^\//, '').startsWith(entry);
    return this.reader.isForced(entry) || this.reader.settings.include.some(leadsThere);
  }

  /** The paths at and below `from` that get a record. `onFolder` is told of each folder just before it is read. */
  *paths(from = '', onFolder?: (folder: string) => void): Generator<string> {
    this.leftOutFiles.forgetBelow(from);
    if (!this.#isSpeltAsOnDisk(from)) return;
    for (const entry of this.#walker.walk(from)) {
      if (entry.kind === 'folder') onFolder?.(entry.path);
      else if (entry.path !== '') yield entry.path;
    }
  }

  covers(folder: string): boolean {
    return folder === '' || this.#walker.enters(folder);
  }

  /** Where letter case does not count, a file that was renamed from `a` to `A` still answers to its old name. */
  #isSpeltAsOnDisk(relative: string): boolean {
    if (process.platform === 'linux' || relative === '') return true;
    const file = path.join(this.reader.root, relative);
    try {
      return fs.readdirSync(path.dirname(file)).includes(path.basename(file));
    } catch {
      return false;
    }
  }
}
