// What each definition in a file says, with comments and layout left out.
import type { Definition } from '../../scan/facts.ts';
import { Flag, isCallable, Kind } from '../../scan/format.ts';
import type { Extent, Inspection, Token } from '../../scan/inspect.ts';
import type { Language } from '../../languages/language.ts';
import { isCloser, Tok } from '../../scan/lex/tokens.ts';

export interface Shape {
  definition: Definition;
  extent: Extent;
  /** The names of what lies around it. */
  scope: string;
  /** One word for each token. Where its own name stands there is `OWN_NAME`, so that a rename changes neither. */
  signature: string[];
  /** The members of a type are no part of its body, since each has a shape of its own. */
  body: string[];
}

export interface FileShapes {
  shapes: Shape[];
  /** Imports, and the statements outside all definitions. */
  rest: string[];
}

const OWN_NAME = '\0';

const isListed = (definition: Definition): boolean =>
  definition.kind !== Kind.Import && definition.kind !== Kind.Extension && !definition.has(Flag.Anonymous);

function scopeOf(definition: Definition): string {
  const names = definition.ownerRef === 0 ? [] : [definition.owner!];
  for (let each = definition.parent; each !== undefined; each = each.parent)
    if (each.name !== names[0]) names.unshift(each.name);
  return names.join('.');
}

/** Formatters add and drop these. */
function isOptional(token: Token, next: Token | undefined, { lineEndsStatement }: Language): boolean {
  if (token.kind === Tok.Comma) return next !== undefined && isCloser(next.kind) && next.line > token.line;
  return (
    Boolean(lineEndsStatement) && token.kind === Tok.Semicolon && (next?.line !== token.line || isCloser(next.kind))
  );
}

export function shapesOf({ facts, tokens, extents }: Inspection): FileShapes {
  const indentsCount = facts.language.blocks === 'indent' && facts.language.words?.end === undefined;

  /** `skipped` are in the order of the text. */
  function wordsOf(from: number, last: number, name: string | undefined, skipped: Extent[]): string[] {
    const words = [];
    const indents: number[] = [];
    for (let index = from, next = 0; index <= last; index++) {
      while (next < skipped.length && skipped[next].last < index) next++;
      const token = tokens[index];
      const isBetweenMembers = token.kind === Tok.Comma && skipped[next - 1]?.last === index - 1;
      if (skipped[next]?.first <= index || isBetweenMembers) continue;
      if (indentsCount && token.indent >= 0 && token.outer < 0) {
        while (indents.length > 0 && indents.at(-1)! >= token.indent) indents.pop();
        if (indents.push(token.indent) > 1) words.push(`>${indents.length}`);
      }
      if (!isOptional(token, tokens[index + 1], facts.language))
        words.push(token.name === name ? OWN_NAME : token.text);
      if (token.trailer !== '') words.push(token.trailer);
    }
    return words;
  }

  const listed = extents.filter((extent) => isListed(extent.definition));
  const shapes = listed.map((extent, position) => {
    const { definition, first, body, last } = extent;
    let end = position + 1;
    while (!isCallable(definition.kind) && listed[end]?.first <= last && listed[end].last <= last) end++;
    return {
      definition,
      extent,
      scope: scopeOf(definition),
      signature: wordsOf(first, body - 1, definition.name, []),
      body: wordsOf(body, last, definition.name, listed.slice(position + 1, end)),
    };
  });
  return { shapes, rest: wordsOf(0, tokens.length - 1, undefined, listed) };
}
