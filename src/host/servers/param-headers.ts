import { isFields } from '../wire/rpc.ts';

const PLAIN_ASCII = /^(?!=\?base64\?)[!-~](?:[ -~]*[!-~])?$/;

/** The headers in which the new revision repeats the arguments that a tool's schema marks with `x-mcp-header`. */
export function paramHeaders(schema: unknown, value: unknown): Record<string, string> {
  if (!isFields(schema) || value === undefined || value === null) return {};
  if (isFields(value)) {
    const properties = Object.entries(isFields(schema.properties) ? schema.properties : {});
    return Object.assign({}, ...properties.map(([name, inner]) => paramHeaders(inner, value[name])));
  }
  const name = schema['x-mcp-header'];
  if (typeof name !== 'string') return {};
  const text = String(value);
  return {
    [`Mcp-Param-${name}`]: PLAIN_ASCII.test(text) ? text : `=?base64?${Buffer.from(text).toString('base64')}?=`,
  };
}
