// Two ways to disguise a corpus: other file endings, and other names.
import { LANGUAGES, sitesOf } from './scanner.mjs';

export const renamed = (path) => `${path.replace(/\.(?=[^./]*$)/, '_')}.qqq`;

const LETTERS = 'abcdefghijklmnopqrstuvwxyz';
const SHUFFLED = 'qwjzkxvbnmhgfdcrtypslaoeui';
/** Words of the preprocessor and of markup, which the lexer knows for all rows. */
const LEXER_WORDS = `define include import ifdef ifndef elif else endif error warning region script style type module
  text application javascript babel jsx`;

/** Every word that a row mentions belongs to a language or its library, and is no project's own name. */
const rowText = JSON.stringify(LANGUAGES, (_, value) => (value instanceof RegExp ? value.source : value));
const KEPT = new Set(`${LEXER_WORDS} ${rowText.replaceAll('\\n', ' ')}`.toLowerCase().match(/\w+/g));

const ciphered = (word) =>
  word.replace(/[a-z]/gi, (letter) => {
    const other = SHUFFLED[LETTERS.indexOf(letter.toLowerCase())];
    return letter < 'a' ? other.toUpperCase() : other;
  });

/** Each word of three letters or more becomes another with the same pattern of capitals, one to one. */
export function scrambled(text) {
  return text.replace(/(?<!\w)[A-Za-z_]\w{2,}/g, (word) => {
    if (KEPT.has(word.toLowerCase())) return word;
    let other = ciphered(word);
    while (KEPT.has(other.toLowerCase())) other = ciphered(other);
    return other;
  });
}

const sitesIn = ({ definitions, calls }, spell = (name) => name) => [
  ...definitions.map(({ line, kindName, name }) => `${line} ${kindName} ${spell(name)}`),
  ...calls.map(({ line, name }) => `${line} call ${spell(name)}`),
];

/** The share of definitions and calls that map one to one. */
export function shareUnchangedByScrambling(files) {
  let [same, all] = [0, 0];
  for (const file of files) {
    const before = new Set(sitesIn(file, scrambled));
    const after = new Set(sitesIn(sitesOf(file.path, Buffer.from(scrambled(file.text)))));
    same += [...before].filter((site) => after.has(site)).length;
    all += new Set([...before, ...after]).size;
  }
  return same / all;
}
