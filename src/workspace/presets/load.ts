import fs from 'node:fs';
import path from 'node:path';
import { EXIT_ERROR, EXIT_NEEDS_DECISION, UserError } from '../../base/errors.ts';
import { isInside } from '../../base/paths.ts';
import { approvalsFile, isApproved, pinOf, type Waiting, waitingNotice } from '../scopes/approvals.ts';
import { type Findings, ScopeReader } from '../scopes/read.ts';
import { type Scope, scopePath, type Workspace } from '../scopes/workspace.ts';
import { BUILT_IN_PRESETS } from './built-in.ts';
import { parsePreset, type PresetDefinition } from './parse.ts';
import { isNoWider } from './tools.ts';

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
  /** The names that cannot be used, as a file that is broken or waits may have been meant to restrict them. */
  refusals: Record<string, { message: string; exitCode: number } | undefined>;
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

/** Why a file or a folder gave nothing, if that is known. */
function obstacleAt({ findings }: ScopeReader, place: string) {
  const link = findings.waiting.find(({ kind, file }) => kind === 'link' && isInside(file, place));
  if (link) return { message: waitingNotice([link]), exitCode: EXIT_NEEDS_DECISION };
  const problem = findings.problems.find(({ file, warning }) => file === place && !warning);
  return problem && { message: `${place}: ${problem.message}`, exitCode: EXIT_ERROR };
}

export function listPresets(workspace: Workspace): PresetList {
  const reader = new ScopeReader(workspace);
  const winners = new Map<string, Preset>(
    BUILT_IN_PRESETS.map((preset) => [preset.name, { ...preset, scope: 'built-in', shadows: [] }]),
  );
  const refusals: PresetList['refusals'] = Object.create(null);
  const files = [approvalsFile(workspace)];

  function take(scope: Scope, file: string): void {
    const name = path.basename(file).replace(EXTENSION, '');
    files.push(file);
    const preset = reader.read(scope, file, (text) => parsePreset(name, text));
    if (!preset) {
      if (!obstacleAt(reader, file)) reader.report(file, 'It is a link to a file that does not exist.');
      refusals[name] = obstacleAt(reader, file);
      return;
    }
    // A new name only narrows what a user gets without a preset, but a known name could be given more rights.
    const [below, approval] = [winners.get(name), presetApproval(scope, file, preset)];
    if (below && !isApproved(reader.approvals, approval)) {
      reader.findings.waiting.push(approval);
      if (!isNoWider(below, preset))
        refusals[name] = { message: waitingNotice([approval]), exitCode: EXIT_NEEDS_DECISION };
      return;
    }
    if (refusals[name]?.exitCode === EXIT_NEEDS_DECISION) delete refusals[name];
    winners.set(name, { ...preset, scope, file, shadows: below ? [{ ...below, shadows: [] }, ...below.shadows] : [] });
  }

  for (const scope of PRESET_SCOPES.filter((each) => workspace.scopes.includes(each))) {
    const folder = scopePath(workspace, scope, 'presets');
    files.push(folder);
    for (const { name } of reader.list(scope, folder)) if (EXTENSION.test(name)) take(scope, path.join(folder, name));
    const obstacle = obstacleAt(reader, folder);
    const mayHold = (name: string) =>
      obstacle?.exitCode === EXIT_ERROR ||
      ['yaml', 'yml'].some((end) => fs.existsSync(path.join(folder, `${name}.${end}`)));
    if (obstacle) for (const name of [...winners.keys()].filter(mayHold)) refusals[name] = obstacle;
  }
  const presets = [...winners.keys()].sort().map((name) => winners.get(name)!);
  return { presets, refusals, files, ...reader.findings };
}

export function findPreset({ presets, refusals }: PresetList, name: string): Preset {
  const refusal = refusals[name];
  if (refusal) throw new UserError(refusal.message, refusal.exitCode);
  const preset = presets.find((each) => each.name === name);
  if (preset) return preset;
  throw new UserError(`There is no preset "${name}". Choose from: ${presets.map((each) => each.name).join(', ')}.`);
}
