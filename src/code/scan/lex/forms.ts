// Comments and strings: finds where each ends, and hands the code inside them back to the lexer.
import { closeRegion, openBracket } from './brackets.ts';
import { ByteClass, type CompiledForm, dialect } from './dialect.ts';
import { internText, nameLength, nameText } from './names.ts';
import { endsOperand, kind, lexed, name, partner, pushToken, source, start, Tok } from './tokens.ts';

/** Lexes code from an offset to the byte that closes the hole, and returns that byte's offset or -1. */
export type LexHole = (from: number, closer: number, multiline: boolean) => number;

const NEWLINE = 10;
const RETURN = 13;
const SPACE = 32;
const FAILED = -1;
/** In place of a hole's closer: the hole is one name. */
export const ONE_NAME = -2;
/** How much text a form's `followedBy` pattern can see. */
const OPENER_WINDOW = 96;
const MAX_HOLE_DEPTH = 48;
const MIN_TRIES = 4;
const WASTED_BYTES = 1 << 20;
const AFTER_VALUE = Buffer.from('\0\r\n;,)]');
const BEFORE_OPENER = Buffer.from(' \t([{=,');
const PARTNERS: Record<string, string> = { '(': ')', '[': ']', '{': '}', '<': '>' };

interface Heredoc {
  form: CompiledForm;
  close: Buffer;
}

export const formState = {
  /** A string that may span lines ran to the end of the file, or into a word. */
  sawUnclosed: false,
  /** On the second try, such a string is believed only if its last quote looks like an ending. */
  isWary: false,
  holeDepth: 0,
  /** How many more holes and forms may turn out not to close. Each may have been read to the end of the file. */
  triesLeft: 0,
  /** Their text starts with the next line. */
  heredocs: [] as Heredoc[],
  /** Where the texts start and end that no token spans: of heredocs and attributes, and before a file's first code. */
  looseTexts: [] as [from: number, to: number][],
};

export function resetForms(isWary: boolean): void {
  formState.sawUnclosed = false;
  formState.isWary = isWary;
  formState.triesLeft = MIN_TRIES + Math.floor(WASTED_BYTES / (lexed.size + 1));
  formState.holeDepth = formState.heredocs.length = formState.looseTexts.length = 0;
  for (const form of dialect.forms) form.hopelessUntil = 0;
}

function standsAt(bytes: Uint8Array, at: number): boolean {
  for (let index = 0; index < bytes.length; index++) if (source[at + index] !== bytes[index]) return false;
  return true;
}

function anyAt(choices: Buffer[], at: number): Buffer | undefined {
  for (let index = 0; index < choices.length; index++) if (standsAt(choices[index], at)) return choices[index];
  return undefined;
}

export function isFirstOnLine(at: number): boolean {
  let before = at - 1;
  while (before >= 0 && source[before] <= SPACE && source[before] !== NEWLINE) before--;
  return before < 0 || source[before] === NEWLINE;
}

export function expectsOperand(): boolean {
  const previous: Tok = kind[lexed.last];
  if (previous === Tok.Bang) return !endsOperand(kind[lexed.last - 1]);
  return !endsOperand(previous) || previous === Tok.CloseBrace;
}

/** In `split /,/` the sign starts an argument, while in `a / b` and `a/b` it divides. */
function startsArgument(at: number, length: number): boolean {
  const previous: Tok = kind[lexed.last];
  if (previous === Tok.Function || previous === Tok.Dot) return false;
  if (previous !== Tok.CloseBrace && expectsOperand()) return true;
  if (isFirstOnLine(at)) return source[at + length] > SPACE;
  const isCallee = previous === Tok.Name && dialect.isSigil[source[start[lexed.last]]] === 0;
  return isCallee && source[at - 1] <= SPACE && source[at + length] > SPACE && source[at + length] !== 0x3d;
}

function canStart(form: CompiledForm, at: number): boolean {
  if (at < form.hopelessUntil || !standsAt(form.open, at)) return false;
  if (form.prefixes !== undefined) {
    const word = lexed.last;
    if (kind[word] !== Tok.Name || start[word] + nameLength(name[word]) !== at) return false;
    if (!form.prefixes.includes(nameText(name[word]))) return false;
  }
  switch (form.where) {
    case undefined:
      return true;
    case 'operand':
      return expectsOperand();
    case 'argument':
      return startsArgument(at, form.open.length);
    case 'lineStart':
      return isFirstOnLine(at);
    case 'margin':
      return at === 0 || source[at - 1] === NEWLINE;
    case 'afterSpace':
      return at === 0 || source[at - 1] <= SPACE;
    case 'notMember':
      return kind[lexed.last] !== Tok.Dot && kind[lexed.last] !== Tok.Scope && kind[lexed.last] !== Tok.Function;
  }
}

/** Lexes the code that starts at `from` and ends with `closer`. Returns the offset after it, or undoes its work. */
export function readHole(from: number, closer: number, multiline: boolean, lexHole: LexHole): number {
  if (formState.holeDepth === MAX_HOLE_DEPTH || formState.triesLeft <= 0) return FAILED;
  const { last, line, open } = lexed;
  const hole = openBracket(Tok.OpenHole, from - 1);
  formState.holeDepth++;
  const end = lexHole(from, closer, multiline);
  formState.holeDepth--;
  if (end === FAILED) {
    formState.triesLeft--;
    Object.assign(lexed, { last, line, open });
    return FAILED;
  }
  closeRegion(hole, end);
  return closer === ONE_NAME ? end : end + 1;
}

/** Reads the code that `opener` starts at `at` inside a form's text. */
function readInterpolation(form: CompiledForm, opener: Buffer, at: number, lexHole: LexHole): number {
  const from = at + opener.length;
  if (formState.triesLeft <= 0) return from;
  const bracket = opener.findLastIndex((byte) => String.fromCharCode(byte) in PARTNERS);
  if (bracket >= 0) {
    const closer = PARTNERS[String.fromCharCode(opener[bracket])].charCodeAt(0);
    const end = readHole(at + bracket + 1, closer, form.multiline, lexHole);
    return end === FAILED && !form.multiline ? from : end;
  }
  const startsName = dialect.plainClass[source[from]] === ByteClass.Name && dialect.isSigil[source[from]] === 0;
  if (!startsName) return from;
  return Math.max(readHole(dialect.isSigil[opener[0]] === 1 ? at : from, ONE_NAME, false, lexHole), from);
}

function closesHeredoc(close: Buffer, lineStart: number): number {
  let at = lineStart;
  while (source[at] === SPACE || source[at] === 9) at++;
  return standsAt(close, at) && AFTER_VALUE.includes(source[at + close.length]) ? at + close.length : FAILED;
}

function stopsWith(form: CompiledForm, open: Buffer, close: Buffer): Uint8Array {
  if (close === form.close || form.heredoc) return form.stops;
  const stops = form.stops.slice();
  for (const byte of [...open.subarray(0, 1), ...close.subarray(0, 1)]) stops[byte] = 1;
  return stops;
}

function giveUp(form: CompiledForm, at: number): number {
  // Another ending may still be there.
  if (form.variableClose === undefined || --formState.triesLeft <= 0) form.hopelessUntil = at;
  if (form.multiline && !form.isComment) formState.sawUnclosed = true;
  return FAILED;
}

/** Reads a form's text, and returns the offset after its end. */
function readText(form: CompiledForm, open: Buffer, close: Buffer, from: number, lexHole: LexHole): number {
  const text = source;
  const stops = stopsWith(form, open, close);
  const { heredoc, nests } = form;

  let depth = 0;
  for (let at = from; ;) {
    while (stops[text[at]] === 0) at++;
    const byte = text[at];
    if (at >= lexed.size) return form.openEnded ? lexed.size : giveUp(form, at);
    if (byte === NEWLINE) {
      if (close[0] === NEWLINE) return at;
      if (!form.multiline) return giveUp(form, at);
      lexed.line++;
      const end = heredoc ? closesHeredoc(close, at + 1) : FAILED;
      if (end !== FAILED) return end;
      at++;
      continue;
    }
    const plain = form.plain.length === 0 ? undefined : anyAt(form.plain, at);
    const opener = form.interpolation.length === 0 ? undefined : anyAt(form.interpolation, at);
    if (plain !== undefined) {
      at += plain.length;
    } else if (opener !== undefined) {
      at = readInterpolation(form, opener, at, lexHole);
      if (at === FAILED) return giveUp(form, from);
    } else if (byte === form.escape) {
      if (text[at + 1] === RETURN) at++;
      if (text[at + 1] === NEWLINE && heredoc) at--;
      else if (text[at + 1] === NEWLINE) lexed.line++;
      at += 2;
    } else if (!heredoc && standsAt(close, at)) {
      if (depth-- === 0) return at + close.length;
      at += close.length;
    } else if (nests && standsAt(open, at)) {
      depth++;
      at += open.length;
    } else {
      at = form.shelter !== undefined && byte === form.shelter[0] ? pastShelter(form, at) : at + 1;
    }
  }
}

function pastShelter(form: CompiledForm, from: number): number {
  let at = from + 1;
  while (at < lexed.size && source[at] !== NEWLINE && source[at] !== form.shelter![1]) {
    at += source[at] === form.escape && source[at + 1] !== NEWLINE ? 2 : 1;
  }
  return at;
}

/** Reads the second text of `s/a/b/` or `s{a} {b}`, given the end of the first. */
function readSecondText(form: CompiledForm, open: Buffer, close: Buffer, from: number, lexHole: LexHole): number {
  if (open.equals(close)) return readText(form, open, close, from, lexHole);
  let at = from;
  for (; at < lexed.size && source[at] <= SPACE; at++) if (source[at] === NEWLINE) lexed.line++;
  const sign = String.fromCharCode(source[at]);
  return readText(form, Buffer.from(sign, 'latin1'), Buffer.from(PARTNERS[sign] ?? sign, 'latin1'), at + 1, lexHole);
}

/** Whether a word or another quote follows a string with no space between. */
const runsOn = (close: Buffer, end: number): boolean => dialect.namePart[source[end]] !== 0 || source[end] === close[0];

/** Whether the quote that ended a string at `end` looks more like the start of another. */
function endsLikeOpener(form: CompiledForm, close: Buffer, end: number): boolean {
  if (form.flags || form.variableClose !== undefined) return false;
  if (runsOn(close, end)) return true;
  const quote = end - close.length;
  const isLineEnd = source[end] === NEWLINE || source[end] === RETURN;
  return (
    !isLineEnd &&
    BEFORE_OPENER.includes(source[quote - 1]) &&
    !(isFirstOnLine(quote) && AFTER_VALUE.includes(source[end]))
  );
}

function pastFlags(from: number): number {
  let at = from;
  while (source[at] >= 0x61 && source[at] <= 0x7a) at++;
  return at;
}

function readForm(form: CompiledForm, at: number, lexHole: LexHole): number {
  let { open, close } = form;
  let from = at + open.length;
  if (form.followedBy !== undefined) {
    form.followedBy.lastIndex = 0;
    const match = form.followedBy.exec(source.toString('latin1', from, Math.min(from + OPENER_WINDOW, lexed.size)));
    if (match === null) return FAILED;
    const group = match[1] ?? '';
    from += match[0].length;
    if (form.variableClose !== undefined) {
      open = Buffer.from(group, 'latin1');
      close = Buffer.from(
        form.variableClose.replace('$1', () => PARTNERS[group] ?? group),
        'latin1',
      );
    }
  }
  const { last, line } = lexed;
  if (form.prefixes !== undefined) lexed.last--;
  const token = form.isComment ? 0 : pushToken(Tok.String, form.prefixes === undefined ? at : start[last]);
  if (form.heredoc) formState.heredocs.push({ form, close });
  const hasText = close.length > 0 && !form.heredoc;
  let end = hasText ? readText(form, open, close, from, lexHole) : from;
  if (form.twice && end !== FAILED) end = readSecondText(form, open, close, end, lexHole);
  if (form.flags && end !== FAILED) end = pastFlags(end);
  const isSuspect = end !== FAILED && token !== 0 && lexed.line > line && endsLikeOpener(form, close, end);
  formState.sawUnclosed ||= isSuspect && close.length === 1 && runsOn(close, end);
  const isDoubtful = isSuspect && formState.isWary;
  if (end === FAILED || isDoubtful) {
    if (isDoubtful) form.hopelessUntil = end - close.length;
    lexed.last = last;
    lexed.line = line;
    if (form.prefixes !== undefined) kind[last] = Tok.String;
    return FAILED;
  }
  if (token !== 0) partner[token] = end;
  if (form.isName && end - close.length > from) {
    kind[token] = Tok.Name;
    name[token] = internText(source.toString('utf8', from, end - close.length));
  }
  return end;
}

/** Reads the comment or string that starts here, and returns the offset after it, or -1 if there is none. */
export function readAnyForm(at: number, allowComments: boolean, lexHole: LexHole): number {
  const forms = dialect.formsByByte[source[at]];
  for (let index = 0; index < forms.length; index++) {
    const form = forms[index];
    if ((form.isComment && !allowComments) || !canStart(form, at)) continue;
    const end = readForm(form, at, lexHole);
    if (end !== FAILED) return end;
  }
  return FAILED;
}

/** Reads the waiting heredocs, which start after the line break at `newline`, and returns the offset after them. */
export function readHeredocs(newline: number, lexHole: LexHole): number {
  let at = newline;
  for (const { form, close } of formState.heredocs.splice(0)) {
    const { last, line } = lexed;
    const end = at < form.hopelessUntil ? FAILED : readText(form, form.open, close, at, lexHole);
    if (end === FAILED) Object.assign(lexed, { last, line });
    else formState.looseTexts.push([at, (at = end) - close.length]);
  }
  return at;
}

/** Skips the text around embedded code, up to the first of it. */
export function readLeadingText(form: CompiledForm, lexHole: LexHole): number {
  const end = Math.max(readText(form, form.open, form.close, 0, lexHole), 0);
  formState.looseTexts.push([0, end]);
  return end;
}
