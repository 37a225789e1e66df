// Files that hold a program's messages under keys, one file or folder for each human language.

const TRANSLATION_PATH =
  /\.(?:pot?|ftl|resx|arb|xlf|xliff|strings)$|(?:^|\/)(?:messages(?:_\w+)?\.properties|strings\.xml)$|(?:^|\/)(?:locales?|lang(?:uage)?s?|i18n|l10n|translations?|localization|_locales)\/.*\.(?:json|ya?ml|toml|ini|properties|php|xml)$|(?:^|\/)(?:messages|i18n|locales?|lang)\/[a-z]{2}(?:[_-]\w+)?\.(?:json|[jt]s)$/i;

export const isTranslationPath = (path: string): boolean => TRANSLATION_PATH.test(path);
