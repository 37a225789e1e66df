// What each scope says of one server, and whether the user has approved it.
import { messageOf } from '../../base/errors.ts';
import { approvalKey, type Approvals, pinOf } from '../scopes/approvals.ts';
import { TEXT_MAP } from '../scopes/fields.ts';
import type { Scope } from '../scopes/workspace.ts';
import { describeEntry, targetOf } from './describe.ts';
import { checkEntry, missingField, type ServerEntry } from './entry.ts';
import { defines, destinationOf, inheritedSecrets, mergeEntries, narrowingPart } from './merge.ts';
import { isSensitive, maskEntry } from './secrets.ts';
import { join, type Joined, storedInEnv, type StoredValues } from './stored.ts';
import { labelOf, valuesOf } from './values.ts';

/** One scope's entry, whole. Only a project's has `places` and `stored` values. */
export interface ServerLayer extends Joined {
  scope: Scope;
  file: string;
  /** What an approval of it covers. */
  pin: string;
  waiting: boolean;
  /** While it waits: what it would do. */
  details: string[];
  /** It was approved, but its secrets would now go to another program or address. */
  isRedirected?: boolean;
  error?: string;
}

export interface LayerSource {
  scope: Scope;
  file: string;
  raw: unknown;
  /** Why the whole file cannot be read. */
  error?: string;
  warn?(message: string): void;
}

export const storedIn = (record: unknown): StoredValues => TEXT_MAP.schema.safeParse(record).data ?? {};

function readLayer({ scope, file, raw, error, warn }: LayerSource): ServerLayer {
  const layer = { scope, file, entry: {}, places: {}, stored: {}, pin: '', waiting: false, details: [], error };
  try {
    return error ? layer : { ...layer, entry: checkEntry(raw, warn) };
  } catch (fault) {
    return { ...layer, error: messageOf(fault) };
  }
}

/**
 * Joins a layer with its stored values and holds it against its approval. That has up to three parts: the entry as
 * written, the stored values, and for an override that has secrets, where they go.
 */
function judge(layer: ServerLayer, available: StoredValues, below: ServerEntry, approved = ''): ServerLayer {
  const written = layer.entry;
  const joined = layer.scope === 'project' ? join(written, available) : layer;
  const secrets = valuesOf(joined.entry).filter((value) => isSensitive(value, joined.places[value.slot]));
  const merged = mergeEntries(below, joined.entry);
  const parts = [
    pinOf(written),
    Object.keys(joined.stored).length > 0 ? pinOf(joined.stored) : '',
    secrets.length > 0 && !defines(written) ? pinOf(destinationOf(merged)) : '',
  ];
  const judged = { ...layer, ...joined, pin: parts.join('.').replace(/\.+$/, '') };
  const [content, values = '', destination = parts[2]] = approved.split('.');
  const isKnown = content === parts[0] && values === parts[1];
  if ((isKnown && destination === parts[2]) || pinOf(narrowingPart(below, written)) === parts[0]) return judged;

  const names = (chosen: typeof secrets) => chosen.map(labelOf).join(', ');
  if (isKnown) {
    const details = [`sends ${names(secrets)} to another place than before: ${targetOf(maskEntry(merged))}`];
    return { ...judged, waiting: true, isRedirected: true, details };
  }
  // Stored values that the user has not approved may have come with a clone, so they are shown like the rest.
  const own = values === parts[1] ? secrets.filter(({ slot }) => joined.places[slot] === 'stored') : [];
  const details = own.length > 0 ? [...describeEntry(written), `gets your stored ${names(own)}`] : undefined;
  return { ...judged, waiting: true, details: details ?? describeEntry(joined.entry) };
}

/** A local entry without the variables that are a project's stored values. Undefined when it has nothing else. */
export function withoutVariables<Entry extends { env?: unknown }>({ env, ...rest }: Entry, stored: StoredValues) {
  const left = Object.entries(env ?? {}).filter(([name]) => !Object.hasOwn(stored, name));
  const entry = { ...rest, ...(left.length > 0 && { env: Object.fromEntries(left) }) } as Entry;
  return Object.keys(entry).length > 0 ? entry : undefined;
}

/** Gives a project's entry the values that version 0.1.0 stored for it as a local entry. */
function withEarlierValues(name: string, layers: ServerLayer[]): ServerLayer[] {
  const [project, local] = ['project', 'local'].map((scope) => layers.find((layer) => layer.scope === scope));
  if (!project || !local || local.waiting) return layers;
  const stored = storedInEnv(name, project.entry, local.entry);
  if (Object.keys(stored).length === 0) return layers;
  const entry = withoutVariables(local.entry, stored);
  const details = project.waiting ? [...project.details, `gets your stored ${Object.keys(stored).join(', ')}`] : [];
  return [
    ...layers.filter(({ scope }) => scope === 'global'),
    { ...project, ...join(project.entry, stored), details },
    ...(entry ? [{ ...local, entry }] : []),
  ];
}

/** Lowest scope first. `record` is what the local file has under `storedValues` for this server. */
export function layersOf(name: string, sources: LayerSource[], record: unknown, approvals: Approvals): ServerLayer[] {
  let below: ServerEntry = {};
  let definedIn: Scope | undefined;
  const layers = sources.map(readLayer).map((read) => {
    const { scope } = read;
    const approved = approvals[approvalKey({ kind: 'server', scope, name })];
    const layer = scope === 'global' ? read : judge(read, storedIn(record), below, approved);
    if (layer.waiting && !layer.isRedirected) {
      const inherited = inheritedSecrets(below, layer.entry).map(labelOf);
      if (!missingField(below)) layer.details.unshift(`changes your ${definedIn} server`);
      if (inherited.length > 0) layer.details.push(`gets ${inherited.join(', ')} from the scope below`);
    }
    below = mergeEntries(below, layer.entry);
    if (defines(layer.entry)) definedIn = scope;
    return layer;
  });
  return record === undefined ? withEarlierValues(name, layers) : layers;
}

/** What the scopes below `scope` say, approved or not. */
export function entryBelow(layers: ServerLayer[], scope: Scope): ServerEntry {
  const lower = layers.filter((layer) => layer.scope !== scope && (layer.scope === 'global' || scope === 'local'));
  return lower.map((layer) => layer.entry).reduce(mergeEntries, {});
}

/** Removing an entry also removes a local override that is left with nothing to override. */
export function removedWith(layers: ServerLayer[], scope: Scope): Scope[] {
  const rest = layers.filter((layer) => layer.scope !== scope);
  if (rest.some(({ entry, error }) => defines(entry) || error)) return [];
  return rest.map((layer) => layer.scope).filter((each) => each === 'local');
}
