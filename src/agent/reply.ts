// One call to a model: the only code that streams from the AI SDK.
import { APICallError, jsonSchema, type ModelMessage, RetryError, streamText, type ToolSet } from 'ai';
import { codeOf, messageOf, UserError } from '../base/errors.ts';
import type { Env } from '../base/paths.ts';
import { type Network, withNetwork } from '../host/network.ts';
import { parseJson, toJson } from '../host/wire/json.ts';
import type { PresetParams } from '../workspace/presets/parse.ts';
import { maskText } from '../workspace/servers/secrets.ts';
import type { ChatEvent } from './events.ts';
import type { ModelChoice } from './models.ts';
import { connect } from './providers.ts';
import type { Tool } from './tools/tool.ts';

const RETRIES = 3;
/** A shorter key is a stand-in such as `x`, and masking it would garble the message. */
const SHORTEST_SECRET = 8;

// The SDK would print its warnings into the answer. They are passed on as notices instead.
globalThis.AI_SDK_LOG_WARNINGS = false;

export interface Question {
  model: ModelChoice;
  /** Its proxy and certificate variables count. */
  env: Env;
  params: PresetParams;
  system: string;
  messages: readonly ModelMessage[];
  tools: readonly Tool[];
  /** A local model may take minutes over a long prompt. */
  silenceSeconds: number;
  signal: AbortSignal;
  emit(event: ChatEvent): void;
}

export interface ToolCall {
  id: string;
  tool: string;
  input: unknown;
  /** Why it cannot be run: an unknown tool, or arguments that are no JSON. */
  fault?: string;
}

export interface Reply {
  messages: ModelMessage[];
  text: string;
  calls: ToolCall[];
  inputTokens: number;
  outputTokens: number;
}

/** The API has turned down the whole request over one tool's schema. */
export class ToolRefused extends UserError {
  readonly tool: string;

  constructor(tool: string, message: string) {
    super(message);
    this.tool = tool;
  }
}

/** The APIs name such a tool, or give its place in the list. */
function refusedTool(error: unknown, tools: readonly Tool[]): string | undefined {
  if (!APICallError.isInstance(error) || ![400, 422].includes(error.statusCode!)) return undefined;
  const said = `${error.message} ${error.responseBody}`;
  if (!/schema|parameters/i.test(said)) return undefined;
  const place = /\b(?:tools|function_?declarations)[.[](\d+)/gi;
  const words = new Set(said.split(/\W+/));
  const named = tools.find(({ name, tags }) => tags.includes('mcp') && words.has(name));
  return (named ?? tools[Number([...said.matchAll(place)].at(-1)?.[1])])?.name;
}

function isSilence(error: unknown): boolean {
  if (['UND_ERR_HEADERS_TIMEOUT', 'UND_ERR_BODY_TIMEOUT'].includes(codeOf(error)!)) return true;
  return error instanceof Error && isSilence(error.cause);
}

function silenceOf({ model, silenceSeconds }: Question): UserError {
  return new UserError(
    `${model.name} took the request, but was silent for ${silenceSeconds} s (chat.silenceSeconds). Send a message to try again.`,
  );
}

/** A redirect is not followed, since it would carry the key to an address that the user never chose. */
function fetchFor(question: Question, network: Network): typeof fetch {
  const { model, emit } = question;
  return async (url, init) => {
    const response = await network.fetch(url, { ...init, redirect: 'manual' }).catch((error: unknown) => {
      throw isSilence(error) ? silenceOf(question) : error; // The SDK would take it for a lost connection, and retry.
    });
    if (response.status === 429 || response.status >= 500) {
      emit({ type: 'notice', text: `${model.name} is busy or failing (HTTP ${response.status}). Trying again.` });
    }
    if (response.ok && response.headers.get('content-type')?.includes('html')) {
      throw new UserError(`${model.name} answered with a web page. Check the provider's baseUrl: most end in /v1.`);
    }
    return response;
  };
}

function explain(error: unknown, { name, baseUrl, keyVariable }: ModelChoice): string {
  const fields = error as { message?: string; error?: { message?: string } } | undefined;
  const cause = (fields?.message ?? fields?.error?.message ?? messageOf(error)).replace(/\.$/, '');
  if (!APICallError.isInstance(error) || error.statusCode === 200) {
    return `The reply of ${name} broke off (${cause}). Send a message to try again.`;
  }
  const { statusCode: status } = error;
  if (!status)
    return `Cannot reach ${name} at ${new URL(baseUrl).origin} (${cause}). Check that it is running, and any proxy.`;
  const said = `${name} answered HTTP ${status}: ${cause}.`;
  if (status < 400) return `${said} Redirects are not followed: set the provider's baseUrl to the final address.`;
  if (status === 401 || status === 403) return `${said} Check ${keyVariable ?? "the provider's apiKeyEnv setting"}.`;
  if (status === 404) return `${said} Check the model's name and the provider's baseUrl.`;
  if (status === 429 || status >= 500) return `${said} Try again later.`;
  return /context|too long/i.test(cause) ? `${said} Start a new chat.` : said;
}

function declare(tools: readonly Tool[], strict: boolean | undefined): ToolSet {
  return Object.fromEntries(
    tools.map(({ name, description, schema }) => [name, { description, inputSchema: jsonSchema(schema), strict }]),
  );
}

/** Anthropic reuses the work on a conversation only up to a mark. The others ignore it. */
function markedForCache(messages: readonly ModelMessage[]): ModelMessage[] {
  const providerOptions = { anthropic: { cacheControl: { type: 'ephemeral' } } };
  return messages.with(-1, { ...messages.at(-1)!, providerOptions });
}

/** The SDK rounds long numbers. A tool gets them as they were written, and the model is reminded of their digits. */
function withExactInputs(messages: ModelMessage[], calls: ToolCall[], written: ReadonlyMap<string, string>): void {
  const parts = messages.flatMap(({ content }) => (typeof content === 'string' ? [] : [...content]));
  for (const call of calls) {
    const text = written.get(call.id) ?? '';
    const exact = parseJson(text);
    // Some servers give every call the same id, so the text may be another call's.
    if (JSON.stringify(exact) !== JSON.stringify(call.input) || toJson(exact) === JSON.stringify(exact)) continue;
    const part = parts.find((each) => each.type === 'tool-call' && each.toolCallId === call.id);
    Object.assign(part ?? {}, { input: parseJson(text, String) });
    call.input = exact;
  }
}

async function streamReply(question: Question, network: Network): Promise<Reply> {
  const { model, params, system, signal, emit } = question;
  const result = streamText({
    ...(await connect(model, params.thinking_level, fetchFor(question, network))),
    system,
    messages: markedForCache(question.messages),
    // `strict` is OpenAI's word, and its default there would make every optional argument a required one.
    tools: declare(question.tools, model.api === 'openai' ? false : undefined),
    temperature: params.temperature,
    maxRetries: RETRIES,
    abortSignal: signal,
    onError: () => {},
  });
  const calls: ToolCall[] = [];
  const written = new Map<string, string>();
  for await (const part of result.fullStream) {
    if (part.type === 'error') throw part.error;
    if (part.type === 'text-delta' && part.text) emit({ type: 'text', text: part.text });
    if (part.type === 'reasoning-delta' && part.text) emit({ type: 'reasoning', text: part.text });
    if (part.type === 'tool-input-delta') written.set(part.id, (written.get(part.id) ?? '') + part.delta);
    if (part.type === 'tool-call') {
      const fault = part.invalid ? messageOf(part.error) : undefined;
      calls.push({ id: part.toolCallId, tool: part.toolName, input: part.input, fault });
    }
    for (const warning of part.type === 'start-step' ? part.warnings : []) {
      if (warning.type === 'unsupported') {
        emit({ type: 'notice', text: `${model.name}: ${warning.details ?? `${warning.feature} is not supported`}` });
      }
    }
  }
  signal.throwIfAborted();
  const [{ finishReason, rawFinishReason, text, usage, response }] = await result.steps;
  if (finishReason === 'length')
    throw new UserError(`${model.name} reached its limit on length. Ask for less at once.`);
  if (finishReason === 'content-filter') throw new UserError(`${model.name} declined to answer.`);
  if (finishReason === 'error' || (finishReason === 'other' && !rawFinishReason)) {
    throw new Error(rawFinishReason ?? 'the stream ended early');
  }
  if (calls.length === 0 && text.trim() === '') throw new Error('it was empty');
  const messages = response.messages.filter(({ role }) => role === 'assistant');
  withExactInputs(messages, calls, written);
  return { messages, text, calls, inputTokens: usage.inputTokens ?? 0, outputTokens: usage.outputTokens ?? 0 };
}

/** Gives a reply only when it is whole, so that no tool is ever run from half of one. */
export async function askModel(question: Question): Promise<Reply> {
  try {
    return await withNetwork(question.env, question.silenceSeconds * 1000, (network) => streamReply(question, network));
  } catch (error) {
    question.signal.throwIfAborted();
    const last = RetryError.isInstance(error) ? error.lastError : error;
    if (last instanceof UserError) throw last;
    if (isSilence(last)) throw silenceOf(question);
    const { key = '' } = question.model;
    const message = maskText(explain(last, question.model), key.length < SHORTEST_SECRET ? [] : [key]);
    const tool = refusedTool(last, question.tools);
    throw tool ? new ToolRefused(tool, message) : new UserError(message);
  }
}
