import { addMemory, importMemory } from '../../workspace/memory/edit.ts';
import { loadMemory } from '../../workspace/memory/load.ts';
import { shortPath } from '../../workspace/scopes/workspace.ts';
import type { Invocation } from '../command.ts';
import { note, printResult } from '../output.ts';
import { exitCodeFor, noteFindings } from './findings.ts';
import { destinationOf, type ScopeOption, workspaceOf } from './scope.ts';

export function show(call: Invocation): number {
  const workspace = workspaceOf(call);
  const { files: _watched, ...memory } = loadMemory(workspace);
  if (memory.text !== '' || call.globals.format === 'json') printResult(call, memory, ({ text }) => text);
  else note(call, 'There is no memory yet. Add some with `reliant memory add TEXT`.');
  noteFindings(call, workspace, memory);
  return exitCodeFor(memory);
}

export async function add(call: Invocation<ScopeOption>): Promise<void> {
  const { workspace, scope } = destinationOf(call);
  const change = await addMemory(workspace, scope, call.args.join(' '));
  printResult(call, change, ({ file, added }) => `${added ? 'Added to' : 'Already in'} ${shortPath(workspace, file)}`);
}

export async function copyIn(call: Invocation<ScopeOption>): Promise<void> {
  const { workspace, scope } = destinationOf(call);
  const imports = await importMemory(workspace, scope, call.args);
  const lines = imports.flatMap(({ from, file, added, notCopied }) => {
    const [source, target] = [from, file].map((each) => shortPath(workspace, each));
    return [
      added ? `Copied ${source} into ${target}` : `${source} has nothing new for ${target}`,
      ...notCopied.map(
        (each) => `  It loads ${shortPath(workspace, each)}, which was not copied. To import that, name it.`,
      ),
    ];
  });
  printResult(call, { imports }, () => lines.join('\n'));
}
