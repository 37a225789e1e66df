// The names in templates' expressions, each with evidence for what it is read from. With `items` a member of the context:
//
//   @for (item of items; track item.id)      `id` is a member of an element of `items`
import { type Notation, NOTATIONS } from '../../languages/notations.ts';
import { wordsOf } from '../../languages/language.ts';
import { element, item, member, node } from '../evidence/nodes.ts';
import { Op } from '../format.ts';
import { internText, internWord, keepName } from '../lex/names.ts';
import { CALLED, IN_SCRIPT, Reading } from './reading.ts';
import { addMention } from './record.ts';
import { readWords, styleOf } from './words.ts';

/** Some bytes of the source, one character each. */
export interface Text {
  from: number;
  text: string;
}

interface Variable {
  /** Where its name is declared, and from where it can be read. */
  at: number;
  from: number;
  evidence: () => number;
}

const PART = /(["'`])(?:\\.|(?!\1)[^\\])*\1|[A-Za-z_$\xc3-\xe1\xe3-\xff][\w$\x80-\xff]*|\d\w*|[?!]?\.|->|::|\|\||\S/g;
const STRING_HOLE = /\$\{[^{}]+\}/g;
const WORD = /^[A-Za-z_$\x80-\xff]/;
const ACCESS = new Set(['.', '?.', '!.', '->', '::']);
const QUERY_WORDS = `select update delete insert into from where set join left inner fetch on order group by as asc desc
  distinct like and or not in is true false null`;
const OF_STRING: Notation = {
  sign: /^/,
  holes: /([^]+)/dg,
  beforeLabel: /^[#@:]$/,
  keywords: `${QUERY_WORDS} ${QUERY_WORDS.toUpperCase()}`,
};

/** The range of the first group that took part in a match. */
export const groupOf = (match: RegExpExecArray): [number, number] => match.indices!.slice(1).find(Boolean) ?? [0, 0];

/** What a template is rendered with: the type or the tag of that name or, with none, its own component. */
export const contextNamed = (name?: string): number =>
  node(Op.Context, name === undefined ? 0 : node(Op.Name, keepName(internText(name)), 0), 0);

/** Spaces in place of each match, with the lines kept. */
export const blanked = (text: string, pattern: RegExp): string =>
  text.replace(pattern, (match) => match.replace(/[^\n]/g, ' '));

class ExpressionReader {
  readonly #from: number;
  readonly #text: string;
  readonly #variables = new Map<string, Variable[]>();
  /** The evidence for the chain of names that starts at an offset. */
  readonly #chains = new Map<number, number>();
  /** `IN_SCRIPT`, while the expression is a browser's. */
  place = 0;

  constructor({ from, text }: Text) {
    this.#from = from;
    this.#text = text;
  }

  /** The first pattern that declares a name at a place counts. */
  declare({ locals = [] }: Notation): void {
    const seen = new Set<number>();
    for (const match of locals.flatMap((pattern) => [...this.#text.matchAll(pattern)])) {
      const { name, type, awaited } = match.groups!;
      const { items, value, name: declared } = match.indices!.groups!;
      const evidence = (): number => {
        if (type !== undefined) return contextNamed(type);
        const chain = this.#chains.get((items ?? value)?.[0]) ?? 0;
        const held = awaited ? element(chain) : chain;
        return items ? item(held) : held;
      };
      const namesakes = this.#variables.get(name) ?? this.#variables.set(name, []).get(name)!;
      if (!seen.has(declared![0])) namesakes.push({ at: declared![0], from: match.index + match[0].length, evidence });
      seen.add(declared![0]);
    }
    for (const namesakes of this.#variables.values()) namesakes.sort((a, b) => a.at - b.at);
  }

  #mention(at: number, word: string, reading: number, qualifier: number): number {
    const from = this.#from + at;
    const id = internWord(from, from + word.length);
    addMention(id, from, from + word.length, reading === Reading.Word ? reading : reading + this.place, qualifier);
    return id;
  }

  /** Reads a name that nothing stands before, and returns the evidence for its value. */
  #readBare(at: number, word: string, called: number, context: number): number {
    const variable = this.#variables.get(word)?.findLast((each) => each.from <= at || each.at === at);
    if (variable === undefined) return member(context, this.#mention(at, word, Reading.Expression + called, context));
    if (variable.at === at) return 0;
    // How far a variable is seen is not known, so past that its name may be the context's.
    this.#mention(at, word, Reading.Shadowed, context);
    return variable.evidence();
  }

  read(from: number, to: number, notation: Notation, keywords: readonly string[], context: number): void {
    const parts = [...this.#text.slice(from, to).matchAll(PART)];
    const waiting: [value: number, start: number][] = [];
    let [value, start] = [0, -1];
    for (const [index, { 0: part, 1: quote, index: offset }] of parts.entries()) {
      const at = from + offset;
      const [previous, next] = [parts[index - 1]?.[0], parts[index + 1]?.[0]];
      const called = next === '(' ? CALLED : 0;
      if (part === '(' || part === '[') {
        waiting.push([value, start]);
        [value, start] = [0, -1];
      } else if (part === ')' || part === ']') {
        [value, start] = waiting.pop() ?? [0, -1];
        value = part === ']' ? element(value) : value && node(Op.Call, value, 0);
      } else if (ACCESS.has(part)) {
        if (
          notation.dotIsContext &&
          /^\.$|[\s({-]\.$/.test(this.#text.slice(Math.max(at - 1, from), at + 1)) &&
          !/\n\s*$/.test(this.#text.slice(from, at))
        )
          [value, start] = [context, -1];
      } else if (!WORD.test(part)) {
        const [inside, end] = [this.#from + at + 1, this.#from + at + part.length - 1];
        if (quote === '`' && part.includes('${'))
          for (const { index: hole, 0: code } of part.matchAll(STRING_HOLE))
            this.read(at + hole + 2, at + hole + code.length - 1, notation, keywords, context);
        else if (quote) readWords(inside, end, styleOf(inside, end));
        [value, start] = [0, -1];
      } else if (ACCESS.has(previous)) {
        value = member(value, this.#mention(at, part, Reading.Expression + called, value));
      } else {
        [value, start] = [0, at];
        if (previous === '|') this.#mention(at, part, Reading.Lookup + CALLED, 0);
        else if ((next === ':' && (previous === '{' || previous === ',')) || notation.beforeLabel?.test(previous))
          this.#mention(at, part, Reading.Word, 0);
        else if (part === 'this') value = context;
        else if (!keywords.includes(part)) value = this.#readBare(at, part, called, context);
      }
      this.#chains.set(start, value);
    }
  }
}

/** Gives the evidence for the context at an offset. */
function contextsIn(text: string, { context }: Notation): (at: number) => number {
  const [declared] = context === undefined ? [] : text.matchAll(context.type);
  if (declared === undefined) return () => contextNamed();
  const until = context!.until === undefined ? -1 : text.search(context!.until);
  return (at) => contextNamed(until < 0 || at < until ? declared[1] : undefined);
}

export const notationsIn = (text: string, notations = NOTATIONS): Notation[] =>
  notations.filter(({ sign }) => sign.test(text));

/**
 * Reads the expressions in a text, and returns what is left of it. `whole` is the text with its code and comments, which
 * may say what the context is.
 */
export function readExpressions({ from, text }: Text, whole = text, notations = notationsIn(text)): string {
  const reader = new ExpressionReader({ from, text });
  let rest = notations.reduce((left, { comments }) => (comments ? blanked(left, comments) : left), text);
  const holes = notations.flatMap((notation) => {
    const { isScript } = notation;
    const place = isScript === true || isScript?.test(text) ? IN_SCRIPT : 0;
    const [keywords, contextAt] = [wordsOf(notation.keywords), contextsIn(whole, notation)];
    reader.declare(notation);
    return Array.from(rest.matchAll(notation.holes), groupOf).map(([start, end]) => ({
      start,
      end,
      notation,
      place,
      keywords,
      contextAt,
    }));
  });
  // A name's first reading counts, so one hole inside another goes first: `onclick="open('{{ order.id }}')"`.
  for (const { start, end, notation, place, keywords, contextAt } of holes.sort((a, b) => a.end - b.end)) {
    reader.place = place;
    reader.read(start, end, notation, keywords, contextAt(start));
  }
  for (const notation of notations) rest = blanked(rest, notation.holes);
  return rest;
}

/** Reads a text that is all one expression. */
export const readExpression = (text: Text): void => void readExpressions(text, text.text, [OF_STRING]);
