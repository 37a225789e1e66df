// Reads a release in the format of GitHub's REST API.
import { codeOf, messageOf, UserError } from '../base/errors.ts';
import valid from 'semver/functions/valid.js';
import { z } from 'zod';

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

export interface Release {
  version: string;
  /** The address of each file, by its name. */
  assets: Map<string, string>;
}

const MAX_TEXT_BYTES = 8 * 2 ** 20;
const MAX_PROGRAM_BYTES = 512 * 2 ** 20;
const MAX_REDIRECTS = 5;
const MAX_SILENCE_MS = 30_000;

const RELEASE = z.object({
  tag_name: z.string(),
  assets: z.array(z.object({ name: z.string(), browser_download_url: z.url() })),
});

/** A source is `OWNER/REPOSITORY` on GitHub, or the address of the latest release. */
export function latestReleaseUrl(source: string): string {
  if (/^\w[\w-]*\/[\w.-]+$/.test(source)) return `https://api.github.com/repos/${source}/releases/latest`;
  if (URL.canParse(source)) return source;
  throw new UserError(`The update source "${source}" is neither OWNER/REPOSITORY nor an address.`);
}

/** The checksum comes by the same way as the program, so that way has to be safe. */
function requireSafe(url: URL): void {
  const isLoopback = ['localhost', '127.0.0.1', '[::1]'].includes(url.hostname);
  if (url.protocol === 'https:' || (url.protocol === 'http:' && isLoopback)) return;
  throw new UserError(`${url.href} is not an https address. Plain http is accepted only from this machine.`);
}

async function follow(fetch: Fetch, address: string, signal: AbortSignal): Promise<Response> {
  let url = new URL(address);
  for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
    requireSafe(url);
    const response = await fetch(url.href, { redirect: 'manual', signal, headers: { 'user-agent': 'rely' } });
    if (response.ok) return response;
    const location = response.headers.get('location');
    if (!location) throw new UserError(`${address} answered ${response.status}. Check the source, or try again later.`);
    url = new URL(location, url);
  }
  throw new UserError(`${address} redirects more than ${MAX_REDIRECTS} times.`);
}

async function download(fetch: Fetch, address: string, maxBytes: number): Promise<Buffer> {
  const stop = new AbortController();
  const silence = setTimeout(() => stop.abort(new Error(`no answer for ${MAX_SILENCE_MS / 1000} s`)), MAX_SILENCE_MS);
  try {
    const pieces: Uint8Array[] = [];
    let size = 0;
    for await (const piece of (await follow(fetch, address, stop.signal)).body ?? []) {
      silence.refresh();
      pieces.push(piece);
      if ((size += piece.length) > maxBytes) throw new UserError(`${address} is over ${maxBytes / 2 ** 20} MB.`);
    }
    return Buffer.concat(pieces);
  } catch (error) {
    if (error instanceof UserError) throw error;
    const cause = (error as Error).cause ?? error;
    throw new UserError(`${address} could not be read (${messageOf(cause) || codeOf(cause)}). Try again later.`);
  } finally {
    clearTimeout(silence);
  }
}

export async function readRelease(fetch: Fetch, url: string): Promise<Release> {
  const text = new TextDecoder().decode(await download(fetch, url, MAX_TEXT_BYTES));
  let release: z.infer<typeof RELEASE>;
  try {
    release = RELEASE.parse(JSON.parse(text));
  } catch {
    throw new UserError(`${url} is not a release in GitHub's format, with tag_name and assets. Check the source.`);
  }
  const version = valid(release.tag_name);
  if (!version)
    throw new UserError(`The release's tag ${JSON.stringify(release.tag_name)} is not a version like v1.2.3.`);
  return { version, assets: new Map(release.assets.map((asset) => [asset.name, asset.browser_download_url])) };
}

export function assetUrl({ version, assets }: Release, name: string): string {
  const url = assets.get(name);
  if (!url) throw new UserError(`Release ${version} has no file ${name}. Nothing was changed.`);
  return new URL(url).href;
}

/** The bytes of a file, checked against the `.sha256` file beside it. */
export async function downloadVerified(fetch: Fetch, release: Release, name: string): Promise<Buffer> {
  const [url, checksumUrl] = [assetUrl(release, name), assetUrl(release, `${name}.sha256`)];
  const [expected] = (await download(fetch, checksumUrl, MAX_TEXT_BYTES)).toString().trim().split(/\s/);
  const bytes = await download(fetch, url, MAX_PROGRAM_BYTES);
  const actual = process.getBuiltinModule('node:crypto').createHash('sha256').update(bytes).digest('hex');
  if (actual === expected.toLowerCase()) return bytes;
  throw new UserError(`The SHA-256 of ${name} is not the one that the release states. Nothing was changed.`);
}
