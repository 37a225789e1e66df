// Variables: definitions at the top of a file or a type, locals anywhere else.
import { wordsOf } from '../../languages/language.ts';
import { either, element, item, known, node, untyped } from '../evidence/nodes.ts';
import { typeIn } from '../evidence/types.ts';
import { valueIn } from '../evidence/values.ts';
import { isCallOf } from '../evidence/words.ts';
import { Flag, isCallable, Kind, Op, Role } from '../format.ts';
import { rules } from '../lex/dialect.ts';
import { isAccess, isModifier, isOpener, kind, name, outer, partner, startsLine, Tok } from '../lex/tokens.ts';
import { define, type Evidence, readPrefix, scope } from './drafts.ts';
import { defineFunctionValue, isFunctionValue } from './functions.ts';
import { offerEntries } from './keys.ts';
import {
  blockEndFor,
  condition,
  declareAssigned,
  declareLocal,
  hideLocal,
  type Local,
  localAt,
  locals,
} from './locals.ts';
import { binding, isHandled, Note, note, noteType, role, setRole } from './notes.ts';
import { declarePattern } from './patterns.ts';
import {
  after,
  find,
  isCapitalised,
  isSpelled,
  MAX_LOOKAHEAD,
  openingOf,
  pathStart,
  startsStatement,
  statementEnd,
} from './shapes.ts';

/** Whether a declaration here can be seen from outside the block it is in. */
export function isTopLevel(token: number): boolean {
  if (isCallable(scope.kind) || scope.kind >= Kind.Field) return false;
  let open = outer[token];
  // A macro's braces only wrap what they hold.
  while (open !== scope.body && open !== 0 && rules.bangMacros && kind[open - 1] === Tok.Bang) open = outer[open];
  while (open !== scope.body && kind[open] === Tok.OpenBrace && isHandled(open)) open = outer[open];
  return open === scope.body;
}

function declareLocals(from: number, to: number, end: number, evidence: Evidence | undefined, isLoose: boolean): void {
  const visibleTo = blockEndFor(from);
  if (to === from + 1 && kind[from] === Tok.Name)
    declareLocal(from, rules.inferredResults ? from : end, visibleTo, evidence).isLoose = isLoose;
  else declarePattern(from, to, evidence, (token, part) => declareLocal(token, end, visibleTo, part));
}

function defineVariables(keyword: number, from: number, to: number, end: number, evidence: Evidence | undefined): void {
  const value = find(Tok.Assign, to, end) + 1;
  declarePattern(from, to, evidence, (token, part) => {
    const draft = define(Kind.Variable, token, token + 1 === to ? end - 1 : token);
    draft.type = part;
    if (kind[value] === Tok.Class) draft.valueStart = value;
    if (token + 2 === value) offerEntries(draft, value, end);
    if (kind[value] === Tok.Require || kind[value] === Tok.Import) {
      draft.kind = Kind.Import;
      setRole(token, Role.Import);
    }
    readPrefix(draft, keyword);
    if (startsLine(from)) draft.first = from;
  });
}

function patternEnd(from: number, end: number): number {
  let token = from;
  if (rules.typeAfter) {
    while (kind[token + 1] === Tok.Comma) token += 2;
    return token + 1;
  }
  while (
    token < end &&
    kind[token] !== Tok.Colon &&
    kind[token] !== Tok.Assign &&
    kind[token] !== Tok.In &&
    !isSpelled(token, rules.delegateWord)
  )
    token = after(token);
  return token;
}

/** In `Vec<_>`, the value says more than the type. */
function holdsPlaceholder(from: number, to: number): boolean {
  for (let token = from; token < to && rules.placeholder !== undefined; token++)
    if (isSpelled(token, rules.placeholder)) return true;
  return false;
}

/** `@Environment(Theme.self) var theme` */
function typeInWrapper(keyword: number): Evidence | undefined {
  let close = keyword - 1;
  while (isModifier(kind[close])) close--;
  const isType = kind[close] === Tok.CloseParen && kind[close - 2] === Tok.Dot && isCallOf(close - 1, 'typeMember');
  return isType && kind[partner[close] - 2] === Tok.Decorator ? () => typeIn(partner[close] + 1, close - 2) : undefined;
}

/** Reads `pattern: Type = value`, and returns the token after it. */
function readDeclarator(keyword: number, from: number, isDefinition: boolean): number {
  let end = statementEnd(from, !rules.typeAfter);
  if (from < condition.headerEnd && outer[from] === outer[condition.headerEnd])
    end = Math.min(end, condition.headerEnd);
  const to = patternEnd(from, end);
  const assign = find(Tok.Assign, to, end);
  const typeFrom = kind[to] === Tok.Colon ? to + 1 : to;
  if (assign < end) {
    note[assign] |= Note.Handled;
    binding[assign] = typeFrom;
  }
  const holdsValues = kind[to] === Tok.In || isSpelled(to, rules.delegateWord);
  const isTyped = typeFrom < assign && !holdsValues;
  if (isTyped) noteType(typeFrom, assign);
  let evidence: Evidence | undefined;
  if (holdsValues) evidence = () => item(valueIn(to + 1, end));
  else if (isTyped && !(assign < end && holdsPlaceholder(typeFrom, assign))) evidence = () => typeIn(typeFrom, assign);
  else if (assign < end) evidence = () => valueIn(assign + 1, end);
  else if (rules.trailingClosures) evidence = typeInWrapper(keyword);

  if (rules.typeAfter && isTyped) {
    for (let token = from; token < to; token += 2) {
      if (isDefinition) defineVariables(keyword, token, token + 1, token + 2 > to ? end : token + 1, evidence);
      else declareLocals(token, token + 1, end, evidence, false);
    }
  } else if (to === from + 1 && kind[from] === Tok.Name && assign < end && isFunctionValue(assign + 1)) {
    hideLocal(from);
    readPrefix(defineFunctionValue(from, assign + 1), keyword);
  } else if (isDefinition) {
    defineVariables(keyword, from, to, end, evidence);
  } else {
    declareLocals(from, to, end, evidence, !isTyped && rules.inferredResults);
  }
  return end;
}

export function readVariables(keyword: number): void {
  let from = keyword + 1;
  while (isModifier(kind[from])) from++;
  const previous: Tok = kind[keyword - 1];
  const startsPattern = kind[from] === Tok.Name || isOpener(kind[from]) || kind[from] === Tok.Amp;
  if (
    !startsPattern ||
    role[from] === Role.Definition ||
    previous === Tok.As ||
    previous === Tok.Star ||
    previous === Tok.Less
  )
    return;
  const isDefinition = isTopLevel(keyword);
  if (rules.typeAfter && kind[from] === Tok.OpenParen) {
    for (let token = from + 1; token < partner[from];) {
      token = kind[token] === Tok.Name ? readDeclarator(keyword, token, isDefinition) : after(token);
    }
    if (!isDefinition)
      for (let index = locals.length - 1; locals[index].token > from; index--)
        locals[index].visibleTo = blockEndFor(keyword);
    return;
  }
  for (;;) {
    const end = readDeclarator(keyword, from, isDefinition);
    if (
      kind[end] !== Tok.Comma ||
      kind[end + 1] !== Tok.Name ||
      (kind[outer[keyword]] === Tok.OpenParen && kind[end + 2] === Tok.Colon)
    )
      return;
    from = end + 1;
  }
}

/** The sign after a list of names that starts at `first`. */
function pastNames(first: number): number {
  let token = first;
  while (kind[token + 1] === Tok.Comma && kind[token + 2] === Tok.Name && token - first < MAX_LOOKAHEAD / 16)
    token += 2;
  return token + 1;
}

/** `a, b := value` */
export function readShortDeclaration(first: number): void {
  const sign = pastNames(first);
  if (kind[sign] !== Tok.Declare) return;
  const isHeader = first < condition.headerEnd && outer[first] === outer[condition.headerEnd];
  let end = isHeader ? find(Tok.Semicolon, sign, condition.headerEnd) : statementEnd(sign);
  if (rules.typeAfter && kind[first - 1] === Tok.Reserved && startsLine(first - 1)) end = find(Tok.Colon, sign, end);
  if (rules.assignmentDeclares) return void declareLocal(first, end, scope.last, () => valueIn(sign + 1, end));
  if (kind[sign + 1] !== Tok.In) return declareLocals(first, sign, end, () => valueIn(sign + 1, end), false);
  // A range gives a key and then an element.
  declareLocals(first, first + 1, end, undefined, false);
  if (sign > first + 2) declareLocals(first + 2, sign, end, () => element(valueIn(sign + 2, end)), false);
}

/** `for a, b in values`, where no other word declares them. */
export function readLoopVariables(keyword: number): void {
  let sign = keyword + 1;
  while (
    sign < keyword + MAX_LOOKAHEAD / 16 &&
    kind[sign] !== Tok.In &&
    (kind[sign] === Tok.Name ||
      kind[sign] === Tok.Comma ||
      kind[sign] === Tok.Amp ||
      isModifier(kind[sign]) ||
      kind[sign] === Tok.OpenParen)
  )
    sign = after(sign);
  if (kind[sign] !== Tok.In || sign === keyword + 1) return;
  const isInline = rules.indented && outer[keyword] !== 0;
  note[keyword] |= Note.Handled;
  let end = rules.indented ? find(Tok.Colon, sign, statementEnd(sign)) : condition.headerEnd;
  if (isInline) end = Math.min(find(Tok.Condition, sign, end), find(Tok.For, sign, end));
  const visibleTo = isInline ? partner[outer[keyword]] : rules.indented ? scope.last : blockEndFor(keyword + 1);
  declarePattern(
    keyword + 1,
    sign,
    () => item(valueIn(sign + 1, end)),
    (token, part) => declareLocal(token, isInline ? outer[keyword] : end, visibleTo, part),
  );
}

/** In `[f(x) for x in values]`, the variable is used before it is declared. */
export function readComprehension(open: number): void {
  for (let token = open + 1; token < partner[open]; token = after(token)) {
    if (kind[token] === Tok.For) readLoopVariables(token);
  }
}

/** `a, b = value`, `(a, b) = value` and `a: Type = value`, in a language where that declares them. */
export function readDeclaringAssignment(first: number): void {
  const around: Tok = kind[outer[first]];
  if (!startsStatement(first) || around === Tok.OpenParen || around === Tok.OpenBracket) return;
  const to = isOpener(kind[first]) ? after(first) : pastNames(first);
  const isTyped = kind[to] === Tok.Colon && to === first + 1 && around === Tok.None && !startsLine(to + 1);
  if (!isTyped && kind[to] !== Tok.Assign) return;
  const end = statementEnd(to);
  const assign = find(Tok.Assign, to, end);
  if (isTyped && assign < end) binding[assign] = to + 1;
  const evidence = isTyped ? () => typeIn(to + 1, assign) : () => valueIn(assign + 1, end);
  if (isTopLevel(first)) {
    return declarePattern(first, to, evidence, (token, part) => {
      const draft = define(Kind.Variable, token, token + 1 === to ? end - 1 : token);
      draft.type = part;
      draft.flags |= Flag.Assigned;
    });
  }
  const earlier = localAt(first);
  if (to === first + 1 && earlier !== 0 && locals[earlier].isDeclared) return;
  declarePattern(first, to, evidence, (token, part) => {
    if (!scope.globals?.includes(name[token])) declareAssigned(token, end, scope.last, part).isDeclared = isTyped;
    else if (localAt(token) !== 0 && part !== undefined) widen(locals[localAt(token)], part);
  });
}

/** After `global a, b`, assigning to those names declares nothing. */
export function readGlobals(keyword: number): void {
  if (!startsLine(keyword) || !wordsOf(rules.globalWords).some((word) => isSpelled(keyword, word))) return;
  for (let token = keyword + 1; token < pastNames(keyword + 1); token += 2) (scope.globals ??= []).push(name[token]);
}

/** `with open() as file`, `except Fault as fault` */
export function readNamedValue(keyword: number): void {
  if (kind[keyword + 1] !== Tok.Name || isAccess(kind[keyword + 2])) return;
  let from = openingOf(keyword - 1);
  while (from > 1 && !startsLine(from) && kind[from - 1] !== Tok.Comma && kind[from - 1] !== Tok.Condition)
    from = openingOf(from - 1);
  const isCall = kind[keyword - 1] === Tok.CloseParen && partner[keyword - 1] > from;
  const isCaught = isCapitalised(keyword - 1) && pathStart(keyword - 1) === from;
  declareLocal(keyword + 1, keyword, scope.last, () =>
    isCall ? node(Op.Entered, known(valueIn(from, keyword)), 0) : isCaught ? typeIn(from, keyword) : 0,
  );
}

/** `catch (fault)`, where nothing else says that this declares a name. */
export function readCaught(open: number): void {
  if (kind[after(open)] !== Tok.OpenBrace) return;
  const to = find(Tok.Colon, open + 1, partner[open]);
  declarePattern(open + 1, to, untyped, (token, part) => declareLocal(token, token, partner[after(open)], part));
}

/** A later assignment adds to what a local with no declared type may hold. */
export function readReassignment(token: number, number: number): void {
  const local = locals[number];
  if (!local.isLoose) return;
  widen(local, () => valueIn(token + 2, statementEnd(token + 2, true)));
}

function widen(local: Local, value: Evidence): void {
  const earlier = local.evidence;
  local.evidence = earlier === undefined ? value : () => either(earlier(), value());
  if (++local.assignments === MAX_ASSIGNMENTS) [local.isLoose, local.evidence] = [false, () => node(Op.Unknown, 0, 0)];
}

const MAX_ASSIGNMENTS = 8;
