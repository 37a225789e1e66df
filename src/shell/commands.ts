import { ENTRY_FLAG } from '../base/self.ts';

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
  nm objdump readelf ldd javap psql mysql sqlite3 duckdb jq yq diff comm sha1sum sha256sum md5sum dpkg-query`);
const GIT_LISTERS = wordSet(`
  log show diff status blame annotate branch tag reflog shortlog stash remote config ls-files ls-tree ls-remote
  for-each-ref show-ref rev-list range-diff clean`);
const LISTING_WORDS = wordSet(`
  ls list ps get show describe inspect info view search tree freeze outdated images history why help --help --list`);
const LAUNCHERS = wordSet('env time nice nohup timeout command sudo npx bunx uvx');
/** A launcher's options whose value is the next word, and no command. */
const TAKES_VALUE: Record<string, RegExp | undefined> = {
  env: /^(?:-[uC]|--unset|--chdir)$/,
  time: /^(?:-[fo]|--format|--output)$/,
  timeout: /^(?:-s|--signal)$/,
  sudo: /^(?:-[A-Za-z]*[ugD]|--user|--group|--chdir)$/,
  npx: /^(?:-[pw]|--package|--workspace)$/,
  bunx: /^(?:-p|--package)$/,
  uvx: /^(?:-p|--python|--from|--with)$/,
};
const MACHINE_FLAG = /^(--(json|porcelain)(=.*)?|-json|-z|--null|-print0)$/;

export function programName(file: string): string {
  return file.replace(/^.*[\\/]|\.(exe|cmd|bat)$/gi, '').toLowerCase();
}

/** The command that a line really runs: `cargo test` for `env A=1 timeout 60 cargo test`. */
export function withoutLaunchers(command: readonly string[]): readonly string[] {
  const launcher = programName(command[0] ?? '');
  if (!LAUNCHERS.has(launcher)) return command;
  const inner = command.findIndex(
    (word, index) =>
      index > 0 && !/^(-|\w+=|[\d.]+[smhd]?$)/.test(word) && !TAKES_VALUE[launcher]?.test(command[index - 1]),
  );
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
  isTestRun: boolean;
  /** Tests that pass are listed without any mark. */
  expectsOutline: boolean;
  /** The command only tells what it would do, in the same lines as when it does it. */
  isRehearsal: boolean;
}

const TEST_RUNNERS = wordSet(
  'jest vitest mocha ava tap tape jasmine bats prove rspec phpunit pytest unittest playwright',
);
const TEST_SCRIPT = /^(?:--)?(?:test|spec|e2e)s?(?::[\w:-]+)?$/;
const REHEARSAL_FLAG = /^--(?:dry-?run|dryRun|just-print|simulate|list[\w-]*)(?:=(?!false).*)?$/;

export function hintsOf(command: readonly string[]): Hints {
  const [file = '', ...args] = withoutLaunchers(command);
  const words = [programName(file), ...args.slice(0, 3)];
  return {
    isTestRun: words.some((word) => TEST_RUNNERS.has(word) || TEST_SCRIPT.test(word)),
    expectsOutline: words.includes('rspec'),
    isRehearsal: args.some(
      (word) =>
        REHEARSAL_FLAG.test(word) || (/^(?:g?make|ninja)$/.test(words[0]) && /^-[A-Za-z]*n[A-Za-z]*$/.test(word)),
    ),
  };
}

/** Whether a command says how much context its diff is to have. */
export function choosesContext(command: readonly string[]): boolean {
  return command.some((word) => /^-[a-z]*(?:U\d*|W)$|^--(?:unified|function-context|inter-hunk-context)/.test(word));
}

/** Where the arguments begin, if these words start one of our programs directly: by name, by Node or as the executable. */
export function startOfOwnArguments(program: string, [first = '', second = '']: readonly string[]): number | undefined {
  const isProgram = (file: string) => programName(file).replace(/(-agent)?(\.js)?$/, '') === program;
  if (second === ENTRY_FLAG + program || (programName(first).startsWith('node') && isProgram(second))) return 2;
  return isProgram(first) ? 1 : undefined;
}

export function purposeOf(command: readonly string[]): Purpose {
  const [file = '', ...args] = withoutLaunchers(command);
  const program = programName(file);
  if (READERS.has(program) || args.some((word) => MACHINE_FLAG.test(word))) return 'verbatim';
  if (startOfOwnArguments('reliary', [file, ...args])) return 'verbatim';
  if (program === 'git') return purposeOfGit(args);
  if (SEARCHERS.has(program)) return 'search';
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
