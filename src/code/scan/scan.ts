// A file's bytes into its facts. The same path and bytes always give the same facts.
import { encode, type Scanned } from './encode.ts';
import { resetNodes } from './evidence/nodes.ts';
import { fileKey, moduleKey } from './keys.ts';
import { languageOf } from '../languages/choose.ts';
import { LANGUAGES } from '../languages/index.ts';
import { isTranslationPath } from '../languages/translations.ts';
import { useLanguage } from './lex/dialect.ts';
import { takeApart } from './lex/embedded.ts';
import { lex } from './lex/lexer.ts';
import { nameText } from './lex/names.ts';
import { readMentions } from './mentions/mentions.ts';
import { drafts } from './read/drafts.ts';
import { loadSource } from './lex/tokens.ts';
import { markTests } from './read/tests.ts';
import { walk } from './read/walk.ts';
import { spellingKeys } from './spellings.ts';
import { countTerms } from './terms.ts';

export type { Scanned };
export { SCANNER_VERSION } from './format.ts';

const NO_BYTES = new Uint8Array(0);

/** A file's name without its endings, and its folder's: the last part of any path by which it is imported. */
function moduleNames(path: string): [stem: string, folder: string] {
  const parts = path.split('/');
  return [parts.at(-1)!.replace(/(?<=.)\..*$/, ''), parts.at(-2) ?? ''];
}

/**
 * `source` is UTF-8 with no byte order mark. The result is overwritten by the next call.
 * A `detailed` scan also lists each use of a local, which the index has no room for.
 */
export function scanFile(path: string, source: Uint8Array, detailed = false): Scanned {
  const language = languageOf(path, source);
  useLanguage(language);
  const template = takeApart(path, language, source);
  loadSource(language.prose ? NO_BYTES : (template?.code ?? source));
  lex();
  template?.nameSpelledTokens();
  resetNodes();
  walk(detailed);
  markTests(language);
  readMentions(path, language, source, template);
  countTerms(Buffer.from(source.buffer, source.byteOffset, source.length), isTranslationPath(path));
  const packageEnd = drafts[0].name === 0 ? [] : nameText(drafts[0].name).split('/').slice(-1);
  const importedAs = language.prose ? [] : [...new Set([...moduleNames(path), ...packageEnd])];
  const fileName = path.slice(path.lastIndexOf('/') + 1);
  const fileNames = fileName.endsWith('proj') ? [fileName.replace(/^.*\./, '*.')] : [fileName];
  return encode(LANGUAGES.indexOf(language), [
    ...importedAs.map(moduleKey),
    ...fileNames.map(fileKey),
    ...spellingKeys(language, source),
  ]);
}
