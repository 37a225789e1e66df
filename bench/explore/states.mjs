// The tree and the history that a task is asked in, read from git with no checkout.
const MAX_FILE_BYTES = 2 ** 20;
const PASSAGES_KEPT = 80;

export const holdsGold = (gold, { file, firstLine, lastLine }) =>
  gold[file]?.some(([first, last]) => first <= lastLine && firstLine <= last) ?? false;

function blobsOf(git, ids) {
  const output = git(['cat-file', '--batch'], ids.map((id) => `${id}\n`).join(''));
  let at = 0;
  return ids.map(() => {
    const from = output.indexOf('\n', at) + 1;
    const size = Number(output.toString('latin1', at, from).split(' ')[2]); // A mirror may lack a large blob.
    at = Number.isNaN(size) ? from : from + size + 1;
    return size <= MAX_FILE_BYTES ? Buffer.from(output.subarray(from, from + size)) : undefined;
  });
}

/** Gives each task its snapshot and commits. In the order of time, each tree is a small change to the one before. */
export function* statesOf(git, tasks, { snapshotOf, readCommits }) {
  const timeOf = ({ commit }) => Number(git(['log', '-1', '--format=%ct', commit]));
  const known = new Map();
  let [before, snapshot] = [new Map(), undefined];
  for (const task of tasks.map((each) => ({ ...each, time: timeOf(each) })).sort((a, b) => a.time - b.time)) {
    const listing = git(['ls-tree', '-r', '-z', task.commit]).toString();
    const tree = new Map(Array.from(listing.matchAll(/100\d+ blob (\w+)\t([^\0]+)/g), ([, id, file]) => [file, id]));
    const changed = [...tree].filter(([file, id]) => before.get(file) !== id);
    const blobs = blobsOf(
      git,
      changed.map(([, id]) => id),
    );
    const gone = [...before.keys()].filter((file) => !tree.has(file));
    snapshot = snapshotOf([...changed.map(([file], at) => [file, blobs[at]]), ...gone.map((file) => [file])], snapshot);
    before = tree;
    const commits = readCommits((args, input) => git(args, input).toString(), task.commit, known);
    for (const commit of commits) known.set(commit.id, commit);
    yield { ...task, text: task.text.replaceAll('\r', '').trim(), snapshot, commits };
  }
}

/** A task's best files and passages with their signals, once with its history and once without. */
export function signalsOf({ text, snapshot, commits, gold }, { Ranker, readTask, FILES_READ }) {
  const [withHistory, withoutHistory] = [commits, []].map((known) => {
    const { files, passages } = new Ranker(snapshot, readTask(text), known).rank(['product'], FILES_READ);
    return {
      gold,
      files: files.slice(0, FILES_READ).map(({ file, signals }) => ({ signals, isGold: file.path in gold })),
      passages: passages.slice(0, PASSAGES_KEPT).map(({ file, signals, passage: { firstLine, lastLine } }) => ({
        file: file.path,
        passage: { firstLine, lastLine },
        signals,
        isGold: holdsGold(gold, { file: file.path, firstLine, lastLine }),
      })),
    };
  });
  return { withHistory, withoutHistory };
}
