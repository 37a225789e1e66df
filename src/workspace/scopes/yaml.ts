import { CORE_SCHEMA, loadAll, mergeTag, YAMLException } from 'js-yaml';
import { UserError } from '../../base/errors.ts';
import { type Data, isData, syntaxError } from './formats.ts';

const OPTIONS = { schema: CORE_SCHEMA.withTags(mergeTag) };
const MAX_VALUES = 100_000;
const MAX_DEPTH = 50;

/** Aliases multiply and can form loops, so a few lines can stand for more values than fit in memory. */
function refuseIfEndless(data: Data): void {
  let count = 0;
  (function visit(value: unknown, depth: number) {
    if (++count > MAX_VALUES || depth > MAX_DEPTH) {
      throw new UserError(`It holds over ${MAX_VALUES} values, or they are nested over ${MAX_DEPTH} deep.`);
    }
    if (typeof value === 'object' && value !== null) for (const item of Object.values(value)) visit(item, depth + 1);
  })(data, 0);
}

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
  refuseIfEndless(data);
  return data;
}
