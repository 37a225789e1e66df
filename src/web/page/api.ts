import type { Api } from '../api/answer.ts';

export type Name = keyof Api;
export type Input<N extends Name> = Parameters<Api[N]['run']>[0];
export type Output<N extends Name> = Awaited<ReturnType<Api[N]['run']>>;
type EventOf<N extends Name> = Parameters<Parameters<Api[N]['run']>[1]['emit']>[0];

export const UNREACHABLE = 0;
export const NO_TOKEN = 401;
export const CHANGED_ON_DISK = 409;

export class Failure extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

const bearer = (token: string | null) => ({ authorization: `Bearer ${token}` });

/** Moves the token out of the address bar and the history. Tells whether there was one. */
export async function takeTokenFromAddress(): Promise<boolean> {
  const [, kind, value] = /^#(token|ticket)=([\w-]+)/.exec(location.hash) ?? [];
  if (!kind) return false;
  history.replaceState(null, '', '/');
  const redeem = async () => (await fetch('/ticket', { method: 'POST', headers: bearer(value) })).json();
  const { token } = kind === 'token' ? { token: value } : await redeem();
  if (token) localStorage.setItem('token', token);
  return true;
}

async function* linesOf(response: Response): AsyncGenerator<string> {
  const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = chunk.value.split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop()!;
    yield* lines;
  }
}

function send(name: Name, input: object, signal?: AbortSignal): Promise<Response> {
  const [method, path] = name.split(' ');
  const headers = { ...bearer(localStorage.getItem('token')), 'content-type': 'application/json' };
  return method === 'GET'
    ? fetch(`/api/${path}?${new URLSearchParams(input as Record<string, string>)}`, { headers, signal })
    : fetch(`/api/${path}`, { method, headers, signal, body: JSON.stringify(input) });
}

export async function request<N extends Name>(
  name: N,
  input: Input<N>,
  { signal, onEvent }: { signal?: AbortSignal; onEvent?(event: EventOf<N>): void } = {},
): Promise<Output<N>> {
  let result;
  try {
    for await (const line of linesOf(await send(name, input, signal))) {
      const message = JSON.parse(line);
      if ('event' in message) onEvent?.(message.event);
      else result = message;
    }
  } catch {
    signal?.throwIfAborted();
  }
  if (!result) throw new Failure(UNREACHABLE, 'Reliant does not answer. Run `reliant ui` again.');
  if (result.failure) throw new Failure(result.failure.status, result.failure.message);
  return result;
}
