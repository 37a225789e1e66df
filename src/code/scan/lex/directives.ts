// Preprocessor lines. Each is a bracket of its own, so that code around it reads as if it were not there.
import { abandonDownTo, closeRegion, openBracket } from './brackets.ts';
import type { LexHole } from './forms.ts';
import { lexed, name, partner, pushToken, source, Tok } from './tokens.ts';

const NEWLINE = 10;
const SPACE = 32;

/** Kept in the `name` of the directive's opener. */
export const enum Directive {
  Other,
  Define,
  Include,
  If,
  Else,
  EndIf,
  /** Free text, in which a quote opens nothing. */
  Message,
}

// prettier-ignore
const DIRECTIVES: [Buffer, Directive][] = Object.entries({
  define: Directive.Define, include: Directive.Include, import: Directive.Include, if: Directive.If, el: Directive.Else,
  endif: Directive.EndIf, error: Directive.Message, warning: Directive.Message, region: Directive.Message,
}).map(([prefix, directive]) => [Buffer.from(prefix), directive]);

/** The innermost open bracket at each `#if` that has not ended. */
const branchPoints: number[] = [];

export function resetDirectives(): void {
  branchPoints.length = 0;
}

function directiveAt(at: number): Directive {
  for (const [prefix, directive] of DIRECTIVES) {
    let same = 0;
    while (same < prefix.length && source[at + same] === prefix[same]) same++;
    if (same === prefix.length) return directive;
  }
  return Directive.Other;
}

/** Each branch may open or close the same bracket, so each starts from where the first did. */
function followBranch(directive: Directive): void {
  if (directive === Directive.If) branchPoints.push(lexed.open);
  else if (directive === Directive.EndIf) branchPoints.pop();
  else if (directive === Directive.Else && branchPoints.length > 0) {
    abandonDownTo(branchPoints.at(-1)!);
    lexed.open = branchPoints.at(-1)!;
  }
}

function pastSpaces(from: number): number {
  let at = from;
  while (source[at] === SPACE || source[at] === 9) at++;
  return at;
}

/** Reads the directive whose `#` is at `from`, and returns the offset of its line's end. */
export function readDirective(from: number, lexHole: LexHole): number {
  let at = pastSpaces(from + 1);
  const directive = directiveAt(at);
  followBranch(directive);
  while (source[at] >= 0x61 && source[at] <= 0x7a) at++;
  const opener = openBracket(Tok.OpenDirective, from);
  if (directive === Directive.Include || directive === Directive.Message) {
    const text = pushToken(Tok.String, (at = pastSpaces(at)));
    while (at < lexed.size && source[at] !== NEWLINE && !(source[at] === 0x2f && source[at + 1] === 0x2a)) at++;
    partner[text] = at;
  }
  at = lexHole(at, NEWLINE, true);
  closeRegion(opener, at);
  name[opener] = directive;
  return at;
}
