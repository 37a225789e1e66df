import fs from 'node:fs';
import path from 'node:path';
import { IgnoreRules } from '../../base/ignore-rules.ts';
import type { Env } from '../../base/paths.ts';
import { Walker } from '../../base/walk.ts';
import { projectSettingsFile, userSettingsFile } from '../../workspace/project.ts';
import { loadSettings } from '../../workspace/settings.ts';
import { PolledFiles, type PolledStates } from './file-state.ts';
import { Folders } from './folders.ts';
import { LeftOutFiles, type LeftOutReason } from './left-out.ts';
import { FileReader } from './reader.ts';
import { type TrackedAnswers, TrackedFiles } from './tracked.ts';

/** What a walk left out, and all that it went by. With that and its folders, the next command need not walk again. */
interface Listing {
  settings: string;
  ruleFiles: PolledStates;
  ignoreFiles: PolledStates;
  tracked: TrackedAnswers;
  leftOut: [string, LeftOutReason][];
}

/** Which of a project's paths belong in its index. Building and refreshing both go by this. */
export class ProjectTree {
  readonly reader: FileReader;
  readonly tracked: TrackedFiles;
  /** The settings and the ignore rules from outside the tree. When they change, make a new `ProjectTree`. */
  ruleFiles = new PolledFiles();
  readonly folders: Folders;
  /** How many entries the rules have left out so far. */
  leftOut = 0;
  readonly leftOutFiles: LeftOutFiles;
  readonly #walker: Walker;
  readonly #excluded: IgnoreRules;
  #ignoreFiles = new PolledFiles();

  constructor(root: string, env: Env, folders = new Folders(root)) {
    this.folders = folders;
    for (const file of [projectSettingsFile(root), userSettingsFile(env)]) this.ruleFiles.add(file);
    this.reader = new FileReader(root, loadSettings(root, env));
    this.tracked = new TrackedFiles(root, env);
    this.leftOutFiles = new LeftOutFiles(root, env);
    this.#excluded = new IgnoreRules().with(this.reader.settings.exclude.join('\n'));
    this.#walker = new Walker(root, {
      env,
      onRuleFile: (file) => this.ruleFiles.add(file),
      onIgnoreFile: (file) => this.#ignoreFiles.add(file),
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
      if (entry.kind === 'folder') {
        onFolder?.(entry.path);
        this.folders.note(entry.path);
      } else if (entry.path !== '') yield entry.path;
    }
  }

  /** It is true of an index that holds the files that the walks so far have found. */
  listing(): string | undefined {
    if (!this.folders.has('') || !this.folders.haveTimes) return undefined;
    const rules = JSON.stringify({
      settings: JSON.stringify(this.reader.settings),
      ruleFiles: this.ruleFiles.states,
      ignoreFiles: this.#ignoreFiles.states,
      tracked: this.tracked.save(),
      leftOut: [...this.leftOutFiles.entries],
    } satisfies Listing);
    return `${rules}\n${this.folders.save()}`;
  }

  /** Goes on from a listing as if it had made those walks itself. It refuses if any rule may have changed since. */
  resume(text: string): boolean {
    const [rules, folders] = text.split('\n');
    const listing = JSON.parse(rules) as Listing;
    if (listing.settings !== JSON.stringify(this.reader.settings)) return false;
    // Which files hold the rules may have changed too, as by `git init`.
    this.#walker.readRulesAboveRoot();
    const wasRead = new Map(listing.ruleFiles);
    if (!this.ruleFiles.states.every(([file]) => wasRead.has(file))) return false;
    const [ruleFiles, ignoreFiles] = [new PolledFiles(listing.ruleFiles), new PolledFiles(listing.ignoreFiles)];
    if (ruleFiles.haveChanged() || ignoreFiles.haveChanged()) return false;
    [this.ruleFiles, this.#ignoreFiles] = [ruleFiles, ignoreFiles];
    this.tracked.restore(listing.tracked);
    this.leftOutFiles.entries = new Map(listing.leftOut);
    this.folders.restore(folders);
    return true;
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
