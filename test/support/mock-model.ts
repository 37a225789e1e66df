// A model on a loopback port. It speaks Anthropic's Messages, OpenAI's Responses and Chat Completions, by the path.
import { once } from 'node:events';
import http from 'node:http';
import { text as textOf } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { anthropicEvents, chatCompletionEvents, responsesEvents } from './model-streams.ts';

export const APIS = ['anthropic', 'openai', 'openai-compatible'];

const STREAMS = { messages: anthropicEvents, responses: responsesEvents, completions: chatCompletionEvents };

/** A reply that calls one tool. `input` may be raw text, and `more` may give a `namespace` for the Responses API. */
export const calling = (name, input = {}, more = {}) => ({ calls: [{ name, input, ...more }] });

const textIn = (content) => (typeof content === 'string' ? content : content.map(({ text }) => text ?? '').join(''));

/** What a request says, in the same form for each API. */
function digest(body) {
  const items = body.messages ?? (Array.isArray(body.input) ? body.input : []);
  const textsBy = (...roles) => items.filter(({ role }) => roles.includes(role)).map(({ content }) => textIn(content));
  const parts = items.flatMap((item) => [item, ...(Array.isArray(item.content) ? item.content : [])]);
  const isResult = ({ type, role }) => role === 'tool' || type === 'tool_result' || type === 'function_call_output';
  return {
    system: [textIn(body.system ?? body.instructions ?? ''), ...textsBy('system', 'developer')].join(''),
    prompts: textsBy('user').filter(Boolean),
    tools: (body.tools ?? []).map((tool) => tool.name ?? tool.function?.name),
    results: parts.filter(isResult).map(({ content, output }) => textIn(content ?? output ?? '')),
  };
}

/** A server on a loopback port that ends with the test. Returns its origin. */
export async function loopback(handler) {
  const server = http.createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/**
 * `script` is a list of replies, one for each request, or a function from a request to its reply. A reply is its text,
 * or `{text, reasoning, calls, stop: 'length'}`, or `{status, message, headers}` for an HTTP error. With
 * `cut: 'end' | 'reset' | 'hang' | 'error'` the stream breaks off before its closing events. With `isSilent`, not
 * even the headers come.
 */
export async function mockModel(script = []) {
  const requests = [];
  const origin = await loopback(async (incoming, response) => {
    const eventsOf = STREAMS[incoming.url.split('?')[0].split('/').at(-1)];
    if (!eventsOf || incoming.method !== 'POST') return void response.writeHead(404).end('{}');
    const text = await textOf(incoming);
    const body = JSON.parse(text);
    const request = { url: incoming.url, headers: incoming.headers, body, text, ...digest(body) };
    const turn = requests.push(request);
    const given = await (Array.isArray(script) ? script[turn - 1] : script(request));
    const reply =
      typeof given === 'string' ? { text: given } : (given ?? { status: 400, message: 'The script has ended' });
    if (reply.isSilent) return;
    if (reply.status) {
      response.writeHead(reply.status, { 'content-type': 'application/json', 'retry-after': '0', ...reply.headers });
      return void response.end(
        JSON.stringify({ type: 'error', error: { type: 'error', message: reply.message ?? 'No' } }),
      );
    }
    const calls = (reply.calls ?? []).map(({ input, ...call }, index) => ({
      id: `call_${turn}_${index}`,
      json: typeof input === 'string' ? input : JSON.stringify(input),
      ...call,
    }));
    const { content, closing, failure } = eventsOf({ ...reply, calls, turn, model: body.model });
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of [...content, ...(reply.cut === 'error' ? [failure] : reply.cut ? [] : closing)]) {
      const data = typeof event === 'string' ? event : JSON.stringify(event);
      await new Promise((sent) =>
        response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${data}\n\n`, sent),
      );
    }
    if (reply.cut === 'reset') response.destroy();
    else if (reply.cut !== 'hang') response.end();
  });
  return {
    origin,
    url: `${origin}/v1`,
    /** Each with `url`, `headers`, `body` and its raw `text`, and its `system`, `prompts`, `tools` and tool `results` as text. */
    requests,
    /** The text of a `~/.reliant/config.yaml` under which every preset uses this model. */
    config: (api = 'openai-compatible', more = {}) =>
      JSON.stringify({
        models: { default: 'mock/test-model' },
        providers: { mock: { api, baseUrl: `${origin}/v1` } },
        ...more,
      }),
  };
}
