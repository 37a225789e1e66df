// Names outside code: in strings, settings, templates and comments for tools. They are read after the walk, from all
// that the lexer passed over, and become occurrences with the role `Mention`.
import type { Language } from '../../languages/language.ts';
import { INDENTED, NOTATIONS, STATEMENTS } from '../../languages/notations.ts';
import { textKindOf } from '../../languages/texts.ts';
import { isTranslationPath } from '../../languages/translations.ts';
import type { CodeCopy } from '../lex/code-copy.ts';
import { lexed, loadSource, source } from '../lex/tokens.ts';
import { notationsIn, readExpressions } from './expressions.ts';
import { hasTags, readMarkup } from './markup.ts';
import { readPastes, searchLines } from './pieces.ts';
import { linkMentions, resetMentions } from './record.ts';
import { readStrings } from './strings.ts';
import { ASSEMBLY, MACROS, readAllAs, readSettings, readUnknownCode, UNKNOWN_MARKUP } from './texts.ts';
import { LOOKUP, readWords } from './words.ts';

/** Mail is often written as a template in a file of this kind. */
const MAY_BE_TEMPLATE = /(?:^|\/)(?:templates?|views)\/.*\.(?:txt|text|md|svg|csv)$/i;

function readTemplate(copy: CodeCopy, { page, template }: Language): void {
  if (template?.reader === 'notebook') return;
  copy.restoreText();
  const { text, whole } = copy;
  const isMarkup = readMarkup({
    from: 0,
    text,
    whole,
    hasReadScripts: page !== undefined,
    components: template?.components,
  });
  // It makes something other than a page: settings, a mail, or code.
  if (!isMarkup && !template?.isProse)
    for (const { index, 0: line } of text.matchAll(/\S(?:.*\S)?/g)) readUnknownCode(index, index + line.length);
}

function readPlainText(path: string, bytes: Uint8Array): void {
  const kind = textKindOf(path, bytes);
  if (kind === 'document' && !MAY_BE_TEMPLATE.test(path)) return;
  loadSource(bytes);
  if (kind === 'assembly' || kind === 'macros') return readAllAs(kind === 'macros' ? MACROS : ASSEMBLY, 0, lexed.size);
  if (kind === 'settings' && !path.endsWith('.xml')) return readSettings(0, lexed.size);
  const text = source.toString('latin1', 0, lexed.size);
  if (kind === 'settings') {
    readExpressions({ from: 0, text }, text, notationsIn(text, [STATEMENTS]));
    return readSettings(0, lexed.size);
  }
  if (kind === 'unknown' && hasTags(text)) {
    readMarkup({ from: 0, text, whole: text });
    return readAllAs(UNKNOWN_MARKUP, 0, lexed.size);
  }
  readExpressions(
    { from: 0, text },
    text,
    notationsIn(text, kind === 'unknown' ? [...NOTATIONS, INDENTED] : NOTATIONS),
  );
  if (kind === 'unknown') readUnknownCode(0, lexed.size);
  else if (kind === 'structured') readSettings(0, lexed.size);
}

/** `bytes` is the whole file, of which the lexer may have seen only the code. */
export function readMentions(path: string, language: Language, bytes: Uint8Array, copy?: CodeCopy): void {
  resetMentions();
  if (language.prose) readPlainText(path, bytes);
  else {
    const { toolComments = [], pastes } = language.strings ?? {};
    if (!isTranslationPath(path)) readStrings();
    for (const search of toolComments) searchLines(search, (from, to) => readWords(from, to, LOOKUP));
    if (pastes !== undefined) readPastes(pastes);
    if (copy !== undefined) readTemplate(copy, language);
  }
  linkMentions();
}
