// A scripted model for the real clients. Unlike the chat's mock, it answers by the state of the conversation, since
// clients also send requests of their own, and it speaks Gemini's API too.
import { text } from 'node:stream/consumers';
import { loopback } from '../support/mock-model.ts';
import { anthropicEvents, responsesEvents } from '../support/model-streams.ts';

/** A call that the model makes. `tool` picks among the names that the client offers. Text as `input` is a script. */
export interface Step {
  tool: RegExp;
  input: object | string;
  /** The tokens that the model says it was sent. Enough of them make the client compact the conversation. */
  tokens?: number;
}

/** Calls in the order of the conversation's results, or a function that picks the next one. None ends the turn. */
export type Script = Step[] | ((seen: Seen) => Step | undefined);

interface Seen {
  request: string;
  tools: string[];
  results: { text: string; isError?: boolean }[];
}

const textOf = (content) => (typeof content === 'string' ? content : content.map((part) => part.text ?? '').join('\n'));

function eventsBy(stream, call, turn) {
  const calls = call ? [{ ...call, id: `call_${turn}`, json: JSON.stringify(call.input) }] : [];
  const { content, closing } = stream({ text: call ? undefined : 'Done.', calls, turn, model: 'mock' });
  const events = [...content, ...closing];
  for (const { usage } of call?.tokens ? events.map((event) => event.message ?? event.response ?? {}) : []) {
    if (usage) Object.assign(usage, { input_tokens: call.tokens, total_tokens: call.tokens });
  }
  return events;
}

/** Claude Code, OpenCode and Pi. */
const anthropic = {
  serves: /\/messages(\?|$)/,
  tools: (body) => body.tools ?? [],
  results: (body) =>
    body.messages
      .flatMap(({ content }) => content)
      .filter((block) => block.type === 'tool_result')
      .map((block) => ({ text: textOf(block.content), isError: block.is_error === true })),
  reply: (call, turn) => eventsBy(anthropicEvents, call, turn),
};

/** Codex. */
const responses = {
  serves: /\/responses$/,
  tools: (body) =>
    [body, ...body.input]
      .flatMap((holder) => holder.tools ?? [])
      .flatMap((tool) => tool.tools?.map((each) => ({ ...each, namespace: tool.name })) ?? tool),
  results: (body) =>
    body.input.filter((item) => item.type?.endsWith('_call_output')).map((item) => ({ text: textOf(item.output) })),
  reply(call, turn) {
    if (typeof call?.input !== 'string') return eventsBy(responsesEvents, call, turn);
    const { name, namespace, input } = call;
    const item = { type: 'custom_tool_call', call_id: `call_${turn}`, name, namespace, input };
    return [
      { type: 'response.output_item.done', item },
      { type: 'response.completed', response: { id: `resp_${turn}` } },
    ];
  },
};

const gemini = {
  serves: /:(streamG|g)enerateContent/,
  tools: (body) => (body.tools ?? []).flatMap((tool) => tool.functionDeclarations ?? []),
  results: (body) =>
    body.contents
      .flatMap(({ parts }) => parts)
      .flatMap((part) => part.functionResponse?.response ?? [])
      .map(({ output, error }) => ({ text: output ?? error, isError: error !== undefined })),
  reply(call) {
    const part = call ? { functionCall: { name: call.name, args: call.input } } : { text: 'Done.' };
    const usageMetadata = call?.tokens && { promptTokenCount: call.tokens };
    return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }], usageMetadata }];
  },
};

/** A model on loopback that makes the calls of `steps` in turn, and then stops. `seen` is the last request. */
export async function scriptedModel(steps: Script) {
  const seen: Seen = { request: '', tools: [], results: [] };
  let turn = 0;
  const url = await loopback(async (incoming, response) => {
    const request = await text(incoming);
    const dialect = [anthropic, responses, gemini].find(({ serves }) => serves.test(incoming.url));
    if (!dialect) return void response.writeHead(404).end('{}');
    const body = JSON.parse(request);
    const tools = dialect.tools(body);
    // A request without tools is a side job, such as a title for the chat.
    const isMain = tools.length > 0;
    if (isMain) Object.assign(seen, { request, tools: tools.map(({ name }) => name), results: dialect.results(body) });
    const step = !isMain ? undefined : Array.isArray(steps) ? steps[seen.results.length] : steps(seen);
    const { name = 'not_offered', namespace } = tools.find((tool) => step?.tool.test(tool.name)) ?? {};
    const events = dialect.reply(step && { ...step, name, namespace }, ++turn);
    // Gemini CLI asks for its summary in one piece.
    if (incoming.url.includes(':generateContent')) return void response.end(JSON.stringify(events[0]));
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of events) {
      response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  });
  return { url, seen };
}
