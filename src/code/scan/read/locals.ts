// Parameters and local variables: which one a name means, and what is known of its value.
import { wordsOf } from '../../languages/language.ts';
import { isCallable, Role } from '../format.ts';
import { dialect, rules } from '../lex/dialect.ts';
import { NameField, names } from '../lex/names.ts';
import { indentOf, kind, name, outer, partner, startsLine, Tok } from '../lex/tokens.ts';
import { type Evidence, scope } from './drafts.ts';
import { binding, setRole } from './notes.ts';
import { after, isSpelled, MAX_LOOKAHEAD, statementEnd } from './shapes.ts';

export const UNREAD = -2;
/** Of the assignments that a variable may have its value from. */
export const MAX_ALTERNATIVES = 8;
const MAX_LOOP_TOKENS = 2000;

export class Local {
  readonly token: number;
  /** The tokens that can see it. Its own initial value cannot. */
  readonly visibleFrom: number;
  visibleTo: number;
  /** The local of the same name that it hides, or 0. */
  readonly hidden: number;
  evidence: Evidence | undefined;
  /** Its evidence, once that is made. */
  node = UNREAD;
  isBeingRead = false;
  isReceiver = false;
  /** It is no variable, but a nested function that hides one. */
  isDefinition = false;
  /** It is a type parameter. */
  isType = false;
  /** It has no declared type, so later assignments say more about it. */
  isLoose = false;
  assignments = 0;
  /** Its evidence says already that its type is tested. */
  isTested = false;
  /** It has a declared type, which no later assignment changes. */
  isDeclared = false;
  /** It was made by an assignment, which past `certainTo` may not have run. There the one it hides counts too. */
  isAssigned = false;
  certainTo = 0;
  /** Later assignments in loops, each with its loop's first token. From there on, what it gave may be left over. */
  carried: { from: number; local: number }[] | undefined = undefined;

  constructor(token: number, visibleFrom: number, visibleTo: number, hidden: number, evidence: Evidence | undefined) {
    this.token = token;
    this.visibleFrom = visibleFrom;
    this.visibleTo = visibleTo;
    this.hidden = hidden;
    this.evidence = evidence;
  }
}

/** Numbered from 1. */
export const locals: Local[] = [new Local(0, 0, 0, 0, undefined)];
/** The header of an `if` or a loop with no brackets: where it ends, and where its last block does. */
export const condition = { headerEnd: 0, blockEnd: 0 };

export function resetLocals(): void {
  locals.length = 1;
  condition.headerEnd = 0;
}

/** The number of the local that the name at `token` means, or 0. */
export function localAt(token: number): number {
  const head = name[token] * NameField.Count + NameField.Local;
  let number = names[head];
  if (number === 0) return 0;
  while (number !== 0 && locals[number].visibleTo < token) number = locals[number].hidden;
  names[head] = number;
  while (number !== 0 && (locals[number].visibleFrom > token || locals[number].visibleTo < token)) {
    number = locals[number].hidden;
  }
  if (locals[number].isDefinition) return 0;
  return rules.closedFunctions && isCallable(scope.kind) && locals[number].token < scope.first ? 0 : number;
}

/** From `from` to `to`, the name at `token` stands for something else. */
export function narrowLocal(token: number, from: number, to: number, evidence: Evidence | undefined): Local {
  const head = name[token] * NameField.Count + NameField.Local;
  const local = new Local(token, from, to, names[head], evidence);
  names[head] = locals.push(local) - 1;
  return local;
}

export function declareLocal(token: number, from: number, to: number, evidence: Evidence | undefined): Local {
  setRole(token, Role.Local);
  binding[token] = locals.length;
  return narrowLocal(token, from, to, evidence);
}

/** The first token of each loop around `token`, as far back as `floor`, outermost first. */
function loopsAround(token: number, floor: number): number[] {
  const words = wordsOf(dialect.language.conventions?.loopWords);
  const loops: number[] = [];
  let indent = Infinity;
  let hasWord = false;
  for (let at = token; at > floor && token - at < MAX_LOOP_TOKENS && words.length > 0; at--) {
    hasWord ||= kind[at] > Tok.End && kind[at] <= Tok.Continues && words.some((word) => isSpelled(at, word));
    if (!startsLine(at) || kind[at] === Tok.OpenBrace) continue;
    const column = indentOf(at);
    if (column >= 0 && column < indent) {
      indent = column;
      if (hasWord) loops.unshift(at);
    }
    hasWord = false;
  }
  return loops;
}

/** Where assigning declares, each assignment makes a local of its own. */
export function declareAssigned(token: number, from: number, to: number, evidence: Evidence | undefined): Local {
  const earlier: Local[] = [];
  for (
    let each = locals[localAt(token)];
    each.token > scope.first && earlier.length < MAX_ALTERNATIVES;
    each = locals[each.hidden]
  )
    earlier.push(each);
  const loops = earlier.length > 0 && evidence !== undefined ? loopsAround(token, earlier.at(-1)!.token) : [];
  for (const each of loops.length > 0 ? earlier : []) {
    const loop = loops.find((first) => first > each.token);
    if (loop !== undefined) (each.carried ??= []).push({ from: loop, local: locals.length });
  }
  const local = declareLocal(token, from, to, evidence);
  local.isAssigned = true;
  return local;
}

/** Each case of a switch is a block of its own, which ends where the next is as far indented as the first. */
function caseEnd(token: number, open: number): number {
  const indent = indentOf(open + 1);
  let next = after(token);
  for (let steps = 0; next < partner[open] && steps < MAX_LOOKAHEAD; next = after(next), steps++) {
    if (kind[next] === Tok.Reserved && startsLine(next) && indentOf(next) === indent) return next - 1;
  }
  return partner[open];
}

/** The last token that can see a variable declared at `token`. */
export function blockEndFor(token: number): number {
  if (
    token < condition.headerEnd &&
    kind[outer[token]] !== Tok.OpenParen &&
    outer[token] === outer[condition.headerEnd]
  )
    return condition.blockEnd;
  const open = outer[token];
  if (open === 0) return scope.last;
  if (rules.typeAfter && kind[open + 1] === Tok.Reserved && indentOf(open + 1) === indentOf(partner[open]))
    return caseEnd(token, open);
  if (kind[open] !== Tok.OpenParen) return partner[open];
  const next = partner[open] + 1;
  // `case .variant(let value):`
  if (rules.bareConditions && kind[next] === Tok.Colon && kind[outer[open]] === Tok.OpenBrace)
    return partner[outer[open]];
  return kind[next] === Tok.OpenBrace ? partner[next] : statementEnd(next);
}

/** The function that is defined at `token` hides any variable of its name, in the block around it. */
export function hideLocal(token: number): void {
  if (localAt(token) !== 0)
    narrowLocal(token, token, rules.indented ? scope.last : blockEndFor(token), undefined).isDefinition = true;
}
