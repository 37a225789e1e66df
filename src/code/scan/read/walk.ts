// One pass over the tokens: calls the reader for each sign of a declaration, and gives every name its role.
import { node } from '../evidence/nodes.ts';
import { closureReceivers, receivingClosure } from '../evidence/receivers.ts';
import { noteClosureReceiver } from '../evidence/values.ts';
import { startsAtTop, startsPath } from '../evidence/words.ts';
import { hasReceiver, isCallable, Kind, Op, Role } from '../format.ts';
import { NameMark } from '../keys.ts';
import { rules } from '../lex/dialect.ts';
import { markName, NameField, names } from '../lex/names.ts';
import {
  endsOperand,
  isAccess,
  isDeclaring,
  isModifier,
  kind,
  lexed,
  name,
  outer,
  partner,
  Tok,
} from '../lex/tokens.ts';
import { readReturn, resetFunctions } from './bodies.ts';
import { readCall } from './calls.ts';
import { readArm, readCondition } from './conditions.ts';
import { readDirective } from './directives.ts';
import { type Draft, drafts, enter, leave, resetDrafts, scope } from './drafts.ts';
import {
  readArrowAfter,
  readArrowAt,
  readBareLambda,
  readEmptyLambda,
  readFunction,
  readImplicitParameter,
} from './functions.ts';
import { finishExports, readExport, readExternCrate, readFromImport, readImport, resetExports } from './imports.ts';
import { isKeywordAsKey, readKey, readLiteralBrace } from './keys.ts';
import { localAt, locals, resetLocals } from './locals.ts';
import { readMacroArguments } from './macro-arguments.ts';
import {
  readAssignedMember,
  readConstants,
  readDefaultExport,
  readLiteralMethod,
  readNamedMember,
  readSpacedMember,
  readTypeLiteral,
} from './members.ts';
import { finishNamespaces, readAmbientBlock, readPackage } from './namespaces.ts';
import { readGuardCall, readTypeCase, readTypeTest } from './narrowing.ts';
import {
  argumentsAt,
  binding,
  entered,
  following,
  isAngle,
  isPlaced,
  isHandled,
  isInType,
  isKey,
  keyOwners,
  Note,
  note,
  noteKey,
  noteType,
  resetNotes,
  role,
  scopeAt,
  setRole,
  UNDECIDED,
} from './notes.ts';
import { usePhrases } from './phrases/match.ts';
import { readPhrase } from './phrases/read.ts';
import { after, isSpelled, pastAngles, pathStart, resetLookahead, typeEnd } from './shapes.ts';
import { readTagTest } from './tags.ts';
import { readTypedLocal, readTypeMention, startsLambdaResult } from './typed-locals.ts';
import { readTypedMember } from './typed-members.ts';
import { readAnonymousClass, readType } from './types.ts';
import {
  readCaught,
  readComprehension,
  readDeclaringAssignment,
  readGlobals,
  readLoopVariables,
  readNamedValue,
  readReassignment,
  readShortDeclaration,
  readVariables,
} from './variables.ts';

/** The occurrences that may need evidence. */
export const needEvidence: number[] = [];
/** Whether to list every use of a local. */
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
  if (decided === Role.Key) note[token] |= Note.Key;
  const hasKey = isKey(token);
  if (decided === Role.Local && (marks & NameMark.Local) !== 0 && !isDetailed && !hasKey) return;
  table[at + NameField.Marks] = marks | MARK_OF_ROLE[decided] | (hasKey ? NameMark.Used : 0);
  if (rules.closuresHaveReceivers && decided <= Role.Call && receivingClosure(token) !== 0) note[token] |= Note.Placed;
  if (hasKey || hasReceiver(decided) || (decided <= Role.Call && (rules.overloads || isPlaced(token))))
    needEvidence.push(token);
  const previous = table[at + NameField.LastToken];
  if (previous === 0) table[at + NameField.FirstToken] = token;
  else following[previous] = token;
  table[at + NameField.LastToken] = token;
  following[token] = 0;
  scopeAt[token] = scope.number;
}

/** The assignment that seemed to define a field only writes to it, if its type declares that member further down. */
function readEarlierAssignment(member: Draft): void {
  const earlier = scope.fields?.get(member.name);
  if (earlier === undefined || earlier.owner === 0 || member.owner !== 0) return;
  if (!isKey(earlier.nameToken)) needEvidence.push(earlier.nameToken);
  noteKey(earlier.nameToken, () => node(Op.Self, 0, 0));
  markName(member.name, NameMark.Used);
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
  // A type follows the arrow in `this->Base::name()` and in `[]() -> Type {}`.
  if (
    rules.trailingResults &&
    kind[token - 1] === Tok.Dot &&
    (kind[token + 1] === Tok.Scope || startsLambdaResult(token))
  ) {
    note[token] |= Note.Mentioned;
    return localAt(token) !== 0 && locals[localAt(token)].isType ? plainRole(token, Tok.Dot) : Role.Use;
  }
  // Kotlin's `::name` refers to what the bare name would call.
  if (
    kind[token - 1] === Tok.Scope &&
    rules.capitalsAreTypes &&
    rules.typeAfterColon &&
    !endsOperand(kind[token - 2]) &&
    !isAngle(token - 2)
  )
    return Role.Use;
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
  return isCalled ? Role.MemberCall : Role.MemberUse;
}

/** Lets a reader declare the name at `token`, if what stands around it suggests a declaration. */
function readDeclarationAt(token: number, previous: Tok, next: Tok): void {
  if (rules.typeBefore) readTypedLocal(token, previous, next);
  if (next === Tok.Arrow) {
    if (role[token] === UNDECIDED) readArrowAfter(token);
  } else if (
    next === Tok.Declare ||
    (next === Tok.Comma && rules.typeAfter && previous !== Tok.Comma && previous !== Tok.OpenParen)
  ) {
    readShortDeclaration(token);
  } else if (rules.assignmentDeclares && (next === Tok.Assign || next === Tok.Comma || next === Tok.Colon)) {
    readDeclaringAssignment(token);
  }
}

/** Whether the name at `token` can mean a local variable that has the same name. */
function mayBeLocal(token: number, previous: Tok, isCalled: boolean): boolean {
  if (startsPath(token)) return locals[localAt(token)].isType;
  if (isCalled && rules.bangMacros) return argumentsAt[token] !== 0;
  // `held.(value)`
  if (isCalled) return !rules.separateMethodNames || kind[token + 1] === Tok.Dot;
  // `struct page *page`
  return !(previous >= Tok.Class && previous <= Tok.Enum && rules.typeBefore && !locals[localAt(token)].isType);
}

function plainRole(token: number, previous: Tok): Role {
  if (rules.flatNamespaces && startsAtTop(token)) return memberRole(token);
  const next: Tok = kind[token + 1];
  if (next !== Tok.Dot) {
    readDeclarationAt(token, previous, next);
    if (role[token] === UNDECIDED) readKey(token, previous, next);
    if (role[token] !== UNDECIDED) return role[token];
  }
  if (rules.membersNamedAsTypes) readTypeMention(token, previous);
  const isCalled = readCall(token);
  if (isCalled && argumentsAt[token] !== 0) {
    if (rules.anonymousClasses) readAfterCall(token);
    else if (rules.objectLiterals && readLiteralMethod(token, argumentsAt[token])) return role[token];
  }
  if (rules.trailingClosures) readImplicitParameter(token);
  const local = localAt(token);
  if (local === 0 || !mayBeLocal(token, previous, isCalled)) return isCalled ? Role.Call : Role.Use;
  binding[token] = local;
  if (next === Tok.Assign && rules.inferredResults) readReassignment(token, local);
  else if (previous === Tok.OpenParen && rules.guardStarts !== undefined) readGuardCall(token);
  return isCalled ? Role.LocalCall : Role.Local;
}

/** `super(…)` and `this(…)` are calls of what the word holds. Python's `super().name` is only a receiver. */
function readReceiverCall(token: number): void {
  if (!isCallable(scope.kind) || isAccess(kind[token - 1]) || isAccess(kind[after(token + 1)])) return;
  argumentsAt[token] = token + 1;
  record(token, Role.LocalCall);
}

function readKeyword(token: number, tok: Tok): void {
  const next: Tok = kind[token + 1];
  if (next === Tok.Colon && isKeywordAsKey(token)) {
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
      else if (rules.relativeModules) readExternCrate(token);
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
      else if (rules.typeLiterals) noteType(token + 1, typeEnd(token + 1));
      return;
    case Tok.Return:
      return readReturn(token);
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
      if (rules.typeTest !== undefined) readTypeTest(token);
      if (rules.typeLiterals && tok === Tok.Condition) readTagTest(token);
      if (next === Tok.Name && rules.globalWords !== undefined) readGlobals(token);
      if (tok === Tok.Reserved && rules.typeAfter) readTypeCase(token);
      else if (tok === Tok.Condition && rules.bareConditions) readCondition(token);
      else if (next === Tok.OpenParen && rules.objectLiterals) {
        if (!readLiteralMethod(token, token + 1) && isSpelled(token, rules.catchWord)) readCaught(token + 1);
      }
      return;
    default:
      if (isDeclaring(tok)) readType(token);
  }
}

function readBracket(open: number, tok: Tok): void {
  if (tok === Tok.OpenDirective) return readDirective(open);
  if (rules.bangMacros && (kind[open - 1] === Tok.Bang || kind[open - 1] === Tok.Decorator)) readMacroArguments(open);
  if (rules.comprehensions) readComprehension(open);
  if (rules.assignmentDeclares && kind[after(open)] === Tok.Assign) readDeclaringAssignment(open);
  if (tok === Tok.OpenParen) {
    const next: Tok = kind[partner[open] + 1];
    if (next === Tok.Arrow || next === Tok.Colon) readArrowAt(open);
    if (kind[open - 1] === Tok.Self || kind[open - 1] === Tok.Super) readReceiverCall(open - 1);
  } else if (tok === Tok.OpenBrace && (note[open] & Note.Block) === 0) {
    if (rules.closuresHaveReceivers) noteClosureReceiver(open);
    if (rules.typeLiterals && isInType(open)) readTypeLiteral(open);
    else if (rules.readsLiterals) readLiteralBrace(open);
  }
}

function readSign(token: number, tok: Tok): void {
  if (tok <= Tok.OpenDirective) {
    readBracket(token, tok);
  } else if (tok === Tok.Less) {
    if (kind[token - 1] === Tok.Dot) pastAngles(token);
  } else if (tok === Tok.Spread || (tok === Tok.Star && rules.indented && !endsOperand(kind[token - 1]))) {
    // Rust's `..` makes a range. So only a macro's arguments go uncounted, which tells its call from a function's.
    if (!rules.bangMacros) note[outer[token]] |= Note.Spread;
  } else if (rules.pipeClosures && !isHandled(token) && !endsOperand(kind[token - 1])) {
    if (tok === Tok.Pipe) readBareLambda(token, Tok.Pipe);
    else if (tok === Tok.Or) readEmptyLambda(token);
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
  resetExports();
  needEvidence.length = 0;
  if (keyOwners.size > 0) keyOwners.clear();
  if (closureReceivers.size > 0) closureReceivers.clear();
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
    if ((notes[token] & Note.Arm) !== 0) readArm(token);
    let tok: Tok = kinds[token];
    if (tok > Tok.Continues) {
      if (tok >= Tok.OpenParen && (tok <= Tok.OpenDirective || tok >= Tok.Less)) readSign(token, tok);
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
      if (rules.assignedMembers) readEarlierAssignment(drafts[entered[token]]);
      enter(token);
      current = scope;
    }
    if (decided !== UNDECIDED) record(token, decided);
  }
  finishExports();
  finishNamespaces();
}
