// Declarations that start with their type, among attributes and macros that may look like functions themselves.
import { instanceAt, typeIn } from '../evidence/types.ts';
import { Flag, holdsMembers, Kind, Role } from '../format.ts';
import { rules } from '../lex/dialect.ts';
import { internText, nameText } from '../lex/names.ts';
import { isAccess, isModifier, isWord, kind, name, partner, source, start, startsLine, Tok } from '../lex/tokens.ts';
import { layoutOf } from './bodies.ts';
import {
  addSuper,
  decoratorFlag,
  define,
  defineSpelled,
  defineUnlisted,
  type Draft,
  flagOf,
  giveName,
  scope,
  setOwner,
} from './drafts.ts';
import { applyLayout, typeAround } from './functions.ts';
import { Note, note, noteType, setRole } from './notes.ts';
import { declareTypeParameters } from './parameters.ts';
import { startsDefiningPhrase } from './phrases/match.ts';
import {
  after,
  find,
  isBoundary,
  isSpelled,
  looksLikeMacro,
  MAX_LOOKAHEAD,
  mayLookFurther,
  openingOf,
  pastAngles,
  pastDecorator,
  pathStart,
  skip,
  statementEnd,
} from './shapes.ts';
import { readType } from './types.ts';

const TYPED = 4;
const TAKES_PARAMETERS = 2;
const PLAINLY_NAMED = 1;
const [UNDERSCORE, AMPERSAND] = Buffer.from('_&');

/** What has been seen of the declaration so far. */
class Header {
  readonly first: number;
  flags = 0;
  isTypedef = false;
  generics = 0;
  /** Where its type starts, or 0 while only modifiers have come. */
  typeFrom = 0;
  /** The likeliest function name, its parameters, and how likely it is. */
  callee = 0;
  parameters = 0;
  score = -1;
  /** The likeliest name of a variable. */
  variable = 0;
  /** A type whose body it holds. */
  inlineType: Draft | undefined = undefined;

  constructor(first: number) {
    this.first = first;
  }

  /** What came so far was only macros. */
  restart(typeFrom: number): void {
    this.callee = this.variable = 0;
    this.score = -1;
    this.typeFrom = typeFrom;
  }
}

function looksLikeParameters(open: number): boolean {
  const close = partner[open];
  for (let token = open + 1; token < close; token = skip(token)) {
    const tok: Tok = kind[token];
    const next: Tok = kind[skip(token)];
    if (tok === Tok.Primitive || tok === Tok.Spread || tok === Tok.Struct || isModifier(tok)) return true;
    if (tok === Tok.String || tok === Tok.Number) return false;
    if ((tok === Tok.Name || tok === Tok.Less) && (next === Tok.Name || next === Tok.Star || next === Tok.Amp))
      return true;
  }
  return close === open + 1;
}

function offerCallee(header: Header, callee: number, parameters: number): void {
  const isTyped = header.typeFrom !== 0 && header.typeFrom < qualifiedStart(callee);
  const score =
    (isTyped ? TYPED : 0) +
    (looksLikeParameters(parameters) ? TAKES_PARAMETERS : 0) +
    (looksLikeMacro(callee) ? 0 : PLAINLY_NAMED);
  // Each branch of an `#if` may have its own header.
  if (header.callee !== 0 && name[callee] === name[header.callee] && !looksLikeMacro(callee)) setRole(callee, Role.Use);
  if (score <= header.score) return;
  header.callee = callee;
  header.parameters = parameters;
  header.score = score;
}

/** The first token of `A<T>::~name`. */
function qualifiedStart(callee: number): number {
  let token = kind[callee - 1] === Tok.Tilde ? callee - 1 : callee;
  while (
    mayLookFurther() &&
    isAccess(kind[token - 1]) &&
    kind[openingOf(token - 2) - (kind[token - 2] === Tok.Greater ? 1 : 0)] === Tok.Name
  ) {
    token = kind[token - 2] === Tok.Greater ? openingOf(token - 2) - 1 : token - 2;
  }
  return token;
}

/** `(*name)(...)` holds a function, and `(name)(...)` and `(*name(...))(...)` are one. */
function readBracketedName(header: Header, open: number): void {
  let word = 0;
  for (let token = open + 1; token < partner[open]; token = after(token)) if (kind[token] === Tok.Name) word = token;
  if (word === 0) return;
  if (kind[word + 1] === Tok.OpenParen) offerCallee(header, word, word + 1);
  else if (word === open + 1 && !header.isTypedef) offerCallee(header, word, after(open));
  else {
    header.variable = word;
    header.callee = 0;
    header.score = Infinity;
  }
}

const isReservedName = (token: number): boolean =>
  source[start[token]] === UNDERSCORE && source[start[token] + 1] === UNDERSCORE;

/** `__attribute` after a variable's name or its size. Of two such words, the later is the name. */
function isAttribute({ variable, typeFrom }: Header, token: number): boolean {
  if (variable === 0 || variable === typeFrom || !isReservedName(token)) return false;
  if (kind[token - 1] === Tok.CloseBracket) return true;
  return variable === token - 1 && kind[token - 2] !== Tok.Struct && !isReservedName(variable);
}

/** Takes in the word at `token`, and returns the token after what belongs to it. */
function readWord(header: Header, token: number): number {
  const next = kind[token + 1] === Tok.Less ? pastAngles(token + 1, true) || token + 1 : token + 1;
  const isBracketedName =
    kind[after(next)] === Tok.OpenParen || (kind[next + 1] === Tok.Star && kind[after(next)] === Tok.OpenBracket);
  if (kind[next] !== Tok.OpenParen || isBracketedName) {
    if (
      !isAttribute(header, token) &&
      header.score !== Infinity &&
      kind[next] !== Tok.Scope &&
      header.typeFrom !== 0 &&
      qualifiedStart(token) > header.typeFrom
    )
      header.variable = token;
    header.typeFrom ||= token;
    return next;
  }
  // `name MACRO((parameters))` hides a prototype from old compilers.
  const isWrapped =
    kind[next + 1] === Tok.OpenParen &&
    after(next + 1) === partner[next] &&
    header.variable === token - 1 &&
    looksLikeMacro(token) &&
    header.callee === 0 &&
    looksLikeParameters(next + 1);
  if (isWrapped) offerCallee(header, token - 1, next + 1);
  else offerCallee(header, token, next);
  header.typeFrom ||= token;
  return after(next);
}

function readOperator(header: Header, keyword: number): number {
  let open = kind[keyword + 1] === Tok.OpenParen ? after(keyword + 1) : keyword + 1;
  while (kind[open] !== Tok.OpenParen && kind[open] !== Tok.Semicolon && !isBoundary(kind[open])) open = after(open);
  if (kind[open] !== Tok.OpenParen) return keyword + 1;
  name[keyword] = internText(
    source
      .toString('utf8', start[keyword], start[open])
      .trim()
      .replace(/\s+(?=\W)/g, ''),
  );
  header.callee = keyword;
  header.parameters = open;
  header.score = Infinity;
  return after(open);
}

/** In `f(a) int a; { ... }` the parameters' types come before the body. Returns its brace, or 0. */
function oldStyleBody(header: Header, semicolon: number): number {
  const next = after(header.parameters);
  if (header.score & TAKES_PARAMETERS || next === semicolon || kind[header.parameters + 1] !== Tok.Name) return 0;
  for (let token = semicolon, steps = 0; steps < MAX_LOOKAHEAD / 2; token = after(token), steps++) {
    const tok: Tok = kind[token];
    if (tok === Tok.OpenBrace)
      return kind[token - 1] === Tok.Semicolon || kind[token - 1] === Tok.CloseDirective ? token : 0;
    if (
      tok === Tok.Assign ||
      isBoundary(tok) ||
      (tok === Tok.OpenParen &&
        kind[token + 1] === Tok.Name &&
        kind[token - 1] === Tok.Name &&
        !looksLikeMacro(token - 1))
    )
      break;
  }
  return 0;
}

/** Past `: a(1), b{2}` to the body of a constructor. */
function pastInitialisers(colon: number): number {
  let token = colon;
  while (kind[token] !== Tok.Semicolon && !isBoundary(kind[token])) {
    const isValue = rules.directInitializers && (kind[token - 1] === Tok.Name || kind[token - 1] === Tok.Greater);
    if (kind[token] === Tok.OpenBrace && !isValue && kind[token - 1] !== Tok.Assign) break;
    if (
      kind[token] === Tok.Name &&
      (kind[token - 1] === Tok.Colon || kind[token - 1] === Tok.Comma) &&
      (kind[token + 1] === Tok.OpenParen || (kind[token + 1] === Tok.OpenBrace && rules.directInitializers)) &&
      !looksLikeMacro(token) &&
      source[start[token]] > 0x5a
    )
      setRole(token, Role.Use);
    token = after(token);
  }
  return token;
}

/** `TEST(Suite, Case) { ... }`: a macro makes a function, which is best known by the macro's first words. */
function defineMacroFunction({ callee, parameters }: Header, last: number): Draft {
  const words = [parameters + 1, parameters + 3].filter(
    (token) => token < partner[parameters] && kind[token] === Tok.Name && kind[token - 1] !== Tok.Name,
  );
  const label = `${nameText(name[callee])}(${words.map((token) => nameText(name[token])).join(',')})`;
  const draft = defineUnlisted(Kind.Function, internText(label), parameters, last);
  draft.flags |= Flag.Decorated | Flag.Generated;
  if (words[0] === parameters + 1 && rules.angleGenerics) draft.owner = name[words[0]];
  note[callee] |= Note.Called;
  return draft;
}

function defineFunction(header: Header, body: number, last: number): void {
  const { callee, parameters, typeFrom } = header;
  const memberOf = typeAround();
  const qualified = qualifiedStart(callee);
  const isMacro =
    (header.score < TYPED || (startsLine(callee) && kind[callee - 1] === Tok.CloseParen)) &&
    qualified === callee &&
    looksLikeMacro(callee) &&
    name[callee] !== memberOf?.name;
  const entry = (note[typeFrom] & Note.Enters) === 0 && typeFrom !== 0 && header.score >= TYPED ? typeFrom : callee;
  let draft: Draft;
  if (isMacro) draft = defineMacroFunction(header, last);
  else if (kind[callee - 1] === Tok.Tilde)
    draft = defineSpelled(Kind.Function, `~${nameText(name[callee])}`, callee, last);
  else draft = define(header.isTypedef ? Kind.Type : Kind.Function, callee, last, entry);
  draft.first = header.first;
  draft.flags |= header.flags;
  const access = kind[callee - 1] === Tok.Tilde ? callee - 2 : callee - 1;
  if (qualified < access)
    setOwner(draft, name[kind[access - 1] === Tok.Greater ? openingOf(access - 1) - 1 : access - 1]);

  const layout = layoutOf(parameters + 1, partner[parameters]);
  const arrow = find(Tok.Dot, after(parameters), body || last);
  const hasTrailingResult = arrow < (body || last) && rules.trailingResults;
  layout.resultFrom = hasTrailingResult ? arrow + 1 : typeFrom;
  layout.resultTo = hasTrailingResult ? body || last + 1 : typeFrom && qualified;
  layout.generics = header.generics || (rules.genericsFollowNames && kind[callee + 1] === Tok.Less ? callee + 1 : 0);
  layout.hasBody = body !== 0;
  layout.last = last;
  note[parameters] |= Note.Handled;
  note[body] |= Note.Block;
  applyLayout(draft, layout, memberOf);
}

function defineVariable(header: Header, token: number, last: number, typeTo: number): void {
  const { inlineType, typeFrom } = header;
  if (
    header.isTypedef &&
    inlineType !== undefined &&
    inlineType.flags & Flag.Anonymous &&
    kind[token - 1] !== Tok.Star
  ) {
    inlineType.last = Math.max(inlineType.last, last);
    return giveName(inlineType, token);
  }
  const draft = define(header.isTypedef ? Kind.Type : Kind.Variable, token, last);
  noteType(typeFrom, typeTo);
  draft.first = inlineType === undefined ? header.first : token;
  draft.flags |= header.flags | (header.isTypedef ? Flag.Alias : 0);
  draft.type = () => typeIn(typeFrom, kind[token + 1] === Tok.OpenBracket ? after(token + 1) : typeTo);
  if (isAccess(kind[token - 1]) && kind[token - 2] === Tok.Name) setOwner(draft, name[token - 2]);
}

/** Defines `a = 1, *b, c[2]`, whose first name has been found, and returns the token after the last. */
function defineVariables(header: Header, from: number): number {
  const typeTo = header.variable && pathStart(header.variable);
  let end = statementEnd(from, true);
  const { inlineType } = header;
  if (header.variable !== 0) defineVariable(header, header.variable, end - 1, typeTo);
  // The members of a struct or a union with no name are those of the type around it.
  else if (inlineType?.kind === Kind.Struct && inlineType.flags & Flag.Anonymous && holdsMembers(scope.kind))
    addSuper(scope, 0, () => instanceAt(inlineType.nameToken));
  while (kind[end] === Tok.Comma) {
    let token = end + 1;
    end = statementEnd(token, true);
    while (token < end && kind[token] !== Tok.Name) token++;
    if (token < end && header.variable !== 0) defineVariable(header, token, end - 1, typeTo);
  }
  return end;
}

/** `(List() << a)`, `(a.b)` and `(new A)`, as no parameter is written. */
function startsWithOperation(open: number): boolean {
  for (let token = open + 1; token < partner[open]; token = skip(token)) {
    const tok: Tok = kind[token];
    if (tok === Tok.Comma || tok === Tok.Assign || tok === Tok.Less) break;
    if (tok === Tok.Dot || tok === Tok.New || (tok === Tok.Operator && source[start[token]] !== AMPERSAND)) return true;
  }
  return false;
}

function isPrototype(header: Header): boolean {
  const { callee, parameters, score } = header;
  if (callee === 0) return false;
  if (score === Infinity || name[pathStart(callee)] === typeAround()?.name || name[callee] === typeAround()?.name)
    return true;
  const holdsValues =
    kind[parameters + 1] === Tok.String ||
    kind[parameters + 1] === Tok.Number ||
    (rules.directInitializers && startsWithOperation(parameters));
  const isConstructed = rules.directInitializers && header.variable === 0 && isModifier(kind[header.first]);
  if (holdsValues && score & TYPED && (isConstructed || !looksLikeMacro(callee))) header.variable = callee;
  // After a macro's call with no semicolon, or before an attribute, the name is a variable's.
  const isSure = score >= TYPED + PLAINLY_NAMED || (score >= TYPED && (header.variable === 0 || !rules.textMacros));
  // `PROPERTY(int size READ size)` on a line of its own, and then `Type name;`
  if (
    header.variable > after(parameters) &&
    startsLine(callee) &&
    looksLikeMacro(callee) &&
    !looksLikeMacro(header.variable)
  )
    return false;
  return (
    !holdsValues &&
    isSure &&
    (header.variable < callee || score > TYPED + PLAINLY_NAMED || looksLikeMacro(header.variable))
  );
}

function finishWithBody(header: Header, brace: number): number {
  const isProperty = header.callee === 0 && header.variable !== 0 && header.variable === brace - 1;
  if (header.callee !== 0) defineFunction(header, brace, partner[brace]);
  else if (isProperty && name[header.variable] !== typeAround()?.name)
    defineVariable(header, header.variable, partner[brace], header.variable);
  // The declarations in `extern "C" { ... }` stand at the depth around it.
  else if (kind[brace - 1] === Tok.String) return brace + 1;
  return partner[brace] + 1;
}

function finishAt(header: Header, token: number): number {
  const tok: Tok = kind[token];
  if (tok === Tok.OpenBrace) return finishWithBody(header, token);
  if (header.callee !== 0 && (tok === Tok.Semicolon || tok === Tok.Comma) && rules.oldStyleParameters) {
    const brace = oldStyleBody(header, token);
    if (brace !== 0) return finishWithBody(header, brace);
  }
  if (!isPrototype(header)) return defineVariables(header, token);
  const end = statementEnd(token, true);
  const isFriend = isSpelled(header.first, rules.friendWord) && kind[header.callee] === Tok.Name;
  if (isFriend) note[header.callee] |= Note.Mentioned;
  else defineFunction(header, tok === Tok.Arrow ? token : 0, end - 1);
  return end;
}

/** A `friend` on a new line, after what can only be macros with no semicolon. */
const followsMacros = ({ typeFrom }: Header, token: number): boolean =>
  typeFrom !== 0 && isSpelled(token, rules.friendWord) && looksLikeMacro(typeFrom);

function isLabel(token: number): boolean {
  return (
    isWord(kind[token]) &&
    (kind[token + 1] === Tok.Colon ||
      (isModifier(kind[token]) && kind[token + 1] === Tok.Name && kind[token + 2] === Tok.Colon))
  );
}

/** Reads one declaration, and returns where the next starts. */
export function readTypedMember(first: number): number {
  const opening: Tok = kind[first];
  if (opening === Tok.Semicolon || opening === Tok.Comma || opening === Tok.OpenDirective || isBoundary(opening))
    return after(first);
  if (isLabel(first)) return first + (kind[first + 1] === Tok.Colon ? 2 : 3);
  const header = new Header(first);
  for (let token = first; ;) {
    const tok: Tok = kind[token];
    // A macro with no semicolon may stand before a phrase.
    if (rules.hasPhrases && token > first && startsLine(token) && startsDefiningPhrase(token)) return token;
    if (tok === Tok.Name) {
      token = readWord(header, token);
    } else if (tok === Tok.Primitive) {
      header.typeFrom ||= token;
      token++;
    } else if (isModifier(tok)) {
      if (token > first && startsLine(token) && (kind[token + 1] === Tok.Colon || followsMacros(header, token)))
        return token;
      header.flags |= flagOf(tok);
      token = kind[token + 1] === Tok.OpenParen && kind[token + 2] !== Tok.Star ? after(token + 1) : token + 1;
    } else if (tok >= Tok.Class && tok <= Tok.Module) {
      const draft = readType(token);
      if (draft !== undefined && header.generics !== 0)
        draft.arity = declareTypeParameters(header.generics, draft.last, true);
      if (draft !== undefined && (!rules.declaratorsFollowTypes || draft.kind === Kind.Module)) return draft.last + 1;
      if (draft !== undefined) header.restart(token);
      header.inlineType ??= draft;
      token = draft === undefined ? token + 1 : draft.last + 1;
    } else if (tok === Tok.Typedef) {
      header.isTypedef = true;
      note[token] |= Note.Handled;
      header.restart(0);
      token++;
    } else if (tok === Tok.Import) {
      return Math.max(statementEnd(token), first + 1);
    } else if (tok === Tok.Decorator) {
      if (kind[token + 1] !== Tok.Interface) header.flags |= decoratorFlag(token + 1);
      token = kind[token + 1] === Tok.Interface ? token + 1 : pastDecorator(token);
    } else if (tok === Tok.OperatorWord) {
      token = readOperator(header, token);
    } else if (tok === Tok.Less) {
      if (header.typeFrom === 0 || kind[token - 1] === Tok.Template) {
        header.generics = token;
        header.restart(0);
      }
      token = pastAngles(token, true) || token + 1;
    } else if (tok === Tok.OpenParen) {
      const next: Tok = kind[after(token)];
      if (header.callee === 0 || header.score < TYPED) {
        if (next === Tok.OpenParen || kind[token + 1] === Tok.Star) readBracketedName(header, token);
      }
      // A tuple is a type.
      if (rules.initializers && next === Tok.Name) header.typeFrom ||= token;
      token = next === Tok.OpenParen ? after(after(token)) : after(token);
    } else if (tok === Tok.Where && header.callee !== 0) {
      while (kind[token] !== Tok.OpenBrace && kind[token] !== Tok.Semicolon && !isBoundary(kind[token]))
        token = after(token);
    } else if (tok === Tok.Colon && header.callee !== 0 && kind[pastInitialisers(token)] === Tok.OpenBrace) {
      return finishWithBody(header, pastInitialisers(token));
    } else if (
      tok === Tok.OpenBrace ||
      tok === Tok.Semicolon ||
      tok === Tok.Assign ||
      tok === Tok.Comma ||
      tok === Tok.Colon ||
      tok === Tok.Arrow ||
      isBoundary(tok)
    ) {
      return Math.max(finishAt(header, token), first + 1);
    } else {
      if (tok === Tok.OpenBracket && header.typeFrom === 0)
        header.flags |= rules.bracketedDecorators ? Flag.Decorated : 0;
      token = after(token);
    }
  }
}
