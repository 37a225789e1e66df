// Packs what was read into the layout of `format.ts`, and lists the file's keys.
import { implicitReceiver, ownerOfKey } from './evidence/context.ts';
import { known, list, member, node, nodeCount, nodes } from './evidence/nodes.ts';
import { argumentList, isImplicit, receiverOf } from './evidence/values.ts';
import { isCallOf, startsPath, wordEvidence } from './evidence/words.ts';
import {
  Field,
  Flag,
  hasReceiver,
  Header,
  isCall,
  NAME_END,
  NAME_START,
  Op,
  Role,
  ROLE_BITS,
  Stored,
} from './format.ts';
import { finishCallsKey, finishKey, MANY_CALLS, NameMark } from './keys.ts';
import { rules } from './lex/dialect.ts';
import { keepName, nameCount, NameField, names } from './lex/names.ts';
import { isAccess, kind, lexed, line, name, source, outer, Tok } from './lex/tokens.ts';
import { byteTable, MAX_NAMES } from './limits.ts';
import { countArguments, countTypeArguments } from './read/calls.ts';
import { definitions, drafts } from './read/drafts.ts';
import { argumentsAt, binding, evidenceAt, following, isPlaced, isInType, isKey, role, scopeAt } from './read/notes.ts';
import { isCapitalised, skip } from './read/shapes.ts';
import { needEvidence } from './read/walk.ts';
import { termTotals, writeTermKeys } from './terms.ts';

export interface Scanned {
  facts: Uint8Array;
  keys: Uint32Array;
  marks: Uint8Array;
  /** The file's length, for ranking. */
  wordCount: number;
}

const MAX_OCCURRENCE_BYTES = 32;
const SHORT_CELL_LIMIT = 0x10000;

let out = new Uint8Array(1 << 20);
/** The tables' cells, before they are cut to their width. */
let cells = new Int32Array(1 << 16);
let keys = new Uint32Array(1 << 16);
let marks = new Uint8Array(keys.length);
/** How often each name is called. */
const callCounts = byteTable(MAX_NAMES + 1);

const isQualifier = (token: number): boolean =>
  rules.membersNamedAsTypes && role[token] === Role.Use && kind[token + 1] === Tok.Dot && isCapitalised(token);

function argumentsOfCall(token: number): number {
  const values = argumentList(argumentsAt[token]);
  const typeCount = countTypeArguments(token);
  const given = typeCount === 0 ? values : node(Op.Arguments, values, typeCount);
  return rules.membersNamedAsTypes && kind[token - 1] === Tok.New ? node(Op.Made, given, 0) : given;
}

function placeOf(token: number): number {
  if (rules.closuresHaveReceivers) return wordEvidence(token);
  if (!rules.bangMacros) return node(Op.Announced, 0, 0);
  const open = outer[token];
  const isPlain = kind[open - 1] === Tok.Bang && kind[token + 1] !== Tok.Assign && !isCallOf(open - 2, 'quotingMacros');
  return node(Op.Handed, isPlain ? keepName(name[open - 2]) : 0, 0);
}

function makeEvidenceAt(token: number): void {
  const its: Role = role[token];
  if (isKey(token)) evidenceAt[token] = ownerOfKey(token);
  else if (its === Role.LocalCall) evidenceAt[token] = known(wordEvidence(token));
  else if (hasReceiver(its) && isImplicit(token - 1)) binding[token] = implicitReceiver(token - 1);
  else if (hasReceiver(its)) receiverOf(token);
  else if (isPlaced(token)) evidenceAt[token] = placeOf(token);
  else if (isQualifier(token)) evidenceAt[token] = member(wordEvidence(token), name[token + 2]);
  if (rules.overloads && isCall(its)) argumentsOfCall(token);
}

function makeEvidence(): void {
  for (let index = 0; index < needEvidence.length; index++) makeEvidenceAt(needEvidence[index]);
  reserveCells(definitions.length * Field.Count);
  for (let index = 0; index < definitions.length; index++) {
    const draft = definitions[index];
    cells[index * Field.Count + Field.Type] = draft.type === undefined ? 0 : known(draft.type());
    cells[index * Field.Count + Field.Supers] =
      draft.supers === undefined ? 0 : list(draft.supers.map((each) => each()));
    keepName(draft.name);
    if (draft.owner !== 0) keepName(draft.owner);
  }
}

function reserve(bytes: number): void {
  if (bytes <= out.length) return;
  const before = out;
  (out = new Uint8Array(bytes * 2)).set(before);
}

function reserveCells(count: number): void {
  if (count <= cells.length) return;
  const before = cells;
  (cells = new Int32Array(count * 2)).set(before);
}

/** One more than the number, seven bits a byte, so that no byte is zero. */
function writeNumber(bytes: Uint8Array, from: number, number: number): number {
  let at = from;
  let rest = number + 1;
  for (; rest >= 0x80; rest >>>= 7) bytes[at++] = (rest & 0x7f) | 0x80;
  bytes[at] = rest;
  return at + 1;
}

function storedAs(token: number, its: Role): Role | Stored {
  if (its === Role.Use && startsPath(token)) return Stored.Type;
  if (its === Role.Use && isPlaced(token) && !isKey(token)) return Stored.Qualifier;
  if (!rules.typeBefore || (its !== Role.Use && its !== Role.MemberUse)) return its;
  // `Type<T>.member`
  if (
    its === Role.Use &&
    rules.membersNamedAsTypes &&
    countTypeArguments(token) > 0 &&
    kind[skip(token + 1)] === Tok.Dot
  )
    return Stored.GenericType;
  if (!isInType(token) || isAccess(kind[token + 1])) return isQualifier(token) ? Stored.Qualifier : its;
  if (its === Role.MemberUse) return Stored.MemberType;
  return countTypeArguments(token) === 0 ? Stored.Type : Stored.GenericType;
}

/** What follows an occurrence's role, line and scope. */
function writeDetails(bytes: Uint8Array, from: number, token: number, stored: Role | Stored): number {
  let at = from;
  if (isCall(stored as Role)) {
    at = writeNumber(bytes, at, countArguments(argumentsAt[token]));
    if (rules.overloads) at = writeNumber(bytes, at, argumentsOfCall(token));
    else if (rules.closuresHaveReceivers) at = writeNumber(bytes, at, isPlaced(token) ? evidenceAt[token] : 0);
  } else if (stored === Stored.GenericType || stored === Stored.MemberType) {
    at = writeNumber(bytes, at, countTypeArguments(token));
  }
  if (stored === Role.MemberUse || stored === Role.MemberCall || stored === Stored.MemberType)
    return writeNumber(
      bytes,
      at,
      rules.hasPaths ? known(binding[token]) * 2 + Number(kind[token - 1] === Tok.Scope) : known(binding[token]),
    );
  const hasEvidence =
    stored === Role.LocalCall || stored === Role.Key || stored === Role.Mention || stored === Stored.Qualifier;
  return hasEvidence ? writeNumber(bytes, at, evidenceAt[token]) : at;
}

function writeOccurrences(bytes: Uint8Array, from: number, id: number): number {
  let at = from;
  let calls = 0;
  let lastLine = 0;
  let lastScope = 0;
  for (let token = names[id * NameField.Count + NameField.FirstToken]; token !== 0; token = following[token]) {
    const its: Role = role[token];
    const stored = storedAs(token, its);
    const scope = its === Role.Definition || its === Role.Import ? drafts[binding[token]].number : scopeAt[token];
    const moved = scope === lastScope ? 0 : 1;
    at = writeNumber(bytes, at, ((((line[token] - lastLine) << ROLE_BITS) | stored) << 1) | moved);
    if (moved === 1) at = writeNumber(bytes, at, (lastScope = scope));
    at = writeDetails(bytes, at, token, stored);
    // A key that is also something else is a second occurrence, on the same line and in the same scope.
    if (its !== Role.Key && isKey(token))
      at = writeDetails(bytes, writeNumber(bytes, at, Role.Key << 1), token, Role.Key);
    if (isCall(its)) calls++;
    lastLine = line[token];
  }
  callCounts[id] = Math.min(calls, MANY_CALLS);
  return at;
}

/** Writes the names from `namesAt` on, gives each its offset, and returns where they end. */
function writeNames(namesAt: number): number {
  const table = names;
  let at = namesAt;
  for (let id = 1, row = NameField.Count; id <= nameCount; id++, row += NameField.Count) {
    const firstToken = table[row + NameField.FirstToken];
    if (firstToken === 0 && table[row + NameField.Ref] === 0) continue;
    const length = table[row + NameField.Length];
    const uses = table[row + NameField.Uses];
    const from = table[row + NameField.Start];
    reserve(at + length + 2 + uses * MAX_OCCURRENCE_BYTES);
    const bytes = out;
    bytes[at++] = NAME_START;
    table[row + NameField.Ref] = at - namesAt;
    for (let index = 0; index < length; index++) bytes[at++] = source[from + index];
    bytes[at++] = NAME_END;
    at = writeOccurrences(bytes, at, id);
  }
  return at;
}

const refOf = (id: number): number => id && names[id * NameField.Count + NameField.Ref];

function fillCells(): void {
  let at = 0;
  for (let index = 0; index < definitions.length; index++, at += Field.Count) {
    const draft = definitions[index];
    cells[at + Field.Name] = refOf(draft.name);
    cells[at + Field.Kind] = draft.kind;
    cells[at + Field.Flags] = draft.flags;
    cells[at + Field.Line] = line[draft.nameToken];
    cells[at + Field.FirstLine] = line[Math.min(draft.first, draft.nameToken)];
    cells[at + Field.LastLine] = line[Math.min(draft.last, lexed.last)];
    cells[at + Field.Parent] = draft.parent!.number;
    cells[at + Field.Owner] = refOf(draft.owner);
    cells[at + Field.Arity] = draft.arity;
  }
  for (let cell = 3; cell <= nodeCount * 3; cell += 3) {
    const op: Op = (cells[at++] = nodes[cell]);
    const holdsName = op === Op.Name || op === Op.Module || op === Op.Entry || op === Op.Text || op === Op.Handed;
    cells[at++] = holdsName ? refOf(nodes[cell + 1]) : nodes[cell + 1];
    cells[at++] = op === Op.Member || op === Op.Builtin ? refOf(nodes[cell + 2]) : nodes[cell + 2];
  }
}

function writeTables(from: number, cellCount: number, cellBytes: number, language: number): void {
  const header = [language, cellBytes, definitions.length, nodeCount, lexed.line, refOf(drafts[0].name)];
  out.set(new Uint8Array(Uint32Array.from(header).buffer), from);
  reserveCells(cellCount);
  fillCells();
  new (cellBytes === 2 ? Uint16Array : Uint32Array)(out.buffer, from + Header.Count * 4, cellCount).set(
    cells.subarray(0, cellCount),
  );
}

function writeKeys(pathKeys: number[]): number {
  const { terms } = termTotals();
  const most = nameCount * 2 + terms + pathKeys.length;
  if (most > keys.length) {
    keys = new Uint32Array(most * 2);
    marks = new Uint8Array(most * 2);
  }
  const countsCalls = !definitions.some((each) => each.flags & Flag.Test);
  let count = 0;
  for (let id = 1, row = NameField.Count; id <= nameCount; id++, row += NameField.Count) {
    if (names[row + NameField.Marks] === 0) continue;
    keys[count] = finishKey(names[row + NameField.Hash]);
    marks[count++] = names[row + NameField.Marks];
    if (!countsCalls || (names[row + NameField.Marks] & NameMark.Called) === 0) continue;
    keys[count] = finishCallsKey(names[row + NameField.Check]);
    marks[count++] = callCounts[id];
  }
  for (const key of pathKeys) {
    keys[count] = key;
    marks[count++] = NameMark.Defined;
  }
  writeTermKeys(keys, marks, count);
  return count + terms;
}

/** The result is overwritten by the next file. */
export function encode(language: number, pathKeys: number[]): Scanned {
  makeEvidence();
  // The tables come first but refer to the names, so the names are written behind room for the widest tables.
  const cellCount = definitions.length * Field.Count + nodeCount * 3;
  const namesAt = Header.Count * 4 + cellCount * 4;
  reserve(namesAt);
  const end = writeNames(namesAt);
  const cellBytes = Math.max(end - namesAt, lexed.line, nodeCount, definitions.length) < SHORT_CELL_LIMIT ? 2 : 4;
  const from = cellCount * (4 - cellBytes);
  writeTables(from, cellCount, cellBytes, language);
  const keyCount = writeKeys(pathKeys);
  return {
    facts: out.subarray(from, end),
    keys: keys.subarray(0, keyCount),
    marks: marks.subarray(0, keyCount),
    wordCount: termTotals().words,
  };
}
