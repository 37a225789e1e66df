// What a task says, be it three words or a whole bug report: its terms and how much each counts, and the names and
// places that it mentions.
import { termsOf } from '../../scan/terms.ts';
import { namesSpeltBy } from '../search-terms.ts';
import type { FileRole } from './roles.ts';

export interface TaskTerm {
  term: string;
  weight: number;
  /** A `guess` is how the code may spell words of the title: `zindex` for `z-index`. */
  from: 'title' | 'guess' | 'body';
}

export interface Task {
  /** Without what a report's template put there. */
  text: string;
  /** The weightiest first. */
  terms: TaskTerm[];
  /** Those of its terms that follow each other in a line. */
  pairs: [string, string][];
  /** What its title opens with in `parser: …` or `fix(parser): …`, which is mostly a part of a path. */
  scope: string[];
  /** Words that may be names in the code, and how sure that is, from 0 to 1. */
  names: Map<string, number>;
  /** Paths or their ends: of a stack trace, the innermost first. The line is 0 where none is given. */
  places: { path: string; line: number }[];
  /** It is a pasted trace or log, with no title of its own. */
  isBare: boolean;
  /** It has only words such as `how` and `it`. */
  isVague: boolean;
  /** It asks how something works. */
  asksHow: boolean;
  /** What it asks for in so many words. */
  wants?: FileRole;
}

const MAX_TERMS = 120;
const MAX_NAMES = 80;
const MAX_PLACES = 200;
const MAX_TITLE_LENGTH = 200;
const MAX_PAIRED_LENGTH = 10_000;
/** So few words may together be one name. */
const FEW_WORDS = 8;
// A term weighs the root of its mentions, of which the title gives 3 and the body at most as many.
const IN_TITLE = 3;
const IN_CODE_BLOCK = 0.5;
const SATURATION = 2;
// Factors to that.
const IN_CODE_SPAN = 2;
const JOINED = 0.6;
/** A term that is not in the title keeps its weight in a body this long, and loses as the body grows. */
const SHORT_BODY_TERMS = 20;
const MAX_BODY_TERMS = 150;
// How sure a name is, where one in the title that looks like code has 1.
const NAME_IN_BODY = 0.5;
const PLAIN_WORD = 0.3;

/** Code seldom holds these, so they would pass for rare and telling. */
const STOP_WORDS = new Set(
  `the an and or but of to in on at by for from with as is are was were be been being it its this that these those there
   here we you my me our your they their them he she do does did doesn don didn isn not no can cannot could should would
   will may might must have has had if when while where which what why how who so than then also just only very really
   some any like about into because since however seems seem think please thanks thank hi hello am ve ll re
   fix fixes fixed feat issue bug work works`.split(/\s+/),
);

export const WORD = /[\p{L}\p{M}\p{N}_$]+/gu;
const TEMPLATE_TEXT =
  /^ *<!--[^]*?(?:-->|$(?![^]))|<!--[^<\n]*?-->|^ *[-*] \[[ xX]\].*|!\[[^\]\n]{0,200}\]\([^)\n]{0,500}\)/gm;
const HEADING = /^(?:#{1,6} .*|\*\*[^*\n]+\*\*:?[ \t]*)$/;
const ABOUT_THE_MACHINE = /environment|versions?\b|platform|\bos\b|operating system|system info|dependencies|install/i;
const CODE_BLOCK = /```[^]*?```/g;
const ADDRESS = /https?:\/\/[^\s)>]+/g;
const PLACE = /(?<![\w./\\@-])([\w./\\@-]{0,300}\w\.[a-z]{1,6})(?![\w(])(?:(?:", line |:line |:|#L)(\d+))?/g;
const NAME = /(\.|::|`|\d, in |\bat (?=[\w$]+ \())?(?<![\w$])([A-Za-z_$][\w$]{2,80})(?=(\(|\.\w|::|`)?)/g;
const SCOPE = /^(?:\w+\(|\[)?([\w./,-]{1,40})(?:\)?:\s|\])/;
/** The JVM gives a file's bare name, and its package before that. */
const JVM_FRAME = /\bat (?:[\w.]+\/)?((?:[a-z]\w*\.)+)[A-Z][\w$]*\.[\w$<>]+\((?=\w+\.\w+:\d)/g;
/** The first line of a pasted trace, which says nothing of the fault. */
const TRACE_START = /^(?:```|Traceback \(|File "|at \S+ ?\(|goroutine \d|(?:stack ?|back|stack back)trace:?$)/i;
const FAULT = /^[ \t]*(?:Caused by: )?(?:[\w.$:]*(?:Error|Exception|DoesNotExist)\b|panic:|thread '.*' panicked).*/gm;
/** A line of a log has its time near its start. */
const LOG_LINE = /^.{0,40}\b\d\d:\d\d:\d\d/;
const ROUTINE = /^.{0,80}\b(?:INFO|DEBUG|TRACE|LOG|info|debug)\b/;
const TROUBLE = /^.{0,80}\b(?:ERROR|FATAL|CRITICAL|SEVERE|error|fatal)\b/;
/** So many routine lines may have been picked by hand. */
const FEW_LOG_LINES = 10;
const QUESTION =
  /^(?:where|which|what|find|show|list|is there|are there)\b|^(?:how|is|are)\b.* (?:tested|documented)\b/i;
const HOW = /^(?:how (?:do|does|is|are)|explain|walk me through)\b/i;
/** What follows a word that names the thing sought: "the test for mail", unlike "the test mail". */
const SOUGHT = String.raw`(?= (?:for|of|on|about|that|which|where|say|cover|describe|explain|mention|tell)s?\b| \w+ing |\W*$)`;
/** For each role, how a line opens that asks for it, how a question does, and the words that are then no terms. */
const ASKS_FOR: [FileRole, request: RegExp, question: RegExp, words: RegExp][] = [
  [
    'test',
    /^(?:\w+ ){0,2}(?:tests?|specs?) (?:for|of|that|which|cover\w*) |^(?:add|write) (?:\w+ ){0,2}tests?\b|^(?:\w+ ){0,2}(?:flaky|failing) test/i,
    new RegExp(String.raw`\btested\b|^wh(?:ich|at) (?:\w+ )?(?:test|spec)s?\b|\b(?:test|spec)s?${SOUGHT}`, 'i'),
    /\b(?:tests?|tested|specs?)\b/gi,
  ],
  [
    'other',
    /^(?:\w+ )?(?:docs?|documentation|readme|guide|manual) (?:for|of|on|about|that) |^document (?:the|how) |^update (?:the )?(?:docs|documentation|readme)/i,
    new RegExp(
      String.raw`\b(?:docs|documented|documentation|readme)\b|(?:\b(?:doc|guide|manual)|^wh\w+ documents?)${SOUGHT}`,
      'i',
    ),
    /\b(?:docs?|documented|documentation)\b|(?<=^wh\w+ )documents?\b/gi,
  ],
];

/** Drops a template's hints, headings and check lists, and what it asks about the reporter's machine. */
function withoutTemplate(text: string): string {
  let [isFenced, isDropped] = [false, false];
  const lines = text.replace(TEMPLATE_TEXT, '').trim().split(/\r?\n/);
  const kept = lines.filter((line, at) => {
    if (line.trimStart().startsWith('```')) isFenced = !isFenced;
    if (isFenced || at === 0 || !HEADING.test(line)) return !isDropped;
    isDropped = ABOUT_THE_MACHINE.test(line);
    return false;
  });
  return kept.join('\n');
}

/** Where a long log tells of a fault, what it says of all that went well would drown that. */
function withoutRoutine(text: string): string {
  const lines = text.split('\n');
  const isRoutine = (line: string): boolean => LOG_LINE.test(line) && ROUTINE.test(line) && !TROUBLE.test(line);
  const kept = lines.filter((line) => !isRoutine(line));
  const hasFault = text.search(FAULT) >= 0 || kept.some((line) => LOG_LINE.test(line) && TROUBLE.test(line));
  return hasFault && lines.length - kept.length > FEW_LOG_LINES ? kept.join('\n') : text;
}

/** The last error of a bare stack trace or log, which serves as its title. */
function faultOfBare(text: string): string | undefined {
  const first = text.split('\n', 1)[0];
  const isBare = TRACE_START.test(first) || LOG_LINE.test(first) || first.search(FAULT) === 0;
  return isBare ? text.match(FAULT)?.at(-1)?.trim() : undefined;
}

function placesIn(text: string): Task['places'] {
  const withFolders = text.replace(JVM_FRAME, (_, folders: string) => `at (${folders.replaceAll('.', '/')}`);
  const places = Array.from(withFolders.matchAll(PLACE), ([, path, line]) => ({
    path: path.replaceAll('\\', '/'),
    line: Number(line ?? 0),
  }));
  // A long text is as likely to end with the failing frame as to start with it.
  places.splice(MAX_PLACES / 2, Math.max(places.length - MAX_PLACES, 0));
  return text.includes('most recent call last') ? places.reverse() : places;
}

function weighTerms(title: string, body: string): TaskTerm[] {
  const prose = body.replace(CODE_BLOCK, '');
  const inSpans = new Set(`${title}\n${prose}`.match(/`[^`\n]+`/g)?.flatMap(termsOf));
  const inTitle = new Set(termsOf(title));
  const counts = new Map<string, number>([...inTitle].map((term) => [term, 0]));
  let length = 0;
  function count(text: string, each: number): void {
    for (const term of termsOf(text)) {
      counts.set(term, (counts.get(term) ?? 0) + each);
      if (!STOP_WORDS.has(term)) length++;
    }
  }
  count(prose, 1);
  count(body.match(CODE_BLOCK)?.join('\n') ?? '', IN_CODE_BLOCK);
  const ofBody = Math.sqrt(SHORT_BODY_TERMS / Math.min(Math.max(length, SHORT_BODY_TERMS), MAX_BODY_TERMS));
  const all = Array.from(counts, ([term, times]): TaskTerm => {
    const mentions = (times * (SATURATION + 1)) / (times + SATURATION);
    const weight = inTitle.has(term) ? Math.sqrt(IN_TITLE + mentions) : Math.sqrt(mentions) * ofBody;
    return {
      term,
      weight: weight * (inSpans.has(term) ? IN_CODE_SPAN : 1),
      from: inTitle.has(term) ? 'title' : 'body',
    };
  });
  const compounds = (title.match(/\w+/g) ?? []).map(termsOf).filter((terms) => terms.length > 1);
  const kept = new Set(compounds.flat());
  const telling = all.filter(({ term }) => !STOP_WORDS.has(term) || kept.has(term));
  const words = title.toLowerCase().match(/[a-z]+/g) ?? [];
  const joined = words.slice(1).flatMap((word, at): TaskTerm[] => {
    if (STOP_WORDS.has(words[at]) || STOP_WORDS.has(word)) return [];
    // One is `rolling back` what the code calls a `rollback`.
    const terms = new Set([words[at] + word, words[at].replace(/(?<=...)(?:ing|ed|(?<!s)s)$/, '') + word]);
    return [...terms]
      .filter((term) => !counts.has(term))
      .map((term) => ({ term, weight: Math.sqrt(IN_TITLE) * JOINED, from: 'guess' }));
  });
  return [...(telling.length > 0 ? telling : all), ...joined].sort((a, b) => b.weight - a.weight).slice(0, MAX_TERMS);
}

function pairsIn(text: string, terms: TaskTerm[]): Task['pairs'] {
  const kept = new Set(terms.map(({ term }) => term));
  const pairs = new Map<string, [string, string]>();
  for (const line of text.slice(0, MAX_PAIRED_LENGTH).split('\n')) {
    termsOf(line).forEach((term, at, all) => {
      const before = all[at - 1];
      if (before !== term && kept.has(before) && kept.has(term)) pairs.set(`${before} ${term}`, [before, term]);
    });
  }
  return [...pairs.values()];
}

function namesIn(title: string, body: string): Task['names'] {
  const words = [...new Set((title + body).match(WORD))];
  const names = new Map((words.length <= FEW_WORDS ? namesSpeltBy(words) : []).map((name) => [name, 1]));
  function collect(text: string, ofCode: number, ofWord: number): void {
    for (const [, before, name, after] of text.matchAll(NAME)) {
      const looksLikeCode = before !== undefined || after !== undefined || /.[A-Z_]/.test(name);
      const sureness = looksLikeCode ? ofCode : STOP_WORDS.has(name.toLowerCase()) ? 0 : ofWord;
      if (sureness > (names.get(name) ?? 0)) names.set(name, sureness);
    }
  }
  collect(title, 1, PLAIN_WORD);
  collect(body, NAME_IN_BODY, 0);
  return new Map([...names].sort(([, a], [, b]) => b - a).slice(0, MAX_NAMES));
}

export function readTask(given: string): Task {
  const text = withoutRoutine(withoutTemplate(given) || given.trim());
  const written = text.replace(ADDRESS, (address) => /\/blob\/[^/]+\/(.*)/.exec(address)?.[1] ?? '').trim() || text;
  const fault = faultOfBare(written);
  const prose = fault === undefined || written.startsWith(fault) ? written : `${fault}\n${written}`;
  const first = prose.split('\n', 1)[0].slice(0, MAX_TITLE_LENGTH);
  const body = prose.slice(first.length);
  const [wants, , , askingWords] =
    ASKS_FOR.find(
      ([, request, question]) => body === '' && (request.test(first) || (QUESTION.test(first) && question.test(first))),
    ) ?? [];
  const title = askingWords ? first.replace(askingWords, '') : first;
  const terms = weighTerms(title, body);
  return {
    text,
    terms,
    pairs: pairsIn(title + body, terms),
    isVague: terms.length > 1 && terms.every(({ term }) => STOP_WORDS.has(term)),
    scope: termsOf(SCOPE.exec(title)?.[1] ?? ''),
    names: namesIn(title, body),
    places: placesIn(written),
    isBare: fault !== undefined,
    asksHow: body === '' && HOW.test(first),
    wants,
  };
}
