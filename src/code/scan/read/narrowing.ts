// A test of a local's type tells what the local is in the block that the test guards.
import { wordsOf } from '../../languages/language.ts';
import { known, node } from '../evidence/nodes.ts';
import { typeIn } from '../evidence/types.ts';
import { localEvidence } from '../evidence/words.ts';
import { Op } from '../format.ts';
import { dialect, rules } from '../lex/dialect.ts';
import { isAccess, kind, outer, partner, source, start, startsLine, Tok } from '../lex/tokens.ts';
import { isSmall } from '../terms.ts';
import { blockEndFor, localAt, locals, narrowLocal } from './locals.ts';
import {
  after,
  enclosingBlockEnd,
  find,
  indentedBlockEnd,
  isSpelled,
  MAX_LOOKAHEAD,
  pathEnd,
  startsWith,
  statementEnd,
} from './shapes.ts';

function narrow(subject: number, typeFrom: number, typeTo: number, visibleTo: number): void {
  const local = localAt(subject);
  if (local === 0) return;
  narrowLocal(subject, typeTo, visibleTo, () => {
    const type = known(typeIn(typeFrom, typeTo));
    return type && node(Op.Tested, known(localEvidence(local, subject)), type);
  });
}

const isTypeTest = (token: number): boolean => isSpelled(token, rules.typeTest);

/** `if (x instanceof T)`, alone or first in a conjunction. */
function readInfixTest(keyword: number): void {
  const [open, subject, typeFrom] = [keyword + 1, keyword + 2, keyword + 4];
  if (kind[subject] !== Tok.Name || kind[typeFrom] !== Tok.Name) return;
  const typeTo = pathEnd(typeFrom) + 1;
  const end = blockEndFor(subject);
  // With no braces, the statement may hold an `else`.
  const isOneBranch = kind[after(open)] === Tok.OpenBrace || find(Tok.Reserved, after(open) + 1, end) === end;
  const isGeneric = kind[typeTo] === Tok.Less;
  if (isOneBranch && !isGeneric && find(Tok.Or, typeTo, partner[open]) === partner[open])
    narrow(subject, typeFrom, typeTo, end);
}

/** `if isinstance(x, T)` holds in its block, and `assert isinstance(x, T)` in the rest of the block around it. */
function readCalledTest(keyword: number): void {
  const [open, subject, typeFrom] = [keyword + 2, keyword + 3, keyword + 5];
  if (kind[subject] !== Tok.Name || kind[subject + 1] !== Tok.Comma || pathEnd(typeFrom) + 1 !== partner[open]) return;
  const end = statementEnd(keyword);
  const headerEnd = find(Tok.Colon, keyword, end);
  if (find(Tok.OrWord, keyword, headerEnd) < headerEnd || !startsLine(keyword)) return;
  if (kind[keyword] === Tok.Condition) narrow(subject, typeFrom, partner[open], indentedBlockEnd(keyword));
  else if (isSpelled(keyword, dialect.language.conventions?.assertWord))
    narrow(subject, typeFrom, partner[open], enclosingBlockEnd(keyword));
}

/** Wherever a test stands, as in `if (!(x instanceof T)) return`, the local may be more than its declared type. */
function noteTested(subject: number): void {
  const local = kind[subject] === Tok.Name && !isAccess(kind[subject - 1]) ? locals[localAt(subject)] : locals[0];
  const { evidence } = local;
  if (evidence === undefined || local.isTested) return;
  local.isTested = true;
  local.evidence = () => node(Op.Tested, known(evidence()), 0);
}

/** `isFault(x)` may be declared to test for a type. */
export function readGuardCall(subject: number): void {
  const [callee, next] = [subject - 2, kind[subject + 1]];
  if (kind[callee] !== Tok.Name || (next !== Tok.CloseParen && next !== Tok.Comma)) return;
  const isGuard = (word: string): boolean => startsWith(callee, word) && !isSmall(source[start[callee] + word.length]);
  if (wordsOf(rules.guardStarts).some(isGuard)) noteTested(subject);
}

/** The subject of `x is T`, `x !is T` and `when (x) { is T -> ... }`. */
function subjectOf(test: number): number {
  const before = kind[test - 1] === Tok.Bang ? test - 2 : test - 1;
  const close = outer[test] - 1;
  const startsArm = kind[outer[test]] === Tok.OpenBrace && (startsLine(before + 1) || before === outer[test]);
  return startsArm && kind[close] === Tok.CloseParen ? partner[close] + 1 : before;
}

/** `when (x) { is T -> ... }` holds in that arm. */
function readArmTest(test: number): void {
  const [subject, arrow] = [subjectOf(test), pathEnd(test + 1) + 1];
  const isAlone = (startsLine(test) || test === outer[test] + 1) && kind[test - 1] !== Tok.Comma;
  if (!isAlone || kind[arrow] !== Tok.Arm || kind[subject] !== Tok.Name || kind[subject + 1] !== Tok.CloseParen) return;
  narrow(
    subject,
    test + 1,
    arrow,
    kind[arrow + 1] === Tok.OpenBrace ? partner[arrow + 1] : statementEnd(arrow + 1) - 1,
  );
}

export function readTypeTest(keyword: number): void {
  if (isTypeTest(keyword)) {
    noteTested(subjectOf(keyword));
    readArmTest(keyword);
  } else if (kind[keyword + 1] === Tok.Name && isTypeTest(keyword + 1)) {
    noteTested(keyword + 3);
    readCalledTest(keyword);
  } else if (kind[keyword] === Tok.Condition && kind[keyword + 1] === Tok.OpenParen && isTypeTest(keyword + 3)) {
    readInfixTest(keyword);
  }
}

/** In `switch v := x.(type) { case T: ... }`, the case at `keyword`. */
export function readTypeCase(keyword: number): void {
  const brace = outer[keyword];
  if (kind[brace - 1] !== Tok.CloseParen || kind[brace - 2] !== Tok.Type) return;
  let sign = brace;
  while (brace - sign < MAX_LOOKAHEAD / 16 && sign > 1 && kind[sign] !== Tok.Declare && kind[sign] !== Tok.Condition)
    sign--;
  const colon = find(Tok.Colon, keyword, Math.min(partner[brace], keyword + MAX_LOOKAHEAD / 16));
  if (kind[sign] !== Tok.Declare || kind[colon] !== Tok.Colon || find(Tok.Comma, keyword, colon) < colon) return;
  narrowLocal(sign - 1, colon, blockEndFor(colon), () => typeIn(keyword + 1, colon));
}
