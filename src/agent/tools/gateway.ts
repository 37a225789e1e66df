// The gateway's tools, `skill` and those of every server, as tools of the loop.
import { UserError } from '../../base/errors.ts';
import { HostClient } from '../../host/client/client.ts';
import type { Offer } from '../../host/wire/control.ts';
import type { Origin } from '../../host/wire/greeting.ts';
import { toJson } from '../../host/wire/json.ts';
import type { CallToolResult } from '../../host/wire/mcp.ts';
import { isFields } from '../../host/wire/rpc.ts';
import type { Tool } from './tool.ts';

function textOf({ content = [], structuredContent }: CallToolResult): string {
  const parts = content.map((part) => {
    if (part.type === 'text') return part.text;
    if (part.type === 'resource_link') return `${part.name}: ${part.uri}`;
    if (part.type === 'resource' && 'text' in part.resource) return part.resource.text;
    return `[${part.type} content, which this chat cannot pass on]`;
  });
  return parts.join('\n') || (toJson(structuredContent) ?? '');
}

function adopt(host: HostClient, { tool, server, aliases }: Offer['tools'][number], guidance: Offer['guidance']): Tool {
  const { name, description = '', inputSchema, annotations } = tool;
  const readOnly = annotations?.readOnlyHint === true;
  return {
    name,
    aliases,
    description,
    guidance: server && guidance[server],
    schema: { properties: {}, ...inputSchema },
    tags: [server ? 'mcp' : 'default'],
    readOnly,
    async run(input, { permit, signal }) {
      if (!isFields(input)) throw new UserError('The arguments must be an object.');
      if (!readOnly) await permit({ kind: 'call', title: `Call ${name}`, detail: toJson(input, 2) });
      const result = await host.callTool(name, input, { signal });
      if (result.isError) throw new UserError(textOf(result));
      return textOf(result);
    },
  };
}

/** Connects to the host when first asked. */
export class Gateway {
  readonly #origin: Origin;
  #host: Promise<HostClient> | undefined;

  constructor(origin: Origin) {
    this.#origin = origin;
  }

  /** `notify` hears of each server whose tools may be missing. */
  async tools(notify: (text: string) => void): Promise<Tool[]> {
    const host = await (this.#host ??= HostClient.connect(this.#origin).catch((error: unknown) => {
      this.#host = undefined;
      throw error;
    }));
    const { tools, guidance } = await host.offer();
    for (const { name, lastError, warnings } of (await host.servers()).servers) {
      for (const text of [lastError ?? [], warnings].flat()) notify(`Server "${name}": ${text}`);
    }
    return tools.map((each) => adopt(host, each, guidance));
  }

  close(): void {
    this.#host?.then(
      (host) => host.close(),
      () => {}, // Whoever asked for the tools has been told.
    );
    this.#host = undefined;
  }
}
