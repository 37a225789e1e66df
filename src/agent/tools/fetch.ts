import * as z from 'zod';
import { messageOf, UserError } from '../../base/errors.ts';
import { VERSION } from '../../base/version.ts';
import { type Network, withNetwork } from '../../host/network.ts';
import { defineTool, PAGE_LENGTH } from './tool.ts';

const TIMEOUT_SECONDS = 30;
const MOST_MEGABYTES = 8;
const MOST_REDIRECTS = 10;

/** The user approved one site, so a redirect to another is left to a new call, which asks again. */
async function get(network: Network, address: URL, signal: AbortSignal, redirects = 0): Promise<Response> {
  const headers = { 'user-agent': `reliant/${VERSION}` };
  const response = await network.fetch(address, { redirect: 'manual', headers, signal }).catch((error: Error) => {
    throw new UserError(`Cannot fetch ${address}: ${messageOf(error.cause ?? error)}`);
  });
  const location = response.headers.get('location');
  if (!location || response.status < 300 || response.status >= 400) return response;
  await response.body?.cancel();
  const next = new URL(location, address);
  if (next.origin !== address.origin) throw new UserError(`It redirects to another site. To go on, fetch ${next}`);
  if (redirects === MOST_REDIRECTS) throw new UserError(`It redirects more than ${MOST_REDIRECTS} times.`);
  return get(network, next, signal, redirects + 1);
}

async function textOf(response: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let room = MOST_MEGABYTES * 2 ** 20;
  for await (const chunk of response.body ?? []) {
    if ((room -= chunk.length) < 0) throw new UserError(`It is larger than the limit of ${MOST_MEGABYTES} MB.`);
    chunks.push(chunk);
  }
  const type = response.headers.get('content-type') ?? '';
  const text = new TextDecoder(/charset="?([\w-]+)/i.exec(type)?.[1]).decode(Buffer.concat(chunks));
  if (text.includes('\0')) throw new UserError(`It is not text, but ${type || 'of an unknown type'}.`);
  if (!/html/i.test(type)) return text;
  const { convert } = await import('html-to-text');
  const selectors = [
    { selector: 'img', format: 'skip' },
    { selector: 'table', format: 'dataTable', options: { uppercaseHeaderCells: false } },
    ...[1, 2, 3, 4, 5, 6].map((level) => ({ selector: `h${level}`, options: { uppercase: false } })),
  ];
  return convert(text, { wordwrap: false, selectors });
}

export const fetchTool = defineTool({
  name: 'fetch',
  description: 'Get a web page or file as text.',
  tags: ['web'],
  readOnly: true,
  input: { url: z.string(), offset: z.int().min(0).default(0).describe('The first character') },
  async run({ url, offset }, { env, permit, signal }) {
    if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) throw new UserError('Give an http:// or https:// address.');
    const address = new URL(url);
    await permit({ kind: 'fetch', title: `Fetch from ${address.host}`, detail: address.href });
    const text = await withNetwork(env, 0, async (network) => {
      const limit = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
      const response = await get(network, address, AbortSignal.any([signal, limit]));
      const body = await textOf(response);
      if (!response.ok) throw new UserError(`HTTP ${response.status}.\n${body.slice(0, 2000)}`);
      return body;
    });
    const end = offset + PAGE_LENGTH;
    const rest = text.length > end ? `\n[${text.length - end} more characters: go on with offset ${end}]` : '';
    return text.slice(offset, end) + rest;
  },
});
