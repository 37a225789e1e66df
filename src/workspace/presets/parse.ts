import { dump } from 'js-yaml';
import * as z from 'zod/mini';
import { UserError } from '../../base/errors.ts';
import {
  checkFieldsStrictly,
  type Field,
  field,
  numeric,
  oneOf,
  TEXT,
  TEXTS,
  type ValuesOf,
} from '../scopes/fields.ts';
import type { Data } from '../scopes/formats.ts';
import { parseYaml } from '../scopes/yaml.ts';

const PRESET_FIELDS = {
  name: TEXT,
  description: TEXT,
  tag: TEXT,
  params: field('a block of `key: value` lines', z.record(z.string(), z.unknown())),
};

const PARAM_FIELDS = {
  permission: oneOf('readonly', 'mutating', 'orchestrator'),
  model: field('a block such as `tags: [flagship]`, never the name of a model', z.strictObject({ tags: TEXTS.schema })),
  system_prompt: field('text', z.string()),
  tools: TEXTS,
  spawn_presets: TEXTS,
  temperature: field('a number from 0.0 to 1.0', numeric(z.number().check(z.minimum(0), z.maximum(1)))),
  thinking_level: oneOf('high', 'medium', 'low'),
};

export type PresetParams = ValuesOf<typeof PARAM_FIELDS>;

export interface PresetDefinition {
  name: string;
  description: string;
  tag: string;
  params: PresetParams;
}

/** Left out, these allow everything, so one without a value is more likely unfinished than meant. */
const RESTRICTIONS = ['params', 'permission', 'tools'];

function checkStrictly<Table extends Record<string, Field>>(table: Table, data: Data): ValuesOf<Table> {
  const values = checkFieldsStrictly(table, data);
  const unfinished = RESTRICTIONS.find((key) => data[key] === null);
  if (unfinished) throw new UserError(`"${unfinished}" has no value. Give one, or remove it.`);
  return values;
}

export function parsePreset(fileName: string, text: string): PresetDefinition {
  const data = parseYaml(text);
  if (Object.keys(data).length === 0)
    throw new UserError('It is empty. Start from `reliant preset show`, or delete it.');
  const misplaced = Object.keys(data).find((key) => Object.hasOwn(PARAM_FIELDS, key));
  if (misplaced) throw new UserError(`"${misplaced}" belongs under "params".`);
  const { name = fileName, description = '', tag = 'agent', params = {} } = checkStrictly(PRESET_FIELDS, data);
  if (name !== fileName) throw new UserError(`Its name "${name}" must equal its file's name, "${fileName}".`);
  return { name, description: description.trim(), tag, params: checkStrictly(PARAM_FIELDS, params) };
}

/** A preset as its file would hold it, to show or to start a new one from. */
export function presetYaml({ name, description, tag, params }: PresetDefinition): string {
  return dump({ name, ...(description && { description }), tag, params }, { lineWidth: 100 });
}
