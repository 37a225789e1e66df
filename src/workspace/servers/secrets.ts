// What of an entry is kept from view, from git and from other servers.
import type { ServerEntry } from './entry.ts';
import { isHarmlessArgument, isHarmlessSegment } from './harmless-arguments.ts';
import { isHarmless } from './harmless.ts';
import {
  hasSecretShape,
  isSecretName,
  looksLikePath,
  MASK,
  replaceInValue,
  type SecretReplacer,
} from './secret-shapes.ts';
import { isKeyed, mapEntry, type Place, type Places, type Value, valuesOf } from './values.ts';
import { BUILT_IN_VARIABLES, variablesIn } from './variables.ts';

/** A variable or a header that a program is handed as an argument: `-e PGPASS=…`, `--header "X-Code: …"`. */
const PAIR_AS_ARGUMENT = /^((?:--[\w-]+=)?(?:([A-Z_][A-Z\d_]*)=|([A-Za-z][\w-]*): +))(.+)$/s;
const HEADER_AS_ARGUMENT = /^(([\w-]+): *)()(.+)$/s;
const FLAG_WITH_VALUE = /^(--?([\w-]+)=)(.+)$/s;
const ADDRESS = /^((?:--[\w-]+=)?[a-z][a-z\d+:]*:\/\/[^/?#]*)([^?]*)(.*)$/is;
const QUERY_PARAMETER = /([?&]([^=&#]+)=)([^&]+)/g;

export function maskValue(value: string, name: string): string {
  return replaceInValue(value, name, () => MASK);
}

/** Replaces the parts of an argument or an address that are not plainly harmless. */
function replaceDoubtful({ field, name: flag, text }: Value, replace: SecretReplacer): string {
  const swap = (before: string, name: string, part: string) =>
    before + (isHarmless(name, part) ? part : replace(part, name));
  const [, origin, route, query] = ADDRESS.exec(text) ?? [];
  if (origin) {
    const segments = route.split('/').map((each) => (isHarmlessSegment(each) ? each : replace(each, '')));
    return (
      origin + segments.join('/') + query.replace(QUERY_PARAMETER, (_, before, name, part) => swap(before, name, part))
    );
  }
  const pair = (/^(?:-H|--headers?)$/.test(flag) ? HEADER_AS_ARGUMENT : PAIR_AS_ARGUMENT).exec(text);
  if (pair) return swap(pair[1], pair[2] ?? pair[3], pair[4]);
  if (field !== 'args' || isHarmlessArgument(flag, text)) return text;
  const [, before = '', name = flag, part = text] = FLAG_WITH_VALUE.exec(text) ?? [];
  return before + replace(part, name);
}

/** A value as it may be shown. What is committed is public already, unless it is plainly a secret. */
export function masked(value: Value, place?: Place): string {
  const { name, text } = value;
  if (isKeyed(value)) {
    const isShown = place === 'committed' ? !hasSecretShape(text, name) : !place && isHarmless(name, text);
    return isShown ? text : MASK;
  }
  const shown = maskValue(place === 'committed' ? text : replaceDoubtful(value, () => MASK), name);
  return place === 'stored' && shown === text ? MASK : shown;
}

export const mayBeSecret = (value: Value): boolean => masked(value) !== value.text;

/** Whether a value may be a secret, or may fetch one from the user's environment. */
export function isSensitive(value: Value, place?: Place): boolean {
  const variables = variablesIn(value.text).filter((name) => !BUILT_IN_VARIABLES.includes(name));
  const isForSecret = (name: string) => isKeyed(value) || isSecretName(name) || isSecretName(value.name);
  return masked(value, place) !== value.text || variables.some(isForSecret);
}

/** An argument that is only in doubt may as well be the name of a package. */
export const isSurelySensitive = (value: Value): boolean => isSensitive(value, 'committed');

/** For a list or a page. */
export function maskEntry(entry: ServerEntry, places: Places = {}): ServerEntry {
  return mapEntry(entry, (value) => masked(value, places[value.slot]));
}

/** Masking a short word under a name that says nothing would garble every text that has the word. */
export function isWorthMasking(name: string, text: string): boolean {
  if (isHarmless(name, text)) return false;
  return isSecretName(name) || (!looksLikePath(text) && text.length >= (/^[a-z]+$/i.test(text) ? 12 : 8));
}

/** The texts to take out of logs and results. */
export function secretsIn(entry: ServerEntry, places: Places = {}): string[] {
  const found = new Set<string>();
  const note = (text: string, name: string) => (isWorthMasking(name, text) && found.add(text), text);
  for (const value of valuesOf(entry)) {
    const place = places[value.slot];
    replaceInValue(value.text, value.name, (secret) => (found.add(secret), '${}'));
    if (place === 'committed') continue;
    if (isKeyed(value) || masked(value, place) === MASK) note(value.text, value.name);
    else replaceDoubtful(value, note);
  }
  return [...found];
}

/** Takes a resolved server's `secrets` out of a log line or an error. */
export function maskText(text: string, secrets: readonly string[]): string {
  return secrets.reduce((masked, secret) => masked.replaceAll(secret, MASK), text);
}
