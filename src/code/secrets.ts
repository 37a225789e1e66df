// Which parts of a project's text are secret values. The index is made without them, and answers show `***` in their
// place. A value is suspected for its file, for a name near it, for its shape or for looking random, and is then shown
// only if it is known to be harmless.
import { MASK } from '../workspace/servers/secret-shapes.ts';
import { termFinder } from './scan/terms.ts';
import { directiveSecrets } from './secrets/directives.ts';
import { holdsDirectives, isDelimited, holdsOnlyHashes, isOneValue, quotesOf, sortOf } from './secrets/files.ts';
import { namedSecrets } from './secrets/named.ts';
import { randomSecrets } from './secrets/random.ts';
import { accountSecrets, KEY_SIGN, shapedSecrets } from './secrets/shaped.ts';
import { hasAddressWithUser, partsToTry } from './secrets/sieve.ts';
import { hasInserts, tabledSecrets } from './secrets/tables.ts';
import { BARE_SETTING, matchAt, PLACEHOLDER, type Span, valueAt } from './secrets/values.ts';
import { asBuffer } from './store/content.ts';

const keyTerms = termFinder('begin private');
const insertTerms = termFinder('into values');

/** A line whose value may have its name above it. */
const MAY_GO_ON = /["'`]|^\s*[^\s;{}()]+\s*$/;
const NAME_ABOVE_BYTES = 500;
const NEWLINE = 10;
const LONE_PIECE = /^[ \t+.]*["'][^\s"']{16}/m;
const LONE_ENTRY = /^[ \t]*(?:\S+ ?(?::|=>) ?)?["'][^\s"']{0,60}[\d!#$%&*@][^\s"']{0,60}["'],?\r?$/m;
const NEXT_PIECE =
  /(["'])[ \t]{0,9}(?:[+.\\]\s{0,80}|\r?\n[ \t]{1,80}(?:[+.] )?)\1([\w+/=!#$%^&*@.-]{4,4096})\1(?![ \t]*[:=])/dy;
const VAULT_ENTRY = /[\w"'][ \t]*[:=][ \t]*|^[ \t]*- (?![\w-]+:)/gm;
const SECRET_MANIFEST = /^kind: *Secret\b/m;
const MANIFEST_DATA = /^(?:data|stringData):.*(?:\r?\n[ \t]+.*)+/gm;

function* allValues(text: string, from: number, to: number): Generator<Span> {
  for (let at = from, entry; (entry = matchAt(VAULT_ENTRY, text, at)) && entry.index < to;) {
    const value = valueAt(text, (at = entry.index + entry[0].length), true);
    if (value === undefined) continue;
    at = Math.max(at, value[1] + 1);
    if (!PLACEHOLDER.test(text.slice(...value)) && !text.startsWith('}}', value[1] - 2)) yield value;
  }
}

/** In order, and with the further pieces of a secret that is written as several strings. */
function withSequels(text: string, spans: Span[]): Span[] {
  const ends = new Set(spans.map(([, end]) => end));
  for (const end of ends) {
    const piece = matchAt(NEXT_PIECE, text, end)?.indices![2];
    if (piece && spans.push(piece)) ends.add(piece[1]);
  }
  return spans.sort(([a], [b]) => a - b);
}

function secretsIn(path: string, text: string): Span[] {
  if (/^\S+\s*$/.test(text) && isOneValue(path)) return [[0, text.trimEnd().length]];
  const sort = sortOf(path);
  const spans = [...shapedSecrets(text), ...tabledSecrets(path, text)];
  if (holdsOnlyHashes(path)) return withSequels(text, spans);
  for (const span of randomSecrets(Buffer.from(text, 'latin1'), sort)) spans.push(span);
  if (sort !== 'translation')
    for (const span of namedSecrets(text, sort === 'vault' ? 'settings' : sort)) spans.push(span);
  if (sort === 'document') for (const span of accountSecrets(text)) spans.push(span);
  if (holdsDirectives(path)) for (const span of directiveSecrets(text)) spans.push(span);
  const isManifest = (sort === 'settings' || sort === 'vault') && SECRET_MANIFEST.test(text);
  if (sort === 'vault' && !isManifest) for (const span of allValues(text, 0, text.length)) spans.push(span);
  if (isManifest) {
    for (const { 0: data, index } of text.matchAll(MANIFEST_DATA))
      for (const span of allValues(text, index, index + data.length)) spans.push(span);
  }
  return withSequels(text, spans);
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
  if (sortOf(path) !== 'code' || source.includes(KEY_SIGN)) return true;
  let [text, done] = ['', 0];
  for (const [start, end] of lines) {
    const mayGoOn = MAY_GO_ON.test(source.toString('latin1', start, end));
    const from = mayGoOn ? source.lastIndexOf(NEWLINE, Math.max(start - NAME_ABOVE_BYTES, 0)) + 1 : start;
    text += source.toString('latin1', Math.max(from, done), (done = end + 1));
  }
  // A piece of a long secret, an entry and an inserted row can lie far below their names, as a setting can below its quote.
  if (LONE_PIECE.test(text) || LONE_ENTRY.test(text) || BARE_SETTING.test(text)) return true;
  return (/["']/.test(text) && hasInserts(source)) || secretsIn(path, text).length > 0;
}

function mayHoldSecret(path: string, source: Buffer): boolean {
  const sort = sortOf(path);
  if ((sort !== 'code' && sort !== 'document') || isDelimited(path)) return true;
  if (
    randomSecrets(source, sort, sort === 'code' ? quotesOf(path) : undefined).length > 0 ||
    hasAddressWithUser(source)
  )
    return true;
  if (keyTerms().length === 2 && source.includes(KEY_SIGN)) return true;
  const parts = partsToTry(source, sort === 'document');
  if (parts === '') return false;
  return (insertTerms().length === 2 && hasInserts(source)) || secretsIn(path, parts).length > 0;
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
