import { spawn } from 'node:child_process';
import { text } from 'node:stream/consumers';
import { writeTree } from '../support/sandbox.ts';
import { clientBin, NEWER_NODE } from './install.ts';
import { scriptedModel, type Step } from './mock-model.ts';

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;

/**
 * How to run each real client against a model at `url`, with its telemetry and update checks off.
 * `files` are the user's own settings before `init`: everything may run but `rm`, or, given `allowed`, only those.
 */
export const CLIENTS = {
  claude: {
    shell: (command) => ({ tool: /^Bash$/, input: { command } }),
    files: ({ project }, allowed?) => ({
      '.claude.json': json({ hasCompletedOnboarding: true, projects: { [project]: { hasTrustDialogAccepted: true } } }),
      '.claude/settings.json': json({
        permissions: {
          defaultMode: 'default',
          allow: ['mcp__reliary', 'mcp__reliant', ...(allowed?.map((command) => `Bash(${command})`) ?? ['Bash'])],
          deny: ['Bash(rm *)'],
        },
      }),
    }),
    env: (url) => ({
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: 'mock',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_TELEMETRY: '1',
      DISABLE_AUTOUPDATER: '1',
    }),
    prompt: () => [clientBin('claude'), '-p', 'Go.'],
  },
  opencode: {
    shell: (command) => ({ tool: /^bash$/, input: { command, description: 'Run it' } }),
    files: (_box, allowed?) => ({
      '.config/opencode/opencode.jsonc': `// Mine.\n${json({
        $schema: 'https://opencode.ai/config.json',
        autoupdate: false,
        share: 'disabled',
        enabled_providers: ['anthropic'],
        model: 'anthropic/mock',
        small_model: 'anthropic/mock',
        provider: { anthropic: { options: { baseURL: '{env:MODEL_URL}/v1', apiKey: 'mock' }, models: { mock: {} } } },
        permission: {
          bash: allowed
            ? { '*': 'deny', ...Object.fromEntries(allowed.map((command) => [command, 'allow'])) }
            : { '*': 'allow', 'rm *': 'deny' },
        },
      })}`,
    }),
    env: (url) => ({
      MODEL_URL: url,
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
      npm_config_offline: 'true',
      npm_config_fetch_retries: '0',
    }),
    prompt: () => [clientBin('opencode'), 'run', 'Go.'],
  },
  gemini: {
    shell: (command) => ({ tool: /^run_shell_command$/, input: { command } }),
    files: (_box, allowed?) => ({
      '.gemini/settings.json': json({
        security: { auth: { selectedType: 'gemini-api-key' } },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        tools: { useRipgrep: false },
      }),
      '.gemini/policies/mine.toml': [
        'toolName = "run_shell_command"\ncommandPrefix = "rm"\ndecision = "deny"\npriority = 200',
        `toolName = "run_shell_command"\n${allowed ? `commandPrefix = ${JSON.stringify(allowed)}\n` : ''}decision = "allow"\npriority = 100`,
        'toolName = "*"\nmcpName = "*"\ndecision = "allow"\npriority = 100',
      ]
        .map((rule) => `[[rule]]\n${rule}\n`)
        .join('\n'),
    }),
    env: (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: 'mock', GEMINI_CLI_TRUST_WORKSPACE: 'true' }),
    prompt: () => [clientBin('gemini'), '-m', 'gemini-2.5-pro', '-p', 'Go.'],
  },
  codex: {
    shell: (cmd) => ({ tool: /^exec_command$/, input: { cmd, yield_time_ms: 30_000, login: false } }),
    files: ({ project }) => ({
      '.codex/config.toml': `# Mine.
model = "mock"
model_provider = "mock"
approval_policy = "never"
sandbox_mode = "danger-full-access"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features = { plugins = false, apps = false }

[model_providers.mock]
name = "mock"

[projects.${JSON.stringify(project)}]
trust_level = "trusted"
`,
      '.codex/rules/mine.rules': 'prefix_rule(pattern = ["rm"], decision = "forbidden")\n',
    }),
    env: () => ({}),
    // The flag stands in for the user's review of new hooks in /hooks.
    prompt: (url) => [
      clientBin('codex'),
      'exec',
      '--skip-git-repo-check',
      '--dangerously-bypass-hook-trust',
      `-cmodel_providers.mock.base_url="${url}/v1"`,
      'Go.',
    ],
  },
  pi: {
    hasRules: false,
    shell: (command) => ({ tool: /^bash$/, input: { command } }),
    files: () => ({ '.pi/agent/settings.json': json({ enableInstallTelemetry: false }) }),
    filesFor: (url) => ({
      '.pi/agent/models.json': json({
        providers: { mock: { baseUrl: url, api: 'anthropic-messages', apiKey: 'mock', models: [{ id: 'mock' }] } },
      }),
    }),
    env: () => ({ PI_OFFLINE: '1', PI_SKIP_VERSION_CHECK: '1', PI_TELEMETRY: '0' }),
    prompt: () => [NEWER_NODE, clientBin('pi'), '--provider', 'mock', '--model', 'mock', '-p', 'Go.'],
  },
  copilot: {
    shell: (command) => ({ tool: /^bash$/, input: { command, description: 'Run it', initial_wait: 60 } }),
    files: () => ({}),
    env: (url) => ({
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
      COPILOT_PROVIDER_TYPE: 'anthropic',
      COPILOT_PROVIDER_BASE_URL: url,
      COPILOT_PROVIDER_API_KEY: 'mock',
      COPILOT_MODEL: 'mock',
    }),
    // Its rules are flags, and name a program rather than a whole line.
    allowing: ['npm:*'],
    prompt: (_url, allowed?) => [
      clientBin('copilot'),
      ...['reliary', 'reliant', ...(allowed?.map((command) => `shell(${command})`) ?? ['shell'])].map(
        (rule) => `--allow-tool=${rule}`,
      ),
      '--deny-tool=shell(rm)',
      '-p',
      'Go.',
    ],
  },
  qwen: {
    hasShellHooks: false,
    // It calls the tools of most servers by way of this one.
    probe: { tool: /^tool_call$/, input: { name: 'mcp__reliant__probe__whoami', arguments: {} } },
    shell: (command) => ({ tool: /^run_shell_command$/, input: { command, is_background: false } }),
    files: (_box, allowed?) => ({
      '.qwen/settings.json': json({
        security: { auth: { selectedType: 'anthropic' } },
        privacy: { usageStatisticsEnabled: false },
        general: { enableAutoUpdate: false },
        memory: { enableManagedAutoMemory: false },
        tools: { approvalMode: 'default' },
        permissions: {
          allow: [
            'mcp__reliary',
            'mcp__reliant',
            ...(allowed?.map((command) => `run_shell_command(${command})`) ?? ['run_shell_command']),
          ],
          deny: ['Bash(rm *)'],
        },
      }),
    }),
    env: (url) => ({ ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: 'mock', ANTHROPIC_MODEL: 'mock' }),
    prompt: () => [NEWER_NODE, clientBin('qwen'), '-p', 'Go.'],
  },
  cline: {
    hasRules: false,
    shell: (command) => ({ tool: /^run_commands$/, input: { commands: [command] } }),
    files: () => ({
      '.cline/data/settings/global-settings.json': json({ telemetryOptOut: true, autoUpdateEnabled: false }),
    }),
    filesFor: (url) => ({
      '.cline/data/settings/providers.json': json({
        version: 1,
        lastUsedProvider: 'anthropic',
        providers: {
          anthropic: {
            settings: { provider: 'anthropic', apiKey: 'mock', model: 'mock', baseUrl: `${url}/v1` },
            updatedAt: new Date().toISOString(),
            tokenSource: 'manual',
          },
        },
      }),
    }),
    env: () => ({ CLINE_NO_AUTO_UPDATE: '1', CLINE_SESSION_BACKEND_MODE: 'local' }),
    prompt: () => [clientBin('cline'), '--act', 'Go on.'],
  },
};

/** Runs one prompt of a client to its end, and returns what the model was sent last. */
export async function converse(box, client, steps: Step[], { env = {}, flags = [], allowed } = {}) {
  const { url, seen } = await scriptedModel(steps);
  writeTree(box.home, client.filesFor?.(url) ?? {});
  const [command, ...args] = client.prompt(url, allowed);
  const child = spawn(command, [...args, ...flags], {
    cwd: box.project,
    env: { ...box.env, PWD: box.project, SHELL: '/bin/bash', ...client.env(url), ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
    timeout: 140_000,
  });
  const printed = await Promise.all([text(child.stdout), text(child.stderr)]);
  if (seen.request === '') throw new Error(`The client never asked the model:\n${printed.join('')}`);
  return seen;
}
