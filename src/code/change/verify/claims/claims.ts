// Reads the claims about code out of prose or Markdown.
import { callClaims } from './calls.ts';
import type { Claim, Vocabulary } from './claim.ts';
import { withoutMarkup, withRowsSpeltOut } from './markup.ts';
import { placeClaims } from './places.ts';

/** In the order of the text, each once. */
export function claimsIn(markdown: string, words: Vocabulary): Claim[] {
  const text = withRowsSpeltOut(withoutMarkup(markdown), words);
  const found = [...placeClaims(text, words), ...callClaims(text, words)].sort((a, b) => a.at - b.at);
  return [...new Map(found.map(({ claim }) => [JSON.stringify(claim), claim])).values()];
}
