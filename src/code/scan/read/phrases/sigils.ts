// Variables whose sign shifts with their use, as Perl's do. Each is listed under the name that declares it:
//
//   $a[0]  $#a  @{a}   are  @a          $a{k}  @a{@keys}   are  %a          ${a}  $Shop::a   are  $a
import { internText, nameText } from '../../lex/names.ts';
import { isWord, kind, name, source, start, Tok } from '../../lex/tokens.ts';
import { mayLookFurther } from '../shapes.ts';
import { hasSigil } from './step.ts';

const BY_BRACKET: Record<string, string> = { '[': '@', '{': '%' };
const BY_LEAD: Record<string, string> = { '$#': '@', '${': '$', '@{': '@' };

/** The sigil of a word that does not start with its own. */
export const sigilBefore = (token: number): string | undefined =>
  kind[token] === Tok.Name && !hasSigil(token) && start[token] >= 2
    ? BY_LEAD[source.toString('latin1', start[token] - 2, start[token])]
    : undefined;

export function readSigil(first: number): void {
  let last = first;
  while (kind[last + 1] === Tok.Scope && isWord(kind[last + 2]) && mayLookFurther()) last += 2;
  const [written, text] = [nameText(name[first]), nameText(name[last])];
  // `$$a[0]` is of the reference `$a`.
  if (hasSigil(first) && !/^.\w/.test(written)) return;
  const sigil = BY_BRACKET[String.fromCharCode(source[start[last] + text.length])] ?? sigilBefore(first) ?? written[0];
  name[last] = internText(sigil + (hasSigil(last) ? text.slice(1) : text));
}
