import fs from 'node:fs';
import path from 'node:path';
import { EXIT_NEEDS_DECISION, EXIT_OK, UserError } from '../../base/errors.ts';
import { counted } from '../../base/words.ts';
import { countByReason, sizeOf } from '../../code/report/build.ts';
import type { Snapshot } from '../../code/snapshot.ts';
import { ADAPTERS } from '../../integrations/agents.ts';
import { installedKinds, isDetected } from '../../integrations/wiring/layout.ts';
import { readGain } from '../../shell/gain.ts';
import { indexFile } from '../../workspace/project.ts';
import { findWorkspace } from '../../workspace/scopes/workspace.ts';
import type { Invocation } from '../command.ts';
import { printResult } from '../output.ts';
import { table } from '../table.ts';
import { renderGain } from './shell-read.ts';
import { type PathOption, withSnapshot } from './snapshot.ts';

const MOST_KINDS = 8;
const MOST_SKIPPED = 10;

function describeIndex(snapshot: Snapshot, root: string) {
  const kinds = new Map<string, number>();
  let [files, bytes] = [0, 0];
  for (const file of snapshot.files()) {
    const kind = path.extname(file.path).toLowerCase() || 'no extension';
    kinds.set(kind, (kinds.get(kind) ?? 0) + 1);
    [files, bytes] = [files + 1, bytes + file.size];
  }
  const byExtension = Object.fromEntries([...kinds].sort(([a, many], [b, more]) => more - many || (a < b ? -1 : 1)));
  const indexBytes = fs.statSync(indexFile(root)).size;
  return { root, stamp: snapshot.stamp, files, bytes, indexBytes, byExtension, skipped: snapshot.skipped() };
}

function indexRows(index: ReturnType<typeof describeIndex>, isVerbose: boolean): string[][] {
  const { root, stamp, files, bytes, indexBytes, byExtension, skipped } = index;
  const kinds = Object.entries(byExtension).map(([kind, count]) => `${count} ${kind}`);
  const moreKinds = kinds.length > MOST_KINDS ? [counted(kinds.length - MOST_KINDS, 'more kind')] : [];
  const listed = isVerbose ? skipped : skipped.slice(0, MOST_SKIPPED);
  return [
    ['Project', root],
    ['Index', `${counted(files, 'file')} (${sizeOf(bytes)}) in ${sizeOf(indexBytes)} [idx:${stamp}]`],
    ...(files > 0 ? [['', [...kinds.slice(0, MOST_KINDS), ...moreKinds].join(', ')]] : []),
    ['Skipped', countByReason(skipped) || 'nothing'],
    ...listed.map((file) => ['', `${file.path}: ${file.reason}`]),
    ...(listed.length < skipped.length ? [['', `${skipped.length - listed.length} more: add --verbose`]] : []),
  ];
}

export async function status(call: Invocation<PathOption>): Promise<number> {
  const index = await withSnapshot(call, (snapshot, { root }) => describeIndex(snapshot, root)).catch((error) => {
    if (error instanceof UserError && error.exitCode === EXIT_NEEDS_DECISION) return error;
    throw error;
  });
  const workspace = findWorkspace(call.cwd, call.env);
  const agents = ADAPTERS.filter((agent) => isDetected(agent, workspace)).map((agent) => ({
    id: agent.id,
    title: agent.title,
    installed: installedKinds(agent, workspace, 'reliary'),
  }));
  const savings = readGain(call.env);
  const isMissing = index instanceof Error;
  const agentLines = agents.map(
    ({ title, installed }) => `${title}: ${installed.join(', ') || 'not wired; run `reliary init`'}`,
  );
  printResult(call, { index: isMissing ? null : index, agents, savings }, () =>
    table([
      ...(isMissing ? [['Index', index.message]] : indexRows(index, call.globals.verbose)),
      ...(agents.length > 0 ? agentLines : ['none found']).map((line, row) => [row === 0 ? 'Agents' : '', line]),
      ['Savings', renderGain(savings).split('\n')[0]],
    ]),
  );
  return isMissing ? EXIT_NEEDS_DECISION : EXIT_OK;
}
