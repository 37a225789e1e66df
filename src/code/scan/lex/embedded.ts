// Takes a template apart. The lexer gets a copy in which all but the code is blank, so every offset and line stays true:
//
//   <p><%= price_tag(@item) %></p>
//          price_tag(@item) ;
import type { Language } from '../../languages/language.ts';
import { NOTATIONS } from '../../languages/notations.ts';
import { CodeCopy } from './code-copy.ts';
import { copyNotebook } from './notebook.ts';
import { copyRazor } from './razor.ts';

const READERS = { razor: copyRazor, notebook: copyNotebook };

function copyRegions(copy: CodeCopy, regions: RegExp): void {
  const { whole } = copy;
  regions.lastIndex = 0;
  for (let match; (match = regions.exec(whole)) !== null;) {
    const [from, to] = match.indices!.slice(1).find(Boolean) ?? [];
    if (match.groups?.bracket !== undefined) {
      const end = copy.pastBracket(from!);
      // A directive's brackets hold its arguments together, while braces would make a block or an object.
      if (match.groups.bracket === '(') copy.keep(from!, end).endStatement(end);
      // At a statement's start, the object in `image={{ alt }}` would be a block.
      else if (whole[to!] === '{')
        copy
          .keep(from!, end)
          .parenthesize(from!, end - 1)
          .endStatement(end);
      else copy.keep(to!, end - 1).endStatement(end - 1);
      regions.lastIndex = end;
    } else if (from !== undefined) copy.keep(from, to!).endStatement(to!);
    copy.dropText(match.index + Number(/\s/.test(match[0][0])), regions.lastIndex);
  }
}

/** A page's scripts are lexed in place, without what a server fills in first. */
function copyPage(copy: CodeCopy, { page }: Language): void {
  copy.code.write(copy.whole, 'latin1');
  if (page!.hole !== undefined) return;
  for (const { isServerSide, sign, holes, comments } of NOTATIONS) {
    if (!isServerSide || !sign.test(copy.whole)) continue;
    for (const { index, 0: hole } of [holes, comments].flatMap((each) => (each ? [...copy.whole.matchAll(each)] : [])))
      copy.dropCode(index, index + hole.length);
  }
}

/** Nothing for a file that is all code. */
export function takeApart(path: string, language: Language, bytes: Uint8Array): CodeCopy | undefined {
  const { template, page } = language;
  if (template === undefined && page === undefined) return undefined;
  const copy = new CodeCopy(bytes);
  if (template?.regions !== undefined) copyRegions(copy, template.regions);
  else if (template?.reader !== undefined) READERS[template.reader](copy, path);
  else copyPage(copy, language);
  return copy;
}
