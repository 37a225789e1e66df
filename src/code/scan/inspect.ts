// One file in full detail, for work that needs columns or tokens. The index keeps neither.
import { type Definition, FileFacts, type Occurrence } from './facts.ts';
import { nameLength } from './lex/names.ts';
import { rules } from './lex/dialect.ts';
import { isWord, kind, lexed, line, name, partner, source, start, startsLine, Tok } from './lex/tokens.ts';
import { definitions, type Draft } from './read/drafts.ts';
import { Note, note, role, UNDECIDED } from './read/notes.ts';
import { after } from './read/shapes.ts';
import { scanFile } from './scan.ts';

export interface Token {
  text: string;
  /** In bytes. */
  offset: number;
  line: number;
  type: 'name' | 'keyword' | 'literal' | 'sign';
}

/** Indexes into `tokens`. The signature runs from `first` up to `body`, and the body from there through `last`. */
export interface Extent {
  definition: Definition;
  first: number;
  name: number;
  body: number;
  last: number;
}

export interface Inspection {
  /** With every use of a local, and evidence for every member. */
  facts: FileFacts;
  /** Comments are no tokens. */
  tokens: Token[];
  extents: Extent[];
  /** Each occurrence of a name, with the token that it is. */
  placesOf(text: string): { use: Occurrence; token: Token }[];
}

function tokenAt(token: number): Token {
  const tok: Tok = kind[token];
  const offset = start[token];
  const upToNext = (): string =>
    /^\S*?(?=\s|\/[/*]|$)/.exec(source.toString('utf8', offset, Math.min(start[token + 1], offset + 64)))![0];
  if (isWord(tok)) {
    const text = source.toString('utf8', offset, offset + nameLength(name[token]));
    return { text, offset, line: line[token], type: tok === Tok.Name ? 'name' : 'keyword' };
  }
  const text = tok === Tok.String ? source.toString('utf8', offset, partner[token]) : upToNext();
  return { text, offset, line: line[token], type: tok === Tok.String || tok === Tok.Number ? 'literal' : 'sign' };
}

function bodyStart({ nameToken, last }: Draft): number {
  let token = after(nameToken);
  while (token <= last && (note[token] & Note.Block) === 0 && !(rules.indented && startsLine(token))) {
    if (kind[token] === Tok.Arrow) return token + 1;
    token = after(token);
  }
  return token;
}

export function inspectFile(path: string, text: Uint8Array): Inspection {
  const facts = new FileFacts(path, scanFile(path, text, true).facts.slice());
  const tokens = Array.from({ length: lexed.last }, (_, index) => tokenAt(index + 1));
  const listed = tokens.filter((_, index) => role[index + 1] !== UNDECIDED);
  const extents = definitions.map((draft) => ({
    definition: facts.definition(draft.number)!,
    first: Math.min(draft.first, draft.nameToken) - 1,
    name: draft.nameToken - 1,
    body: bodyStart(draft) - 1,
    last: Math.min(draft.last, lexed.last) - 1,
  }));
  function placesOf(wanted: string): ReturnType<Inspection['placesOf']> {
    const waiting = listed.filter((token) => token.text === wanted).reverse();
    // An import can bring in a name that is not written on its line.
    return facts
      .occurrences(wanted)
      .flatMap((use) => (waiting.at(-1)?.line === use.line ? { use, token: waiting.pop()! } : []));
  }
  return { facts, tokens, extents, placesOf };
}
