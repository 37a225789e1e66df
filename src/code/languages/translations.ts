// Files that hold a program's messages under keys, one file or folder for each human language.

const TRANSLATION_PATH =
  /\.(?:pot?|ftl|resx|arb|xlf|xliff|strings)$|(?:^|\/)(?:messages(?:_\w+)?\.properties|strings\.xml)$|(?:^|\/)(?:locales?|lang(?:uage)?s?|i18n|l10n|translations?|localization|_locales)\/.*\.(?:json|ya?ml|toml|ini|properties|php|xml|xaml)$|(?:^|\/)(?:messages|i18n|locales?|lang|translations?|strings)\/[a-z]{2}(?:[_-]\w+)?\.(?:json|[jt]s)$/i;

export const isTranslationPath = (path: string): boolean => TRANSLATION_PATH.test(path);

/** `key: `, `"key": `, `'key' => ` or `key=`, with its indentation. */
const ENTRY = /^(\s*)(?:(["'])(.*?)\2|([\w.-]+))\s*(?::|=>?)/;
const XML_ENTRY = /<(?:data|string|plurals|trans-unit|unit|\w+:String)\b[^>]*\b(?:name|id|x:Key)="/;
const XML_KEYS = [/\b(?:resname|name|x:Key)="([^"]+)"/, /\bid="([^"]+)"/, /<source>\s*([^<]*[^<\s])/];
const GETTEXT_ENTRY = /^msgid ".*"/;
const LANGUAGE_CODE = /^[a-z]{2}(?:[_-]\w+)?$/;
const PLURAL_ENDING = /[._](?:zero|one|two|few|many|other|plural|message)$/;

/** The keys that a nested entry lies under, outermost first, and its own. */
function nestedKeyAt(path: string, lines: readonly string[], line: number): string[] {
  const parts: string[] = [];
  for (let at = line - 1, depth = Infinity; at >= 0 && depth > 0; at--) {
    const entry = ENTRY.exec(lines[at]);
    if (!entry || entry[1].length >= depth) continue;
    depth = entry[1].length;
    parts.unshift(entry[3] ?? entry[4]);
  }
  const isLanguage = LANGUAGE_CODE.test(parts[0]) && (/\.ya?ml$/.test(path) || path.includes(`${parts[0]}.`));
  return parts.length > 1 && isLanguage ? parts.slice(1) : parts;
}

/** gettext shows no entry that is commented out, and no translation that is marked as a guess. `at` counts from 0. */
export function isShown(path: string, lines: readonly string[], at: number): boolean {
  if (!/\.pot?$/.test(path)) return true;
  let first = at;
  while (first > 0 && lines[first - 1].trim() !== '') first--;
  const entry = lines.slice(first, at + 1).join('\n');
  return !lines[at].startsWith('#') && !/^#,.*\bfuzzy\b[^]*^msgstr/m.test(entry);
}

/** How code may spell the key of the message on a line, the fullest way first. */
export function keysOfTranslation(path: string, lines: readonly string[], line: number): string[] {
  const lastAbove = (pattern: RegExp): number => lines.findLastIndex((text, at) => at < line && pattern.test(text));
  if (/\.pot?$/.test(path)) {
    // The key is the original message, of which a line will do.
    const first = lastAbove(GETTEXT_ENTRY);
    const quoted = first < 0 ? [] : lines.slice(first, first + 2).map((text) => /"(.+)"/.exec(text)?.[1] ?? '');
    return quoted.filter(Boolean).slice(0, 1);
  }
  if (/\.(?:xml|resx|xlf|xliff|xaml)$/.test(path)) {
    // An XLIFF's id is often a hash, and code has the original message instead.
    const first = lastAbove(XML_ENTRY);
    const entry = first < 0 ? '' : lines.slice(first, line).join(' ');
    return [...new Set(XML_KEYS.flatMap((pattern) => pattern.exec(entry)?.[1] ?? []))];
  }
  const parts = nestedKeyAt(path, lines, line);
  const ends = parts
    .map((_, at) => parts.slice(at).join('.'))
    .filter((key) => !PLURAL_ENDING.test(`.${key}`) || key.includes('.'));
  // Laravel puts the file's name in front.
  const file = /([^/]+)\.php$/.exec(path)?.[1];
  const keys = file !== undefined && ends.length > 0 ? [`${file}.${ends[0]}`, ...ends] : ends;
  return [...new Set(keys.flatMap((key) => [key, key.replace(PLURAL_ENDING, '')]))].filter(Boolean);
}
