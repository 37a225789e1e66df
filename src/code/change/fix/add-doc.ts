// Gives a definition a doc comment for its author to fill in.
import type { SubjectRequest } from '../../query/subject.ts';
import { Tok } from '../../scan/lex/tokens.ts';
import type { Snapshot } from '../../snapshot.ts';
import { inspectionOf } from '../../inspections.ts';
import { chooseFamily, placeText } from './choose.ts';
import { commentStart, extentOf, indentAt, lineEnd, lineStart } from './lines.ts';
import { bufferOf, type Plan, refuse } from './plan.ts';
import type { Language } from '../../languages/language.ts';
import { STUB } from '../../languages/style.ts';
import { isCallable, isType } from '../../scan/format.ts';

/** A doc comment for a language that has no form of its own for one. */
function plainDoc({ forms = [] }: Language): string[] | undefined {
  const comments = forms.filter(
    (form) => form.type === 'comment' && form.followedBy === undefined && form.close !== '',
  );
  const comment = comments.find((form) => form.close === '\n') ?? comments[0];
  return comment && [`${comment.open} ${STUB} ${comment.close}`.trim()];
}

export function planDocComment(snapshot: Snapshot, request: SubjectRequest): Plan {
  const [definition] = chooseFamily(snapshot, request);
  const { name, qualifiedName, file, kind } = definition;
  const [inspection, source] = [inspectionOf(snapshot, file.path)!, bufferOf(snapshot, file.path)];
  const { tokens } = inspection;
  const extent = extentOf(inspection, definition);
  const style = file.language.style ?? {};
  const isInside = style.isDocInside && (isCallable(kind) || isType(kind));
  const doc = (style.isDocInside && !isInside ? undefined : style.doc) ?? plainDoc(file.language);
  if (doc === undefined) refuse(`${file.language.name} has no form of comment that we know.`);

  const colon = tokens
    .slice(extent.name, extent.last)
    .find((each) => each.kind === Tok.Colon && each.outer === tokens[extent.name].outer);
  const anchor = tokens[isInside && colon ? colon.index + 1 : extent.first];
  const ownLine = lineStart(source, anchor.offset);
  const isDocumented = isInside
    ? anchor.kind === Tok.String && anchor.indent >= 0
    : commentStart(source, inspection, anchor.index) < ownLine ||
      (doc[0] === '"""' && tokens[anchor.index - 1]?.kind === Tok.String);
  if (isDocumented) return { summary: `${qualifiedName} has a doc comment already.`, splices: [] };
  if (anchor.indent < 0)
    refuse(`${qualifiedName} does not have a line to itself, so a doc comment has no place.`, [placeText(definition)]);
  const at = isInside && colon ? lineEnd(source, colon.offset) : ownLine;
  const text = doc.map((line) => `${indentAt(source, anchor.offset)}${line.replace('NAME', () => name)}\n`).join('');
  return {
    summary: `Added a doc comment to ${qualifiedName}. Fill in its TODO.`,
    splices: [{ path: file.path, from: at, to: at, text }],
  };
}
