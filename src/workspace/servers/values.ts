// The texts of an entry that reach its server, each of which may be a secret.
import { mapValues } from '../scopes/formats.ts';
import type { ServerEntry } from './entry.ts';

/** Where a value stands, by key or position: `url`, `args.2`, `env.API_KEY`, `headers.Authorization`. */
export type Slot = string;

/** A project's value is in its committed file, or is stored for it in the local one. */
export type Place = 'committed' | 'stored';
export type Places = Record<Slot, Place | undefined>;

export interface Value {
  slot: Slot;
  field: 'command' | 'args' | 'url' | 'env' | 'headers';
  /** What it stands under: a variable, a header, or the flag before an argument. */
  name: string;
  text: string;
}

export const isKeyed = ({ field }: Value) => field === 'env' || field === 'headers';

export function flagBefore(args: string[], index: number): string {
  return /^--?[\w-]+$/.test(args[index - 1] ?? '') && !args[index].startsWith('-') ? args[index - 1] : '';
}

/** The entry with each of its values changed. */
export function mapEntry(entry: ServerEntry, change: (value: Value) => string): ServerEntry {
  const { command, args, url, env, headers } = entry;
  const single = (field: 'command' | 'url', text: string) => change({ slot: field, field, name: '', text });
  const keyed = (field: 'env' | 'headers', values: Record<string, string>) =>
    mapValues(values, (text, name) => change({ slot: `${field}.${name}`, field, name, text }));
  const argument = (text: string, index: number) =>
    change({ slot: `args.${index}`, field: 'args', name: flagBefore(args!, index), text });
  return {
    ...entry,
    ...(command && { command: single('command', command) }),
    ...(args && { args: args.map(argument) }),
    ...(url && { url: single('url', url) }),
    ...(env && { env: keyed('env', env) }),
    ...(headers && { headers: keyed('headers', headers) }),
  };
}

export function valuesOf(entry: ServerEntry): Value[] {
  const values: Value[] = [];
  mapEntry(entry, (value) => (values.push(value), value.text));
  return values;
}

export function valueAt(entry: ServerEntry, slot: Slot | undefined): Value | undefined {
  return valuesOf(entry).find((value) => value.slot === slot);
}

/** What a user calls it: `API_KEY`, `url`, `argument 3`. */
export function labelOf({ slot }: { slot: Slot }): string {
  const key = slot.slice(slot.indexOf('.') + 1);
  return slot.startsWith('args.') ? `argument ${Number(key) + 1}` : key;
}
