// Projects with test suites, and for each language how to make a function fail on entry.
//
// Many functions get a probe at once. It notes that it ran, in the file that `PROBE_LOG` names, and it throws if
// `PROBE_BREAK` is its number. So one run of the suite tells which test files enter which function.
import fs from 'node:fs';
import path from 'node:path';
import { filesUnder, unpacked } from '../languages/corpora.mjs';
import { REPOSITORY, scratchFolder } from '../measure.mjs';
import { goWorkspace } from './compilers.mjs';
import { run, scratchCopy, write } from './setup.mjs';

function sourcePackage(spec) {
  const folder = unpacked('source', spec);
  const top = fs.readdirSync(folder, { withFileTypes: true }).find((entry) => entry.isDirectory());
  return scratchCopy(path.join(folder, top.name));
}

const python = (spec, source) => ({
  source,
  test: /^tests\/(?:.*\/)?test_[^/]*\.py$/,
  headerEnd: /:\s*(?:#.*)?$/,
  failure: 'raise SystemError("broken")',
  probe: (number) => `__import__("probe").hit(${number})`,
  fetch: () => ({ root: sourcePackage(spec) }),
  runner(root) {
    write(root, {
      'probe.py': `import os\nseen = set()\ndef hit(n):\n    if str(n) == BROKEN: raise SystemError("broken")
    if LOG and n not in seen:\n        seen.add(n)\n        os.write(LOG, b"%d\\n" % n)
BROKEN = os.environ.get("PROBE_BREAK")
LOG = "PROBE_LOG" in os.environ and os.open(os.environ["PROBE_LOG"], os.O_WRONLY | os.O_APPEND)\n`,
    });
    const command = ['python3', '-m', 'pytest', '-qx', '-W', 'ignore', '-p', 'no:cacheprovider'];
    const settings = { PYTHONPATH: `${root}:${root}/src`, PYTEST_DISABLE_PLUGIN_AUTOLOAD: '1' };
    return (file, env) => run([...command, file], root, { ...env, ...settings }).status === 0;
  },
});

const go = (module) => ({
  source: /(?<!_test|testdata.*|gen)\.go$/,
  test: /_test\.go$/,
  headerEnd: /\{$/,
  failure: 'panic("broken")',
  probe: (number) => `probeHit(${number})`,
  fetch: () => goWorkspace(module),
  runner(root, settings, probed) {
    for (const file of probed) {
      const [clause] = /^package \w+/m.exec(fs.readFileSync(path.join(root, file), 'utf8'));
      write(root, {
        [path.join(path.dirname(file), 'probe.go')]: `${clause}\nimport ("fmt"; "os"; "sync")
var probeSeen sync.Map\nvar probeBroken, probeLog = os.Getenv("PROBE_BREAK"), os.Getenv("PROBE_LOG")
func probeHit(n int) {\n\tif _, seen := probeSeen.Load(n); seen { return }
\tif fmt.Sprint(n) == probeBroken { panic("broken") }\n\tprobeSeen.Store(n, true)
\tif log, err := os.OpenFile(probeLog, os.O_WRONLY|os.O_APPEND, 0); err == nil { fmt.Fprintln(log, n); log.Close() }\n}\n`,
      });
    }
    const programs = scratchFolder();
    return (file, env) => {
      const folder = path.join(root, path.dirname(file));
      const program = path.join(programs, `${path.dirname(file).replaceAll('/', '-')}.test`);
      if (!fs.existsSync(program)) run(['go', 'test', '-c', '-vet=off', '-o', program], folder, settings);
      // Its tests need a package that is not there.
      if (!fs.existsSync(program)) return false;
      const names = fs.readFileSync(path.join(root, file), 'utf8').match(/(?<=^func )(?:Test|Example|Fuzz)\w*/gm) ?? [];
      return run([program, `-test.run=^(${names.join('|')})$`], folder, { ...env, ...settings }).status === 0;
    };
  },
});

const zod = {
  source: /^src\/(?!.*(?:tests|benchmarks|locales)\/).*\.ts$/,
  test: /\.test\.ts$/,
  headerEnd: /(?:\)|=>|\): .*[\w>\]]) \{$/,
  failure: 'throw new Error("broken");',
  probe: (number) => `(globalThis as any).probeHit(${number});`,
  fetch() {
    const root = scratchFolder();
    scratchCopy(path.join(unpacked('npm', 'zod@4.1.12'), 'package/src'), path.join(root, 'src'));
    const entries = ['.', './v3', './v4', './mini', './v4/core', './v4/mini', './v4-mini', './v4/locales'];
    const exports = Object.fromEntries(
      entries.map((entry) => [entry, `./${path.posix.join('src', entry, 'index.ts')}`]),
    );
    const manifest = { name: 'zod', type: 'module', exports, devDependencies: { vitest: '*' } };
    return { root: write(root, { 'package.json': JSON.stringify(manifest) }) };
  },
  runner(root) {
    fs.mkdirSync(path.join(root, 'node_modules'));
    fs.symlinkSync(path.join(REPOSITORY, 'node_modules/vitest'), path.join(root, 'node_modules/vitest'));
    write(root, {
      'vitest.config.mjs': `export default { test: { setupFiles: ['probe.mjs'] } };`,
      'probe.mjs': `import fs from 'node:fs';\nimport { expect } from 'vitest';
const { PROBE_BREAK, PROBE_LOGS } = process.env, seen = new Set();
const log = PROBE_LOGS && fs.openSync(PROBE_LOGS + '/' + encodeURIComponent(expect.getState().testPath), 'a');
globalThis.probeHit = (n) => {\n  if (String(n) === PROBE_BREAK) throw new Error('broken');
  if (log && seen.size < seen.add(n).size) fs.writeSync(log, n + '\\n');\n};`,
    });
    const vitest = (args, env) => run([process.execPath, 'node_modules/vitest/vitest.mjs', 'run', ...args], root, env);
    // Starting it costs more than any file does, so one run traces them all.
    const logs = scratchFolder();
    const { testResults } = JSON.parse(
      /^\{"numTotal.*/m.exec(vitest(['--reporter=json'], { PROBE_LOGS: logs }).stdout)[0],
    );
    return (file, { PROBE_LOG, PROBE_BREAK }) => {
      if (PROBE_BREAK !== undefined) return vitest([file], { PROBE_BREAK }).status === 0;
      fs.copyFileSync(path.join(logs, encodeURIComponent(path.join(root, file))), PROBE_LOG);
      return testResults.some(({ name, status }) => name === path.join(root, file) && status === 'passed');
    };
  },
};

const TEXT = 'golang-golang-x-text-dev=0.7.0-1';

/** The order of the plan was developed on those that are `tuned`, with another seed. */
export const BREAKABLE = {
  jinja: { ...python('jinja2=3.1.2-1+deb12u3', /^src\/.*\.py$/), tuned: true },
  zod: { ...zod, tuned: true },
  cty: {
    ...go({
      module: 'github.com/zclconf/go-cty',
      packages: [
        'golang-github-zclconf-go-cty-dev=1.12.1-1',
        'golang-github-apparentlymart-go-textseg-dev=13.0.0-1',
        'golang-github-google-go-cmp-dev=0.5.9-1',
        TEXT,
      ],
    }),
    tuned: true,
  },
  image: go({ module: 'golang.org/x/image', packages: ['golang-golang-x-image-dev=0.5.0-1', TEXT] }),
};

/** Puts a statement first in the body of each function of a file. */
export function withFirstStatements(text, statements) {
  const lines = text.split('\n');
  for (const { bodyLine, statement } of statements.toSorted((a, b) => b.bodyLine - a.bodyLine)) {
    const indent = /^\s*/.exec(lines.slice(bodyLine - 1).find((line) => line.trim() !== ''))[0];
    lines.splice(bodyLine - 1, 0, indent + statement);
  }
  return lines.join('\n');
}

/** The functions whose body starts on a line of its own, by our own outline. */
export function functionsIn(project, root, ask) {
  return filesUnder(root)
    .filter((file) => project.source.test(file))
    .flatMap((file) => {
      const lines = fs.readFileSync(path.join(root, file), 'utf8').split('\n');
      const isBalanced = (text) => text.split('(').length === text.split(')').length;
      return ask('outline', file, '-n', '10000').entries.flatMap(({ name, kind, line, lastLine, isDeclaration }) => {
        if (!/function|method/.test(kind) || isDeclaration) return [];
        for (let end = line; end < Math.min(lastLine, line + 12); end++)
          if (isBalanced(lines.slice(line - 1, end).join('')))
            return project.headerEnd.test(lines[end - 1]) ? { file, name, bodyLine: end + 1 } : [];
        return [];
      });
    });
}
