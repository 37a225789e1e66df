import { messageOf } from '../../base/errors.ts';
import { loadConfig, type Settings } from '../../workspace/config/load.ts';
import { findPreset, listPresets, type Preset } from '../../workspace/presets/load.ts';
import type { Findings } from '../../workspace/scopes/read.ts';
import { findWorkspace, hasProject, type Workspace } from '../../workspace/scopes/workspace.ts';
import { isOwnIndex } from '../../workspace/servers/entry.ts';
import { loadServers, type Server } from '../../workspace/servers/load.ts';
import { loginsFolder } from '../places.ts';
import type { Limits } from '../servers/caller.ts';
import { findMarkers } from '../servers/required-files.ts';
import { type ServerSpec, specResolver } from '../servers/spec.ts';
import type { GatewayOptions, Origin } from '../wire/greeting.ts';

/** Why a configured server is not served. `skipped` means that the project lacks its `requiresFiles`. */
export interface Obstacle {
  state: 'disabled' | 'waiting' | 'invalid' | 'skipped';
  message: string;
}

export type Entry = { server: Server; limits: Limits } & (
  | { spec: ServerSpec; obstacle?: undefined }
  | { spec?: undefined; obstacle: Obstacle }
);

/** What one caller's files say at one moment. */
export interface Setup extends Findings {
  workspace: Workspace;
  settings: Settings;
  entries: Entry[];
  /** An error when the chosen preset cannot be had: then no tool is served. */
  preset?: Preset | Error;
  files: string[];
}

function limitsOf(settings: Settings, { entry }: Server): Limits {
  return {
    startSeconds: settings['mcp.startSeconds'],
    callSeconds: entry.timeoutSeconds ?? settings['mcp.callSeconds'],
    idleSeconds: settings['mcp.idleSeconds'],
    maxDirScoped: settings['mcp.maxDirScoped'],
  };
}

/** Takes the spec from each server whose tree holds none of its `requiresFiles`. */
function skipUnneeded(workspace: Workspace, entries: Entry[], files: string[]): Entry[] {
  const globsOf = ({ server }: Entry) => server.entry.requiresFiles ?? [];
  const treeOf = ({ spec }: Entry) => spec?.project ?? workspace.root;
  const conditional = entries.filter((entry) => entry.spec && globsOf(entry).length > 0);
  const skipped = new Set<Entry>();
  for (const tree of new Set(conditional.map(treeOf))) {
    const inTree = conditional.filter((entry) => treeOf(entry) === tree);
    const isNoProject = tree === workspace.root && !hasProject(workspace);
    const markers = isNoProject ? [] : findMarkers(tree, workspace.env, inTree.map(globsOf));
    inTree.forEach((entry, index) => markers[index] ?? skipped.add(entry));
    files.push(tree);
  }
  return entries.map((entry) => {
    if (!skipped.has(entry)) return entry;
    const { server, limits } = entry;
    const message = `Server "${server.name}": It needs ${globsOf(entry).join(' or ')}, and none was found in ${treeOf(entry)}.`;
    return { server, limits, obstacle: { state: 'skipped', message } };
  });
}

function loadPreset(workspace: Workspace, name: string, files: string[]): Preset | Error {
  const list = listPresets(workspace);
  files.push(...list.files);
  try {
    return findPreset(list, name);
  } catch (error) {
    return error as Error;
  }
}

export function loadSetup({ cwd, env, preset, without }: Origin & GatewayOptions): Setup {
  const workspace = findWorkspace(cwd, env);
  const [list, config] = [loadServers(workspace), loadConfig(workspace)];
  const files = [...list.files, ...config.files];
  if (list.servers.some(({ entry }) => entry.url)) files.push(loginsFolder(env));
  const specOf = specResolver(workspace);
  const wanted = list.servers.filter(({ entry }) => !(without?.includes('reliary') && isOwnIndex(entry)));
  const entries = wanted.map((server): Entry => {
    const limits = limitsOf(config.values, server);
    try {
      return { server, limits, spec: specOf(server) };
    } catch (error) {
      const state = server.state === 'ready' ? 'invalid' : server.state;
      return { server, limits, obstacle: { state, message: messageOf(error) } };
    }
  });
  return {
    workspace,
    settings: config.values,
    entries: skipUnneeded(workspace, entries, files),
    preset: preset === undefined ? undefined : loadPreset(workspace, preset, files),
    problems: [...list.problems, ...config.problems],
    waiting: [...list.waiting, ...config.waiting],
    files,
  };
}
