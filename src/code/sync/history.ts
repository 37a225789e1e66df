// What the last commits said and which files they changed, which tells a ranker where work of some kind is done.
// Reading them takes git a second or more, so they are kept beside the index, and only new ones are read.
import fs from 'node:fs';
import path from 'node:path';
import { type Checkout, checkoutAround } from '../../base/checkout.ts';
import { runGit } from '../../base/process.ts';
import type { Commit } from '../query/rank/history.ts';
import { termKey } from '../scan/keys.ts';
import { termsOf } from '../scan/terms.ts';
import { PolledFiles } from './file-state.ts';
import type { Project } from './project-path.ts';
import { orNothing, SideCache } from './side-cache.ts';

const MAX_COMMITS = 5000;
/** A commit that changes more files is about none of them. */
const MAX_FILES = 20;
const MAX_MESSAGE_LENGTH = 400;

/** Runs git, and gives what it printed. */
type Git = (args: string[], input?: string) => string;

/** The commits that lead to `head`, newest first. Those in `known` are not read again. */
export function readCommits(git: Git, head: string, known: ReadonlyMap<string, Commit>): Commit[] {
  const ids = git(['rev-list', '--no-merges', `--max-count=${MAX_COMMITS}`, head, '--']).match(/\w+/g) ?? [];
  const unread = ids.filter((id) => !known.has(id));
  const options = ['--stdin', '-r', '-z', '--name-only', '--no-renames', '--relative', '--format=%x00%x00%H%x00%B'];
  const log = unread.length === 0 ? '' : git(['diff-tree', ...options], `${unread.join('\n')}\n`);
  const read = new Map<string, Commit>();
  for (const entry of log.split(/\0\0(?=[\da-f]{40,64}\0)/).slice(1)) {
    const [id, message, ...files] = entry.split('\0');
    const paths = files.map((file) => file.replace(/^\n/, '')).filter(Boolean);
    const words = termsOf(message.replace(/^[\w-]+-by:.*/gim, '').slice(0, MAX_MESSAGE_LENGTH));
    if (paths.length <= MAX_FILES) read.set(id, { id, terms: [...new Set(words)].map(termKey), paths });
  }
  return ids.map((id) => known.get(id) ?? read.get(id) ?? { id, terms: [], paths: [] });
}

/** The files that change when `HEAD` comes to mean another commit, or when a shallow clone gets more of them. */
function headFiles({ gitDir, commonDir }: Checkout): PolledFiles {
  const files = new PolledFiles();
  files.add(path.join(gitDir, 'HEAD'));
  const branch = /^ref: (.*)/.exec(fs.readFileSync(path.join(gitDir, 'HEAD'), 'utf8'))?.[1] ?? 'HEAD';
  for (const name of [branch, 'packed-refs', 'reftable/tables.list', 'shallow']) files.add(path.join(commonDir, name));
  files.add(path.join(gitDir, 'reftable/tables.list'));
  return files;
}

function load({ root, env }: Project, checkout: Checkout): Commit[] {
  const shallow = orNothing(() => fs.readFileSync(path.join(checkout.commonDir, 'shallow'), 'utf8')) ?? '';
  const cache = new SideCache<Commit[]>(root, env, 'history.json', `${termKey(shallow)}`);
  const known = new Map(cache.read()?.map((each) => [each.id, each]));
  // A hook's variables may name another repository, and a partial clone must not fetch what it lacks.
  const gitEnv = {
    ...env,
    GIT_DIR: undefined,
    GIT_WORK_TREE: undefined,
    GIT_NO_LAZY_FETCH: '1',
    GIT_ALLOW_PROTOCOL: '',
  };
  const git: Git = (args, input) => {
    const { status, stdout } = runGit(root, args, { env: gitEnv, input });
    if (status !== 0) throw new Error(`git ${args[0]} failed`);
    return stdout.toString();
  };
  const commits = readCommits(git, 'HEAD', known);
  if (commits.some(({ id }) => !known.has(id))) cache.write(commits);
  return commits;
}

let last: { root: string; files: PolledFiles; commits: Commit[] } | undefined;

/** The same list for as long as `HEAD` stays. It is empty where there is no git or no commit. */
export function historyOf(project: Project): Commit[] {
  if (last?.root === project.root && !last.files.haveChanged()) return last.commits;
  const checkout = checkoutAround(project.root);
  const files = checkout && orNothing(() => headFiles(checkout));
  if (!files) return [];
  last = { root: project.root, files, commits: orNothing(() => load(project, checkout)) ?? [] };
  return last.commits;
}
