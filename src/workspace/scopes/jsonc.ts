import {
  getNodePath,
  getNodeValue,
  type JSONPath,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import { type Data, isData, syntaxError } from './formats.ts';

function keepDigits(text: string, node: Node, isText: (path: JSONPath) => boolean): void {
  const isRounded = node.type === 'number' && Math.abs(node.value) > Number.MAX_SAFE_INTEGER;
  if (isRounded && isText(getNodePath(node)))
    Object.assign(node, { value: text.slice(node.offset, node.offset + node.length) });
  for (const child of node.children ?? []) keepDigits(text, child, isText);
}

/**
 * JSON with comments and trailing commas. A file with nothing in it is an empty object. Where `isText` says that a
 * number stands for text, one that a double would round is read as its digits.
 */
export function parseJsonc(text: string, isText?: (path: JSONPath) => boolean): Data {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors.length > 0) {
    const what = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, ' $&');
    throw syntaxError(text, errors[0].offset, what.toLowerCase());
  }
  if (tree && isText) keepDigits(text, tree, isText);
  const value: unknown = tree ? getNodeValue(tree) : {};
  if (!isData(value)) throw syntaxError(text, tree!.offset, 'expected an object in { }');
  return value;
}
