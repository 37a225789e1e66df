// How the agents of `rows.ts` deny a server's tools, or ask first. The gateway renames tools, so `mcp import` must
// leave such a server where it is. Each function names the rule that it finds, and errs on the side of finding one.
import fs from 'node:fs';
import path from 'node:path';
import type { Data } from '../workspace/scopes/formats.ts';
import { parseYaml } from '../workspace/scopes/yaml.ts';
import { dataIn, listIn, readAgentFile, ruleOnServer, ruleReaches } from './adapter.ts';
import { systemFolder } from './homes.ts';
import type { RuledServer } from './row.ts';

const textsIn = (...lists: unknown[]) => lists.flatMap(listIn).map(String);
const deniedOrAsked = ({ permissions }: Data) => textsIn(dataIn(permissions).deny, dataIn(permissions).ask);

/** Gemini CLI has these too. */
export function filterOn(name: string, entry: Data, settings: Data[]): string | undefined {
  if (entry.includeTools) return 'includeTools';
  const isLeftOut = ({ allowed, excluded }: Data) =>
    textsIn(excluded).some((pattern) => ruleReaches(`${pattern}__`, `${name}__`)) ||
    (Array.isArray(allowed) && !allowed.includes(name));
  return settings.some(({ mcp }) => isLeftOut(dataIn(mcp))) ? 'mcp.allowed or mcp.excluded' : undefined;
}

export function qwenRule({ name, entry, settings: own, workspace: { env } }: RuledServer): string | undefined {
  const system = systemFolder({ linux: 'qwen-code', darwin: 'QwenCode', win32: 'qwen-code' }, env);
  const settings = [...own, readAgentFile(env.QWEN_CODE_SYSTEM_SETTINGS_PATH || path.join(system, 'settings.json'))];
  const rules = settings.flatMap((each) => [...deniedOrAsked(each), ...textsIn(dataIn(each.tools).exclude)]);
  return filterOn(name, entry, settings) ?? ruleOnServer(rules, name);
}

/** Its keys are `SERVER/TOOL`, or the bare name of a tool. */
export function vsCodeRule({ name, folders, workspace }: RuledServer): string | undefined {
  const key = 'chat.tools.eligibleForAutoApproval';
  const asked = [...folders, path.join(workspace.root, '.vscode')]
    .flatMap((folder) => Object.entries(dataIn(readAgentFile(path.join(folder, 'settings.json'))[key])))
    .find(([tool, isEligible]) => isEligible === false && ruleReaches(tool, `${name}/`));
  return asked && `${key}: ${asked[0]}`;
}

export function zedRule({ name, settings }: RuledServer): string | undefined {
  const agents = settings.map(({ agent }) => dataIn(agent));
  const permission = agents
    .flatMap((agent) => Object.entries(dataIn(dataIn(agent.tool_permissions).tools)))
    .find(([tool, rules]) => tool.startsWith(`mcp:${name}:`) && /deny|confirm/.test(JSON.stringify(rules)));
  const profile = agents
    .flatMap((agent) => Object.entries(dataIn(agent.profiles)))
    .find(([, each]) =>
      Object.values(dataIn(dataIn(dataIn(dataIn(each).context_servers)[name]).tools)).includes(false),
    );
  return permission?.[0] ?? (profile && `the profile "${profile[0]}"`);
}

export function devinRule({ name, folders, workspace }: RuledServer): string | undefined {
  const files = [...folders, path.join(workspace.root, '.devin')].map((folder) => path.join(folder, 'config.json'));
  return ruleOnServer(files.map((file) => readAgentFile(file)).flatMap(deniedOrAsked), name);
}

/** The user's servers reach every project, so the rules that it keeps for each of those count too. */
export function kiroRule({ name, folders: [folder] }: RuledServer): string | undefined {
  const roots = path.join(folder, 'workspace-roots');
  const projects = fs.existsSync(roots) ? fs.readdirSync(roots).map((each) => path.join(roots, each)) : [];
  const rule = [path.join(folder, 'settings'), ...projects]
    .flatMap((each) => ['permissions.yaml', 'permissions.json'].map((file) => path.join(each, file)))
    .flatMap((file) => listIn(readAgentFile(file, parseYaml).rules).map(dataIn))
    .filter(({ capability, effect }) => ['mcp', 'all'].includes(String(capability)) && effect !== 'allow')
    .find(({ match = ['*'] }) => textsIn([match].flat()).some((pattern) => ruleReaches(`${pattern}/`, `${name}/`)));
  return rule && `a permission with effect: ${rule.effect}`;
}

export function ampRule({ name, entry, settings: own, workspace: { env } }: RuledServer): string | undefined {
  const system = systemFolder({ linux: 'ampcode', darwin: 'ampcode', win32: 'ampcode' }, env);
  const settings = [...own, readAgentFile(path.join(system, 'managed-settings.json'))];
  const all = (key: string) => settings.flatMap((each) => listIn(each[key]));
  const restrictions = (key: string) =>
    all(key)
      .map(dataIn)
      .filter(({ action }) => action !== 'allow');
  if (entry.includeTools) return 'includeTools';
  if (all('amp.tools.enable').length > 0) return 'amp.tools.enable';
  const isAbout = ({ matches }: Data) => (entry.url === undefined) === (dataIn(matches).url === undefined);
  if (restrictions('amp.mcpPermissions').some(isAbout)) return 'amp.mcpPermissions';
  const disabled = textsIn(all('amp.tools.disable'));
  // A bare name there disables the tool of that name in any server.
  const bare = disabled.find((tool) => !/^(builtin:|toolbox:|mcp__)/.test(tool));
  return bare ?? ruleOnServer([...disabled, ...restrictions('amp.permissions').map(({ tool }) => String(tool))], name);
}
