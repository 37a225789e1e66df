// A server's entry as a form holds it, and back.
import type { ServerEntry, Transport } from '../../../workspace/servers/entry.ts';
import type { Place, Places, Slot } from '../../../workspace/servers/values.ts';

/** Where the user has said that a value goes. Leave to commit holds only for the text that it was given for. */
export interface Choice {
  place: Place;
  text: string;
}

export interface Row {
  cells: string[];
  /** Where it stood when the form was opened, which is how a masked value is found again. */
  source?: Slot;
  choice?: Choice;
}

type Rows = Row[];
export type ValueField = 'args' | 'env' | 'headers';

export interface Draft {
  type: Transport;
  command: string;
  args: Rows;
  url: string;
  urlChoice?: Choice;
  headers: Rows;
  env: Rows;
  dirScoped: boolean;
  dir: string;
  requiresFiles: Rows;
  disabledTools: Rows;
  timeoutSeconds: string;
  description: string;
}

const asRows = (values: string[] = []) => values.map((value): Row => ({ cells: [value] }));
const pairsIn = (field: ValueField, values: Record<string, string> = {}) =>
  Object.entries(values).map((cells): Row => ({ cells, source: `${field}.${cells[0]}` }));

/** `merged` fills in the two fields that a form cannot leave unset, for an entry that overrides another. */
export function draftOf(entry: ServerEntry, merged: ServerEntry = {}): Draft {
  const remote = merged.type === 'sse' ? 'sse' : 'http';
  return {
    type: entry.type ?? (entry.command ? 'stdio' : entry.url ? remote : (merged.type ?? 'stdio')),
    command: entry.command ?? '',
    args: asRows(entry.args).map((row, index) => ({ ...row, source: `args.${index}` })),
    url: entry.url ?? '',
    headers: pairsIn('headers', entry.headers),
    env: pairsIn('env', entry.env),
    dirScoped: entry.dirScoped ?? merged.dirScoped ?? false,
    dir: entry.dir ?? '',
    requiresFiles: asRows(entry.requiresFiles),
    disabledTools: asRows(entry.disabledTools),
    timeoutSeconds: String(entry.timeoutSeconds ?? ''),
    description: entry.description ?? '',
  };
}

/** A blank row says nothing, unless it is an empty argument that was there before. */
const filled = (rows: Rows) => rows.filter(({ cells, source }) => cells.join('') !== '' || source?.startsWith('args.'));

export function slotOf(draft: Draft, field: ValueField, row: Row): Slot {
  return `${field}.${field === 'args' ? filled(draft.args).indexOf(row) : row.cells[0].trim()}`;
}

export function chosenPlace(choice: Choice | undefined, text: string): Place | undefined {
  return choice?.place === 'stored' || choice?.text === text ? choice.place : undefined;
}

function listOf(rows: Rows): string[] | undefined {
  const values = filled(rows).map(({ cells }) => cells[0]);
  return values.length > 0 ? values : undefined;
}

function mapOf(rows: Rows): Record<string, string> | undefined {
  const pairs = filled(rows).map(({ cells: [name, value] }) => [name.trim(), value]);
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
function applyDraft(entry: ServerEntry, before: Draft, after: Draft): Record<string, unknown> {
  const changed = (Object.keys(after) as (keyof Draft)[]).filter(
    (name) => name !== 'urlChoice' && after[name] !== before[name],
  );
  const ofOtherTransport = after.type === 'stdio' ? ['url', 'headers'] : ['command', 'args'];
  return {
    ...entry,
    ...Object.fromEntries(changed.map((name) => [name, valueOf(name, after[name])])),
    ...Object.fromEntries(ofOtherTransport.map((name) => [name, undefined])),
  };
}

/** The entry, with where each of its values came from and is to go. */
export function submissionOf(entry: ServerEntry, before: Draft, after: Draft) {
  const sources: Record<Slot, Slot> = {};
  const places: Places = { url: chosenPlace(after.urlChoice, after.url) };
  for (const field of ['args', 'env', 'headers'] as const) {
    for (const row of filled(after[field])) {
      const slot = slotOf(after, field, row);
      if (row.source) sources[slot] = row.source;
      places[slot] = chosenPlace(row.choice, row.cells.at(-1)!);
    }
  }
  return { entry: applyDraft(entry, before, after), sources, places };
}

/** A pasted command line as a command and its arguments. Backslashes stay, as Windows paths need. */
export function splitCommand({ command: line, args }: Draft): Pick<Draft, 'command' | 'args'> {
  const words = line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [''];
  const [command, ...rest] = words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
  return { command, args: [...asRows(rest), ...args] };
}
