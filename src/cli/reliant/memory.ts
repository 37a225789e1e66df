import { loadMemory } from '../../workspace/memory/load.ts';
import type { Invocation } from '../command.ts';
import { note, printResult } from '../output.ts';
import { exitCodeFor, noteFindings } from './findings.ts';
import { workspaceOf } from './scope.ts';

export function show(call: Invocation): number {
  const workspace = workspaceOf(call);
  const { files: _watched, ...memory } = loadMemory(workspace);
  if (memory.text !== '' || call.globals.format === 'json') printResult(call, memory, ({ text }) => text);
  else note(call, 'There is no memory yet. Add some with `reliant memory add TEXT`.');
  noteFindings(call, workspace, memory);
  return exitCodeFor(memory);
}
