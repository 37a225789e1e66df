// How long `explore` takes on a running server. Each repository of `locate.json` is checked out at its last task,
// with its history, and asked all its tasks, each once and in turns with CodeGraph, after a warm-up on commit messages.
// On linux, which comes without history, the tasks are sentences and bug reports in `linux-tasks.json`.
// Suite `tasks` says how often the answers are right.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { codegraph, copyOf, isChosen, reliary } from '../code/setup.mjs';
import { gitIn, issuesIn, messageOf } from '../explore/tasks.mjs';
import { median, SCORERS, scratchFolder } from '../measure.mjs';

const WARM_UPS = 20;
const CODEGRAPH_MOST_CHARACTERS = 10_000;
const clones = process.env.RELY_REPOS;
const readJson = (...parts) => JSON.parse(fs.readFileSync(path.join(...parts), 'utf8'));

async function timed(server, tool, query) {
  const started = performance.now();
  const { text, isError } = await server.callTool(tool, { query });
  if (isError) throw new Error(`${tool}: ${text}`);
  return performance.now() - started;
}

function checkOut(git, commit) {
  const root = scratchFolder();
  const objects = path.resolve(git(['rev-parse', '--git-path', 'objects']).toString().trim());
  execFileSync('git', ['init', '--quiet', root]);
  fs.writeFileSync(path.join(root, '.git/objects/info/alternates'), objects);
  // A mirror may lack its largest blobs. Git then fails, but checks out the rest.
  const { stderr } = spawnSync('git', ['checkout', '--quiet', '--force', '--detach', commit], { cwd: root });
  if (!fs.readFileSync(path.join(root, '.git/HEAD'), 'utf8').startsWith(commit))
    throw new Error(`Cannot check out ${commit}: ${stderr}`);
  return root;
}

async function besideCodeGraph(repository, tasks, sources) {
  const git = gitIn(clones, repository);
  const issues = [...new Set(tasks.flatMap(({ from }) => from ?? []))].flatMap((from) =>
    issuesIn(clones, [sources[from].repository, sources[from].blob]),
  );
  const queries = tasks.map(({ id, fix }) => issues.find((issue) => issue.id === id)?.text ?? messageOf(git, fix));
  const { commit } = tasks.at(-1);
  const root = checkOut(git, commit);
  codegraph.index(root);
  reliary.index(root);
  const servers = [await reliary.serve(root), await codegraph.serve(root)];
  const ask = async (query) => [
    await timed(servers[0], 'reliary_explore', query),
    await timed(servers[1], 'codegraph_explore', query.slice(0, CODEGRAPH_MOST_CHARACTERS)),
  ];
  for (const subject of git(['log', `-${WARM_UPS}`, '--format=%s', commit])
    .toString()
    .trim()
    .split('\n'))
    await ask(subject);
  const times = [];
  for (const query of queries) times.push(await ask(query));
  await Promise.all(servers.map((server) => server.close()));
  return times;
}

function ratioRow(name, times) {
  const [ours, theirs] = [0, 1].map((side) => median(times.map((pair) => pair[side])));
  const detail = `${ours.toFixed(1)} ms, CodeGraph ${theirs.toFixed(0)} ms`;
  return { measure: `${name}: explore p50, over CodeGraph`, value: ours / theirs, detail };
}

async function onLinux(report) {
  const root = copyOf('linux');
  reliary.index(root);
  const server = await reliary.serve(root);
  await timed(server, 'reliary_explore', 'How is a module loaded?');
  const times = [];
  for (const task of readJson(import.meta.dirname, '../explore/linux-tasks.json'))
    times.push(await timed(server, 'reliary_explore', task));
  await server.close();
  const detail = `median ${median(times).toFixed(0)} ms`;
  report({ measure: 'linux: slowest explore', value: Math.max(...times), unit: 'ms', atMost: 500, detail });
}

export default async function explore(report) {
  const { repositories, sources } = readJson(SCORERS, 'locate.json');
  const all = [];
  for (const [repository, tasks] of Object.entries(repositories)) {
    if (!repository.split('/').some(isChosen)) continue;
    const times = await besideCodeGraph(repository, tasks, sources);
    report(ratioRow(repository, times));
    all.push(...times);
  }
  if (all.length > 0) report({ ...ratioRow('all', all), atMost: 0.1 });
  if (isChosen('linux')) await onLinux(report);
}
