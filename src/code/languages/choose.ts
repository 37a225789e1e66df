// Which row a file is read by.
import { type Language, wordsOf } from './language.ts';
import { guessLanguage } from './guess.ts';
import { LANGUAGES } from './index.ts';
import { PLAIN_TEXT } from './texts.ts';

const NEWLINE = 10;
const CLAIM_BYTES = 4096;

function tableOf(list: (language: Language) => string | undefined): Map<string, Language> {
  return new Map(LANGUAGES.flatMap((language) => wordsOf(list(language)).map((word) => [word, language])));
}

const byExtension = tableOf((language) => language.extensions);
const byFileName = tableOf((language) => language.fileNames);
const byInterpreter = tableOf((language) => language.interpreters);
const claimants = tableOf((language) => language.claims?.extension);

function languageOfScript(source: Uint8Array): Language | undefined {
  if (source[0] !== 0x23 || source[1] !== 0x21) return undefined;
  const firstLine = Buffer.from(source.subarray(0, 128)).toString('latin1').split('\n')[0];
  return firstLine
    .match(/[a-z]+(?=[\d.]*(?:\s|$))/gi)
    ?.map((word) => byInterpreter.get(word))
    .find(Boolean);
}

function isClaimed(source: Uint8Array, { claims }: Language): boolean {
  const start = Buffer.from(source.buffer, source.byteOffset, Math.min(source.length, CLAIM_BYTES));
  return wordsOf(claims!.words).some((word) => {
    const at = start.indexOf(`${word} `);
    return at === 0 || start[at - 1] === NEWLINE;
  });
}

function notebookLanguage(source: Uint8Array): Language {
  const text = Buffer.from(source.buffer, source.byteOffset, source.length).toString('latin1');
  return LANGUAGES.find(({ template }) => template?.reader === 'notebook' && (template.kernel?.test(text) ?? true))!;
}

export function languageOf(path: string, source: Uint8Array): Language {
  const fileName = path.slice(path.lastIndexOf('/') + 1);
  const extension = fileName.includes('.') ? fileName.slice(fileName.lastIndexOf('.') + 1).toLowerCase() : '';
  const claimant = claimants.get(extension);
  if (claimant !== undefined && isClaimed(source, claimant)) return claimant;
  const lastTwo = fileName.slice(fileName.lastIndexOf('.', fileName.length - extension.length - 2) + 1).toLowerCase();
  const named =
    byFileName.get(fileName) ?? byExtension.get(lastTwo.includes('.') ? lastTwo : '') ?? byExtension.get(extension);
  if (named?.template?.reader === 'notebook') return notebookLanguage(source);
  return named ?? languageOfScript(source) ?? guessLanguage(source) ?? PLAIN_TEXT;
}
