// Which parts of a project's text are secret values. The index is made without them, and answers show `***` in their
// place. A value gives itself away by its file, by the name that it stands under, or by its shape.
import { isSecretName, KNOWN_TOKEN, looksLikePath, MASK } from '../workspace/servers/secret-shapes.ts';
import { isTranslationPath } from './languages/translations.ts';
import { holdsAnyTerm, termsOf } from './scan/terms.ts';
import { asBuffer } from './store/content.ts';

type Span = [start: number, end: number];

/** What a file's values look like. In `code` only a quoted one can be a secret, and in a `vault` all are. */
type Sort = 'code' | 'settings' | 'vault' | 'translation';

const VAULT_NAME =
  /(?:^|\/)\.?(?:secrets?|credentials)(?:[._-][\w-]+)*\.(?:ya?ml|json|toml|ini|properties|tfvars|conf)$/i;
const SETTINGS_NAME =
  /\.(?:ya?ml|json[c5]?|toml|ini|cfg|cnf|conf|config|properties|xml|plist|tfvars|service)(?:\.(?:example|sample|template|dist|j2|erb|tpl|in))?$|(?:^|\/)(?:\.env|Dockerfile|\.?credentials$|\.?secrets$)[^/]*$/i;

/** A name that says that its value is a secret. Others, like `key` and `session`, mostly mean something else. */
const SURE_NAME =
  /(?:^| )(?:(?:db|pg)?(?:password|passwd|pass ?phrase)|(?:db|pg|smtp|mail|admin|root|user) ?(?:pass|pwd)|requirepass|masterauth|(?:auth|nonce|password|secret|hash|logged in) salt|secret|secret key base|(?:api|app|access|secret|private|signing|encryption|master|license|account) ?key|(?:api|access|auth|bot|refresh|bearer|secret|private|admin|github|gitlab|slack|npm) ?token)$/;
// Indexing searches a file of code whole only if it has one of the first words. With one of the second, which are
// common, it first tries the lines that have quotes.
const TELLING_TERMS = Buffer.from(
  `password passwd passphrase dbpassword pgpassword secret apikey bearer webhooks slack ghp gho ghs glpat xoxb xoxp akia
   postgres postgresql mysql mongodb redis amqp smtp`,
);
const COMMON_TERMS = Buffer.from(
  'pwd key token auth authorization credential credentials dsn jwt sk pat hf npm iza ey',
);
const SCRIPT_OR_NOTES = /\.(?:\w*sh|md|txt)$/;
/** Commands take secrets under no name. */
const COMMANDS = /\.(?:\w*sh|sql|ps1|bat)$/;
const NEWLINE = 10;
const QUOTES = Buffer.from('"\'`');

const SECRET_WORD = /pass|pwd|secret|key|token|auth|credential|dsn|jwt|salt/gi;
const NAME_PART = /[\w.-]/;
/** From a name's end to its value: `": `, `: str = `, `'] = `, ` => `, `", `, `(`, `" value=`, `>`, or a space. */
const SIGN =
  /["'\]]{0,2}[ \t]*(?::[ \t]*&?[\w.<>]{1,20}\??[ \t]+=|=>|[:?]?=(?!=)|:(?!:)|,|\(|\|\||\?\?|value=|>|(?<=[ \t])(?=[\w"']))[ \t]*/y;
/** What stands between a sign and a text that is only wrapped. */
const WRAPPER = /(?:\[\]byte|String::from|Buffer\.from|SecretStr|[\w.]+\.GetBytes)?\(\s*(?=[a-z]?["'`])/y;
const QUOTED = /[a-z@]?("""|'''|\\"|["'`])((?:(?!\1)(?:[^\\\n]|\\.)){1,4096})\1/dy;
/** `${DB_PASSWORD:-x}` and `${db.password:x}` */
const DEFAULT_VALUE = /^(\$\{[\w.-]+:-?)(?!\?)([^${}]+)\}$/;
const BARE = /[^\s"'`#<[{(|>&](?:(?! #)[^\r\n<]){0,4096}/y;
/** In YAML, the deeper lines below `key: |`. */
const BLOCK = /[|>][+-]?\r?\n([ \t]+)([^\n]*(?:\n\1[^\n]*)*)/dy;
/** Kubernetes, Terraform and their like give a name and its value on two lines. */
const VALUE_BELOW = /["']?,?\r?\n[ \t]*"?value"?:[ \t]*|"[ \t]*\{[^{}]{0,300}?\bdefault[ \t]*=[ \t]*/y;
/** A line whose value may have its name above it. */
const MAY_GO_ON = /^\s*[a-z]?["'`]|\b(?:value"?:|default[ \t]*=)/;
const NAME_ABOVE_BYTES = 500;
const VAULT_ENTRY = /[\w"'][ \t]*[:=][ \t]*|^[ \t]*- (?![\w-]+:)/gm;
const SECRET_MANIFEST = /^kind: *Secret\b/m;
const MANIFEST_DATA = /^(?:data|stringData):.*(?:\r?\n[ \t]+.*)+/gm;
const URL_PASSWORD = /:\/\/[^\s/@:"']{0,200}:([^\s/@"'`]{1,200})@/dg;
const AUTHORIZATION = /(?:Bearer|Basic|["'][Tt]oken) ((?=[A-Za-z._-]{0,200}\d)[\w.~+/=-]{12,})/dg;
const WEBHOOK = /(?:hooks\.slack\.com\/services|discord(?:app)?\.com\/api\/webhooks)\/([\w/-]{20,})/dg;
/** An address of Go's MySQL driver, and one of Sentry. */
const DSN = /(?:["'`=]\w{1,64}:(?=[^\s@"'`]{1,200}@tcp\()|:\/\/(?=\w{16,64}@[\w.-]{0,100}sentry))([^\s@]+)@/dg;
const COMMAND_PASSWORD =
  /(?:\bIDENTIFIED (?:WITH \w+ )?BY '|\b(?:mysql\w*|mariadb) [^\n|;]{0,200}?(?<= )-p['"]?|\bsshpass -p ?['"]?|\bcurl [^\n|;]{0,200}?(?<= )(?:-u|--user) ['"]?[^\s:'"]{1,64}:)([^\s'"]+)/dg;
const KEY_SIGN = 'VATE KEY-----';
const PRIVATE_KEY = /-----BEGIN [A-Z\d ]*PRIVATE KEY-----([^-]{40,}?)-----END/dg;
/** Each with the texts of which it needs one, since those are far quicker to look for. */
const SHAPES: [RegExp, string[]][] = [
  [URL_PASSWORD, ['://']],
  [AUTHORIZATION, ['Bearer ', 'Basic ', 'ken ']],
  [WEBHOOK, ['ks.slack', 'webhooks/']],
  [DSN, ['@tcp(', 'sentry']],
  [COMMAND_PASSWORD, ['FIED ', 'mysql', 'mariadb ', 'sshpass ', 'curl ']],
  [PRIVATE_KEY, [KEY_SIGN]],
];
const PLACEHOLDER =
  /^(?:true|false|yes|no|on|off|none|null|nil|\d{1,3}|\W*)$|\$[{(]|\{\{|<%|#\{|^[$%]\w+%?$|^[<{].*[>}]$/i;

function sortOf(path: string): Sort {
  if (VAULT_NAME.test(path)) return 'vault';
  if (isTranslationPath(path)) return 'translation';
  return SETTINGS_NAME.test(path) ? 'settings' : 'code';
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Where the value that starts at `at` lies, without its quotes. */
function valueAt(text: string, at: number, mayBeBare: boolean): Span | undefined {
  const inner =
    matchAt(QUOTED, text, at + (matchAt(WRAPPER, text, at)?.[0].length ?? 0)) ??
    (mayBeBare ? matchAt(BLOCK, text, at) : null);
  if (inner) return inner.indices![2];
  const bare = mayBeBare ? matchAt(BARE, text, at)?.[0] : undefined;
  return bare === undefined ? undefined : [at, at + bare.replace(/[\s,;"'\\]+$/, '').length];
}

const looksGenerated = (value: string): boolean =>
  /^[\w+/=.~-]{12,}$/.test(value) && /[a-z]/i.test(value) && /\d\D*\d\D*\d/.test(value);

function isSecretUnder(name: string, value: string, sort: Sort): boolean {
  if (PLACEHOLDER.test(value) || looksLikePath(value) || /^\(?0x[\da-f]{1,8}\)?$/i.test(value)) return false;
  const terms = termsOf(name);
  const words = terms.join(' ');
  const isSure = SURE_NAME.test(words) || (sort === 'settings' && /(?:^| )(?:token|pass|pwd)$/.test(words));
  // A compiler's `pass` is a word, and has no digit in its midst.
  if (!isSure && /^(?:pass|pwd)$/.test(words) && /^(?=.*[a-z]\d+[a-z])\S{8,}$/i.test(value)) return true;
  if (!isSure) return isSecretName(name) && looksGenerated(value);
  // `PASSWORD = "password"` names a field, and `WRONG_PASSWORD = "Try another password"` is a message.
  const own = termsOf(value);
  const isLabel = !/\d/.test(value) && own.every((term) => terms.includes(term));
  const isMessage =
    /^\S+ /.test(value) && !/\S[$|^~+]\S/.test(value) && (sort === 'code' || own.includes(terms.at(-1)!));
  return !isLabel && !isMessage;
}

/** Where the value lies that a name and its sign give, if they give one. `before` is the text before the name. */
function valueUnder(
  name: string,
  before: string,
  sign: string,
  text: string,
  at: number,
  sort: Sort,
): Span | undefined {
  const isLoud = /^(?:[A-Z\d_]+|--.*)$/.test(name);
  // `f("password", "email")` is a list, but `getenv("DB_PASSWORD", "x")` and `put("password", "x")` give a value.
  if (/^\W*,[ \t]*$/.test(sign) && !isLoud && !/\b(?:put|set|setProperty)\(["']$/.test(before)) return undefined;
  if (/^\W*\([ \t]*$/.test(sign) && !/(?:^|\.)(?:set|with)/i.test(name)) return undefined;
  const isSpaced = sign.trim() === '';
  const isDirective = isSpaced && /(?:^|\n)[ \t]*(?:ENV )?$/.test(before);
  // A word of a command line or of an address ends sooner than a setting does.
  const isInAddress = sign === '=' && /[?&;]$/.test(before);
  const isWord =
    isInAddress ||
    (sign === '=' && isLoud) ||
    (isSpaced &&
      sort === 'settings' &&
      (name.startsWith('--') || (isDirective && /^\S+[ \t]*(?:\r?\n|$)/.test(text.slice(at, at + 200)))));
  if (isSpaced && !isWord && !isLoud && !(isDirective && /[a-z]Password$/.test(name))) return undefined;
  if (isInAddress && sort === 'code' && /["'`]/.test(text[at])) return undefined;
  const value = valueAt(text, at, isWord || (sort === 'settings' && /[:=>]/.test(sign)));
  if (value === undefined || !isWord || value[0] !== at) return value;
  const [word] = /^[^\s&;,)"'`]*/.exec(text.slice(...value))!;
  const isCode =
    sort === 'code' && (/^(?:[A-Z_]+$|[\w.]*[([.]|[%:])/.test(word) || (isInAddress && /^[a-z_]+$/i.test(word)));
  return isCode ? undefined : [at, at + word.length];
}

function* namedSecrets(text: string, sort: Sort): Generator<Span> {
  for (let at = 0, word; (word = matchAt(SECRET_WORD, text, at));) {
    let start = word.index;
    while (start > at && NAME_PART.test(text[start - 1])) start--;
    for (at = word.index; NAME_PART.test(text[at] ?? '');) at++;
    const sign = (matchAt(VALUE_BELOW, text, at) ?? matchAt(SIGN, text, at))?.[0];
    if (sign === undefined) continue;
    const [name, before] = [text.slice(start, at), text.slice(Math.max(start - 60, 0), start)];
    const value = valueUnder(name, before, sign, text, at + sign.length, sort);
    if (value === undefined) continue;
    const [, variable, fallback] = DEFAULT_VALUE.exec(text.slice(...value)) ?? [];
    const span: Span = fallback === undefined ? value : [value[0] + variable.length, value[1] - 1];
    // In `"Jwt": { "Key": ...`, the section says what the key is for.
    const isSigning = sort === 'settings' && /^key$/i.test(name) && /\bjwt\w*"?:[^}]*$/i.test(before);
    if (isSecretUnder(isSigning ? 'signing key' : name, text.slice(...span), sort)) yield span;
  }
}

function* allValues(text: string, from: number, to: number): Generator<Span> {
  for (let at = from, entry; (entry = matchAt(VAULT_ENTRY, text, at)) && entry.index < to;) {
    const value = valueAt(text, (at = entry.index + entry[0].length), true);
    if (value === undefined) continue;
    at = Math.max(at, value[1] + 1);
    if (!PLACEHOLDER.test(text.slice(...value))) yield value;
  }
}

function* shapedSecrets(text: string): Generator<Span> {
  for (const [pattern, hints] of SHAPES) {
    for (const match of hints.some((hint) => text.includes(hint)) ? text.matchAll(pattern) : [])
      if (!PLACEHOLDER.test(match[1]) && !/^(?:pass(?:word)?|%s)$/.test(match[1])) yield match.indices![1]!;
  }
  // `sk_buff_head_init` starts like a token too.
  for (const { 0: token, index } of text.matchAll(KNOWN_TOKEN))
    if (
      /\d\D*\d\D*\d|^(?:gh.|A[KS]IA)[\W_A-Z]/.test(token) &&
      /["'`=] ?$|: $|r $/.test(text.slice(Math.max(index - 2, 0), index))
    )
      yield [index, index + token.length];
}

function secretsIn(path: string, text: string): Span[] {
  const sort = sortOf(path);
  const spans = [...shapedSecrets(text), ...(sort === 'translation' ? [] : namedSecrets(text, sort))];
  if (sort === 'vault') for (const span of allValues(text, 0, text.length)) spans.push(span);
  if (sort === 'settings' && SECRET_MANIFEST.test(text)) {
    for (const { 0: data, index } of text.matchAll(MANIFEST_DATA))
      for (const span of allValues(text, index, index + data.length)) spans.push(span);
  }
  return spans.sort(([a], [b]) => a - b);
}

/** Lines stay where they were. Nothing comes back if there is no secret. */
function replaceSecrets(path: string, source: Buffer, cover: (part: string) => string): Buffer | undefined {
  const text = source.toString('latin1');
  let [done, from] = ['', 0];
  for (const [start, end] of secretsIn(path, text)) {
    if (end <= from) continue;
    done += text.slice(from, start) + text.slice(Math.max(start, from), end).replace(/[^\r\n]+/g, cover);
    from = end;
  }
  return from === 0 ? undefined : Buffer.from(done + text.slice(from), 'latin1');
}

/** A file's text as an answer may show it. */
export function maskSecrets(path: string, source: Uint8Array): Buffer {
  return replaceSecrets(path, asBuffer(source), () => MASK) ?? asBuffer(source);
}

/** False only if no secret touches the lines at these spans. In code, that shows in the lines and a little above them. */
export function mayBeSecretAt(path: string, source: Buffer, lines: Span[]): boolean {
  if (sortOf(path) !== 'code' || source.includes(KEY_SIGN)) return true;
  const parts = lines.map(([start, end]) => {
    const line = source.toString('latin1', start, end);
    return MAY_GO_ON.test(line) ? source.toString('latin1', Math.max(start - NAME_ABOVE_BYTES, 0), end) : line;
  });
  return secretsIn(path, parts.join('\n')).length > 0;
}

function linesWithQuotes(source: Buffer): string {
  let lines = '';
  for (const quote of QUOTES) {
    for (let at = source.indexOf(quote), end; at >= 0; at = source.indexOf(quote, end)) {
      end = source.indexOf(NEWLINE, at) + 1 || source.length;
      lines += source.toString('latin1', source.lastIndexOf(NEWLINE, at) + 1, end);
    }
  }
  return lines;
}

function mayHoldSecret(path: string, source: Buffer): boolean {
  if (sortOf(path) !== 'code' || COMMANDS.test(path) || holdsAnyTerm(TELLING_TERMS)) return true;
  return (
    holdsAnyTerm(COMMON_TERMS) && (SCRIPT_OR_NOTES.test(path) || secretsIn(path, linesWithQuotes(source)).length > 0)
  );
}

/** The file whose terms were last counted, with its secrets struck out byte for byte. Nothing if it has none. */
export function withoutSecrets(path: string, bytes: Uint8Array): Buffer | undefined {
  const source = asBuffer(bytes);
  return mayHoldSecret(path, source) ? replaceSecrets(path, source, (part) => '*'.repeat(part.length)) : undefined;
}
