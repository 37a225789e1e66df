import fs from 'node:fs';
import { isMissing, messageOf, UserError } from '../../base/errors.ts';
import { decodeText } from '../../base/text.ts';
import { type Approvals, readApprovals, type Waiting, waitingLink } from './approvals.ts';
import type { Problem, Scope, Workspace } from './workspace.ts';

const MAX_FILE_MEGABYTES = 8;

/** What a load could not use. */
export interface Findings {
  problems: Problem[];
  waiting: Waiting[];
}

/** A file's bytes, or undefined when there is none. A pipe or a device would never end, so it is refused. */
export function readBounded(file: string): Buffer | undefined {
  try {
    const stats = fs.statSync(file);
    if (!stats.isFile()) throw new UserError(`${file} is not a regular file.`);
    if (stats.size > MAX_FILE_MEGABYTES * 2 ** 20) {
      throw new UserError(`${file} is larger than the limit of ${MAX_FILE_MEGABYTES} MB. Split or shorten it.`);
    }
    return fs.readFileSync(file);
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}

/** One load of the scopes' files. It holds back links that leave the project, and a bad file hides no other. */
export class ScopeReader {
  readonly findings: Findings = { problems: [], waiting: [] };
  readonly workspace: Workspace;
  readonly approvals: Approvals;

  constructor(workspace: Workspace) {
    this.workspace = workspace;
    this.approvals = readApprovals(workspace);
  }

  /** Undefined for a file that is absent, waiting or bad. */
  read<T>(scope: Scope, file: string, parse: (text: string) => T): T | undefined {
    return this.attempt(file, () => {
      if (!this.admits(scope, file)) return undefined;
      const bytes = readBounded(file);
      return bytes && parse(decodeText(bytes));
    });
  }

  admits(scope: Scope, file: string): boolean {
    const link = waitingLink(this.workspace, this.approvals, scope, file);
    // A linked folder may lack the file, and then there is nothing to approve.
    if (link && fs.existsSync(file)) this.findings.waiting.push(link);
    return !link;
  }

  attempt<T>(file: string, work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      this.report(file, messageOf(error));
      return undefined;
    }
  }

  report(file: string, message: string): void {
    this.findings.problems.push({ file, message });
  }
}
