import { UserError } from '../../base/errors.ts';
import { approvalsFile } from '../scopes/approvals.ts';
import { type Data, didYouMean, isData } from '../scopes/formats.ts';
import { parseJsonc } from '../scopes/jsonc.ts';
import { type Findings, ScopeReader } from '../scopes/read.ts';
import { type Scope, scopePath, type Workspace } from '../scopes/workspace.ts';
import { missingField, type ServerEntry } from './entry.ts';
import { type LayerSource, layersOf, type ServerLayer } from './layers.ts';
import { mergeEntries, narrowingPart, withheldFrom } from './merge.ts';
import { STORED_VALUES } from './stored.ts';
import { labelOf, type Places, valuesOf } from './values.ts';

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
  /** Of the values that the project's entry gives. */
  places: Places;
  /** The secrets of lower scopes that it does not inherit, as it has another program or address. */
  withheld: string[];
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

/** An `mcp.json`, unchecked. Both parts go by the server's name. */
export interface ServersFile {
  entries: Data;
  records: Data;
}

export function parseServers(text: string): ServersFile {
  const isValue = ([, , field]: unknown[]) => field === 'args' || field === 'env' || field === 'headers';
  const { mcpServers, [STORED_VALUES]: stored, ...others } = parseJsonc(text, isValue);
  const records = Object.assign(Object.create(null), isData(stored) && stored);
  if (isData(mcpServers)) return { entries: mcpServers, records };
  if (mcpServers !== undefined && mcpServers !== null) throw new UserError('"mcpServers" must be an object.');
  const stray = Object.keys(others).find((key) => isData(others[key]));
  if (stray === undefined) return { entries: {}, records };
  throw new UserError(`Servers belong under "mcpServers", not "${stray}".${didYouMean(stray, ['mcpServers'])}`);
}

function mergeLayers(name: string, layers: ServerLayer[]): Server {
  let entry: ServerEntry = {};
  const [origins, places, withheld]: [Server['origins'], Places, string[]] = [{}, {}, []];
  for (const layer of layers) {
    const effective = layer.waiting ? narrowingPart(entry, layer.entry) : layer.entry;
    withheld.push(...withheldFrom(entry, effective).map(labelOf));
    entry = mergeEntries(entry, effective);
    for (const key of Object.keys(effective)) origins[key as keyof ServerEntry] = layer.scope;
    for (const { slot } of valuesOf(effective)) places[slot] = layer.places[slot];
  }
  const inEffect = layers.filter((layer) => !layer.waiting).map((layer) => layer.scope);
  const { state, error } = stateOf(entry, layers);
  const scope = state === 'waiting' || inEffect.length === 0 ? layers.at(-1)!.scope : inEffect.at(-1)!;
  const overrides = inEffect.filter((each) => each !== scope);
  return { name, state, error, scope, overrides, entry, places, withheld, origins, layers };
}

function stateOf(entry: ServerEntry, layers: ServerLayer[]): Pick<Server, 'state' | 'error'> {
  if (entry.enabled === false) return { state: 'disabled' };
  // A broken layer may have been meant to restrict the server, so the layers below it do not run without it.
  const broken = layers.find((layer) => layer.error);
  if (broken) return { state: 'invalid', error: `${broken.error} Mend it in ${broken.file}.` };
  // Nor do they run without an override that was in force, which may keep them from the production database.
  if (layers.some((layer) => layer.isRedirected)) return { state: 'waiting' };
  const error = missingField(entry);
  if (!error) return { state: 'ready' };
  return layers.some((layer) => layer.waiting) ? { state: 'waiting' } : { state: 'invalid', error };
}

const UNREADABLE = 'A file that names it cannot be read.';

/** One scope's file. One that fails to parse defines no server, but is a broken layer of each that it quotes. */
function readServersFile(reader: ScopeReader, scope: Scope) {
  const file = serversFile(reader.workspace, scope);
  let text = '';
  const parsed = reader.read(scope, file, (read) => parseServers((text = read)));
  const quoted = new Set(parsed ? [] : text.split(/["'“”]/));
  const { entries = {}, records } = parsed ?? {};
  function sourcesOf(name: string): LayerSource[] {
    const warn = (message: string) => reader.warn(file, `Server "${name}": ${message}`);
    if (Object.hasOwn(entries, name)) return [{ scope, file, raw: entries[name], warn }];
    return quoted.has(name) ? [{ scope, file, raw: {}, error: UNREADABLE }] : [];
  }
  return { scope, names: Object.keys(entries), records, sourcesOf };
}

export function loadServers(workspace: Workspace): ServerList {
  const reader = new ScopeReader(workspace);
  const read = workspace.scopes.map((scope) => readServersFile(reader, scope));
  const records = read.find(({ scope }) => scope === 'local')?.records;
  const servers = [...new Set(read.flatMap(({ names }) => names))].map((name) => {
    const sources = read.flatMap(({ sourcesOf }) => sourcesOf(name));
    const layers = layersOf(name, sources, records?.[name], reader.approvals);
    for (const { scope, file, waiting, details, pin, error } of layers) {
      if (error && error !== UNREADABLE) reader.report(file, `Server "${name}": ${error}`);
      if (waiting) reader.findings.waiting.push({ kind: 'server', scope, name, file, details, pin });
    }
    return mergeLayers(name, layers);
  });
  servers.sort((a, b) => (a.name < b.name ? -1 : 1));
  const files = [...workspace.scopes.map((scope) => serversFile(workspace, scope)), approvalsFile(workspace)];
  reader.findings.problems.sort((a, b) => files.indexOf(a.file) - files.indexOf(b.file));
  return { servers, files, ...reader.findings };
}

export function findServer({ servers }: ServerList, name: string): Server {
  const server = servers.find((each) => each.name === name);
  if (server) return server;
  const names = servers.map((each) => each.name);
  throw new UserError(`There is no server "${name}".${didYouMean(name, names) || ' See `reliant mcp list`.'}`);
}
