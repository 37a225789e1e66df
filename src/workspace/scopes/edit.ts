import fs from 'node:fs';
import path from 'node:path';
import ignore from 'ignore';
import { EXIT_NEEDS_DECISION, messageOf, UserError } from '../../base/errors.ts';
import { withFileLock } from '../../base/lock.ts';
import { decodeText, encodeLike } from '../../base/text.ts';
import {
  type Approvable,
  approvalKey,
  type Approvals,
  APPROVALS_VERSION,
  approvalsFile,
  readApprovals,
  waitingLink,
} from './approvals.ts';
import { lineEndingOf } from './formats.ts';
import { revisionOf, undoInterruptedEdits, type Write, writeAllOrNone } from '../../base/journal.ts';
import { readBounded } from './read.ts';
import { journalFolder, realPathOf, type Scope, statePath, type Workspace } from './workspace.ts';

/** For a file that may hold secrets. */
export const PRIVATE = 0o600;
const OWNER_MAY_WRITE = 0o200;

/** The file is no longer the one that the caller read and edited. */
export class ChangedOnDisk extends UserError {
  constructor(file: string) {
    super(`${file} was changed on disk meanwhile. Reload it, then make your change again.`);
  }
}

/** A file for an editor. Give `revision` back with the new text, so that no other change is overwritten. */
export interface Source {
  file: string;
  text: string;
  revision: string;
}

/** The bytes of a file after `change`, which sees and gives plain line feeds. Encoding and line endings stay. */
export function changeText(file: string, before: Buffer | undefined, change: (text: string) => string): Buffer {
  const text = before ? decodeText(before) : '';
  if (before && (text.includes('\0') || !encodeLike(before, text).equals(before))) {
    throw new UserError(`${file} is not UTF-8 text, and an edit would damage it. Save it as UTF-8 first.`);
  }
  const ending = lineEndingOf(text);
  return encodeLike(before, change(text.replaceAll(ending, '\n')).replaceAll(ending, '\n').replaceAll('\n', ending));
}

/** The changes of one command. Nothing reaches the disk until all of them are known to be possible. */
export class Edit {
  readonly workspace: Workspace;
  readonly approvals: Approvals;
  /** By real path. */
  readonly #writes = new Map<string, Write>();
  #approvalsChanged = false;

  constructor(workspace: Workspace) {
    undoInterruptedEdits(journalFolder(workspace), workspace.env);
    this.workspace = workspace;
    this.approvals = readApprovals(workspace);
  }

  /** A file as this edit leaves it so far. An absent one has no text. */
  read(scope: Scope, file: string): Source {
    const bytes = this.#bytes(this.#target(scope, file));
    return { file, text: bytes ? decodeText(bytes) : '', revision: revisionOf(bytes) };
  }

  /** Refuses unless the file is at `revision`. */
  expect(scope: Scope, file: string, revision: string): void {
    if (revision !== this.read(scope, file).revision) throw new ChangedOnDisk(file);
  }

  /** A file that fails to parse is never taken for an empty one. */
  parse<T>(scope: Scope, file: string, parse: (text: string) => T): T {
    const { text } = this.read(scope, file);
    try {
      return parse(text);
    } catch (error) {
      throw new UserError(`${file}: ${messageOf(error)}\nNothing was changed. Mend the file, then try again.`);
    }
  }

  /** Changes a file's text and keeps its encoding and line endings. `change` sees and gives plain line feeds. */
  update(scope: Scope, file: string, change: (text: string) => string, mode?: number): void {
    const before = this.#bytes(this.#target(scope, file));
    const after = changeText(file, before, change);
    if (!before?.equals(after)) this.replace(scope, file, after, mode);
  }

  /** Replaces the text of a file that is still at `revision`. A new file's is `absent`. */
  save(scope: Scope, file: string, text: string, revision: string): Source {
    this.expect(scope, file, revision);
    this.update(scope, file, () => text);
    return this.read(scope, file);
  }

  replace(scope: Scope, file: string, bytes: Buffer, mode?: number): void {
    const target = this.#target(scope, file);
    if (scope === 'local') this.#keepOutOfGit(file);
    this.#writes.set(target, { file: target, bytes, mode });
  }

  approve(item: Approvable): void {
    if (item.scope === 'global') return;
    this.approvals[approvalKey(item)] = item.pin;
    this.#approvalsChanged = true;
  }

  revoke(key: string): void {
    this.#approvalsChanged ||= key in this.approvals;
    delete this.approvals[key];
  }

  commit(): void {
    if (this.#approvalsChanged) {
      const record = { version: APPROVALS_VERSION, project: this.workspace.root, approved: this.approvals };
      this.replace('global', approvalsFile(this.workspace), Buffer.from(JSON.stringify(record, null, 2)), PRIVATE);
    }
    const writes = [...this.#writes.values()].filter(
      (each) => revisionOf(each.bytes) !== revisionOf(readBounded(each.file)),
    );
    for (const { file } of writes) {
      if (fs.existsSync(file) && (fs.statSync(file).mode & OWNER_MAY_WRITE) === 0) {
        throw new UserError(`${file} is read-only. Nothing was changed.`);
      }
    }
    writeAllOrNone(journalFolder(this.workspace), writes);
  }

  #bytes(target: string): Buffer | undefined {
    return this.#writes.get(target)?.bytes ?? readBounded(target);
  }

  /** A clone can bring a link to any file of the user's, so one that leaves the project is not followed unasked. */
  #target(scope: Scope, file: string): string {
    const link = waitingLink(this.workspace, this.approvals, scope, file);
    if (!link) return realPathOf(file);
    throw new UserError(
      `${link.name} ${link.details[0]}. Approve that first with \`reliant trust\`.`,
      EXIT_NEEDS_DECISION,
    );
  }

  #keepOutOfGit(file: string): void {
    const { root } = this.workspace;
    const [top, ...below] = path.relative(root, file).split(path.sep);
    const rule = below.length > 0 ? `${top}/` : top;
    this.update('project', path.join(root, '.gitignore'), (rules) => {
      if (ignore({ ignorecase: false }).add(rules).ignores(rule)) return rules;
      return `${rules}${rules === '' || rules.endsWith('\n') ? '' : '\n'}${rule}\n`;
    });
  }
}

/** The one way to change the scopes' files: one process at a time, and all of `plan`'s changes or none. */
export function editFiles<T>(workspace: Workspace, plan: (edit: Edit) => T): Promise<T> {
  fs.mkdirSync(statePath(workspace), { recursive: true, mode: 0o700 });
  return withFileLock(statePath(workspace, 'edit'), () => {
    const edit = new Edit(workspace);
    const result = plan(edit);
    edit.commit();
    return result;
  });
}

export function readSource(workspace: Workspace, scope: Scope, file: string): Source {
  return new Edit(workspace).read(scope, file);
}
