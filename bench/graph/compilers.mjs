// Programs whose dead functions a compiler's own analysis knows. Each gives its folder and those functions.
import fs from 'node:fs';
import path from 'node:path';
import { filesUnder, unpacked } from '../languages/corpora.mjs';
import { scratchFolder } from '../measure.mjs';
import { run, scratchCopy, write } from './setup.mjs';

/**
 * Real crates have little dead code, so each library is made a program whose `main` uses one of its entry points.
 * The rules were developed on those that are `tuned`.
 */
// prettier-ignore
export const CRATES = {
  semver: { version: '1.0.14-1', main: 'Version::parse("1")', tuned: true },
  json: { version: '0.12.4-1', main: 'parse("1")', tuned: true },
  'xml-rs': { version: '0.8.3-1+b5', main: 'reader::EventReader::from_str("").next()', tuned: true },
  'regex-syntax': { version: '0.6.27-1', main: 'ast::parse::Parser::new().parse("a")', tuned: true },
  'unicode-segmentation': { version: '1.9.0-1', main: '"a".graphemes(true).count()', tuned: true },
  xmlparser: { version: '0.13.5-1', main: 'Tokenizer::from("").next()', tuned: true },
  base64: { version: '0.13.0-1', main: 'encode("a")', tuned: true },
  httparse: { version: '1.8.0-1', main: 'parse_chunk_size(b"1")' },
  humantime: { version: '2.1.0-1+b1', main: 'parse_duration("1s")' },
  glob: { version: '0.3.0-1', main: 'Pattern::new("a").unwrap().matches("a")' },
  fixedbitset: { version: '0.4.2-1', main: 'FixedBitSet::with_capacity(8).contains(1)' },
  weezl: { version: '0.1.5-1+b1', main: 'decode::Decoder::new(BitOrder::Msb, 8).decode(b"a")' },
  lexopt: { version: '0.2.0-1+b1', main: 'Parser::from_env().next().is_ok()' },
  'pico-args': { version: '0.4.2-1+b1', main: 'Arguments::from_env().contains("-h")' },
  bytes: { version: '1.2.1-1', main: 'Bytes::from_static(b"a").len()', tuned: true },
  smallvec: { version: '1.9.0-1', main: 'SmallVec::<[u8; 4]>::new().pop()' },
  arrayvec: { version: '0.7.2-2', main: 'ArrayVec::<u8, 4>::new().pop()' },
  slab: { version: '0.4.4-1+b1', main: 'Slab::new().insert(1)' },
  strsim: { version: '0.10.0-1', main: 'levenshtein("a", "b")' },
  termcolor: { version: '1.1.2-1', main: 'StandardStream::stdout(ColorChoice::Auto).reset()', tuned: true },
  'linked-hash-map': { version: '0.5.6-1', main: 'LinkedHashMap::new().insert(1, 2)' },
  byteorder: { version: '1.4.3-2', main: 'BigEndian::read_u16(b"ab")', tuned: true },
  'data-encoding': { version: '2.3.2-1', main: 'BASE64.encode(b"a")' },
  ascii: { version: '1.0.0-1', main: 'AsciiStr::from_ascii("a").is_ok()' },
  mime: { version: '0.3.16-1', main: '"a/b".parse::<Mime>().is_ok()' },
  'arc-swap': { version: '1.5.1-1', main: 'ArcSwap::from_pointee(1).load_full()' },
  fastrand: { version: '1.8.0-1', main: 'Rng::with_seed(1).bool()' },
  hex: { version: '0.4.3-1+b2', main: 'encode("a")' },
  'vec-map': { version: '0.8.1-2+b1', main: 'VecMap::new().insert(1, 2)' },
  yansi: { version: '0.5.1-1', main: 'Paint::red("a").to_string()' },
  'ansi-term': { version: '0.12.1-1', main: 'Colour::Red.paint("a").to_string()' },
  difflib: { version: '0.4.0-1+b1', main: 'get_close_matches("a", vec!["b"], 1, 0.5)' },
};

export function rustProgram(name) {
  const { version, main } = CRATES[name];
  const registry = path.join(unpacked('deb', `librust-${name}-dev=${version}`), 'usr/share/cargo/registry');
  const source = path.join(registry, fs.readdirSync(registry)[0]);
  const root = scratchFolder();
  scratchCopy(path.join(source, 'src'), path.join(root, 'src'));
  const manifest = fs.readFileSync(path.join(source, 'Cargo.toml'), 'utf8');
  const edition = /^edition = "(\d+)"/m.exec(manifest)?.[1] ?? '2015';
  const library = fs.readFileSync(path.join(root, 'src/lib.rs'), 'utf8').replace(/^#!\[no_std\]/m, '');
  fs.rmSync(path.join(root, 'src/lib.rs'));
  write(root, {
    'Cargo.toml': `[package]\nname = "program"\nversion = "0.1.0"\nedition = "${edition}"\n`,
    'src/main.rs': `${library}\nfn main() {\n    let _ = ${main};\n}\n`,
  });
  // rustc takes `pub` as a use even in a program, so its copy has none.
  const closed = scratchCopy(root);
  for (const file of filesUnder(closed).filter((each) => each.endsWith('.rs')))
    write(closed, { [file]: fs.readFileSync(path.join(closed, file), 'utf8').replace(/\bpub (?=\w)/g, 'pub(crate) ') });
  const features = ['std', 'alloc'].flatMap((feature) => ['--cfg', `feature="${feature}"`]);
  const options = [
    '--edition',
    edition,
    '--emit=metadata',
    '--error-format=json',
    '--cap-lints=warn',
    '--force-warn=dead_code',
    ...features,
  ];
  const { status, stderr } = run(['rustc', ...options, '--out-dir', scratchFolder(), 'src/main.rs'], closed);
  const messages = stderr
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  if (status !== 0) throw new Error(`${name}: ${messages.find(({ level }) => level === 'error').rendered}`);
  const dead = messages
    .filter(({ code }) => code?.code === 'dead_code')
    .flatMap(({ spans }) => spans.filter((span) => span.is_primary && /\bfn\b/.test(span.text[0].text)))
    .map((span) => ({ path: span.file_name, line: span.line_start, name: span.text[0].text.trim() }));
  return { root, dead };
}

const SYSTEM = 'golang-golang-x-sys-dev=0.3.0-1';

/** The first package holds the module, and the others what it imports. A library gets a `main` that makes one call. */
// prettier-ignore
export const GO_MODULES = {
  'x-tools': { module: 'golang.org/x/tools', tuned: true, packages: ['golang-golang-x-tools-dev=1:0.5.0+ds-1', SYSTEM,
    'golang-golang-x-mod-dev=0.7.0-1', 'golang-golang-x-net-dev=1:0.7.0+dfsg-1', 'golang-golang-x-text-dev=0.7.0-1',
    'golang-golang-x-sync-dev=0.1.0-1', 'golang-github-yuin-goldmark-dev=1.5.4-1'] },
  esbuild: { module: 'github.com/evanw/esbuild', packages: ['golang-github-evanw-esbuild-dev=0.17.0-1', SYSTEM] },
  protobuf: { module: 'google.golang.org/protobuf', packages: ['golang-google-protobuf-dev=1.28.1-3',
    'golang-github-google-go-cmp-dev=0.5.9-1'] },
  pprof: { module: 'github.com/google/pprof', packages: ['golang-github-google-pprof-dev=0.0~git20211008.947d60d-1', SYSTEM,
    'golang-github-chzyer-readline-dev=1.4.39.g2972be2-3', 'golang-github-ianlancetaylor-demangle-dev=0.0~git20200824.28f6c0f-2'] },
  starlark: { module: 'go.starlark.net', packages: ['golang-starlark-dev=0.0~git20210122.f935de8-2', SYSTEM,
    'golang-github-chzyer-readline-dev=1.4.39.g2972be2-3', 'golang-google-protobuf-dev=1.28.1-3',
    'golang-github-google-go-cmp-dev=0.5.9-1'], main: ['starlark', 'ExecFile(&library.Thread{}, "a", nil, nil)'] },
  goldmark: { module: 'github.com/yuin/goldmark', packages: ['golang-github-yuin-goldmark-dev=1.5.4-1'],
    main: ['.', 'Convert(nil, nil)'] },
};

/** A workspace of Debian's Go packages, and the settings under which `go` uses it. */
export function goWorkspace({ module, packages }) {
  const workspace = scratchFolder();
  for (const spec of packages) scratchCopy(path.join(unpacked('deb', spec), 'usr/share/gocode'), workspace);
  const root = path.join(workspace, 'src', module);
  if (!fs.existsSync(path.join(root, 'go.mod'))) write(root, { 'go.mod': `module ${module}\n` });
  return { root, env: { GO111MODULE: 'off', GOPATH: workspace, GOFLAGS: '', CGO_ENABLED: '0' } };
}

/** It needs `deadcode` of golang.org/x/tools on the path. */
export function goProgram(name) {
  const { module, main } = GO_MODULES[name];
  const { root, env } = goWorkspace(GO_MODULES[name]);
  if (main !== undefined) {
    const imported = path.posix.join(module, main[0]);
    write(root, {
      'program/main.go': `package main\n\nimport library "${imported}"\n\nfunc main() { library.${main[1]} }\n`,
    });
  }
  // Files for other systems, and scripts beside a package, are hidden from deadcode, so they go.
  const template = '{{$folder := .Dir}}{{range .IgnoredGoFiles}}{{$folder}}/{{.}}\n{{end}}';
  for (const file of run(['go', 'list', '-e', '-f', template, './...'], root, env).stdout.match(/.+/g) ?? [])
    fs.rmSync(file);
  const { status, stdout, stderr, error } = run(['deadcode', '-json', `-filter=^${module}`, './...'], root, env);
  if (status !== 0) throw new Error(`deadcode in ${name}: ${error ?? stderr}`);
  const dead = JSON.parse(stdout)
    .flatMap(({ Funcs }) => Funcs)
    .map(({ Name, Position }) => ({ path: Position.File, line: Position.Line, name: Name }));
  return { root, dead };
}
