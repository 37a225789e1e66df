import * as z from 'zod/mini';
import { UserError } from '../../base/errors.ts';
import { type Data, didYouMean } from './formats.ts';

/** One field of a user's file: what it accepts, and how to say so. */
export interface Field<T = unknown> {
  schema: z.ZodMiniType<T>;
  expected: string;
}

export type ValuesOf<Table> = { [Key in keyof Table]?: Table[Key] extends Field<infer T> ? T : never };

export const field = <T>(expected: string, schema: z.ZodMiniType<T>): Field<T> => ({ expected, schema });

const scalar = z.pipe(z.union([z.string(), z.number(), z.boolean()]), z.transform(String));

/** Quotes around a number do not change what was meant. */
export const numeric = (schema: z.ZodMiniType<number, number>) =>
  z.pipe(z.pipe(z.union([z.number(), z.string().check(z.regex(/\d/))]), z.transform(Number)), schema);

export const TEXT = field('text that is not empty', z.string().check(z.trim(), z.minLength(1)));
export const FLAG = field('true or false', z.union([z.boolean(), z.stringbool()]));
export const TEXTS = field('a list of strings', z.array(scalar));
export const TEXT_MAP = field('an object whose values are strings', z.record(z.string(), scalar));
export const SECONDS = field(
  'a number of seconds above 0',
  numeric(z.number().check(z.positive(), z.maximum(2_000_000))),
);
export const COUNT = field('a whole number above 0', numeric(z.int().check(z.positive())));

/** One of a few words, in any letter case. */
export function oneOf<const Word extends string>(...words: Word[]): Field<Word> {
  return field(`one of ${words.join(', ')}`, z.pipe(z.string().check(z.trim(), z.toLowerCase()), z.enum(words)));
}

export function checkValue<T>(name: string, { schema, expected }: Field<T>, value: unknown): T {
  const result = schema.safeParse(value);
  if (!result.success) throw new UserError(`"${name}" must be ${expected}.`);
  return result.data;
}

/**
 * The known fields of `data`, checked. An unknown one only gets a warning, since other programs share these files;
 * a misspelt one is an error, since ignoring `"Enabled": false` would do the opposite of what was meant.
 */
export function checkFields<Table extends Record<string, Field>>(
  table: Table,
  data: Data,
  warn: (message: string) => void,
): ValuesOf<Table> {
  const values: Data = {};
  for (const [name, value] of Object.entries(data)) {
    if (Object.hasOwn(table, name)) {
      if (value !== null && value !== undefined) values[name] = checkValue(name, table[name], value);
      continue;
    }
    const hint = didYouMean(name, Object.keys(table));
    if (hint) throw new UserError(`"${name}" is not a field.${hint}`);
    warn(`"${name}" is not a field, and is ignored.`);
  }
  return values as ValuesOf<Table>;
}

/** The same for a file that no other program reads, and in which whatever is not understood may have been a restriction. */
export function checkFieldsStrictly<Table extends Record<string, Field>>(table: Table, data: Data): ValuesOf<Table> {
  const values = checkFields(table, data, () => {});
  const unknown = Object.keys(data).find((name) => !Object.hasOwn(table, name));
  if (unknown === undefined) return values;
  throw new UserError(`"${unknown}" is not a field. Remove it, or use one of ${Object.keys(table).join(', ')}.`);
}
