// The pieces that all forms of claim are made of.

/** How much of the text around a place or a verb is read with it. */
export const LOOK_BACK = 240;

export const pattern = (flags: string, ...parts: string[]): RegExp => new RegExp(parts.join(''), `u${flags}`);
const { raw } = String;

export const QUOTE = '[`\'"]?';
const WORD = raw`[\p{L}_$~][\p{L}\p{N}_$]*(?:<[^<>\n]{0,60}>)?`;
export const NAME = raw`(?<![\p{L}\p{N}_$./:'-])${QUOTE}${WORD}(?:(?:::|->|[.#])${WORD})*[!?]?(?:\([^()\n]{0,80}\)(?<!:\d+\)))?${QUOTE}`;
export const NOUN = raw`(?:function|method|class|struct|type|trait|interface|enum|macro|constant|variable|field|helper)`;
export const AND = raw`(?:\s*,\s*(?:and\s+)?|\s+and\s+)(?:(?:then|finally|also)\s+)?`;

/** Words that stand where a name could, and are one only if the project defines them. */
export const PROSE = pattern(
  'i',
  raw`^(?:${NOUN}s?|it|its|this|that|these|those|they|which|who|what|and|or|but|then|also|is|are|was|be|been|both|all|each|one|no|the|an?|see|look|here|there|not|note|source|file|location|code|line|definition|implementation|defined|declared|located|found|called|used|nothing|itself|them)$`,
);
export const STARTS_SENTENCE = pattern('i', raw`(?:^|[\n.;:!?|*•-]|\b${NOUN})\s*$`);

export const looksLikeCode = (written: string): boolean => /^[`'"]|[_$.:#(<]|\p{Ll}\p{Lu}/u.test(written);
export const nameIn = (written: string): string => written.replace(/[`'"]|\(.*\)|<[^<>]*>|!(?=[`'"(]|$)/g, '');
export const textBefore = (text: string, at: number): string => text.slice(Math.max(at - LOOK_BACK, 0), at);
