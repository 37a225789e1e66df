import { PassThrough, type Readable } from 'node:stream';
import type { CallToolResult } from '@modelcontextprotocol/server';

/** Answers a tool call, or returns nothing to leave it to the SDK. */
export type Shortcut = (name: string, given: Record<string, unknown>) => Promise<CallToolResult> | undefined;

const NEWLINE = 10;

function plainCallIn(line: Buffer): { id: string | number; name: string; given: Record<string, unknown> } | undefined {
  try {
    const { jsonrpc, id, method, params } = JSON.parse(line.toString());
    const { name, arguments: given, _meta, ...others } = params;
    const isCall = jsonrpc === '2.0' && method === 'tools/call' && (typeof id === 'string' || Number.isInteger(id));
    const isPlain = typeof name === 'string' && given?.constructor === Object && Object.keys(others).length === 0;
    return isCall && isPlain ? { id, name, given } : undefined;
  } catch {
    return undefined;
  }
}

/**
 * What the SDK is to read of stdin. Its dispatch checks each message several times, which takes longer than most of
 * our answers, so a plain tool call that arrives alone is offered to `shortcut` first. The stream ends only when
 * `settled` has, since the SDK drops the calls that are under way at that point.
 */
export function stdinWithShortcut(shortcut: Shortcut, settled: () => Promise<void>): Readable {
  const rest = new PassThrough();
  let isAtLineStart = true;
  process.stdin.on('data', (chunk: Buffer) => {
    const call = isAtLineStart && chunk.indexOf(NEWLINE) === chunk.length - 1 ? plainCallIn(chunk) : undefined;
    const answer = call && shortcut(call.name, call.given);
    isAtLineStart = chunk.at(-1) === NEWLINE;
    if (!answer) return void rest.write(chunk);
    void answer.then((result) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', id: call.id, result })}\n`));
  });
  process.stdin.on('error', () => rest.end()).on('end', () => void settled().then(() => rest.end()));
  return rest.on('close', () => process.stdin.destroy());
}
