import path from 'node:path';
import { decodeText } from '../../base/text.ts';
import { closeAnswer, unreadFiles } from '../../code/report/answer.ts';
import type { Snapshot } from '../../code/snapshot.ts';
import { type Project, readProject, type SnapshotUser } from '../../code/sync/projects.ts';
import type { Invocation } from '../command.ts';
import { note, printResult } from '../output.ts';

export interface PathOption {
  path?: string;
}

/** Where the search for a project starts: the given path, else `RELIARY_ROOT`, else the working directory. */
export function startOf({ cwd, env }: Invocation<unknown>, given: string | undefined): string {
  return path.resolve(cwd, given ?? (env.RELIARY_ROOT || '.'));
}

/** A text that is given as the arguments or, with none or `-`, on stdin. */
export async function textOf({ args }: Invocation<unknown>): Promise<string> {
  const given = args.join(' ');
  if (given !== '-' && (args.length > 0 || process.stdin.isTTY)) return given;
  const { buffer } = await import('node:stream/consumers');
  return decodeText(await buffer(process.stdin));
}

/** Runs `use` on a fresh snapshot of the project that `--path` chooses. The snapshot is valid until `use` ends. */
export function withSnapshot<T>(call: Invocation<PathOption>, use: SnapshotUser<T>): Promise<T> {
  return readProject(
    startOf(call, call.options.path),
    { env: call.env, notify: (message) => note(call, message) },
    use,
  );
}

/** Asks one question and prints the answer, as text or as JSON, with the stamp. */
export async function printAnswer<T extends object>(
  call: Invocation<PathOption>,
  ask: (snapshot: Snapshot, project: Project) => T,
  render: (answer: T, snapshot: Snapshot) => string,
): Promise<T> {
  return withSnapshot(call, (snapshot, project) => {
    const answer = ask(snapshot, project);
    const closing = { unread: unreadFiles(snapshot).length, stamp: snapshot.stamp };
    printResult(call, { ...answer, ...closing }, () => closeAnswer(render(answer, snapshot), snapshot));
    return answer;
  });
}
