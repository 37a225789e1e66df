// Secrets whose name heads a map or a list, so that each entry has only a user's name, or none.
//
//   passwords:
//     ann: <password>
//   USERS = {"admin": "<password>", "ann": "<password>"}
import { Claim, isSecret } from './claims.ts';
import { matchAt, type Sort, type Span, valueAt } from './values.ts';

type Entry = [key: string | undefined, value: Span];

export const HEADING = /(?:passwords|secrets|credentials|api_?keys|tokens|users)$|^admin$/i;
const BRACKET_START = /["']? ?(?:=>?|:) ?[[{]/y;
const BRACKET_ENTRY = /\s{0,80}(?:["']?([\w.@-]{1,80})["']? {0,40}(?:=>?|:) {0,40})?(?=["'])/y;
/** In YAML, INI and TOML. */
const LINE_START = /[:\]](?=[ \t]*\r?\n)/y;
const LINE_ENTRY = /\s{0,80}\n([ \t]*)(?:(?:- )?["']?([\w.@-]{1,80})["']?(?::| ?=) +|- )/y;
/** A key that names a setting or a field, and no user. */
const FIELD =
  /name|user|mail|login|id$|uid|host|file|path|type|class|role|group|table|provider|driver|algo|hash|encod|polic|mode|rule|length|^m(?:in|ax)(?![a-z])|expir|source|target|version|region|^key$/i;

/** A list under `secrets` holds their names as often, so only `passwords` makes a plain word one. */
function isEntrySecret(heading: string, key: string | undefined, value: string, sort: Sort): boolean {
  if (FIELD.test(key ?? '') || (key === undefined && /users|secrets/i.test(heading))) return false;
  const isSure = /passwords$/i.test(heading) && sort === 'settings' && !/[ /]/.test(value);
  return isSecret(value, 'password', isSure ? Claim.Sure : Claim.Likely, sort, isSure);
}

function* bracketEntries(text: string, at: number): Generator<Entry> {
  for (let entry, span; (entry = matchAt(BRACKET_ENTRY, text, at)); at++) {
    if (!(span = valueAt(text, at + entry[0].length, false))) return;
    yield [entry[1], span];
    at = span[1] + 1;
    if (!/[,\r\n]/.test(text[at] ?? '')) return;
  }
}

function* lineEntries(text: string, start: number, end: number): Generator<Entry> {
  const own = matchAt(/[ \t]*/y, text, text.lastIndexOf('\n', start) + 1)![0].length;
  for (let at = end + 1, entry, span; (entry = matchAt(LINE_ENTRY, text, at));) {
    const isInside = entry[1].length > own || text[end] === ']' || (entry[1].length === own && !entry[2]);
    if (!isInside || !(span = valueAt(text, at + entry[0].length, true))) return;
    yield [entry[2], span];
    at = span[1] + matchAt(/.*/y, text, span[1])![0].length;
  }
}

function entriesUnder(text: string, start: number, end: number, sort: Sort): Iterable<Entry> {
  // A map of users is known by its administrator, whatever it is called.
  if (!/s/i.test(text[end - 1])) return /["']/.test(text[end] ?? '') ? bracketEntries(text, start - 1) : [];
  if (matchAt(BRACKET_START, text, end)) return bracketEntries(text, BRACKET_START.lastIndex);
  return sort === 'settings' && matchAt(LINE_START, text, end) ? lineEntries(text, start, end) : [];
}

/** The secrets under the name at a span, which is a `HEADING`. Returns where its entries end. */
export function* headedSecrets(text: string, [start, end]: Span, sort: Sort): Generator<Span, number> {
  const heading = text.slice(start, end);
  let last = end;
  for (const [key, span] of entriesUnder(text, start, end, sort)) {
    if (isEntrySecret(heading, key, text.slice(...span), sort)) yield span;
    last = span[1];
  }
  return last;
}
