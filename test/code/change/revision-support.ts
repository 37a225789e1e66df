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
