/** Code blocks, quoted lines, code spans and quotations, which are somebody's exact words. */
const EXACT =
  /^[ \t]*(`{3,}|~{3,})[^]*?(?:^[ \t]*\1[`~]*[ \t]*$|(?![^]))|^(?: {4}|\t|>|\$ ).*|^.*[;{}]$|(`+)[^\n]*?\2|"[^"\n]*"|“[^”\n]*”|(?<!\w)'[^'\n]*'(?!\w)/gm;

/** Sentences that say nothing, unless they answer a question. */
const PLEASANTRIES = [
  '(?:great|good|excellent) (?:question|point|catch)',
  'sure|certainly|of course|absolutely|okay|ok|alright|all right|great|perfect|excellent|hmm+',
  "i(?:'d| would|'m| am) (?:be )?(?:happy|glad) to help(?: you)?(?: with (?:that|this))?",
  '(?:i )?hope (?:this|that) helps',
  "let(?: me|'s) (?:think|see)(?: (?:about|through) (?:this|that|it))?(?: (?:carefully|step by step|for a moment))*",
  '(?:please )?let me know if you have any (?:other |more |further )?questions',
];
/** Words that only clear the throat at the start of a sentence. */
const OPENERS = [
  '(?:sure|certainly|of course|okay|ok|alright|well|so|hmm+|basically|essentially|actually|honestly|obviously),',
  "(?:it is|it's) (?:important|worth|interesting) (?:to note|noting|mentioning|to mention) that",
  'it should be noted that|(?:please )?note that|as you can see,|as a matter of fact,|needless to say,',
];
/** The speaker's account of their own steps. Hedges such as "I think" stay, since they tell how sure a claim is. */
const NARRATION = [
  "(?:now,? |so )?(?:let me|let's|i(?:'ll| will|'m going to| am going to))(?: now)?(?: go ahead and)?(?! not| never| know| be\\b| have\\b)",
  'i (?:can )?(?:see|notice) that|it turns out that',
];
const SHORTER: Record<string, string> = {
  'in order to': 'to',
  'due to the fact that': 'because',
  'in spite of the fact that': 'although',
  'in the event that': 'if',
  'at this point in time': 'now',
  'for the purpose of': 'for',
  'with regard to': 'about',
  'has the ability to': 'can',
  'take a look at': 'look at',
  'go ahead and ': '',
};
const INTENSIFIER =
  /(?<=[a-z] )(?<!(?:\bnot|n['’]t|\bno|\bnever) )(?:basically|essentially|actually|really|simply|obviously|literally) (?=[a-z])/g;

const SENTENCE_START = String.raw`(?<=^|[.!?] {1,2})`;
const anyOf = (phrases: string[]) => `(?:${phrases.join('|').replaceAll("'", "['’]")})`;
const EMPTY_SENTENCE = new RegExp(`${SENTENCE_START}(?<!\\?\\s+)${anyOf(PLEASANTRIES)}[.!]+(?: +|$)`, 'gim');
const WORDY = new RegExp(`(?<!\\S)(?:${Object.keys(SHORTER).join('|')})(?:(?<= )|(?= ))`, 'gi');

function dropOpeners(text: string, phrases: string[]): string {
  const opener = new RegExp(`${SENTENCE_START}(?:${anyOf(phrases)} )+`, 'gim');
  // What comes first now keeps its case: it may be the name of something.
  return text.replace(opener, '');
}

function shorten(phrase: string): string {
  const shorter = SHORTER[phrase.toLowerCase()];
  return /^[A-Z]/.test(phrase) ? shorter.replace(/^./, (first) => first.toUpperCase()) : shorter;
}

/** Strips filler from prose. It removes only fixed phrases, so code, paths, numbers and negations stay as they are. */
export function stripFiller(text: string, { gentle = false } = {}): string {
  if (text.includes('\0')) return text;
  const exact: string[] = [];
  let prose = text.replace(EXACT, (span) => `\0${exact.push(span) - 1}\0`);
  prose = dropOpeners(prose.replace(EMPTY_SENTENCE, ''), OPENERS).replace(EMPTY_SENTENCE, '').replace(WORDY, shorten);
  if (!gentle) prose = dropOpeners(prose, [...OPENERS, ...NARRATION]).replace(INTENSIFIER, '');
  prose = prose.replace(/(?<=[.!?]) $/gm, '').replace(/\n{3,}/g, '\n\n');
  return prose.trim() === '' ? text : prose.replace(/\0(\d+)\0/g, (_, index) => exact[index]);
}
