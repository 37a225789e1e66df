import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { binOf, sandbox } from './sandbox.ts';

/** A sandbox whose project is trusted and indexed. */
export function trusted(files = {}) {
  const box = sandbox(files);
  expect(box.reliary(['trust'])).toMatchObject({ status: 0, stderr: '' });
  return box;
}

/** Starts `reliary mcp` in a sandbox, and stops it when the test ends. `roots` gives the client's folders. */
export async function codeServer(box, { cwd = box.project, env = {}, roots = undefined, isModern = false } = {}) {
  const client = new Client(
    { name: 'test', version: '1' },
    {
      capabilities: roots ? { roots: { listChanged: true } } : {},
      ...(isModern && { versionNegotiation: { mode: 'auto' } }),
    },
  );
  if (roots)
    client.setRequestHandler('roots/list', () => ({
      roots: roots().map((root) => ({ uri: pathToFileURL(root).href })),
    }));
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [binOf('reliary'), 'mcp'],
    cwd,
    env: { ...box.env, ...env },
  });
  await client.connect(transport);
  onTestFinished(() => client.close());

  async function call(tool, args) {
    const { content, isError = false } = await client.callTool({ name: `reliary_${tool}`, arguments: args });
    return { text: content[0].text, isError };
  }

  /** The text of an answer that is no error. */
  async function ask(tool, args) {
    const { text, isError } = await call(tool, args);
    expect(isError, text).toBe(false);
    return text;
  }

  return { client, pid: transport.pid, call, ask };
}
