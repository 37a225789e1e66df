// Real code in each language, fetched on first use and kept outside the repository.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const CACHE = path.join(process.env.XDG_CACHE_HOME ?? path.join(os.homedir(), '.cache'), 'rely-peers', 'languages');

const BRACKETED = /\S ?\(|<[A-Z]|new |@\w|\|>/;

/**
 * Each part is a registry, a package, and the files that are kept. `ctags` is Universal Ctags' name for the language.
 * Only lines that match `mayCall` are sampled, where the language's calls cannot do without such signs.
 */
// prettier-ignore
export const CORPORA = {
  'C#': { mayCall: BRACKETED, ctags: 'C#', parts: [['source', 'thrift=0.17.0-2', /lib\/netstd\/Thrift\/.*\.cs$/]] },
  Dart: { mayCall: BRACKETED, parts: [['source', 'thrift=0.17.0-2', /\.dart$/]] },
  Elixir: { ctags: 'Elixir', parts: [['source', 'elixir-lang=1.14.0.dfsg-2', /lib\/(ex_unit|logger|iex|eex)\/lib\/.*\.ex$/]] },
  Haskell: { ctags: 'Haskell', parts: [['source', 'xmonad=0.17.1-1', /\.hs$/]] },
  HCL: { mayCall: BRACKETED, parts: [
    ['deb', 'golang-github-hashicorp-terraform-json-dev=0.5.0-3', /\.tf$/],
    ['source', 'golang-github-hashicorp-go-discover=0.0+git20190905.34a6505-2', /\.tf$/],
  ] },
  HTML: { mayCall: BRACKETED, parts: [['npm', '@polymer/polymer@2.8.0', /^package\/lib\/.*\.html$/]] },
  Julia: { mayCall: BRACKETED, ctags: 'Julia', parts: [['conda', 'julia=1.12.5', /stdlib\/[^/]+\/(Dates|Markdown|LibGit2|Test)\/src\/.*\.jl$/]] },
  Kotlin: { ctags: 'Kotlin', parts: [['npm', 'expo-modules-core@2.2.3', /\.kt$/]] },
  Lua: { mayCall: /[([{'"]/, ctags: 'Lua', parts: [['deb', 'lua-penlight=1.13.1-3', /\.lua$/]] },
  Nix: { parts: [['source', 'nix=2.8.0-1.1', /^(?!.*tests\/lang).*\.nix$/], ['npm', 'node2nix@1.11.0', /\.nix$/]] },
  'Objective-C': { mayCall: /[([{'"]/, ctags: 'ObjectiveC', parts: [['npm', 'react-native-svg@15.8.0', /^package\/apple\/.*\.(mm?|h)$/]] },
  OCaml: { ctags: 'OCaml', parts: [['deb', 'libre-ocaml-dev=1.10.4-1', /\.ml$/]] },
  Perl: { ctags: 'Perl', parts: [['deb', 'libmojolicious-perl=9.31+dfsg-1', /\.pm$/]] },
  PHP: { mayCall: BRACKETED, ctags: 'PHP', parts: [['deb', 'php-monolog=2.9.1-1', /\.php$/]] },
  R: { mayCall: BRACKETED, ctags: 'R', parts: [['source', 'r-cran-shiny=1.7.4+dfsg-2+deb12u1', /^shiny\/R\/.*\.R$/]] },
  Ruby: { ctags: 'Ruby', parts: [['deb', 'rake=13.0.6-3', /\.rb$/]] },
  Scala: { parts: [['source', 'scala-xml=1.0.3-3.1', /src\/main\/.*\.scala$/]] },
  Shell: { ctags: 'Sh', parts: [['source', 'nix=2.8.0-1.1', /scripts\/.*\.sh$/], ['npm', 'bats@1.11.0', /\.bash$/]] },
  SQL: { mayCall: BRACKETED, ctags: 'SQL', parts: [['deb', 'postgresql-15-partman=4.7.2-1', /pg_partman--4\.7\.2\.sql$/]] },
  Svelte: { mayCall: BRACKETED, parts: [['npm', 'carbon-components-svelte@0.85.0', /\.svelte$/]] },
  Swift: { mayCall: /[([{'"]/, parts: [['npm', 'expo-modules-core@2.2.3', /\.swift$/]] },
  Vue: { mayCall: BRACKETED, parts: [['npm', 'element-ui@2.15.14', /\.vue$/]] },
  Zig: { mayCall: /[([{'"]/, parts: [['npm', 'zigar-compiler@0.14.0', /\.zig$/]] },
};

// The runner unsets Node's own variable for certificates, which npm would have used.
const env = { NODE_EXTRA_CA_CERTS: process.env.SSL_CERT_FILE, ...process.env };
const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, env, stdio: 'pipe' });
const fileIn = (folder, pattern) => fs.readdirSync(folder).find((name) => pattern.test(name));

/** Options under which apt sees Debian's source packages, without a change to the system's own lists. */
function sourceOptions() {
  const state = path.join(CACHE, 'apt');
  const settings = {
    'Etc::SourceList': `${state}/list`,
    'Etc::SourceParts': '-',
    'State::Lists': `${state}/lists`,
    Cache: state,
  };
  const options = Object.entries(settings).flatMap(([key, value]) => ['-o', `Dir::${key}=${value}`]);
  if (!fs.existsSync(state)) {
    const mirror = String(run('.', 'apt-get', 'indextargets', '--format', '$(REPO_URI)', 'Release: bookworm')).split(
      '\n',
    )[0];
    fs.mkdirSync(path.join(state, 'lists', 'partial'), { recursive: true });
    fs.writeFileSync(`${state}/list`, `deb-src ${mirror} bookworm main\n`);
    run('.', 'apt-get', ...options, 'update');
  }
  return options;
}

const UNPACK = {
  deb(folder, spec) {
    run(folder, 'apt-get', 'download', spec);
    run(folder, 'dpkg-deb', '-x', fileIn(folder, /\.deb$/), '.');
  },
  source(folder, spec) {
    // Only the authors' archive is needed, so it is no failure if Debian's own files are missing.
    const { stderr } = spawnSync('apt-get', [...sourceOptions(), 'source', '--download-only', spec], { cwd: folder });
    const archive = fileIn(folder, /\.orig\.tar\.\w+$/);
    if (archive === undefined) throw new Error(`${spec}: ${stderr}`);
    run(folder, 'tar', '-xf', archive);
  },
  npm(folder, spec) {
    run(folder, 'npm', 'pack', spec);
    run(folder, 'tar', '-xf', fileIn(folder, /\.tgz$/));
  },
  conda: (folder, spec) =>
    run(folder, 'micromamba', 'create', '-y', '-p', `${folder}/env`, '--no-deps', '-c', 'conda-forge', spec),
};

/** The folder with one package's files. */
export function unpacked(registry, spec) {
  const root = path.join(CACHE, 'packages', spec.replaceAll('/', '+'));
  if (!fs.existsSync(root)) {
    fs.mkdirSync(path.dirname(root), { recursive: true });
    const staging = fs.mkdtempSync(path.join(CACHE, '.staging-'));
    UNPACK[registry](staging, spec);
    fs.renameSync(staging, root);
  }
  return root;
}

/** The regular files under a folder that are not hidden, as sorted relative paths. */
export function filesUnder(root) {
  return fs
    .readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.relative(root, path.join(entry.parentPath, entry.name)))
    .filter((file) => !file.startsWith('.'))
    .sort();
}

/** The folder that holds a language's corpus. */
export function corpusOf(language) {
  const root = path.join(CACHE, language);
  if (fs.existsSync(root)) return root;
  fs.mkdirSync(CACHE, { recursive: true });
  const staging = fs.mkdtempSync(path.join(CACHE, '.staging-'));
  try {
    for (const [registry, spec, keep] of CORPORA[language].parts) {
      const folder = fs.mkdtempSync(path.join(staging, 'part-'));
      UNPACK[registry](folder, spec);
      for (const file of filesUnder(folder).filter((each) => keep.test(each))) {
        fs.cpSync(path.join(folder, file), path.join(staging, 'tree', file));
      }
    }
    fs.renameSync(path.join(staging, 'tree'), root);
  } finally {
    fs.rmSync(staging, { recursive: true, force: true });
  }
  return root;
}
