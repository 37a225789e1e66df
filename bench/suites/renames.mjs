// Whether a project still builds after `fix rename`: 20 renames in each of five, each checked by the language's own
// compiler. A word is drawn from the code, so a definition of any kind is chosen as often as it is used. A rename
// that is refused is counted, and another is drawn. It needs gcc, go 1.19, javac 17, rustc and apt-get.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { WorkTree } from '../changes/work-tree.mjs';
import { copyOf, isChosen } from '../code/setup.mjs';
import { seeded } from '../endurance/random.mjs';
import { REPOSITORY, scratchFolder } from '../measure.mjs';

const RENAMES = 20;
const MAX_DRAWS = 400;

const filesOf = (tree, pattern) =>
  tree
    .git('ls-files', '-co', '--exclude=.reliary')
    .split('\n')
    .filter((file) => pattern.test(file) && fs.existsSync(path.join(tree.root, file)));

/** Each gives a tree, the files that its build reads, and that build. */
const PROJECTS = {
  zod(source) {
    const tree = new WorkTree(source, undefined, (file) => !/tests|benchmarks/.test(file));
    const tsc = path.join(REPOSITORY, 'node_modules', '.bin', 'tsc');
    const options = '--noEmit --strict --skipLibCheck --target es2022 --module preserve'.split(' ');
    const files = filesOf(tree, /\.ts$/);
    return { tree, files, build: () => tree.run(tsc, [...options, ...files]) };
  },
  zstd(source) {
    const tree = new WorkTree(source);
    const options = ['-fsyntax-only', '-Werror=implicit-function-declaration', '-DZSTD_MULTITHREAD', '-DDEBUGLEVEL=9'];
    return {
      tree,
      files: filesOf(tree, /\.[ch]$/),
      build: () => tree.run('gcc', [...options, ...filesOf(tree, /\.c$/)]),
    };
  },
  'go-http'(source) {
    // The package uses the standard library's internals, so it is built inside a copy of that library.
    const GOROOT = path.join(scratchFolder(), 'go');
    execFileSync('cp', ['-rL', execFileSync('go', ['env', 'GOROOT']).toString().trim(), GOROOT]);
    const root = path.join(GOROOT, 'src', 'net', 'http');
    fs.rmSync(root, { recursive: true });
    const tree = new WorkTree(source, root);
    const build = () => tree.run('go', ['vet', '-assign', './...'], { GOROOT, CGO_ENABLED: '0' });
    return { tree, files: filesOf(tree, /\.go$/), build };
  },
  'java-concurrent'(source) {
    const tree = new WorkTree(source);
    const options = ['-J-XX:TieredStopAtLevel=1', '-nowarn', '--patch-module', 'java.base=.', '-d', scratchFolder()];
    const build = () => tree.run('javac', [...options, ...filesOf(tree, /\.java$/)]);
    return { tree, files: filesOf(tree, /\.java$/), build };
  },
  tokio(source) {
    const [tree, out] = [new WorkTree(source), scratchFolder()];
    execFileSync('sh', ['-c', 'apt-get download -qq librust-pin-project-lite-dev && dpkg-deb -x *.deb .'], {
      cwd: out,
    });
    const registry = path.join(out, 'usr/share/cargo/registry');
    const rustc = (name, ...args) =>
      tree.run(
        'rustc',
        [
          '--edition=2018',
          '--crate-type=lib',
          '--emit=metadata,dep-info',
          '--cap-lints=allow',
          '--crate-name',
          name,
          '--out-dir',
          out,
          ...args,
        ],
        { HOME: process.env.HOME },
      );
    rustc('pin_project_lite', path.join(registry, fs.readdirSync(registry)[0], 'src/lib.rs'));
    const features = ['rt', 'sync', 'time', 'fs', 'io-std'].flatMap((name) => ['--cfg', `feature="${name}"`]);
    const build = () => rustc('tokio', 'src/lib.rs', '-L', out, '--extern', 'pin_project_lite', ...features);
    build();
    const read = fs.readFileSync(path.join(out, 'tokio.d'), 'utf8');
    return { tree, files: filesOf(tree, /\.rs$/).filter((file) => read.includes(` ${file}`)), build };
  },
};

function renameAndBuild({ tree, files, build }, tally) {
  const untouched = build();
  if (untouched.status !== 0) throw new Error(`It does not build as it is: ${untouched.stdout}${untouched.stderr}`);
  const [random, drawn] = [seeded(14), new Set()];
  for (let renamed = 0; renamed < RENAMES && drawn.size < MAX_DRAWS;) {
    const code = tree.read(random.pick(files)).replace(/\/\*[^]*?\*\/|\/\/.*/g, '');
    const name = random.pick(code.match(/\b[a-z_]\w+/gi) ?? []);
    if (name === undefined || drawn.has(name)) continue;
    drawn.add(name);
    const found = random.pick(
      tree.definitions(name).filter((each) => files.includes(each.path) && each.kind !== 'module'),
    );
    if (found === undefined) continue;
    const task = `rename ${name} to ${name}${/[a-z]/.test(name) ? 'zq' : 'ZQ'} in ${found.path}:${found.line}`;
    if (tree.reliary('fix', task).status !== 0) {
      tally.refused++;
      continue;
    }
    renamed++;
    tally.renamed++;
    if (build().status !== 0) tally.broken.push(task);
    tree.reset();
  }
}

export default function renames(report) {
  for (const [name, prepare] of Object.entries(PROJECTS).filter(([each]) => isChosen(each))) {
    const tally = { renamed: 0, refused: 0, broken: [] };
    renameAndBuild(prepare(copyOf(name)), tally);
    const value = tally.renamed - tally.broken.length;
    const detail = [`${tally.refused} others refused`, ...tally.broken].join('; ');
    report({ measure: `${name}: renames after which it builds`, value, atLeast: RENAMES, detail });
  }
}
