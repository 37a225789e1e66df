/**
 * What a single line looks like. A `start` line names a test that is about to run, a `meter` shows nothing but
 * progress, and a `plain` line is any that is not recognised.
 */
export type Kind = 'blank' | 'pass' | 'start' | 'meter' | 'frame' | 'failure' | 'warning' | 'summary' | 'plain';

const anyOf = (flags: string, ...patterns: RegExp[]) =>
  new RegExp(patterns.map((each) => each.source).join('|'), flags);

/** These marks stand where a test's name cannot, so they hold even when the name speaks of errors. */
const PASS = anyOf(
  '',
  /^\s*(?:[✓✔√✅]|ok \d+\b(?!.*# (?:TODO|SKIP|skip))|--- PASS:|PASS(?:ED)?[: ]+\S|Passed \S|\(pass\) )/,
  /^\s*(?:\[ *(?:OK|PASS(?:ED)?|ok|pass) *\] +(?!\d+ tests?\b)\S|\[gw\d+\] \[ *\d+%\] PASSED )/,
  /(?:\.\.+ ?|\S::\S.* | > .* |\S {2,})(?:ok|OK|PASS|PASSED|[Pp]assed|\[(?:OK|PASS)\])(?: +(?:\[ *\d+%\]|\(?[\d.]+ ?(?:ms|s|sec)\)?))?$/,
  / = [\d.]+ s = \.$/,
);
const START =
  /^\s*(?:=== (?:RUN|PAUSE|CONT|NAME) |# Subtest: |Start +\d+: |\[ RUN +\] |Test (?:Case )?'.*' started)|> .* STARTED$/;
const METER = anyOf(
  '',
  /^(?:\S+ )?\.+ *(?:\[ *\d+%\]|\d+ \/ \d+ \( *\d+%\))$|^\.{4,}$/,
  /^\s*[⠀-⣿|/\\-]$|^ *\d+K[ .]{20,} *\d+%/,
);

const SUCCESS_COUNTS =
  /\b(?:0|no|zero|without) (?:errors?|fail\w+|warnings?)\b|\b(?:errors?|err|fail\w*|warnings?)"?(?: ?[:=] ?| )(?:0|null|nil|none|false|"")(?![\w.])/gi;
/** A word inside a path, a flag or a package name is only a name. */
const word = (words: string) => new RegExp(`(?<![\\w/@\\\\-]|\\w\\.)(?:${words})(?![\\w/@\\\\]|[.-]\\w)`);
const FAILURE_WORD = anyOf(
  'i',
  word('errors?|err|fail(?:s|ed|ing|ures?)?|fatal|panic(?:ked)?|exception|traceback|crit(?:ical)?|severe|emerg'),
  word('abort(?:ed|ing)?|crash(?:ed)?|killed|segfault|segmentation|denied|refused|rejected|unable|cannot|invalid'),
  word(
    "can't|could ?n[o']t|not found|no such|timed out|undefined|unresolved|unexpected|mismatch(?:ed)?|corrupt(?:ed)?",
  ),
  word('conflict|assert(?:ion)?|unhandled|uncaught|deadlock|violation|unreachable|definitely lost|out of memory'),
);
const FAILURE_MARK = anyOf(
  '',
  /^\s*(?:not ok\b|[✗✘✕✖×●❌⨯]|E {2,}|E: |[EF]\d{4} \d|\d+\) \S)|[a-z](?:Error|Exception)\b(?![./(])|\bFAIL|\bERROR\b/,
  /\bSIG(?:SEGV|ABRT|KILL|BUS|FPE|ILL)\b|\bexit(?:ed)?(?: with)?(?: code| status)?[ =:]+[1-9]/,
  /\b(?:GET|POST|PUT|PATCH|DELETE|HEAD) \S+(?: HTTP\/[\d.]+)?"? 5\d\d\b/,
);
const WARNING = anyOf('i', word('warn(?:ings?)?|deprecat(?:ed|ion)|vulnerabilit(?:y|ies)'), /[a-z]Warning:|^W: |⚠/);
const SUMMARY = anyOf(
  'i',
  /(?:^|[\s(])\d+ (?:tests?|examples?|specs?|runs|assertions?|passed|passing|skipped|pending|problems?|issues?)\b/,
  /^\W*(?:\w+\W+)?(?:tests?(?: run| suites| files| result)?|total|summary|result)\s*[:=]|^[#ℹ] \w+ [\d.]+$/,
);

const FRAME = anyOf(
  '',
  /^\s+at (?:\S.*(?:\)|:\d+|:line \d+)|<anonymous>)(?: ~?\[.*\]| \{)?$|^\s*File ".*", line \d+|^\s*#\d+ +(?:0x[\da-f]+ |\S+ \(.*\) at |\/\S+\(\d+\): )/,
  /^\s*(?:from |# )\S+:\d+:in |^\s+(?:async )?\S+(?: \[as \w+\])? \((?:node:|\/|file:)\S+:\d+:\d+\)$|^\s+node:\S+:\d+$/,
  /^\s+❯ .*:\d+:\d+$|^==\d+== +(?:at|by) 0x/,
);

export function kindOf(text: string, isOverwritten: boolean): Kind {
  if (text === '') return 'blank';
  // Whatever tells a line's kind stands near one of its ends, and patterns can be slow on very long text.
  const ends = text.length > 1000 ? `${text.slice(0, 700)} ${text.slice(-300)}` : text;
  if (START.test(ends)) return 'start';
  if (PASS.test(ends) && !/^\s*(?:not ok|FAIL|ERROR|[E>+-] )|\b\d+ (?:failed|passed)/.test(ends)) return 'pass';
  if (FRAME.test(ends)) return 'frame';
  const news = ends.replace(SUCCESS_COUNTS, '');
  const isFailure = FAILURE_WORD.test(news) || FAILURE_MARK.test(news);
  if (WARNING.test(news) && !(isFailure && /\b(?:error|fatal|failed)\b/i.test(news))) return 'warning';
  if (isFailure) return 'failure';
  if (METER.test(ends) || (isOverwritten && /\d%|\d\/\d|\d ?[kKMG]i?B|[=#━█]{3}|[⠀-⣿]/.test(ends))) return 'meter';
  return SUMMARY.test(ends) ? 'summary' : 'plain';
}

const CLOCK = /\b\d\d:\d\d:\d\d\b/;
const LEVEL =
  /\b(?:INFO|DEBUG|TRACE|NOTICE|VERBOSE)\b|\b(?:level|severity)"?[=:] ?"?(?:info|debug|trace|[123]0)\b|^\[?(?:info|debug)\b|^npm (?:http|verb|sill|info|timing)/;
const REQUEST = /\b(?:GET|POST|PUT|PATCH|DELETE|HEAD) \/\S*.* [1-5]\d\d\b/;

/** Whether a line is an entry of a log, and so no part of the message above it. */
export function isLogEntry(text: string): boolean {
  const start = text.slice(0, 200);
  return (
    LEVEL.test(start) || REQUEST.test(start) || (CLOCK.test(start.slice(0, 32)) && /^\[?\w[^|,\t]{30}/.test(start))
  );
}

const STEP_PREFIX = /^\s*(?:(?:\[[^\]]{1,24}\]|#\d+(?: [\d.]+)?|--|==>|[*>+•]|make\[\d+\]:|[\w-]+:|\d+\/\d+) +)*/;
const STEP_VERB =
  /^(?:(?!Missing|Nothing|Ignoring|Skipping|Retrying|String)[A-Z][a-z]{2,}ing|downloading|Using|Built|Compiled|Downloaded|Installed|Fetched|Fresh|Checked|Get:\d+|Hit:\d+|Requirement already satisfied:|Task|CC|CXX|LD|AR|GEN)(?= )/;
const STEP_FILLER = /^(?: +(?:up|target|cached|for|to|unpack|previously|unselected|package|from))* +/;

/** For a line that reports a step of some work, such as `Compiling serde v1.0`: the line without what it works on. */
export function stepOf(text: string): string | undefined {
  const prefix = STEP_PREFIX.exec(text)![0];
  const verb = STEP_VERB.exec(text.slice(prefix.length))?.[0];
  if (!verb) return undefined;
  const rest = text.slice(prefix.length + verb.length).replace(STEP_FILLER, '');
  return `${verb} ${rest.replace(/^\S+/, '').replace(/\([^)]*\)|\[[^\]]*\]/g, '')}`;
}
