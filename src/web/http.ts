import type { IncomingMessage, ServerResponse } from 'node:http';

const MAX_BODY_MEGABYTES = 16;

/** A request that is turned down before it reaches an endpoint. */
export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export async function readJson(request: IncomingMessage): Promise<unknown> {
  if (!request.headers['content-type']?.startsWith('application/json')) {
    throw new Refusal(415, 'Send the body as application/json.');
  }
  const chunks: Buffer[] = [];
  let size = 0;
  // The rest of a body that is too large is read and dropped, or the browser would never see the answer.
  for await (const chunk of request) if ((size += chunk.length) <= MAX_BODY_MEGABYTES * 2 ** 20) chunks.push(chunk);
  if (size > MAX_BODY_MEGABYTES * 2 ** 20)
    throw new Refusal(413, `That is over the limit of ${MAX_BODY_MEGABYTES} MB.`);
  try {
    return JSON.parse(Buffer.concat(chunks).toString());
  } catch {
    throw new Refusal(400, 'The body is not JSON.');
  }
}

/** Writes one line of JSON. An answer is one such line, or with events before it, several. */
export function writeLine(response: ServerResponse, status: number, value: unknown, type = 'application/json'): void {
  if (!response.headersSent) response.writeHead(status, { 'content-type': `${type}; charset=utf-8` });
  response.write(`${JSON.stringify(value)}\n`);
}
