// Whether a value is a secret. Its name makes a claim, and the stronger that is, the fewer values are known harmless.
import { Look, lookOf } from '../../base/randomness.ts';
import { isSecretName, looksLikePath, wordsOf } from '../../workspace/servers/secret-shapes.ts';
import { NO_VALUE, PLACEHOLDER, type Sort } from './values.ts';

export const enum Claim {
  None,
  /** `key`, `session`: mostly something else, so only a long value that is more than words is a secret. */
  Vague,
  /** `token`, `password_hint`, `login`: a value is harmless if it is words. */
  Likely,
  /** `password`, `api_key`: any word may be the secret. */
  Sure,
}

export const UUID = /\w{8}(?:-\w{4}){3}-/;
const LONGEST_JUDGED = 300;
/** What a name may end in and still mean the same. */
const SUFFIX =
  /(?:_?\d|_(?:value|val|str|string|text|plain|raw|base|b|hex|bytes|hash|confirm(?:ation)?|again|repeat|default|(?:test|dev|prod|staging)(?:_[a-z]{2,4})?|old|new|admin|root))+$/;
const PASSWORD =
  /(?:pass_?(?:word|wd|phrase|code)|secret|(?:^|_)(?:pword|psk|pepper|salt)|keypass|key_?phrase|seed_?phrase|requirepass|masterauth)$/;
const ACCOUNT =
  'db|database|pg|postgres|mysql|redis|smtp|mail|email|ssh|ftp|ldap|admin|root|user|store|bind|default|test|demo|auth';
const SHORT_PASSWORD = new RegExp(`(?:^|_)(?:${ACCOUNT})_?(?:pass|pwd?)$`);
const OF_ACCOUNT = new RegExp(`(?:^|_)(?:${ACCOUNT})_`);
const GUARDS =
  /(?:^|_)(?:api|app|access|secret|private|sign(?:ing)?|(?:en|de)?crypt(?:ion|o)?|master|licen[sc]e|account|jwt|hmac|aes|cipher|o?auth|session|csrf|cookie|client|consumer|shared|security|admin|bot|refresh|bearer|webhook|git(?:hub|lab)|slack|npm)(?:_\w+_|_)?(?:key|token)$/;
/** Keys that things are found by, or that all may know. */
const OPEN_KEY =
  /(?:^|_)(?:pub(?:lic)?|cache|storage|primary|foreign|sort|partition|routing|translation|token|key|id|name|config|pref|settings?|query|order|reason)_key$/;
/** Names of what a page or a program says or asks of a secret. */
const OF_INTERFACE =
  /(?:^|_)(?:label|button|msg|message|err|error|param|field|tpl|note|title|hint|placeholder|who|show|allow|can|is|has)_/;
/** nginx's upstream, a rule of sudo's, and the public keys that gpg fetches. */
const NO_SECRET = /(?:proxy|cgi|wsgi|grpc)_pass$|^nopasswd$|^recv_keys?$/;
const HINTS =
  /passw|secret|credential|(?:^|_)(?:pass|pwd?|login|sign_?in|authenticate|(?:basic_?)?auth(?:_users)?|authorization|userpwd)$|token$/;

export function claimOf(name: string, sort: Sort): Claim {
  const words = wordsOf(name).replace(/_$/, '').slice(-100).replace(SUFFIX, '');
  if (NO_SECRET.test(words)) return Claim.None;
  const sure = OF_INTERFACE.test(words) ? Claim.Likely : Claim.Sure;
  if (PASSWORD.test(words) || SHORT_PASSWORD.test(words)) return sure;
  // Outside code, a variable of the environment is given a key, and not the name of one.
  const isVariable = sort !== 'code' && /^[A-Z\d_]+_(?:KEY|TOKEN|PASS|PWD?)$/.test(name);
  const isSetting = sort === 'settings' && /(?:^|_)(?:token|pass|pwd?)$/.test(words);
  if ((GUARDS.test(words) || isVariable || isSetting) && !OPEN_KEY.test(words)) return sure;
  if (GUARDS.test(words.replace(/s$/, ''))) return Claim.Likely;
  const isNamed = isSecretName(words);
  if (HINTS.test(words) && (isNamed || /in$|cate$|pwd$|auth(?:_users)?$/.test(words))) return Claim.Likely;
  return isNamed || /_(?:seed|private)$|^(?:session|app)id$/.test(words) ? Claim.Vague : Claim.None;
}

/** Passwords that people make up, which are known for one wherever they stand. */
export const STOCK_PASSWORD =
  /^(?:(?:my|test|super|top)?_?(?:pass(?:word)?|secret|admin)[@#!_]?\d{2,}[!@#$]*|p(?:@ssw[o0]|assw0|a\$\$w[o0])rd\S*|change_?(?:me|it)\d*!?)$/i;
/** The same, beside a name. */
const MADE_UP =
  /^(?:my(?!sql)|your|test|super|top|very|some|dummy|fake|mock|dev|demo|wrong|bad|strong|secure|insecure|long|safe)[\w-]{0,30}?(?:secret|pass(?:word)?|key|token)(?:[_-]here|\d*)$|change.?(?:me|this|it)/i;
/** A number, a version, a time, a colour, a file, a mail address, an address with no password, a cloud's resource, a migration, a format or a selector. */
const OTHER_THING =
  /^(?:\(?0x[\da-f]{1,8}\)?|[~^>=v]*\d+(?:\.[\dx*]+)+(?:[-+][\w.]+)?|\d{4}-\d\d-\d\d[\dTZ:.+ -]*|\d+(?:ms|[smhd])|CVE-[\d-]+|[a-z]{1,8}-0[\da-f]{16}|0\d{3}_[a-z]\w+|#[\da-f]{3,8}|[\w./-]+\.(?:pem|key|crt|pub|json|ya?ml|txt|html?|[jt]sx?|php|py|rb|go|md|png|jpg|svg|xml|toml)|[\w.+-]+@(?:localhost|[\w-]+(?:\.[a-z]+)+)|[a-z]+:\/\/[^\s@]*|(?:0x)?%[-#\d.]*l*[a-z][.,]?|--?[a-z][a-z-]*|[xX*.:-]+|\\[nrt])$/i;
/** What reads as code, or as a rule that a value is checked by. */
const EXPRESSION =
  /^@[a-z]+\.[a-z.]+$|^[a-z]+:"|^[?&]\w+=$|^[a-z_/]+#[a-z_]+$|^['"]?\s*\.\s*\$|^[a-z]{4,}\|(?:$|[a-z]+:)|^[`'"]?\s*\+[\s\w.]+[+(]|^\$\w+\$$|^.$|^@?[\w$.:>-]+[([].*[)\]]$|^[a-z_]+(?::[\w,]+)?(?:\|[a-z_]+(?::[\w,]+)?)+$|^(?:min|max):\d+$/i;

/** `RESET_PASSWORD = "auth/reset-password"` names a field or a page, and `password: "Password"` is a label. */
function repeatsName(name: string, value: string, sort: Sort): boolean {
  if (!/^[a-z_][\w./:#@\\ -]*$/i.test(value) || lookOf(value) !== Look.Words) return false;
  const [named, own] = [name, value].map((text) => wordsOf(text).split('_').filter(Boolean));
  const head = named.at(-1)!;
  if (/^[A-Z][a-z]+$/.test(value)) return own[0] === head;
  if ((MADE_UP.test(value) || value === 'secret') && value !== name) return false;
  if (/^[A-Z]+(?:_[A-Z]+)+$|[a-z][./#@][a-z]/.test(value) && own.some((word) => named.includes(word))) return true;
  if (sort !== 'code') return false;
  if (/^[A-Z]+(?:_[A-Z]+)+$/.test(value) && /^env|env$/i.test(name)) return true;
  if (value === 'password') return /^[A-Z_]+$|^Password$/.test(name) && !OF_ACCOUNT.test(wordsOf(name));
  // In code, a key is as often what a value is stored under.
  if (head === 'key' && !/api|secret|private|crypt|sign|access/i.test(name))
    return own.some((word) => named.includes(word)) || own.includes('token');
  // A member that is set to its own name is given a made-up value.
  if (name.includes('.') && head === 'secret') return false;
  if (/^[A-Z]/.test(name) && named.join('') === own.join('')) return true;
  return (
    own.includes(head) &&
    (own.every((word) => named.includes(word)) ||
      (named.length > 1 && head === 'password' && named.every((word) => own.includes(word))))
  );
}

function isMessage(name: string, value: string, sort: Sort): boolean {
  // In other scripts, a sentence has no spaces.
  if (/^[^!-~]{3}\D*$|^[A-Z][a-z]*[\x80-\xff][a-z\x80-\xff]*$/.test(value)) return true;
  if (!/^\S+ /.test(value) || /\S[$|^~+]\S/.test(value)) return false;
  if (/^[A-Z][a-z]+(?: [a-z]+,?){4,}\.$/.test(value)) return true;
  const words = wordsOf(name).split('_');
  const isPhrase = /^[a-z][a-z\d ]*$/.test(value) && !/\b(?:is|must|should|not|required|password)\b/.test(value);
  return sort === 'code'
    ? !isPhrase
    : value.toLowerCase().includes(words.at(-1)!) || /^[A-Z]\D*[\x80-\xff]/.test(value);
}

/** A value that is only near the name, and not given to it, is judged as under a weaker name. */
export function isSecret(value: string, name: string, claim: Claim, sort: Sort, isGiven: boolean): boolean {
  if (claim === Claim.None || value === '') return false;
  if (value.length > LONGEST_JUDGED) return isSecret(value.slice(0, LONGEST_JUDGED), name, claim, sort, isGiven);
  // Among the signs of a drawn key, some may spell a placeholder.
  if (
    claim === Claim.Sure &&
    isGiven &&
    /^(?!.*(?:abcdefg|ABCDEFG|\$[A-Z_]{4}))[^\s{/]{32,}$/.test(value) &&
    lookOf(value.replace(/\W/g, '')) === Look.Random
  )
    return true;
  if (PLACEHOLDER.test(value) || NO_VALUE.test(value) || looksLikePath(value)) return false;
  if (OTHER_THING.test(value) || EXPRESSION.test(value)) return false;
  if (claim === Claim.Sure && isGiven) return !repeatsName(name, value, sort) && !isMessage(name, value, sort);
  if (isGiven && /(?:key|token)$/i.test(name) && !/^(?:key|token)$|storage|query/i.test(name) && value === 'secret')
    return true;
  if (isGiven && /token$/i.test(name) && /^[\w-]+secret$/.test(value)) return true;
  const look = lookOf(value);
  if (/^\d+-[a-z]+$|%[sdv]|[a-z]{3}[_-][a-z]+[_-][a-z]/.test(value) && !MADE_UP.test(value) && look !== Look.Random)
    return false;
  if (!isGiven && claim === Claim.Vague && UUID.test(value)) return false;
  if (look === Look.Random) return !/ABCDEFG|abcdefg|^[a-z]{2,4}_[\da-f]{16}$|^\d{4}_[a-z]/i.test(value);
  if (claim === Claim.Vague)
    return (
      look === Look.Mixed &&
      (isGiven || /^[^-]*\d[a-z]+\d[^-]*$/.test(value)) &&
      /^(?=.*[a-z])(?=(?:\D*\d){3})[\w+/=.~-]{12,}$/i.test(value)
    );
  // A user and a password in one.
  if (
    isGiven &&
    /(?:credentials?|auth(?:_?users?)?|userpwd)$/i.test(name) &&
    /^(?:(?:[\w-]+|[\w.-]+@[\w.-]+):|neo4j\/)[^\s:"]+$/.test(value)
  )
    return true;
  if (!/^[!-~]{6,}$/.test(value) || /[/\\<>()[\]{}=,:|]|^[-.#@]|[a-z]#\d|[a-z]\.[a-z]/i.test(value)) return false;
  if (STOCK_PASSWORD.test(value) || MADE_UP.test(value)) return isGiven || /pass|secret|change/i.test(value);
  // Laravel's `'Posts@show'` often stands near `middleware('auth')`.
  if (!isGiven && /^[A-Z][a-zA-Z]+@[a-z][a-zA-Z]+$/.test(value)) return false;
  return look === Look.Mixed && (/[a-z]/i.test(value) || value.startsWith('123456'));
}
