import { messageOf, UserError } from '../../base/errors.ts';
import { approvalsFile, isApproved, pinOf, type Waiting } from '../scopes/approvals.ts';
import { type Data, didYouMean, isData } from '../scopes/formats.ts';
import { parseJsonc } from '../scopes/jsonc.ts';
import { type Findings, ScopeReader } from '../scopes/read.ts';
import { type Scope, scopePath, type Workspace } from '../scopes/workspace.ts';
import { describeEntry } from './describe.ts';
import { checkEntry, mergeEntries, missingField, narrowingPart, type ServerEntry } from './entry.ts';

/** What one scope's file says of a server. */
export interface ServerLayer {
  scope: Scope;
  file: string;
  entry: ServerEntry;
  waiting: boolean;
  error?: string;
}

export interface Server {
  name: string;
  /** Only a `ready` server may be started. It can be ready while a change to it waits: see `layers`. */
  state: 'ready' | 'disabled' | 'waiting' | 'invalid';
  /** Why it is `invalid`. */
  error?: string;
  /** The highest scope that has a say. */
  scope: Scope;
  /** The lower scopes that it builds on or overrides. */
  overrides: Scope[];
  /** The merged fields, with placeholders and literal secrets: pass it through `maskEntry` to show it. */
  entry: ServerEntry;
  /** The scope that each field came from. */
  origins: Partial<Record<keyof ServerEntry, Scope>>;
  /** Lowest scope first. */
  layers: ServerLayer[];
}

export interface ServerList extends Findings {
  /** By name. */
  servers: Server[];
  /** A change to any of these, which need not exist yet, may change the list. */
  files: string[];
}

export function serversFile(workspace: Workspace, scope: Scope): string {
  return scopePath(workspace, scope, 'mcp.json');
}

/** The unchecked entries of an `mcp.json`. */
export function parseServers(text: string): Data {
  const { mcpServers, ...others } = parseJsonc(text);
  if (isData(mcpServers)) return mcpServers;
  if (mcpServers !== undefined && mcpServers !== null) throw new UserError('"mcpServers" must be an object.');
  const stray = Object.keys(others).find((key) => isData(others[key]));
  if (stray === undefined) return {};
  throw new UserError(`Servers belong under "mcpServers", not "${stray}".${didYouMean(stray, ['mcpServers'])}`);
}

function readLayer(reader: ScopeReader, scope: Scope, file: string, name: string, raw: unknown): ServerLayer {
  const about = (message: string) => `Server "${name}": ${message}`;
  try {
    return { scope, file, entry: checkEntry(raw, (message) => reader.warn(file, about(message))), waiting: false };
  } catch (error) {
    reader.report(file, about(messageOf(error)));
    return { scope, file, entry: {}, waiting: false, error: messageOf(error) };
  }
}

function mergeLayers(reader: ScopeReader, name: string, layers: ServerLayer[]): Server {
  let entry: ServerEntry = {};
  const origins: Server['origins'] = {};
  for (const layer of layers) {
    const { scope, file } = layer;
    const narrowing = narrowingPart(entry, layer.entry);
    const item: Waiting = { kind: 'server', scope, name, file, details: [], pin: pinOf(layer.entry) };
    layer.waiting = !isApproved(reader.approvals, item) && pinOf(narrowing) !== item.pin;
    if (layer.waiting) {
      const changes = missingField(entry) ? [] : [`changes your ${origins.command ?? origins.url} server`];
      reader.findings.waiting.push({ ...item, details: [...changes, ...describeEntry(layer.entry)] });
    }
    const effective = layer.waiting ? narrowing : layer.entry;
    entry = mergeEntries(entry, effective);
    for (const key of Object.keys(effective)) origins[key as keyof ServerEntry] = scope;
  }
  const inEffect = layers.filter((layer) => !layer.waiting).map((layer) => layer.scope);
  const { state, error } = stateOf(entry, layers);
  const scope = state === 'waiting' || inEffect.length === 0 ? layers.at(-1)!.scope : inEffect.at(-1)!;
  return { name, state, error, scope, overrides: inEffect.filter((each) => each !== scope), entry, origins, layers };
}

function stateOf(entry: ServerEntry, layers: ServerLayer[]): Pick<Server, 'state' | 'error'> {
  if (entry.enabled === false) return { state: 'disabled' };
  // A broken layer may have been meant to restrict the server, so the layers below it do not run without it.
  const broken = layers.find((layer) => layer.error);
  if (broken) return { state: 'invalid', error: `${broken.error} Mend it in ${broken.file}.` };
  const error = missingField(entry);
  if (!error) return { state: 'ready' };
  return layers.some((layer) => layer.waiting) ? { state: 'waiting' } : { state: 'invalid', error };
}

/** One scope's file. One that fails to parse defines no server, but is a broken layer of each that it quotes. */
function readServersFile(reader: ScopeReader, scope: Scope) {
  const file = serversFile(reader.workspace, scope);
  let text = '';
  const entries = reader.read(scope, file, (read) => parseServers((text = read)));
  const quoted = new Set(entries ? [] : text.split(/["'“”]/));
  const layers = new Map(
    Object.entries(entries ?? {}).map(([name, raw]) => [name, readLayer(reader, scope, file, name, raw)]),
  );
  const broken = { scope, file, entry: {}, waiting: false, error: 'A file that names it cannot be read.' };
  return {
    names: [...layers.keys()],
    layerOf: (name: string) => layers.get(name) ?? (quoted.has(name) ? { ...broken } : undefined),
  };
}

export function loadServers(workspace: Workspace): ServerList {
  const reader = new ScopeReader(workspace);
  const sources = workspace.scopes.map((scope) => readServersFile(reader, scope));
  const layersOf = (name: string) => sources.flatMap((source) => source.layerOf(name) ?? []);
  const names = [...new Set(sources.flatMap((source) => source.names))].sort();
  const servers = names.map((name) => mergeLayers(reader, name, layersOf(name)));
  const files = [...workspace.scopes.map((scope) => serversFile(workspace, scope)), approvalsFile(workspace)];
  return { servers, files, ...reader.findings };
}

export function findServer({ servers }: ServerList, name: string): Server {
  const server = servers.find((each) => each.name === name);
  if (server) return server;
  const names = servers.map((each) => each.name);
  throw new UserError(`There is no server "${name}".${didYouMean(name, names) || ' See `reliant mcp list`.'}`);
}
