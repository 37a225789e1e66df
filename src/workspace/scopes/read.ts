import fs from 'node:fs';
import { isMissing, messageOf, UserError } from '../../base/errors.ts';
import { decodeText } from '../../base/text.ts';
import { type Approvals, readApprovals, type Waiting, waitingLink } from './approvals.ts';
import { undoInterruptedEdits } from '../../base/journal.ts';
import { journalFolder, type Problem, type Scope, type Workspace } from './workspace.ts';

const MAX_FILE_MEGABYTES = 8;

/** What a load could not use. */
export interface Findings {
  problems: Problem[];
  waiting: Waiting[];
}

/** A file's bytes, or undefined when there is none. A pipe or a device would never end, so it is refused. */
export function readBounded(file: string, megabytes = MAX_FILE_MEGABYTES): Buffer | undefined {
  try {
    const stats = fs.statSync(file);
    if (!stats.isFile()) throw new UserError(`${file} is not a regular file.`);
    if (stats.size > megabytes * 2 ** 20) {
      throw new UserError(`${file} is larger than the limit of ${megabytes} MB. Split or shorten it.`);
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
    undoInterruptedEdits(journalFolder(workspace), workspace.env);
    this.workspace = workspace;
    this.approvals = readApprovals(workspace);
  }

  /** Undefined for a file that is absent, waiting or bad. */
  read<T>(scope: Scope, file: string, parse: (text: string) => T): T | undefined {
    return this.attempt(file, () => {
      if (!this.admits(scope, file)) return undefined;
      const text = this.text(file);
      return text === undefined ? undefined : parse(text);
    });
  }

  /** The text of a file that has been admitted, with plain line feeds. */
  text(file: string): string | undefined {
    const bytes = readBounded(file);
    const text = bytes && decodeText(bytes).replace(/\r\n?/g, '\n');
    if (text?.includes('\0')) throw new UserError('It is not UTF-8 text. Save it as UTF-8.');
    if (text?.includes('\uFFFD')) this.warn(file, 'Some characters are unreadable. Save it as UTF-8.');
    return text;
  }

  /** What a folder holds, by name. It is empty when the folder is absent, waiting or unreadable. */
  list(scope: Scope, folder: string): fs.Dirent[] {
    const entries = this.attempt(folder, () =>
      fs.existsSync(folder) && this.admits(scope, folder) ? fs.readdirSync(folder, { withFileTypes: true }) : [],
    );
    return (entries ?? []).filter(({ name }) => !name.startsWith('.')).sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  admits(scope: Scope, file: string): boolean {
    const link = waitingLink(this.workspace, this.approvals, scope, file);
    if (link && !this.findings.waiting.some((each) => each.file === link.file)) this.findings.waiting.push(link);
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

  warn(file: string, message: string): void {
    this.findings.problems.push({ file, message, warning: true });
  }
}
