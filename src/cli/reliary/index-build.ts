import fs from 'node:fs';
import path from 'node:path';
import { homeDir, isInside } from '../../base/paths.ts';
import { renderBuild, renderSkipped } from '../../code/report/build.ts';
import { buildIndex } from '../../code/sync/build.ts';
import { UserError } from '../../base/errors.ts';
import { findProject, noIndexError, realFolder } from '../../workspace/project.ts';
import { readTrust } from '../../workspace/trust.ts';
import type { Invocation } from '../command.ts';
import { requireConsent } from '../confirm.ts';
import { printResult } from '../output.ts';
import { progressBar } from './progress.ts';

async function build(call: Invocation<unknown>, root: string, trusts: boolean): Promise<void> {
  const started = Date.now();
  const bar = progressBar(call);
  const summary = await buildIndex(root, call.env, { trusts, onProgress: bar.update }).finally(bar.clear);
  if (call.globals.quiet && call.globals.format !== 'json' && summary.files > 0) return;
  printResult(call, summary, () => renderBuild(summary, (Date.now() - started) / 1000));
}

export async function trust(call: Invocation): Promise<void> {
  const place = path.resolve(call.cwd, call.args[0] ?? '.');
  const root = realFolder(place);
  if (!fs.statSync(place).isDirectory())
    throw new UserError(`${place} is a file. Give the path of a project's folder.`);
  const home = homeDir(call.env);
  if (root === path.dirname(root) || isInside(root, fs.existsSync(home) ? realFolder(home) : home)) {
    await requireConsent(call, `${root} holds your whole home folder. Index all of it?`);
  }
  await build(call, root, true);
}

export async function index(call: Invocation<{ skipped?: boolean }>): Promise<void> {
  if (call.options.skipped) {
    const { printAnswer } = await import('./snapshot.ts');
    const atPath = { ...call, options: { path: call.args[0] } };
    return void (await printAnswer(
      atPath,
      (snapshot) => ({ skipped: snapshot.skipped() }),
      ({ skipped }) => renderSkipped(skipped),
    ));
  }
  const start = realFolder(path.resolve(call.cwd, call.args[0] ?? (call.env.RELIARY_ROOT || '.')));
  const found = readTrust(start, call.env)?.trusted
    ? { root: start, isNewWorktree: false }
    : findProject(start, call.env);
  if (!found) throw noIndexError(start);
  await build(call, found.root, found.isNewWorktree);
}
