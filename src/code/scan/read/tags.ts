// A union's types are told apart by a tag. After `event.kind === 'moved'`, or under that `case`, the local `event` has
// only the types whose `kind` can be 'moved'. `resolve/tags.ts` picks them.
import { wordsOf } from '../../languages/language.ts';
import { known, list, node } from '../evidence/nodes.ts';
import { textAt } from '../evidence/types.ts';
import { valueEndingAt } from '../evidence/values.ts';
import { localEvidence } from '../evidence/words.ts';
import { Op } from '../format.ts';
import { dialect } from '../lex/dialect.ts';
import { keepName } from '../lex/names.ts';
import { kind, name, partner, source, start, Tok } from '../lex/tokens.ts';
import { blockEndFor, localAt, narrowLocal } from './locals.ts';
import { after, find, isSpelled, mayLookFurther, pathEnd, statementEnd } from './shapes.ts';

const [EQUALS, BANG, AMPERSAND] = Buffer.from('=!&');
const MAX_LABELS = 32;

/** `local` is what the name at `subject` means where it is tested. Each label is given by its last token. */
function narrow(subject: number, local: number, labels: number[], from: number, to: number): void {
  const labelAt = (last: number): number => (kind[last] === Tok.String ? textAt(last) : valueEndingAt(last));
  narrowLocal(subject, from, to, () => {
    const test = node(Op.Entry, keepName(name[subject + 2]), list(labels.map(labelAt)));
    return node(Op.Tagged, known(localEvidence(local, subject)), test);
  });
}

function leaves(token: number): boolean {
  if (kind[token] !== Tok.Reserved) return kind[token] === Tok.Return;
  return wordsOf(dialect.language.conventions?.leavingWords).some((word) => isSpelled(token, word));
}

/** A case that has no way out runs on into the next, which so has its labels too. */
function readCases(subject: number, local: number, brace: number): void {
  const isCase = (token: number): boolean => isSpelled(token, dialect.language.conventions?.caseWord);
  const startsCase = (token: number): boolean =>
    kind[token - 1] !== Tok.Dot && (isCase(token) || kind[token] === Tok.Default);
  let labels: number[] | undefined = [];
  for (let first = brace + 1; first < partner[brace] && mayLookFurther();) {
    const colon = find(Tok.Colon, first, partner[brace]);
    let end = colon + 1;
    while (end < partner[brace] && !startsCase(end)) end = after(end);
    // The default may be any type.
    labels = labels && isCase(first) && labels.length < MAX_LABELS ? [...labels, colon - 1] : undefined;
    if (labels !== undefined && end > colon + 1) narrow(subject, local, labels, colon, end - 1);
    let token = colon;
    while (token < end && !leaves(token) && mayLookFurther()) token++;
    if (token < end) labels = [];
    first = end;
  }
}

/** `if (a.tag === label && ...)` holds in its block, and `if (a.tag !== label) return` after it. */
function readComparison(keyword: number, subject: number, local: number): void {
  const [sign, close] = [subject + 3, partner[keyword + 1]];
  if (kind[sign] !== Tok.Operator || source[start[sign] + 1] !== EQUALS) return;
  const label = kind[sign + 1] === Tok.String ? sign + 1 : pathEnd(sign + 1);
  const isAlone = label + 1 === close;
  if (source[start[sign]] === EQUALS) {
    const isJoined = source[start[label + 1]] === AMPERSAND && find(Tok.Or, label, close) === close;
    if (isAlone || isJoined) narrow(subject, local, [label], label, blockEndFor(subject));
  } else if (source[start[sign]] === BANG && isAlone && kind[keyword - 1] !== Tok.Reserved) {
    const isBlock = kind[close + 1] === Tok.OpenBrace;
    if (leaves(isBlock ? close + 2 : close + 1))
      narrow(subject, local, [label], isBlock ? partner[close + 1] : statementEnd(close + 1), blockEndFor(keyword));
  }
}

export function readTagTest(keyword: number): void {
  const [open, subject] = [keyword + 1, keyword + 2];
  const isMember = kind[subject] === Tok.Name && kind[subject + 1] === Tok.Dot && kind[subject + 2] === Tok.Name;
  const local = kind[open] === Tok.OpenParen && isMember ? localAt(subject) : 0;
  if (local === 0) return;
  if (partner[open] !== subject + 3) return readComparison(keyword, subject, local);
  const brace = after(open);
  if (kind[brace] === Tok.OpenBrace && isSpelled(brace + 1, dialect.language.conventions?.caseWord))
    readCases(subject, local, brace);
}
