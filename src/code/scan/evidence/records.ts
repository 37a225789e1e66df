// Evidence from `{ key: ..., ... }`, as a value or as a type.
import { Op, Role } from '../format.ts';
import { keepName } from '../lex/names.ts';
import { isModifier, kind, name, partner, Tok } from '../lex/tokens.ts';
import { drafts } from '../read/drafts.ts';
import { binding, role } from '../read/notes.ts';
import { statementEnd } from '../read/shapes.ts';
import { known, list, node, opOf } from './nodes.ts';
import { wordEvidence } from './words.ts';

const MAX_ENTRIES = 48;

function entryAt(key: number, end: number, read: (from: number, to: number) => number): number {
  if (role[key] === Role.Definition) return node(Op.Definition, drafts[binding[key]].number, 0);
  if (key + 1 === end) return wordEvidence(key);
  const colon = kind[key + 1] === Tok.Question ? key + 2 : key + 1;
  return kind[colon] === Tok.Colon ? read(colon + 1, end) : 0;
}

/** Only entries that can lead to a definition are kept. `read` makes the evidence for one. */
export function recordAt(open: number, read: (from: number, to: number) => number): number {
  const entries: number[] = [];
  for (let key = open + 1, count = 0; key < partner[open] && count < MAX_ENTRIES; count++) {
    while (isModifier(kind[key])) key++;
    const end = Math.max(statementEnd(key, true), key + 1);
    const value = kind[key] === Tok.Name ? known(entryAt(key, end, read)) : 0;
    if (value !== 0 && opOf(value) !== Op.Builtin) entries.push(node(Op.Entry, keepName(name[key]), value));
    key = kind[end] === Tok.Comma || kind[end] === Tok.Semicolon ? end + 1 : end;
  }
  return entries.length === 0 ? 0 : node(Op.Record, list(entries), 0);
}
