/**
 * What a command line tells about its output. `verbatim` output is never touched. In `search` and `listing` output
 * every row is part of the answer, so rows are laid out tightly but never folded. The rest is judged by its looks.
 */
export type Purpose = 'verbatim' | 'search' | 'listing' | 'unknown';

export const wordSet = (words: string) => new Set(words.trim().split(/\s+/));

const READERS = wordSet(`
  cat head tail sed awk gawk cut nl tac less more bat batcat zcat bzcat xzcat zstdcat type get-content
  od xxd hexdump base64 strings tr sort uniq paste iconv tee man`);
const SEARCHERS = wordSet('grep egrep fgrep zgrep rg ag ack findstr');
const LISTERS = wordSet(`
  ls dir eza find fd fdfind locate tree du df wc stat file ps pgrep pstree top lsof ss netstat mount env printenv
  nm objdump readelf ldd javap psql mysql sqlite3 duckdb jq yq diff comm sha1sum sha256sum md5sum dpkg-query reliary`);
const GIT_LISTERS = wordSet(`
  log show diff status blame annotate branch tag reflog shortlog stash remote config ls-files ls-tree ls-remote
  for-each-ref show-ref rev-list range-diff clean`);
const LISTING_WORDS = wordSet(`
  ls list ps get show describe inspect info view search tree freeze outdated images history why help --help --list`);
const LAUNCHERS = wordSet('env time nice nohup timeout command sudo npx bunx uvx');
const MACHINE_FLAG = /^(--(json|porcelain)(=.*)?|-json|-z|--null|-print0)$/;

export function programName(file: string): string {
  return file.replace(/^.*[\\/]|\.(exe|cmd|bat)$/gi, '').toLowerCase();
}

/** The command that a line really runs: `cargo test` for `env A=1 timeout 60 cargo test`. */
function withoutLaunchers(command: readonly string[]): readonly string[] {
  if (!LAUNCHERS.has(programName(command[0] ?? ''))) return command;
  const inner = command.findIndex((word, index) => index > 0 && !/^(-|\w+=|[\d.]+[smhd]?$)/.test(word));
  return inner === -1 ? command : withoutLaunchers(command.slice(inner));
}

function gitSubcommand(args: readonly string[]): string {
  return args.find((word, index) => !word.startsWith('-') && !/^-[Cc]$/.test(args[index - 1] ?? '')) ?? '';
}

function purposeOfGit(args: readonly string[]): Purpose {
  const subcommand = gitSubcommand(args);
  const namesBlob = args.some((word) => /^(?!-)[^\s]*:./.test(word));
  if (['cat-file', 'format-patch', 'archive'].includes(subcommand)) return 'verbatim';
  if (args.some((word) => /^--(color-words|word-diff)/.test(word))) return 'verbatim';
  if (subcommand === 'show' && namesBlob) return 'verbatim';
  if (subcommand === 'grep') return 'search';
  return GIT_LISTERS.has(subcommand) ? 'listing' : 'unknown';
}

/** What the general engine cannot tell from the first lines of some output. */
export interface Hints {
  /** Tests that pass are listed without any mark. */
  expectsOutline: boolean;
  /** Names and values stand for work that was done, as in the file list of a copy, and are no answer. */
  tellsOfWork: boolean;
  /** The command builds, installs or prints a log, so even its tables are no answer. */
  isChore: boolean;
}

const WORK =
  /^(?:(?:cp|mv|scp|rsync|zip|wget)\b|unzip (?!-[lvZ])|tar -?[a-z]*[xc][a-z]* |psql .*(?:-f|--file)\b|\w+sum (?:-c|--check))/;

const CHORE_PROGRAMS = wordSet('journalctl dmesg configure webpack');
const CHORE_WORDS = wordSet('install i ci add sync restore build compile package assemble pull push logs');

function isChore(program: string, args: readonly string[]): boolean {
  const isQuery = args.some((word) => /^(?:--dry-run|--help|--list\S*|-h)$/.test(word));
  if (isQuery || program === 'git' || LISTERS.has(program)) return false;
  const words = args.slice(0, 3);
  if (args.includes('--log') || args.includes('--log-failed')) return program === 'gh';
  return (
    CHORE_PROGRAMS.has(program) ||
    (words.some((word) => CHORE_WORDS.has(word)) && !words.some((word) => LISTING_WORDS.has(word)))
  );
}

export function hintsOf(command: readonly string[]): Hints {
  const [file = '', ...args] = withoutLaunchers(command);
  const line = [programName(file), ...args].join(' ');
  const isDryRun = args.some((word) => /^(?:--dry-run|--list\S*|-[a-z]*n[a-z]*)$/.test(word));
  return {
    expectsOutline: /^(?:bundle exec )?rspec\b/.test(line),
    tellsOfWork: WORK.test(line) && !isDryRun,
    isChore: isChore(programName(file), args),
  };
}

export function purposeOf(command: readonly string[]): Purpose {
  const [file = '', ...args] = withoutLaunchers(command);
  const program = programName(file);
  if (READERS.has(program) || args.some((word) => MACHINE_FLAG.test(word))) return 'verbatim';
  if (program === 'reliary' && args[0] === 'recall') return 'verbatim';
  if (program === 'git') return purposeOfGit(args);
  if (SEARCHERS.has(program)) return 'search';
  const hints = hintsOf(command);
  if (hints.tellsOfWork || hints.isChore) return 'unknown';
  return LISTERS.has(program) || args.slice(0, 2).some((word) => LISTING_WORDS.has(word)) ? 'listing' : 'unknown';
}

const TAKES_SUBCOMMAND = wordSet('cargo go npm pnpm yarn bun deno docker kubectl pip uv dotnet mvn gradle apt gh');

/** The name under which savings are counted, such as `cargo test`. It holds no argument that could be private. */
export function labelOf(command: readonly string[]): string {
  const [file = '(stdin)', ...args] = withoutLaunchers(command);
  const program = programName(file);
  const subcommand = program === 'git' ? gitSubcommand(args) : TAKES_SUBCOMMAND.has(program) ? args[0] : '';
  return /^[a-z][a-z-]{0,19}$/.test(subcommand ?? '') ? `${program} ${subcommand}` : program;
}
