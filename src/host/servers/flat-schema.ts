// Anthropic's API refuses a whole request if one tool's input schema has `oneOf`, `anyOf` or `allOf` at its top. So
// the branches' properties move up, and the choice between them becomes a sentence. The server still checks the call.
import { type Fields, isFields } from '../wire/rpc.ts';

const DEEPEST = 10;

const namesIn = (required: unknown): string[] => (Array.isArray(required) ? required.map(String) : []);

function targetOf(root: Fields, { $ref }: Fields): Fields {
  const [, holder, name] = /^#\/(\$defs|definitions)\/([^/]+)$/.exec(String($ref)) ?? [];
  const target = isFields(root[holder]) && root[holder][name];
  return isFields(target) ? target : {};
}

/** Where the parts differ on a property, it may fit any of them. */
function mergedProperties(parts: Fields[]): Fields {
  const forms = new Map<string, Map<string, unknown>>();
  for (const [name, form] of parts.flatMap(({ properties }) => Object.entries(isFields(properties) ? properties : {})))
    forms.set(name, (forms.get(name) ?? new Map()).set(JSON.stringify(form), form));
  return Object.fromEntries(
    [...forms].map(([name, [...each]]) => [
      name,
      each.length > 1 ? { anyOf: each.map(([, form]) => form) } : each[0][1],
    ]),
  );
}

export function withFlatTop(schema: Fields, root = schema, depth = 0): Fields {
  const { allOf, anyOf, oneOf, ...rest } = schema;
  if (!allOf && !anyOf && !oneOf) return schema;
  if (depth > DEEPEST) throw new Error(`Its alternatives are nested more than ${DEEPEST} deep`);
  const branchesOf = (list: unknown) =>
    (Array.isArray(list) ? list.filter(isFields) : []).map((each) =>
      withFlatTop({ ...targetOf(root, each), ...each }, root, depth + 1),
    );
  const always = [rest, ...branchesOf(allOf)];
  const choices = [anyOf, oneOf].map(branchesOf).filter(({ length }) => length > 0);
  const required = new Set(always.flatMap((part) => namesIn(part.required)));
  const sentences = always.flatMap(({ description }) => description ?? []);
  for (const lists of choices.map((branches) => branches.map((branch) => namesIn(branch.required)))) {
    for (const name of lists[0]) if (lists.every((list) => list.includes(name))) required.add(name);
    const ways = new Set(lists.map((list) => list.join(' and ') || 'none of these'));
    if (ways.size > 1) sentences.push(`Give ${[...ways].join(', or ')}.`);
  }
  return {
    ...rest,
    properties: mergedProperties([...always, ...choices.flat()]),
    required: required.size > 0 ? [...required] : undefined,
    description: sentences.join(' ') || undefined,
  };
}
