// Which model serves a preset, at which address and with which key. It loads no SDK, so asking is cheap.
import { EXIT_NEEDS_DECISION, UserError } from '../base/errors.ts';
import type { Env } from '../base/paths.ts';
import { type Config, loadConfig } from '../workspace/config/load.ts';
import { waitingNotice } from '../workspace/scopes/approvals.ts';
import { findWorkspace } from '../workspace/scopes/workspace.ts';

export type Api = 'anthropic' | 'openai' | 'openai-compatible';

export interface ModelChoice {
  /** `provider/model`, as the user writes it. */
  name: string;
  id: string;
  api: Api;
  baseUrl: string;
  key?: string;
  keyVariable?: string;
}

interface KnownProvider {
  api: Api;
  baseUrl: string;
  keyVariable?: string;
  urlVariable?: string;
  /** For a user who has set a key and named no model. */
  models?: Record<string, string>;
}

const CLASSES = ['moderate', 'flagship', 'cheap'];

const KNOWN_PROVIDERS = new Map<string, KnownProvider>(
  Object.entries({
    anthropic: {
      api: 'anthropic',
      baseUrl: 'https://api.anthropic.com/v1',
      keyVariable: 'ANTHROPIC_API_KEY',
      urlVariable: 'ANTHROPIC_BASE_URL',
      models: { flagship: 'claude-opus-5-5', moderate: 'claude-sonnet-5-5', cheap: 'claude-haiku-4-5' },
    },
    openai: {
      api: 'openai',
      baseUrl: 'https://api.openai.com/v1',
      keyVariable: 'OPENAI_API_KEY',
      urlVariable: 'OPENAI_BASE_URL',
      models: { flagship: 'gpt-5.5', moderate: 'gpt-5.4', cheap: 'gpt-5.4-mini' },
    },
    deepseek: {
      api: 'openai-compatible',
      baseUrl: 'https://api.deepseek.com',
      keyVariable: 'DEEPSEEK_API_KEY',
      urlVariable: 'DEEPSEEK_BASE_URL',
      models: { flagship: 'deepseek-v4-pro', moderate: 'deepseek-flash', cheap: 'deepseek-flash' },
    },
    ollama: { api: 'openai-compatible', baseUrl: 'http://127.0.0.1:11434/v1' },
  }),
);

const HOW_TO_SET_ONE = `No model is configured. Set ANTHROPIC_API_KEY, OPENAI_API_KEY or DEEPSEEK_API_KEY, or name a model:
  reliant config set models.default ollama/qwen3 --scope global`;

function settingOf(config: Config, key: string): string | undefined {
  return config.settings.find((each) => each.key === key)?.value as string | undefined;
}

/** Going on without a broken file or a misspelt key could send the project to a provider that was not meant. */
function refuseFaultySettings({ problems, settings }: Config): void {
  const broken = problems.find(({ warning }) => !warning);
  if (broken) throw new UserError(`${broken.file}: ${broken.message}`);
  const stray = settings.find(({ key, summary }) => !summary && /^(?:model|provider)s?(?:\.|$)/i.test(key));
  if (!stray) return;
  const keys = "models.default or models.TAG, and providers.NAME.baseUrl, .api and .apiKeyEnv (a variable's name)";
  throw new UserError(`${stray.file}: "${stray.key}" is not a setting. The keys are ${keys}.`);
}

/** Once any model is named, approved or not, a key that lies in the environment never picks another provider. */
function modelName(config: Config, env: Env, tags: readonly string[]): string | undefined {
  const wanted = [...tags, 'default', ...CLASSES];
  const named = wanted.map((tag) => settingOf(config, `models.${tag}`)).find(Boolean);
  const isAnyNamed = config.settings.some(({ key }) => key.startsWith('models.'));
  if (isAnyNamed || config.waiting.some(({ name }) => name.startsWith('models.'))) return named;
  for (const [provider, { keyVariable, models }] of KNOWN_PROVIDERS) {
    if (keyVariable && env[keyVariable]?.trim()) {
      return `${provider}/${models![wanted.find((tag) => CLASSES.includes(tag))!]}`;
    }
  }
  return undefined;
}

/** Anthropic's own clients take its address without the version, and users copy it from there. */
function endpointOf(api: Api, address: string): string {
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
    throw new UserError(`The model's address "${address}" must be a URL that starts with http:// or https://.`);
  }
  const bare = address.replace(/\/+$/, '');
  return api === 'anthropic' && !bare.endsWith('/v1') ? `${bare}/v1` : bare;
}

/** Every setting read here is guarded, so a project's own value counts only once the user has approved it. */
export function chooseModel(config: Config, env: Env, tags: readonly string[] = []): ModelChoice {
  const undecided = (message: string) =>
    new UserError(
      config.waiting.length > 0 ? `${message}\n${waitingNotice(config.waiting)}` : message,
      EXIT_NEEDS_DECISION,
    );
  refuseFaultySettings(config);

  const name = modelName(config, env, tags);
  if (!name) throw undecided(HOW_TO_SET_ONE);
  const [provider, ...id] = name.split('/');
  const known = KNOWN_PROVIDERS.get(provider);
  const own = (key: string) => settingOf(config, `providers.${provider}.${key}`);
  const address = own('baseUrl') ?? (env[known?.urlVariable ?? '']?.trim() || known?.baseUrl);
  if (!address) {
    throw undecided(
      `The model ${name} needs its provider's address:\n  reliant config set providers.${provider}.baseUrl URL --scope global`,
    );
  }
  const api = (own('api') as Api | undefined) ?? known?.api ?? 'openai-compatible';
  const keyVariable = own('apiKeyEnv') ?? known?.keyVariable;
  const key = keyVariable && env[keyVariable]?.trim();
  if (keyVariable && !key) throw undecided(`The model ${name} needs a key. Set ${keyVariable}.`);
  return { name, id: id.join('/'), api, baseUrl: endpointOf(api, address), key, keyVariable };
}

/** The model that a chat would use here, or else what the user has to do first. It never holds the key. */
export function modelStatus(
  { cwd, env }: { cwd: string; env: Env },
  tags: readonly string[] = [],
): { isConfigured: true; model: string } | { isConfigured: false; message: string } {
  try {
    return { isConfigured: true, model: chooseModel(loadConfig(findWorkspace(cwd, env)), env, tags).name };
  } catch (error) {
    if (error instanceof UserError) return { isConfigured: false, message: error.message };
    throw error;
  }
}

/** The environment without the keys of any provider, for the commands that a model runs. */
export function withoutModelKeys(config: Config, env: Env): Env {
  const variables = [
    ...[...KNOWN_PROVIDERS.values()].map(({ keyVariable }) => keyVariable),
    ...config.settings.filter(({ key }) => key.endsWith('.apiKeyEnv')).map(({ value }) => value),
  ];
  return Object.fromEntries(Object.entries(env).filter(([name]) => !variables.includes(name)));
}
