// Secrets that stand under no name: tokens and keys of a known shape, and passwords in addresses, commands and calls.
import { KNOWN_TOKEN } from '../../workspace/servers/secret-shapes.ts';
import { literalsIn, PLACEHOLDER, type Span } from './values.ts';

/** People leave an `@` in a password as it is, and a `/` too. Digits before a `/` are a port. */
const URL_PASSWORD =
  /:\/\/[^\s/@:"']{0,200}:((?:(?![\d$%{<])[^\s/@"'`,]{1,60}\/)?[^\s/@"'`]{1,200}(?:@[^\s/@"'`,:;?]{1,60})?)@/dg;
/** A token in the place of the user, as in Sentry's address and for git. */
const URL_TOKEN = /:\/\/((?=[a-z]*\d)\w{16,100})@/dgi;
const AUTHORIZATION = /(?:Bearer|Basic|(?:["']|ion: )[Tt]oken) ((?=[A-Za-z._-]{0,200}\d)[\w.~+/=-]{12,})/dg;
const WEBHOOK = /(?:hooks\.slack\.com\/services|discord(?:app)?\.com\/api\/webhooks)\/([\w/-]{20,})/dg;
/** The addresses of Go's MySQL driver and of Oracle's. */
const DSN = /(?:["'`= ]\w{1,64}:(?=[^\s@"'`]{1,200}@tcp\()|jdbc:oracle:\w+:\w+\/)([^\s@]+)@/dg;
const SQL_PASSWORD = /\b(?:IDENTIFIED (?:WITH \w+ )?BY|(?:WITH|LOGIN|ENCRYPTED) PASSWORD) '([^\n']{1,200})/dgi;
/** Oracle takes one with no quotes. */
const BARE_SQL_PASSWORD = /\bUSER \S+ IDENTIFIED BY "?(?!PASSWORD |VALUES |RANDOM )([\w#$!@.-]{1,200})/dgi;
/** Each line of cloud-init's list is a user and a password. */
const LISTED_PASSWORD = /:(?<=chpasswd:[^]{0,400}\blist:(?: \|)?\s+(?:(?:- )?\S+\s+){0,20}?(?:- )?[\w.-]+:)(\S+)/dg;
/** What parts two arguments, on a command line or in a list of strings. */
const GAP = String.raw`(?: |["'], ?(?=["']))`;
/** A program, and what stands before the password among its arguments. */
const COMMANDS = [
  [String.raw`mysql\w*|mariadb`, '-p'],
  ['sshpass', `-p${GAP}?`],
  [String.raw`(?:docker|podman|az|oc|cf|registry) login|mongo\w*|cqlsh|cypher-shell`, `-p${GAP}`],
  ['(?:redis|valkey)-cli', `-a${GAP}`],
  ['sqlcmd|mosquitto_[ps]ub|ipmitool', `-P${GAP}`],
  ['ldap(?:search|add|modify|delete|passwd|whoami)', `-w${GAP}`],
  ['rabbitmqctl', String.raw`(?:add_user|change_password) \S+ `],
  ['sqlplus', String.raw`\w+/(?=[^\s@]+@)`],
  ['lftp|smbclient', String.raw`-[uU] ['"]?[\w.@-]+[,%]`],
  ['mc (?:alias set|config host add)', String.raw`http\S+ \S+ `],
  ['curl', String.raw`(?:-u|--user) ['"]?[^\s:'"]{1,64}:`],
  ['kubectl create secret', String.raw`--from-literal[= ][\w.-]{0,60}(?<!user|name|host|url|port)=`],
  ['(?:un)?zip', '-P '],
  ['net use', String.raw`/(?:user|USER):\S+ (?!/)`],
  ['openssl', 'pass:'],
  ['htpasswd', String.raw`-\w*b\w* \S+ \S+ `],
  ['ConvertTo-SecureString', '(?:-String )?(?=[\'"])'],
].map(
  ([program, lead]) =>
    String.raw`\b(?:${program})[ "'](?:(?!&&)[^\n|;]|(?<=\\\r?)\n){0,200}?(?<=[ \t]|[ ,]["'])${lead}`,
);
const COMMAND_PASSWORD = new RegExp(
  String.raw`(?:${COMMANDS.join('|')})['"]?([^\s'"\x60@][^\s'"\x60]*?)(?=[\s'"\x60]|$|@(?<=sqlplus .{0,200}))`,
  'dg',
);
const PIPED_PASSWORD =
  /\becho ['"]?(?:\w+:)?([^\s'"]{1,200})['"]? *\|[^\n|]{0,200}?(?:chpasswd|--password-stdin|sudo -S)/dg;
const PRIVATE_KEY = /-----BEGIN [A-Z\d ]*PRIVATE KEY(?: BLOCK)?-----((?:[^-]|(?<=\w)-(?=\w)){40,}?)-----END/dg;
/** A user and a password, as the last two arguments. */
const LOGIN =
  /(?:[lL]ogin|Auth)\((?:[\w$.()]{1,40}, *)?["'][^\s"']+["'], *["']([^\s"']+|[a-z]{4}(?: [a-z]{4}){3})["'](?:\)|, (?!["']))/dg;
const ENCODED_LOGIN = /(?:btoa|b64encode|Buffer\.from)\(b?["'][\w.@-]+:(?!\/)([^\s"']+)["']\)/dg;
/** What a test or a robot types into a password's field. */
const TYPED =
  /(?:[pP]assword[^\n]{0,40}?(?:\.(?:fill|type|send_?[kK]eys)\(|["'], with: )|(?:\.|->)(?:fill|type)\(["'][^\n,]{0,40}[pP]assword[^\n,]{0,20}, )["'](?![a-z_]*password["'])([^\s"']+)["'](?!,)/dg;
/** Java's key stores take a password as characters. */
const STORE_PASSWORD = /\b(?:load|store|init|getKey|PasswordProtection)\([^\n"]{0,80}"([^\s"]+)"\.toCharArray\(/dg;
/** The private members of a JSON web key. */
const WEB_KEY = /\b(?:[kdpq]|d[pq]|qi)["']?: *["']([\w-]{22,})["']/dg;
/** The first of a table of users and their passwords. */
const ACCOUNTS = /(?:Auth\(\{\s*users: *|\.Accounts)\{\s*["']?[\w.@-]+["']?: *["']([^\s"']+)["']/dg;
/** The keys that sign a session's cookie. */
const SESSION_KEYS = /["'](?<=(?:ession\(\{[^{}]{0,200}keys: *|app\.keys = )\[(?:[^\]]{0,200}, *)?.)([^\s"']+)["']/dg;
const ENCODED_PASSWORD = /%3B(?:PWD|Password)%3D((?:(?!%3B)[\w%.~-])+)/dgi;
const PASSWORD_HASH = /(\$(?:2[aby]|argon2id?|apr1|[56y])\$[\w$./+=,]{20,})/dg;
/** The words that a wallet's keys are made from. */
const MNEMONIC = /(?:nemonic|NEMONIC)\w{0,9}["']? ?[:=]? ?\(?["']?((?:[a-z]{3,8} ){11,23}[a-z]{3,8})(?=["']|\r?$)/dgm;
/** As a comment notes an account: `login: admin / x`. */
const NOTED_LOGIN = /(?:ogin|redentials): [\w.@-]+ \/ ((?=\S{0,40}\d)[^\s"'`<]{6,})/dg;
const BOT_TOKEN = /(?<!\d)\d{8,10}:(AA[\w-]{30,})/dg;

/** "Log in with `admin` / `x`", where no name stands before the password. */
const ACCOUNT =
  /(?<=[\s`*"'(>]|\x9a)(?:admin\w*|root|demo|guest|test|user|(?<=(?:[dD]efault|credentials|values|password)(?: are|:)? `)[a-z]+|[\w.-]{1,40}@[\w.-]{1,40})[`*"']{0,2}(?: ?\/ ?|:| : | - | and (?=[`*"']))[`*"']{0,2}([\w!#$%^&@.-]{2,60}[\w!])(?=[`*"')<,]|\.?(?:\s|$))/dgi;
const SPEAKS_OF_ACCOUNT = /passw|credential|log(?:ged)? ?in|sign ?in|account|\xe5\xaf\x86\xe7\xa0\x81/i;

export function* accountSecrets(text: string): Generator<Span> {
  for (const { 1: value, index, indices } of SPEAKS_OF_ACCOUNT.test(text) ? text.matchAll(ACCOUNT) : []) {
    const isSpokenOf =
      (!value.includes('@') || /\d/.test(value)) &&
      SPEAKS_OF_ACCOUNT.test(text.slice(Math.max(index - 120, 0), indices![1]![1] + 14));
    const isField = /^user\W/i.test(text.slice(index, index + 5)) && !/\d|^user$/.test(value);
    if (isSpokenOf && !isField && !PLACEHOLDER.test(value) && !/\.[a-z]/.test(value)) yield indices![1]!;
  }
}

export const KEY_SIGN = 'VATE KEY';

/** Each with the texts of which it needs one, since those are far quicker to look for. */
const SHAPES: [RegExp, string[]][] = [
  [URL_PASSWORD, ['://']],
  [URL_TOKEN, ['://']],
  [AUTHORIZATION, ['Bearer ', 'Basic ', 'ken ']],
  [WEBHOOK, ['ks.slack', 'webhooks/']],
  [DSN, ['@tcp(', 'jdbc:o']],
  [SQL_PASSWORD, ["BY '", "by '", "WORD '", "word '"]],
  [
    COMMAND_PASSWORD,
    `mysql mariadb sshpass curl mongo cqlsh cypher- s-cli y-cli sqlcmd mosquitto_ ipmitool ldaps ldapa ldapm ldapd ldapp ldapw rabbitmqctl sqlplus lftp smbclient pass: htpasswd -SecureS`
      .split(' ')
      .concat(' login ', 'from-literal', 'zip -', 'mc alias', 'mc config', 'net use'),
  ],
  [BARE_SQL_PASSWORD, ['IFIED BY', 'ified by']],
  [LISTED_PASSWORD, ['chpasswd:']],
  [PIPED_PASSWORD, ['chpasswd', '-stdin', 'sudo -S']],
  [PRIVATE_KEY, [KEY_SIGN]],
  [LOGIN, ['ogin(', 'Auth(']],
  [ENCODED_LOGIN, ['btoa(', 'b64encode(', 'Basic ']],
  [TYPED, ['fill(', 'type(', 'ndKeys(', 'nd_keys(', 'fill_in ']],
  [STORE_PASSWORD, ['".toCharA']],
  [ACCOUNTS, ['Auth({', '.Accounts{']],
  [SESSION_KEYS, ['ession({', 'app.keys']],
  [ENCODED_PASSWORD, ['%3B']],
  [WEB_KEY, ['kty']],
  [PASSWORD_HASH, ['$2', '$a', '$5$', '$6$', '$y$']],
  [MNEMONIC, ['nemonic', 'NEMONIC']],
  [NOTED_LOGIN, ['ogin: ', 'tials: ']],
  [BOT_TOKEN, [':AA']],
];

const ANY_HINT = new RegExp(SHAPES.flatMap(([, hints]) => hints.map((hint) => hint.replace(/\W/g, '\\$&'))).join('|'));

/** Calls that take a password or a key as their first, second, third or fourth argument. */
const TAKERS = [
  String.raw`cookieParser|csrf\.Protect|SignedString|NewCookieStore|Fernet|SymmetricSecurityKey|SecretKeySpec|HMAC\d+|hmac\.new|bcrypt\.hash\w*|Hash::make|GenerateFromPassword|(?:make|hash)_password|password_hash|[pP]asswordEncoder(?:\(\))?\.encode`,
  String.raw`BasicAuth|DigestAuth|Credentials?|UserPassword|UsernamePassword\w*Token|Manager\.(?:Create|AddPassword)Async|PasswordAuthentication|basic_auth|auth ?= ?|jwt\.(?:sign|verify|encode|decode)|createHmac|AES\.(?:en|de)crypt|NewStatic(?:V\d|CredentialsProvider)|simple_bind_s|hashPassword|username_pw_set|auth\.basic|WiFi\.begin`,
  'getConnection|PDO|mysqli(?:_connect)?|mysql_connect|Sequelize|PlainAuth|(?:DBI->|[sS][qQ][lL]\\w*\\.)connect|create_(?:super)?user|ldap_bind|\\bFTP(?:_TLS)?',
  'mail\\.NewDialer',
];
/** Starts from the bracket, which is far quicker to find than any of the names. */
const TAKER = new RegExp(String.raw`\((?<=(?:${TAKERS.map((names) => `(${names})`).join('|')})\()`, 'g');
/** Between an argument's start and its text, only what turns a text into bytes. */
const PLAIN_ARGUMENT = /[(,]\s*(?:(?:\[\]byte|[\w.]*GetBytes)\()?b?$/;

const isValue = (value: string): boolean =>
  !PLACEHOLDER.test(value) && !/^(?:pass(?:word)?|n\/a|utf-?8|ascii|%s|\[\w+\])$/i.test(value);

function* argumentSecrets(text: string): Generator<Span> {
  for (const { index, ...groups } of text.matchAll(TAKER)) {
    const wanted = TAKERS.findIndex((_, at) => groups[at + 1] !== undefined);
    const name = groups[wanted + 1];
    for (const { span, lead, position, depth } of literalsIn(text, index)) {
      // What is chained to the call is none of its arguments.
      if (depth === 0 || position > wanted || /\)\s*\./.test(lead)) break;
      const value = text.slice(...span);
      const isUser = name.endsWith('Auth') && wanted === 1 && text[span[1] + 1] === ',';
      if (
        position === wanted &&
        !isUser &&
        PLAIN_ARGUMENT.test(lead) &&
        isValue(value) &&
        !/^\/|\s|@.*\.|^[A-Z]+_[A-Z_]+$/.test(value)
      )
        yield span;
    }
  }
}

export function* shapedSecrets(text: string): Generator<Span> {
  for (const [pattern, hints] of ANY_HINT.test(text) ? SHAPES : []) {
    for (const match of hints.some((hint) => text.includes(hint)) ? text.matchAll(pattern) : [])
      if (isValue(match[1])) yield match.indices![1]!;
  }
  // `sk_buff_head_init` and SSH's `sk-ssh-ed25519` start like tokens too.
  for (const { 0: token, index } of text.matchAll(KNOWN_TOKEN))
    if (
      !/^sk-(?:ssh|ecdsa)-/.test(token) &&
      /\d\D*\d\D*\d|^(?:gh.|A[KS]IA)[\W_A-Z]/.test(token) &&
      /["'`=] ?$|: $|r $/.test(text.slice(Math.max(index - 2, 0), index))
    )
      yield [index, index + token.length];
  yield* argumentSecrets(text);
}
