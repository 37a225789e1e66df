import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import readline from 'node:readline';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, vi } from 'vitest';
import { writeFileAtomic } from '../../src/base/atomic.ts';
import { logLines } from '../../src/host/client/logs.ts';
import { binOf, REPOSITORY, sandbox, writeTree } from '../support/sandbox.ts';

export const fixture = (name) => path.join(import.meta.dirname, 'servers', name);
export const packaged = (name) =>
  path.join(REPOSITORY, 'node_modules', '@modelcontextprotocol', name, 'dist', 'index.js');

/** An entry for the misbehaving server in servers/plain.mjs. */
export const plain = (options = {}, entry = {}) => ({
  command: process.execPath,
  args: [fixture('plain.mjs'), JSON.stringify(options)],
  ...entry,
});

export const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 25 });
export const namesOf = (items) => items.map(({ name }) => name);
export const textOf = (result) => result.content.map(({ text }) => text).join('\n');

/** A zombie counts as gone: in a container, nothing may collect it. */
export function isAlive(pid) {
  try {
    process.kill(pid, 0);
    return process.platform !== 'linux' || !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

/** An agent that writes its own JSON-RPC, and keeps all that it hears. */
function rawAgent(child) {
  const [waiting, heard] = [new Map(), []];
  let lastId = 0;
  const agent = {
    child,
    heard,
    stdout: '',
    stderr: '',
    onRequest: undefined,
    send: (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`),
    request: (method, params?, id = ++lastId) =>
      new Promise((resolve, reject) => {
        waiting.set(id, ({ result, error }) =>
          error ? reject(Object.assign(new Error(error.message), error)) : resolve(result),
        );
        agent.send({ id, method, params });
      }),
    tools: async () => namesOf((await agent.request('tools/list')).tools),
    call: (name, args = {}, more = {}) => agent.request('tools/call', { name, arguments: args, ...more }),
    json: async (name, args?) => JSON.parse((await agent.call(name, args)).content[0].text),
    notifications: (kind) =>
      heard.filter(({ method }) => method === `notifications/${kind}`).map(({ params }) => params),
  };
  child.stdin.on('error', () => {});
  child.stderr.on('data', (chunk) => (agent.stderr += chunk));
  readline.createInterface({ input: child.stdout }).on('line', async (line) => {
    const message = JSON.parse(line);
    heard.push(message);
    agent.stdout += line;
    if (!message.method) waiting.get(message.id)?.(message);
    else if (message.id !== undefined) agent.send({ id: message.id, result: await agent.onRequest(message) });
  });
  return agent;
}

/** A sandbox with global servers, whose host and agents end with the test. */
export function gateway(servers = {}, settings = {}) {
  const box = sandbox({ '.git/HEAD': '' });
  const journalFile = path.join(box.base, 'journal');

  /** For tests that serve something themselves, and so must not block. */
  async function run(args, { onStderr = () => {}, bin = binOf('reliant'), ...options } = {}) {
    const child = spawn(process.execPath, [bin, ...args], { cwd: box.project, env: box.env, ...options });
    const result = { stdout: '', stderr: '' };
    child.stdout.on('data', (chunk) => (result.stdout += chunk));
    child.stderr.on('data', (chunk) => onStderr((result.stderr += chunk)));
    const [status] = await once(child, 'close');
    return { ...result, status };
  }
  onTestFinished(async () => {
    await run(['stop']);
    expect(logLines(box.env, Infinity).filter((line) => line.includes('host error'))).toEqual([]);
  });

  function start({ args = [], cwd = box.project, env = {}, bin = binOf('reliant') } = {}) {
    const child = spawn(process.execPath, [bin, 'mcp', 'serve', ...args], { cwd, env: { ...box.env, ...env } });
    onTestFinished(() => void child.kill('SIGKILL'));
    return rawAgent(child);
  }

  const configure = (mcpServers) => {
    const text = JSON.stringify({ mcpServers }).replaceAll(
      'JOURNAL',
      JSON.stringify(JSON.stringify(journalFile)).slice(3, -3),
    );
    writeFileAtomic(path.join(box.home, '.reliant', 'mcp.json'), text);
  };
  configure(servers);
  writeTree(box.home, { '.reliant/config.yaml': JSON.stringify({ mcp: settings }) });

  return {
    ...box,
    run,
    start,
    configure,
    /** What the servers with `journal: 'JOURNAL'` have done. */
    journal: (event) =>
      (fs.existsSync(journalFile) ? fs.readFileSync(journalFile, 'utf8').split('\n') : []).filter((line) =>
        line.startsWith(event),
      ),
    status: async () => JSON.parse((await run(['status', '--json'])).stdout),
    listed: async (name) =>
      JSON.parse((await run(['mcp', 'list', '--json'])).stdout).servers.find((each) => each.name === name),
    otherProject(name, files = {}) {
      writeTree(path.join(box.base, name), { '.git/HEAD': '', ...files });
      return path.join(box.base, name);
    },
    async agent({ capabilities = {}, onRequest = undefined, revision = '2025-11-25', ...options } = {}) {
      const agent = Object.assign(start(options), { onRequest });
      const clientInfo = { name: 'test-agent', version: '1' };
      agent.greeting = await agent.request('initialize', { protocolVersion: revision, capabilities, clientInfo });
      agent.send({ method: 'notifications/initialized' });
      return agent;
    },
    /** The official client, which checks every message against the protocol's schemas. */
    async sdkClient(era, options = {}, cwd = box.project) {
      const versionNegotiation = era === 'new' ? { mode: { pin: '2026-07-28' } } : undefined;
      const client = new Client({ name: 'sdk-agent', version: '1' }, { versionNegotiation, ...options });
      const args = [binOf('reliant'), 'mcp', 'serve'];
      await client.connect(
        new StdioClientTransport({ command: process.execPath, args, cwd, env: box.env, stderr: 'ignore' }),
      );
      onTestFinished(() => client.close());
      return client;
    },
  };
}
