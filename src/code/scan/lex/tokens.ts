// The tokens of the file being scanned, as parallel arrays that every pass shares and the next file reuses.
// Tokens count from 1, and `Tok.None` stands before the first and after the last. Reading at -1 is harmless, but slow.

import { byteTable, MAX_SOURCE_BYTES, MAX_SPELLED_BYTES, MAX_TOKENS, numberTable, TooLargeToScan } from '../limits.ts';

export const enum Tok {
  None,

  // Words. Each has a `name`.
  Name,
  Self,
  SelfType,
  Super,
  Literal,
  Nothing,
  Primitive,
  End,
  Function,
  Macro,
  Class,
  Struct,
  Interface,
  Enum,
  Type,
  Extension,
  Module,
  Variable,
  Typedef,
  Modifier,
  Exported,
  Private,
  Static,
  Override,
  Accessor,
  Default,
  Lambda,
  Package,
  Import,
  From,
  Require,
  As,
  Template,
  OperatorWord,
  Extends,
  Where,
  New,
  Return,
  Jump,
  For,
  In,
  Condition,
  Transparent,
  OrWord,
  Reserved,
  Continues,

  String,
  Number,

  OpenParen,
  OpenBracket,
  OpenBrace,
  /** Code inside a string or markup. */
  OpenHole,
  OpenDirective,
  CloseParen,
  CloseBracket,
  CloseBrace,
  CloseHole,
  CloseDirective,

  Comma,
  Semicolon,
  Dot,
  Scope,
  Colon,
  Assign,
  Declare,
  Arrow,
  Arm,
  Returns,
  Less,
  Greater,
  Star,
  Amp,
  Pipe,
  Or,
  Question,
  Bang,
  Tilde,
  Step,
  Decorator,
  Spread,
  /** Stands before the name of a markup element. */
  Tag,
  /** Starts an attribute of a markup element. Its `name` is the last token of the component's name, or 0. */
  Attribute,
  Operator,
}

const OPEN_TO_CLOSE = Tok.CloseParen - Tok.OpenParen;

export const isWord = (tok: Tok): boolean => tok >= Tok.Name && tok <= Tok.Continues;
export const isOpener = (tok: Tok): boolean => tok >= Tok.OpenParen && tok <= Tok.OpenDirective;
export const isCloser = (tok: Tok): boolean => tok >= Tok.CloseParen && tok <= Tok.CloseDirective;
export const isModifier = (tok: Tok): boolean => tok >= Tok.Modifier && tok <= Tok.Default;
export const isDeclaring = (tok: Tok): boolean => tok >= Tok.Function && tok <= Tok.Variable;
export const isAccess = (tok: Tok): boolean => tok === Tok.Dot || tok === Tok.Scope;
export const closerOf = (opener: Tok): Tok => opener + OPEN_TO_CLOSE;

/** Whether a value can end with this token. */
export function endsOperand(tok: Tok): boolean {
  if (tok <= Tok.End) return tok !== Tok.None;
  return (
    tok === Tok.String || tok === Tok.Number || tok === Tok.Step || (tok >= Tok.CloseParen && tok <= Tok.CloseHole)
  );
}

/** Zero bytes after the text and empty tokens after the last, so that looking ahead needs no bounds check. */
const PADDING = 16;
export const TOKEN_CAPACITY = MAX_TOKENS + PADDING;
export const SPELLED_FROM = MAX_SOURCE_BYTES + PADDING;

/** The text and, from `SPELLED_FROM` on, the names that it does not have as they are. */
export const source = Buffer.from(byteTable(SPELLED_FROM + MAX_SPELLED_BYTES).buffer);
export const kind = byteTable(TOKEN_CAPACITY);
/** A word's number in `names.ts`. An opening bracket keeps the count of its commas here. */
export const name = numberTable(TOKEN_CAPACITY);
export const line = numberTable(TOKEN_CAPACITY);
export const start = numberTable(TOKEN_CAPACITY);
/** The opening bracket around a token, or 0. */
export const outer = numberTable(TOKEN_CAPACITY);
/** A bracket's other half. An opener that nothing closes has its last token here. A string has its end offset. */
export const partner = numberTable(TOKEN_CAPACITY);

/** How far the lexer has come. */
export const lexed = { size: 0, last: 0, line: 1, open: 0 };

export function loadSource(bytes: Uint8Array): void {
  if (bytes.length > MAX_SOURCE_BYTES) throw new TooLargeToScan();
  source.set(bytes);
  for (let at = 0; at < PADDING; at++) source[bytes.length + at] = 0;
  lexed.size = bytes.length;
}

export function resetTokens(): void {
  lexed.last = lexed.open = 0;
  lexed.line = 1;
}

export function pushToken(tok: Tok, at: number): number {
  const token = ++lexed.last;
  if (token > MAX_TOKENS && tok !== Tok.None) throw new TooLargeToScan();
  kind[token] = tok;
  line[token] = lexed.line;
  start[token] = at;
  outer[token] = lexed.open;
  name[token] = partner[token] = 0;
  return token;
}

export function finishTokens(): void {
  const { last } = lexed;
  for (let extra = 0; extra < PADDING / 2; extra++) pushToken(Tok.None, lexed.size);
  lexed.last = last;
}

const NEWLINE = 10;
const SPACE = 32;
const TAB = 9;
const TAB_WIDTH = 8;

/** The column of a token that only white space stands before, else -1. */
export function indentOf(token: number): number {
  let columns = 0;
  for (let at = start[token] - 1; at >= 0 && source[at] !== NEWLINE; at--) {
    if (source[at] === SPACE) columns++;
    else if (source[at] === TAB) columns += TAB_WIDTH;
    else return -1;
  }
  return columns;
}

export const startsLine = (token: number): boolean => line[token] !== line[token - 1];
/** Whether a token follows the one before with no white space between. */
export const isGlued = (token: number): boolean => start[token] > 0 && source[start[token] - 1] > SPACE;
