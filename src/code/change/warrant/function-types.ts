// Parameters that are no function's own: those of a function type, a delegate or a callback.
import { counted } from '../../../base/words.ts';
import { usesOf } from '../../graph/uses.ts';
import { subjectOf } from '../../query/subject.ts';
import type { Definition } from '../../scan/facts.ts';
import { Flag, isCall, isCallable, Kind } from '../../scan/format.ts';
import type { Token } from '../../scan/inspect.ts';
import { isCloser, isOpener, Tok } from '../../scan/lex/tokens.ts';
import type { Snapshot } from '../../snapshot.ts';
import type { DefinitionChange } from '../diff/definitions.ts';
import { type Change, type Fault, faultOfDefinition } from './finding.ts';
import { angleStep, declarationOf, headerArityOf, isClassLike, type List } from './parameter-lists.ts';

const isArrow = (token: Token | undefined): boolean => /^[=-]>$/.test(token?.text ?? '');

/** The lists in the types that it declares. The arguments of a decorator and of a default value are none. */
function declaredLists(snapshot: Snapshot, definition: Definition): List[] {
  const { tokens, first, name, body, last, listAt, ownOpener } = declarationOf(snapshot, definition);
  const { kind, parent } = definition;
  const isCase = kind === Kind.Constant && parent?.kind === Kind.Enum;
  const hasOwn = isCallable(kind) || isClassLike(definition) || isCase;
  const own = isCallable(kind) || headerArityOf(snapshot, definition) ? ownOpener() : undefined;
  if (hasOwn && own === undefined) return [];
  const [from, to] = own ? [own.index + 1, own.partner] : [first, kind === Kind.Type ? last + 1 : body];
  const lists = [];
  for (let at = from; at < to; at++) {
    const token = tokens[at];
    const isAttribute = token.kind === Tok.OpenBracket && (at === from || /^[,#]$/.test(tokens[at - 1].text));
    if (token.kind === Tok.Decorator) {
      for (at++; tokens[at + 1]?.kind === Tok.Dot;) at += 2;
      if (tokens[at + 1]?.kind === Tok.OpenParen && tokens[at + 1].offset === tokens[at].end)
        at = tokens[at + 1].partner;
    } else if (token.kind === Tok.Assign && kind !== Kind.Type && at > name) {
      while (at + 1 < to && tokens[at + 1].kind !== Tok.Comma && !isCloser(tokens[at + 1].kind))
        at = tokens[at + 1].partner;
    } else if (isAttribute) at = token.partner;
    else if (token.kind === Tok.OpenParen || token.kind === Tok.OpenBracket || angleStep(tokens, at) > 0)
      lists.push(listAt(token));
  }
  return lists;
}

/** The lists of a variable's value: `Callable[[int], None]` and, if it is called, `debounce((a) => …)` or `lambda a: …`. */
function valueLists(snapshot: Snapshot, definition: Definition): List[] {
  if (definition.kind < Kind.Field) return [];
  const { tokens, body, last, listAt } = declarationOf(snapshot, definition);
  const value = tokens.slice(body, last + 1);
  const square = value.findIndex(({ kind }) => isOpener(kind));
  if (square > 0 && value[square].kind === Tok.OpenBracket && value[square + 1]?.kind === Tok.OpenBracket)
    return definition.parent === undefined ? [listAt(value[square + 1])] : [];
  const isWord = (token?: Token) => token?.kind === Tok.Lambda || token?.kind === Tok.Function;
  const start = value.find(
    (each) =>
      (isWord(each) && tokens[each.index + 1]?.kind !== Tok.OpenParen) ||
      (each.kind === Tok.OpenParen && (isWord(tokens[each.index - 1]) || isArrow(tokens[each.partner + 1]))),
  );
  const isCalled = () => usesOf(snapshot, subjectOf([definition]), true).some((each) => isCall(each.occurrence.role));
  return start && isCalled() ? [{ ...listAt(start, isOpener(start.kind) ? undefined : Tok.Colon), lead: '' }] : [];
}

/** A value of a function type may be made and called anywhere under any name, so that nothing proves them all to fit. */
export function changedFunctionTypes(change: Change, entry: DefinitionChange): Fault[] {
  const { before: old, after: next } = entry;
  if (!old || !next || !change.isInScope(next.file.path) || next.has(Flag.Anonymous)) return [];
  const listsOf = (snapshot: Snapshot, each: Definition) => [
    ...declaredLists(snapshot, each),
    ...valueLists(snapshot, each),
  ];
  const [was, is] = [listsOf(change.before, old), listsOf(change.after, next)];
  const alike = (lists: List[], { lead }: List) => lists.filter((each) => each.lead === lead);
  return is.flatMap((list) => {
    const [olds, nexts] = [alike(was, list), alike(is, list)];
    const former = olds.length === nexts.length ? olds[nexts.indexOf(list)] : undefined;
    if (former === undefined || (list.min <= former.min && list.max >= former.max)) return [];
    const problem = `a list of parameters in ${next.qualifiedName} now has ${counted(list.min, 'item')} for ${former.min}, and what is called or given through it cannot be followed`;
    return faultOfDefinition(next, problem, false);
  });
}
