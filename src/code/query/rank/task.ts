// What a task says, be it three words or a whole bug report: its terms and how much each counts, and the names and
// places that it mentions.
import { termsOf } from '../../scan/terms.ts';
import { namesSpeltBy } from '../search-terms.ts';
import type { FileRole } from './roles.ts';

export interface TaskTerm {
  term: string;
  weight: number;
  /** A `joined` one is two words of the title as one, since `z-index` may be `zindex`. */
  from: 'title' | 'joined' | 'body';
}

export interface Task {
  /** Without what a report's template put there. */
  text: string;
  /** The weightiest first. */
  terms: TaskTerm[];
  /** Words that may be names in the code, and how sure that is, from 0 to 1. */
  names: Map<string, number>;
  /** Paths or their ends, as in a stack trace. The line is 0 where none is given. */
  places: { path: string; line: number }[];
  /** It has only words such as `how` and `it`. */
  isVague: boolean;
  /** What it asks for in so many words. */
  wants?: FileRole;
}

const MAX_TERMS = 120;
const MAX_NAMES = 80;
const MAX_PLACES = 200;
const MAX_TITLE_LENGTH = 200;
/** So few words may together be one name. */
const FEW_WORDS = 8;
// What a term weighs, where one mention in the body's prose weighs 1.
const IN_TITLE = 3;
const IN_CODE_SPAN = 0.7;
const IN_CODE_BLOCK = 0.5;
const SATURATION = 2;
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
/** The first line of a pasted trace, which says nothing of the fault. */
const TRACE_START = /^(?:```|Traceback \(|File "|at \S+ ?\(|goroutine \d|(?:stack ?|back|stack back)trace:?$)/i;
const FAULT = /^[ \t]*(?:[\w.$:]*(?:Error|Exception|DoesNotExist)\b|panic:|thread '.*' panicked).*/gm;
const QUESTION =
  /^(?:where|which|what|find|show|list|is there|are there)\b|^(?:how|is|are)\b.* (?:tested|documented)\b/i;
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

/** A bare stack trace gets its last error as a title. */
function withTitle(text: string): string {
  const fault = TRACE_START.test(text.split('\n', 1)[0]) ? text.match(FAULT)?.at(-1) : undefined;
  return fault === undefined ? text : `${fault.trim()}\n${text}`;
}

function weighTerms(title: string, body: string): TaskTerm[] {
  const prose = body.replace(CODE_BLOCK, '');
  const inSpans = new Set(prose.match(/`[^`\n]+`/g)?.flatMap(termsOf));
  const inTitle = new Set(termsOf(title));
  const counts = new Map<string, number>([...inTitle].map((term) => [term, 0]));
  const count = (text: string, each: number): void =>
    termsOf(text).forEach((term) => counts.set(term, (counts.get(term) ?? 0) + each));
  count(prose, 1);
  count(body.match(CODE_BLOCK)?.join('\n') ?? '', IN_CODE_BLOCK);
  const all = Array.from(counts, ([term, times]): TaskTerm => {
    const byPlace = IN_TITLE * Number(inTitle.has(term)) + IN_CODE_SPAN * Number(inSpans.has(term));
    const weight = byPlace + (times * (SATURATION + 1)) / (times + SATURATION);
    return { term, weight, from: inTitle.has(term) ? 'title' : 'body' };
  });
  const compounds = (title.match(/\w+/g) ?? []).map(termsOf).filter((terms) => terms.length > 1);
  const kept = new Set(compounds.flat());
  const telling = all.filter(({ term }) => !STOP_WORDS.has(term) || kept.has(term));
  const words = title.toLowerCase().match(/[a-z]+/g) ?? [];
  const joined = words.slice(1).flatMap((word, at): TaskTerm[] => {
    const term = words[at] + word;
    const isIdle = STOP_WORDS.has(words[at]) || STOP_WORDS.has(word) || counts.has(term);
    return isIdle ? [] : [{ term, weight: IN_TITLE, from: 'joined' }];
  });
  return [...(telling.length > 0 ? telling : all), ...joined].sort((a, b) => b.weight - a.weight).slice(0, MAX_TERMS);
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
  const text = withoutTemplate(given) || given.trim();
  const prose = withTitle(
    text.replace(ADDRESS, (address) => /\/blob\/[^/]+\/(.*)/.exec(address)?.[1] ?? '').trim() || text,
  );
  const first = prose.split('\n', 1)[0].slice(0, MAX_TITLE_LENGTH);
  const body = prose.slice(first.length);
  const [wants, , , askingWords] =
    ASKS_FOR.find(
      ([, request, question]) => body === '' && (request.test(first) || (QUESTION.test(first) && question.test(first))),
    ) ?? [];
  const title = askingWords ? first.replace(askingWords, '') : first;
  const places = Array.from(prose.matchAll(PLACE), ([, path, line]) => ({
    path: path.replaceAll('\\', '/'),
    line: Number(line ?? 0),
  }));
  // A stack trace is as likely to end with the failing frame as to start with it.
  places.splice(MAX_PLACES / 2, Math.max(places.length - MAX_PLACES, 0));
  const terms = weighTerms(title, body);
  return {
    text,
    terms,
    isVague: terms.length > 1 && terms.every(({ term }) => STOP_WORDS.has(term)),
    names: namesIn(title, body),
    places,
    wants,
  };
}
