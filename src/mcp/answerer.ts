import fs from 'node:fs';
import path from 'node:path';
import { messageOf, UserError } from '../base/errors.ts';
import { type Env, isInside } from '../base/paths.ts';
import { closeAnswer } from '../code/report/answer.ts';
import { Projects } from '../code/sync/projects.ts';
import { isLogged, logActivity } from '../workspace/activity-log.ts';
import { findProject, realFolder } from '../workspace/project.ts';
import { rehearseQuestions } from './rehearsal.ts';
import type { CodeTool } from './tool.ts';

/** Chooses the project for each tool call and answers from a fresh snapshot of it. */
export class Answerer {
  readonly #cwd: string;
  readonly #env: Env;
  readonly #projects: Projects;
  /** `RELIARY_ROOT`, as an absolute path. */
  readonly #givenRoot: string | undefined;
  readonly #logsCalls: boolean;
  /** What has happened since the last answer that the agent should hear of. */
  readonly #notices: string[] = [];
  #wasAsked = false;

  constructor(cwd: string, env: Env) {
    this.#cwd = cwd;
    this.#env = env;
    this.#givenRoot = env.RELIARY_ROOT ? path.resolve(cwd, env.RELIARY_ROOT) : undefined;
    this.#logsCalls = isLogged(env, 'debug');
    const notify = (message: string) => {
      this.#notices.push(message);
      logActivity(env, 'info', message);
    };
    this.#projects = new Projects({ env, isLongLived: true, notify });
  }

  /** Whether the client's roots have a say in the project for this `path` argument. */
  needsRoots(given: string | undefined): boolean {
    return this.#givenRoot === undefined && !(given !== undefined && path.isAbsolute(given));
  }

  /** `RELIARY_ROOT`, else the first of the client's roots that has an index, else the working directory. */
  #defaultPlace(roots: string[]): string {
    if (this.#givenRoot !== undefined) return this.#givenRoot;
    const indexed = roots.find((root) => findProject(root, this.#env));
    if (indexed) return indexed;
    // A working directory outside all roots is not what the client is asking about.
    return roots.length === 0 || roots.some((root) => isInside(root, this.#cwd)) ? this.#cwd : roots[0];
  }

  #placeOf(given: string | undefined, roots: string[], mayBeNoPlace = false): string {
    const base = this.#defaultPlace(roots);
    if (given === undefined) return base;
    const place = path.resolve(base, given);
    if (fs.existsSync(place)) return place;
    // Answers give paths from the project's root, wherever the server was started.
    const fromRoot = path.resolve(findProject(realFolder(base), this.#env)?.root ?? base, given);
    if (fs.existsSync(fromRoot)) return fromRoot;
    if (mayBeNoPlace && !path.isAbsolute(given)) return base;
    throw new UserError(`Bad argument \`path\`: ${place} does not exist. Give a project's folder, or leave it out.`);
  }

  async answer(tool: CodeTool, args: { path?: string }, roots: string[]): Promise<string> {
    this.#wasAsked = true;
    if (this.#logsCalls) logActivity(this.#env, 'debug', `${tool.name} was called`);
    try {
      return await this.#projects.read(
        this.#placeOf(args.path, roots, tool.takesAnyPath?.(args)),
        (snapshot, project) => closeAnswer(tool.answer(args, snapshot, project), snapshot, this.#notices.splice(0)),
      );
    } catch (error) {
      logActivity(this.#env, error instanceof UserError ? 'warn' : 'error', `${tool.name}: ${messageOf(error)}`);
      throw error;
    }
  }

  /** Sweeps the likeliest project before the first question. Any fault comes up again with that question. */
  prepare(): void {
    logActivity(this.#env, 'info', `The server has started in ${this.#cwd}.`);
    this.#projects
      .read(this.#defaultPlace([]), (snapshot, project) => rehearseQuestions(snapshot, project, () => !this.#wasAsked))
      .catch(() => {});
  }
}
