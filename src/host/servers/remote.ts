import {
  InsufficientScopeError,
  type JSONRPCMessage,
  SdkHttpError,
  SSEClientTransport,
  SseError,
  StreamableHTTPClientTransport,
  type Transport,
  UnauthorizedError,
} from '@modelcontextprotocol/client';
import { codeOf, messageOf } from '../../base/errors.ts';
import { hasOwnAuthorization } from '../oauth/logins.ts';
import { withStoredLogin } from '../oauth/provider.ts';
import { within } from '../../base/time.ts';
import { NEW_REVISION, type Tool } from '../wire/mcp.ts';
import { parseJson } from '../wire/json.ts';
import { type Id, isId, isMessage, type Message, RpcError } from '../wire/rpc.ts';
import { type Channel, type ChannelEvents, NotDelivered } from './channel.ts';
import { ExactNumbers } from './exact-numbers.ts';
import { openNetwork } from '../network.ts';
import { paramHeaders } from './param-headers.ts';
import type { RemoteTarget } from './spec.ts';

const FAREWELL_MS = 500;
const LONGEST_QUOTE = 300;

function statusOf(error: unknown): number | undefined {
  if (error instanceof UnauthorizedError) return 401;
  if (error instanceof InsufficientScopeError) return 403;
  if (error instanceof SseError) return error.code;
  return error instanceof SdkHttpError ? error.status : undefined;
}

const bodyOf = (error: unknown) => (error instanceof SdkHttpError ? String(error.data?.text ?? '') : '');

const quoted = (text: string) =>
  text
    .replace(/<[^<>]*>/g, ' ')
    .replace(/\s+/g, ' ')
    .trim()
    .slice(0, LONGEST_QUOTE);

const isUnreachable = (error: unknown) => ['ECONNREFUSED', 'ENOTFOUND'].includes(codeOf((error as Error).cause)!);

function describeFailure(error: unknown, name: string): string {
  const status = statusOf(error);
  if (status === 401 || status === 403) {
    return `refused access (HTTP ${status}). Run \`reliant mcp login ${name}\`, or check its "headers"`;
  }
  if (status && status >= 300) return `answered HTTP ${status} ${quoted(bodyOf(error))}`.trim();
  const cause = error instanceof TypeError ? error.cause : undefined;
  if (cause) return `cannot be reached: ${messageOf(cause instanceof AggregateError ? cause.errors[0] : cause)}`;
  return `failed: ${quoted(messageOf(error))}`;
}

/** Connects over streamable HTTP or SSE with the SDK's transports, which carry our messages as they are. */
export function openRemote(
  name: string,
  target: RemoteTarget,
  events: ChannelEvents,
  toolNamed: (name: unknown) => Tool | undefined,
): Channel {
  const network = openNetwork(target.env);
  const access = hasOwnAuthorization(target)
    ? { fetch: network.fetch }
    : withStoredLogin(target.loginFile, network.fetch);
  const numbers = new ExactNumbers();
  const options = {
    requestInit: { headers: target.headers },
    ...access,
    fetch: numbers.around(access.fetch as typeof fetch),
  };
  const url = new URL(target.url);
  const http = target.type === 'http' ? new StreamableHTTPClientTransport(url, options) : undefined;
  const transport: Transport = http ?? new SSEClientTransport(url, options);
  const streams = new Map<Id, AbortController>();
  let revision: string | undefined;

  transport.onmessage = (message) => {
    if (!('method' in message)) streams.delete(message.id as Id);
    events.onMessage(numbers.incoming(message));
  };
  // SSE has one stream, which is the session: a reopened one would know nothing of our handshake.
  transport.onerror = (error) => error instanceof SseError && events.onClose(describeFailure(error, name));
  const started = transport.start();
  started.catch((error: unknown) => events.onClose(describeFailure(error, name)));

  function asFailure(error: unknown): Error {
    const [status, body] = [statusOf(error), bodyOf(error)];
    // The protocol says 404, but servers made from the SDK's examples say 400.
    if (http?.sessionId && (status === 404 || (status === 400 && /session/i.test(body)))) {
      return new NotDelivered('had ended the session');
    }
    const answer = status === 400 || status === 404 ? parseJson(body) : undefined;
    if (isMessage(answer) && answer.error)
      return new RpcError(answer.error.code, answer.error.message, answer.error.data);
    const reason = describeFailure(error, name);
    if (revision) return status === 401 || isUnreachable(error) ? new NotDelivered(reason) : new Error(reason);
    return new Error(
      http && (status === 404 || status === 405) ? `${reason}. If it speaks SSE, set "type": "sse".` : `${reason}.`,
    );
  }

  function sendRequest(id: Id, message: Message): Promise<void> {
    const stream = new AbortController();
    streams.set(id, stream);
    const lose = (error: Error) => streams.delete(id) && events.onLost(id, error);
    const { name: tool, arguments: args } = message.params ?? {};
    const hasParamHeaders = revision === NEW_REVISION && message.method === 'tools/call';
    const headers = hasParamHeaders ? paramHeaders(toolNamed(tool)?.inputSchema, args) : {};
    const onRequestStreamEnd = () => lose(new Error('closed the connection before it answered'));
    return transport
      .send(numbers.outgoing(message) as JSONRPCMessage, { requestSignal: stream.signal, headers, onRequestStreamEnd })
      .catch((error: unknown) => void lose(asFailure(error)));
  }

  async function deliver(message: Message): Promise<void> {
    if (message.method && isId(message.id)) return sendRequest(message.id, message);
    if (message.method === 'notifications/cancelled') {
      const id = message.params!.requestId as Id;
      streams.get(id)?.abort();
      streams.delete(id);
      if (revision === NEW_REVISION && http) return; // There, closing its stream is how a request is cancelled.
    }
    await transport.send(numbers.outgoing(message) as JSONRPCMessage);
  }

  let ready: Promise<unknown> = started;
  let closed: Promise<void> | undefined;
  return {
    send(message) {
      const sent = ready.then(() => deliver(message)).catch(() => {});
      // Separate posts may overtake each other, and a server may refuse requests until it has seen this one.
      if (message.method === 'notifications/initialized') ready = sent;
    },
    setRevision(settled) {
      revision = settled;
      transport.setProtocolVersion?.(settled);
    },
    close: () =>
      (closed ??= within(FAREWELL_MS, Promise.resolve(http?.terminateSession()))
        .then(() => transport.close())
        .then(network.close)),
  };
}
