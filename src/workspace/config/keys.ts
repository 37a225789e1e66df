import * as z from 'zod/mini';
import { COUNT, type Field, field, oneOf, SECONDS } from '../scopes/fields.ts';
import { SCOPES } from '../scopes/workspace.ts';

export interface SettingKey<T = unknown> {
  field: Field<T>;
  summary: string;
  default?: T;
  /** It names an address, starts a program or widens a permission, so a project's value waits for approval. */
  guarded?: boolean;
}

const shaped = (expected: string, shape: RegExp) => field(expected, z.string().check(z.trim(), z.regex(shape)));
const MODEL = shaped('PROVIDER/MODEL, such as ollama/qwen3', /^[\w-]+\/\S+$/);
const ADDRESS = shaped('an http:// or https:// address with no login in it', /^https?:\/\/[^\s/@]+(?:\/\S*)?$/i);
const VARIABLE = shaped("a variable's name such as MY_API_KEY, never the key itself", /^[A-Z_][A-Z\d_]*$/);
const API = oneOf('openai-compatible', 'openai', 'anthropic');

/** Every key of `config.yaml` that has an effect. A `*` stands for one name of the user's choice. */
export const SETTING_KEYS = {
  'mcp.idleSeconds': { field: SECONDS, default: 300, summary: 'stop an unused server after this long' },
  'mcp.maxDirScoped': { field: COUNT, default: 8, summary: 'how many per-project servers may run at once' },
  'mcp.startSeconds': { field: SECONDS, default: 60, summary: 'give up on a server that takes longer to start' },
  'mcp.callSeconds': { field: SECONDS, default: 600, summary: 'give up on a call after this long without progress' },
  'mcp.installScope': { field: oneOf(...SCOPES), guarded: true, summary: 'where `mcp install` writes without asking' },
  'chat.maxSteps': { field: COUNT, default: 100, guarded: true, summary: 'the most model calls for one prompt' },
  'chat.silenceSeconds': { field: SECONDS, default: 300, summary: 'give up on a model that is silent this long' },
  'models.*': { field: MODEL, guarded: true, summary: "the model for a preset's tag, or the `default` one" },
  'providers.*.baseUrl': { field: ADDRESS, guarded: true, summary: "the address of a provider's API" },
  'providers.*.api': { field: API, guarded: true, summary: 'which API the provider speaks' },
  'providers.*.apiKeyEnv': { field: VARIABLE, guarded: true, summary: "the variable that holds the provider's key" },
} satisfies Record<string, SettingKey>;

export function declarationOf(key: string): SettingKey | undefined {
  const parts = key.split('.');
  const matches = (pattern: string[]) =>
    pattern.length === parts.length && pattern.every((part, index) => part === '*' || part === parts[index]);
  return Object.entries(SETTING_KEYS).find(([pattern]) => matches(pattern.split('.')))?.[1];
}
