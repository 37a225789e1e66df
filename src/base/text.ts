import fs from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { isMissing } from './errors.ts';

/** UTF-8, or what a byte order mark says. The mark itself is dropped. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes);
}

/** A file's text, or undefined when there is no such file. */
export function readTextIfPresent(file: string): string | undefined {
  try {
    return decodeText(fs.readFileSync(file));
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}

/** `text` in the encoding that the byte order mark of `model` names. */
export function encodeLike(model: Buffer | undefined, text: string): Buffer {
  const mark = model?.subarray(0, 3).toString('hex') ?? '';
  if (mark.startsWith('fffe')) return Buffer.from(`\uFEFF${text}`, 'utf16le');
  if (mark.startsWith('feff')) return Buffer.from(`\uFEFF${text}`, 'utf16le').swap16();
  return Buffer.from(mark === 'efbbbf' ? `\uFEFF${text}` : text);
}
