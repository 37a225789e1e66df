import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../../base/errors.ts';
import { isHeldOpen, onceReleased } from '../../base/held-open.ts';
import { cacheHome, dataHome, type Env } from '../../base/paths.ts';
import { indexFile, stateFolder } from '../../workspace/project.ts';
import { removeIfEmpty } from '../../base/journal.ts';
import { realPathOf } from '../../workspace/scopes/workspace.ts';
import { forgetTrust, reliaryHome } from '../../workspace/trust.ts';
import type { Invocation } from '../command.ts';
import { requireConsent } from '../confirm.ts';
import { note, printResult } from '../output.ts';
import { upkeepRoot } from './project-root.ts';

function entriesIn(folder: string, kept: string[]): string[] {
  const names = fs.existsSync(folder) ? fs.readdirSync(folder).sort() : [];
  return names.filter((name) => !kept.includes(name)).map((name) => path.join(folder, name));
}

function projectState(root: string, env: Env): string[] {
  const folder = stateFolder(root);
  if (fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new UserError(`${folder} is a link or a file, not a folder, so nothing was removed. Remove it yourself.`);
  }
  const settings = fs.existsSync(path.join(folder, 'config.json')) ? ['config.json', '.gitignore'] : [];
  // In a home folder that is a project too, the user's list of trusted projects lies here.
  return entriesIn(folder, folder === realPathOf(reliaryHome(env)) ? [...settings, 'projects'] : settings);
}

/** What `init` has done is no cache: `uninstall` needs it. */
function userState(env: Env): string[] {
  return [
    ...entriesIn(reliaryHome(env), ['config.json']),
    ...entriesIn(path.join(cacheHome(env), 'reliary'), []),
    ...entriesIn(path.join(dataHome(env), 'reliary'), ['agents.json']),
  ];
}

async function remove(place: string): Promise<void> {
  try {
    await onceReleased(() => fs.rmSync(place, { recursive: true, force: true }));
  } catch (error) {
    if (!isHeldOpen(error)) throw error;
    throw new UserError(`${place} is open in another program, or protected. Close that program, and try again.`);
  }
}

export async function clean(call: Invocation<{ global?: boolean; all?: boolean }>): Promise<void> {
  const { options, env } = call;
  const root = options.all || !options.global ? upkeepRoot(call, call.cwd) : undefined;
  const removed = [...(root ? projectState(root, env) : []), ...(options.all || options.global ? userState(env) : [])];
  if (removed.length > 0) {
    if (!call.globals.yes) note(call, removed.join('\n'));
    await requireConsent(call, 'Remove these? Your settings stay.');
    // The index is the likeliest to be held open, and then nothing else has gone yet.
    if (root) await remove(indexFile(root));
    for (const place of removed) await remove(place);
  }
  if (root && removed.length > 0) {
    forgetTrust(root, env);
    removeIfEmpty(stateFolder(root));
  }
  printResult(
    call,
    { removed },
    () => removed.map((place) => `Removed ${place}`).join('\n') || 'There is nothing to clean.',
  );
}
