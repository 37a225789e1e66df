// From an occurrence in the index to its bytes. The index keeps no columns, so that takes a second scan of the file.
import { type Use, usesOf } from '../graph/uses.ts';
import { linesOf } from '../query/excerpt.ts';
import { subjectOf } from '../query/subject.ts';
import { pathsThrough } from '../resolve/columns.ts';
import { otherNamesOf } from '../resolve/derived-names.ts';
import { otherSpellingsOf } from '../resolve/spellings.ts';
import type { Definition, FileFacts, Occurrence } from '../scan/facts.ts';
import { Role } from '../scan/format.ts';
import type { Token } from '../scan/inspect.ts';
import { isWord, Tok } from '../scan/lex/tokens.ts';
import type { Snapshot } from '../snapshot.ts';
import { inspectionOf } from '../inspections.ts';

const NEWLINE = 10;
const QUOTED_AROUND = 100;

export interface Site {
  use: Occurrence;
  name: string;
  /** How many sites of the name come before it on its line. */
  rank: number;
}

/** The index keeps only some of a local variable's occurrences, so none of them is counted. */
const isCounted = ({ role }: Occurrence): boolean => role !== Role.Local;

/** In the order of the text. */
export function sitesIn(file: FileFacts, name: string): Site[] {
  const sites: Site[] = [];
  for (const use of file.occurrences(name).filter(isCounted)) {
    const previous = sites.at(-1);
    sites.push({ use, name, rank: previous?.use.line === use.line ? previous.rank + 1 : 0 });
  }
  return sites;
}

/** The sites on an occurrence's line that nothing tells from it, and that so share its verdict. */
export function sitesOfUse({ file, nameRef, line, role, argumentCount, receiver, context }: Occurrence): Site[] {
  return sitesIn(file, file.nameAt(nameRef))
    .filter(({ use }) => use.line === line && use.role === role && use.argumentCount === argumentCount)
    .filter(({ use }) => use.receiver === receiver && use.context === context);
}

/** The uses under a name that is made from the definition's own, and so changes with it. An import's alias does not. */
export function respeltUsesOf(snapshot: Snapshot, definitions: Definition[]): Use[] {
  const spellings = new Set(
    definitions.flatMap((each) => [
      ...otherSpellingsOf(snapshot, each),
      ...otherNamesOf(each),
      ...pathsThrough(snapshot, each),
    ]),
  );
  const uses = spellings.size > 0 ? usesOf(snapshot, subjectOf(definitions), false) : [];
  return uses.filter(({ alias }) => spellings.has(alias!));
}

/** Nothing where an import brings in a name that it does not spell. */
export function tokenOf(snapshot: Snapshot, { use, name, rank }: Site): Token | undefined {
  const places = inspectionOf(snapshot, use.file.path)!.placesOf(name);
  return places.filter((place) => place.use.line === use.line && isCounted(place.use))[rank]?.token;
}

/** Where a token stands in its line, from 1, and what may be shown of that line. */
export function quote(snapshot: Snapshot, path: string, { offset, line }: Token): { col: number; excerpt: string } {
  const file = snapshot.fileAt(path)!;
  const source = snapshot.source(file);
  const col = Buffer.from(source.subarray(source.lastIndexOf(NEWLINE, offset) + 1, offset)).toString().length + 1;
  const text = linesOf(snapshot, snapshot.facts(file))[line - 1];
  return { col, excerpt: text.slice(Math.max(col - 1 - QUOTED_AROUND, 0), col - 1 + QUOTED_AROUND).trim() };
}

/**
 * Where the entry starts, if a token is both a key and a variable, as `a` is in `{ a }` and `{ ref mut a }`. In
 * `{ a: 1 }` and `this.a = 1` it is a key and a definition.
 */
export function shorthandStart(snapshot: Snapshot, { use, name }: Site, token: Token): Token | undefined {
  const { tokens, placesOf } = inspectionOf(snapshot, use.file.path)!;
  if (![Tok.Comma, Tok.CloseBrace, Tok.Assign].includes(tokens[token.index + 1]?.kind)) return undefined;
  let first = token.index;
  while (first > 0 && isWord(tokens[first - 1].kind)) first--;
  const isEntry =
    tokens[token.outer]?.kind === Tok.OpenBrace && (first - 1 === token.outer || tokens[first - 1].kind === Tok.Comma);
  const isBoth =
    use.file.language.shorthandKeys && isEntry && placesOf(name).filter((place) => place.token === token).length > 1;
  return isBoth ? tokens[first] : undefined;
}
