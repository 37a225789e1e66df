// The conformance suite speaks only HTTP and calls tools by bare names. This carries its messages to `mcp serve` and
// back, changing only the server's prefix. It adds no rule of MCP's, so the answers are the gateway's own.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import readline from 'node:readline';
import { text } from 'node:stream/consumers';

/** The statuses that the 2026-07-28 revision gives to these errors over HTTP. */
const STATUS_OF_ERROR = { [-32601]: 404, [-32602]: 400, [-32021]: 400, [-32022]: 400 };

function openBridge({ command, args, ...options }, prefix, sessionId) {
  const child = spawn(command, args, { ...options, stdio: ['pipe', 'pipe', 'ignore'] });
  const open = new Map();
  readline.createInterface(child.stdout).on('line', (line) => {
    const message = JSON.parse(line.replaceAll(`"name":"${prefix}`, '"name":"'));
    const response = message.method ? [...open.values()].at(-1) : open.get(message.id);
    if (!response) return;
    const isOneAnswer = !message.method && !response.headersSent;
    if (!response.headersSent) {
      const type = isOneAnswer ? 'application/json' : 'text/event-stream';
      const status = (!sessionId && STATUS_OF_ERROR[message.error?.code]) || 200;
      response.writeHead(status, { 'content-type': type, ...(sessionId && { 'mcp-session-id': sessionId }) });
    }
    response.write(isOneAnswer ? JSON.stringify(message) : `event: message\ndata: ${JSON.stringify(message)}\n\n`);
    if (!message.method && open.delete(message.id)) response.end();
  });
  return {
    close: () => child.kill(),
    post(message, response) {
      const named = message.params?.ref ?? message.params;
      if (named?.name && named.name !== 'skill') named.name = prefix + named.name;
      if (message.method && message.id !== undefined) open.set(message.id, response);
      else response.writeHead(202).end();
      child.stdin.write(`${JSON.stringify(message)}\n`);
    },
  };
}

/** A session of the old revisions has one bridge. The new revision has no sessions, so each request has its own. */
export async function httpFront(serve, prefix) {
  const sessions = new Map();
  const server = http.createServer(async (request, response) => {
    if (!request.headers.host.startsWith('127.0.0.1:')) return response.writeHead(403).end();
    const sessionId = request.headers['mcp-session-id'];
    const session = sessions.get(sessionId);
    const endSession = () => sessions.delete(sessionId) && session.close();
    if (sessionId && !session) return response.writeHead(404).end();
    if (request.method === 'DELETE') return response.end(endSession);
    if (request.method === 'GET')
      return response.on('close', endSession).writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();

    const message = JSON.parse(await text(request));
    if (session) return session.post(message, response);
    const newId = message.method === 'initialize' && !message.params?._meta ? randomUUID() : undefined;
    const bridge = openBridge(serve, prefix, newId);
    if (newId) sessions.set(newId, bridge);
    else response.on('close', bridge.close);
    bridge.post(message, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  function close() {
    for (const session of sessions.values()) session.close();
    server.close().closeAllConnections();
  }
  return { url: `http://127.0.0.1:${server.address().port}/mcp`, close };
}
