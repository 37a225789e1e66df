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

/** The content of each version, which is a blob's id, a tab and a path. */
function contentsOf(git, versions, { contentOf }) {
  const blobs = blobsOf(
    git,
    versions.map((version) => version.split('\t')[0]),
  );
  const read = (version, bytes) => bytes && contentOf(version.split('\t')[1], { size: bytes.length }, bytes);
  return new Map(versions.map((version, at) => [version, read(version, blobs[at])]));
}

/** Gives each task its snapshot and commits. Each version of a file is scanned once, and a snapshot shows some. */
export function* statesOf(git, tasks, ranker) {
  const numbers = new Map();
  const numberOf = (version) => numbers.get(version) ?? numbers.set(version, numbers.size).size - 1;
  const trees = tasks.map(({ commit }) => {
    const listing = git(['ls-tree', '-r', '-z', commit]).toString();
    return Array.from(listing.matchAll(/100\d+ blob ([^\0]+)/g), ([, version]) => numberOf(version));
  });
  const contents = contentsOf(git, [...numbers.keys()], ranker);
  const all = new ranker.MemorySnapshot(contents);
  const byNumber = [...contents.values()];
  const known = new Map();
  for (const [at, task] of tasks.entries()) {
    const own = trees[at].map((number) => byNumber[number]).filter((content) => content && !content.record.skip);
    const sources = new Map(own.map(({ record, source }) => [record, source]));
    const files = new Map(own.map(({ record }) => [record.path, record]));
    const snapshot = {
      files: () => files.values(),
      fileAt: (file) => files.get(file),
      postings: (key) => all.postings(key).filter(({ file }) => sources.has(file)),
      facts: (file) => all.facts(file),
      peek: (file) => sources.get(file),
    };
    const commits = ranker.readCommits((args, input) => git(args, input).toString(), task.commit, known);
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
