// Where a name stands outside code: in strings, comments and other files. The index does not know, so all text is read.
import { areRelated } from '../../query/bind/conventions.ts';
import { filesWith } from '../../query/lookup.ts';
import { NameMark } from '../../scan/keys.ts';
import type { Definition } from '../../scan/facts.ts';
import type { Inspection, Token } from '../../scan/inspect.ts';
import { Tok } from '../../scan/lex/tokens.ts';
import type { Snapshot } from '../../snapshot.ts';
import { inspectionOf } from '../inspections.ts';
import { wordOffsets } from '../unread.ts';
import { bufferOf } from './plan.ts';
import { styleOf } from './styles.ts';

export interface Mention {
  path: string;
  line: number;
  offset: number;
  /** A string in its module's list of exports, text that code builds or looks the name up by, or only words. */
  sort: 'export' | 'lookup' | 'words';
}

function sortOfString({ tokens, facts }: Inspection, token: Token, { name, owner }: Definition): Mention['sort'] {
  const { exportList, lookups } = styleOf(facts.language);
  const text = token.text.replace(/^\w*["'`:]|["'`]$/g, '');
  const [bracket, before] = [tokens[token.outer], tokens[token.outer - 1]];
  if (bracket === undefined || !(text === name || text.endsWith(`.${name}`))) return 'words';
  if (owner === undefined && exportList !== undefined && tokens[token.outer - 2]?.text === exportList) return 'export';
  if (bracket.kind === Tok.OpenParen) return lookups?.test(before?.text ?? '') ? 'lookup' : 'words';
  // `value['name']` is `value.name` where objects are tables.
  const isSubscript = bracket.kind === Tok.OpenBracket && (before?.kind === Tok.Name || before?.kind === Tok.Self);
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

export function mentionsOf(snapshot: Snapshot, definition: Definition): Mention[] {
  const { name } = definition;
  return [...snapshot.files()].flatMap((file) => {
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
      return { path: file.path, line, offset, sort: token ? sortOfString(inspection!, token, definition) : 'words' };
    });
  });
}
