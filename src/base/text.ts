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
