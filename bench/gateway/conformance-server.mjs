// The tools, prompts and resources that the official conformance suite calls by name, over stdio.
// With the argument `new` it speaks only the 2026-07-28 revision, else only the older ones.
import readline from 'node:readline';
import { setTimeout as pause } from 'node:timers/promises';

const isNew = process.argv[2] === 'new';
const meta = (name) => `io.modelcontextprotocol/${name}`;
const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const refuse = (code, message, data) => Promise.reject({ code, message, data });

const text = (value) => ({ type: 'text', text: typeof value === 'string' ? value : JSON.stringify(value) });
const media = (type, mimeType) => ({ type, mimeType, data: 'AAAA' });
const embedded = (uri) => ({ type: 'resource', resource: { uri, mimeType: 'text/plain', text: 'Embedded.' } });
const says = (...content) => ({ content });
const prompt = (...contents) => ({ messages: contents.map((content) => ({ role: 'user', content })) });

const form = (properties, message = 'Tell me.') => ({
  method: 'elicitation/create',
  params: { message, requestedSchema: { type: 'object', properties } },
});
const NAME = form({ name: { type: 'string' } });
const SAMPLE = { method: 'sampling/createMessage', params: { ...prompt(text('Say something.')), maxTokens: 50 } };
const ROOTS = { method: 'roots/list', params: {} };
const choices = [
  { const: 'value1', title: 'One' },
  { const: 'value2', title: 'Two' },
];
const options = { type: 'string', enum: ['option1', 'option2'] };

const answers = [];
const ask = (request) =>
  new Promise((resolve) => send({ id: answers.push(resolve), ...request })).then((result) => says(text(result)));

/** Asks for `inputRequests` until the client has answered them all. */
const needs =
  (inputRequests, requestState, done = says(text('state-ok'))) =>
  (params) => {
    if (params.requestState !== undefined && params.requestState !== requestState)
      return refuse(-32602, 'Not our state.');
    const isAnswered = Object.keys(inputRequests).every((key) => params.inputResponses?.[key] instanceof Object);
    return isAnswered ? done : { resultType: 'input_required', inputRequests, requestState };
  };

async function inSteps(method, paramsOf) {
  for (const step of [0, 50, 100]) await pause(30, send({ method: `notifications/${method}`, params: paramsOf(step) }));
  return says(text('Done.'));
}

const listens = new Set();
function grow(feature, table) {
  table[`extra_${Object.keys(table).length}`] = () => says();
  for (const id of listens)
    send({ method: `notifications/${feature}/list_changed`, params: { _meta: { [meta('subscriptionId')]: id } } });
  return says(text('Grown.'));
}

const logs = () => inSteps('message', (step) => ({ level: 'info', data: `At ${step}.` }));
const tools = {
  test_simple_text: () => says(text('Plain.')),
  test_image_content: () => says(media('image', 'image/png')),
  test_audio_content: () => says(media('audio', 'audio/wav')),
  test_embedded_resource: () => says(embedded('test://embedded-resource')),
  test_multiple_content_types: () => says(text('Mixed.'), media('image', 'image/png'), embedded('test://mixed')),
  test_error_handling: () => ({ ...says(text('Failed on purpose.')), isError: true }),
  test_tool_with_logging: logs,
  test_logging_tool: logs,
  test_tool_with_progress: ({ _meta: { progressToken } }) =>
    inSteps('progress', (progress) => ({ progressToken, progress, total: 100 })),
  test_sampling: () => ask(SAMPLE),
  test_elicitation: () => ask(form({ username: { type: 'string' }, email: { type: 'string' } })),
  test_elicitation_sep1034_defaults: () =>
    ask(
      form({
        name: { type: 'string', default: 'John Doe' },
        age: { type: 'integer', default: 30 },
        score: { type: 'number', default: 95.5 },
        status: { type: 'string', enum: ['active', 'inactive', 'pending'], default: 'active' },
        verified: { type: 'boolean', default: true },
      }),
    ),
  test_elicitation_sep1330_enums: () =>
    ask(
      form({
        untitledSingle: options,
        titledSingle: { type: 'string', oneOf: choices },
        legacyEnum: { type: 'string', enum: ['opt1', 'opt2'], enumNames: ['One', 'Two'] },
        untitledMulti: { type: 'array', items: options },
        titledMulti: { type: 'array', items: { anyOf: choices } },
      }),
    ),
  test_missing_capability: () => refuse(-32021, 'It needs sampling.', { requiredCapabilities: { sampling: {} } }),
  test_streaming_elicitation: needs({ user_name: NAME }),
  test_trigger_tool_change: () => grow('tools', tools),
  test_trigger_prompt_change: () => grow('prompts', prompts),
  test_input_required_result_elicitation: needs({ user_name: NAME }),
  test_input_required_result_sampling: needs({ capital_question: SAMPLE }),
  test_input_required_result_list_roots: needs({ client_roots: ROOTS }),
  test_input_required_result_request_state: needs({ confirm: form({ ok: { type: 'boolean' } }) }, 'kept'),
  test_input_required_result_multiple_inputs: needs({ user_name: NAME, greeting: SAMPLE, client_roots: ROOTS }, 'kept'),
  test_input_required_result_multi_round: (params) =>
    (params.requestState === 'second'
      ? needs({ step2: NAME }, 'second')
      : needs({ step1: NAME }, 'first', needs({ step2: NAME }, 'second')({})))(params),
  test_input_required_result_tampered_state: needs({ confirm: NAME }, 'kept'),
  test_input_required_result_capabilities: (params) =>
    needs({ input: params._meta[meta('clientCapabilities')].elicitation ? NAME : SAMPLE })(params),
};

const prompts = {
  test_simple_prompt: () => prompt(text('Plain.')),
  test_prompt_with_arguments: (params) => prompt(text(params.arguments)),
  test_prompt_with_embedded_resource: (params) => prompt(embedded(params.arguments.resourceUri)),
  test_prompt_with_image: () => prompt(media('image', 'image/png')),
  test_input_required_result_prompt: needs({ user_context: NAME }, undefined, prompt(text('Thanks.'))),
};

const RESOURCES = ['test://static-text', 'test://static-binary', 'test://watched-resource'];
const described = (name, more) => ({ name, description: `The suite's ${name}.`, ...more });
const capabilities = {
  tools: { listChanged: true },
  prompts: { listChanged: true },
  resources: { subscribe: true },
  completions: {},
  logging: {},
};

const methods = {
  initialize: ({ protocolVersion }) =>
    isNew
      ? refuse(-32022, 'Too old.')
      : { protocolVersion, capabilities, serverInfo: { name: 'conformance', version: '1' } },
  'server/discover': () => ({ supportedVersions: ['2026-07-28'], capabilities }),
  'subscriptions/listen': (_params, id) => new Promise(() => listens.add(id)),
  'tools/list': () => ({
    tools: Object.keys(tools).map((name) => described(name, { inputSchema: { type: 'object' } })),
  }),
  'tools/call': (params) => tools[params.name](params),
  'prompts/list': () => ({ prompts: Object.keys(prompts).map((name) => described(name)) }),
  'prompts/get': (params) => prompts[params.name](params),
  'resources/list': () => ({ resources: RESOURCES.map((uri) => described(uri, { uri })) }),
  'resources/templates/list': () => ({
    resourceTemplates: [described('template', { uriTemplate: 'test://template/{id}/data' })],
  }),
  'resources/read'({ uri }) {
    if (!RESOURCES.includes(uri) && !uri.startsWith('test://template/'))
      return refuse(-32602, 'No such resource.', { uri });
    return {
      contents: [
        uri.endsWith('binary')
          ? { uri, mimeType: 'image/png', blob: 'AAAA' }
          : { uri, mimeType: 'text/plain', text: uri },
      ],
    };
  },
  'completion/complete': () => ({ completion: { values: ['one'] } }),
};

readline.createInterface(process.stdin).on('line', async (line) => {
  const { id, method, params, result } = JSON.parse(line);
  if (method === undefined) return answers[id - 1](result);
  if (id === undefined) return;
  try {
    send({ id, result: { ...(isNew && { resultType: 'complete' }), ...(await methods[method]?.(params, id)) } });
  } catch (error) {
    send({ id, error });
  }
});
