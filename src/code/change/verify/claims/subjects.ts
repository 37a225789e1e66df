// What the words around a place say is there.
import type { PlaceClaim, Relation, Vocabulary } from './claim.ts';
import { AND, looksLikeCode, NAME, nameIn, NOUN, pattern, PROSE, QUOTE, STARTS_SENTENCE } from './grammar.ts';

export type Subject = Pick<PlaceClaim, 'name' | 'relation' | 'isDenied'>;

const { raw } = String;

const VERB = raw`(?<denial>(?:not|never|no\s+longer|(?:is|are|was)n['’]t)\s+)?(?<verb>defined|declared|implemented|located|found|called|invoked|used)\s+`;
const PREPOSITION = raw`(?:at|in|on|from)\s+(?:(?:the\s+)?file\s+)?[(\[]?${QUOTE}$`;
/** `X is defined at` */
const STATED = pattern(
  '',
  raw`(?<name>${NAME}),?\s+(?<noun>${NOUN}\s+)??(?:(?:which\s+|that\s+)?(?:is|are|was|gets|lives|can\s+be)\s+)?`,
  raw`(?:(?:also|only|(?:an?|the)\s+(?:\w+\s+)?${NOUN})\s+)?(?:\(?${VERB})?${PREPOSITION}`,
);
/** `X (`, `X: `, `X - `, and the cells of a table's row. */
const LABELLED = pattern(
  '',
  raw`(?<name>${NAME})(?<noun> ${NOUN})?(?: *\(|:? +[-–—→] +|: +| *\|(?:[^|\n]*\|)* *)${QUOTE}$`,
);
/** `and called at` */
const CONTINUED = pattern('', raw`^\)?${AND}(?:is\s+)?(?:${VERB})?(?:(?:at|in)\s+)?${QUOTE}$`);
/** `defines X` */
const FOLLOWING = pattern(
  '',
  raw`^\)?\s+(?<verb>defines|declares|calls)\s+(?:(?:the|an?)\s+)?(?:${NOUN}\s+)?(?<name>${NAME})`,
);
const ANY_NAME = pattern('g', NAME);
const SENTENCE_END = /[.!?;]\s|\n/;
/** After an article, a plain word describes rather than names: "the retry limit is defined at". */
const DESCRIBED = /\b(?:the|an?|this|its|their|our)\s+(?<adjective>\w+\s+)?$/i;

function relationOf(verb: string | undefined): Relation {
  if (verb === 'called' || verb === 'calls' || verb === 'invoked') return 'called';
  return /^(?:defin|declar|implement)/.test(verb ?? '') ? 'defined' : 'near';
}

/** Whether a word that does not look like code is a name all the same. */
function isPlainName(
  { name, noun, verb }: Record<string, string>,
  before: string,
  isStated: boolean,
  words: Vocabulary,
): boolean {
  const isDefined = words.isDefined(name);
  const isSubject = isStated && STARTS_SENTENCE.test(before);
  if (PROSE.test(name)) return isDefined && isSubject;
  if (isSubject || (isDefined && noun !== undefined)) return true;
  const described = DESCRIBED.exec(before);
  if (relationOf(verb) === 'near') return isDefined && described === null;
  return described === null || (isDefined && described.groups!.adjective === undefined);
}

export function subjectBefore(lead: string, words: Vocabulary): Subject | undefined {
  const stated = STATED.exec(lead);
  const match = stated ?? LABELLED.exec(lead);
  if (match === null) return undefined;
  const { name: written, verb, denial } = match.groups!;
  const [name, before] = [nameIn(written), lead.slice(0, match.index)];
  if (words.isSourceName(name) && words.isIndexed(name)) return undefined;
  if (!looksLikeCode(written) && !isPlainName(match.groups!, before, stated !== null, words)) return undefined;
  const mayEnclose = stated === null || (verb === undefined && /\b(?:from|by|in|inside|within)\s+$/.test(before));
  return { name, relation: mayEnclose ? 'within' : relationOf(verb), isDenied: denial !== undefined || undefined };
}

export function subjectAfter(rest: string, words: Vocabulary): Subject | undefined {
  const { verb, name } = FOLLOWING.exec(rest)?.groups ?? {};
  const isName = name !== undefined && (looksLikeCode(name) || (words.isDefined(name) && !PROSE.test(name)));
  return isName ? { name: nameIn(name), relation: relationOf(verb) } : undefined;
}

/** The subject of the place before, when only `between` parts the two. */
export function subjectCarried(previous: Subject, between: string): Subject | undefined {
  const match = CONTINUED.exec(between);
  if (match === null) return undefined;
  const { verb, denial } = match.groups!;
  return verb ? { ...previous, relation: relationOf(verb), isDenied: Boolean(denial) || undefined } : previous;
}

/** Keeps a claim in a form that we cannot read from passing as true just because its line exists. */
export function subjectBeside(lead: string, rest: string, words: Vocabulary): Subject | undefined {
  const namesIn = (text: string): string[] => (text.match(ANY_NAME) ?? []).filter(looksLikeCode).map(nameIn);
  const nearestFirst = [
    ...namesIn(lead.split(SENTENCE_END).at(-1)!).reverse(),
    ...namesIn(rest.split(SENTENCE_END)[0]),
  ];
  const name = nearestFirst.find(
    (each) => !words.isSourceName(each) && words.isDefined(each.split(/::|->|[.#]/).at(-1)!),
  );
  return name === undefined ? undefined : { name, relation: 'beside' };
}
