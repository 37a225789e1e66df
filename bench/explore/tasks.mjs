// Tasks to fit the ranker on: issues from public data sets, and commits whose messages say what they do. Each is asked
// before its fix. Gold is the changed lines of one to three source files, without tests, comments or imports.
import { execFileSync } from 'node:child_process';
import { gitDirOf } from '../scorers/clones.mjs';

/** Git blobs that hold SWE-bench Verified and Lite (MIT), and parts of Multi-SWE-bench (CC0). */
const SWE_BENCH = ['ea71d1527ec238407bfd592b5f92a9190ed9ec3c', '618ec030ef229f380a850f785174ad675f38ce61'].map(
  (blob) => ['aorwall/moatless-tools', blob],
);
const multi = (blob) => [['kuppireddypravalika/MSWE-validation-dataset', blob]];

/** Each repository with its sources of issues. None is in `scorers/locate.json`. */
export const REPOSITORIES = {
  'pytest-dev/pytest': SWE_BENCH,
  'pylint-dev/pylint': SWE_BENCH,
  'pydata/xarray': SWE_BENCH,
  'zeromicro/go-zero': multi('c1b454ba7e1f1d255529cde128fa3ab926044f7a'),
  'grpc/grpc-go': multi('43a0a67eae914181270b2a80371a3cd74107abc7'),
  'BurntSushi/ripgrep': multi('7f30570a2dd210637545cf9818ba43723a890e6d'),
  'tokio-rs/tracing': multi('92c3afcb432945a5392ad88e8fdb8561025d6836'),
  'iamkun/dayjs': multi('a5f0cf9bf7a5b08b18a87ddc30193da15eefd882'),
  'jqlang/jq': multi('5f5dc8c56a8d71a9845ac8612e40f00e6c3dde44'),
  'google/gson': multi('7d0efc22bba868ff3e807eb3f292f1aad7e449d5'),
  'fmtlib/fmt': multi('3cf473e0524f6f4e3e8756d7479c6f9ab6580edb'),
  'sympy/sympy': SWE_BENCH,
  'astropy/astropy': SWE_BENCH,
  'alibaba/fastjson2': multi('45a4229ebb9f3c9118a683d515c7f0dc327467b9'),
  'mockito/mockito': multi('47e33c5b76039a388119ac7f35bea4442a3abad8'),
  'sharkdp/bat': multi('67ee5d14cc4413897b129727559a561efb747e32'),
  'catchorg/Catch2': multi('a8091f521671b70508b880775ab9a4f5f1b37e26'),
  'libgit2/libgit2': [],
  'libuv/libuv': [],
  'caddyserver/caddy': [],
  'navidrome/navidrome': [],
  'vuejs/core': [],
  'outline/outline': [],
  'jhy/jsoup': [],
  'hyperium/hyper': [],
  'mitmproxy/mitmproxy': [],
  'zellij-org/zellij': [],
  'BookStackApp/BookStack': [],
  'lobsters/lobsters': [],
};

const TASKS_EACH = 80;
const COMMITS_READ = 1500;
const MAX_ISSUES = 60;
/** No message of the acceptance set is shorter. */
const MIN_WORDS = 8;
const MAX_FILES = 8;
const MAX_CHANGED_LINES = 120;
const SOURCE = /\.(py|[cm]?[jt]sx?|go|rs|java|[ch]|cc|[ch]pp|cs|kt|php|rb|vue)$/;
const NOT_PRODUCT =
  /(^|\/)((\w+[._-])*[tT]ests?|__tests__|testing|spec|testdata|testutils|examples?|bench\w*|docs?|fuzz|vendor|lang|db)\/|(_tests?|\.test|\.spec|\.bench|\.pb|\.min|\/tests?)\.\w+$|(^|\/)test_/;
const NOT_CODE = /^\s*(?:$|\/[/*]|\*|#(?!\s*(?:define|if|el))|(?:import|from|use|using|package) )/;
const CHORE =
  /typo|bump|revert|release|version|lint|format|rename|clean|refactor|merge|chore|\bdocs?\b|\btests?\b|warning/i;
const TRAILERS = /<!--[^]*?-->|^ *[\w-]+-by:.*|^ *[-*] \[[ x]\].*|^-{3,}$| ?\(#\d+\)/gim;

export function gitIn(mirrors, repository) {
  const gitDir = gitDirOf(repository, mirrors);
  return (args, input) => execFileSync('git', ['--git-dir', gitDir, ...args], { input, maxBuffer: 2 ** 30 });
}

/** The lines that a patch changes in each source file, as they were numbered before it. */
function goldOf(patch) {
  const gold = {};
  for (const section of patch.split(/^diff --git /m).slice(1)) {
    const file = /^a\/(\S+)/.exec(section)?.[1] ?? '';
    if (!SOURCE.test(file) || NOT_PRODUCT.test(file)) continue;
    if (/^(?:new|deleted) file|^rename /m.test(section)) return undefined;
    let line;
    for (const row of section.split('\n')) {
      if (row.startsWith('@@')) line = Number(/-(\d+)/.exec(row)[1]);
      else if (line === undefined) continue;
      else if (/^[+-]/.test(row) && !NOT_CODE.test(row.slice(1))) (gold[file] ??= []).push([line, line]);
      if (/^[ -]/.test(row)) line++;
    }
  }
  const files = Object.values(gold);
  return files.length >= 1 && files.length <= 3 && files.flat().length <= MAX_CHANGED_LINES ? gold : undefined;
}

/** The rows of SWE-bench, a JSON array, or of Multi-SWE-bench, JSON lines. */
export function issuesIn(mirrors, [repository, blob]) {
  const data = gitIn(mirrors, repository)(['cat-file', 'blob', blob]).toString().trim();
  if (data.startsWith('[')) {
    return JSON.parse(data).map((row) => ({
      id: row.instance_id,
      commit: row.base_commit,
      text: row.problem_statement,
      gold: goldOf(row.golden_patch ?? row.patch),
    }));
  }
  return data
    .split('\n')
    .map((line) => JSON.parse(line))
    .map((row) => ({
      id: `${row.org}__${row.repo}-${row.number}`,
      commit: row.base.sha,
      text: row.resolved_issues.map(({ title, body }) => `${title}\n${body ?? ''}`).join('\n\n'),
      gold: goldOf(row.fix_patch),
    }));
}

const withoutTrailers = (message) => message.replace(TRAILERS, '').trim();
export const messageOf = (git, commit) => withoutTrailers(git(['log', '-1', '--format=%B', commit]).toString());

function commitTasks(git, count) {
  const format = '--format=%x00%H %P %s%x01%B%x01';
  const likely = git(['log', '--no-merges', `-${COMMITS_READ}`, '--no-renames', '--name-only', format])
    .toString()
    .split('\0')
    .slice(1)
    .map((entry) => entry.split('\x01'))
    .map(([head, message, files]) => ({ head, text: withoutTrailers(message), files: files.trim().split('\n') }))
    .filter(
      ({ head, text }) => head.split(' ').length >= 7 && !CHORE.test(head) && text.split(/\s+/).length >= MIN_WORDS,
    )
    .filter(
      ({ files }) => files.length <= MAX_FILES && files.some((file) => SOURCE.test(file) && !NOT_PRODUCT.test(file)),
    );
  const tasks = [];
  for (const { head, text } of likely) {
    if (tasks.length === count) break;
    const [id, commit] = head.split(' ');
    const gold = goldOf(git(['diff', '--no-renames', '-U1', commit, id]).toString());
    if (gold) tasks.push({ id, commit, text, gold });
  }
  return tasks;
}

export function tasksOf(mirrors, repository) {
  const git = gitIn(mirrors, repository);
  const rows = REPOSITORIES[repository].flatMap((source) => issuesIn(mirrors, source));
  const own = rows.filter(({ id, gold }) => gold && id.startsWith(`${repository.replace('/', '__')}-`));
  const present = git(['cat-file', '--batch-check'], own.map(({ commit }) => `${commit}\n`).join('')).toString();
  const issues = [...new Map(own.map((task) => [task.id, task])).values()]
    .filter(({ commit }) => present.includes(`${commit} commit`))
    .slice(0, MAX_ISSUES);
  return [...issues, ...commitTasks(git, TASKS_EACH - issues.length)];
}
