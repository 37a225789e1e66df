/**
 * What a single line looks like. A `start` line names a test that is about to run, a `meter` shows nothing but
 * progress, and a `plain` line is any that is not recognised.
 */
export type Kind = 'blank' | 'pass' | 'start' | 'meter' | 'frame' | 'failure' | 'warning' | 'summary' | 'plain';

export const anyOf = (flags: string, ...patterns: RegExp[]) =>
  new RegExp(patterns.map((each) => each.source).join('|'), flags);

/** These marks stand where a test's name cannot, so they hold even when the name speaks of errors. */
const PASS = anyOf(
  '',
  /^\s*(?:[✓✔√✅]|ok \d+\b(?!.*# (?:TODO|SKIP|skip))|ok: \[|--- PASS:|PASS(?:ED)?[: ]+\S|\(pass\) )/,
  /^\s*(?:\[ *(?:OK|PASS(?:ED)?|ok|pass) *\] +(?!\d+ tests?\b)\S|\[gw\d+\] \[ *\d+%\] PASSED |Passed \S.*s\]$)/,
  /(?:\.\. ?|\S  +|[:-] )(?:ok|OK|[Pp]assed)(?: +\(?[\d.]+ ?(?:ms|s|sec)\)?)?$/,
  /\S +(?:PASS|PASSED|[✓✔]|\[(?:OK|PASS)\])(?: +(?:\[ *\d+%\]|(?:in )?[([]?[\d.]+ ?(?:ms|s|secs?)[)\]]?))?$/,
  / = [\d.]+ s = \.$|^Test [Cc]ase '.*' passed /,
);
const NOT_PASS = anyOf(
  'i',
  /^\s*(?:not ok|FAIL|ERROR|[E>+-] |expect|actual|received|got|want|result|status)/,
  /\b\d+ (?:failed|passed|tests)\b|\b(?:not|all|tests|build)\W+\w+$/,
);
const START = anyOf(
  '',
  /^\s*(?:=== (?:RUN|PAUSE|CONT|NAME) |# Subtest: |Start +\d+: |\[ RUN +\] |Test (?:[Cc]ase |Suite )?'.*' started)/,
  /> .* STARTED$|^\S+\.t \.\.+$/,
);
const METER = anyOf(
  '',
  /^(?:\S+ )?[.sxS]+ *(?:\[ *\d+%\]|\d+ \/ \d+ \( *\d+%\))$|^\.[.sS*]{3,}$|^\[-{10}\] /,
  /^\[\d+\/\d+\] .* › |^\s*[⠀-⣿]$|^ *\d+K[ .]{20,} *\d+%/,
  /\d[kKMG]?i?B ?\/ ?[\d.]+[kKMG]?i?B [\d.]+s(?: done)?$/,
  /^(?=.*(?:\d%|\d\/\d)).*(?:[━█]{8}|[[|][=#█][=#█> .-]{8,}[\]|])/,
);
/** A count of tests that has yet to reach its total, whatever it says of failures so far. */
const RUNNING_TALLY =
  /: Executed (\d+) of (?!\1 )\d+ (?:\((?:\d+ FAILED|skipped \d+)\) )*\([\d.]+ secs \/ [\d.]+ secs\)$/;
const REDRAWN_METER = /\d%|\d\/\d|\d ?[kKMG]i?B|\d:\d\d|--:--|[=#━█]{3}|[⠀-⣿]|^\s*[|/\\-]/;

const TROUBLE = 'errors|err(?:or)?(?=["=])|fail\\w*|warnings|rejected|invalid|missing';
const ZERO_COUNTS = new RegExp(
  `(?<![\\d.])\\b(?:0|no|without) (?:error(?:s|\\(s\\))|fail\\w+|warning(?:s|\\(s\\))|rejected|unexpected(?=\\)))(?!\\w)|` +
    `\\b(?:${TROUBLE})"?(?: ?[:=] *| )(?:0|null|<?nil>?|none|false|"")(?=$|[,;)}]|\\s+\\w+[:=]|\\s+[|│])`,
  'gi',
);
/** A word inside a path, a flag or a package's name is only a name. */
const word = (...words: string[]) =>
  new RegExp(`(?<![\\w/@\\\\-]|\\w\\.)(?:${words.join('|')})(?![\\w/@\\\\]|[.-]\\w)`, 'i');
const FAILURE_WORD = word(
  'errors?|err|fail(?:s|ed|ing|ures?)?|fatal|panic(?:ked)?|exception|traceback|crit(?:ical)?|severe|emerg',
  'abort(?:ed|ing)?|crash(?:ed)?|killed|segfault|segmentation|denied|refused|rejected|unable|cannot|invalid',
  "can't|could ?n[o']t|not found|no such|timed out|undefined|unresolved|(?:un)?expected|expecting|want(?:ed)?",
  'mismatch(?:ed)?|differs|corrupt(?:ed)?|conflict|assert(?:ion)?|unhandled|uncaught|deadlock|violation',
  'unreachable|definitely lost|out of memory',
);
const FAILURE_MARK = anyOf(
  '',
  /^\s*(?:not ok\b|[✗✘✕✖×●❌⨯]|E {2,}|E: |[EF]\d{4} \d\d:|\d+\) \S)|[a-z](?:Error|Exception)\b(?![./(])/,
  /\bFAIL|\bERROR\b|\sTIMEOUT\s|\b(?:[A-Z]+_)+(?:ERROR|FAIL)|"level": ?[56]0\b/,
  /\bSIG(?:SEGV|ABRT|KILL|BUS|FPE|ILL)\b|\bexit(?:ed)?(?: with)?(?: code| status)?[ =:]+[1-9]/,
  /\b(?:GET|POST|PUT|PATCH|DELETE|HEAD) \S+(?: HTTP\/[\d.]+)?"? (?:-> )?5\d\d\b|\bstatus(?:_?[cC]ode)?"?[=:] ?5\d\d\b/,
);
const WARNING = anyOf('i', word('warn(?:ings?)?|deprecat(?:ed|ion)|vulnerabilit(?:y|ies)'), /[a-z]Warning:|^W: |⚠/);
const SUMMARY = anyOf(
  'i',
  /(?:^|[\s(])\d+ (?:tests?|examples?|specs?|runs|assertions?|passed|passing|skipped|pending|problems?|issues?)\b/,
  /^\W*(?:\w+\W+)?(?:tests?(?: run| suites| files| result)?|total|summary|result)\s*[:=]|^[#ℹ] \w+ [\d.]+$/,
);

const FRAME = anyOf(
  '',
  /^\s+at (?:\S.*(?:\)|:\d+|:line \d+)|<anonymous>)(?: ~?\[.*\]| \{)?$|^\s*File ".*", line \d+/,
  /^\s*#\d+ +(?:0x[\da-f]+ |\S+ \(.*\) at |\/\S+\(\d+\): )|^\s*(?:from |# )\S+:\d+:in /,
  /^\s+(?:async )?\S+(?: \[as \w+\])? \((?:node:|\/|file:)\S+:\d+:\d+\)$|^\s+node:\S+:\d+$/,
  /^\s+❯ .*:\d+:\d+$|^==\d+== +(?:at|by) 0x/,
);

/** What a task runner, a container engine or a CI service puts before each line of the program that it runs. */
const LABEL = anyOf(
  '',
  /^(?:[^\t]+\t[^\t]+\t)?\d{4}-\d\d-\d\dT[\d:.]+Z |^#\d+ \d+\.\d+ |^[\w.-]+ +\| /,
  /^\[(?!ERR|err|FAIL|fail|WARN|warn)[\w@/:.-]+\] |^[@a-z][\w/.-]*[: ](?:test|build|lint|check|e2e)[\w:-]*: /,
);
/** A build system asks what the machine has, and "no" is an answer like any other. */
export const PROBE =
  /^(?:checking |Checking (?:for|if|whether) |Has header |Compiler for |-- (?:Looking for|Performing Test|Detecting|Check) )/;
const PROBE_ANSWER = /(?:\.\.\.| -|:) (?:\(cached\) )?(?:yes|no|YES|NO|(?:not )?found|Success|Failed)$/;

export function labelLength(text: string): number {
  return LABEL.exec(text.slice(0, 200))?.[0].length ?? 0;
}

export function kindOf(text: string, isRedrawn: boolean): Kind {
  const kind = kindOfWhole(text, isRedrawn);
  const label = isRoutine({ kind }) ? 0 : labelLength(text);
  if (label === 0) return kind;
  const inner = kindOfWhole(text.slice(label), isRedrawn);
  const isLabelCalm = kindOfWhole(text.slice(0, label), false) === 'plain';
  return inner === 'plain' || inner === 'blank' || !isLabelCalm ? kind : inner;
}

function kindOfWhole(text: string, isRedrawn: boolean): Kind {
  if (text === '') return 'blank';
  // Patterns for the form of a line can be slow on very long text, and that form shows at its ends.
  const ends = text.length > 600 ? `${text.slice(0, 400)} ${text.slice(-200)}` : text;
  if (START.test(ends)) return 'start';
  if (PASS.test(ends) && !NOT_PASS.test(ends)) return 'pass';
  if (FRAME.test(ends)) return 'frame';
  if (RUNNING_TALLY.test(ends)) return 'meter';
  if (PROBE.test(ends) && PROBE_ANSWER.test(ends)) return 'plain';
  const news = text.replace(ZERO_COUNTS, '');
  const isFailure = FAILURE_WORD.test(news) || FAILURE_MARK.test(ends === text ? news : ends);
  if (WARNING.test(news) && !(isFailure && /\b(?:error|fatal|failed)\b/i.test(news))) return 'warning';
  if (isFailure) return 'failure';
  if (METER.test(ends) || (isRedrawn && REDRAWN_METER.test(ends))) return 'meter';
  return SUMMARY.test(ends) ? 'summary' : 'plain';
}

export function isRoutine({ kind }: { kind: Kind }): boolean {
  return kind === 'pass' || kind === 'start' || kind === 'meter';
}
