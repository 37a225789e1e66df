import { getNodeValue, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { type Data, isData, syntaxError } from './formats.ts';

/** JSON with comments and trailing commas. A file with nothing in it is an empty object. */
export function parseJsonc(text: string): Data {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors.length > 0) {
    const what = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, ' $&');
    throw syntaxError(text, errors[0].offset, what.toLowerCase());
  }
  const value: unknown = tree ? getNodeValue(tree) : {};
  if (!isData(value)) throw syntaxError(text, tree!.offset, 'expected an object in { }');
  return value;
}
