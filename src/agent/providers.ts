// All that differs between the three APIs.
import type { JSONValue, LanguageModel } from 'ai';
import type { PresetParams } from '../workspace/presets/parse.ts';
import type { ModelChoice } from './models.ts';

type ThinkingLevel = PresetParams['thinking_level'];

export interface Connection {
  model: LanguageModel;
  providerOptions: Record<string, Record<string, JSONValue | undefined>>;
}

const THINKING_BUDGETS = { low: 2048, medium: 8192, high: 24_576 };
/** Up to version 4.5, Claude takes a budget of tokens. Later ones take an effort. */
const TAKES_BUDGET = /claude-(?:3|[a-z]+-4-(?:[015]\b|\d{8}))/;

function anthropicThinking(id: string, level: ThinkingLevel) {
  if (!level) return {};
  return TAKES_BUDGET.test(id)
    ? { thinking: { type: 'enabled', budgetTokens: THINKING_BUDGETS[level] } }
    : { thinking: { type: 'adaptive' }, effort: level };
}

export async function connect(
  { api, id, baseUrl, key }: ModelChoice,
  level: ThinkingLevel,
  fetch: typeof globalThis.fetch,
): Promise<Connection> {
  // Left without a key, these two would send the one in their own variable to whatever address this is.
  const settings = { baseURL: baseUrl, apiKey: key ?? 'none', fetch };
  if (api === 'anthropic') {
    const { createAnthropic } = await import('@ai-sdk/anthropic');
    return { model: createAnthropic(settings)(id), providerOptions: { anthropic: anthropicThinking(id, level) } };
  }
  if (api === 'openai') {
    const { createOpenAI } = await import('@ai-sdk/openai');
    const openai = { store: false, reasoningEffort: level };
    return { model: createOpenAI(settings).responses(id), providerOptions: { openai } };
  }
  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
  return {
    model: createOpenAICompatible({ ...settings, apiKey: key, name: 'compatible', includeUsage: true })(id),
    providerOptions: { compatible: { reasoningEffort: level } },
  };
}
