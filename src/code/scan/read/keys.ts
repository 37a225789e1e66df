// Literals and their keys, named arguments, and labels.
import { valueIn } from '../evidence/values.ts';
import { isCallOf } from '../evidence/words.ts';
import { Flag, Kind, Role } from '../format.ts';
import { rules } from '../lex/dialect.ts';
import { kind, outer, partner, startsLine, Tok } from '../lex/tokens.ts';
import { define, type Draft, scope } from './drafts.ts';
import { defineFunctionValue, isFunctionValue } from './functions.ts';
import { isAngle, isInType, isLiteral, Note, note, noteKey, setRole } from './notes.ts';
import {
  after,
  caseWordBefore,
  isCapitalised,
  keepsOwnType,
  literalTypeStart,
  pathStart,
  startsStatement,
  statementEnd,
} from './shapes.ts';

const startsEntry = (brace: number): boolean =>
  kind[brace + 1] === Tok.Spread || (kind[brace + 1] === Tok.Name && kind[brace + 2] === Tok.Colon);

function isObject(brace: number): boolean {
  const previous: Tok = kind[brace - 1];
  if (previous === Tok.CloseParen || previous === Tok.Condition || startsStatement(brace)) return false;
  const followsCase = previous === Tok.Colon && kind[outer[brace] - 1] === Tok.CloseParen;
  return previous === Tok.Reserved || followsCase ? startsEntry(brace) : true;
}

function isStruct(brace: number): boolean {
  const previous: Tok = kind[brace - 1];
  if (rules.variantPatterns)
    return previous === Tok.SelfType || (previous === Tok.Name && isCapitalised(brace - 1)) || isAngle(brace - 1);
  if (previous === Tok.OpenBrace || previous === Tok.Comma || previous === Tok.Colon)
    return isLiteral(outer[brace]) || kind[outer[brace]] === Tok.OpenParen;
  if (previous === Tok.Assign || previous === Tok.OpenParen || previous === Tok.Return) return true;
  if (previous === Tok.CloseParen) return rules.typeAfter && literalTypeStart(brace) < brace;
  const followsType = previous === Tok.Name || previous === Tok.CloseBracket || previous === Tok.CloseBrace;
  return (followsType || isAngle(brace - 1)) && !startsLine(brace);
}

/** Where every statement ends with a semicolon, entries are known by the lack of one. */
function isInitializer(brace: number): boolean {
  const sign: Tok = kind[brace + 2];
  return (sign === Tok.Assign || sign === Tok.Colon) && kind[statementEnd(brace + 1, true)] !== Tok.Semicolon;
}

/** Notes whether a brace that is no declaration's holds entries. */
export function readLiteralBrace(brace: number): void {
  const holdsEntries = rules.objectLiterals ? isObject : rules.initializers ? isInitializer : isStruct;
  if (holdsEntries(brace)) note[brace] |= Note.Literal;
}

/** The entries of a literal that gives a variable its type are definitions: other code can name them. */
export function offerEntries(draft: Draft, from: number, to: number): void {
  const isPassed = kind[to - 1] === Tok.CloseParen && isCallOf(partner[to - 1] - 1, 'passers');
  const brace = isPassed ? partner[to - 1] + 1 : from;
  if (!rules.objectLiterals || kind[brace] !== Tok.OpenBrace) return;
  if (isPassed || after(brace) === to || (kind[after(brace)] === Tok.As && keepsOwnType(after(brace))))
    draft.entries = brace;
}

function defineEntry(key: number): void {
  const end = statementEnd(key, true);
  const entry = define(Kind.Field, key, end - 1);
  entry.flags = Flag.Assigned;
  entry.owner = scope.name;
  entry.type = () => valueIn(key + 2, end);
  offerEntries(entry, key + 2, end);
}

/** `key: value` in an object may define a function or an entry. */
function readObjectKey(key: number): void {
  if (isFunctionValue(key + 2)) defineFunctionValue(key, key + 2).flags |= Flag.Assigned;
  else if (scope.entries === outer[key]) defineEntry(key);
  else setRole(key, Role.Key);
}

/** In `map[K]V{A: 1}`, what stands before the colon is a value. */
const holdsValues = (brace: number): boolean =>
  kind[literalTypeStart(brace)] === Tok.Primitive || kind[literalTypeStart(brace)] === Tok.OpenBracket;

function readEntry(token: number, next: Tok): void {
  const isShorthand = next === Tok.Comma || next === Tok.CloseBrace;
  if (isShorthand ? !rules.shorthandKeys : next !== Tok.Colon && !(next === Tok.Assign && rules.initializers)) return;
  if (rules.keysMayBeValues && holdsValues(outer[token])) return;
  note[token] |= Note.Key;
  if (isShorthand) return;
  if (rules.objectLiterals) readObjectKey(token);
  else setRole(token, Role.Key);
}

/** In `switch (value) { case A: ... }`, `A` may be a constant of the value's type. */
function readCaseLabel(token: number): void {
  const close = outer[token] - 1;
  if (kind[close] !== Tok.CloseParen || caseWordBefore(token) === 0) return;
  noteKey(token, () => valueIn(partner[close] + 1, close));
  setRole(token, Role.Key);
}

function isNamedArgument(token: number, next: Tok): boolean {
  if (next === Tok.Colon) return !rules.indented;
  // `@Annotation(name = value)`
  const isDecorator =
    kind[pathStart(outer[token] - 1) - 1] === Tok.Decorator ||
    (rules.initializers && kind[outer[outer[token]]] === Tok.OpenBracket);
  return next === Tok.Assign && (rules.assignedArguments || (rules.typeBefore && isDecorator));
}

function isLabel(token: number, previous: Tok): boolean {
  if (rules.indented) return false;
  if (previous === Tok.Comma) return !rules.readsLiterals || isInType(token) || kind[outer[token] - 1] === Tok.Bang;
  const followsBlock = (previous === Tok.CloseBrace || previous === Tok.CloseDirective) && startsLine(token);
  return (
    previous === Tok.OpenBrace ||
    previous === Tok.Semicolon ||
    followsBlock ||
    (previous === Tok.OpenBracket && isInType(token))
  );
}

/** Finds out whether the name at `token` is a key. One that is nothing else gets its role. */
export function readKey(token: number, previous: Tok, next: Tok): void {
  const open = outer[token];
  const startsItem = previous === Tok.Comma || token === open + 1;
  if (previous === Tok.Attribute) setRole(token, Role.Key);
  else if (startsItem && isLiteral(open)) readEntry(token, next);
  else if (startsItem && kind[open] === Tok.OpenParen) {
    if (isNamedArgument(token, next)) setRole(token, Role.Key);
  } else if (next === Tok.Colon && isLabel(token, previous)) setRole(token, Role.Key);
  else if (rules.bareCaseLabels && (next === Tok.Colon || next === Tok.Arrow || next === Tok.Comma))
    readCaseLabel(token);
}

/** In `{ class: 1 }`, the keyword before the colon is only a name. */
export function isKeywordAsKey(token: number): boolean {
  return (
    rules.objectLiterals && isLiteral(outer[token]) && (kind[token - 1] === Tok.Comma || token === outer[token] + 1)
  );
}
