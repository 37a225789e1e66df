// Pairs brackets as the lexer meets them, and again by indentation in a file where they do not add up.
import {
  closerOf,
  indentOf,
  isCloser,
  isOpener,
  kind,
  lexed,
  name,
  outer,
  partner,
  pushToken,
  startsLine,
  Tok,
} from './tokens.ts';

/** How many unclosed brackets one closer may give up on. */
const MAX_ABANDONED = 8;

/** Brackets that found no partner in this file. */
export const mismatches = { count: 0 };

export function openBracket(tok: Tok, at: number): number {
  return (lexed.open = pushToken(tok, at));
}

/** Ends the brackets opened inside `floor` with the last token, though nothing closed them. */
export function abandonDownTo(floor: number): void {
  for (; lexed.open > floor; lexed.open = outer[lexed.open]) partner[lexed.open] = lexed.last;
}

function openerFor(closer: Tok, innermost: number, floor: number): number {
  let opener = innermost;
  for (let given = 0; opener > floor && given <= MAX_ABANDONED; given++, opener = outer[opener]) {
    if (closerOf(kind[opener]) === closer) return opener;
    if (kind[opener] === Tok.OpenBrace) break;
  }
  return 0;
}

function pair(opener: number, closer: number): void {
  partner[opener] = closer;
  partner[closer] = opener;
  outer[closer] = outer[opener];
}

/** Closes the bracket that `tok` belongs to. Nothing at or before `floor` can be closed. */
export function closeBracket(tok: Tok, at: number, floor: number): void {
  const opener = openerFor(tok, lexed.open, floor);
  if (opener === 0) {
    // Inside a directive or a hole, a lone bracket says nothing of the file.
    if (floor === 0) mismatches.count++;
    pushToken(floor === 0 ? tok : Tok.Operator, at);
    return;
  }
  if (opener !== lexed.open) {
    mismatches.count++;
    abandonDownTo(opener);
  }
  pair(opener, pushToken(tok, at));
  lexed.open = outer[opener];
}

/** Closes a hole or a directive, and whatever was left open in it. */
export function closeRegion(opener: number, at: number): void {
  abandonDownTo(opener);
  pair(opener, pushToken(closerOf(kind[opener]), at));
  lexed.open = outer[opener];
}

/** Labels, cases and a brace on its own line stand at the depth of their block's header without ending it. */
function mayStandOutdented(token: number): boolean {
  return kind[token] === Tok.OpenBrace || kind[token] === Tok.Reserved || kind[token + 1] === Tok.Colon;
}

/** Half-written code has a bracket too many or too few. Indentation still shows where its blocks end. */
export function pairByIndentation(): void {
  const headerIndents: number[] = [];
  let open = 0;
  let indent = 0;
  const giveUp = (last: number): void => {
    partner[open] = last;
    open = outer[open];
    headerIndents.pop();
  };
  for (let token = 1; token <= lexed.last; token++) {
    const tok: Tok = kind[token];
    const isRegion = tok === Tok.OpenHole || tok === Tok.OpenDirective;
    const column = !isRegion && startsLine(token) ? indentOf(token) : -1;
    if (column >= 0 && !mayStandOutdented(token)) {
      indent = column;
      while (open !== 0 && column + (isCloser(tok) ? 1 : 0) <= headerIndents.at(-1)!) giveUp(token - 1);
    }
    outer[token] = open;
    if (isRegion) {
      outer[(token = partner[token])] = open;
    } else if (isOpener(tok)) {
      headerIndents.push(indent);
      name[(open = token)] = 0;
    } else if (tok === Tok.Comma) {
      name[open]++;
    } else if (isCloser(tok)) {
      const isTooDeep = tok === Tok.CloseBrace && column > (headerIndents.at(-1) ?? 0);
      const opener = isTooDeep ? 0 : openerFor(tok, open, 0);
      if (opener === 0) {
        kind[token] = Tok.Semicolon;
        continue;
      }
      while (open !== opener) giveUp(token - 1);
      indent = Math.min(indent, headerIndents.pop()!);
      pair(opener, token);
      open = outer[opener];
    }
  }
  while (open !== 0) giveUp(lexed.last);
}
