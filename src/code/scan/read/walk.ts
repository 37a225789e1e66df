// One pass over the tokens: calls the reader for each sign of a declaration, and gives every name its role.
import { Kind, Role } from '../format.ts';
import { NameMark } from '../keys.ts';
import { rules } from '../lex/dialect.ts';
import { NameField, names } from '../lex/names.ts';
import {
  endsOperand,
  isAccess,
  isDeclaring,
  isGlued,
  isModifier,
  kind,
  lexed,
  name,
  outer,
  partner,
  startsLine,
  Tok,
} from '../lex/tokens.ts';
import { readCall } from './calls.ts';
import { readDirective } from './directives.ts';
import { enter, leave, resetDrafts, scope } from './drafts.ts';
import { readArrowAfter, readArrowAt, readBareLambda, readFunction, readReturn, resetFunctions } from './functions.ts';
import { readExport, readFromImport, readImport, resetExports } from './imports.ts';
import { finishNamespaces, readAmbientBlock, readPackage } from './namespaces.ts';
import { condition, declareLocal, localAt, resetLocals } from './locals.ts';
import {
  readAssignedMember,
  readConstants,
  readDefaultExport,
  readLiteralFunction,
  readLiteralMethod,
  readNamedMember,
  readSpacedMember,
} from './members.ts';
import {
  argumentsAt,
  binding,
  following,
  isAngle,
  isHandled,
  Note,
  note,
  resetNotes,
  role,
  scopeAt,
  setRole,
  UNDECIDED,
} from './notes.ts';
import { readTypeCase, readTypeTest } from './narrowing.ts';
import { declarePattern } from './patterns.ts';
import { usePhrases } from './phrases/match.ts';
import { readPhrase } from './phrases/read.ts';
import { after, isBoundary, MAX_LOOKAHEAD, pastAngles, pathStart, resetLookahead } from './shapes.ts';
import { readTypedMember } from './typed-members.ts';
import { readAnonymousClass, readType } from './types.ts';
import {
  readDeclaringAssignment,
  readLoopVariables,
  readNamedValue,
  readReassignment,
  readShortDeclaration,
  readTypedLocals,
  readVariables,
} from './variables.ts';

/** The occurrences that need evidence for their receiver, in the order of the text. */
export const receivers: number[] = [];
/** Whether to list every use of a local, and the receiver of every member. */
let isDetailed = false;

const MARK_OF_ROLE = new Uint8Array(Role.Key + 1).fill(NameMark.Used);
MARK_OF_ROLE[Role.Call] = MARK_OF_ROLE[Role.MemberCall] = MARK_OF_ROLE[Role.LocalCall] = NameMark.Called;
MARK_OF_ROLE[Role.Definition] = MARK_OF_ROLE[Role.Constant] = NameMark.Defined;
MARK_OF_ROLE[Role.Import] = NameMark.Imported;
MARK_OF_ROLE[Role.Local] = NameMark.Local;

function record(token: number, decided: Role): void {
  const table = names;
  const at = name[token] * NameField.Count;
  const marks = table[at + NameField.Marks];
  table[at + NameField.Uses]++;
  role[token] = decided;
  if (decided === Role.Local && (marks & NameMark.Local) !== 0 && !isDetailed) return;
  table[at + NameField.Marks] = marks | MARK_OF_ROLE[decided];
  const previous = table[at + NameField.LastToken];
  if (previous === 0) table[at + NameField.FirstToken] = token;
  else following[previous] = token;
  table[at + NameField.LastToken] = token;
  following[token] = 0;
  scopeAt[token] = scope.number;
}

function readAfterCall(token: number): void {
  const open = argumentsAt[token];
  if (open === 0 || kind[after(open)] !== Tok.OpenBrace) return;
  if (kind[pathStart(token) - 1] === Tok.New) readAnonymousClass(token, after(open));
}

/** `Owner.<T>name()` */
function followsTypeArguments(token: number): boolean {
  return isAngle(token - 1) && kind[partner[token - 1] - 1] === Tok.Dot;
}

function memberRole(token: number): Role {
  const next: Tok = kind[token + 1];
  if (
    rules.assignedMembers &&
    !isHandled(token + 1) &&
    (next === Tok.Assign || (next === Tok.Colon && rules.indented))
  ) {
    readAssignedMember(token);
    if (role[token] !== UNDECIDED) return role[token];
  }
  const isCalled = readCall(token);
  if (isCalled && rules.anonymousClasses) readAfterCall(token);
  // A use through a local is nearly always a field's, and there are too many of those to bind them all.
  const subject = token - 2;
  if (
    isCalled ||
    isDetailed ||
    kind[subject] === Tok.Self ||
    role[subject] === Role.Use ||
    kind[token - 1] === Tok.Scope ||
    (role[subject] === Role.Local && mayBeMethodValue(next))
  )
    receivers.push(token);
  return isCalled ? Role.MemberCall : Role.MemberUse;
}

function mayBeMethodValue(next: Tok): boolean {
  return !rules.typeBefore && (next === Tok.Comma || next === Tok.CloseParen);
}

function mayEndDeclarator(next: Tok): boolean {
  return (
    next === Tok.Assign ||
    next === Tok.Semicolon ||
    next === Tok.Comma ||
    next === Tok.Colon ||
    next === Tok.CloseParen ||
    next === Tok.OpenBracket ||
    ((next === Tok.OpenParen || next === Tok.OpenBrace) && rules.directives)
  );
}

/** In `case A, B:` and `map[K]V{A: 1}`, what stands before the colon is a value. */
function isComputedKey(token: number, previous: Tok): boolean {
  const brace = outer[token];
  if (kind[brace] !== Tok.OpenBrace) return false;
  if ((note[brace] & Note.Block) !== 0 || kind[brace - 1] === Tok.Condition) return previous === Tok.Comma;
  const beforeType = pathStart(brace - 1) - 1;
  return kind[kind[beforeType] === Tok.Star ? beforeType - 1 : beforeType] === Tok.CloseBracket;
}

/** A named argument, a key in a literal, or a label. */
function isKey(token: number, previous: Tok, next: Tok): boolean {
  const startsItem = previous === Tok.Comma || previous === Tok.OpenParen;
  if (next === Tok.Assign) return startsItem && rules.indented && kind[outer[token]] === Tok.OpenParen;
  if (next !== Tok.Colon || rules.indented || (rules.typeAfter && isComputedKey(token, previous))) return false;
  const followsBlock = (previous === Tok.CloseBrace || previous === Tok.CloseDirective) && startsLine(token);
  return startsItem || previous === Tok.OpenBrace || previous === Tok.Semicolon || followsBlock;
}

/** Lets a reader declare the name at `token`, if what stands around it suggests a declaration. */
function readDeclarationAt(token: number, previous: Tok, next: Tok): void {
  if (next === Tok.Arrow) {
    // In `case A -> ...` the name is no parameter.
    if (!isHandled(token + 1) && (previous !== Tok.Reserved || !rules.typeBefore)) readArrowAfter(token);
  } else if (rules.typeBefore) {
    const mayFollowType =
      previous === Tok.Name ||
      previous === Tok.Primitive ||
      previous === Tok.Star ||
      previous === Tok.Amp ||
      previous === Tok.Greater ||
      previous === Tok.CloseBracket;
    if (mayFollowType && mayEndDeclarator(next) && outer[token] !== scope.body) readTypedLocals(token);
  } else if (
    next === Tok.Declare ||
    (next === Tok.Comma && rules.typeAfter && previous !== Tok.Comma && previous !== Tok.OpenParen)
  ) {
    readShortDeclaration(token);
  } else if (rules.assignmentDeclares) {
    if (next === Tok.Assign || next === Tok.Comma || next === Tok.Colon) readDeclaringAssignment(token);
  } else if (next === Tok.Colon && rules.assignedMembers && (previous === Tok.Comma || previous === Tok.OpenBrace)) {
    readLiteralFunction(token);
  }
}

function plainRole(token: number, previous: Tok): Role {
  const next: Tok = kind[token + 1];
  if (next !== Tok.Dot) {
    readDeclarationAt(token, previous, next);
    if (role[token] !== UNDECIDED) return role[token];
    if (isKey(token, previous, next)) return Role.Key;
  }
  const isCalled = readCall(token);
  if (isCalled && argumentsAt[token] !== 0) {
    if (rules.anonymousClasses) readAfterCall(token);
    else if (rules.bareMembers && !rules.typeBefore && readLiteralMethod(token, argumentsAt[token])) return role[token];
  }
  // In `ast::Class`, a module is meant even where a variable has its name.
  const local = next === Tok.Scope && rules.relativeModules ? 0 : localAt(token);
  // Where methods and variables have names of their own, a call never means a variable.
  if (local === 0 || (isCalled && rules.anonymousClasses)) return isCalled ? Role.Call : Role.Use;
  binding[token] = local;
  if (next === Tok.Assign && rules.inferredResults) readReassignment(token, local);
  if (isCalled) receivers.push(token);
  return isCalled ? Role.LocalCall : Role.Local;
}

/** Finds the block of an `if` or a loop whose condition has no brackets, so that its brace is not taken for a literal's. */
function readCondition(keyword: number): void {
  if (kind[keyword + 1] === Tok.OpenBrace) return;
  for (let token = keyword + 1, steps = 0; steps < MAX_LOOKAHEAD; token = after(token), steps++) {
    const tok: Tok = kind[token];
    if (isBoundary(tok) || tok === Tok.Arm || (tok === Tok.Semicolon && !rules.typeAfter)) return;
    if (tok !== Tok.OpenBrace) continue;
    const next = after(token);
    const goesOn = !startsLine(next) && kind[next] !== Tok.Reserved && !isBoundary(kind[next]);
    if (kind[next] === Tok.Assign || kind[next] === Tok.In || (goesOn && isGlued(token) && rules.typeAfter)) continue;
    note[token] |= Note.Block;
    let last = partner[token];
    if (rules.typeAfter && kind[last + 1] === Tok.Reserved && !startsLine(last + 1)) {
      while (!startsLine(last + 1) && !isBoundary(kind[last + 1])) last = after(last + 1) - 1;
    }
    condition.headerEnd = token;
    condition.blockEnd = last;
    return;
  }
}

/** `Variant(a, b) => ...` names its parts. */
function readArm(open: number): void {
  const body = after(open) + 1;
  let last = body;
  while (kind[last] !== Tok.Comma && !isBoundary(kind[last]) && kind[body] !== Tok.OpenBrace) last = after(last);
  declarePattern(open + 1, partner[open], undefined, (token) => declareLocal(token, body, after(last), undefined), 1);
}

/** In `{ class: 1 }`, the keyword before the colon is only a name. */
function isKeywordAsKey(token: number, tok: Tok): boolean {
  if (!rules.assignedMembers || rules.indented || tok === Tok.Default) return false;
  const startsItem = kind[token - 1] === Tok.Comma || kind[token - 1] === Tok.OpenBrace;
  return startsItem && kind[outer[token]] === Tok.OpenBrace;
}

function readKeyword(token: number, tok: Tok): void {
  const next: Tok = kind[token + 1];
  if (next === Tok.Colon && isKeywordAsKey(token, tok)) {
    kind[token] = Tok.Name;
    return;
  }
  switch (tok) {
    case Tok.Function:
    case Tok.Macro:
      return readFunction(token);
    case Tok.Variable:
      return readVariables(token);
    case Tok.Lambda:
      return readBareLambda(token, Tok.Colon);
    case Tok.Package:
      return readPackage(token);
    case Tok.Import:
      return readImport(token);
    case Tok.Modifier:
      if (rules.explicitExports) readAmbientBlock(token);
      return;
    case Tok.From:
      return readFromImport(token);
    case Tok.Exported:
      if (rules.exportsObject !== undefined) readExport(token);
      return;
    case Tok.Default:
      if (kind[token - 1] === Tok.Exported && !isDeclaring(next) && !isModifier(next) && !rules.typeBefore)
        readDefaultExport(token, token + 1);
      return;
    case Tok.As:
      if (rules.assignmentDeclares && role[token + 1] === UNDECIDED) readNamedValue(token);
      return;
    case Tok.Return:
      if (rules.inferredResults) readReturn(token);
      return;
    case Tok.Jump:
      if (next === Tok.Name) setRole(token + 1, Role.Key);
      return;
    case Tok.For:
      if (rules.bareConditions) readCondition(token);
      if (!rules.typeBefore && !rules.typeAfter) readLoopVariables(token);
      return;
    case Tok.Typedef:
      return void readTypedMember(token);
    case Tok.Condition:
    case Tok.Reserved:
    case Tok.In:
      if (tok === Tok.Condition && rules.inferredResults) readTypeTest(token);
      if (tok === Tok.Reserved && rules.typeAfter) readTypeCase(token);
      else if (tok === Tok.Condition && rules.bareConditions) readCondition(token);
      else if (next === Tok.OpenParen && rules.bareMembers && !rules.typeBefore) readLiteralMethod(token, token + 1);
      return;
    default:
      if (isDeclaring(tok)) readType(token);
  }
}

function readSign(token: number, tok: Tok): void {
  if (tok === Tok.OpenParen) {
    const next: Tok = kind[partner[token] + 1];
    if (next === Tok.Arrow || next === Tok.Colon) readArrowAt(token);
    else if (next === Tok.Arm) readArm(token);
  } else if (tok === Tok.Less) {
    if (kind[token - 1] === Tok.Dot) pastAngles(token);
  } else if (tok === Tok.OpenDirective) {
    readDirective(token);
  } else if (tok === Tok.Spread || (tok === Tok.Star && rules.indented && !endsOperand(kind[token - 1]))) {
    note[outer[token]] |= Note.Spread;
  } else if (tok === Tok.Pipe && rules.pipeClosures && !isHandled(token) && !endsOperand(kind[token - 1])) {
    readBareLambda(token, Tok.Pipe);
  }
}

function readMember(token: number): void {
  const owner = scope;
  if (owner.body !== 0 && token >= partner[owner.body]) return;
  const from = owner.kind === Kind.Enum && token === owner.body + 1 ? readConstants(token) : token;
  if (from > token) owner.nextMember = from;
  else if (rules.typeBefore) owner.nextMember = readTypedMember(token);
  else
    owner.nextMember = Math.max(
      rules.typeAfter ? readSpacedMember(token, owner) : readNamedMember(token, owner),
      token + 1,
    );
}

export function walk(detailed: boolean): void {
  isDetailed = detailed;
  resetNotes();
  resetLookahead();
  resetDrafts();
  resetLocals();
  resetFunctions();
  receivers.length = 0;
  resetExports();
  const kinds = kind;
  const roles = role;
  const notes = note;
  const { last } = lexed;
  const hasPhrases = usePhrases();
  let current = scope;
  for (let token = 1; token <= last; token++) {
    if (token > current.last) {
      while (token > scope.last) leave();
      current = scope;
      if (current.nextMember > 0 && current.nextMember < token) current.nextMember = token;
    }
    if (hasPhrases) readPhrase(token);
    if (token === current.nextMember) readMember(token);
    let tok: Tok = kinds[token];
    if (tok > Tok.Continues) {
      if (tok === Tok.OpenParen || (tok >= Tok.OpenDirective && (tok === Tok.OpenDirective || tok >= Tok.Less)))
        readSign(token, tok);
    } else if (tok > Tok.End && (notes[token] & Note.Handled) === 0) {
      readKeyword(token, tok);
      tok = kinds[token];
    }
    let decided = roles[token];
    if (tok === Tok.Name && decided === UNDECIDED) {
      const previous: Tok = kinds[token - 1];
      decided =
        isAccess(previous) || (previous === Tok.Greater && followsTypeArguments(token))
          ? memberRole(token)
          : plainRole(token, previous);
    }
    if ((notes[token] & Note.Enters) !== 0) {
      enter(token);
      current = scope;
    }
    if (decided !== UNDECIDED) record(token, decided);
  }
  finishNamespaces();
}
