// Which values are plainly no secret. A secret can have any shape, so whatever is not recognised here may be one.
import { hasSecretShape, isSecretName, wordsOf } from './secret-shapes.ts';

const SWITCH = /^(?:|true|false|yes|no|on|off|none|0|1)$/i;
const SETTING_WORD =
  /^(?:\d\d?|trace|debug|verbose|info|notice|warn(?:ing)?|error|fatal|silent|quiet|dev(?:elopment)?|test(?:ing)?|staging|prod(?:uction)?|local(?:host)?|127\.0\.0\.1|auto|default|all|(?:en|dis)abled|read-?only|stdio|sse|https?|json|text|utf-?8|(?:application|text)\/[a-z+.-]+)$/i;

/** Under these names, a few plain words are a setting. */
const NAMES_A_SETTING =
  /(?:^|_)(?:level|env|environment|stage|mode|format|lang|language|locale|tz|timezone|region|zone|host|hostname|name|model|version|profile|type|transport|toolsets?|schema|namespace|branch|accept|user_agent)$/;
const NAMES_A_NUMBER = /(?:^|_)(?:port|timeout|ttl|seconds|ms|limit|size|count|retries|max|version)(?:_|$)/;
const NAMES_A_PATH = /(?:path|dirs?|directory|folder|file|root|home|config)$/;

/** `us`, `east`, `v2`, `Berlin`, `2024`, `4o`: as no generated key is made, and few passwords. */
const WORD = /^(?:[A-Z]?[a-z]{1,16}|[A-Z]{1,8}|[a-z]{1,2}\d{1,2}|\d{1,5}[a-z]?)?$/;
export const isPlainWord = (word: string) => WORD.test(word);
const arePlainWords = (text: string) => text.split(/[-_.,:/\\ +]/).every(isPlainWord);

export const namesSetting = (name: string) => NAMES_A_SETTING.test(wordsOf(name));

/** Stands for a placeholder while the text around it is judged. */
export const HOLE = '\0';
export const PLACEHOLDER = /(?<!\$)\$\{(?:env:)?([A-Za-z_]\w*)(?::-((?:\$\{[^{}]*\}|[^}])*))?\}/g;
const ONLY_PLACEHOLDERS = /^(?:(?:Bearer|Basic|Token) )?\0(?:[:;,/ ]?\0)*$/i;
const ADDRESS = /^[a-z][a-z\d+]*:\/\/(?:(?:\w+:)?\0@|\0:\0@)?([^@?#]*)$/;
const RELATIVE_PATH = /^(?:\0|~|\.\.?)[/\\]/;
const ABSOLUTE_PATH = /^(?:[A-Za-z]:)?[/\\]/;

/** `name` is the variable or header that the value stands under. */
export function isHarmless(name: string, value: string): boolean {
  const defaults = [...value.matchAll(PLACEHOLDER)].map(([, variable, fallback = '']) => [variable, fallback]);
  const text = value.replace(PLACEHOLDER, HOLE);
  const isHarmlessDefault = ([variable, fallback]: string[]) =>
    isHarmless(isSecretName(name) ? name : variable, fallback);
  if (!defaults.every(isHarmlessDefault)) return false;
  if (SWITCH.test(text) || ONLY_PLACEHOLDERS.test(text)) return true;
  if (isSecretName(name) || hasSecretShape(value, name)) return false;
  if (SETTING_WORD.test(text)) return true;

  const words = wordsOf(name);
  const isPlain = (part: string) => arePlainWords(part.replaceAll(HOLE, '/').replace(/^~/, ''));
  const address = ADDRESS.exec(text)?.[1];
  if (address !== undefined) return isPlain(address);
  if (/^[\d.]{1,10}$/.test(text) && NAMES_A_NUMBER.test(words)) return true;
  const isPath = RELATIVE_PATH.test(text) || (NAMES_A_PATH.test(words) && ABSOLUTE_PATH.test(text));
  return (isPath || namesSetting(name) || NAMES_A_PATH.test(words)) && isPlain(text);
}
