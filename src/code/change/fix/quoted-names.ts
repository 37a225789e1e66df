// Where a name stands outside code: in strings, comments and other files. The index does not know, so all text is read.
import { areRelated } from '../../resolve/conventions.ts';
import { filesWith } from '../../lookup.ts';
import { NameMark } from '../../scan/keys.ts';
import type { Definition } from '../../scan/facts.ts';
import { isCallable, isType } from '../../scan/format.ts';
import type { Inspection, Token } from '../../scan/inspect.ts';
import { Tok } from '../../scan/lex/tokens.ts';
import type { IndexedFile, Snapshot } from '../../snapshot.ts';
import { inspectionOf } from '../inspections.ts';
import { wordOffsets } from '../unread.ts';
import { bufferOf } from './plan.ts';

export interface Mention {
  path: string;
  line: number;
  offset: number;
  /** The string that holds it. */
  token?: Token;
  /** A string in its module's list of exports, text that code builds or looks the name up by, or only words. */
  sort: 'export' | 'lookup' | 'words';
}

/** A string that the compiler reads as code: `"{NAME}"` in a macro, `#[a(b = "name")]`, or a type in quotes. */
function isCompiled({ tokens, facts }: Inspection, token: Token, { name, kind, owner }: Definition): boolean {
  const [previous, bracket, before] = [tokens[token.index - 1], tokens[token.outer], tokens[token.outer - 1]];
  if (facts.language.bangMacros) {
    if (!isCallable(kind) && !isType(kind)) {
      const holes = token.text.replaceAll('{{', '').match(/\{[^{}]*\}/g) ?? [];
      const isCaptured = holes.some((hole) => hole.split(/[^\p{L}\p{N}_]+/u).includes(name));
      return isCaptured && owner === undefined && before?.kind === Tok.Bang;
    }
    const isInAttribute = bracket?.kind === Tok.OpenParen && tokens[bracket.outer - 1]?.text === '#';
    return isInAttribute && previous.kind === Tok.Assign && token.text.split(/"|::/).at(-2) === name;
  }
  if (!facts.language.style?.quotesTypes || !isType(kind) || !/^["'][\w.,|[\] ]+["']$/.test(token.text)) return false;
  const isAnnotation = previous?.kind === Tok.Colon && previous.line === token.line && bracket?.kind !== Tok.OpenBrace;
  return isAnnotation || previous?.text === '->' || (bracket?.kind === Tok.OpenBracket && before?.kind === Tok.Name);
}

function sortOfString(inspection: Inspection, token: Token, definition: Definition): Mention['sort'] {
  if (isCompiled(inspection, token, definition)) return 'lookup';
  const [{ tokens, facts }, { name, owner }] = [inspection, definition];
  const { exportList, lookups, hasBareWords } = facts.language.style ?? {};
  const text = token.text.replace(/^\w*["'`:]|["'`]$/g, '');
  const [bracket, before] = [tokens[token.outer], tokens[token.outer - 1]];
  if (hasBareWords && lookups?.test(tokens[token.index - 1]?.text ?? '')) return 'lookup';
  if (bracket === undefined || !(text === name || text.endsWith(`.${name}`))) return 'words';
  if (owner === undefined && exportList !== undefined && tokens[token.outer - 2]?.text === exportList) return 'export';
  if (bracket.kind === Tok.OpenParen) return lookups?.test(before?.text ?? '') ? 'lookup' : 'words';
  // `value['name']` is `value.name` where objects are tables.
  const isSubscript =
    bracket.kind === Tok.OpenBracket && [Tok.Name, Tok.Self, Tok.CloseParen, Tok.CloseBracket].includes(before?.kind);
  return isSubscript && owner !== undefined && facts.language.conventions?.prototypeMember !== undefined
    ? 'lookup'
    : 'words';
}

const PASTED = /(\w{2,})[ \t]*##|(?<=##[ \t]*)(\w{2,})/g;

/** The places where a macro may paste the name together from a fixed part and a word that the code has. */
function pastesIn(snapshot: Snapshot, source: Buffer, name: string): number[] {
  const isWritten = (rest: string) =>
    rest !== '' && filesWith(snapshot, rest, NameMark.Used | NameMark.Called).length > 0;
  return [...source.toString('latin1').matchAll(PASTED)]
    .filter(([, start, end]) =>
      start
        ? name.startsWith(start) && isWritten(name.slice(start.length))
        : name.endsWith(end) && isWritten(name.slice(0, -end.length)),
    )
    .map(({ index }) => index);
}

export function mentionsIn(snapshot: Snapshot, file: IndexedFile, definition: Definition): Mention[] {
  const { name } = definition;
  const source = bufferOf(snapshot, file.path);
  const mayPaste =
    definition.file.language.directives && source.includes('##') && snapshot.facts(file).language.directives;
  const pastes = mayPaste ? pastesIn(snapshot, source, name) : [];
  const offsets = [...wordOffsets(source, name), ...pastes].sort((a, b) => a - b);
  const isKin = offsets.length > 0 && areRelated(snapshot.facts(file).language, definition.file.language);
  const inspection = isKin ? inspectionOf(snapshot, file.path) : undefined;
  const holders = inspection?.tokens.filter(({ text }) => text.includes(name)) ?? [];
  let [line, counted] = [1, 0];
  return offsets.flatMap((offset): Mention | [] => {
    for (; counted < offset; counted++) if (source[counted] === 10) line++;
    if (pastes.includes(offset)) return { path: file.path, line, offset, sort: 'lookup' };
    const token = holders.findLast((each) => each.offset <= offset && offset < each.end);
    if (token !== undefined && token.kind !== Tok.String) return [];
    return {
      path: file.path,
      line,
      offset,
      token,
      sort: token ? sortOfString(inspection!, token, definition) : 'words',
    };
  });
}

export const mentionsOf = (snapshot: Snapshot, definition: Definition): Mention[] =>
  [...snapshot.files()].flatMap((file) => mentionsIn(snapshot, file, definition));
