// The keys of literals, patterns and elements of markup. The facts have each key, but not which of them stand together.
import { inspectionOf } from '../inspections.ts';
import type { FileFacts } from '../scan/facts.ts';
import { Role } from '../scan/format.ts';
import type { Token } from '../scan/inspect.ts';
import { isModifier, isWord, Tok } from '../scan/lex/tokens.ts';
import type { Snapshot } from '../snapshot.ts';
import { type Site, sitesIn, tokenOf } from './sites.ts';

export interface Literal {
  /** Its brace, or the hole that holds its element's name. */
  opener: Token;
  /** By their text: that of a word, of a string, or of the last word in `[Kind.Big]`. */
  keys: Map<string, Token>;
  /** It may have more keys, as with `...rest` or `..`. */
  isOpen: boolean;
}

function bracedAt(tokens: Token[], opener: Token): Literal | undefined {
  const literal: Literal = { opener, keys: new Map(), isOpen: false };
  for (let at = opener.index + 1; at < opener.partner; at++) {
    while (isModifier(tokens[at].kind) && isWord(tokens[at + 1].kind)) at++;
    const first = tokens[at];
    const key = first.kind === Tok.OpenBracket ? tokens[first.partner - 1] : first;
    if (first.text.startsWith('..')) literal.isOpen = true;
    else if (key.kind === Tok.String) literal.keys.set(key.text.slice(1, -1), key);
    else if (isWord(key.kind)) literal.keys.set(key.text, key);
    for (; at < opener.partner && tokens[at].kind !== Tok.Comma; at = Math.max(tokens[at].partner, at) + 1)
      if (tokens[at].kind === Tok.Semicolon) return undefined;
  }
  return literal;
}

/** An element's attributes follow its name, each in a hole of its own. */
function elementAt(tokens: Token[], opener: Token): Literal {
  const literal: Literal = { opener, keys: new Map(), isOpen: false };
  for (let at = opener.partner + 1; tokens[at + 1]?.kind === Tok.Attribute; at = Math.max(tokens[at].partner, at) + 1) {
    const key = tokens[at + 2];
    if (isWord(key.kind)) literal.keys.set(key.text, key);
    else if (key.kind === Tok.OpenHole) literal.isOpen = true;
  }
  return literal;
}

function literalAt(tokens: Token[], opener: Token | undefined): Literal | undefined {
  if (opener?.kind === Tok.OpenBrace) return bracedAt(tokens, opener);
  return opener && tokens[opener.index + 1]?.kind === Tok.Tag ? elementAt(tokens, opener) : undefined;
}

/** A block with no semicolon passes for one, though none of its words is a key. */
export const literalsIn = (tokens: Token[]): Literal[] => tokens.flatMap((each) => literalAt(tokens, each) ?? []);

/** The literal that a site is a key of. */
export function literalAround(snapshot: Snapshot, site: Site): Literal | undefined {
  const { tokens } = inspectionOf(snapshot, site.use.file.path)!;
  let opener: Token | undefined = tokens[tokenOf(snapshot, site)?.outer ?? -1];
  while (opener !== undefined && tokens[opener.index + 1].kind === Tok.Attribute)
    opener = tokens[tokens[opener.index - 1]?.partner];
  return literalAt(tokens, opener);
}

export const keySiteAt = (snapshot: Snapshot, file: FileFacts, key: Token): Site | undefined =>
  sitesIn(file, key.name).find(
    (site) => site.use.role === Role.Key && site.use.line === key.line && tokenOf(snapshot, site)?.index === key.index,
  );

/** Whether it takes a value apart: in a declaration, before `=`, as a parameter, or inside one that does. */
export function isPattern(tokens: Token[], opener: Token): boolean {
  if (opener.kind !== Tok.OpenBrace && opener.kind !== Tok.OpenBracket) return false;
  const [previous, next, outer] = [tokens[opener.index - 1], tokens[opener.partner + 1], tokens[opener.outer]];
  if (previous?.kind === Tok.Variable || next?.kind === Tok.Assign) return true;
  const startsItem = previous !== undefined && (previous === outer || previous.kind === Tok.Comma);
  if (outer?.kind !== Tok.OpenParen)
    return outer !== undefined && (startsItem || previous.kind === Tok.Colon) && isPattern(tokens, outer);
  const ending = tokens[outer.partner + 1]?.kind;
  return startsItem && (next?.kind === Tok.Colon || ending === Tok.Arrow || ending === Tok.OpenBrace);
}
