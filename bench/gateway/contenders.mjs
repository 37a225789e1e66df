// A server alone, behind our gateway and behind mcp-hub, each reached through the same bare JSON-RPC client.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import readline from 'node:readline';
import { RELIANT, REPOSITORY, scratchFolder } from '../measure.mjs';
import { npmPeer } from './peers.mjs';

export const testServer = (name) => path.join(REPOSITORY, 'test', 'host', 'servers', name);

export const EVERYTHING = {
  command: process.execPath,
  args: [path.join(REPOSITORY, 'node_modules/@modelcontextprotocol/server-everything/dist/index.js')],
};

export function writeFile(file, content) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content));
}

/** Resident memory in MiB. */
export const memoryOf = (pid) => Number(execFileSync('ps', ['-o', 'rss=', '-p', `${pid}`])) / 1024;

async function clientOver(lines, send, close) {
  const waiting = new Map();
  let lastId = 0;
  lines.on('line', (line) => {
    const start = line.indexOf('{');
    const message = start === -1 ? {} : JSON.parse(line.slice(start));
    if (!message.method) waiting.get(message.id)?.(message);
  });
  async function request(method, params) {
    const id = ++lastId;
    const { result, error } = await new Promise((resolve) => {
      waiting.set(id, resolve);
      send(JSON.stringify({ jsonrpc: '2.0', id, method, params }));
    });
    waiting.delete(id);
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }
  await request('initialize', {
    protocolVersion: '2025-03-26',
    capabilities: {},
    clientInfo: { name: 'bench', version: '1' },
  });
  send(JSON.stringify({ jsonrpc: '2.0', method: 'notifications/initialized' }));
  return {
    close,
    tools: async () => (await request('tools/list')).tools.map(({ name }) => name),
    call: (name, args = {}) => request('tools/call', { name, arguments: args }),
  };
}

export async function stdioClient({ command, args }, options) {
  const child = spawn(command, args, { stdio: ['pipe', 'pipe', 'ignore'], ...options });
  const exit = once(child, 'exit');
  const close = () => (child.kill(), exit);
  const client = await clientOver(
    readline.createInterface(child.stdout),
    (line) => child.stdin.write(`${line}\n`),
    close,
  );
  return { ...client, pid: child.pid };
}

/** A throw-away home with these global servers. */
export function reliant(mcpServers, moreEnv = {}) {
  const base = scratchFolder();
  const env = { PATH: process.env.PATH, HOME: path.join(base, 'home'), ...moreEnv };
  writeFile(path.join(env.HOME, '.reliant', 'mcp.json'), { mcpServers });
  const serve = { command: process.execPath, args: [RELIANT, 'mcp', 'serve'] };
  function project(name, files = {}) {
    for (const [file, text] of Object.entries({ '.git/HEAD': '', ...files }))
      writeFile(path.join(base, name, file), text);
    return path.join(base, name);
  }
  const usual = project('project');
  const run = (...args) =>
    JSON.parse(execFileSync(process.execPath, [RELIANT, ...args, '--json'], { env, cwd: usual }));
  /** As the host ends when it is unused. After `reliant stop`, the next one would ask every server for its tools. */
  function endHost() {
    process.kill(run('status').pid);
    while (run('status').running);
  }
  return {
    project,
    run,
    endHost,
    serve: { ...serve, env, cwd: usual },
    connect: (cwd = usual) => stdioClient(serve, { env, cwd }),
  };
}

async function freePort() {
  const probe = http.createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

/** mcp-hub, held to loopback. Its marketplace cache is filled first, so that it neither needs nor waits for a network. */
export function mcpHub(mcpServers) {
  const home = scratchFolder();
  const program = path.join(npmPeer('mcp-hub', '4.2.1'), 'dist', 'cli.js');
  const marketplace = { registry: { servers: [{ id: 'none' }] }, lastFetchedAt: Date.now(), serverDocumentation: {} };
  writeFile(path.join(home, '.local/share/mcp-hub/cache/registry.json'), marketplace);
  writeFile(path.join(home, 'servers.json'), { mcpServers });

  /** Resolves once the hub says that it is ready. */
  async function connect() {
    const port = await freePort();
    const args = [
      '-r',
      testServer('loopback.cjs'),
      program,
      '--port',
      `${port}`,
      '--config',
      path.join(home, 'servers.json'),
    ];
    const hub = spawn(process.execPath, args, {
      cwd: home,
      env: { PATH: process.env.PATH, HOME: home },
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    const exit = once(hub, 'exit');
    await new Promise((resolve, reject) => {
      readline.createInterface(hub.stdout).on('line', (line) => /servers started successfully/.test(line) && resolve());
      void exit.then(() => reject(new Error('mcp-hub ended before it was ready')));
    });
    const address = { host: '127.0.0.1', port, agent: new http.Agent({ keepAlive: true }) };
    const [stream] = await once(http.get({ ...address, path: '/mcp' }), 'response');
    const lines = readline.createInterface(stream.on('error', () => {})).on('error', () => {});
    const endpoint = await new Promise((resolve) =>
      lines.on('line', (line) => line.startsWith('data: /') && resolve(line.slice(6))),
    );
    const post = { ...address, path: endpoint, method: 'POST', headers: { 'content-type': 'application/json' } };
    const send = (line) =>
      http
        .request(post, (response) => response.resume())
        .on('error', () => {})
        .end(line);
    const close = () => (address.agent.destroy(), hub.kill(), exit);
    return { ...(await clientOver(lines, send, close)), pid: hub.pid };
  }
  return { connect };
}
