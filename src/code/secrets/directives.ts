// Secrets in settings that are written as a word and its arguments, as Caddy's, nginx's and HAProxy's are. No sign says
// which word is a name, so a secret gives itself away by the words before it.
//
//   dns cloudflare <token>
//   stats auth admin:<password>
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
  // Redis's users and its Sentinel, and OpenLDAP's replicas.
  String.raw`user \S+ (?:\S+ ){0,9}?>`,
  String.raw`sentinel auth-pass \S+ +`,
  String.raw`(?:syncrepl [^\n]{0,400}? )?credentials=`,
  String.raw`[^\n]{0,200}?: *(?:PSK|EAP|XAUTH) +`,
  // PostgreSQL's file of passwords, and PgBouncer's.
  String.raw`[\w.*-]+:(?:\d+|\*):[\w*-]+:[\w*-]+:`,
  String.raw`"[\w.@-]+" +(?="\S+"\s*$)`,
  // Postfix's relay, and PPP's client and server.
  String.raw`\[[\w.-]+\](?::\d+)?[ \t]+[^\s:]+:`,
  String.raw`"?[\w.@-]+"?[ \t]+(?:\*|l2tpd|pptpd)[ \t]+(?=\S+[ \t]+[*\d])`,
].map(after);

export function* directiveSecrets(text: string): Generator<Span> {
  for (const lead of LEADS)
    for (const { 1: value, indices } of text.matchAll(lead))
      if (!PLACEHOLDER.test(value) && !value.endsWith('$')) yield indices![1]!;
}
