import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../../base/errors.ts';
import { type Scope, shortPath, type Workspace } from '../../workspace/scopes/workspace.ts';
import { addServer, removeServer, setServerEnabled } from '../../workspace/servers/edit.ts';
import { caveatsOf } from '../../workspace/servers/caveats.ts';
import { type Transport, transportOf } from '../../workspace/servers/entry.ts';
import { loadServers, serversFile } from '../../workspace/servers/load.ts';
import type { Invocation } from '../command.ts';
import { note, printResult } from '../output.ts';
import { noteFindings } from './findings.ts';
import { keptLocalNotice, parsePairs } from './mcp-values.ts';
import { destinationOf, type ScopeOption, workspaceOf } from './scope.ts';

interface AddOptions extends ScopeOption {
  env?: string[];
  url?: string;
  type?: Transport;
  header?: string[];
  dirScoped?: boolean;
  dir?: string;
  requiresFiles?: string[];
  commit?: string[];
  force?: boolean;
}

/** Says so when the server is not left as the command asked, because another scope or a missing approval decides. */
function noteOutcome(call: Invocation<unknown>, workspace: Workspace, name: string, enabled: boolean): void {
  const { servers, waiting } = loadServers(workspace);
  const server = servers.find((each) => each.name === name);
  if (server?.origins.enabled && (server.state !== 'disabled') !== enabled) {
    note(call, `The ${server.origins.enabled} scope keeps it ${enabled ? 'disabled' : 'enabled'}.`);
  }
  noteFindings(call, workspace, { problems: [], waiting: waiting.filter((each) => each.name === name) });
}

function fieldsOf({ args: [, command, ...args], options }: Invocation<AddOptions>) {
  const { url, dirScoped, dir, requiresFiles } = options;
  if (command !== undefined && url !== undefined)
    throw new UserError('Give a command after --, or a --url, but not both.');
  return {
    type: options.type ?? (url === undefined ? undefined : transportOf(url)),
    // Even empty, `args` is written, so that a new command never runs with a lower scope's arguments.
    ...(command !== undefined && { command, args }),
    url,
    headers: parsePairs('--header', options.header, /^([\w-]+)\s*[:=]\s*(.*)$/),
    env: parsePairs('--env', options.env),
    dirScoped,
    dir,
    requiresFiles,
  };
}

/** A relative path counts from where the server runs, which need not be where the user typed it. */
function noteRelativePaths(call: Invocation<AddOptions>, workspace: Workspace, scope: Scope): void {
  const { args, cwd, options } = call;
  const isShared = scope === 'global' && !options.dirScoped;
  if (options.dir || (!isShared && cwd === workspace.root)) return;
  const isPathHere = (word: string) =>
    /[./\\]/.test(word) && !path.isAbsolute(word) && fs.existsSync(path.join(cwd, word));
  const relative = args.slice(1).find(isPathHere);
  if (relative === undefined) return;
  const [place, instead] = isShared ? ['an empty folder', '--dir-scoped'] : ["the project's root", 'a path from there'];
  note(call, `warning: It runs in ${place}, so ${relative} means another path. Give the full path, or ${instead}.`);
}

export async function add(call: Invocation<AddOptions>): Promise<void> {
  const { workspace, scope } = destinationOf(call);
  const { force: replace, commit } = call.options;
  const saved = await addServer(workspace, scope, call.args[0], fieldsOf(call), { replace, commit });
  printResult(call, saved, ({ name, file, target, keptLocal, committed }) =>
    [
      `Added ${name} to ${shortPath(workspace, file)}: ${target}`,
      ...(committed.length > 0 ? [`Wrote the value of ${committed.join(', ')} there, for your team to see.`] : []),
      ...keptLocalNotice(keptLocal),
    ].join('\n'),
  );
  for (const caveat of caveatsOf(saved)) note(call, caveat);
  noteRelativePaths(call, workspace, scope);
  noteOutcome(call, workspace, saved.name, true);
}

export async function remove(call: Invocation<ScopeOption>): Promise<void> {
  const [workspace, [name]] = [workspaceOf(call), call.args];
  const scopes = await removeServer(workspace, name, call.options.scope);
  const files = scopes.map((scope) => shortPath(workspace, serversFile(workspace, scope)));
  printResult(call, { name, scopes }, () => `Removed ${name} from ${files.join(' and ')}`);
  const left = loadServers(workspace).servers.find((server) => server.name === name);
  if (left) note(call, `It is still in the ${left.layers.map((layer) => layer.scope).join(' and ')} scope.`);
}

async function setEnabled(call: Invocation<ScopeOption>, enabled: boolean): Promise<void> {
  const [workspace, [name]] = [workspaceOf(call), call.args];
  const scope = await setServerEnabled(workspace, name, enabled, call.options.scope);
  const file = shortPath(workspace, serversFile(workspace, scope));
  printResult(call, { name, scope, enabled }, () => `${enabled ? 'Enabled' : 'Disabled'} ${name} in ${file}`);
  noteOutcome(call, workspace, name, enabled);
}

export const enable = (call: Invocation<ScopeOption>) => setEnabled(call, true);
export const disable = (call: Invocation<ScopeOption>) => setEnabled(call, false);
