// What a file's name says of the secrets in it. Letter case never counts: `README.MD` is a document too.
import { languageOf } from '../languages/choose.ts';
import { PLAIN_TEXT, textKindOf } from '../languages/texts.ts';
import { isTranslationPath } from '../languages/translations.ts';
import type { Sort } from './values.ts';

/** `name` and `endings` are patterns for a whole file name and for what follows its last dot. */
function named({ endings, name }: { endings?: string; name?: string }, after = ''): (path: string) => boolean {
  const ways = [endings && String.raw`\.(?:${endings})`, name && `(?:^|/)(?:${name})`];
  const pattern = new RegExp(`(?:${ways.filter(Boolean).join('|')})${after}$`, 'i');
  return (path) => pattern.test(path);
}

const AS_MODEL = String.raw`(?:\.(?:example|sample|template|dist|defaults?|j2|erb|tm?pl|in|bak|local|dev|prod|test|docker))?`;
const MODEL_ENDING = new RegExp(`${AS_MODEL}$`, 'i');
const NO_BYTES = new Uint8Array(0);

const isVault = named({
  name: String.raw`\.?(?:secrets?|credentials|api[_-]?keys)(?:[._-][\w-]+)*\.(?:ya?ml|json|toml|ini|properties|tfvars|conf)`,
});

const isSettings = named(
  {
    endings: String.raw`ya?ml|json[c5]?|toml|ini|config|xcconfig|properties|xml|plist|tfvars|service|http|rest|ldif|tfstate\.backup`,
    name: String.raw`(?:\.env|Dockerfile|\.?credentials$|\.?secrets$|\.\w*(?:cfg|config)$)[^/]*|[^/]*\benv(?:[.-](?:example|sample|template|dist))?`,
  },
  AS_MODEL,
);

/** Settings whose lines may be a word and its arguments, with no sign between them. */
export const holdsDirectives = named(
  {
    endings: 'acl|conf|cfg|cnf|ovpn|caddy|caddyfile|nginx|vcl|vhost|secrets',
    name: String.raw`(?:Caddy|Core)file(?:[._-][\w-]+)?|\.htaccess|\.?\w*(?:mail|smtp|mutt|tor|monit)rc|sshd?_config|sasl_passwd|pgpass\w*|userlist\.txt|(?:ch|p)ap-secrets|sites-(?:available|enabled)/[^/]+`,
  },
  AS_MODEL,
);

/** Commands take secrets as bare words, and under no name. */
const isScript = named({
  endings: String.raw`\w*sh|(?:p|pg|my)?sql|dump|ps1|bat|cmd|mk|tf|hcl|log`,
  name: String.raw`(?:GNU)?Makefile|Justfile|Procfile|hosts|inventory|crontab|\.\w*shrc|\.\w*profile`,
});

/** A file that is one value, as Docker and Kubernetes mount them. */
export const isOneValue = named(
  { name: String.raw`\.?secrets/[\w-]+|\.?(?:[\w-]*[_-])?(?:password|pass|secret|token|api_?key)` },
  String.raw`(?:\.txt)?`,
);

/** Documents and tables, whose values need no quotes. */
export const isNotes = named({ endings: 'mdx?|markdown|txt|org|feature|[ct]sv' });
const isManual = named({ endings: 'rst|adoc|textile|rdoc|pod', name: 'README|INSTALL' });
/** Their names are those of packages or messages, and their random texts are hashes. */
export const holdsOnlyHashes = named({
  endings: 'lock|sum|svg|pot?',
  name: String.raw`[\w.-]*[.-]lock\.(?:json|ya?ml)`,
});
export const isDelimited = named({ endings: '[ct]sv' });

const isOrdinaryCode = named({ endings: '[ch]|cpp|cs|go|java|[jt]sx|kt|py|rb|rs|swift' });

const [DOUBLE_QUOTE, ALL_QUOTES] = ['"', '"\'`'].map((quotes) => Buffer.from(quotes));
const hasOnlyDoubleQuotes = named({ endings: '[ch]|cc|[ch]pp|cs|java|kt|rs|swift|dtsi?|s' });
export const quotesOf = (path: string): Buffer => (hasOnlyDoubleQuotes(path) ? DOUBLE_QUOTE : ALL_QUOTES);

/** Nothing says that a word without quotes is a variable there. */
function isOfUnknownKind(path: string): boolean {
  return [path, path.replace(MODEL_ENDING, '')].every(
    (name) => languageOf(name, NO_BYTES) === PLAIN_TEXT && textKindOf(name) === 'unknown',
  );
}

export function sortOf(path: string): Sort {
  // Most files are spared the other tests.
  if (isOrdinaryCode(path)) return 'code';
  if (isVault(path)) return 'vault';
  if (isTranslationPath(path)) return 'translation';
  if (isSettings(path) || holdsDirectives(path)) return 'settings';
  if (isScript(path) || isOneValue(path)) return 'script';
  return isNotes(path) || isManual(path) || isOfUnknownKind(path) ? 'document' : 'code';
}
