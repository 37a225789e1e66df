import { CORE_SCHEMA, loadAll, mergeTag, YAMLException } from 'js-yaml';
import { UserError } from '../../base/errors.ts';
import { type Data, isData, syntaxError } from './formats.ts';

/** Aliases multiply, so a few dozen of them can stand for more values than fit in memory. */
const OPTIONS = { schema: CORE_SCHEMA.withTags(mergeTag), maxAliases: 20 };

/** A YAML file of `key: value` pairs. A file with nothing in it has none. */
export function parseYaml(text: string): Data {
  let documents: unknown[];
  try {
    documents = loadAll(text, OPTIONS).filter((document) => document !== null);
  } catch (error) {
    throw error instanceof YAMLException ? syntaxError(text, error.mark?.position ?? 0, error.reason) : error;
  }
  const [data = {}, ...more] = documents;
  if (more.length > 0) throw new UserError('It holds more than one YAML document. Remove the `---` between them.');
  if (!isData(data)) throw new UserError('It must hold lines of the form `key: value`.');
  return data;
}
