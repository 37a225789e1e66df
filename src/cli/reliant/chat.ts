import { buffer } from 'node:stream/consumers';
import type { Chat } from '../../agent/chat.ts';
import type { ApprovalRequest, Ending } from '../../agent/events.ts';
import { listChats } from '../../agent/saved.ts';
import { EXIT_ERROR, EXIT_NEEDS_DECISION, EXIT_OK, UserError } from '../../base/errors.ts';
import { decodeText } from '../../base/text.ts';
import { counted } from '../../base/words.ts';
import type { Invocation } from '../command.ts';
import { canAsk } from '../confirm.ts';
import { note, printResult } from '../output.ts';
import { approverOnTerminal, readInput } from './chat-input.ts';
import { ChatPrinter } from './chat-output.ts';
import { table } from '../table.ts';
import { workspaceOf } from './scope.ts';

interface Options {
  prompt?: string;
  preset?: string;
  continue?: string | true;
  list?: boolean;
  maxSteps?: number;
}

type Call = Invocation<Options>;
type Approver = (request: ApprovalRequest, signal: AbortSignal) => Promise<boolean>;

/** As a shell reports a program that the signal has ended. */
const EXIT_BY_SIGNAL = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 };

function list(call: Call): void {
  printResult(call, listChats(workspaceOf(call)), (chats) =>
    chats.length === 0
      ? 'This project has no saved chat.'
      : table(
          chats.map(({ id, updatedAt, title }) => [id, new Date(updatedAt).toLocaleString('sv').slice(0, -3), title]),
        ),
  );
}

function idToContinue(call: Call): string | undefined {
  if (call.options.continue !== true) return call.options.continue;
  const [latest] = listChats(workspaceOf(call));
  if (!latest) throw new UserError('This project has no saved chat. Leave out --continue to start one.');
  return latest.id;
}

/** Works on one prompt. A signal stops the work in order, so that no command is left running and the chat is saved. */
async function send(
  call: Call,
  chat: Chat,
  prompt: string,
  approver: Approver,
): Promise<Ending & { exitCode: number }> {
  const controller = new AbortController();
  const { signal } = controller;
  const printer = new ChatPrinter(call);
  const stop = (name: keyof typeof EXIT_BY_SIGNAL) => controller.abort(EXIT_BY_SIGNAL[name]);
  for (const name of Object.keys(EXIT_BY_SIGNAL)) process.once(name, stop);
  try {
    const ending = await chat.send(prompt, {
      signal,
      maxSteps: call.options.maxSteps,
      onEvent: (event) => printer.show(event),
      approve: (request) => approver(request, signal),
    });
    return { ...ending, exitCode: signal.reason ?? (ending.outcome === 'done' ? EXIT_OK : EXIT_ERROR) };
  } finally {
    for (const name of Object.keys(EXIT_BY_SIGNAL)) process.off(name, stop);
  }
}

async function converse(call: Call, chat: Chat, approver: Approver): Promise<number> {
  const state = call.options.continue ? `, continuing chat ${chat.id}` : '';
  note(call, `${chat.preset.name} on ${chat.model}${state}. Ctrl-C stops a reply, and Ctrl-D leaves.`);
  const history: string[] = [];
  for (;;) {
    const prompt = await readInput('> ', { history });
    if (prompt === undefined || /^\/(?:exit|quit)$/.test(prompt.trim())) return EXIT_OK;
    if (prompt.trim() === '') continue;
    const { exitCode } = await send(call, chat, prompt, approver);
    if (exitCode === EXIT_BY_SIGNAL.SIGHUP || exitCode === EXIT_BY_SIGNAL.SIGTERM) return exitCode;
  }
}

/** With nobody to ask, an answer that rests on refused actions must not pass for a success. */
async function sendUnattended(call: Call, chat: Chat, prompt: string): Promise<number> {
  let refused = 0;
  const { exitCode } = await send(call, chat, prompt, async () => (refused++, false));
  if (refused === 0) return exitCode;
  const message = `Refused ${counted(refused, 'action')}, as there is no terminal to ask on. To allow all, add --yes.`;
  throw new UserError(message, exitCode || EXIT_NEEDS_DECISION);
}

export async function chat(call: Call): Promise<number | void> {
  const { cwd, env, options, globals } = call;
  if (options.list) return list(call);
  const { Chat } = await import('../../agent/chat.ts');
  const opened = new Chat({ cwd, env, id: idToContinue(call), preset: options.preset });
  const approver = globals.yes ? async () => true : approverOnTerminal();
  try {
    if (options.prompt === undefined && process.stdin.isTTY) {
      if (canAsk()) return await converse(call, opened, approver);
      throw new UserError('There is no terminal to talk on. Give a prompt with -p.');
    }
    const prompt = options.prompt ?? decodeText(await buffer(process.stdin));
    if (prompt.trim() === '') throw new UserError('The prompt is empty. Give one with -p, or on standard input.');
    if (!globals.yes && !canAsk()) return await sendUnattended(call, opened, prompt);
    return (await send(call, opened, prompt, approver)).exitCode;
  } finally {
    opened.close();
  }
}
