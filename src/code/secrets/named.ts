// Secrets that stand under a name: `password = "x"`, and the many other ways to give a name its value or its default.
import { isSecretName, looksLikePath } from '../../workspace/servers/secret-shapes.ts';
import { termsOf } from '../scan/terms.ts';
import {
  literalsIn,
  looksGenerated,
  looksRandom,
  matchAt,
  NO_VALUE,
  PLACEHOLDER,
  type Sort,
  type Span,
  valueAt,
} from './values.ts';

/** A name that says that its value is a secret. Others, like `key` and `session`, mostly mean something else. */
const SURE_NAME =
  /(?:^| )(?:(?:db|pg|ssl|key|store|root|admin|smtp)?(?:password|passwd|pword|pass ?phrase)(?: confirmation)?|(?:db|pg|smtp|ssh|mail|admin|root|user|store|bind) ?(?:pass|pwd?)|keypass|requirepass|masterauth|psk|pepper|(?:auth|nonce|password|secret|hash|logged in|signing|encryption) salt|secret|secret key base|(?:api|app|access|secret|private|signing|encryption|master|license|account|jwt|hmac|aes|cipher) ?key|(?:api|access|auth|bot|refresh|bearer|secret|private|admin|github|gitlab|slack|npm) ?token)$/;

const SECRET_WORD =
  /pass|pw|secret|key|token|auth|credential|dsn|jwt|salt|psk|pepper|cookie|seed|_private|login(?=\()|sig(?==)|(?:session|app)(?=id=)/gi;
const NAME_PART = /[\w.-]/;
/** A type after a name: `: str | None`, ` string`, `[]`, or the accessors of a property. */
const TYPE = String.raw`:[ \t]*[\w&][\w.<>[\]&'|? ]{0,30}?[ \t]|[ \t]+(?:string|\[\]byte|\{[ \w;]{1,30}\})[ \t]*|\[\d*\][ \t]*`;
/** From a name's end to its value: `": `, `: str = `, `'] = `, ` => `, `", `, `(`, `>`, or a space. */
const SIGN = new RegExp(
  String.raw`(?:${TYPE})=(?![=>])[ \t]*|\\?["'\]]{0,2}[ \t]*(?:=>|[!=]==?|[:?]?=|:(?!:)|,|\(|\|\|=?|\?\?=?|\)? ?\{ (?=["'][^"'\n]*["'] \})|>|(?<=[ \t])(?=[\w"']))[ \t]*`,
  'y',
);
/** `${DB_PASSWORD:-x}` and `${db.password:x}` */
const DEFAULT_VALUE = /^(\$\{[\w.-]+:[-=]?)(?!\?)([^${}]+)\}$/;
const DEFAULT_IN_PLACE = /:[-=]?(?!\?)([^${}\n"']+)\}/dy;
/** The name is itself a value, and the secret is beside it: in Kubernetes, Terraform, Postman and XML. */
const VALUE_BESIDE = new RegExp(
  [
    String.raw`["']?(?:,\s*|\r?\n[ \t]*)(?:"type": *"\w+",\s*)?"?value"?:[ \t]*`,
    String.raw`"[ \t]*\{[^{}]{0,300}?\bdefault[ \t]*=[ \t]*`,
    String.raw`["']\s+(?:\w+:)?value=`,
    String.raw`(?:"(?: \w+="\w*")*>|<\/key>)\s*<(?:value|string)>`,
    String.raw`"(?: \w+="\w*")+>`,
  ].join('|'),
  'y',
);
const VALUE_ABOVE = /- value: *["']?([^\n"']+)["']?\r?\n[ \t]+name: *["']?$/d;
/** Swift's `setValue("x", forKey: "password")` */
const VALUE_BEFORE = /"([^"\n]+)", for\w+: "$/d;
/** An option's default, after its name: `add_argument("--password", default="x")`, or in a Go struct's tag. */
const DEFAULT_AFTER = /["'][^\n)]{0,100}?\b(?:env)?[dD]efault(?:Value)?[ \t]*[=:][ \t]*(?=["'])/y;
/** In YAML, a word alone or a list on the lines below a key, or the item after a flag. */
const LINES_BELOW = /:?[ \t]*((?:\r?\n[ \t]+(?:- )?["']?[^\s"':-][^\s"':]*["']?(?=\r?\n|$))+)/dy;
/** What leads to the text that holds where a setting is absent. */
const FALLBACK =
  /(?:\|\||\?\?|\?:|\bor|\belse|\b(?:d|[a-z]+D)efault(?:Value)?\s*[=:]|(?:unwrap_or|[oO]rElse|[dD]efault)\w*\((?:\|_?\|)?|\) \{)\s*b?$/;
/** Calls whose first argument names what the second gives. In any other, two texts are a list. */
const SETTER = /(?:put|set\w*|get(?:env|Property|OrDefault)|add|header|define|fetch|flag\w*\.String)\(["']$/i;
/** In `get '/reset_password' => 'users#reset'`, the name is a path and the value its handler. */
const ROUTE_START = /(?:^|\s|Route::)(?:get|post|put|patch|delete|match|any)[ (]+["'][^"'\n]*$/;
const LINE_WITH_TEXT = /[^\n"'`>]{0,200}["'`>].{21,300}/y;
/** `user, password = "a", "b"` */
const NAMES_BEFORE = /(?:^|\n)[ \t]*(?:var )?((?:\w+, )+)$/;
/** A line of a document that gives one word under a label, such as "- **Password:** `x`". */
const LABELLED = /^[ \t>*-]{0,12}([A-Za-z][\w ]{1,30})\*{0,2}:\*{0,2} {1,9}`?([^\s`]{4,200})`?[ \t]*\r?$/dgm;
/** A word with digits and signs, which is no call, no variable and not quoted. */
const SIGNED_WORD = /(?![\w.]*[([]\S*[)\]][,;]?(?:\s|$)|\$\w)(?=\S*\d)(?=\S*[#&)])[^\s"'`]{12,}(?=\s|$)/y;

type Claim = 'sure' | 'vague' | undefined;

export function claimOf(name: string, sort: Sort): Claim {
  const words = termsOf(name).join(' ');
  const isSure = SURE_NAME.test(words) || (sort === 'settings' && /(?:^| )(?:token|pass|pwd?)$/.test(words));
  return isSure ? 'sure' : isSecretName(name) || / (?:seed|private)$/.test(words) ? 'vague' : undefined;
}

export function isSecretUnder(name: string, value: string, sort: Sort, before: string): boolean {
  if (PLACEHOLDER.test(value) || looksLikePath(value) || /^\(?0x[\da-f]{1,8}\)?$/i.test(value)) return false;
  if (ROUTE_START.test(before) && /^[\w\\/]+[#@]\w+$/.test(value)) return false;
  if (/^ur[il]/i.test(name) && /^https?:\/\/[a-z\d./-]+$/.test(value)) return false;
  const claim = claimOf(name, sort);
  // A compiler's `pass` is a word: it has no digit in its midst, and no user beside it.
  if (claim !== 'sure' && /^(?:pass|pwd?)$/i.test(name))
    if (/^(?=.*[a-z]\d+[a-z])\S{8,}$/i.test(value) || /\buser(?:name)?\W{0,2}[:=]/.test(before)) return true;
  // A user and a password in one.
  if (/(?:credentials?|basic_?auth|userpwd)$/i.test(name) && /^(?!\w+:\/\/)[\w.@-]+:[^\s:]+$/.test(value)) return true;
  if (claim !== 'sure') return claim === 'vague' && looksGenerated(value);
  // `PASSWORD = "password"` names a field, and `WRONG_PASSWORD = "Try another password"` is a message.
  const [terms, own] = [termsOf(name), termsOf(value)];
  const isAddress = /^[a-z-]+(?:\/[a-z_-]+)+$/.test(value) && own.includes(terms.at(-1)!);
  const isLabel = isAddress || (!/\d/.test(value) && own.every((term) => terms.includes(term)));
  const isSentence = /^\S+ /.test(value) && !/\S[$|^~+]\S/.test(value);
  const isPhrase = /^(?:secret|passphrase)$/.test(name) && /^[a-z][a-z\d ]*$/.test(value);
  return !isLabel && !(isSentence && ((sort === 'code' && !isPhrase) || own.includes(terms.at(-1)!)));
}

/** A name, with the text before it, and where it ends. */
interface Naming {
  text: string;
  sort: Sort;
  name: string;
  before: string;
  end: number;
}

/** Where the value lies that directly follows a name and its sign, if they give one. */
function valueUnder({ text, sort, name, before, end }: Naming, sign: string): Span | undefined {
  const at = end + sign.length;
  const isLoud = /^(?:[A-Z\d_]+|--.*)$/.test(name);
  // `f("password", "email")` is a list, but `getenv("DB_PASSWORD", "x")` and `put("password", "x")` give a value.
  if (/^\W*,[ \t]*$/.test(sign) && !isLoud && !SETTER.test(before)) return undefined;
  if (/^\W*\([ \t]*$/.test(sign) && !/(?:^|\.)(?:set|with)|\.password$/i.test(name)) return undefined;
  // What a password is compared with is as often a keyword.
  if (/[!=]=/.test(sign) && !/^["'][^\s"']{4,}\d/.test(text.slice(at, at + 80))) return undefined;
  const isSpaced = sign.trim() === '';
  const isDirective = isSpaced && /(?:^|\n)[ \t]*(?:ENV |SetEnv )?$| set $/.test(before);
  const isLastWord = /^\S+[ \t]*(?:\r?\n|$)/.test(text.slice(at, at + 200));
  // A word of a command line or of an address ends sooner than a setting does.
  const isInAddress = sign === '=' && /[?&;]$|\b(?:user|host|dbname)=[\w.-]+ $|\bCookie\W+$/.test(before);
  const isInComment = /(?:\/\/|#|--) [^\n]*$/.test(before) && isLastWord && /^\S*\d/.test(text.slice(at, at + 40));
  const isWord =
    isInAddress ||
    (sign === '=' && (isLoud || sort === 'script')) ||
    (sort === 'script' && isLoud && /^ [:?]?= $/.test(sign)) ||
    (sort === 'code' && sign === ': ' && isInComment) ||
    (isSpaced &&
      sort !== 'code' &&
      (name.startsWith('-') || (isLastWord && (isDirective || before.endsWith('_header ')))));
  const isKeyword = /[\s{]:$/.test(before) || (isDirective && /[a-z]Password$/.test(name));
  if (isSpaced && !isWord && !isLoud && !isKeyword) return undefined;
  if (isInAddress && sort === 'code' && /["'`]/.test(text[at])) return undefined;
  // A line that is all `NAME=value` may hold any sign, as Django's keys do.
  const isWholeLine = sign === '=' && isLoud && isLastWord && /(?:^|\n)(?:export |[ \t]*- )?$/.test(before);
  const whole = isWholeLine ? matchAt(SIGNED_WORD, text, at) : null;
  if (whole) return [at, at + whole[0].length];
  const value = valueAt(text, at, isWord || (sort === 'settings' && /[:=>]/.test(sign)));
  if (value === undefined || !isWord || value[0] !== at) return value;
  const [word] = /^[^\s&;,)"'`]*/.exec(text.slice(...value))!;
  const isCode =
    sort !== 'settings' && (/^(?:[A-Z_]+$|[\w.]*[([.]|[%:$-])/.test(word) || (isInAddress && /^[a-z_]+$/i.test(word)));
  return isCode ? undefined : [at, at + word.length];
}

/** In `password = env("PW") or "x"`, and on the line below the sign. */
function* valuesInExpression({ text, sort, end }: Naming, sign: string): Generator<Span> {
  if (!/[:=]/.test(sign) || sort === 'settings') return;
  const from = end + sign.length;
  const gap = matchAt(/\r?\n[ \t]*(?=["'`])/y, text, from)?.[0] ?? '';
  let isLookedUp = false;
  for (const { span, lead, position, depth } of literalsIn(text, from + gap.length)) {
    const isBelow = gap !== '' && lead === '' && !/^\s*:/.test(text.slice(span[1] + 1, span[1] + 4));
    const isItem = depth === 1 && text[from] === '[' && /^[[,]\s*$/.test(lead) && looksGenerated(text.slice(...span));
    if (isBelow || isItem || FALLBACK.test(lead) || (isLookedUp && position === 1 && /^,\s*$/.test(lead))) yield span;
    isLookedUp = /(?:env|environ\.get|config|fetch)\($/i.test(lead);
  }
}

function* valuesBelow({ text, name, end }: Naming): Generator<Span> {
  const lines = text[end] === ':' || name.startsWith('--') ? matchAt(LINES_BELOW, text, end) : null;
  for (const { 0: word, index } of lines?.[1].matchAll(/[^\s"'-][^\s"']*/g) ?? []) {
    const at = lines!.indices![1]![0] + index;
    // A list under `secrets` or `password` as a rule names things.
    if (name.startsWith('--') || !lines![1].includes('- ') || looksGenerated(word)) yield [at, at + word.length];
    if (name.startsWith('--')) return;
  }
}

/** Every place that may hold the value of a name. */
function* valuesOf(naming: Naming): Generator<Span | undefined> {
  const { text, sort, name, before, end } = naming;
  if (before.endsWith('${')) return yield matchAt(DEFAULT_IN_PLACE, text, end)?.indices![1];
  const beside = matchAt(VALUE_BESIDE, text, end) ?? matchAt(DEFAULT_AFTER, text, end);
  if (beside !== null) {
    const value = valueAt(text, end + beside[0].length, sort === 'settings');
    // In `{name: a, value: b}`, the brace is no part of the value.
    return yield value && beside[0].startsWith(',') && text[value[1] - 1] === '}' && text[value[0]] !== '$'
      ? [value[0], value[1] - 1]
      : value;
  }
  const start = end - name.length - before.length;
  const inBefore = (pattern: RegExp) => pattern.exec(before)?.indices![1]!.map((at) => start + at) as Span | undefined;
  yield inBefore(VALUE_BEFORE);
  if (sort === 'settings') {
    yield inBefore(VALUE_ABOVE);
    yield* valuesBelow(naming);
  }
  const sign = matchAt(SIGN, text, end)?.[0];
  if (sign === undefined) return;
  const place = /^ :?= $/.test(sign) ? NAMES_BEFORE.exec(before)?.[1].split(',').length : undefined;
  const earlier = place && matchAt(new RegExp(String.raw`(?:[^,\n]+, ){${place - 1}}`, 'y'), text, end + sign.length);
  if (earlier) return yield valueAt(text, earlier.index + earlier[0].length, false);
  const value = valueUnder(naming, sign);
  if (value === undefined) yield* valuesInExpression(naming, sign);
  else yield value;
}

/** However it is given, a random text after such a name on its line is the secret that the name speaks of. */
function* randomAfter({ text, sort, name, end }: Naming): Generator<Span> {
  const rest = matchAt(LINE_WITH_TEXT, text, end)?.[0];
  if (rest === undefined) return;
  for (const { 1: value, index } of rest.matchAll(/["'`>]([\w+/=.-]{20,})(?=["'`<\\])/g)) {
    const isClaimed = /(?:omniauth|login)$/.test(name) || claimOf(name, sort) !== undefined;
    // In a record, a later field has a name of its own.
    const isOfOther = /[,;]\s*["']?\w+["']?\s*[:=]/.test(rest.slice(0, index));
    if (isClaimed && !isOfOther && looksRandom(value)) yield [end + index + 1, end + index + 1 + value.length];
  }
}

export function* labelledSecrets(text: string): Generator<Span> {
  for (const { 1: name, 2: value, indices } of text.matchAll(LABELLED)) {
    // In a document's example of code, `password: given,` passes a variable on.
    const isCode = /[,;({]$|\(\)/.test(value) || (/^[a-z]/.test(name) && !/\d/.test(value));
    if (!isCode && !NO_VALUE.test(value) && !value.includes('://') && !/^["']/.test(value))
      if (isSecretUnder(name, value, 'code', '')) yield indices![2]!;
  }
}

export function* namedSecrets(text: string, sort: Sort): Generator<Span> {
  for (let end = 0, word; (word = matchAt(SECRET_WORD, text, end));) {
    let start = word.index;
    while (start > end && NAME_PART.test(text[start - 1])) start--;
    for (end = word.index; NAME_PART.test(text[end] ?? '');) end++;
    const [name, before] = [text.slice(start, end), text.slice(Math.max(start - 100, 0), start)];
    // Symfony gives a variable's default as `env(NAME): value`.
    const naming = { text, sort, name, before, end: end + Number(before.endsWith('env(') && text[end] === ')') };
    // In `"Jwt": { "Key": ...`, the section says what the key is for.
    const isSigning = sort === 'settings' && /^key$/i.test(name) && /\bjwt\w*"?:[^}]*$/i.test(before);
    const meant = isSigning ? 'signing key' : name.replace(/^(?:session|app)id$/, 'session');
    for (const value of valuesOf(naming)) {
      if (value === undefined) continue;
      const [, variable, fallback] = DEFAULT_VALUE.exec(text.slice(...value)) ?? [];
      const span: Span = fallback === undefined ? value : [value[0] + variable.length, value[1] - 1];
      if (isSecretUnder(meant, text.slice(...span), sort, before)) yield span;
    }
    yield* randomAfter(naming);
  }
}
