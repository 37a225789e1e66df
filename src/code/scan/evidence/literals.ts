// Evidence from what stands in braces: an object, or a block that gives a value.
import { Op, Role } from '../format.ts';
import { keepName } from '../lex/names.ts';
import { isModifier, isWord, kind, name, partner, startsLine, Tok } from '../lex/tokens.ts';
import { drafts } from '../read/drafts.ts';
import { binding, Note, note, role } from '../read/notes.ts';
import { after, armEnd, find, mayLookFurther, statementEnd } from '../read/shapes.ts';
import { known, list, node, orElse, untyped } from './nodes.ts';
import { wordEvidence } from './words.ts';

const MAX_ENTRIES = 4096;
const MAX_BRANCHES = 4;

/** Makes the evidence for a value. */
type Read = (from: number, to: number) => number;

function entryAt(key: number, end: number, valueIn: Read): number {
  if (role[key] === Role.Definition) return node(Op.Definition, drafts[binding[key]].number, 0);
  return key + 1 === end ? wordEvidence(key) : valueIn(key + 2, end);
}

/** `{ key: value, ...others }`. A key that is computed may be any, so it counts as an unknown object. */
export function recordAt(open: number, valueIn: Read): number {
  const entries: number[] = [];
  for (let key = open + 1; key < partner[open];) {
    while (isModifier(kind[key])) key++;
    const end = Math.max(statementEnd(key, true), key + 1);
    if (entries.length === MAX_ENTRIES) return node(Op.Record, list([...entries, 0]), 0);
    if (kind[key] === Tok.Spread) entries.push(valueIn(key + 1, end));
    // `new { value.Name }`
    else if (kind[key + 1] === Tok.Dot && kind[end - 1] === Tok.Name)
      entries.push(node(Op.Entry, keepName(name[end - 1]), known(valueIn(key, end))));
    else if (kind[key] === Tok.Name)
      entries.push(node(Op.Entry, keepName(name[key]), known(entryAt(key, end, valueIn))));
    else if (kind[key] === Tok.OpenBracket) entries.push(untyped());
    key = kind[end] === Tok.Comma ? end + 1 : end;
  }
  return node(Op.Record, list(entries), 0);
}

/** The last statement of a block, if no semicolon ends it. */
export function tailOf(brace: number, valueIn: Read): number {
  const close = partner[brace];
  let from = brace + 1;
  for (let token = from; token < close && mayLookFurther(); token = after(token)) {
    const endsBlock = kind[token] === Tok.OpenBrace && after(token) < close && startsAfterBlock(after(token));
    if (kind[token] === Tok.Semicolon || endsBlock) from = after(token);
  }
  return valueIn(from, close);
}

const startsAfterBlock = (token: number): boolean => isWord(kind[token]) && startsLine(token);

/** An `if` or a `match` as a value. Its branches have one type, so the first that is known tells it. */
export function branchValue(keyword: number, to: number, valueIn: Read): number {
  const values: number[] = [];
  for (let token = keyword; token < to && values.length < MAX_BRANCHES; token = after(token)) {
    if (kind[token] !== Tok.OpenBrace || (note[token] & Note.Block) === 0) continue;
    const close = partner[token];
    let arrow = find(Tok.Arm, token + 1, close);
    if (arrow === close) values.push(tailOf(token, valueIn));
    for (; arrow < close && values.length < MAX_BRANCHES; arrow = find(Tok.Arm, arrow + 1, close))
      values.push(valueIn(arrow + 1, armEnd(arrow)));
  }
  return values.reduceRight((rest, value) => orElse(value, rest), 0);
}
