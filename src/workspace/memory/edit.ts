import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../../base/errors.ts';
import { linkHazard } from '../scopes/approvals.ts';
import { type Edit, editFiles, readSource, type Source } from '../scopes/edit.ts';
import { realPathOf, type Scope, type Workspace } from '../scopes/workspace.ts';
import { memoryFile } from './load.ts';

const OTHER_AGENTS_MEMORY: Record<Scope, string[]> = {
  global: ['.claude/CLAUDE.md', '.codex/AGENTS.md'],
  project: ['CLAUDE.md', '.claude/CLAUDE.md', 'AGENTS.md'],
  local: ['CLAUDE.local.md'],
};

export interface MemoryChange {
  scope: Scope;
  file: string;
  /** False when the text was there already. */
  added: boolean;
}

function append(edit: Edit, scope: Scope, addition: string): MemoryChange {
  const file = memoryFile(edit.workspace, scope);
  const lines = addition.replace(/\r\n?/g, '\n').trim();
  let added = false;
  edit.update(scope, file, (text) => {
    if (lines === '' || `\n${text.replaceAll('\r\n', '\n').trim()}\n`.includes(`\n${lines}\n`)) return text;
    added = true;
    const continuesList = /^[-*] /.test(lines) && /^[-*] /.test(text.trimEnd().split('\n').at(-1)!);
    const gap =
      text === '' || text.endsWith('\n\n') ? '' : (text.endsWith('\n') ? '' : '\n') + (continuesList ? '' : '\n');
    return `${text}${gap}${lines}\n`;
  });
  return { scope, file, added };
}

export async function addMemory(workspace: Workspace, scope: Scope, text: string): Promise<MemoryChange> {
  if (text.trim() === '') throw new UserError('There is nothing to add. Give the text to remember.');
  return editFiles(workspace, (edit) => append(edit, scope, text));
}

/** Other agents' memory files of the scope; for a scope that has none, the project's. */
function findOthersMemory(workspace: Workspace, scope: Scope): { scope: Scope; file: string }[] {
  const present = (from: Scope) =>
    OTHER_AGENTS_MEMORY[from]
      .map((name) => ({ scope: from, file: path.join(from === 'global' ? workspace.home : workspace.root, name) }))
      .filter(({ file }) => fs.existsSync(file));
  const found = scope === 'local' && present(scope).length === 0 ? present('project') : present(scope);
  if (found.length > 0) return found;
  throw new UserError(`Found none of ${OTHER_AGENTS_MEMORY[scope].join(', ')}. Name the file to import.`);
}

/** What `init` has put into an agent's file is no memory of the user's. */
const OUR_GUIDANCE = /<!-- (reliary|reliant):start -->.*?<!-- \1:end -->/gs;

/** The files that a text has Claude Code load, as `@docs/style.md`. In our memory that is plain text. */
function filesLoadedBy(text: string, from: string, home: string): string[] {
  const names = text.replace(/```[^]*?```|`[^`\n]*`/g, '').match(/(?<=(?:^|\s)@)\S*[\w-]/g) ?? [];
  const files = names.map((name) =>
    path.resolve(
      path.dirname(from),
      name.replace(/^~(?=\/)/, () => home),
    ),
  );
  return [...new Set(files)].filter((file) => fs.existsSync(file) && fs.statSync(file).isFile());
}

/** Copies in the named files, or else those of other agents. The originals stay. What they load may be private, so it is only named. */
export function importMemory(workspace: Workspace, scope: Scope, named: string[]) {
  // A file that the user names is the user's own choice, wherever it lies.
  const chosen = named.map((name) => ({ scope: 'global' as Scope, file: path.resolve(workspace.cwd, name) }));
  return editFiles(workspace, (edit) => {
    const sources = chosen.length > 0 ? chosen : findOthersMemory(workspace, scope);
    return sources.map((source) => {
      if (!fs.existsSync(source.file)) throw new UserError(`There is no file ${source.file}.`);
      const hazard = source.scope !== 'global' && linkHazard(workspace.root, source.file, realPathOf(source.file));
      if (hazard) throw new UserError(`${source.file} ${hazard}. To import it all the same, name it.`);
      const { text } = edit.read(source.scope, source.file);
      if (/[\0\uFFFD]/.test(text)) throw new UserError(`${source.file} is not UTF-8 text. Save it as UTF-8 first.`);
      const notCopied = filesLoadedBy(text, source.file, workspace.home).filter(
        (file) => !sources.some((each) => each.file === file),
      );
      return { from: source.file, notCopied, ...append(edit, scope, text.replace(OUR_GUIDANCE, '')) };
    });
  });
}

export function readMemorySource(workspace: Workspace, scope: Scope): Source {
  return readSource(workspace, scope, memoryFile(workspace, scope));
}

/** Replaces a scope's memory, unless the file is no longer at `revision`. */
export function saveMemory(workspace: Workspace, scope: Scope, text: string, revision: string): Promise<Source> {
  return editFiles(workspace, (edit) => edit.save(scope, memoryFile(workspace, scope), text, revision));
}
