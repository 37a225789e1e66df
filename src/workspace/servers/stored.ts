// A project's entry is one thing in two files. The committed one has a placeholder for each value that is kept from
// git, and the local one has those values, which belong to that entry and reach no other:
//
//   .reliant/mcp.json        "mcpServers":   { "docs": { "headers": { "Authorization": "${DOCS_AUTHORIZATION}" } } }
//   .reliant.local/mcp.json  "storedValues": { "docs": { "DOCS_AUTHORIZATION": "Bearer 7|Kq3v" } }
import type { ServerEntry } from './entry.ts';
import { mapEntry, type Places, type Value, valuesOf } from './values.ts';
import { BUILT_IN_VARIABLES, variablesIn } from './variables.ts';

export const STORED_VALUES = 'storedValues';

/** By the name of their placeholder. */
export type StoredValues = Record<string, string>;

export interface Joined {
  entry: ServerEntry;
  places: Places;
  /** Those that it uses. */
  stored: StoredValues;
}

const PLAIN_PLACEHOLDER = /(?<!\$)\$\{(\w+)\}/g;
const placeholderOf = (variable: string) => `\${${variable}}`;

const asVariable = (text: string) =>
  text
    .replace(/[^a-z\d]+/gi, '_')
    .replace(/^(?=\d)/, '_')
    .toUpperCase();

/** A variable is stored under its own name, unless no placeholder can have that name. */
const isOwnName = ({ field, name }: Value) => field === 'env' && /^[A-Za-z_]\w*$/.test(name);

/** The whole entry. A placeholder that names one of the entry's own variables is left for `env` to fill. */
export function join(written: ServerEntry, available: StoredValues): Joined {
  const [places, stored]: [Places, StoredValues] = [{}, {}];
  const entry = mapEntry(written, (value) => {
    places[value.slot] = 'committed';
    return value.text.replace(PLAIN_PLACEHOLDER, (all, variable: string) => {
      const isOurs = isOwnName(value)
        ? variable === value.name && all === value.text
        : !Object.hasOwn(written.env ?? {}, variable);
      if (!isOurs || !Object.hasOwn(available, variable)) return all;
      places[value.slot] = 'stored';
      return (stored[variable] = available[variable]);
    });
  });
  return { entry, places, stored };
}

/** The values with which `template` reads as `text`: those that it had, or else a new one for its only placeholder. */
function valuesFitting(template: string, text: string, earlier: StoredValues): StoredValues | undefined {
  const joined = join({ url: template }, earlier);
  if (joined.entry.url === text && joined.places.url === 'stored') return joined.stored;
  const [before, variable, after, ...more] = template.split(PLAIN_PLACEHOLDER);
  if (variable === undefined || more.length > 0 || text.length <= before.length + after.length) return undefined;
  const fits = text.startsWith(before) && text.endsWith(after);
  return fits ? { [variable]: text.slice(before.length, text.length - after.length) } : undefined;
}

/**
 * Undoes `join`. The team has values of its own for the committed placeholders, so those stay wherever they can:
 * `templateOf` gives what the committed file had for a value, and `earlier` what was stored.
 */
export function split(
  server: string,
  { entry, places, stored: earlier }: Joined,
  templateOf: (value: Value) => string | undefined = () => undefined,
): { written: ServerEntry; stored: StoredValues } {
  const mentioned = valuesOf(entry).flatMap(({ text }) => variablesIn(text));
  const taken = new Set([...BUILT_IN_VARIABLES, ...Object.keys(entry.env ?? {}), ...mentioned]);
  const stored: StoredValues = {};
  const isFree = ([variable, text]: string[]) => !taken.has(variable) && (stored[variable] ?? text) === text;

  const written = mapEntry(entry, (value) => {
    if (places[value.slot] !== 'stored') return value.text;
    if (isOwnName(value)) return ((stored[value.name] = value.text), placeholderOf(value.name));
    const template = templateOf(value) ?? '';
    const fitting = valuesFitting(template, value.text, earlier);
    if (fitting && Object.entries(fitting).every(isFree)) return (Object.assign(stored, fitting), template);
    const stem = asVariable(`${server}_${value.name || (value.field === 'args' ? 'argument' : value.field)}`);
    let variable = stem;
    for (let count = 2; taken.has(variable) || variable in stored; count++) variable = `${stem}_${count}`;
    stored[variable] = value.text;
    return placeholderOf(variable);
  });
  return { written, stored };
}

/** Version 0.1.0 stored a project's values in the `env` of a local entry, under the names that `split` gives. */
export function storedInEnv(server: string, project: ServerEntry, local: ServerEntry): StoredValues {
  const isNamedByUs = ([name]: string[]) =>
    Object.hasOwn(project.env ?? {}, name) || name.startsWith(asVariable(`${server}_`));
  return join(project, Object.fromEntries(Object.entries(local.env ?? {}).filter(isNamedByUs))).stored;
}
