// How a higher scope's entry builds on a lower one's.
import { missingField, type ServerEntry, transportOf } from './entry.ts';
import { isSensitive, isSurelySensitive, maskValue } from './secrets.ts';
import { type Value, valuesOf } from './values.ts';

const HOST = /:\/\/(?:[^/?\s]*@)?([^/?#\s]+)/;

/** Whether an entry says what to run or to reach. Any other only overrides. */
export const defines = ({ command, url }: ServerEntry) => Boolean(command ?? url);

/**
 * Who receives a merged entry's secrets: its address, or its program. Arguments count, since `npx` and the like run
 * what they name. A bare flag and a secret do not, but the host of an address that holds one does.
 */
export function destinationOf({ type = 'stdio', url = '', command, args }: ServerEntry): string {
  if (type !== 'stdio') return maskValue(url.replace(/\?.*/s, ''), '');
  const named = valuesOf({ args })
    .filter(({ text }) => !/^--?[\w-]+$/.test(text))
    .flatMap((value) =>
      isSurelySensitive(value) ? (HOST.exec(maskValue(value.text, value.name))?.[1] ?? []) : value.text,
    );
  return JSON.stringify([command, ...named]);
}

function overlay(below: ServerEntry, above: ServerEntry): ServerEntry {
  const merged = { ...below, ...above };
  if (below.env && above.env) merged.env = { ...below.env, ...above.env };
  if (below.headers && above.headers) merged.headers = { ...below.headers, ...above.headers };
  if (above.type) return merged;
  if (above.command) merged.type = 'stdio';
  else if (above.url) merged.type = below.type === 'sse' ? 'sse' : transportOf(above.url);
  return merged;
}

/** The secrets below for which an entry has no value of its own. */
function secretsLeftTo(below: ServerEntry, above: ServerEntry): Value[] {
  const own = new Set(valuesOf(above).map(({ slot }) => slot));
  const inherited = valuesOf({ args: above.args ? [] : below.args, env: below.env, headers: below.headers });
  return inherited.filter((value) => !own.has(value.slot) && isSensitive(value));
}

function isAnotherServer(below: ServerEntry, above: ServerEntry): boolean {
  return defines(above) && !missingField(below) && destinationOf(below) !== destinationOf(overlay(below, above));
}

export function inheritedSecrets(below: ServerEntry, above: ServerEntry): Value[] {
  return isAnotherServer(below, above) ? [] : secretsLeftTo(below, above);
}

/** The secrets that an entry does not inherit, as it names another program or address. */
export function withheldFrom(below: ServerEntry, above: ServerEntry): Value[] {
  return isAnotherServer(below, above) ? secretsLeftTo(below, above) : [];
}

/** Field by field, and `env` and `headers` key by key. */
export function mergeEntries(below: ServerEntry, above: ServerEntry): ServerEntry {
  const inherited = { ...below };
  for (const { field, name } of withheldFrom(below, above)) {
    if (field !== 'env' && field !== 'headers') delete inherited.args;
    else inherited[field] = Object.fromEntries(Object.entries(inherited[field]!).filter(([key]) => key !== name));
  }
  return overlay(inherited, above);
}

/** The part of an entry that only takes away from what lies below it, and so needs no approval. */
export function narrowingPart(below: ServerEntry, entry: ServerEntry): ServerEntry {
  return {
    ...(entry.enabled === false && { enabled: false }),
    ...(entry.disabledTools && {
      disabledTools: [...new Set([...entry.disabledTools, ...(below.disabledTools ?? [])])],
    }),
  };
}
