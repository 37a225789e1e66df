// The SDK's transports write and read JSON themselves, which rounds long numbers. So these pass through them as
// marked strings, and are numbers only on the wire.
import { markLongNumbers, parseJson, toJson, unmarkLongNumbers } from '../wire/json.ts';
import type { Message } from '../wire/rpc.ts';

/** A line of an event stream that holds JSON, and not an id or an address. */
const DATA_LINE = /^data:\s*[{["\d\]},-].*/gm;

/** Whole lines only, since a number may be cut between two chunks. */
function byLines(change: (lines: string) => string): TransformStream<string, string> {
  let rest = '';
  return new TransformStream({
    transform(chunk, output) {
      const end = Math.max(chunk.lastIndexOf('\n'), chunk.lastIndexOf('\r')) + 1;
      if (end > 0) output.enqueue(change(rest + chunk.slice(0, end)));
      rest = end > 0 ? chunk.slice(end) : rest + chunk;
    },
    flush: (output) => output.enqueue(change(rest)),
  });
}

export class ExactNumbers {
  /** Most servers never send one, and their messages need no second look. */
  #hasSeenOne = false;

  /** A message for the transport to send. */
  outgoing(message: Message): Message {
    const text = toJson(message);
    const marked = markLongNumbers(text);
    return marked.length === text.length ? message : JSON.parse(marked);
  }

  /** A message that the transport has read. */
  incoming(message: unknown): Message {
    return (this.#hasSeenOne ? parseJson(unmarkLongNumbers(JSON.stringify(message))) : message) as Message;
  }

  /** The `fetch` for the transport. */
  around(fetch: typeof globalThis.fetch): typeof globalThis.fetch {
    return async (url, init) => {
      const body = typeof init?.body === 'string' ? unmarkLongNumbers(init.body) : init?.body;
      const response = await fetch(url, { ...init, body });
      if (response.status !== 200 || !response.body) return response;
      if (!response.headers.get('content-type')?.includes('text/event-stream')) {
        return new Response(this.#mark(await response.text()), response);
      }
      const marked = response.body
        .pipeThrough(new TextDecoderStream())
        .pipeThrough(byLines((lines) => lines.replace(DATA_LINE, (line) => this.#mark(line))))
        .pipeThrough(new TextEncoderStream());
      return new Response(marked, response);
    };
  }

  #mark(text: string): string {
    const marked = markLongNumbers(text);
    this.#hasSeenOne ||= marked.length !== text.length;
    return marked;
  }
}
