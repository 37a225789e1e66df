// What a change promises, as its author wrote it down. It is checked by hand, since loading a schema library would
// take longer than a cached warrant does.
import fs from 'node:fs';
import { parse, type ParseError, printParseErrorCode } from 'jsonc-parser';
import { messageOf, UserError } from '../../../base/errors.ts';
import { decodeText } from '../../../base/text.ts';

export type Condition =
  | { kind: 'rename'; from: string; to: string; scope?: string[] }
  | { kind: 'remove' | 'add'; name: string; scope?: string[] }
  | { kind: 'signature'; name: string; arity: number; scope?: string[] }
  | { kind: 'files'; within: string[] }
  | { kind: 'no_new_dead' | 'no_dangling' | 'no_stale_calls'; scope?: string[] };

export interface Contract {
  version: 1;
  conditions: Condition[];
  scope?: string[];
  allow_unseen?: string[];
  strict_unseen?: boolean;
}

/** What is checked when there is no contract. */
export const DEFAULT_CONTRACT: Contract = {
  version: 1,
  conditions: [{ kind: 'no_dangling' }, { kind: 'no_stale_calls' }],
};

/** `read` gives nothing for a value that is not valid. */
interface FieldType {
  expected: string;
  read(value: unknown): unknown;
  isOptional?: boolean;
}

const accepting = (expected: string, isValid: (value: unknown) => boolean): FieldType => ({
  expected,
  read: (value) => (isValid(value) ? value : undefined),
});
const optional = (type: FieldType): FieldType => ({ ...type, isOptional: true });
const isText = (value: unknown): value is string => typeof value === 'string';

/** `**` and the like, as globs write it, are the same as one `*`. */
const STAR = /\*\*\/\*?|\*+/;

/** A name with stray signs would be "gone" from any project. */
const NAME_FORM = /^(?:[$@#~]?[\p{L}\p{M}\p{N}_$'-]+[?!=]?(?:(?:::|[.#\\])(?!$)|$))+$/u;

const NAME: FieldType = {
  expected: 'one name, such as "send" or "Session.send"',
  read: (value) => (isText(value) && NAME_FORM.test(value.trim()) ? value.trim() : undefined),
};
const PATHS: FieldType = {
  expected: 'a list of paths, each a prefix or a pattern with one *',
  read(value) {
    const list = [value].flat();
    const paths = list.filter(isText).map((each) =>
      each
        .normalize()
        .trim()
        .replaceAll('\\', '/')
        .replace(/^\.(?:\/|$)/, ''),
    );
    return paths.length === list.length && paths.every((each) => each.split(STAR).length <= 2) ? paths : undefined;
  },
};
const scope = optional(PATHS);

const CONTRACT_FIELDS: Record<string, FieldType> = {
  $schema: optional(accepting('text', isText)),
  version: accepting('1', (value) => value === 1),
  conditions: accepting('a list', Array.isArray),
  scope,
  allow_unseen: optional(PATHS),
  strict_unseen: optional(accepting('true or false', (value) => typeof value === 'boolean')),
};

const CONDITION_FIELDS: Record<Condition['kind'], Record<string, FieldType>> = {
  rename: { from: NAME, to: NAME, scope },
  remove: { name: NAME, scope },
  add: { name: NAME, scope },
  signature: {
    name: NAME,
    arity: accepting('a whole number', (value) => Number.isInteger(value) && Number(value) >= 0),
    scope,
  },
  files: { within: PATHS },
  no_new_dead: { scope },
  no_dangling: { scope },
  no_stale_calls: { scope },
};

class ContractReader {
  readonly #origin: string;

  constructor(origin: string) {
    this.#origin = origin;
  }

  fail(problem: string): never {
    throw new UserError(`The contract ${this.#origin} is malformed: ${problem}. See docs/changes.md for its form.`);
  }

  #object(value: unknown, where: string): Record<string, unknown> {
    if (typeof value !== 'object' || value === null || Array.isArray(value)) this.fail(`${where} must be an object`);
    return value as Record<string, unknown>;
  }

  /** An unknown key is refused: a misspelt one would silently weaken the promise. */
  #fields(given: Record<string, unknown>, fields: Record<string, FieldType>, where: string): object {
    const unknown = Object.keys(given).find((key) => !Object.hasOwn(fields, key));
    if (unknown !== undefined)
      this.fail(`${where} has the unknown key ${JSON.stringify(unknown)}; it takes ${Object.keys(fields).join(', ')}`);
    const entries = Object.entries(fields).flatMap(([key, type]) => {
      if (given[key] === undefined || given[key] === null)
        return type.isOptional ? [] : this.fail(`${where} lacks "${key}"`);
      return [[key, type.read(given[key]) ?? this.fail(`"${key}" in ${where} must be ${type.expected}`)]];
    });
    return Object.fromEntries(entries);
  }

  #condition(value: unknown, where: string): Condition {
    const { kind, ...given } = this.#object(value, where);
    if (!isText(kind) || !Object.hasOwn(CONDITION_FIELDS, kind)) {
      const has = kind === undefined ? 'lacks "kind"' : `has the unknown kind ${JSON.stringify(kind)}`;
      this.fail(`${where} ${has}; choose from ${Object.keys(CONDITION_FIELDS).join(', ')}`);
    }
    return { kind, ...this.#fields(given, CONDITION_FIELDS[kind as Condition['kind']], where) } as Condition;
  }

  read(value: unknown): Contract {
    const contract = this.#fields(this.#object(value, 'its top level'), CONTRACT_FIELDS, 'its top level') as Contract;
    return {
      ...contract,
      conditions: contract.conditions.map((each, index) => this.#condition(each, `conditions[${index}]`)),
    };
  }
}

/** `origin` names it in errors. Comments and trailing commas are allowed. */
export function parseContract(text: string, origin: string): Contract {
  const reader = new ContractReader(origin);
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  if (errors.length === 0) return reader.read(value);
  const line = text.slice(0, errors[0].offset).split('\n').length;
  return reader.fail(`it is not JSON (${printParseErrorCode(errors[0].error)} at line ${line})`);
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

/** A prefix names a file or a folder. A `*` stands for any text, slashes included. */
export function matchesAny(patterns: readonly string[], file: string): boolean {
  const path = file.normalize();
  return patterns.some((pattern) => {
    const [start, end] = pattern.split(STAR);
    if (end !== undefined) return path.startsWith(start) && path.slice(start.length).endsWith(end);
    return pattern === '' || path === pattern || path.startsWith(pattern.endsWith('/') ? pattern : `${pattern}/`);
  });
}
