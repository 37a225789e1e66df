// The steps that pass over tokens.
import { Role } from '../../format.ts';
import { rules } from '../../lex/dialect.ts';
import { nameLength } from '../../lex/names.ts';
import {
  indentOf,
  isAccess,
  isGlued,
  isWord,
  kind,
  line,
  name,
  outer,
  partner,
  source,
  start,
  startsLine,
  Tok,
} from '../../lex/tokens.ts';
import { type Part } from '../../../languages/phrase.ts';
import { scope } from '../drafts.ts';
import { role, UNDECIDED } from '../notes.ts';
import {
  after,
  columnOf,
  indentedBlockEnd,
  isBoundary,
  lastIndented,
  MAX_LOOKAHEAD,
  mayLookFurther,
  openingOf,
  pastAngles,
  pathEnd,
  statementEnd,
} from '../shapes.ts';
import { isOutdented, NO_MATCH, one, startsValue, type Step } from './step.ts';

const [DOLLAR, MINUS] = Buffer.from('$-');

const isOpen = (token: number): boolean => role[token] === UNDECIDED;
const isName = (token: number): boolean => kind[token] === Tok.Name && isOpen(token);
/** Past `a.B<C>?[]`. */
function pastType(token: number): number {
  if (kind[token] !== Tok.Name && kind[token] !== Tok.Primitive) return NO_MATCH;
  let next = pathEnd(token) + 1;
  if (kind[next] === Tok.Less) next = pastAngles(next) || next;
  while ((kind[next] === Tok.Question || kind[next] === Tok.OpenBracket) && isGlued(next)) next = after(next);
  return next;
}

const isParameter = (token: number): boolean =>
  kind[token] === Tok.Name || kind[token] === Tok.OpenParen || kind[token] === Tok.OpenBrace;

/** Past `a, (b, c), d: Type`. */
function pastVariables(token: number): number {
  for (let next = token; isParameter(next) && next - token < MAX_LOOKAHEAD / 4; next++) {
    next = after(next);
    if (kind[next] === Tok.Colon) next = pastType(next + 1);
    if (kind[next] !== Tok.Comma) return next;
  }
  return NO_MATCH;
}

/** Past the tokens that no white space parts, up to a round bracket or the end of a statement. */
function pastGlued(token: number): number {
  let next = token;
  while (kind[next] !== Tok.OpenParen && kind[next] !== Tok.Semicolon && kind[next] !== Tok.Comma) {
    if (isBoundary(kind[next]) || (kind[next] === Tok.OpenBracket && rules.bracketGenerics)) break;
    next = after(next);
    if (!isGlued(next) || next - token > MAX_LOOKAHEAD / 8) break;
  }
  return next === token ? NO_MATCH : next;
}

function isPatternSign(tok: Tok): boolean {
  return tok === Tok.Decorator || tok === Tok.Bang || tok === Tok.Tilde || tok === Tok.Question || tok === Tok.Dot;
}

function pastPatterns(token: number, first: number): number {
  let next = token;
  for (let steps = 0; steps < MAX_LOOKAHEAD / 8 && !isOutdented(next, first); steps++) {
    const isLabel = kind[next] === Tok.Colon && isGlued(next);
    if (!startsValue(kind[next]) && !isPatternSign(kind[next]) && !isLabel) break;
    next = after(next);
  }
  return next;
}

/** Past the block under this line, and past each later one that starts with the same name. */
function pastClauses(token: number, first: number): number {
  const column = columnOf(first);
  let next = Math.max(lastIndented(first, column + 1) + 1, token);
  while (kind[next] === Tok.Name && name[next] === name[first] && indentOf(next) === column) {
    next = lastIndented(next, column + 1) + 1;
  }
  return next;
}

/** Up to the next line that starts with the same word as the phrase. */
function untilNext(token: number, first: number): number {
  let next = token;
  while (!isBoundary(kind[next]) && mayLookFurther()) {
    if (isWord(kind[next]) && name[next] === name[first] && startsLine(next)) break;
    next = after(next);
  }
  return next;
}

function pastEnd(token: number): number {
  let next = token;
  while (kind[next] !== Tok.End && !isBoundary(kind[next]) && mayLookFurther()) next = after(next);
  return kind[next] === Tok.End ? next + 1 : next;
}

/** Past the statement, if it holds a body between two equal words such as `$$`, in which semicolons end nothing. */
function pastFenced(token: number): number {
  let fence = 0;
  for (let next = token; !isBoundary(kind[next]) && mayLookFurther(); next = after(next)) {
    if (fence === 0 && kind[next] === Tok.Semicolon) break;
    if (kind[next] !== Tok.Name || source[start[next] + nameLength(name[next]) - 1] !== DOLLAR) continue;
    if (name[next] === fence) return statementEnd(next);
    fence ||= name[next];
  }
  return NO_MATCH;
}

function pastBlock(token: number, first: number): number {
  return Math.max(indentedBlockEnd(first) + 1, token);
}

/** A value ends with its semicolon, unless indentation shows that it goes on. */
function pastValue(token: number, first: number): number {
  const next = pastBlock(token, first);
  return startsLine(first) && line[next - 1] > line[first] ? next : statementEnd(token);
}

const word = one((token) => isWord(kind[token]));
const string = one((token) => kind[token] === Tok.String);
const path: Step = (token) => (isWord(kind[token]) ? pathEnd(token) + 1 : NO_MATCH);
const group = (tok: Tok): Step => one((token) => kind[token] === tok);

/** These pass over tokens. */
export const MOVES: Record<string, Step> = {
  '()': group(Tok.OpenParen),
  '[]': group(Tok.OpenBracket),
  '{}': group(Tok.OpenBrace),
  '<>': (token) => (kind[token] === Tok.Less ? pastAngles(token, true) : NO_MATCH),
  '<name>': one((token) => kind[token] === Tok.Name),
  '<word>': word,
  '<path>': path,
  '<string>': string,
  '<number>': one((token) => kind[token] === Tok.Number),
  '<unspaced>': pastGlued,
  '<statement>': (token) => statementEnd(openingOf(token - 1)),
  '<indented>': pastBlock,
  '<value>': pastValue,
  '<clauses>': pastClauses,
  '<fenced>': pastFenced,
  '<until-next>': untilNext,
  '<until-end>': pastEnd,
  '<type>': pastType,
  '<option>': (token) => (source[start[token]] === MINUS ? pastGlued(token) : NO_MATCH),
  /** To the end of the bracket that the phrase starts with. */
  '<inside>': (token, first) => Math.max(partner[first], token),
  /** To the end of the bracket or definition that it stands in. */
  '<bracket>': (token, first) => Math.max(Math.min(partner[outer[first]] || Infinity, scope.last + 1), token),
};

/** How each part is matched. Those with no step are as lazy as `...`. */
export const PARTS: Record<Part, Step | undefined> = {
  NAME: one(isName),
  WORD: one((token) => isWord(kind[token]) && (isOpen(token) || role[token] === Role.Local)),
  QUOTED: string,
  SPELLED: pastGlued,
  PATH: (token) => (isWord(kind[token]) && isOpen(pathEnd(token)) ? pathEnd(token) + 1 : NO_MATCH),
  NESTED: (token) => {
    let last = token;
    while (mayLookFurther() && isAccess(kind[last + 1]) && (isWord(kind[last + 2]) || kind[last + 2] === Tok.String))
      last += 2;
    return isName(token) ? last + 1 : NO_MATCH;
  },
  NAMES: undefined,
  REST: pastBlock,
  OWNER: (token, first) => word(token, first) || string(token, first),
  PARAMETER: one(isParameter),
  VARIABLES: pastVariables,
  TARGET: undefined,
  PARAMETERS: group(Tok.OpenParen),
  BOUND: undefined,
  PATTERNS: pastPatterns,
  SIGNATURE: (token) => token,
  TYPE: undefined,
  SUPERTYPES: undefined,
  VALUE: (token) => statementEnd(token),
  MODULE: (token, first) => string(token, first) || path(token, first),
};
