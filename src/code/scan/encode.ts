// Packs what was read into the layout of `format.ts`, and lists the file's keys.
import { either, known, list, nodeCount, nodes, NOTHING } from './evidence/nodes.ts';
import { receiverOf } from './evidence/values.ts';
import { Field, hasReceiver, Header, isCall, NAME_END, NAME_START, Op, Role, ROLE_BITS } from './format.ts';
import { finishKey, NameMark } from './keys.ts';
import { keepName, nameCount, NameField, names, spelledNames } from './lex/names.ts';
import { lexed, line, source } from './lex/tokens.ts';
import { countArguments } from './read/calls.ts';
import { definitions, type Draft, drafts } from './read/drafts.ts';
import { argumentsAt, binding, following, role, scopeAt } from './read/notes.ts';
import { receivers } from './read/walk.ts';
import { addTerms, termTotals, writeTermKeys } from './terms.ts';

export interface Scanned {
  facts: Uint8Array;
  keys: Uint32Array;
  marks: Uint8Array;
  /** The file's length, for ranking. */
  wordCount: number;
}

const MAX_OCCURRENCE_BYTES = 18;
const SHORT_CELL_LIMIT = 0x10000;

let out = new Uint8Array(1 << 17);
let view = new DataView(out.buffer);
let keys = new Uint32Array(1 << 12);
let marks = new Uint8Array(keys.length);
/** Two for each definition: the nodes of its type and of its supertypes. */
const definitionNodes: number[] = [];

function typeNodeOf({ type, results }: Draft): number {
  if (type !== undefined) return known(type());
  return results === undefined ? 0 : known(results.reduce((all, result) => either(all, result()), NOTHING));
}

function makeEvidence(): void {
  for (let index = 0; index < receivers.length; index++) {
    const token = receivers[index];
    const receiver = receiverOf(token);
    // A called local needs its own binding until the end, so its evidence waits beside it.
    if (role[token] === Role.LocalCall) calledLocals.set(token, receiver);
  }
  definitionNodes.length = 0;
  for (const draft of definitions) {
    definitionNodes.push(typeNodeOf(draft), draft.supers === undefined ? 0 : list(draft.supers.map((each) => each())));
    keepName(draft.name);
    if (draft.owner !== 0) keepName(draft.owner);
  }
}

const calledLocals = new Map<number, number>();

function reserve(bytes: number): void {
  if (bytes <= out.length) return;
  const before = out;
  (out = new Uint8Array(bytes * 2)).set(before);
  view = new DataView(out.buffer);
}

/** One more than the number, seven bits a byte, so that no byte is zero. */
function writeNumber(from: number, number: number): number {
  let at = from;
  let rest = number + 1;
  for (; rest >= 0x80; rest >>>= 7) out[at++] = (rest & 0x7f) | 0x80;
  out[at] = rest;
  return at + 1;
}

function writeOccurrences(from: number, firstToken: number): number {
  let at = from;
  let lastLine = 0;
  let lastScope = 0;
  for (let token = firstToken; token !== 0; token = following[token]) {
    const its: Role = role[token];
    const scope = its === Role.Definition || its === Role.Import ? drafts[binding[token]].number : scopeAt[token];
    const moved = scope === lastScope ? 0 : 1;
    at = writeNumber(at, ((((line[token] - lastLine) << ROLE_BITS) | its) << 1) | moved);
    if (moved === 1) at = writeNumber(at, (lastScope = scope));
    if (isCall(its)) at = writeNumber(at, countArguments(argumentsAt[token]));
    if (hasReceiver(its))
      at = writeNumber(at, its === Role.LocalCall ? calledLocals.get(token)! : known(binding[token]));
    lastLine = line[token];
  }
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
    const offset = table[row + NameField.Start];
    const text = offset < 0 ? spelledNames[-offset - 1] : source;
    const from = Math.max(offset, 0);
    reserve(at + length + 2 + uses * MAX_OCCURRENCE_BYTES);
    const bytes = out;
    bytes[at++] = NAME_START;
    table[row + NameField.Ref] = at - namesAt;
    for (let index = 0; index < length; index++) bytes[at++] = text[from + index];
    bytes[at++] = NAME_END;
    at = writeOccurrences(at, firstToken);
    if (uses > 0) addTerms(text, from, from + length, uses, (table[row + NameField.Marks] & NameMark.Defined) !== 0);
  }
  return at;
}

const refOf = (id: number): number => id && names[id * NameField.Count + NameField.Ref];

function writeTables(from: number, cellBytes: number, language: number): void {
  const header = [language, cellBytes, definitions.length, nodeCount, lexed.line, refOf(drafts[0].name)];
  for (let field = 0; field < Header.Count; field++) view.setUint32(from + field * 4, header[field], true);
  let at = from + Header.Count * 4;
  const put = (value: number): void => {
    if (cellBytes === 2) view.setUint16(at, value, true);
    else view.setUint32(at, value, true);
    at += cellBytes;
  };
  definitions.forEach((draft, index) => {
    put(refOf(draft.name));
    put(draft.kind);
    put(draft.flags);
    put(line[draft.nameToken]);
    put(line[Math.min(draft.first, draft.nameToken)]);
    put(line[Math.min(draft.last, lexed.last)]);
    put(draft.parent!.number);
    put(refOf(draft.owner));
    put(definitionNodes[index * 2]);
    put(definitionNodes[index * 2 + 1]);
    put(draft.arity);
  });
  for (let cell = 3; cell <= nodeCount * 3; cell += 3) {
    const op: Op = nodes[cell];
    put(op);
    put(op === Op.Name || op === Op.Module || op === Op.Entry ? refOf(nodes[cell + 1]) : nodes[cell + 1]);
    put(op === Op.Member ? refOf(nodes[cell + 2]) : nodes[cell + 2]);
  }
}

function writeKeys(pathKeys: number[]): number {
  const { terms } = termTotals();
  const most = nameCount + terms + pathKeys.length;
  if (most > keys.length) {
    keys = new Uint32Array(most * 2);
    marks = new Uint8Array(most * 2);
  }
  let count = 0;
  for (let id = 1, row = NameField.Count; id <= nameCount; id++, row += NameField.Count) {
    if (names[row + NameField.Marks] === 0) continue;
    keys[count] = finishKey(names[row + NameField.Hash]);
    marks[count++] = names[row + NameField.Marks];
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
  if (calledLocals.size > 0) calledLocals.clear();
  makeEvidence();
  // The tables come first but refer to the names, so the names are written behind room for the widest tables.
  const cells = definitions.length * Field.Count + nodeCount * 3;
  const namesAt = Header.Count * 4 + cells * 4;
  reserve(namesAt);
  const end = writeNames(namesAt);
  const cellBytes = Math.max(end - namesAt, lexed.line, nodeCount, definitions.length) < SHORT_CELL_LIMIT ? 2 : 4;
  const from = cells * (4 - cellBytes);
  writeTables(from, cellBytes, language);
  const keyCount = writeKeys(pathKeys);
  return {
    facts: out.subarray(from, end),
    keys: keys.subarray(0, keyCount),
    marks: marks.subarray(0, keyCount),
    wordCount: termTotals().words,
  };
}
