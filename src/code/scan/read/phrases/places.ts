// The steps that test where a token stands.
import { holdsMembers, Kind } from '../../format.ts';
import { rules } from '../../lex/dialect.ts';
import {
  endsOperand,
  indentOf,
  isAccess,
  isGlued,
  isModifier,
  kind,
  name,
  outer,
  partner,
  source,
  start,
  startsLine,
  Tok,
} from '../../lex/tokens.ts';
import { definitions, scope } from '../drafts.ts';
import { localAt } from '../locals.ts';
import { note, Note } from '../notes.ts';
import {
  after,
  breaksBefore,
  columnOf,
  find,
  isBoundary,
  isCapitalised,
  looksLikeMacro,
  MAX_LOOKAHEAD,
  mayLookFurther,
  openingOf,
  pastAngles,
  pathEnd,
  pathStart,
} from '../shapes.ts';
import { isTopLevel } from '../variables.ts';
import { sigilBefore } from './sigils.ts';
import { hasSigil, isFirstOnLine, isOutdented, isSmall, place, startsValue, type Step } from './step.ts';

const [BACKSLASH, DOLLAR, AMPERSAND, BACKQUOTE, OPEN_BRACE, EQUALS] = Buffer.from('\\$&`{=');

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
  if (kind[open] !== Tok.OpenParen) return false;
  const before: Tok = kind[open - 1];
  const isList = source[start[open] - 1] === EQUALS;
  return isGlued(open) && (isList || before === Tok.OpenParen || before === Tok.OpenHole);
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

function startsAssignedList(first: number): boolean {
  let token = first + 1;
  while (kind[token] === Tok.Comma && token - first < MAX_LOOKAHEAD / 8) {
    token = after(kind[token + 1] === Tok.Star ? token + 2 : token + 1);
  }
  return token > first + 1 && kind[token] === Tok.Assign;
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
  '<behind-sigil>': place((token) => sigilBefore(token) !== undefined),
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
  /** An earlier phrase has found that it is called. */
  '<called>': place((token) => (note[pathEnd(token)] & Note.Called) !== 0),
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
