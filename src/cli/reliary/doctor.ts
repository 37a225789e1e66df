import fs from 'node:fs';
import path from 'node:path';
import ignore from 'ignore';
import { writeFileAtomic } from '../../base/atomic.ts';
import { EXIT_NEEDS_DECISION, messageOf } from '../../base/errors.ts';
import type { Env } from '../../base/paths.ts';
import { readTextIfPresent } from '../../base/text.ts';
import { counted } from '../../base/words.ts';
import { faultOf } from '../../code/store/database.ts';
import { IndexStore } from '../../code/store/store.ts';
import { buildIndex } from '../../code/sync/build.ts';
import { type Check, checkAgents } from '../../integrations/wiring/health.ts';
import { indexFile, prepareStateFolder, stateFolder } from '../../workspace/project.ts';
import { findWorkspace } from '../../workspace/scopes/workspace.ts';
import { loadSettings } from '../../workspace/settings.ts';
import { readTrust } from '../../workspace/trust.ts';
import { printChecks } from '../checks.ts';
import type { Invocation } from '../command.ts';
import { upkeepRoot } from './project-root.ts';

const FIX = 'Run `reliary doctor --fix`.';
const NO_INDEX: Check = {
  subject: 'Index',
  verdict: 'fault',
  message: 'this folder has no index',
  fix: "Run `reliary trust` in the project's folder.",
};

/** A check that `--fix` can act on. `mend` says what it did. */
type Mendable = Check & { mend?: () => Promise<string> };

function checkSettings(root: string | undefined, env: Env): Check[] {
  try {
    loadSettings(root, env);
    return [];
  } catch (error) {
    return [{ subject: 'Settings', verdict: 'fault', message: messageOf(error) }];
  }
}

function checkIndex(root: string, env: Env): Mendable {
  const record = readTrust(root, env);
  const faulty = (fault: string): Mendable => ({
    subject: 'Index',
    verdict: 'fault',
    message: `the index of ${root} is ${fault}`,
    fix: FIX,
    mend: async () => `rebuilt with ${counted((await buildIndex(root, env)).files, 'file')}`,
  });
  // To trust a project is the user's own decision, and no repair.
  if (!fs.existsSync(indexFile(root))) return record?.trusted ? faulty('missing') : NO_INDEX;
  const store = new IndexStore(indexFile(root), record?.id);
  try {
    store.beginRead();
    store.verify();
    return { subject: 'Index', verdict: 'ok', message: `the index of ${root} is sound` };
  } catch (error) {
    return faulty(faultOf(error) ?? `unreadable (${messageOf(error)})`);
  } finally {
    store.release();
  }
}

function checkIgnoreFile(root: string): Mendable {
  const file = path.join(stateFolder(root), '.gitignore');
  const isLink = fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink();
  const rules = isLink ? undefined : readTextIfPresent(file);
  const subject = '.reliary/.gitignore';
  const matcher = ignore().add(rules ?? '');
  if (['index.sqlite', 'recall/output', 'warrant/scan'].every((name) => matcher.ignores(name))) {
    return { subject, verdict: 'ok', message: 'git ignores the index and saved output' };
  }
  async function mend(): Promise<string> {
    prepareStateFolder(root);
    // Git follows no link here, and one that came with a clone must not steer our write.
    if (isLink) fs.rmSync(file);
    writeFileAtomic(file, `*\n${rules ?? ''}`);
    return 'git now ignores the index and saved output';
  }
  const message = `${rules === undefined ? 'it is missing, so ' : ''}git does not ignore the index and saved output`;
  return { subject, verdict: 'fault', message, fix: FIX, mend };
}

async function mended({ mend, ...check }: Mendable, isWanted?: boolean): Promise<Check> {
  if (!mend || !isWanted) return check;
  try {
    return { subject: check.subject, verdict: 'fixed', message: await mend() };
  } catch (error) {
    return { ...check, fix: messageOf(error) };
  }
}

export async function doctor(call: Invocation<{ fix?: boolean }>): Promise<number> {
  const { cwd, env, options } = call;
  const root = upkeepRoot(call, cwd);
  const index = root === undefined ? NO_INDEX : checkIndex(root, env);
  const checks = checkSettings(root, env);
  checks.push(await mended(index, options.fix));
  if (index !== NO_INDEX) checks.push(await mended(checkIgnoreFile(root!), options.fix));
  checks.push(...(await checkAgents(findWorkspace(cwd, env), 'reliary', options.fix)));
  const exitCode = printChecks(call, checks);
  const faults = checks.filter(({ verdict }) => verdict === 'fault');
  return index === NO_INDEX && faults.length === 1 ? EXIT_NEEDS_DECISION : exitCode;
}
