// RELY_NODES lists the `node` executables to try, parted as in PATH. Each uses the `npm` beside it.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import which from 'which';
import { REPOSITORY, sandbox } from '../support/sandbox.ts';
import { expectWorkingInstall, onlyPrograms, succeed } from './support.ts';

const MAX_INSTALLED_MB = 30;
const NODES = process.env.RELY_NODES?.split(path.delimiter) ?? [process.execPath];

/** npm keeps the user's registry and cache, but nothing of the script that runs this test. */
const USER_ENV = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(?!config_registry)/.test(name)),
);

const SOURCES = {
  tarball(box) {
    succeed(box, 'npm', ['pack', '--pack-destination', box.base], { cwd: REPOSITORY, env: USER_ENV });
    return path.join(
      box.base,
      fs.readdirSync(box.base).find((name) => name.endsWith('.tgz')),
    );
  },
  /** The last commit, not the working tree. */
  'git URL'(box) {
    box.git('clone', '--bare', '--quiet', REPOSITORY, path.join(box.base, 'rely.git'));
    return `git+${pathToFileURL(path.join(box.base, 'rely.git'))}`;
  },
};

describe.each(NODES)('%s', (node) => {
  test.each(Object.keys(SOURCES))('installs from a %s with no compiler', async (kind) => {
    const box = sandbox();
    const [source, prefix] = [SOURCES[kind](box), path.join(box.base, 'a prefix')];
    const tools = onlyPrograms(box, [node, path.join(path.dirname(node), 'npm'), which.sync('git')]);
    box.env.PATH = [tools, path.join(prefix, 'bin')].join(path.delimiter);
    const env = { ...USER_ENV, PATH: box.env.PATH };
    const install = () => succeed(box, 'npm', ['install', '-g', '--prefix', prefix, source], { env });
    install();
    // Again, as an update does. From a git URL npm 10 cannot, and fails before it runs any script of ours.
    if (kind === 'tarball' || parseInt(succeed(box, 'npm', ['--version'])) > 10) install();
    fs.rmSync(source.replace('git+file://', ''), { recursive: true });

    const installed = path.join(prefix, 'lib', 'node_modules', 'rely-workbench');
    const names = fs.readdirSync(installed, { recursive: true });
    const megabytes = names.reduce((sum, name) => sum + fs.statSync(path.join(installed, name)).size, 0) / 1e6;
    console.log(`Node ${succeed(box, 'node', ['-v']).trim()}, ${kind}: ${megabytes.toFixed(1)} MB installed`);
    expect(megabytes).toBeLessThan(MAX_INSTALLED_MB);
    expect(names).not.toContain('node_modules');
    const licenses = fs.readFileSync(path.join(installed, 'dist', 'THIRD-PARTY-LICENSES.txt'), 'utf8');
    for (const name of ['commander', 'ajv', 'preact', '@photostructure/sqlite'])
      expect(licenses).toContain(`\n${name} `);
    await expectWorkingInstall(box);
  });
});
