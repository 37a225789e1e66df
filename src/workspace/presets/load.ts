import path from 'node:path';
import { UserError } from '../../base/errors.ts';
import { approvalsFile, isApproved, pinOf, type Waiting } from '../scopes/approvals.ts';
import { type Findings, ScopeReader } from '../scopes/read.ts';
import { type Scope, scopePath, type Workspace } from '../scopes/workspace.ts';
import { BUILT_IN_PRESETS } from './built-in.ts';
import { parsePreset, type PresetDefinition } from './parse.ts';

/** Lowest priority first: unlike a server, the user's own preset wins over the team's. */
const PRESET_SCOPES: Scope[] = ['project', 'global', 'local'];
const EXTENSION = /\.ya?ml$/i;

export interface Preset extends PresetDefinition {
  scope: Scope | 'built-in';
  file?: string;
  /** The presets of this name that it hides, highest first. */
  shadows: Preset[];
}

export interface PresetList extends Findings {
  /** The winner of each name, by name. */
  presets: Preset[];
  /** A change in or to any of these, which need not exist yet, may change the list. */
  files: string[];
}

export function presetApproval(scope: Scope, file: string, { name, params }: PresetDefinition): Waiting {
  const details = Object.entries(params).map(([key, value]) => `${key} ${JSON.stringify(value)}`);
  return {
    kind: 'preset',
    scope,
    name,
    file,
    details: ['replaces your preset of that name', ...details],
    pin: pinOf(params),
  };
}

export function listPresets(workspace: Workspace): PresetList {
  const reader = new ScopeReader(workspace);
  const winners = new Map<string, Preset>(
    BUILT_IN_PRESETS.map((preset) => [preset.name, { ...preset, scope: 'built-in', shadows: [] }]),
  );
  const files = [approvalsFile(workspace)];
  for (const scope of PRESET_SCOPES.filter((each) => workspace.scopes.includes(each))) {
    const folder = scopePath(workspace, scope, 'presets');
    files.push(folder);
    for (const entry of reader.list(scope, folder).filter(({ name }) => EXTENSION.test(name))) {
      const [name, file] = [entry.name.replace(EXTENSION, ''), path.join(folder, entry.name)];
      const preset = reader.read(scope, file, (text) => parsePreset(name, text, (each) => reader.warn(file, each)));
      if (!preset) continue;
      // A new name only narrows what a user gets without a preset, but a known name could be given more rights.
      const [below, approval] = [winners.get(name), presetApproval(scope, file, preset)];
      if (below && !isApproved(reader.approvals, approval)) reader.findings.waiting.push(approval);
      else
        winners.set(name, {
          ...preset,
          scope,
          file,
          shadows: below ? [{ ...below, shadows: [] }, ...below.shadows] : [],
        });
    }
  }
  return { presets: [...winners.keys()].sort().map((name) => winners.get(name)!), files, ...reader.findings };
}

/** A broken preset may have been meant to restrict an agent, so no other of its name stands in for it. */
export function findPreset({ presets, problems }: PresetList, name: string): Preset {
  const broken = problems.find(({ file, warning }) => !warning && path.basename(file).replace(EXTENSION, '') === name);
  if (broken) throw new UserError(`${broken.file}: ${broken.message}`);
  const preset = presets.find((each) => each.name === name);
  if (preset) return preset;
  throw new UserError(`There is no preset "${name}". Choose from: ${presets.map((each) => each.name).join(', ')}.`);
}
