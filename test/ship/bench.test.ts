import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { REPOSITORY, sandbox } from '../support/sandbox.ts';

const RUNNER = path.join(REPOSITORY, 'bench', 'run.mjs');
const CLONES = pathToFileURL(path.join(REPOSITORY, 'bench', 'scorers', 'clones.mjs'));

describe('the benchmarks on a machine that has nothing', () => {
  test('each suite says what it lacks, and the others go on', () => {
    const { run, base } = sandbox();
    const env = { PATH: base, RELY_REPOS: base, RELY_BENCH_CORPORA: 'miniflux,zod' };
    const { status, stdout } = run(process.execPath, [RUNNER, 'applications', 'exactness'], { env });
    expect(stdout).toContain('It lacks a clone of miniflux/v2. Make one: git clone --bare');
    expect(stdout).toContain('It lacks the program npm.');
    expect(stdout).toContain('Could not finish: applications, exactness');
    expect(status).toBe(2);
  });

  test('a clone is made once, in the cache', () => {
    const { run, git, base, home } = sandbox({ 'a.txt': 'a' });
    for (const args of [['init'], ['add', '-A'], ['commit', '-m', 'First']]) git(...args);
    git('clone', '--bare', '.', path.join(base, 'hub', 'acme', 'shop'));
    git('config', '--global', `url.${pathToFileURL(path.join(base, 'hub'))}/.insteadOf`, 'https://github.com/');
    const script = `import('${CLONES}').then(({ gitDirOf }) => console.log(gitDirOf('acme/shop')))`;
    const find = () => run(process.execPath, ['-e', script], { env: { GIT_ALLOW_PROTOCOL: 'file' } }).stdout.trim();
    const clone = find();
    expect(clone).toBe(path.join(home, '.cache', 'rely-corpora', 'clones', 'acme+shop'));
    expect(git('--git-dir', clone, 'log', '--format=%s')).toBe('First\n');
    fs.rmSync(path.join(base, 'hub'), { recursive: true });
    expect(find()).toBe(clone);
  });
});
