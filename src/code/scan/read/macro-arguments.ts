// What is handed to a macro or to an attribute, where those take tokens rather than values.
import { builtin } from '../evidence/nodes.ts';
import { valueIn } from '../evidence/values.ts';
import { isCallOf } from '../evidence/words.ts';
import { Role } from '../format.ts';
import { isAccess, isDeclaring, kind, outer, partner, Tok } from '../lex/tokens.ts';
import { declareLocal } from './locals.ts';
import { Note, note, noteKey, setRole } from './notes.ts';
import { declarePattern } from './patterns.ts';
import { after, armEnd, find, isCapitalised, MAX_LOOKAHEAD } from './shapes.ts';

const startsItem = (token: number): boolean => kind[token - 1] === Tok.Comma || token === outer[token] + 1;
const endsItem = (token: number): boolean => kind[token + 1] === Tok.Comma || token + 1 === partner[outer[token]];

/** A word that is the macro's own to understand, and names nothing in the code. */
function readSetting(token: number): void {
  noteKey(token, builtin);
  setRole(token, Role.Key);
}

/** `#[arg(long, default_value = NAME)]`, `cfg!(any(unix, test))` */
function readSettings(open: number): void {
  let conditionEnd = isCallOf(open - 2, 'conditionMacros') ? partner[open] : 0;
  const end = Math.min(partner[open], open + MAX_LOOKAHEAD);
  for (let token = open + 1; token < end; token++) {
    if (kind[token] !== Tok.Name || !startsItem(token)) continue;
    if (kind[token + 1] === Tok.OpenParen && token > conditionEnd && isCallOf(token, 'conditionMacros'))
      conditionEnd = find(Tok.Comma, token + 2, partner[token + 1]);
    else if (kind[token + 1] === Tok.Assign || token < conditionEnd) readSetting(token);
    else if (outer[token] !== open && endsItem(token) && !isCapitalised(token)) note[token] |= Note.Placed;
  }
}

/** `matches!(value, Variant(a) if a > 1)` */
function readMatched(open: number): void {
  const close = partner[open];
  const comma = find(Tok.Comma, open + 1, close);
  const to = find(Tok.Condition, comma, find(Tok.Arm, comma, find(Tok.Comma, comma + 1, close)));
  for (let token = comma; token < to; token = after(token)) if (kind[token] === Tok.Pipe) note[token] |= Note.Handled;
  declarePattern(
    comma + 1,
    to,
    () => valueIn(open + 1, comma),
    (token, part) => declareLocal(token, token, close, part),
  );
}

/** `select! { pattern = future => body, ... }` */
function readSelected(open: number): void {
  const close = partner[open];
  for (let first = open + 1; first < close;) {
    const arrow = find(Tok.Arm, first, close);
    if (arrow === close) return;
    const semicolon = find(Tok.Semicolon, first, arrow);
    const from = semicolon < arrow ? semicolon + 1 : first;
    const sign = find(Tok.Assign, from, arrow);
    const end = armEnd(arrow);
    if (sign < arrow)
      declarePattern(
        from,
        sign,
        () => valueIn(sign + 1, find(Tok.Comma, sign, arrow)),
        (token, part) => declareLocal(token, arrow, end - 1, part),
      );
    first = kind[end] === Tok.Comma ? end + 1 : end;
  }
}

/** `quote! { check(#value) }`. Only what follows `#` is this code's own, and a path says where it leads. */
function readQuoted(open: number): void {
  for (let token = open + 1; token < partner[open]; token++) {
    const previous: Tok = kind[token - 1];
    const isBare =
      previous !== Tok.Decorator && !isAccess(previous) && !isDeclaring(previous) && kind[token + 1] !== Tok.Scope;
    if (kind[token] !== Tok.Name || !isBare) continue;
    note[token] |= Note.Placed;
    if (kind[token + 1] === Tok.OpenParen) setRole(token, Role.Use);
  }
}

/** Reads the bracket at `open`, which follows a `!` or the sign of an attribute. */
export function readMacroArguments(open: number): void {
  const macro = open - 2;
  const isAttribute = kind[open - 1] === Tok.Decorator || kind[macro] === Tok.Decorator;
  if (isAttribute || isCallOf(macro, 'conditionMacros')) return readSettings(open);
  if (kind[macro] !== Tok.Name) return;
  if (isCallOf(macro, 'matchingMacros')) return readMatched(open);
  if (isCallOf(macro, 'quotingMacros')) return readQuoted(open);
  if (isCallOf(macro, 'selectingMacros')) return readSelected(open);
  for (let token = open + 1; token < partner[open]; token = after(token)) {
    if (kind[token] !== Tok.Name || !startsItem(token)) continue;
    if (endsItem(token) || (kind[token + 1] === Tok.Assign && !isCapitalised(token))) note[token] |= Note.Placed;
  }
}
