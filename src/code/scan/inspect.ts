// One file in full detail, for work that needs columns or tokens. The index keeps neither.
import { groupBy } from '../../base/group.ts';
import type { Language } from '../languages/language.ts';
import { type Definition, FileFacts, type Occurrence } from './facts.ts';
import { isCallable, Role } from './format.ts';
import { dialect, rules } from './lex/dialect.ts';
import { nameLength, nameText } from './lex/names.ts';
import {
  indentOf,
  isCloser,
  isOpener,
  isWord,
  kind,
  lexed,
  line,
  name,
  outer,
  partner,
  source,
  start,
  startsLine,
  Tok,
} from './lex/tokens.ts';
import { mentioned } from './mentions/record.ts';
import { definitions, type Draft } from './read/drafts.ts';
import { isInType, isKey, Note, note, role, UNDECIDED } from './read/notes.ts';
import { after } from './read/shapes.ts';
import { scanFile } from './scan.ts';

export interface Token {
  /** Its place in `Inspection.tokens`. */
  index: number;
  kind: Tok;
  text: string;
  /** The name that the facts list it under, if any. It may differ from the text: `~Type`, or `size` for `$size`. */
  name: string;
  /** What follows it that is neither token nor comment: the text of markup or a here-document, a directive's word. */
  trailer: string;
  /** In bytes. */
  offset: number;
  end: number;
  line: number;
  /** Its column if it is the first on its line, else -1. */
  indent: number;
  /** The index of a bracket's other half, else its own. */
  partner: number;
  /** The index of the opening bracket around it, or -1. */
  outer: number;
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
  /** With every use of a local. */
  facts: FileFacts;
  /** Comments are no tokens. */
  tokens: Token[];
  /** In the order of the text. */
  extents: Extent[];
  /** Each occurrence of a name, with the token that it is. In `{ a }`, one token is two: a variable and then a key. */
  placesOf(text: string): { use: Occurrence; token: Token }[];
}

const SPACE = 32;

function tokensOf({ forms = [] }: Language): Token[] {
  const commentOpeners = forms.filter((form) => form.type === 'comment').map((form) => form.open);
  const bytesAsText = source.toString('latin1', 0, lexed.size);
  const isPlain = !/[\r\x80-\xff]/.test(bytesAsText);
  const opensComment = (at: number) => commentOpeners.some((open) => bytesAsText.startsWith(open, at));

  function endOf(token: number): number {
    if (kind[token] === Tok.String) return partner[token];
    if (kind[token] === Tok.CloseDirective || kind[token] === Tok.Attribute) return start[token];
    let at = start[token] + 1;
    if (isOpener(kind[token]) || isCloser(kind[token])) return at;
    const goesOn = () =>
      isWord(kind[token]) ? at < endOfWord(token) || dialect.namePart[source[at]] !== 0 : !opensComment(at);
    while (at < start[token + 1] && source[at] > SPACE && goesOn()) at++;
    return at;
  }

  function trailerOf(token: number, end: number): string {
    let at = end;
    while (at < start[token + 1] && source[at] <= SPACE) at++;
    if (at >= start[token + 1] || opensComment(at)) return '';
    return bytesAsText
      .slice(at, start[token + 1])
      .replace(/\\\r?\n|\s+/g, ' ')
      .trim();
  }

  const nameTexts: Record<number, string> = {};
  return Array.from({ length: lexed.last }, (_, index) => {
    const token = index + 1;
    const tok: Tok = kind[token];
    const [offset, end] = [start[token], endOf(token)];
    const text = isPlain || end === offset + 1 ? bytesAsText.slice(offset, end) : textBetween(offset, end);
    return {
      index,
      kind: tok,
      text,
      name: role[token] === UNDECIDED ? '' : (nameTexts[name[token]] ??= nameText(name[token])),
      trailer: trailerOf(token, end),
      offset,
      end,
      line: line[token],
      indent: startsLine(token) ? indentOf(token) : -1,
      partner: (isOpener(tok) || isCloser(tok)) && partner[token] > 0 ? partner[token] - 1 : index,
      outer: outer[token] - 1,
    };
  });
}

const textBetween = (from: number, to: number): string => source.toString('utf8', from, to).replaceAll('\r\n', '\n');

/** A mention is a string that holds just its name, and is not among the file's tokens. */
function mentionTokens(): Token[] {
  const tokens: Token[] = [];
  for (let token = mentioned.first; token < mentioned.end; token++) {
    if (role[token] !== Role.Mention) continue;
    const [offset, end] = [start[token], partner[token]];
    tokens.push({
      index: -1,
      kind: Tok.String,
      text: textBetween(offset, end),
      name: nameText(name[token]),
      trailer: '',
      offset,
      end,
      line: line[token],
      indent: -1,
      partner: -1,
      outer: -1,
    });
  }
  return tokens.sort((a, b) => a.offset - b.offset);
}

/** A macro's body follows its parameters; any other opens with a block, an arrow or a value. */
function bodyStart({ nameToken, last, kind: defined }: Draft): number {
  let token = after(nameToken);
  if (kind[nameToken - 1] === Tok.OpenDirective) return start[token] === endOfWord(nameToken) ? after(token) : token;
  for (; token <= last; token = after(token)) {
    if (rules.indented ? startsLine(token) : kind[token] === Tok.OpenBrace && isBody(token, last)) break;
    if (kind[token] === Tok.Arrow || (kind[token] === Tok.Assign && !isCallable(defined))) return token + 1;
    if (kind[token] === Tok.Colon && rules.indented && rules.typeAfterColon && isCallable(defined)) return token + 1;
  }
  return Math.min(token, last + 1);
}

const endOfWord = (token: number): number => start[token] + nameLength(name[token]);
const isBody = (brace: number, last: number): boolean =>
  ((note[brace] & Note.Block) !== 0 && !isInType(brace)) || partner[brace] >= last - 1;

function extentsOf(facts: FileFacts, tokens: Token[]): Extent[] {
  const extents = definitions.map((draft) => ({
    definition: facts.definition(draft.number)!,
    first: Math.min(draft.first, draft.nameToken) - 1,
    name: draft.nameToken - 1,
    body: bodyStart(draft) - 1,
    last: Math.min(draft.last, lexed.last) - 1,
  }));
  // A one-line macro has no record in the facts.
  for (const { index, text, line: onLine, outer: directive } of tokens) {
    if (role[index + 1] !== Role.Constant || directive < 0) continue;
    const definition = facts.definitionsNamed(text).find((each) => each.line === onLine)!;
    extents.push({ definition, first: directive, name: index, body: index + 1, last: tokens[directive].partner });
  }
  return extents.sort((a, b) => a.first - b.first);
}

export function inspectFile(path: string, text: Uint8Array): Inspection {
  const facts = new FileFacts(path, new Uint8Array(scanFile(path, text, true).facts));
  const tokens = tokensOf(facts.language);
  const keys = new Set(tokens.filter(({ index }) => isKey(index + 1)));
  const mentions = mentionTokens();
  let named: Map<string, Token[]>[] | undefined;
  function placesOf(wanted: string): ReturnType<Inspection['placesOf']> {
    named ??= [byName(tokens), byName(mentions)];
    const [waiting, words] = named.map((all) => all.get(wanted)?.toReversed() ?? []);
    return facts.occurrences(wanted).flatMap((use) => {
      if (use.role === Role.Mention) return { use, token: words.pop()! };
      // An import can bring in a name that is not written on its line.
      if (waiting.at(-1)?.line !== use.line) return [];
      const staysForKey = use.role !== Role.Key && keys.has(waiting.at(-1)!);
      return { use, token: staysForKey ? waiting.at(-1)! : waiting.pop()! };
    });
  }
  return { facts, tokens, extents: extentsOf(facts, tokens), placesOf };
}

const byName = (tokens: Token[]): Map<string, Token[]> => groupBy(tokens, (token) => token.name);
