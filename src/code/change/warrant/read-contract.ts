// A contract from its text. Loading zod takes longer than a cached warrant does, so this is apart from `contract.ts`.
import fs from 'node:fs';
import * as z from 'zod/mini';
import { messageOf, UserError } from '../../../base/errors.ts';
import { decodeText } from '../../../base/text.ts';
import { checkFieldsStrictly, checkValue, type Field, field } from '../../../workspace/scopes/fields.ts';
import type { Data } from '../../../workspace/scopes/formats.ts';
import { parseJsonc } from '../../../workspace/scopes/jsonc.ts';
import { type Condition, type Contract, STAR } from './contract.ts';

/** A name with stray signs would be "gone" from any project. */
const NAME_FORM = /^(?:[$@#~]?[\p{L}\p{M}\p{N}_$'-]+[?!=]?(?:(?:::|[.#\\])(?!$)|$))+$/u;

const NAME = field('one name, such as "send" or "Session.send"', z.string().check(z.trim(), z.regex(NAME_FORM)));

const pattern = z.string().check(
  z.normalize(),
  z.trim(),
  z.overwrite((text: string) => text.replaceAll('\\', '/').replace(/^\.(?:\/|$)/, '')),
  z.refine((text: string) => text.split(STAR).length <= 2),
);
const PATHS = field(
  'a list of paths, each a prefix or a pattern with one *',
  z.pipe(
    z.transform((value) => [value].flat()),
    z.array(pattern),
  ),
);

const CONTRACT_FIELDS = {
  $schema: field('text', z.string()),
  version: field('1', z.literal(1)),
  conditions: field('a list of objects', z.array(z.looseObject({}))),
  scope: PATHS,
  allow_unseen: PATHS,
  strict_unseen: field('true or false', z.boolean()),
};

/** Each is required but `scope`. */
const CONDITION_FIELDS: Record<Condition['kind'], Record<string, Field>> = {
  rename: { from: NAME, to: NAME, scope: PATHS },
  remove: { name: NAME, scope: PATHS },
  add: { name: NAME, scope: PATHS },
  signature: { name: NAME, arity: field('a whole number', z.int().check(z.minimum(0))), scope: PATHS },
  files: { within: PATHS },
  no_new_dead: { scope: PATHS },
  no_dangling: { scope: PATHS },
  no_stale_calls: { scope: PATHS },
};
const KINDS = Object.keys(CONDITION_FIELDS) as Condition['kind'][];
const KIND = field(`one of ${KINDS.join(', ')}`, z.enum(KINDS));

/** An unknown key is refused: a misspelt one would silently weaken the promise. */
function checked(table: Record<string, Field>, data: Data, required: string[]): Data {
  const values = checkFieldsStrictly(table, data);
  const missing = required.find((key) => !(key in values));
  if (missing) throw new UserError(`"${missing}" is missing.`);
  return values;
}

function conditionOf({ kind, ...given }: Data, index: number): Condition {
  try {
    const table = CONDITION_FIELDS[checkValue('kind', KIND, kind)];
    const required = Object.keys(table).filter((key) => key !== 'scope');
    return { kind, ...checked(table, given, required) } as Condition;
  } catch (error) {
    throw new UserError(`in conditions[${index}], ${messageOf(error)}`);
  }
}

/** `origin` names it in errors. Comments and trailing commas are allowed. */
export function parseContract(text: string, origin: string): Contract {
  try {
    const contract = checked(CONTRACT_FIELDS, parseJsonc(text), ['version', 'conditions']);
    return { ...contract, conditions: (contract.conditions as Data[]).map(conditionOf) } as Contract;
  } catch (error) {
    const problem = messageOf(error).replace(/[^.?]$/, '$&.');
    throw new UserError(`The contract ${origin} is malformed: ${problem} See docs/changes.md for its form.`);
  }
}

export function readContract(file: string): Contract {
  let bytes: Buffer;
  try {
    bytes = fs.readFileSync(file);
  } catch (error) {
    throw new UserError(`The contract ${file} cannot be read (${messageOf(error)}). Give the path of a JSON file.`);
  }
  return parseContract(decodeText(bytes), file);
}
