// Secrets in settings that are written as a word and its arguments, as Caddy's, nginx's and HAProxy's are. No sign says
// which word is a name, so a secret gives itself away by its look, or by the words before it.
//
//   dns cloudflare <token>
//   stats auth admin:<password>
import { looksLikePath } from '../../workspace/servers/secret-shapes.ts';
import { PLACEHOLDER, type Span } from './values.ts';

const VALUE = String.raw`["']?([^\s"'{}#;]+)["']?(?=[\s;]|$)`;
const after = (lead: string): RegExp => new RegExp(String.raw`^[ \t#]{0,80}(?:${lead})${VALUE}`, 'dgim');

/** What stands before a password that may look like any word. */
const LEADS = [
  String.raw`(?:acme_)?dns +(?:cloudflare|digitalocean|duckdns|gandi|hetzner|linode|vultr|desec) +`,
  String.raw`basic_?auth +(?:/\S* +)?(?!bcrypt |argon2id )[\w.@-]+ +(?!/)`,
  String.raw`stats +auth +[^\s:]+:`,
  // An account with its password on one line: HAProxy, fetchmail, a router.
  String.raw`(?:user(?:name)?|poll|machine|neighbor|enable) (?:[^\n]{0,200}? )?(?:(?:insecure-)?password|secret) +(?:\d +|is +)?`,
  String.raw`r[ow]community6? +`,
  String.raw`[^\n]{0,200}?: *(?:PSK|EAP|XAUTH) +`,
  // PostgreSQL's file of passwords, and PgBouncer's.
  String.raw`[\w.*-]+:(?:\d+|\*):[\w*-]+:[\w*-]+:`,
  String.raw`"[\w.@-]+" +(?="\S+"\s*$)`,
  // Postfix's relay, and PPP's client and server.
  String.raw`\[[\w.-]+\](?::\d+)?[ \t]+[^\s:]+:`,
  String.raw`"?[\w.@-]+"?[ \t]+(?:\*|l2tpd|pptpd)[ \t]+(?=\S+[ \t]+[*\d])`,
].map(after);

const WORD = /(?<![^\s"'=:,(])[\w+/~-][\w+/~.-]{15,4096}={0,2}(?![^\s"';,)])/g;
/** Words after which a random text is no secret. */
const PUBLIC =
  /(?:\b|_)(?:sha-?\d*|md5|(?:check)?sum|digest|fingerprint|commit|rev(?:ision)?|srcrev|(?:uu|gu)?id|serial|public_?key|pubkey|ssh-\w+|nistp\d+)(?:\b|_)/i;
const CHANGE = /[a-z](?=[A-Z])|[a-zA-Z](?=\d)|\d(?=[a-zA-Z])/g;

/** A drawn text changes between digits, small letters and capitals at nearly every second sign. A name does so seldom. */
function looksDrawn(word: string): boolean {
  const isCamelCase = !/\d/.test(word) && (word.match(/[a-z][A-Z]{2}/g)?.length ?? 0) < 2;
  if (isCamelCase || /^0x|^sha\d+-|\.[a-z]{2,6}$/.test(word) || looksLikePath(word)) return false;
  const changes = word.match(CHANGE)?.length ?? 0;
  return changes >= (/^[\da-f-]{24,}$/i.test(word) ? 2 : Math.max(5, Math.min(word.length / 6, 12)));
}

export function* directiveSecrets(text: string): Generator<Span> {
  for (const lead of LEADS)
    for (const { 1: value, indices } of text.matchAll(lead))
      if (!PLACEHOLDER.test(value) && !value.endsWith('$')) yield indices![1]!;
  for (const { 0: word, index } of text.matchAll(WORD)) {
    if (!looksDrawn(word)) continue;
    const before = text.slice(Math.max(index - 40, 0), index);
    if (!PUBLIC.test(before.slice(before.lastIndexOf('\n') + 1))) yield [index, index + word.length];
  }
}
