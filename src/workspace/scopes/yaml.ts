import { type Document, isMap, parseDocument } from 'yaml';
import { type Data, syntaxError } from './formats.ts';

/** A YAML file of `key: value` pairs, with its comments. */
export function parseYamlDocument(text: string): Document {
  const document = parseDocument(text, { prettyErrors: false, merge: true });
  const [error] = document.errors;
  if (error) throw syntaxError(text, error.pos[0], error.message);
  if (!isMap(document.contents) && document.toJS() !== null) {
    throw syntaxError(text, document.contents!.range[0], 'expected lines of the form `key: value`');
  }
  return document;
}

export function parseYaml(text: string): Data {
  return parseYamlDocument(text).toJS() ?? {};
}
