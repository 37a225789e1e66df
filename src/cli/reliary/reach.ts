import fs from 'node:fs';
import path from 'node:path';
import { collectSooner } from '../../base/engine.ts';
import { DEFAULT_DEAD_LIMIT, findDeadCode } from '../../code/change/dead/dead.ts';
import type { DependentsRequest } from '../../code/change/impact/dependents.ts';
import { findImpact, findRisk } from '../../code/change/impact/impact.ts';
import type { Shell } from '../../code/change/test-plan/commands.ts';
import { planTests } from '../../code/change/test-plan/plan.ts';
import type { SubjectRequest } from '../../code/query/subject.ts';
import { renderDeadCode } from '../../code/report/dead.ts';
import { renderImpact, renderRisk } from '../../code/report/impact.ts';
import { asFlag } from '../../code/report/sites.ts';
import { renderTestPlan } from '../../code/report/test-plan.ts';
import { projectPath } from '../../code/sync/project-path.ts';
import type { Invocation } from '../command.ts';
import { type PathOption, printAnswer } from './snapshot.ts';

/** A command that names a file or folder needs no `--path` to find the project around it. */
function startingAt<Options extends PathOption>(
  call: Invocation<Options>,
  given: string | undefined,
): Invocation<Options> {
  const isPlace = given !== undefined && fs.existsSync(path.resolve(call.cwd, given));
  return isPlace && call.options.path === undefined ? { ...call, options: { ...call.options, path: given } } : call;
}

const itemsOf = (lists: string[] = []): string[] =>
  lists.flatMap((list) => list.split(',').map((item) => item.trim())).filter(Boolean);

export async function dead(
  call: Invocation<PathOption & { limit?: number; allKinds?: boolean; summary?: boolean }>,
): Promise<void> {
  const { limit = DEFAULT_DEAD_LIMIT, allKinds, summary } = call.options;
  const [scope] = call.args;
  collectSooner();
  await printAnswer(
    startingAt(call, scope),
    (snapshot, project) =>
      findDeadCode(snapshot, { scope: projectPath(project, scope, call.cwd), functionsOnly: !allKinds, limit }),
    (found) => renderDeadCode(found, asFlag, summary ? limit : undefined),
  );
}

export async function impact(
  call: Invocation<PathOption & DependentsRequest & Omit<SubjectRequest, 'name'>>,
): Promise<void> {
  const { args, options, cwd } = call;
  await printAnswer(
    call,
    (snapshot, project) =>
      findImpact(snapshot, { ...options, name: args[0], anchorFile: projectPath(project, options.anchorFile, cwd) }),
    (found) => renderImpact(found, asFlag),
  );
}

export async function risk(call: Invocation<PathOption & DependentsRequest>): Promise<void> {
  const { args, options, cwd } = call;
  await printAnswer(
    startingAt(call, args[0]),
    (snapshot, project) => findRisk(snapshot, projectPath(project, args[0], cwd), options),
    (found) => renderRisk(found, asFlag),
  );
}

export async function testPlan(
  call: Invocation<PathOption & { files?: string[]; symbols?: string[]; diff?: string; shell?: Shell; limit?: number }>,
): Promise<void> {
  const { options, cwd, env } = call;
  await printAnswer(
    call,
    (snapshot, project) => {
      const files = itemsOf(options.files).map((file) => projectPath(project, file, cwd));
      return planTests(
        { root: project.root, env, snapshot },
        { files, symbols: itemsOf(options.symbols), diff: options.diff, cwd, shell: options.shell },
      );
    },
    (plan) => renderTestPlan(plan, asFlag, options.limit),
  );
}
