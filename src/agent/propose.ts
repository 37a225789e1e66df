// Lets a model work on a task without touching the disk, for `reliary fix`.
import type { Env } from '../base/paths.ts';
import { loadConfig } from '../workspace/config/load.ts';
import type { PresetDefinition } from '../workspace/presets/parse.ts';
import { findWorkspace } from '../workspace/scopes/workspace.ts';
import type { Driver, Ending } from './events.ts';
import { Turn, unsavedConversation } from './loop.ts';
import { chooseModel } from './models.ts';
import { type FileEdit, ProjectFiles } from './tools/files.ts';
import { FILE_TOOLS } from './tools/file-tools.ts';
import type { Tool } from './tools/tool.ts';

const FIXER: PresetDefinition = {
  name: 'fix',
  description: '',
  tag: 'agent',
  params: {
    model: { tags: ['moderate'] },
    system_prompt:
      "Make the smallest change that does the task, in the project's own style. You cannot run anything, and nobody will answer a question. End by saying what you changed, or why you could not.",
  },
};

export interface Task extends Omit<Driver, 'approve'> {
  root: string;
  env: Env;
  task: string;
  /** Offered beside view, grep, glob, edit and write. */
  tools?: readonly Tool[];
}

/**
 * The model sees its own edits, but they are only returned. It has no shell, no network and no secret file, and
 * nothing is saved. Throws a `UserError` with exit code 2 when no model is configured.
 */
export async function proposeEdits({ root, env, task, tools = [], ...driver }: Task) {
  const workspace = findWorkspace(root, env);
  const model = chooseModel(loadConfig(workspace), env, FIXER.params.model!.tags).name;
  const files = new ProjectFiles(root, { holdsEdits: true });
  const turn = new Turn(
    { workspace, files, tools: async () => [...FILE_TOOLS, ...tools] },
    { ...driver, approve: async ({ kind }) => kind === 'write' },
  );
  const ending = await turn.run(FIXER, unsavedConversation(task));
  return { ...ending, model, edits: files.heldEdits() } satisfies Ending & { model: string; edits: FileEdit[] };
}
