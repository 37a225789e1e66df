// A file's bytes into its facts. The same path and bytes always give the same facts.
import { encode, type Scanned } from './encode.ts';
import { resetNodes } from './evidence/nodes.ts';
import { fileKeys } from './file-keys.ts';
import { countFileTerms } from './file-terms.ts';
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

export type { Scanned };
export { SCANNER_VERSION } from './format.ts';

const NO_BYTES = new Uint8Array(0);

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
  const bytes = Buffer.from(source.buffer, source.byteOffset, source.length);
  countFileTerms(bytes, template === undefined, isTranslationPath(path));
  const packageName = drafts[0].name === 0 ? undefined : nameText(drafts[0].name);
  const keys = [...fileKeys(path, language, source, packageName), ...spellingKeys(language, source)];
  return encode(LANGUAGES.indexOf(language), keys);
}
