// One reply as the server-sent events of each API: its `content`, its `closing`, and a `failure` in mid-stream.

const piecesOf = (text = '') => text.match(/.{1,7}/gsu) ?? [];

export function anthropicEvents({ text, reasoning, calls, stop, turn, model }) {
  const blocks = [
    reasoning && [
      { type: 'thinking', thinking: '', signature: '' },
      ...piecesOf(reasoning).map((thinking) => ({ type: 'thinking_delta', thinking })),
      { type: 'signature_delta', signature: `signature-${turn}` },
    ],
    text && [{ type: 'text', text: '' }, ...piecesOf(text).map((piece) => ({ type: 'text_delta', text: piece }))],
    ...calls.map(({ id, name, json }) => [
      { type: 'tool_use', id, name, input: {} },
      ...piecesOf(json).map((piece) => ({ type: 'input_json_delta', partial_json: piece })),
    ]),
  ].filter(Boolean);
  const usage = { input_tokens: 10, output_tokens: 1 };
  const message = {
    id: `msg_${turn}`,
    type: 'message',
    role: 'assistant',
    model,
    content: [],
    stop_reason: null,
    usage,
  };
  const reason = stop === 'length' ? 'max_tokens' : calls.length > 0 ? 'tool_use' : 'end_turn';
  return {
    content: [
      { type: 'message_start', message },
      { type: 'ping' },
      ...blocks.flatMap(([block, ...deltas], index) => [
        { type: 'content_block_start', index, content_block: block },
        ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
        { type: 'content_block_stop', index },
      ]),
    ],
    closing: [
      { type: 'message_delta', delta: { stop_reason: reason, stop_sequence: null }, usage: { output_tokens: 5 } },
      { type: 'message_stop' },
    ],
    failure: { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } },
  };
}

export function responsesEvents({ text, reasoning, calls, stop, turn, model }) {
  const items = [
    reasoning && {
      item: { type: 'reasoning', id: `rs_${turn}`, summary: [], encrypted_content: `signature-${turn}` },
      whole: { summary: [{ type: 'summary_text', text: reasoning }] },
      deltas: piecesOf(reasoning).map((delta) => ({
        type: 'response.reasoning_summary_text.delta',
        summary_index: 0,
        delta,
      })),
    },
    text && {
      item: { type: 'message', id: `msg_${turn}`, role: 'assistant', content: [] },
      whole: { content: [{ type: 'output_text', text, annotations: [] }] },
      deltas: piecesOf(text).map((delta) => ({ type: 'response.output_text.delta', content_index: 0, delta })),
    },
    ...calls.map(({ id, name, namespace, json }) => ({
      item: { type: 'function_call', id: `fc_${id}`, call_id: id, name, namespace, arguments: '' },
      whole: { arguments: json },
      deltas: piecesOf(json).map((delta) => ({ type: 'response.function_call_arguments.delta', delta })),
    })),
  ].filter(Boolean);
  const output = items.map(({ item, whole }) => ({ ...item, ...whole, status: 'completed' }));
  const response = { id: `resp_${turn}`, object: 'response', created_at: 1, model };
  const usage = { input_tokens: 10, output_tokens: 5, total_tokens: 15 };
  const [status, details] = stop === 'length' ? ['incomplete', { reason: 'max_output_tokens' }] : ['completed', null];
  let count = 0;
  const numbered = (event) => ({ ...event, sequence_number: count++ });
  return {
    content: [
      { type: 'response.created', response: { ...response, status: 'in_progress', output: [] } },
      ...items.flatMap(({ item, deltas }, index) => [
        { type: 'response.output_item.added', output_index: index, item: { ...item, status: 'in_progress' } },
        ...deltas.map((delta) => ({ ...delta, item_id: item.id, output_index: index })),
        { type: 'response.output_item.done', output_index: index, item: output[index] },
      ]),
    ].map(numbered),
    closing: [
      numbered({
        type: `response.${status}`,
        response: { ...response, status, incomplete_details: details, output, usage },
      }),
    ],
    failure: numbered({
      type: 'error',
      error: { type: 'server_error', code: 'server_error', message: 'Overloaded', param: null },
    }),
  };
}

export function chatCompletionEvents({ text, reasoning, calls, stop, turn, model }) {
  const head = { id: `chatcmpl-${turn}`, object: 'chat.completion.chunk', created: 1, model };
  const chunk = (delta, reason = null) => ({ ...head, choices: [{ index: 0, delta, finish_reason: reason }] });
  return {
    content: [
      chunk({ role: 'assistant', content: '' }),
      ...piecesOf(reasoning).map((piece) => chunk({ reasoning_content: piece })),
      ...piecesOf(text).map((content) => chunk({ content })),
      ...calls.flatMap(({ id, name, json }, index) => [
        chunk({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] }),
        ...piecesOf(json).map((piece) => chunk({ tool_calls: [{ index, function: { arguments: piece } }] })),
      ]),
    ],
    closing: [
      chunk({}, stop ?? (calls.length > 0 ? 'tool_calls' : 'stop')),
      { ...head, choices: [], usage: { prompt_tokens: 10, completion_tokens: 5, total_tokens: 15 } },
      '[DONE]',
    ],
    failure: { error: { type: 'server_error', message: 'Overloaded' } },
  };
}
