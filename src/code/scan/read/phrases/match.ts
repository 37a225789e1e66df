// Finds which of a row's phrases starts at a token.
import { KIND_NAMES } from '../../format.ts';
import { wordsOf } from '../../../languages/language.ts';
import { type Dialect, dialect, rules } from '../../lex/dialect.ts';
import { isAccess, isWord, kind, outer, source, start, Tok } from '../../lex/tokens.ts';
import { type Meaning, type Part, type Phrase, type Trait } from '../../../languages/phrase.ts';
import { after, breaksBefore, isBoundary, MAX_LOOKAHEAD, mayLookFurther } from '../shapes.ts';
import { MOVES, PARTS } from './moves.ts';
import { PLACES } from './places.ts';
import { isOutdented, NO_MATCH, type Step, textStep } from './step.ts';

const MAX_STEPS = 24;
const MAX_REPEATS = 16;
const NAMED_STEPS = new Map(Object.entries({ ...PLACES, ...MOVES, ...PARTS }));

export interface CompiledPhrase {
  meaning: Meaning;
  trait: Trait | undefined;
  /** A missing step is lazy. */
  steps: (Step | undefined)[];
  /** Each part's place among the steps. */
  parts: Partial<Record<Part, number>>;
  /** A member's name can start it. Any other phrase would take `x.class` for a keyword. */
  startsAtMembers: boolean;
  /** Its last step is a whole bracket, which holds the members of what it defines. */
  endsWithBody: boolean;
}

/** Where each step of the last match started, and after them where it ended. */
export const stepStarts = new Int32Array(MAX_STEPS);

function anyOf(choices: Step[]): Step {
  if (choices.length === 1) return choices[0];
  return (token, first) => {
    let next = NO_MATCH;
    for (let index = 0; index < choices.length && next === NO_MATCH; index++) next = choices[index](token, first);
    return next;
  };
}

function repeated(step: Step, most: number): Step {
  return (token, first) => {
    let end = token;
    for (let count = 0, next; count < most && (next = step(end, first)) !== NO_MATCH; count++) end = next;
    return end;
  };
}

/** A sign that stands alone, or as the last of several choices, is only itself. */
function parseStep(text: string): { choices: string[]; look: string; repeat: string } {
  const [, look, body, repeat] = /^([~&](?=.))?(.+?)((?<!\/)[?*])?$/.exec(text)!;
  return { choices: body.split(/(?<=.)\/(?=.)/), look: look ?? '', repeat: repeat ?? '' };
}

const isPart = (text: string): text is Part => Object.hasOwn(PARTS, text);

const isLookBehind = (text: string): boolean => /^\^./.test(text);

function simpleStep(text: string): Step {
  if (text.startsWith('^^')) {
    const step = simpleStep(text.slice(2));
    return (token, first) => (outer[token] > 1 && step(outer[token] - 1, first) !== NO_MATCH ? token : NO_MATCH);
  }
  if (isLookBehind(text)) {
    const step = simpleStep(text.slice(1));
    return (token, first) => (token > 1 && step(token - 1, first) !== NO_MATCH ? token : NO_MATCH);
  }
  const step = NAMED_STEPS.get(text);
  if (step === undefined && /^<[a-z-]+>$/.test(text)) throw new Error(`No phrase step is named ${text}`);
  return step ?? textStep(text);
}

function compileStep(text: string): Step | undefined {
  if (text === '...' || (isPart(text) && PARTS[text] === undefined)) return undefined;
  const { choices, look, repeat } = parseStep(text);
  const step = anyOf(choices.map(simpleStep));
  const isWanted = look === '&';
  if (look !== '') return (token, first) => ((step(token, first) !== NO_MATCH) === isWanted ? token : NO_MATCH);
  return repeat === '' ? step : repeated(step, repeat === '?' ? 1 : MAX_REPEATS);
}

/** Whether a phrase with these steps can start with this byte. When in doubt it can. */
function canStartWith(texts: readonly string[], byte: number): boolean {
  const [text, ...rest] = texts;
  const { choices, look, repeat } = parseStep(text);
  if (look === '~' || choices.every((choice) => Object.hasOwn(PLACES, choice) || isLookBehind(choice)))
    return canStartWith(rest, byte);
  const startsChoice = (choice: string): boolean => {
    if (/^(NAME|WORD|PATH|NESTED|OWNER|<name>|<word>|<path>)$/.test(choice))
      return dialect.namePart[byte] !== 0 || dialect.formsByByte[byte].some((form) => form.isName);
    if (choice === '...' || isPart(choice) || /^<[a-z-]+>$/.test(choice)) return true;
    return choice.charCodeAt(0) === byte || (rules.caselessWords && choice.toUpperCase().charCodeAt(0) === byte);
  };
  return choices.some(startsChoice) || (repeat !== '' && canStartWith(rest, byte));
}

function compilePhrase([meaning, pattern, trait]: Phrase): CompiledPhrase {
  const texts = wordsOf(pattern);
  const parts = texts.flatMap((text, index) =>
    parseStep(text)
      .choices.filter(isPart)
      .map((part) => [part, index]),
  );
  return {
    meaning,
    trait,
    steps: texts.map(compileStep),
    parts: Object.fromEntries(parts),
    endsWithBody: /^(\{\}|\(\))/.test(texts.at(-1)!),
    startsAtMembers: meaning === 'call' || meaning === 'nothing' || texts.includes('<member>'),
  };
}

const tables = new Map<Dialect, CompiledPhrase[][]>();
let byFirstByte: CompiledPhrase[][] = [];

function compileTable(phrases: readonly Phrase[]): CompiledPhrase[][] {
  const rows = phrases.map((phrase) => ({ texts: wordsOf(phrase[1]), compiled: compilePhrase(phrase) }));
  const startingWith = (byte: number): CompiledPhrase[] =>
    rows.filter(({ texts }) => canStartWith(texts, byte)).map(({ compiled }) => compiled);
  const beyondAscii = startingWith(0x80);
  return Array.from({ length: 256 }, (_, byte) => (byte < 0x80 ? startingWith(byte) : beyondAscii));
}

/** Makes the phrases of the file's row ready, and returns whether it has any. */
export function usePhrases(): boolean {
  const { phrases } = dialect.language;
  if (phrases === undefined) return false;
  if (!tables.has(dialect)) tables.set(dialect, compileTable(phrases));
  byFirstByte = tables.get(dialect)!;
  return true;
}

/** Where braces make the blocks, a new statement ends a type however its line is indented. */
const endsType = (token: number, from: number): boolean =>
  kind[token] === Tok.Assign || (rules.typeAfterColon && !rules.indented && token > from && breaksBefore(token));

function matchesLazily(phrase: CompiledPhrase, index: number, from: number, first: number): boolean {
  for (let token = from, count = 0; count < MAX_LOOKAHEAD / 2 && mayLookFurther(); token = after(token), count++) {
    if (matches(phrase, index + 1, token, first)) return true;
    if (index === phrase.parts.TYPE && endsType(token, from)) break;
    if (kind[token] === Tok.Semicolon || isBoundary(kind[token]) || isOutdented(token, first)) break;
  }
  return false;
}

function matches(phrase: CompiledPhrase, from: number, firstToken: number, first: number): boolean {
  const { steps } = phrase;
  let token = firstToken;
  for (let index = from; index < steps.length; index++) {
    const step = steps[index];
    stepStarts[index] = token;
    if (step === undefined) return matchesLazily(phrase, index, token, first);
    token = step(token, first);
    if (token === NO_MATCH) return false;
  }
  stepStarts[steps.length] = token;
  return true;
}

export const startsDefiningPhrase = (token: number): boolean => {
  const meaning = phraseAt(token)?.meaning;
  return KIND_NAMES.some((kindName) => kindName === meaning);
};

export function phraseAt(token: number): CompiledPhrase | undefined {
  const phrases = byFirstByte[source[start[token]]];
  const isMember = isAccess(kind[token - 1]) && isWord(kind[token]);
  for (let index = 0; index < phrases.length; index++) {
    const phrase = phrases[index];
    if ((!isMember || phrase.startsAtMembers) && matches(phrase, 0, token, token)) return phrase;
  }
  return undefined;
}
