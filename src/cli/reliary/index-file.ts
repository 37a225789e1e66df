import fs from 'node:fs';
import path from 'node:path';
import { ancestors } from '../../base/paths.ts';
import { Projects } from '../../code/sync/projects.ts';
import { realFolder } from '../../workspace/project.ts';
import type { Invocation } from '../command.ts';
import { note, printResult } from '../output.ts';

export async function reindexFile(call: Invocation): Promise<void> {
  const file = path.resolve(call.cwd, call.args[0]);
  // The file may have been deleted, and its folder with it.
  const folder = fs.statSync(file, { throwIfNoEntry: false })?.isDirectory()
    ? file
    : [...ancestors(path.dirname(file))].find(fs.existsSync)!;
  const projects = new Projects({ env: call.env, notify: (message) => note(call, message) });
  try {
    const { index } = await projects.locate(folder);
    const relative = path
      .relative(index.root, path.join(realFolder(folder), path.relative(folder, file)))
      .replaceAll(path.sep, '/');
    const result = await index.update(relative, (snapshot) => {
      const skipped = snapshot.skipped().find((each) => each.path === relative);
      const absence =
        folder === file ? 'up to date' : fs.existsSync(file) ? 'ignored' : 'not there, so not in the index';
      const state = snapshot.fileAt(relative) ? 'indexed' : skipped ? `skipped (${skipped.reason})` : absence;
      return { path: relative || '.', state, stamp: snapshot.stamp };
    });
    if (!call.globals.quiet) printResult(call, result, () => `${result.path}: ${result.state} [idx:${result.stamp}]`);
  } finally {
    await projects.close();
  }
}
