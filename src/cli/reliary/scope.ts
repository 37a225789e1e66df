import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../../base/errors.ts';
import { type Project, projectPath } from '../../code/sync/project-path.ts';
import type { Invocation } from '../command.ts';
import { type PathOption, startOf } from './snapshot.ts';

/** For a command whose argument, or else `--path`, both picks the project and narrows it to a folder or a file. */
export function scoped<Options extends PathOption>(call: Invocation<Options>) {
  const { path: option } = call.options;
  const given = call.args.length > 0 ? path.resolve(call.cwd, option ?? '.', call.args[0]) : option;
  const place = startOf(call, given);
  if (!fs.existsSync(place))
    throw new UserError(`${place} does not exist. Give a project, or a folder or file in one.`);
  return {
    inProject: { ...call, options: { ...call.options, path: given } },
    scopeIn: (project: Project): string => (given === undefined ? '' : projectPath(project, place)),
  };
}
