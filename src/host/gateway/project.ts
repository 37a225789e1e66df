// Editors start the gateway in the home folder or in `/`, so a client's project is the one that the client names.
import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../../base/errors.ts';
import { foldersOfRoots } from '../../base/mcp-roots.ts';
import { isInside } from '../../base/paths.ts';
import { within } from '../../base/time.ts';
import { findWorkspace, hasProject, isMarkedAsProject, realPathOf } from '../../workspace/scopes/workspace.ts';
import type { Origin } from '../wire/greeting.ts';
import type { Tool } from '../wire/mcp.ts';
import type { Fields } from '../wire/rpc.ts';
import type { View } from './view.ts';

/** A request waits this long for roots that a client has promised. Later ones still count. */
const PATIENCE_MS = 3000;

const foldersIn = ({ roots }: Fields): string[] => foldersOfRoots(Array.isArray(roots) ? roots : []);

/** Where the gateway was started, if that is a project within the roots or no root is one. Else the first that is. */
function folderAmong(answer: Fields, { cwd, env }: Origin): string {
  const isInProject = (folder: string) => hasProject(findWorkspace(folder, env));
  const roots = foldersIn(answer);
  if (isInProject(cwd) && roots.some((root) => isInside(root, realPathOf(cwd)))) return cwd;
  return roots.find(isInProject) ?? cwd;
}

/** Keeps a view in the project of its client's roots. */
export class Roots {
  readonly #view: View;
  #isKnown = false;
  #asked = 0;
  #pending: Promise<unknown> | undefined;

  constructor(view: View) {
    this.#view = view;
  }

  forget(): void {
    this.#isKnown = false;
  }

  /** Asks unless they are known. Gives what a request must wait for, if anything. */
  learn(ask: (method: string, params: Fields) => Promise<Fields>): Promise<unknown> | undefined {
    if (this.#isKnown) return this.#pending;
    this.#isKnown = true;
    const turn = ++this.#asked;
    const answered = ask('roots/list', {}).then((answer) => {
      if (turn === this.#asked) this.take(answer);
    });
    return (this.#pending = within(PATIENCE_MS, answered).then(() => {
      if (turn === this.#asked) this.#pending = undefined;
    }));
  }

  take(answer: Fields): void {
    this.#view.moveTo(folderAmong(answer, this.#view.options));
  }
}

/** For a client that was started outside any project and has no roots, as Cline's extension: its model knows the folder. */
export const PROJECT_TOOL: Tool = {
  name: 'use_project',
  description: "Call this first, with the folder that you work in, to get that project's memory, skills and tools.",
  inputSchema: {
    type: 'object',
    properties: { path: { type: 'string', description: 'An absolute path' } },
    required: ['path'],
  },
};

/** Servers get access to the project, so a model can name only a folder that is plainly one. */
export function useProject(view: View, folder = ''): string {
  const workspace = path.isAbsolute(folder) && fs.existsSync(folder) && findWorkspace(folder, view.options.env);
  if (!workspace || !hasProject(workspace) || !isMarkedAsProject(workspace.root)) {
    throw new UserError('Give the absolute path of a project: a folder that has .git, .reliant or reliant.md.');
  }
  view.moveTo(workspace.root);
  return [`The project is ${workspace.root}.`, ...view.notices, view.lateMemory].filter(Boolean).join('\n\n');
}
