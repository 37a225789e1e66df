// A scripted model for the real clients. Unlike the chat's mock, it answers by the state of the conversation, since
// clients also send requests of their own, and it speaks Gemini's API too.
import { text } from 'node:stream/consumers';
import { loopback } from '../support/mock-model.ts';
import { anthropicEvents, responsesEvents } from '../support/model-streams.ts';

/** A call that the model makes. `tool` picks among the names that the client offers. Text as `input` is a script. */
export interface Step {
  tool: RegExp;
  input: object | string;
}

const textOf = (content) => (typeof content === 'string' ? content : content.map((part) => part.text ?? '').join('\n'));

function eventsBy(stream, call, turn) {
  const calls = call ? [{ ...call, id: `call_${turn}`, json: JSON.stringify(call.input) }] : [];
  const { content, closing } = stream({ text: call ? undefined : 'Done.', calls, turn, model: 'mock' });
  return [...content, ...closing];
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
  serves: /:streamGenerateContent/,
  tools: (body) => (body.tools ?? []).flatMap((tool) => tool.functionDeclarations ?? []),
  results: (body) =>
    body.contents
      .flatMap(({ parts }) => parts)
      .flatMap((part) => part.functionResponse?.response ?? [])
      .map(({ output, error }) => ({ text: output ?? error, isError: error !== undefined })),
  reply(call) {
    const part = call ? { functionCall: { name: call.name, args: call.input } } : { text: 'Done.' };
    return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] }];
  },
};

/** A model on loopback that makes the calls of `steps` in turn, and then stops. `seen` is the last request. */
export async function scriptedModel(steps: Step[]) {
  const seen = { request: '', tools: [] as string[], results: [] as { text: string; isError?: boolean }[] };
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
    const step = isMain ? steps[seen.results.length] : undefined;
    const { name = 'not_offered', namespace } = tools.find((tool) => step?.tool.test(tool.name)) ?? {};
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of dialect.reply(step && { name, namespace, input: step.input }, ++turn)) {
      response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  });
  return { url, seen };
}
