// Reads the claims about code out of prose or Markdown.

/** `near` is the weakest: the name is defined or used there. `within` also lets the line lie in its body. */
export type Relation = 'defined' | 'called' | 'near' | 'within';

export interface PlaceClaim {
  kind: 'place';
  /** Absent when the text only cites a line. */
  name?: string;
  relation: Relation;
  file: string;
  /** Absent when the text only names the file. */
  line?: number;
  lastLine?: number;
  isDenied?: boolean;
}

export interface CallClaim {
  kind: 'call';
  caller: string;
  callee: string;
  isDenied?: boolean;
}

export type Claim = PlaceClaim | CallClaim;

/** What tells a name from a word of the sentence, and a file from a host or a time of day. */
export interface Vocabulary {
  isDefined(name: string): boolean;
  isIndexed(file: string): boolean;
  isSourceName(file: string): boolean;
}

type Found<T> = { at: number; claim: T };
type Subject = Pick<PlaceClaim, 'name' | 'relation' | 'isDenied'>;

const LOOK_BACK = 240;
const MAX_WORDS_IN_PATH = 5;

const pattern = (flags: string, ...parts: string[]): RegExp => new RegExp(parts.join(''), `u${flags}`);
const { raw } = String;

const QUOTE = '[`\'"]?';
const WORD = raw`[\p{L}_$~][\p{L}\p{N}_$]*(?:<[^<>\n]{0,60}>)?`;
const NAME = raw`(?<![\p{L}\p{N}_$./:'-])${QUOTE}${WORD}(?:(?:::|->|[.#])${WORD})*[!?]?(?:\([^()\n]{0,80}\)(?<!:\d+\)))?${QUOTE}`;
const NOUN = raw`(?:function|method|class|struct|type|trait|interface|enum|macro|constant|variable|field|helper)`;
const AND = raw`(?:\s*,\s*(?:and\s+)?|\s+and\s+)`;
const SPAN = raw`\d+(?:\s?[-–]\s?L?\d+)?`;
const SPANS = raw`${SPAN}(?:${AND}${SPAN}(?![\p{L}\d]|\.\w| (?!and\b|of\b|in\b)\p{L}))*`;
const PATH_SIGN = raw`[\p{L}\p{N}_./\\@+~$\-]`;
const FILE = raw`(?<!${PATH_SIGN}|:)(?<file>(?:[A-Za-z]:(?=[\\/]))?(?:${PATH_SIGN}|(?<=/)(?:\[+[\w.]+\]+|\(\w+\)))*[\p{L}\p{N}_])(?![\p{L}\p{N}_])${QUOTE}`;

const PLACE = pattern(
  'g',
  raw`(?:\b[Ll]ines?\s+(?<before>${SPANS})\s+(?:of|in)\s+${QUOTE})?`,
  FILE,
  raw`(?:(?::L?|#L)(?<joined>\d+(?:[-–]L?\d+)?(?:,\d+(?:-\d+)?)*)(?::\d+)?${QUOTE}`,
  raw`|,?\s+(?<open>\()?(?:(?:at|on)\s+)?lines?\s+(?<after>${SPANS})(?!\d|\s+(?:of|in)\s+\S+\.\w))?`,
);
const VERB = raw`(?<denial>(?:not|never)\s+)?(?<verb>defined|declared|implemented|located|found|called|invoked|used)\s+`;
const PREPOSITION = raw`(?:at|in|on|from)\s+(?:(?:the\s+)?file\s+)?[(\[]?${QUOTE}$`;
const STATED = pattern(
  '',
  raw`(?<name>${NAME}),?\s+(?:${NOUN}\s+)??(?:(?:which\s+|that\s+)?(?:is|are|was|gets|lives)\s+)?(?:(?:also|only)\s+)?`,
  raw`(?:\(?${VERB})?${PREPOSITION}`,
);
const LABELLED = pattern('', raw`(?<name>${NAME})(?: ${NOUN})?(?: *\(|:? +[-–—|→] +|: +)${QUOTE}$`);
const CONTINUED = pattern('', raw`^\)?${AND}(?:is\s+)?(?:${VERB})?(?:(?:at|in)\s+)?${QUOTE}$`);

const HEADING = /^[\s#*-]*(?:In )?`?([^`:]*[./][^`:\s]+)`?:?\s*$/;
const NUMBERED_ROW = pattern(
  '',
  raw`^(?:\s*[-*•]\s+(?:[Ll]ines? |L)?| +(?:as \S+ )?(?:\? )?|[Ll]ines? )(?<lines>\d+(?:-\d+)?(?:, ?\d+)*)(?![\w.)])`,
  raw`(?::? (?:[-–—] )?(?:in )?(?:declared )?(?:(?:${NOUN}|constructor) )?(?<name>${NAME})$)?`,
);

const CITED = raw`(?:\s+${NOUN})?(?:\s*\([^()\n]{1,200}\))?`;
const CALL_VERB =
  /\s(?:(?:also|then|directly|only)\s+)?(?:(?<never>never\s+)?(?:calls|invokes)|(?<doesNot>does(?: not|n['’]t)\s+)(?:call|invoke)|is\s+(?<isNot>(?:not|never)\s+)?(?<passive>called|invoked)\s+(?:by|from))\s+/g;
const LEFT_NAME = pattern('', raw`(?<name>${NAME})${CITED}\s*$`);
const RIGHT_NAME = pattern('y', raw`(?:the\s+)?(?:${NOUN}\s+)?(?<name>${NAME})(?![/:]\w)${CITED}(?<more>${AND})?`);

const PROSE = pattern(
  'i',
  raw`^(?:${NOUN}s?|it|its|this|that|these|those|they|which|who|what|and|or|but|then|also|is|are|was|be|been|both|all|each|one|no|the|an?|see|look|here|there|not|note|source|file|location|code|line|definition|implementation|defined|declared|located|found|called|used|nothing|itself|them)$`,
);
const STARTS_SENTENCE = pattern('i', raw`(?:^|[\n.;:!?|*•-]|\b${NOUN})\s*$`);
/** After an article, a plain word describes rather than names: "the retry limit is defined at". */
const DESCRIBED = /\b(?:the|an?|this|its|their|our)\s+(?:\w+\s+)?$/i;
const ENDS_SENTENCE = /^\s*(?:$|[\n.;])/;

const looksLikeCode = (written: string): boolean => /^[`'"]|[_$.:#(<]|\p{Ll}\p{Lu}/u.test(written);
const nameIn = (written: string): string => written.replace(/[`'"]|\(.*\)|<[^<>]*>|!(?=[`'"(]|$)/g, '');
const textBefore = (text: string, at: number): string => text.slice(Math.max(at - LOOK_BACK, 0), at);

function withoutMarkup(text: string): string {
  return text
    .replace(/\*\*|\*(?=`)|(?<=`)\*/g, '')
    .replace(/\[([^[\]\n]{1,200})\]\(([^()\s]{1,400})\)/g, (_, label: string, target: string) => {
      if (target.includes('://') || /:\d/.test(label)) return label;
      return target.includes(label.replaceAll('`', '')) && label.includes('.') ? target : `${label} (${target})`;
    });
}

/** Under a line that is only a path, rows start with line numbers: in our own answers, and in many an agent's. */
function withRowsSpeltOut(text: string, words: Vocabulary): string {
  let file: string | undefined;
  const rows = text.split(/\r?\n/).map((row) => {
    const { lines, name } = (file && NUMBERED_ROW.exec(row)?.groups) || {};
    if (lines !== undefined) {
      const place = `${file}:${lines.replaceAll(' ', '')}`;
      return name !== undefined && (looksLikeCode(name) || words.isDefined(nameIn(name)))
        ? `\`${nameIn(name)}\` (${place})`
        : place;
    }
    const heading = row.length < LOOK_BACK ? HEADING.exec(row)?.[1] : undefined;
    if (row.trim() !== '')
      file = heading && (words.isSourceName(heading) || words.isIndexed(heading)) ? heading : undefined;
    return row;
  });
  return rows.join('\n');
}

function relationOf(verb: string | undefined): Relation {
  if (verb === 'called' || verb === 'invoked') return 'called';
  return verb === 'defined' || verb === 'declared' || verb === 'implemented' ? 'defined' : 'near';
}

/** What the words that lead up to a place say is there. */
function subjectIn(lead: string, words: Vocabulary): Subject | undefined {
  const stated = STATED.exec(lead);
  const match = stated ?? LABELLED.exec(lead);
  if (match === null) return undefined;
  const { name: written, verb, denial } = match.groups!;
  const [name, before, relation] = [nameIn(written), lead.slice(0, match.index), relationOf(verb)];
  if (words.isSourceName(name) && words.isIndexed(name)) return undefined;
  if (!looksLikeCode(written)) {
    const [isDefined, isDescribed] = [words.isDefined(name), DESCRIBED.test(before)];
    const isSubject = stated !== null && STARTS_SENTENCE.test(before);
    const isName =
      relation === 'near' ? isSubject || (isDefined && !isDescribed) : isSubject || isDefined || !isDescribed;
    if (PROSE.test(name) ? !(isDefined && isSubject) : !isName) return undefined;
  }
  const mayEnclose = stated === null || (verb === undefined && /\b(?:from|by|in|inside|within)\s+$/.test(before));
  return { name, relation: mayEnclose ? 'within' : relation, isDenied: denial !== undefined || undefined };
}

/** A path with spaces starts some words earlier than it seems to. */
function missingStart(lead: string, file: string, words: Vocabulary): string {
  const earlier = /[^\n`'"(]* $/.exec(lead)?.[0].split(/(?<= )/) ?? [];
  for (let count = 1; count <= Math.min(earlier.length, MAX_WORDS_IN_PATH); count++) {
    const start = earlier.slice(-count).join('');
    if (words.isIndexed(start + file)) return start;
  }
  return '';
}

function spansIn(list: string | undefined): Pick<PlaceClaim, 'line' | 'lastLine'>[] {
  if (list === undefined) return [{}];
  return [...list.matchAll(/(\d+)(?:\s?[-–]\s?L?(\d+))?/g)].map(([, line, last]) =>
    last === undefined ? { line: Number(line) } : { line: Number(line), lastLine: Number(last) },
  );
}

function* placeClaims(text: string, words: Vocabulary): Generator<Found<PlaceClaim>> {
  let previous: { subject: Subject | undefined; end: number } | undefined;
  for (const match of text.matchAll(PLACE)) {
    const { file: written, before, joined, after } = match.groups!;
    const lines = joined ?? after ?? before;
    if (lines === undefined && !words.isSourceName(written)) continue;
    const upToPlace = textBefore(text, match.index);
    const start = words.isIndexed(written) ? '' : missingStart(upToPlace, written, words);
    const file = start + written;
    if (!words.isSourceName(file) && !words.isIndexed(file)) continue;
    const lead = upToPlace.slice(0, upToPlace.length - start.length);
    const carried = previous?.subject && CONTINUED.exec(text.slice(previous.end, match.index - start.length));
    const { verb, denial } = carried?.groups ?? {};
    const subject = carried
      ? { ...previous!.subject!, ...(verb && { relation: relationOf(verb), isDenied: Boolean(denial) || undefined }) }
      : subjectIn(lead, words);
    previous = { subject, end: match.index + match[0].length };
    if (lines === undefined && subject?.relation !== 'defined' && subject?.relation !== 'called') continue;
    for (const span of spansIn(lines))
      yield { at: match.index, claim: { kind: 'place', relation: 'near', ...subject, file, ...span } };
  }
}

function* callClaims(text: string, words: Vocabulary): Generator<Found<CallClaim>> {
  const isName = (written: string, standsAlone: boolean): boolean =>
    !words.isSourceName(nameIn(written)) &&
    (looksLikeCode(written) ||
      (PROSE.test(written) ? standsAlone && words.isDefined(written) : standsAlone || words.isDefined(written)));
  for (const verb of text.matchAll(CALL_VERB)) {
    const lead = textBefore(text, verb.index);
    const left = LEFT_NAME.exec(lead);
    if (left === null) continue;
    const { never, doesNot, isNot, passive } = verb.groups!;
    const startsSentence = STARTS_SENTENCE.test(lead.slice(0, left.index));
    for (let at = verb.index + verb[0].length, isFirst = true; ; isFirst = false) {
      RIGHT_NAME.lastIndex = at;
      const right = RIGHT_NAME.exec(text);
      if (right === null) break;
      at = RIGHT_NAME.lastIndex;
      const rest = text.slice(at, at + LOOK_BACK);
      const { name: written, more } = right.groups!;
      // In `A calls B, and C returns`, C starts a clause of its own.
      if (!isFirst && more === undefined && /^ (?!to\b|at\b|in\b|with\b|before\b|after\b)\p{L}/u.test(rest)) break;
      const isWholeSentence = isFirst && startsSentence && ENDS_SENTENCE.test(rest);
      if (!isName(left.groups!.name, isWholeSentence) || !isName(written, isWholeSentence)) break;
      const names = [nameIn(left.groups!.name), nameIn(written)];
      const [caller, callee] = passive ? names.reverse() : names;
      const isDenied = Boolean(never ?? doesNot ?? isNot) || undefined;
      yield { at: verb.index, claim: { kind: 'call', caller, callee, isDenied } };
      if (more === undefined) break;
    }
  }
}

/** In the order of the text, each once. */
export function claimsIn(markdown: string, words: Vocabulary): Claim[] {
  const text = withRowsSpeltOut(withoutMarkup(markdown), words);
  const found = [...placeClaims(text, words), ...callClaims(text, words)].sort((a, b) => a.at - b.at);
  return [...new Map(found.map(({ claim }) => [JSON.stringify(claim), claim])).values()];
}
