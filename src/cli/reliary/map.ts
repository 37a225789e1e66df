import path from 'node:path';
import { overviewOf } from '../../code/query/overview.ts';
import { renderMap } from '../../code/report/map/map.ts';
import type { Invocation } from '../command.ts';
import { deliver } from './deliver.ts';
import { scoped } from './scope.ts';
import { type PathOption, withSnapshot } from './snapshot.ts';

export async function mapCommand(call: Invocation<PathOption & { out?: string }>): Promise<void> {
  const { inProject, scopeIn } = scoped(call);
  const text = await withSnapshot(inProject, (snapshot, project) => {
    const scope = scopeIn(project);
    const overview = overviewOf(snapshot, scope);
    if (call.globals.format !== 'json')
      return renderMap(overview, path.posix.join(path.basename(project.root), scope), snapshot.stamp);
    const { tree, ...rest } = overview;
    return `${JSON.stringify({ files: tree.files, bytes: tree.bytes, ...rest, stamp: snapshot.stamp }, null, 2)}\n`;
  });
  deliver(call, text, 'the map');
}
