// `A calls B`, `B is called by A`, and their denials.
import type { CallClaim, Found, Vocabulary } from './claim.ts';
import {
  AND,
  LOOK_BACK,
  looksLikeCode,
  NAME,
  nameIn,
  NOUN,
  pattern,
  PROSE,
  STARTS_SENTENCE,
  textBefore,
} from './grammar.ts';

const { raw } = String;

const CITED = raw`(?:\s+${NOUN})?(?:\s*\([^()\n]{1,200}\))?`;
const CALL_VERB =
  /\s(?:(?:also|then|directly|only)\s+)?(?:(?<never>(?:never|no longer)\s+)?(?:calls|invokes)|(?<doesNot>does(?: not|n['’]t)\s+)(?:call|invoke)|is\s+(?<isNot>(?:not|never|no longer)\s+)?(?<passive>called|invoked)\s+(?:by|from))\s+/g;
const LEFT_NAME = pattern('', raw`(?<name>${NAME})${CITED}\s*$`);
const RIGHT_NAME = pattern('y', raw`(?:the\s+)?(?:${NOUN}\s+)?(?<name>${NAME})(?![/:]\w)${CITED}(?<more>${AND})?`);
const ENDS_SENTENCE = /^\s*(?:$|[\n.;])/;

export function* callClaims(text: string, words: Vocabulary): Generator<Found<CallClaim>> {
  const isName = (written: string, standsAlone: boolean): boolean =>
    !words.isSourceName(nameIn(written)) &&
    (looksLikeCode(written) ||
      (PROSE.test(written) ? standsAlone && words.isDefined(written) : standsAlone || words.isDefined(written)));
  for (const verb of text.matchAll(CALL_VERB)) {
    const lead = textBefore(text, verb.index);
    const left = LEFT_NAME.exec(lead);
    if (left === null) continue;
    const { never, doesNot, isNot, passive } = verb.groups!;
    const startsSentence = STARTS_SENTENCE.test(lead.slice(0, left.index));
    for (let at = verb.index + verb[0].length, isFirst = true; ; isFirst = false) {
      RIGHT_NAME.lastIndex = at;
      const right = RIGHT_NAME.exec(text);
      if (right === null) break;
      at = RIGHT_NAME.lastIndex;
      const rest = text.slice(at, at + LOOK_BACK);
      const { name: written, more } = right.groups!;
      // In `A calls B, and C returns`, C starts a clause of its own.
      if (!isFirst && more === undefined && /^ (?!to\b|at\b|in\b|with\b|before\b|after\b)\p{L}/u.test(rest)) break;
      const isWholeSentence = isFirst && startsSentence && ENDS_SENTENCE.test(rest);
      if (!isName(left.groups!.name, isWholeSentence) || !isName(written, isWholeSentence)) break;
      const names = [nameIn(left.groups!.name), nameIn(written)];
      const [caller, callee] = passive ? names.reverse() : names;
      const isDenied = Boolean(never ?? doesNot ?? isNot) || undefined;
      yield { at: verb.index, claim: { kind: 'call', caller, callee, isDenied } };
      if (more === undefined) break;
    }
  }
}
