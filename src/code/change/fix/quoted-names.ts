// Where a name stands outside code: in strings, comments and other files. The index does not know, so all text is read.
import { areRelated } from '../../query/bind/conventions.ts';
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
  /** A string in its module's list of exports, a string that code looks a name up by, or only words. */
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

export function mentionsOf(snapshot: Snapshot, definition: Definition): Mention[] {
  const { name } = definition;
  return [...snapshot.files()].flatMap((file) => {
    const source = bufferOf(snapshot, file.path);
    const offsets = [...wordOffsets(source, name)];
    const isKin = offsets.length > 0 && areRelated(snapshot.facts(file).language, definition.file.language);
    const inspection = isKin ? inspectionOf(snapshot, file.path) : undefined;
    const holders = inspection?.tokens.filter(({ text }) => text.includes(name)) ?? [];
    let [line, counted] = [1, 0];
    return offsets.flatMap((offset) => {
      for (; counted < offset; counted++) if (source[counted] === 10) line++;
      const token = holders.findLast((each) => each.offset <= offset && offset < each.end);
      if (token !== undefined && token.kind !== Tok.String) return [];
      return { path: file.path, line, offset, sort: token ? sortOfString(inspection!, token, definition) : 'words' };
    });
  });
}
