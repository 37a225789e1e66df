import { crc32 } from 'node:zlib';

/** CRC-32, carried on from `seed`. Given no bytes, zlib may return 0 rather than the seed. */
export function checksumOf(data: Uint8Array | string, seed = 0): number {
  return data.length === 0 ? seed : crc32(data, seed);
}
