// Which parts of a project's text are secret values. The index is made without them, and answers show `***` in their
// place. A value gives itself away by its file, by the name that it stands under, or by its shape.
import { MASK } from '../workspace/servers/secret-shapes.ts';
import { termFinder } from './scan/terms.ts';
import { directiveSecrets } from './secrets/directives.ts';
import { holdsDirectives, isNotes, isOneValue, isXml, mayBeLabelled, sortOf } from './secrets/files.ts';
import { labelledSecrets, namedSecrets } from './secrets/named.ts';
import { KEY_SIGN, shapedSecrets } from './secrets/shaped.ts';
import { hasInserts, tabledSecrets } from './secrets/tables.ts';
import { looksRandom, matchAt, PLACEHOLDER, type Span, valueAt } from './secrets/values.ts';
import { asBuffer } from './store/content.ts';

// Indexing searches a file of code only if it has one of these words. It first tries the lines that have quotes, and
// what stands around the telling words.
const tellingTerms = termFinder(
  `password passwd passphrase dbpassword pgpassword secret apikey bearer webhooks slack ghp gho ghs glpat xoxb xoxp akia
   postgres postgresql mysql mongodb redis amqp smtp jdbc mysqli sequelize fernet bcrypt pepper omniauth whsec shpat
   gocspx sendgrid telegram kty btoa superuser appid dbi gomail ldap odbc`,
);
const commonTerms = termFinder(
  'pwd key keys token auth authorization credential credentials dsn jwt sk pat hf npm iza ey psk login hmac pdo sql csrf aes',
);
const keyTerms = termFinder('begin private');
/** A smaller file is searched whole sooner than in parts. */
const WHOLE_BYTES = 8000;
const AROUND_BYTES = 700;
const NEWLINE = 10;
const QUOTES = Buffer.from('"\'`');

/** A line whose value may have its name above it. */
const MAY_GO_ON = /^\s*[a-z]?["'`]|\b(?:value"?:|default[ \t]*=)/;
const NAME_ABOVE_BYTES = 500;
const VAULT_ENTRY = /[\w"'][ \t]*[:=][ \t]*|^[ \t]*- (?![\w-]+:)/gm;
const SECRET_MANIFEST = /^kind: *Secret\b/m;
const MANIFEST_DATA = /^(?:data|stringData):.*(?:\r?\n[ \t]+.*)+/gm;
/** A document's example of a settings file. */
const FENCED_SETTINGS = /(```|~~~) ?(?:ya?ml|ini|toml|(?:dot)?env|properties)\b.*\r?\n([^]*?)\1/dgi;

function* allValues(text: string, from: number, to: number): Generator<Span> {
  for (let at = from, entry; (entry = matchAt(VAULT_ENTRY, text, at)) && entry.index < to;) {
    const value = valueAt(text, (at = entry.index + entry[0].length), true);
    if (value === undefined) continue;
    at = Math.max(at, value[1] + 1);
    if (!PLACEHOLDER.test(text.slice(...value))) yield value;
  }
}

function secretsIn(path: string, text: string): Span[] {
  if (isOneValue(path) && /^\S+\s*$/.test(text)) return [[0, text.trimEnd().length]];
  const sort = sortOf(path);
  const spans = [...shapedSecrets(text), ...(sort === 'translation' ? [] : namedSecrets(text, sort))];
  for (const span of tabledSecrets(path, text)) spans.push(span);
  if (mayBeLabelled(path)) for (const span of labelledSecrets(text)) spans.push(span);
  for (const { 2: block, indices } of mayBeLabelled(path) ? text.matchAll(FENCED_SETTINGS) : [])
    for (const span of namedSecrets(block, 'settings')) spans.push(span.map((at) => at + indices![2]![0]) as Span);
  if (holdsDirectives(path)) for (const span of directiveSecrets(text)) spans.push(span);
  // Android keeps keys among its messages.
  if (sort === 'translation' && isXml(path))
    spans.push(...[...namedSecrets(text, 'settings')].filter((span) => looksRandom(text.slice(...span))));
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

/** A text after an edit. What was a secret stays one in the new lines, though its name may no longer say so. */
export function maskEdited(path: string, before: Buffer, after: Buffer): Buffer {
  const old = before.toString('latin1');
  const kept = new Set(maskSecrets(path, before).toString('latin1').split('\n'));
  const values = secretsIn(path, old).flatMap((span) => old.slice(...span).match(/[^\r\n]+/g) ?? []);
  const mask = (line: string) => values.reduce((text, value) => text.replaceAll(value, MASK), line);
  const lines = maskSecrets(path, after).toString('latin1').split('\n');
  return Buffer.from(lines.map((line) => (kept.has(line) ? line : mask(line))).join('\n'), 'latin1');
}

/** False only if no secret touches the lines at these spans. In code, that shows in the lines and a little above them. */
export function mayBeSecretAt(path: string, source: Buffer, lines: Span[]): boolean {
  if (sortOf(path) !== 'code' || mayBeLabelled(path) || source.includes(KEY_SIGN)) return true;
  const parts = lines.map(([start, end]) => {
    const line = source.toString('latin1', start, end);
    return MAY_GO_ON.test(line) ? source.toString('latin1', Math.max(start - NAME_ABOVE_BYTES, 0), end) : line;
  });
  const text = parts.join('\n');
  // An inserted row can lie far below the names of its columns.
  return (/["']/.test(text) && hasInserts(source)) || secretsIn(path, text).length > 0;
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

function textAround(words: string[], source: Buffer): string {
  const text = source.toString('latin1');
  let [parts, end] = ['', 0];
  for (const { index } of text.matchAll(new RegExp([...words, '://'].join('|'), 'gi'))) {
    const start = Math.max(text.lastIndexOf('\n', index - AROUND_BYTES), end);
    end = Math.max(text.indexOf('\n', index + AROUND_BYTES) + 1 || text.length, end);
    parts += text.slice(start, end);
    if (end === text.length) break;
  }
  return `${parts}\n`;
}

function mayHoldSecret(path: string, source: Buffer): boolean {
  if (sortOf(path) !== 'code') return true;
  const telling = tellingTerms();
  if (telling.length === 0 && commonTerms().length === 0) return false;
  if (isNotes(path) || (keyTerms().length === 2 && source.includes(KEY_SIGN))) return true;
  if (telling.length === 0) return secretsIn(path, linesWithQuotes(source)).length > 0;
  return (
    source.length < WHOLE_BYTES || secretsIn(path, textAround(telling, source) + linesWithQuotes(source)).length > 0
  );
}

const struck = (part: string): string => '*'.repeat(part.length);

/** A file's text with its secrets struck out byte for byte, for what puts an answer together from its code. */
export const strikeSecrets = (path: string, source: Uint8Array): Buffer =>
  replaceSecrets(path, asBuffer(source), struck) ?? asBuffer(source);

/** The file whose terms were last counted, with its secrets struck out byte for byte. Nothing if it has none. */
export function withoutSecrets(path: string, bytes: Uint8Array): Buffer | undefined {
  const source = asBuffer(bytes);
  return mayHoldSecret(path, source) ? replaceSecrets(path, source, struck) : undefined;
}
