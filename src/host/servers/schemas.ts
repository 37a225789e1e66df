// A model's API refuses a whole request over one tool whose schema is no JSON Schema. So a mistake with one plain
// meaning is mended, and any other fault costs its own tool. A valid schema passes untouched.
import { mapValues } from '../../workspace/scopes/formats.ts';
import { LongNumber } from '../wire/json.ts';
import { type Fields, isFields } from '../wire/rpc.ts';

const DEEPEST = 100;

/** Each type, and what servers written in other languages call it. */
const TYPES: Record<string, RegExp> = {
  string: /^(?:string|str|text)$/i,
  integer: /^(?:integer|u?int\d*|long|bigint)$/i,
  number: /^(?:number|float\d*|double|decimal)$/i,
  boolean: /^bool(?:ean)?$/i,
  array: /^(?:array|list|tuple)$/i,
  object: /^(?:object|dict|map)$/i,
  null: /^(?:null|none|nil)$/i,
};

const isText = (value: unknown) => typeof value === 'string';
const isNumber = (value: unknown) => typeof value === 'number' || value instanceof LongNumber;
const fault = (path: string, what: string) => new Error(`${path} ${what}`);

/** Gives a keyword's sound value, or undefined to leave it out. */
type Mender = (value: unknown, path: string, inner: (schema: unknown, path: string) => unknown) => unknown;

const type: Mender = (value, path) => {
  const given = [value].flat();
  if (given.length === 0 || given.some((each) => /^any$/i.test(String(each)))) return undefined;
  const names = given.map((each) => Object.keys(TYPES).find((name) => TYPES[name].test(String(each))));
  if (names.includes(undefined)) throw fault(path, `is ${JSON.stringify(value)}, which is no type`);
  return Array.isArray(value) ? [...new Set(names)] : names[0];
};
const schema: Mender = (value, path, inner) => inner(value, path);
const schemaList: Mender = (value, path, inner) => {
  if (!Array.isArray(value)) throw fault(path, 'is not a list');
  return value.length > 0 ? value.map((each, index) => inner(each, `${path}/${index}`)) : undefined;
};
const schemaMap: Mender = (value, path, inner) => {
  if (isFields(value)) return mapValues(value, (each, name) => inner(each, `${path}/${name}`));
  if (Array.isArray(value) && value.length === 0) return {}; // As PHP and Lua write an empty object.
  throw fault(path, 'is not an object');
};
/** The server checks its arguments itself, so a limit or a note that cannot be read can go. */
const keptIf =
  (isSound: (value: unknown) => boolean): Mender =>
  (value) =>
    isSound(value) ? value : undefined;

const KEYWORDS: [names: string, Mender][] = [
  ['type', type],
  ['not if then else contains propertyNames contentSchema additionalProperties additionalItems', schema],
  ['unevaluatedProperties unevaluatedItems', schema],
  ['items', (value, ...rest) => (Array.isArray(value) ? schemaList : schema)(value, ...rest)],
  ['allOf anyOf oneOf prefixItems', schemaList],
  ['properties patternProperties dependentSchemas $defs definitions', schemaMap],
  ['required', (value) => (Array.isArray(value) ? [...new Set(value.filter(isText))] : undefined)],
  ['enum examples', keptIf(Array.isArray)],
  ['title description format pattern $schema $id $ref $comment', keptIf(isText)],
  ['minimum maximum exclusiveMinimum exclusiveMaximum multipleOf', keptIf(isNumber)],
  ['minLength maxLength minItems maxItems minProperties maxProperties', keptIf((n) => isNumber(n) && Number(n) >= 0)],
  ['uniqueItems deprecated readOnly writeOnly', keptIf((value) => typeof value === 'boolean')],
];
const MENDERS = new Map(KEYWORDS.flatMap(([names, mend]) => names.split(' ').map((name) => [name, mend] as const)));

function leadsSomewhere(root: Fields, reference: string): boolean {
  const steps = decodeURIComponent(reference).split('/').slice(1);
  const follow = (part: unknown, step: string) => (part as Fields)?.[step.replaceAll('~1', '/').replaceAll('~0', '~')];
  return steps.reduce(follow, root) !== undefined;
}

/** Throws what is wrong with it, if that cannot be mended. */
export function mendSchema(root: Fields): Fields {
  function mend(value: unknown, path: string, depth: number, isOwnDocument: boolean): unknown {
    if (typeof value === 'boolean') return value;
    if (isText(value)) return mend({ type: value }, path, depth, isOwnDocument);
    if (!isFields(value)) throw fault(path, 'is not a schema');
    if (depth > DEEPEST) throw fault('It', `is nested more than ${DEEPEST} deep`);
    // Below an `$id`, references count from there.
    const isNested = isOwnDocument || (depth > 0 && isText(value.$id));
    if (!isNested && isText(value.$ref) && value.$ref.startsWith('#/') && !leadsSomewhere(root, value.$ref)) {
      throw fault(path, `refers to ${value.$ref}, which does not exist`);
    }
    const inner = (each: unknown, at: string) => mend(each, at, depth + 1, isNested);
    const keywords = Object.entries(value).map(([name, each]) => {
      const mender = MENDERS.get(name);
      return [name, mender ? (each === null ? undefined : mender(each, `${path}/${name}`, inner)) : each];
    });
    return Object.fromEntries(keywords.filter(([, each]) => each !== undefined));
  }
  return mend(root, '#', 0, false) as Fields;
}
