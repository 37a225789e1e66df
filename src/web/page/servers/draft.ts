// A server's entry as a form holds it, and back.
import type { ServerEntry, Transport } from '../../../workspace/servers/entry.ts';

type Rows = string[][];

export interface Draft {
  type: Transport;
  command: string;
  args: Rows;
  url: string;
  headers: Rows;
  env: Rows;
  dirScoped: boolean;
  dir: string;
  requiresFiles: Rows;
  disabledTools: Rows;
  timeoutSeconds: string;
  description: string;
}

const asRows = (values: string[] = []) => values.map((value) => [value]);

/** `merged` fills in the two fields that a form cannot leave unset, for an entry that overrides another. */
export function draftOf(entry: ServerEntry, merged: ServerEntry = {}): Draft {
  const remote = merged.type === 'sse' ? 'sse' : 'http';
  return {
    type: entry.type ?? (entry.command ? 'stdio' : entry.url ? remote : (merged.type ?? 'stdio')),
    command: entry.command ?? '',
    args: asRows(entry.args),
    url: entry.url ?? '',
    headers: Object.entries(entry.headers ?? {}),
    env: Object.entries(entry.env ?? {}),
    dirScoped: entry.dirScoped ?? merged.dirScoped ?? false,
    dir: entry.dir ?? '',
    requiresFiles: asRows(entry.requiresFiles),
    disabledTools: asRows(entry.disabledTools),
    timeoutSeconds: String(entry.timeoutSeconds ?? ''),
    description: entry.description ?? '',
  };
}

function listOf(rows: Rows): string[] | undefined {
  const values = rows.flat().filter((value) => value !== '');
  return values.length > 0 ? values : undefined;
}

function mapOf(rows: Rows): Record<string, string> | undefined {
  const pairs = rows.filter((row) => row.join('') !== '').map(([name, value]) => [name.trim(), value]);
  const names = pairs.map(([name]) => name);
  if (names.includes('')) throw new Error('Each variable and header needs a name.');
  const repeated = names.find((name, index) => names.indexOf(name) < index);
  if (repeated) throw new Error(`${repeated} is given twice. Remove one.`);
  return pairs.length > 0 ? Object.fromEntries(pairs) : undefined;
}

function valueOf(name: keyof Draft, value: Draft[keyof Draft]): unknown {
  if (Array.isArray(value)) return name === 'env' || name === 'headers' ? mapOf(value) : listOf(value);
  return typeof value === 'string' ? value.trim() || undefined : value;
}

/** `entry` with the fields that the user changed. All others stay exactly as they were, or stay unset. */
export function applyDraft(entry: ServerEntry, before: Draft, after: Draft): Record<string, unknown> {
  const changed = (Object.keys(after) as (keyof Draft)[]).filter((name) => after[name] !== before[name]);
  const ofOtherTransport = after.type === 'stdio' ? ['url', 'headers'] : ['command', 'args'];
  return {
    ...entry,
    ...Object.fromEntries(changed.map((name) => [name, valueOf(name, after[name])])),
    ...Object.fromEntries(ofOtherTransport.map((name) => [name, undefined])),
  };
}

/** A pasted command line as a command and its arguments. Backslashes stay, as Windows paths need. */
export function splitCommand({ command: line, args }: Draft): Pick<Draft, 'command' | 'args'> {
  const words = line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [''];
  const [command, ...rest] = words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
  return { command, args: [...asRows(rest), ...args] };
}
