// Secrets that stand near a name such as `password`. This finds the names, and has each literal of their statements
// judged.
import { Claim, claimOf, isSecret, STOCK_PASSWORD } from './claims.ts';
import { headedSecrets, HEADING } from './headed.ts';
import { valuesNear } from './statement.ts';
import { BARE_SETTING, isInLongString, matchAt, placeOf, type Sort, type Span, valueAt } from './values.ts';

export const CHINESE_PASSWORD = Buffer.from('密码').toString('latin1');
/** `password`, as programs in other languages name it. */
export const FOREIGN_PASSWORDS = ['senha', 'contrasena', 'passwort', 'kennwort', 'wachtwoord'];
const FOREIGN_PASSWORD = new RegExp(FOREIGN_PASSWORDS.join('|'), 'i');
const inEnglish = (text: string): string =>
  text.replace(FOREIGN_PASSWORD, (word) =>
    /^[a-z]/.test(word) ? 'password' : /[a-z]/.test(word) ? 'Password' : 'PASSWORD',
  );
const CUE = new RegExp(
  String.raw`pass|pw|p[@a]\$|p@ss|secret|key|token|auth|credential|dsn|jwt|salt|psk|pepper|cookie|seed|_private|login|sign_?in|sig(?==)|(?:session|app)(?=id=)|change_?(?:me|it)|admin(?=\W?\d|["']: ?["'])|users(?=:\r?\n)|${FOREIGN_PASSWORD.source}|${CHINESE_PASSWORD}`,
  'gi',
);
const NAME_PART = /[\w.-]/;
const NAME_REST = /(?:[\w-]|\.(?=\w))*/y;
/** In `get '/reset_password' => 'users#reset'`, the name is a path and the value its handler. */
const ROUTE = /(?:^|\s|Route::)(?:get|post|put|patch|delete|match|any)[ (]+["'][^"']*$/;
const HANDLER = /["'](?: =>|,) (?:to: )?["'][\w\\/]+[#@]\w+["']/y;
/** Vague names are many, and this spares most of them the work. */
const MORE_THAN_WORDS = /(?:[^\n]{0,9}\n)?[^\n]{0,120}?\d[^\s\d]{0,40}\d|[^\n]{0,20}["'](?:[A-Za-z]{16}|secret)/y;
const IN_ELEMENT = /<(?:p|li|td|dd|div|span|b|strong|br ?\/?)(?: [^<>]*)?>[^<>{}]*$/;
/** Terraform's `resource "random_password" "db"` declares a thing. */
const BLOCK_HEAD = /^\s*(?:resource|data|ephemeral) "$/;
const ABOVE_BYTES = 200;

/** In `"Jwt": { "Key": ...`, the section says what the key is for. A compiler's `pass` has no user beside it. */
const isSureByNeighbours = (name: string, above: string, sort: Sort): boolean =>
  (sort === 'settings' && /^key$/i.test(name) && /\bjwt\w*"?:[^}]*$/i.test(above.slice(-100))) ||
  (/^(?:pass|pwd?)$/i.test(name) && /\b(?:user(?:name)?|email|name(?="))\W{0,2}[:=]/i.test(above));

/** A name as it is meant. Outside code it may be two words, as `API key` is. */
function meaningOf(text: string, start: number, name: string, sort: Sort): string {
  if (name === CHINESE_PASSWORD) return 'password';
  if (FOREIGN_PASSWORD.test(name) && sort !== 'document') return inEnglish(name);
  if (sort === 'code' || !/^(?:key|token)$/i.test(name)) return name;
  return (/[a-z]+ $/i.exec(text.slice(Math.max(start - 12, 0), start))?.[0] ?? '') + name;
}

/** A project uses the same few names throughout. */
const claims = new Map<string, Claim>();
const MOST_REMEMBERED = 2000;

function rememberedClaim(name: string, sort: Sort): Claim {
  const key = `${sort} ${name}`;
  if (claims.size > MOST_REMEMBERED) claims.clear();
  return claims.get(key) ?? claims.set(key, claimOf(name, sort)).get(key)!;
}

export function* namedSecrets(text: string, sort: Sort): Generator<Span> {
  for (let end = 0, entriesEnd = 0, cue; (cue = matchAt(CUE, text, end));) {
    let start = cue.index;
    const isLatin = cue[0] !== CHINESE_PASSWORD;
    while (isLatin && start > end && NAME_PART.test(text[start - 1])) start--;
    end = cue.index + cue[0].length;
    if (isLatin) end += matchAt(NAME_REST, text, end)![0].length;
    const literal = /["'`]/.test(text[start - 1] ?? '') ? valueAt(text, start - 1, false) : undefined;
    if (literal && literal[1] - start < 40 && STOCK_PASSWORD.test(text.slice(...literal))) yield literal;

    const name = text.slice(start, end);
    if (start >= entriesEnd && HEADING.test(name)) entriesEnd = yield* headedSecrets(text, [start, end], sort);
    const meant = meaningOf(text, start, name, sort);
    let claim = rememberedClaim(meant, sort);
    if (claim === Claim.None || text[end] === '@') continue;
    // A login that is given a value is a user's name.
    if (/login$/i.test(name) && matchAt(/["']? ?[:=]/y, text, end) && sort !== 'document') continue;
    if (claim === Claim.Vague && sort === 'code' && !matchAt(MORE_THAN_WORDS, text, end)) continue;
    const above = text.slice(Math.max(start - ABOVE_BYTES, 0), start);
    const before = above.slice(above.lastIndexOf('\n') + 1);
    if (matchAt(HANDLER, text, end) && ROUTE.test(before)) continue;
    // One branch of a choice gives nothing to the other.
    if (/\? ["']$/.test(before)) continue;
    // In `http://auth:5000/a`, the name is a host's.
    if (BLOCK_HEAD.test(before) || (before.endsWith('://') && matchAt(/:\d+(?![\w@])/y, text, end))) continue;
    if (isSureByNeighbours(name, above, sort)) claim = Claim.Sure;
    const line = before + name + matchAt(/.{0,200}/y, text, end)![0];
    const isEmbedded = sort === 'code' && BARE_SETTING.test(line) && isInLongString(text, start - before.length);
    const localSort = isEmbedded ? 'document' : sort;

    const [place, isWhole] = [placeOf(before), literal?.[1] === end];
    // A quote that closes right after the name is its own, whatever others are open.
    const quote = isWhole || matchAt(/["'`][\s),\]]/y, text, end) ? text[end] : place.quote;
    const isProse =
      localSort === 'document' || place.isComment || IN_ELEMENT.test(before) || (quote !== '' && !isWhole);
    for (const [span, isGiven] of valuesNear({ text, sort: localSort, name, before, end, quote, isProse }))
      if (isSecret(inEnglish(text.slice(...span)), meant, claim, localSort, isGiven)) yield span;
  }
}
