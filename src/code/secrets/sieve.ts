// Indexing cannot afford to search all of every file for secrets. The terms that it has counted anyway say which files
// speak of one, and only the lines around those terms are tried.
import { isAscii } from 'node:buffer';
import { termFinder } from '../scan/terms.ts';
import { CHINESE_PASSWORD, FOREIGN_PASSWORDS } from './named.ts';
import { BARE_SETTING, isInLongString } from './values.ts';

/** Seldom met, so the whole statement of one is tried. */
const TELLING = `password passwords passwd passphrase passcode pword passw ssw dbpassword pgpassword secret secrets apikey
  secretkey bearer webhooks slack ghp gho ghs glpat xoxb xoxp akia postgres postgresql mysql mongodb redis amqp smtp jdbc
  mysqli sequelize fernet bcrypt pepper omniauth whsec shpat gocspx sendgrid telegram kty btoa superuser appid dbi gomail
  ldap odbc changeme changeit sshpass ldapsearch ldapadd ldapmodify rabbitmqctl sqlplus lftp smbclient mosquitto
  keyphrase ${FOREIGN_PASSWORDS.join(' ')}`;
/** Often met, so only a line with a quote is tried. */
const COMMON = `pass pw pwd key keys token tokens auth authorization authenticate authentication credential credentials dsn jwt
  sk pat hf npm iza ey psk salt login hmac pdo sql csrf aes admin cookie identity mnemonic wi ftp`;
/** Under such a term, a sentence is no secret, unless it gives a value. */
const HAS_ONE_WORD =
  /["'`](?:[^\s"'`]{2,200}["'`]|[^\n"'`]{0,200}(?:=\w|[a-z]\d))|\d[a-z]+\d\w{6}|(?:key|token|salt|mnemonic)\W{0,2}[:=>] ?["'][a-z]|(?:in|ls): \S+ \/ /i;
const GIVES_IN_DOCUMENT = /["`|]|\w ?[:=]/;
/** A value with no quotes has a digit, or follows a sign directly. */
const MAY_GIVE = /["'`]|<\/|\w=\w|: \w+\r?\n|[a-z]\d[\da-z]|\d{4}|= (?:\[\[|%?q|~s)|\xef\xbc\x9a/;
/** Chinese has no spaces, so neither its word nor one before its colon is a term. */
const UNSPACED = [CHINESE_PASSWORD, '\xef\xbc\x9a'];
const SIGN_AT_END = /(?:=|(?:keys|kens|ials)\W? ?[:=] [[{])\s?\n$/i;
/** Of a statement that goes on, and not of a block's head. */
const OPEN_END = /(?:[=(,:["'A-Z]|[^)] \{|\(\) \{|\(\{)\s?\n$/;
const AROUND_BYTES = 400;
const LONG_BYTES = 50_000;
const QUOTES = Buffer.from('"\'`');

const countedTerms = termFinder(`${TELLING} ${COMMON}`);
const telling = new Set([...TELLING.split(/\s+/), ...UNSPACED]);
const patterns = new Map<string, RegExp>();

/** What is looked for besides a term, or in its place. */
const SOUGHT: Record<string, string> = {
  sql: 'sql|Sql|SQL|onnect(?:ion)?\\(',
  auth: 'auth|Auth|AUTH|Manager\\.',
  [CHINESE_PASSWORD]: CHINESE_PASSWORD,
  [UNSPACED[1]]: `[dtny]${UNSPACED[1]}`,
  identity: 'Manager\\.',
  wi: 'WiFi\\.begin',
  ftp: 'FTP\\w{0,4}\\(',
  admin: 'dmin(?:\\W?\\d|["\']: ?["\'])',
  // These only start tokens.
  sk: 'sk[-_][\\w-]{12}',
  hf: 'hf_\\w{12}',
  pat: '_pat_',
  ey: 'eyJ',
};

/** Finds a term as the index splits it. */
function patternOf(term: string): RegExp {
  if (!patterns.has(term)) {
    const ways = `(?:(?<![a-z])${term}|${term[0].toUpperCase()}${term.slice(1)}|${term.toUpperCase()})(?![a-z])`;
    patterns.set(term, new RegExp(SOUGHT[term] ?? ways, 'g'));
  }
  return patterns.get(term)!;
}

export function hasAddressWithUser(source: Buffer): boolean {
  for (let at = source.indexOf('://'); at >= 0; at = source.indexOf('://', at + 1))
    if (/^[^\s/"']*@/.test(source.toString('latin1', at + 3, at + 130))) return true;
  return false;
}

/** The parts of the file whose terms were last counted that may hold a secret under a name or of a known shape. */
export function partsToTry(source: Buffer, isDocument: boolean): string {
  const terms = countedTerms();
  if (!isAscii(source)) terms.push(...UNSPACED.filter((sign) => source.includes(sign, 0, 'latin1')));
  if (terms.length === 0) return '';
  // A long table of constants has its only quotes at the top.
  const isTable = source.length > LONG_BYTES && !isDocument && !terms.some((term) => telling.has(term));
  const last = isTable ? Math.max(...[...QUOTES].map((quote) => source.lastIndexOf(quote))) : source.length;
  const text = source.toString('latin1', 0, last + AROUND_BYTES);
  const parts = new Map<number, string>();
  for (const term of terms) {
    const pattern = patternOf(term);
    const isTelling = telling.has(term);
    pattern.lastIndex = 0;
    while (pattern.test(text)) {
      const start = text.lastIndexOf('\n', pattern.lastIndex - 1) + 1;
      let end = text.indexOf('\n', pattern.lastIndex) + 1 || text.length;
      const line = text.slice(start, end);
      if (isTelling && isDocument && line.includes('|')) return text;
      if (!isDocument && BARE_SETTING.test(line) && isInLongString(text, start)) return text;
      pattern.lastIndex = end;
      const goesOn = isDocument
        ? isTelling || /[:=]\s?\n$/.test(line.slice(-3))
        : (isTelling ? OPEN_END : SIGN_AT_END).test(line.slice(-11));
      if (goesOn) end = text.indexOf('\n', end + AROUND_BYTES) + 1 || text.length;
      const part = goesOn ? text.slice(start, end) : line;
      const mayGive = isDocument
        ? goesOn || GIVES_IN_DOCUMENT.test(part)
        : HAS_ONE_WORD.test(part) || (isTelling && MAY_GIVE.test(line));
      if (mayGive && part.length > (parts.get(start)?.length ?? 0)) parts.set(start, part);
    }
  }
  return [...parts.values()].join('\n');
}
