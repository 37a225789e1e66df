// An old-revision MCP server with no SDK, so that it starts at once and can be told to misbehave.
// Its first argument is a JSON object of options.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import readline from 'node:readline';

const options = JSON.parse(process.argv[2] ?? '{}');
if (options.moreIn) Object.assign(options, JSON.parse(fs.readFileSync(options.moreIn, 'utf8')));
const send = (message) =>
  process.stdout.write(`${options.noise ?? ''}${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
const notify = (method, params) => send({ method, params });
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const text = (value) => ({
  content: [{ type: 'text', text: typeof value === 'string' ? value : JSON.stringify(value) }],
});
const record = (event) => options.journal && fs.appendFileSync(options.journal, `${event}\n`);

record(`start ${process.pid}`);
if (options.stubborn) {
  process.on('SIGTERM', () => {});
  setInterval(() => {}, 1000);
}
const helper =
  options.helper &&
  spawn(process.execPath, ['-e', 'process.on("SIGTERM", () => {}); setInterval(() => {}, 1000)'], { stdio: 'ignore' });
if (helper) helper.unref();

const answers = new Map();
const ask = (method, params) =>
  new Promise((resolve) => {
    const id = answers.size;
    answers.set(id, resolve);
    send({ id, method, params });
  });

let clientCapabilities;
const tools = {
  echo: (args) => text(args),
  whoami: async () => {
    const roots = clientCapabilities.roots && (await ask('roots/list')).result.roots;
    return text({
      pid: process.pid,
      helper: helper?.pid,
      cwd: process.cwd(),
      args: process.argv.slice(3),
      env: process.env,
      label: options.label,
      roots,
    });
  },
  async sleep({ ms, every = ms }, { progressToken }) {
    record('sleep');
    for (let slept = every; slept < ms; slept += every) {
      await pause(every);
      notify('notifications/progress', { progressToken, progress: slept, total: ms });
    }
    await pause(every);
    return text({ pid: process.pid });
  },
  crash() {
    record('crash');
    console.error(`Error: the disk is on fire ${process.env.API_TOKEN ?? ''}`);
    process.exit(3);
  },
  ask: async ({ method, params }) => text(await ask(method, params)),
  notify: ({ method, params }) => (notify(method, params), text('sent')),
  grow({ name }) {
    listed.push({ name, inputSchema: { type: 'object' } });
    notify('notifications/tools/list_changed');
    return text('grown');
  },
  reply: (result) => result,
  flood({ lines }) {
    for (const stream of [process.stdout, process.stderr]) stream.write(`${'noise '.repeat(20)}\n`.repeat(lines));
    return text('flooded');
  },
};
const describe = (tool) =>
  typeof tool === 'string'
    ? {
        name: tool,
        description: `Does ${tool}.`,
        inputSchema: { type: 'object' },
        annotations: { readOnlyHint: tool === 'echo' },
      }
    : tool;
const many = Array.from({ length: options.many ?? 0 }, (_, index) => `task${index}`);
const listed = [...(options.tools ?? Object.keys(tools)), ...many].map(describe);

const methods = {
  async initialize({ capabilities }) {
    clientCapabilities = capabilities;
    await pause(options.startMs ?? 0);
    return {
      protocolVersion: options.revision ?? '2025-06-18',
      capabilities: { tools: { listChanged: true }, ...(options.resources && { resources: { subscribe: true } }) },
      serverInfo: { name: 'plain', version: '1' },
      instructions: options.instructions,
    };
  },
  'tools/list'({ cursor = 0 }) {
    const end = Number(cursor) + (options.pageSize ?? listed.length);
    const last = options.cursorLoops ? '0' : undefined;
    return { tools: listed.slice(Number(cursor), end), nextCursor: end < listed.length ? String(end) : last };
  },
  'tools/call': ({ name, arguments: args = {}, _meta }) =>
    tools[name]?.(args, _meta) ?? text(`${options.label}:${name}`),
  'resources/list': () => ({ resources: options.resources.map((uri) => ({ uri, name: uri })) }),
  'resources/read': ({ uri }) => ({ contents: [{ uri, text: `${options.label}:${uri}` }] }),
  'resources/subscribe': ({ uri }) => (record(`subscribe ${uri}`), {}),
  'resources/unsubscribe': ({ uri }) => (record(`unsubscribe ${uri}`), {}),
};

readline
  .createInterface({ input: process.stdin })
  .on('line', async (line) => {
    if (options.quotes) console.log(`Received: ${line}`);
    const { id, method, params = {}, ...answer } = JSON.parse(line);
    if (params.name === 'verbatim')
      console.log(`{"jsonrpc":"2.0","id":${id},"result":{"content":[],"structuredContent":${line}}}`);
    else if (method === undefined) answers.get(id)({ result: answer.result, error: answer.error });
    else if (method === 'notifications/cancelled') record('cancelled');
    else if (methods[method]) send({ id, result: await methods[method](params) });
    else if (id !== undefined) send({ id, error: { code: -32601, message: 'Method not found' } });
  })
  .on('close', () => options.stubborn || process.exit());
