// The secrets that give themselves away, by the name that they stand under or by their shape. This finds them within
// a command line or an address, and for masking. What may be committed is decided the other way round: see harmless.ts.
import { Look, lookOf } from '../../base/randomness.ts';

export const MASK = '***';

const SECRET_WORD =
  /(?:^|_)(?:(?:api|access|secret|private)?keys?|pat|pin|(?:pg|db)?pass|pw|pwd|auth|authorization|bearer|cookie|session|dsn|sig|signature|jwt)(?:_|$)|token(?!s|iz)|secret|passw|passphrase|passcode|credential/;
const NAMES_SOMETHING_ELSE =
  /_(?:file|path|dir|url|uri|host|name|type|mode|method|limit|env|var|id|user|username|scopes?|header|port|timeout|ttl|seconds|ms)$|^(?:no_|pwd$)/;
export const KNOWN_TOKEN =
  /(?<![\w-])(?:(?:[spr]k[-_]|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|hf_|npm_(?!config)|lin_api_|ntn_|sntry[su]_|AIza|whsec_|shp(?:at|ss|ca)_|GOCSPX-|gsk_|xai-|xapp-|do[opr]_v1_|glrt-|dckr_pat_|pypi-Ag|hvs\.|SG\.[\w-]{12,}\.)[\w-]{12,}|A[KS]IA[A-Z\d]{16}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)/g;
const URL_LOGIN = /(:\/\/([^\s/@:]*:)?)([^\s/]+)(?=@)/g;
const AUTH_SCHEME = /((?:\bBearer|(?<=^|: ?)(?:Basic|Token)) +)([^\s"']+)/gi;
const NAME_AND_SIGN = /(?<![\w-]|\$\{)([\w-]+)(?:"?(?:=|: ?)"?|(?<=--[\w-]+) +(?=[^\s-]))/g;
const VALUE = /(?!Bearer |Basic |Token |\*\*\*)[^\s&;"']+/iy;
/** A placeholder, or else a word that is no part of a path or host, no name of a value and no scheme like `Bearer`. */
const WORD_BESIDE_PLACEHOLDER =
  /\$\{(?:\$\{[^{}]*\}|[^}])*\}|(?<=^|[\s:;,&=}"'])([^\s$:;,&="'/\\.@]{7,})(?=$|[;,&"'@:]|\$\{)/g;
const LONG_WORD = /(?<=[/=])[\w-]{24,}(?=[/?&]|$)/g;

/** `apiKey`, `--api-key` and `API_KEY` as `api_key`. */
export function wordsOf(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .replace(/[^a-z\d]+/gi, '_')
    .replace(/^_/, '')
    .toLowerCase();
}

export function isSecretName(name: string): boolean {
  const words = wordsOf(name);
  return SECRET_WORD.test(words) && !NAMES_SOMETHING_ELSE.test(words);
}

export function looksLikePath(value: string): boolean {
  const isEncoded = /^(?:[A-Za-z\d+/]{32,}=*|\\{1,2}x[\da-f]{8,})$/.test(value);
  return /^(?:[~.]{0,2}[/\\]|[A-Za-z]:[/\\])/.test(value) && !isEncoded;
}

/** Long, with both cases and more than words: as a key is, and a name, a hash or a version is not. */
const looksLikeKey = (value: string): boolean =>
  /^(?!-)(?=.*[A-Z])(?=.*[a-z])[\w+/-]{24,}=*$/.test(value) && (/\d\D*\d/.test(value) || lookOf(value) === Look.Random);

function couldBeSecret(value: string): boolean {
  return (
    !/^(?:|true|false|yes|no|none|\d{1,3})$/i.test(value) &&
    value !== MASK &&
    !value.includes('${') &&
    !looksLikePath(value)
  );
}

/** Gives the text to put in a secret's place. `name` is what the secret was filed under. */
export type SecretReplacer = (secret: string, name: string) => string;

/** Replaces the values in `?api_key=…`, `--token=…`, `"password": "…"` and the like. */
function replaceNamedValues(text: string, replace: SecretReplacer): string {
  let [done, from] = ['', 0];
  for (const { 0: sign, 1: name, index } of text.matchAll(NAME_AND_SIGN)) {
    if (index < from || !isSecretName(name)) continue;
    VALUE.lastIndex = index + sign.length;
    const value = VALUE.exec(text)?.[0] ?? '';
    done += text.slice(from, index) + sign + replace(value, name);
    from = index + sign.length + value.length;
  }
  return done + text.slice(from);
}

/** Replaces what may be a secret in `${USER}:hunter2`. A value with no placeholder stays as it is. */
function replaceBesidePlaceholders(value: string, replace: (word: string) => string): string {
  return value.includes('${')
    ? value.replace(WORD_BESIDE_PLACEHOLDER, (all, word) => (word ? replace(word) : all))
    : value;
}

/** Replaces each literal secret in one value, which stands under `name`: a variable, a header or a flag. */
export function replaceInValue(value: string, name: string, replace: SecretReplacer): string {
  const swap = (secret: string, under: string) => (couldBeSecret(secret) ? replace(secret, under || 'token') : secret);
  const isHexKey = /^\w/.test(name) && /^[a-f\d]{32,}$/i.test(value); // As an argument it is more likely a commit.
  const isWebhook = /webhook/i.test(name) && /^https?:\/\//.test(value); // Whoever knows its address may post.
  const isNamedSecret = isWebhook || (isSecretName(name) && !/^(?:Bearer|Basic|Token) /i.test(value));
  if ((isNamedSecret || isHexKey || looksLikeKey(value)) && couldBeSecret(value)) return swap(value, name);
  const withoutLogins = replaceBesidePlaceholders(value, (word) =>
    isNamedSecret || looksLikeKey(word) ? swap(word, name) : word,
  )
    .replace(/(\$\{(\w+):-)([^${}]+)/g, (_, before, key, text) => before + replaceInValue(text, key, replace))
    .replace(URL_LOGIN, (all, before, user, login) =>
      user || login.length >= 16 ? before + swap(login, 'password') : all,
    )
    .replace(AUTH_SCHEME, (_, scheme, token) => scheme + swap(token, 'token'));
  return replaceNamedValues(withoutLogins, swap)
    .replace(KNOWN_TOKEN, (token) => swap(token, name))
    .replace(LONG_WORD, (word) => (looksLikeKey(word) && !looksLikePath(value) ? swap(word, name) : word));
}

export function hasSecretShape(value: string, name: string): boolean {
  return replaceInValue(value, name, () => MASK) !== value;
}
