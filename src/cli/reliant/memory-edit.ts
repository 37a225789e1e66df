import { addMemory, importMemory } from '../../workspace/memory/edit.ts';
import { shortPath } from '../../workspace/scopes/workspace.ts';
import type { Invocation } from '../command.ts';
import { printResult } from '../output.ts';
import { destinationOf, type ScopeOption } from './scope.ts';

export async function add(call: Invocation<ScopeOption>): Promise<void> {
  const { workspace, scope } = destinationOf(call);
  const change = await addMemory(workspace, scope, call.args.join(' '));
  printResult(call, change, ({ file, added }) => `${added ? 'Added to' : 'Already in'} ${shortPath(workspace, file)}`);
}

export async function copyIn(call: Invocation<ScopeOption>): Promise<void> {
  const { workspace, scope } = destinationOf(call);
  const imports = await importMemory(workspace, scope, call.args);
  const lines = imports.map(({ from, file, added }) => {
    const [source, target] = [from, file].map((each) => shortPath(workspace, each));
    return added ? `Copied ${source} into ${target}` : `${source} has nothing new for ${target}`;
  });
  printResult(call, { imports }, () => lines.join('\n'));
}
