import readline from 'node:readline';
import type { ApprovalRequest } from '../../agent/events.ts';
import { printableLines } from './chat-output.ts';
import { printable } from '../table.ts';

/** Lines that come this close together were pasted, and are one message. */
const PASTE_MS = 30;

interface InputOptions {
  history?: string[];
  signal?: AbortSignal;
  /** In place of what Ctrl-C does at a prompt: clear the line, or leave when it is empty. */
  onInterrupt?(): void;
}

/** What the user types or pastes, or undefined when they leave. Between reads, Ctrl-C is an ordinary signal. */
export function readInput(prompt: string, { onInterrupt, ...options }: InputOptions): Promise<string | undefined> {
  if (process.stdin.readableEnded) return Promise.resolve(undefined);
  const reader = readline.createInterface({ input: process.stdin, output: process.stderr, prompt, ...options });
  const lines: string[] = [];
  let timer: NodeJS.Timeout | undefined;
  reader.on('line', (line) => {
    lines.push(line);
    clearTimeout(timer);
    timer = setTimeout(() => reader.close(), PASTE_MS);
  });
  reader.on('SIGINT', () => {
    if (onInterrupt) return onInterrupt();
    if (reader.line === '') return reader.close();
    for (const name of ['e', 'u']) reader.write(null, { ctrl: true, name });
  });
  reader.prompt();
  return new Promise((resolve) => {
    reader.on('close', () => {
      if (lines.length === 0 || reader.line !== '') process.stderr.write('\n');
      resolve(lines.length > 0 ? [...lines, reader.line].join('\n').trimEnd() : undefined);
    });
  });
}

/** Asks about each action. "Always" is offered for file changes and for one server tool, and lasts until the exit. */
export function approverOnTerminal() {
  const allowed = new Set<string>();
  return async ({ kind, tool, title, detail, agent }: ApprovalRequest, signal: AbortSignal): Promise<boolean> => {
    const group = kind === 'write' ? 'file changes' : kind === 'call' ? printable(tool) : undefined;
    if (group && allowed.has(group)) return true;
    const question = `${printable(agent ? `${agent}: ${title}` : title)}? [y]es, [N]o${group ? `, [a]lways for ${group}` : ''}: `;
    process.stderr.write(`${printableLines(detail).replace(/^/gm, '  │ ')}\n`);
    const onInterrupt = () => process.emit('SIGINT', 'SIGINT');
    const answer = (await readInput(question, { signal, onInterrupt }))?.trim() ?? '';
    if (group && /^a(?:lways)?$/i.test(answer)) return Boolean(allowed.add(group));
    return /^y(?:es)?$/i.test(answer);
  };
}
