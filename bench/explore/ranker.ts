// What the fit needs of the sources.
export { rangesOf } from '../../src/code/query/rank/ranges.ts';
export { FILES_READ, Ranker } from '../../src/code/query/rank/ranker.ts';
export { readTask } from '../../src/code/query/rank/task.ts';
export { FILE_WEIGHTS, PASSAGE_WEIGHTS, scoreOf } from '../../src/code/query/rank/weights.ts';
export { contentOf } from '../../src/code/store/content.ts';
export { MemorySnapshot } from '../../src/code/store/memory-snapshot.ts';
export { readCommits } from '../../src/code/sync/history.ts';
