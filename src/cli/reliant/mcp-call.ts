import { buffer } from 'node:stream/consumers';
import { EXIT_ERROR, EXIT_OK, UserError } from '../../base/errors.ts';
import { decodeText } from '../../base/text.ts';
import { type HostClient, withHost } from '../../host/client/client.ts';
import { findAsTyped } from '../../host/gateway/names.ts';
import type { CallToolResult, Progress, Tool } from '../../host/wire/mcp.ts';
import { parseJson, toJson } from '../../host/wire/json.ts';
import { type Fields, isFields } from '../../host/wire/rpc.ts';
import type { Invocation } from '../command.ts';
import { note, print } from '../output.ts';

function objectIn(text: string): Fields {
  const value = parseJson(text);
  if (isFields(value)) return value;
  throw new UserError('The arguments must be one JSON object, such as \'{"path": "a.txt"}\', or KEY=VALUE pairs.');
}

/** A value is JSON where it reads as that, unless the tool wants text there: `id=7` may mean either. */
function fromPairs(pairs: string[], tool: Tool | undefined): Fields {
  const entries = pairs.map((pair) => {
    const [, key, text] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (key === undefined) throw new UserError(`"${pair}" is not a KEY=VALUE pair.`);
    const schema = JSON.stringify(tool?.inputSchema.properties?.[key] ?? {}, ['type', 'anyOf', 'oneOf']);
    const value = schema.includes('"string"') ? undefined : parseJson(text);
    return [key, value === undefined ? text : value];
  });
  return Object.fromEntries(entries);
}

async function argumentsOf(host: HostClient, [server, name, ...given]: string[]): Promise<Fields> {
  if (given.length === 0) return {};
  if (given.length === 1 && given[0] === '-') return objectIn(decodeText(await buffer(process.stdin)));
  if (given.length === 1 && /^\s*[{[]/.test(given[0])) return objectIn(given[0]);
  const known = await host.server(server);
  const isKnown = findAsTyped(known.name, known.tools, name) !== undefined;
  const { tools, lastError } = isKnown ? { ...known, lastError: undefined } : await host.test(server);
  if (lastError) throw new UserError(`Server "${server}": ${lastError}`);
  return fromPairs(given, findAsTyped(known.name, tools, name));
}

function renderResult({ content = [], structuredContent }: CallToolResult): string {
  const parts = content.map((block) => {
    if (block.type === 'text') return block.text;
    if (block.type === 'resource_link') return block.uri;
    if (block.type === 'resource' && 'text' in block.resource) return block.resource.text;
    return `[${'mimeType' in block ? block.mimeType : block.type}: --json gives its data]`;
  });
  return parts.length > 0 ? parts.join('\n') : (toJson(structuredContent, 2) ?? '');
}

export async function call(invocation: Invocation): Promise<number> {
  const [server, tool] = invocation.args;
  const onProgress = ({ progress, total, message = '' }: Progress) =>
    note(invocation, `${progress}${total ? `/${total}` : ''} ${message}`.trim());
  const result = await withHost(invocation, async (host) =>
    host.callServerTool(server, tool, await argumentsOf(host, invocation.args), { onProgress }),
  );
  print(invocation.globals.format === 'json' ? toJson(result, 2) : renderResult(result));
  return result.isError ? EXIT_ERROR : EXIT_OK;
}
