import { UserError } from '../../base/errors.ts';
import { isData, mapValues } from '../scopes/formats.ts';
import type { ServerEntry } from './entry.ts';
import { MASK, replaceBesidePlaceholders, replaceInValue, type SecretReplacer } from './secret-shapes.ts';

export function maskValue(value: string, name: string): string {
  return replaceInValue(value, name, () => MASK);
}

/** The entry with each literal secret replaced, wherever it stands. Placeholders are no secrets. */
export function replaceSecrets(entry: ServerEntry, replace: SecretReplacer): ServerEntry {
  const inValue = (value: string, name = '') => replaceInValue(value, name, replace);
  const flagBefore = (args: string[], index: number) =>
    /^--?[\w-]+$/.test(args[index - 1] ?? '') && !args[index].startsWith('-') ? args[index - 1] : '';
  return {
    ...entry,
    ...(entry.command && { command: inValue(entry.command) }),
    ...(entry.args && { args: entry.args.map((arg, index, args) => inValue(arg, flagBefore(args, index))) }),
    ...(entry.env && { env: mapValues(entry.env, inValue) }),
    ...(entry.url && { url: inValue(entry.url) }),
    ...(entry.headers && { headers: mapValues(entry.headers, inValue) }),
  };
}

export function secretsIn(entry: ServerEntry): string[] {
  const found = new Set<string>();
  replaceSecrets(entry, (secret) => (found.add(secret), '${}'));
  return [...found];
}

/** For a list or a page. Any value in `env` or `headers` may be a secret, so only placeholders show there. */
export function maskEntry(entry: ServerEntry): ServerEntry {
  const masked = replaceSecrets(entry, () => MASK);
  const hide = (value: string) => (/\$\{[^}]*\}/.test(value) ? replaceBesidePlaceholders(value, () => MASK) : MASK);
  return {
    ...masked,
    ...(masked.env && { env: mapValues(masked.env, hide) }),
    ...(masked.headers && { headers: mapValues(masked.headers, hide) }),
  };
}

/** Takes a resolved server's `secrets` out of a log line or an error. */
export function maskText(text: string, secrets: readonly string[]): string {
  return secrets.reduce((masked, secret) => masked.replaceAll(secret, MASK), text);
}

/** Undoes `maskEntry` for each value that a form sent back as it was shown. */
export function unmaskEntry(edited: ServerEntry, original: ServerEntry): ServerEntry {
  function restore(value: unknown, shown: unknown, real: unknown): unknown {
    if (Array.isArray(value) && Array.isArray(shown) && Array.isArray(real)) {
      const unused = [...shown];
      return value.map((item) => {
        const index = unused.indexOf(item);
        if (index >= 0) unused[index] = undefined;
        return restore(item, shown[index], real[index]);
      });
    }
    if (isData(value) && isData(shown) && isData(real)) {
      return mapValues(value, (item, key) => restore(item, shown[key], real[key]));
    }
    if (value === shown) return real;
    if (!JSON.stringify(value)?.includes(MASK)) return value;
    throw new UserError(`A changed value still holds ${MASK}. Type the secret again in its place.`);
  }
  return restore(edited, maskEntry(original), original) as ServerEntry;
}

/** An entry that is safe to commit, with `${VAR}` for each literal secret, and the values of those variables. */
export function splitSecrets(
  server: string,
  entry: ServerEntry,
): { shared: ServerEntry; secrets: Record<string, string> } {
  const secrets: Record<string, string> = {};
  const fileUnder = (name: string, secret: string) => {
    secrets[name] = secret;
    return `\${${name}}`;
  };
  const env = mapValues(entry.env ?? {}, (value, name) =>
    secretsIn({ env: { [name]: value } }).length > 0 ? fileUnder(name, value) : value,
  );
  const shared = replaceSecrets({ ...entry, ...(entry.env && { env }) }, (secret, under) => {
    const stem = `${server}_${under}`
      .replace(/[^a-z\d]+/gi, '_')
      .replace(/^(?=\d)/, '_')
      .toUpperCase();
    let name = stem;
    for (let count = 2; name in env || (secrets[name] ?? secret) !== secret; count++) name = `${stem}_${count}`;
    return fileUnder(name, secret);
  });
  return { shared, secrets };
}
