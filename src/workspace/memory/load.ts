import path from 'node:path';
import { approvalsFile } from '../scopes/approvals.ts';
import { type Findings, ScopeReader } from '../scopes/read.ts';
import { type Scope, scopePath, type Workspace } from '../scopes/workspace.ts';

/** What stands above the memory wherever a model is given it. */
export const MEMORY_HEADING = '# User defined rules, memories, and context';

export interface Memory extends Findings {
  /** Every part, joined in order: what a model is given. */
  text: string;
  /** The files that hold something, lowest scope first. */
  parts: { scope: Scope; file: string; text: string }[];
  /** A change to any of these, which need not exist yet, may change the memory. */
  files: string[];
}

export function memoryFile(workspace: Workspace, scope: Scope): string {
  const folder = scopePath(workspace, scope);
  if (scope === 'global') return path.join(folder, 'reliant.md');
  return path.join(workspace.root, scope === 'local' ? 'reliant.local.md' : 'reliant.md');
}

export function loadMemory(workspace: Workspace): Memory {
  const reader = new ScopeReader(workspace);
  const all = workspace.scopes.map((scope) => {
    const file = memoryFile(workspace, scope);
    return { scope, file, text: reader.read(scope, file, (text) => text.replace(/^\s*\n/, '').trimEnd()) ?? '' };
  });
  const parts = all.filter(({ text }) => text !== '');
  const files = [...all.map(({ file }) => file), approvalsFile(workspace)];
  return { text: parts.map(({ text }) => text).join('\n\n'), parts, files, ...reader.findings };
}
