// Random tokens. One is a secret wherever it stands, unless it is known for something else: a hash, an id, a part of
// an address that is no hook's or API's, an identifier, or one of so many that they are data.
import { FEWEST_ODD_STEPS, isSurelyRandom } from '../../base/randomness.ts';
import { looksLikePath, wordsOf } from '../../workspace/servers/secret-shapes.ts';
import { UUID } from './claims.ts';
import { placeOf, type Sort, type Span } from './values.ts';

const SHORTEST = 20;
/** A longer one is an image or the like. */
const LONGEST = 400;
const MOST_IN_FILE = 12;
/** Between two entries of a list, with room for a short name or note. */
const LIST_GAP = 40;
const KEY_SIZES = [32, 48, 64, 128];
const NEWLINE = 10;

const enum Byte {
  Other,
  Sign,
  Digit,
  Lower,
  Upper,
}
const byteClass = new Uint8Array(256)
  .fill(Byte.Digit, 0x30, 0x3a)
  .fill(Byte.Lower, 0x61, 0x7b)
  .fill(Byte.Upper, 0x41, 0x5b);
for (const sign of Buffer.from('_+/-')) byteClass[sign] = Byte.Sign;

/** Words after which a random text is no secret. */
const PUBLIC =
  /(?:(?<![a-z])(?:sha\d*|md5|(?:check|ck)?sums?|(?:info)?hash(?:es)?|digest|integrity|etag|fingerprint|thumbprint|commit|rev(?:ision)?|ref(?:erence)?|srcrev|version|(?:u|uu|gu)?ids?|serial|public|pub_?key|cert(?:ificate)?|ssh_(?:rsa|ed|dss)|nistp\d+|class|src|href|boundary|btih|parents?|before|after|nonce|recv_keys?|verification|base64(?=_$)))(?![a-z])/;
/** What a test expects is a result. */
const NO_CREDENTIAL = /\b(?:assert|expect|require\.)/i;
/** The line before one of a certificate. */
const ENDS_AS_BLOCK = /(?:[\w+/]{40}|-----)\W{0,9}$/;
/** A hash that is too long for the line of its name. */
const HASH_ABOVE = /(?:sha\d+|checksum|digest)["']? ?[:=][\s(]*(?:["'][\da-f]+["']\s+)?["']$/i;
const KNOWN_SHAPE =
  /^(?:[A-Z]{2,4}|idx|fk|uniq)_[\dA-Fa-f]{15,40}$|^--|\/[\da-f]{40}$|^(?![\dac]+$)[\dMmLlHhVvCcSsQqTtAaZz-]+$|^0x|^iVBOR|^sha\d+-|abcdefg|ABCDEFG|0123456789|^(?:[a-z\d._-]+\/){2}|^\/[a-z\d]+\//;

/** In the path of a hook, a monitor or an API, the token is the only guard. A run starts after the host's last dot. */
const IN_PATH =
  /(?:(?:hooks?|\/(?:ping|push|heartbeat|trigger|cron))\/(?:\w{1,12}\/){0,2}|^[a-z]+\/v\d\/)(?=([\w-]{20,})\/?$)/di;
const PING = /^com\/([\da-f-]{36})/d;
/** So many tokens are data, unless they are listed under such a name. */
const LIST_OF_KEYS =
  /(?<!pub|pub_|public|public_)(?:keys|tokens|secrets)["']?[ \]]{0,2}[:=][^\n]{0,30}\s*(?:- )?["']?$/i;

/** The part of a run that is the token of an address. */
function tokenInPath(run: string, above: () => string): Span | undefined {
  const ping = PING.exec(run);
  if (ping && above().endsWith('hc-ping.')) return ping.indices![1];
  const found = IN_PATH.exec(run);
  return found && (UUID.test(found[1]) || isSurelyRandom(found[1])) ? found.indices![1] : undefined;
}

/** Adds the runs that are long enough and change their kind of sign often enough. Most bytes are never read. */
function addLongRuns(bytes: Uint8Array, from: number, to: number, runs: Span[]): void {
  const classes = byteClass;
  for (let last = from + SHORTEST - 1; last < to;) {
    let start = last + 1;
    while (start > last + 1 - SHORTEST && classes[bytes[start - 1]] !== Byte.Other) start--;
    if (start > last + 1 - SHORTEST) {
      last = start + SHORTEST - 1;
      continue;
    }
    let [end, changes, before] = [start, 0, Byte.Other];
    for (let kind; end < bytes.length && (kind = classes[bytes[end]]) !== Byte.Other; end++, before = kind)
      if (kind !== before && kind > Byte.Sign && before > Byte.Sign) {
        // A capital that starts a word is no change.
        const isWord =
          kind === Byte.Upper &&
          before === Byte.Lower &&
          classes[bytes[end + 1]] === Byte.Lower &&
          classes[bytes[end + 2]] === Byte.Lower &&
          classes[bytes[end + 3]] === Byte.Lower;
        if (!isWord && (before !== Byte.Upper || kind === Byte.Digit)) changes++;
      }
    if (changes >= FEWEST_ODD_STEPS - 1 && end - start <= LONGEST) runs.push([start, end]);
    last = end + SHORTEST;
  }
}

function longRuns(source: Buffer, quotes?: Uint8Array): Span[] {
  const runs: Span[] = [];
  if (quotes === undefined) addLongRuns(source, 0, source.length, runs);
  for (const quote of quotes ?? []) {
    for (let at = source.indexOf(quote), end; at >= 0; at = source.indexOf(quote, end)) {
      end = source.indexOf(NEWLINE, at) + 1 || source.length;
      addLongRuns(source, at, end, runs);
    }
  }
  return runs.length < 2 ? runs : [...new Map(runs)];
}

/** Whether what stands around a token says that it is something else. */
function isPlacedAsOther(token: string, above: string, after: string, sort: Sort): boolean {
  const before = above.slice(above.lastIndexOf('\n') + 1);
  const isPart = /[.@%\\$#?[|]$|:\/\/\S*$/.test(before) || /^[.%@]\w/.test(after);
  if (isPart || PUBLIC.test(wordsOf(before.slice(-40))) || NO_CREDENTIAL.test(before) || HASH_ABOVE.test(above))
    return true;
  const isInBlock = !/\w/.test(before) && ENDS_AS_BLOCK.test(above.slice(0, above.length - before.length).slice(-50));
  const { quote, isComment } = placeOf(before);
  // A number of another size than keys have is a commit, or bytes.
  const isData = /^[\da-f]+$/i.test(token) && !KEY_SIZES.includes(token.length) && (sort !== 'settings' || isComment);
  return isInBlock || isData || (sort === 'code' && quote === '' && !isComment && !/["'`>]$/.test(before));
}

/** It is far quicker to look only at what follows one of some `quotes` on its line. */
export function randomSecrets(source: Buffer, sort: Sort, quotes?: Uint8Array): Span[] {
  const found: Span[] = [];
  const tokens = new Set<string>();
  const sure: Span[] = [];
  let listEnd = -Infinity;
  for (const [start, end] of longRuns(source, quotes)) {
    const token = source.toString('latin1', start, end);
    const above = () => source.toString('latin1', Math.max(start - 200, 0), start);
    const part = token.includes('/') ? tokenInPath(token, above) : undefined;
    if (part) sure.push([start + part[0], start + part[1]]);
    if (part || !isSurelyRandom(token) || KNOWN_SHAPE.test(token) || UUID.test(token) || looksLikePath(token)) continue;
    const after = source.toString('latin1', end, end + 8);
    const span: Span = [start, end + /^=*/.exec(after)![0].length];
    const isListed = start > listEnd && start - listEnd < LIST_GAP;
    if (!isListed && isPlacedAsOther(token, above(), after, sort)) continue;
    if (isListed || LIST_OF_KEYS.test(above())) {
      sure.push(span);
      listEnd = end;
    } else if (tokens.add(token).size > MOST_IN_FILE) return sure;
    else found.push(span);
  }
  return found.concat(sure);
}
