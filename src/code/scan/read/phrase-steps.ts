// The steps that phrases are made of.
import { holdsMembers, Kind, Role } from '../format.ts';
import { dialect, rules } from '../lex/dialect.ts';
import { endsOperand, indentOf, isAccess, isCloser, isGlued, isModifier, isWord } from '../lex/tokens.ts';
import { kind, line, name, outer, partner, source, start, startsLine, Tok } from '../lex/tokens.ts';
import type { Part } from '../phrase.ts';
import { definitions, scope } from './drafts.ts';
import { isTopLevel } from './variables.ts';
import { localAt } from './locals.ts';
import { Note, note, role, UNDECIDED } from './notes.ts';
import { nameLength } from '../lex/names.ts';
import {
  after,
  breaksBefore,
  columnOf,
  find,
  indentedBlockEnd,
  isBoundary,
  isCapitalised,
  lastIndented,
  lineIndent,
} from './shapes.ts';
import {
  looksLikeMacro,
  MAX_LOOKAHEAD,
  mayLookFurther,
  openingOf,
  pastAngles,
  pathEnd,
  pathStart,
  statementEnd,
} from './shapes.ts';

/** Returns the token after what it matched at `token`, or `NO_MATCH`. The phrase starts at `first`. */
export type Step = (token: number, first: number) => number;
type Test = (token: number, first: number) => boolean;

export const NO_MATCH = 0;
const [SPACE, BACKSLASH, DOLLAR, UNDERSCORE, AMPERSAND, MINUS, BACKQUOTE, OPEN_BRACE, EQUALS] =
  Buffer.from(' \\$_&-`{=');
const TO_LOWER_CASE = 0x20;

const place =
  (test: Test): Step =>
  (token, first) =>
    test(token, first) ? token : NO_MATCH;
const one =
  (test: Test): Step =>
  (token, first) =>
    test(token, first) ? after(token) : NO_MATCH;

export function textStep(text: string): Step {
  const bytes = Buffer.from(text);
  const caseBit = rules.caselessWords && /^[a-z]+$/.test(text) ? TO_LOWER_CASE : 0;
  return (token) => {
    const from = start[token];
    for (let at = 0; at < bytes.length; at++) if ((source[from + at] | caseBit) !== bytes[at]) return NO_MATCH;
    const end = from + bytes.length;
    let next = token + 1;
    while (start[next] < end) next++;
    const isWhole = start[next] === end || source[end] <= SPACE;
    return isWhole && kind[token] !== Tok.OpenHole && kind[token] !== Tok.CloseHole ? next : NO_MATCH;
  };
}

/** Unlike `startsLine`, not after the end of a string that spans lines. */
const isFirstOnLine = (token: number): boolean => startsLine(token) && indentOf(token) >= 0;
const isOpen = (token: number): boolean => role[token] === UNDECIDED;
const isName = (token: number): boolean => kind[token] === Tok.Name && isOpen(token);
export const hasSigil = (token: number): boolean => dialect.isSigil[source[start[token]]] === 1;

/** Whether it is written as a variable or a function would be, where capitals mark types. */
export function isSmall(token: number): boolean {
  const byte = source[start[token]];
  return (byte >= 0x61 && byte <= 0x7a) || byte === UNDERSCORE || byte >= 0x80;
}

function startsValue(tok: Tok): boolean {
  return (tok >= Tok.Name && tok <= Tok.Nothing) || (tok >= Tok.String && tok <= Tok.OpenBrace);
}

/** Whether this token starts a line that no longer belongs to the statement which `first` is in. */
export function isOutdented(token: number, first: number): boolean {
  if (!isFirstOnLine(token) || token === first || isCloser(kind[token]) || kind[token] === Tok.OpenBrace) return false;
  return outer[token] === outer[first] && indentOf(token) <= lineIndent(first);
}

/** Whether a value starts here that, with no bracket around it, is handed to the name before. */
function isArgument(token: number): boolean {
  if (startsLine(token) || isGlued(token)) return false;
  const tok: Tok = kind[token];
  if (startsValue(tok) || tok === Tok.Function) return true;
  // `f -1` hands a value on, while `f - 1` subtracts.
  return tok > Tok.Semicolon && tok !== Tok.Assign && isGlued(token + 1) && startsValue(kind[token + 1]);
}

/** In `f a b`, only `f` is applied. */
function isApplied(token: number): boolean {
  const first = pathStart(token);
  return !endsOperand(kind[first - 1]) || (rules.lineEndsStatement && startsLine(first));
}

function isOperand(token: number, first: number): boolean {
  if (!startsValue(kind[token])) return false;
  return !startsLine(token) || !rules.lineEndsStatement || indentOf(token) > columnOf(statementStart(first));
}

/** The first token of the line or, if a block opens on it before `token`, of that block. */
function statementStart(token: number): number {
  let first = token;
  while (!startsLine(first) && kind[first - 1] !== Tok.Reserved && token - first < MAX_LOOKAHEAD / 8) first--;
  return first;
}

/** The brackets of `list=(a b)` and `((a + b))`. */
function holdsValues(open: number): boolean {
  const before: Tok = kind[open - 1];
  const isList = source[start[open] - 1] === EQUALS;
  return (
    kind[open] === Tok.OpenParen && isGlued(open) && (isList || before === Tok.OpenParen || before === Tok.OpenHole)
  );
}

/** Where a shell expects the name of a program. */
function startsCommand(token: number): boolean {
  const previous: Tok = kind[token - 1];
  const around = outer[token];
  if (kind[around] === Tok.OpenBracket || holdsValues(around)) return false;
  if (kind[around] === Tok.OpenParen && holdsValues(outer[around]) && source[start[around] - 1] !== DOLLAR)
    return false;
  if (isFirstOnLine(token)) return previous !== Tok.Operator || source[start[token - 1]] !== BACKSLASH;
  if (previous === Tok.OpenBrace) return !isGlued(token);
  if (previous === Tok.OpenHole) return source[start[token - 1]] !== OPEN_BRACE && source[start[token - 1]] !== DOLLAR;
  if (source[start[token - 1]] === BACKQUOTE) return isGlued(token);
  if (previous === Tok.Operator) return source[start[token - 1]] === AMPERSAND;
  if (previous === Tok.Amp) return !isGlued(token);
  if (previous === Tok.Bang && isGlued(token)) return false;
  if (previous === Tok.Condition || previous === Tok.Bang || previous === Tok.Transparent)
    return !endsOperand(kind[token - 2]) || startsLine(token - 1);
  return (
    previous === Tok.Semicolon ||
    previous === Tok.OpenParen ||
    previous === Tok.Pipe ||
    previous === Tok.Or ||
    previous === Tok.Arm
  );
}

/** The first word after the receiver in `[receiver word: value]`. */
function isSelector(token: number): boolean {
  const open = outer[token];
  if (kind[open] !== Tok.OpenBracket || !endsOperand(kind[token - 1])) return false;
  const isIndex = isGlued(open) && endsOperand(kind[open - 1]) && kind[open - 1] !== Tok.CloseParen;
  const isCast = kind[token - 1] === Tok.CloseParen && partner[token - 1] === open + 1 && isGlued(token);
  return !isIndex && !isCast && find(Tok.Colon, open + 1, token) === token;
}

/** `b` in `a b c`, but not after the brackets of a condition or a decorator. */
function isInfix(token: number): boolean {
  const previous = token - 1;
  if (kind[token] !== Tok.Name || startsLine(token) || !endsOperand(kind[previous])) return false;
  if ((note[previous] & Note.Called) !== 0 || localAt(token) !== 0) return false;
  const before = openingOf(previous) - 1;
  return kind[before] !== Tok.Condition && kind[before] !== Tok.For && kind[before] !== Tok.Decorator;
}

function startsParametersAndBody(token: number): boolean {
  const open = kind[token] === Tok.Less ? pastAngles(token) : token;
  if (kind[open] !== Tok.OpenParen) return false;
  const next: Tok = kind[after(open) + (isModifier(kind[after(open)]) ? 1 : 0)];
  return next === Tok.OpenBrace || next === Tok.Arrow;
}

/** Whether the last definition at this level was a type. */
function followsType(): boolean {
  let last = definitions.at(-1);
  while (last !== undefined && last.parent !== scope && mayLookFurther()) last = last.parent;
  return last?.kind === Kind.Type;
}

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

function startsAssignedList(first: number): boolean {
  let token = first + 1;
  while (kind[token] === Tok.Comma && token - first < MAX_LOOKAHEAD / 8) {
    token = after(kind[token + 1] === Tok.Star ? token + 2 : token + 1);
  }
  return token > first + 1 && kind[token] === Tok.Assign;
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

const isInside = (tok: Tok): Step => place((token) => kind[outer[token]] === tok);

/** These test a place, and take no token. */
export const PLACES: Record<string, Step> = {
  '<margin>': place((token) => startsLine(token) && indentOf(token) === 0),
  '<line>': place(isFirstOnLine),
  '<same-line>': place((token) => !startsLine(token)),
  '<glued>': place(isGlued),
  '<spaced>': place((token) => !isGlued(token)),
  /** Outside any function and any bracket but the enclosing type's. */
  '<top>': place(isTopLevel),
  '<in-type>': place((token) => holdsMembers(scope.kind) && isTopLevel(token)),
  '<in-enum>': place((token) => scope.kind === Kind.Enum && isTopLevel(token)),
  /** The nearest definition around it is a type, whatever brackets lie between. */
  '<under-type>': place(() => holdsMembers(scope.kind)),
  '<after-type>': place(followsType),
  '<in-definition>': place(() => scope.number !== 0),
  '<in-parens>': isInside(Tok.OpenParen),
  '<in-brackets>': isInside(Tok.OpenBracket),
  '<in-braces>': isInside(Tok.OpenBrace),
  '<member>': place((token) => isAccess(kind[token - 1])),
  '<after-value>': place((token) => endsOperand(kind[token - 1])),
  '<capital>': place(isCapitalised),
  '<small>': place(isSmall),
  '<sigil>': place(hasSigil),
  /** No local has this name. */
  '<free>': place((token) => kind[token] === Tok.Name && (isAccess(kind[token - 1]) || localAt(token) === 0)),
  /** It is the name of the enclosing definition. */
  '<own>': place((token) => kind[token] === Tok.Name && name[token] === scope.name),
  /** It starts a list of names that is assigned to. */
  '<listed>': place(startsAssignedList),
  '<statement-end>': place((token) => kind[token] === Tok.Semicolon || isBoundary(kind[token]) || breaksBefore(token)),
  /** Nothing more of the phrase's bracket or indented block is left. */
  '<end>': place(
    (token, first) => kind[token] === Tok.Semicolon || isBoundary(kind[token]) || isOutdented(token, first),
  ),
  '<macro>': place((token) => kind[token] === Tok.Name && looksLikeMacro(token)),
  '<infix>': place(isInfix),
  '<selector>': place(isSelector),
  '<before-body>': place(startsParametersAndBody),
  '<applied>': place(isApplied),
  '<command>': place(startsCommand),
  '<argument>': place(isArgument),
  '<operand>': place(isOperand),
  /** A brace that opens no declaration's or condition's block. */
  '<closure>': place((token) => kind[token] === Tok.OpenBrace && (note[token] & Note.Block) === 0),
};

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
    while (kind[last + 1] === Tok.Dot && (isWord(kind[last + 2]) || kind[last + 2] === Tok.String)) last += 2;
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
