import fs from 'node:fs';
import { checkoutAt, isLinkedWorktree } from '../../base/checkout.ts';
import { isMissing } from '../../base/errors.ts';
import { IgnoreRules } from '../../base/ignore-rules.ts';
import type { Settings } from '../../workspace/settings.ts';
import { contentOf, type FileContent, hasSecretName, skippedContent, textOf } from '../store/content.ts';
import type { FileRecord, SkipReason } from '../store/record.ts';
import { isUnchanged, stateOf, statIfPresent, UNKNOWN_STATE } from './file-state.ts';
import { ReadBuffer } from './read-buffer.ts';

/** Reads a project's files as its settings allow. */
export class FileReader {
  readonly root: string;
  readonly settings: Settings;
  readonly #maxBytes: number;
  readonly #included: IgnoreRules;
  readonly #buffer = new ReadBuffer();

  constructor(root: string, settings: Settings) {
    this.root = root;
    this.settings = settings;
    this.#maxBytes = settings.maxFileMb * 2 ** 20;
    this.#included = new IgnoreRules().with(settings.include.join('\n'));
  }

  isForced(path: string): boolean {
    return this.#included.ignores(path);
  }

  stat(path: string): fs.Stats | undefined {
    return statIfPresent(`${this.root}/${path}`);
  }

  /** Whether reading the file again is sure to give the same record. */
  isCurrent(record: FileRecord, stats: fs.Stats): boolean {
    if (!isUnchanged(record, stats) || record.isForced !== this.isForced(record.path)) return false;
    const dependsOnLimit = record.skip === 'too large' || stats.size > this.#maxBytes;
    return !dependsOnLimit || record.skip === this.#reasonNotToRead(record.path, stats);
  }

  /** Nothing if the file is gone. The text is valid only until the next call. */
  peek(path: string): FileContent | undefined {
    const isForced = this.isForced(path);
    const file = `${this.root}/${path}`;
    try {
      const stats = fs.lstatSync(file);
      const state = stateOf(stats);
      const skip = this.#reasonNotToRead(path, stats);
      return skip
        ? skippedContent(path, state, skip, isForced)
        : contentOf(path, state, this.#buffer.read(file, stats.size), isForced);
    } catch (error) {
      const isMisnamed = path.includes('\ufffd'); // A name that is not UTF-8 cannot be opened again.
      return isMissing(error) && !isMisnamed ? undefined : skippedContent(path, UNKNOWN_STATE, 'unreadable', isForced);
    }
  }

  /** The text of a file that is known to be indexed, without judging it again. It is valid only until the next call. */
  peekText(path: string): Uint8Array {
    try {
      return textOf(this.#buffer.readAtMost(`${this.root}/${path}`, this.#maxBytes));
    } catch {
      return new Uint8Array(); // It has just been removed or replaced, which the next question will find.
    }
  }

  read(path: string): FileContent | undefined {
    const content = this.peek(path);
    return content && { record: content.record, source: Buffer.from(content.source) };
  }

  #reasonNotToRead(path: string, stats: fs.Stats): SkipReason | undefined {
    if (stats.isSymbolicLink()) return 'link';
    if (!stats.isFile()) {
      const checkout = checkoutAt(`${this.root}/${path}`);
      return checkout && isLinkedWorktree(checkout) ? 'nested worktree' : 'unreadable';
    }
    if (hasSecretName(path)) return 'secret';
    return stats.size > this.#maxBytes ? 'too large' : undefined;
  }
}
