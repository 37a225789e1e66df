import type { Comparison } from '../../../src/code/change/versions/compare.ts';
import { snapshotOf } from '../../../src/code/store/memory-snapshot.ts';
import { sandbox } from '../../support/sandbox.ts';

/** A sandbox whose project is a repository with these files committed. */
export function committed(files) {
  const box = sandbox(files);
  box.git('init', '-q', '-b', 'main');
  function commit(more = {}) {
    box.write(more);
    box.git('add', '-A');
    box.git('commit', '-q', '-m', 'Change');
  }
  commit();
  return { ...box, commit };
}

/** Two small trees as a comparison, with no disk. `changes` are laid over `files`; undefined removes one. */
export function comparisonOf(files, changes): Comparison {
  const bytesOf = (tree) =>
    Object.entries(tree).map(([path, text]) => [path, text === undefined ? text : Buffer.from(text as string)]);
  const before = snapshotOf(bytesOf(files) as never);
  const changed = Object.keys(changes)
    .sort()
    .map((path) => ({
      path,
      status: !(path in files) ? 'added' : changes[path] === undefined ? 'removed' : 'changed',
      id: '',
    }));
  return { before, after: snapshotOf(bytesOf(changes) as never, before), files: changed as never };
}
