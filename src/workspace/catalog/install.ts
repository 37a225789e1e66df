import path from 'node:path';
import { EXIT_NEEDS_DECISION, UserError } from '../../base/errors.ts';
import { writeSetting } from '../config/edit.ts';
import { type Edit, editFiles } from '../scopes/edit.ts';
import type { Scope, Workspace } from '../scopes/workspace.ts';
import { ServerEditor } from '../servers/editor.ts';
import { checkEntry, type ServerEntry } from '../servers/entry.ts';
import { serversFile } from '../servers/load.ts';
import { mergeEntries } from '../servers/merge.ts';
import { managedSkillFolder } from '../skills/edit.ts';
import { listSkills } from '../skills/load.ts';
import { normalizeSkillPath, parseSkill, SKILL_FILE } from '../skills/parse.ts';
import type { BundledSkill, Need } from './entries.ts';
import { findCatalogEntry, listCatalog } from './list.ts';

export type ConflictPolicy = 'skip' | 'overwrite' | 'prompt';

export interface InstallRequest {
  /** Of a catalog entry: nothing else can be installed. */
  name: string;
  scope: Scope;
  onConflict: ConflictPolicy;
  /** The user's answers to `InstallConflicts`, by id. */
  overwrite?: Record<string, boolean>;
  /** Values for the server's variables. A secret among them is never written to the project scope. */
  env?: Record<string, string>;
  /** Use this scope for later installs. */
  remember?: boolean;
}

/** The server, or one of its skills. */
export interface Part {
  id: string;
  kind: 'server' | 'skill';
  name: string;
  file: string;
}

export interface InstallSummary {
  name: string;
  scope: Scope;
  parts: (Part & { outcome: 'installed' | 'overwritten' | 'unchanged' | 'skipped'; shadowedBy?: string })[];
  /** The variables whose values went to the local scope, to keep them out of git. */
  keptLocal: string[];
  /** What is still missing before the server works. */
  needs: Need[];
}

/** Under the `prompt` policy, before anything is written: ask about each, then install again with `overwrite`. */
export class InstallConflicts extends UserError {
  readonly conflicts: Part[];

  constructor(conflicts: Part[]) {
    const names = conflicts.map(({ id }) => `the ${id}`).join(' and ');
    super(`This would replace ${names}. Choose with --on-conflict skip or overwrite.`, EXIT_NEEDS_DECISION);
    this.conflicts = conflicts;
  }
}

interface Step {
  part: Part;
  found: 'absent' | 'same' | 'different';
  write(): void;
}

function serverStep(
  edit: Edit,
  { name, scope, env }: InstallRequest,
  recommended: ServerEntry,
  keptLocal: string[],
): Step {
  const servers = new ServerEditor(edit);
  const withEnv = (base: ServerEntry, more: unknown) => (more ? mergeEntries(base, checkEntry({ env: more })) : base);
  // Variables that the user gave an earlier install do not make it another server, and they stay.
  const earlier = withEnv(recommended, !servers.layer(scope, name)?.waiting && servers.read(scope, name).entry.env);
  const found = servers.compare(scope, name, earlier);
  const entry = withEnv(found === 'same' ? earlier : recommended, env);
  return {
    part: { id: `server ${name}`, kind: 'server', name, file: serversFile(edit.workspace, scope) },
    found: found === 'same' && env ? 'absent' : found,
    write() {
      keptLocal.push(...servers.save(scope, name, entry).keptLocal);
      servers.flush();
    },
  };
}

function skillStep(edit: Edit, scope: Scope, { name, files }: BundledSkill): Step {
  parseSkill(name, files[SKILL_FILE]);
  const folder = managedSkillFolder(edit.workspace, scope, name);
  const targets = Object.entries(files).map(([relative, text]) => {
    const file = path.join(folder, normalizeSkillPath(relative));
    const present = edit.read(scope, file);
    const found =
      present.revision === 'absent' ? 'absent' : present.text.replaceAll('\r\n', '\n') === text ? 'same' : 'different';
    return { file, text, found } as const;
  });
  return {
    part: { id: `skill ${name}`, kind: 'skill', name, file: path.join(folder, SKILL_FILE) },
    found: (['different', 'absent'] as const).find((state) => targets.some(({ found }) => found === state)) ?? 'same',
    write() {
      for (const { file, text, found } of targets) if (found !== 'same') edit.replace(scope, file, Buffer.from(text));
    },
  };
}

function carryOut(steps: Step[], { onConflict, overwrite = {} }: InstallRequest): InstallSummary['parts'] {
  const open = steps.filter(({ part, found }) => found === 'different' && overwrite[part.id] === undefined);
  if (onConflict === 'prompt' && open.length > 0) throw new InstallConflicts(open.map(({ part }) => part));
  return steps.map(({ part, found, write }) => {
    if (found === 'different' && !(overwrite[part.id] ?? onConflict === 'overwrite'))
      return { ...part, outcome: 'skipped' };
    write();
    return { ...part, outcome: ({ absent: 'installed', same: 'unchanged', different: 'overwritten' } as const)[found] };
  });
}

/** Validates, writes the server, then its skills, lists the skills anew and sums up. All is written, or nothing. */
export async function installServer(workspace: Workspace, request: InstallRequest): Promise<InstallSummary> {
  const { scope } = request;
  const { name, entry, skills = [] } = findCatalogEntry(request.name);
  const keptLocal: string[] = [];

  const written = await editFiles(workspace, (edit) => {
    const steps = [
      serverStep(edit, { ...request, name }, entry, keptLocal),
      ...skills.map((skill) => skillStep(edit, scope, skill)),
    ];
    const parts = carryOut(steps, request);
    if (request.remember) writeSetting(edit, 'global', 'mcp.installScope', scope);
    return parts;
  });

  const winners = listSkills(workspace).skills;
  const parts = written.map((part) => {
    const winner = winners.find(({ shadows }) => shadows.some(({ file }) => file === part.file));
    return { ...part, shadowedBy: winner?.file };
  });
  const { needs } = listCatalog(workspace).find((item) => item.name === name)!;
  return { name, scope, parts, keptLocal, needs: needs.filter(({ met }) => !met) };
}
