import { decodeText } from '../../base/text.ts';
import { finishKey } from '../scan/keys.ts';
import { checksumOf } from './checksum.ts';
import type { FileRecord, FileState, SkipReason } from './record.ts';

/** A file that has been read but not scanned. */
export interface FileContent {
  record: FileRecord;
  /** UTF-8 with no byte order mark. Empty for a skipped file. */
  source: Uint8Array;
}

/** How far git looks for a zero byte. */
export const SNIFFED_BYTES = 8000;
const NO_BYTES = new Uint8Array(0);
const [NEWLINE, RETURN] = [10, 13];
const STRAY_ZERO_SHARE = 0.01;

const SECRET_NAME =
  /(?:^|\/)(?:\.env(?:[._-][^/]*)?|\.envrc|\.dev\.vars|id_(?:rsa|dsa|ecdsa|ed25519)(?:_sk)?|[._]netrc|\.(?:npmrc|pypirc|pgpass|htpasswd|git-credentials)|\.aws\/credentials|[^/]*\.(?:env|pem|key|p8|p12|pfx|ppk|jks|keystore|tfstate))$/i;
const TEMPLATE_NAME = /\.(?:example|sample|template|dist|d\.ts)$/i;
/** A key file under any name. Code that merely holds a key, as tests do, stays. */
const SECRET_START =
  /^\s*(?:-----BEGIN [A-Z\d ]*PRIVATE KEY|PuTTY-User-Key-File|\{[^]*"private_key"\s*:\s*"-----BEGIN)/;
const MINIFIED_NAME = /[.-]min\.(?:[cm]?js|css)$|\.(?:[cm]?[jt]s|css)\.map$/i;
const MINIFIED_LINE_BYTES = 500;
const MINIFIED_FILE_BYTES = 2048;

export function hasSecretName(path: string): boolean {
  return SECRET_NAME.test(path) && !TEMPLATE_NAME.test(path);
}

export const isUtf16 = (bytes: Uint8Array): boolean => bytes[0] + bytes[1] === 0xff + 0xfe;

/** A zero byte tells, unless it is a stray one in good UTF-8, as in a string that holds a separator. */
export function isBinary(bytes: Uint8Array): boolean {
  const start = asBuffer(bytes, SNIFFED_BYTES);
  if (isUtf16(bytes) || !start.includes(0)) return false;
  const zeros = start.reduce((count, byte) => count + Number(byte === 0), 0);
  // The last character may have been cut in two.
  return zeros > start.length * STRAY_ZERO_SHARE || start.toString().slice(0, -1).includes('\ufffd');
}

/** Other bytes pass as they are, since the scanner bears invalid UTF-8 and lines stay where they were. */
function asUtf8(bytes: Uint8Array): Uint8Array {
  if (isUtf16(bytes)) return Buffer.from(decodeText(bytes));
  return bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? bytes.subarray(3) : bytes;
}

/** The scanner counts lines by their line feeds, which a file with classic Mac line ends lacks. */
function withLineFeeds(source: Buffer): Buffer {
  if (source.includes(NEWLINE) || !source.includes(RETURN)) return source;
  return asBuffer(source.map((byte) => (byte === RETURN ? NEWLINE : byte)));
}

export function asBuffer(bytes: Uint8Array, most = Infinity): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, Math.min(bytes.length, most));
}

/** Very long lines of dense code. Prose has spaces and an embedded asset has no punctuation, so both are kept. */
function looksMinified(source: Buffer): boolean {
  if (source.length < MINIFIED_FILE_BYTES) return false;
  const middle = source.length >> 1;
  const lineEnd = source.indexOf(NEWLINE, middle);
  if ((lineEnd < 0 ? source.length : lineEnd) - source.lastIndexOf(NEWLINE, middle) < MINIFIED_LINE_BYTES) return false;
  const text = source.toString('latin1');
  if (text.split('\n').length > source.length / MINIFIED_LINE_BYTES) return false;
  const sample = text.slice(middle - MINIFIED_FILE_BYTES / 2, middle + MINIFIED_FILE_BYTES / 2);
  const share = (pattern: RegExp) => (sample.match(pattern)?.length ?? 0) / sample.length;
  return share(/\s/g) < 0.06 && share(/[;:{}()]/g) > 0.03;
}

function reasonToSkip(path: string, source: Buffer, isForced: boolean): SkipReason | undefined {
  if (isBinary(source)) return 'binary';
  if (SECRET_START.test(source.toString('latin1', 0, 512))) return 'secret';
  return !isForced && (MINIFIED_NAME.test(path) || looksMinified(source)) ? 'minified' : undefined;
}

export function skippedContent(
  path: string,
  state: FileState,
  skip: SkipReason | undefined,
  isForced = false,
): FileContent {
  const { size, modified, changed, inode } = state;
  return { record: { path, size, modified, changed, inode, hash: 0, wordCount: 0, skip, isForced }, source: NO_BYTES };
}

export const textOf = (bytes: Uint8Array): Buffer => withLineFeeds(asBuffer(asUtf8(bytes)));

/** Decides by a file's bytes whether it is indexed, and as what text. */
export function contentOf(path: string, state: FileState, bytes: Uint8Array, isForced = false): FileContent {
  const source = textOf(bytes);
  const content = skippedContent(path, state, reasonToSkip(path, source, isForced), isForced);
  if (content.record.skip) return content;
  content.record.hash = finishKey(checksumOf(source, checksumOf(`${path}\0`)));
  content.source = source;
  return content;
}
