import { parse, TomlError } from 'smol-toml';
import { type Data, syntaxError } from './formats.ts';

/** The library's own message quotes the text, which may hold a secret. */
export function parseToml(text: string): Data {
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const above = text.split('\n', error.line - 1).reduce((length, line) => length + line.length + 1, 0);
    throw syntaxError(text, above + error.column - 1, error.message.split('\n')[0].replace(/^.*?: /, ''));
  }
}
