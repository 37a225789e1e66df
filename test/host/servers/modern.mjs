// A server on the official SDK that speaks only the 2026-07-28 revision: over stdio, or with `http` on a free port.
import http from 'node:http';
import { Readable } from 'node:stream';
import { createMcpHandler, fromJsonSchema, inputRequired, McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';

const text = (value) => ({ content: [{ type: 'text', text: value }] });

function build() {
  const server = new McpServer({ name: 'modern', version: '1' });
  const inputSchema = fromJsonSchema({
    type: 'object',
    properties: { region: { type: 'string', 'x-mcp-header': 'Region' } },
  });
  server.registerTool('region', { inputSchema }, ({ region }) => text(region));
  server.registerTool('primes', { outputSchema: fromJsonSchema({ type: 'array' }) }, () => ({
    content: [],
    structuredContent: [2, 3],
  }));
  server.registerTool('grow', {}, () => (server.registerTool('grown', {}, () => text('new')), text('ok')));
  server.registerTool('greet', {}, ({ mcpReq }) => {
    const name = mcpReq.inputResponses?.who?.content?.name;
    const requestedSchema = { type: 'object', properties: { name: { type: 'string' } } };
    if (name) return text(`Hello, ${name}`);
    return inputRequired({ inputRequests: { who: inputRequired.elicit({ message: 'Who?', requestedSchema }) } });
  });
  return server;
}

if (process.argv[2] === 'http') {
  const handler = createMcpHandler(build, { legacy: 'reject' });
  const listener = http.createServer(async (request, response) => {
    const { method, headers } = request;
    const body = method === 'POST' ? request : undefined;
    const answer = await handler.fetch(
      new Request(`http://${headers.host}${request.url}`, { method, headers, body, duplex: 'half' }),
    );
    response.writeHead(answer.status, Object.fromEntries(answer.headers));
    Readable.from(answer.body ?? []).pipe(response);
  });
  listener.listen(0, '127.0.0.1', () => console.log(listener.address().port));
} else serveStdio(build, { legacy: 'reject' });
