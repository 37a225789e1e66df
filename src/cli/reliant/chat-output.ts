import type { ChatEvent } from '../../agent/events.ts';
import { counted } from '../../base/words.ts';
import type { Invocation } from '../command.ts';
import { note, print, styled, writeOut } from '../output.ts';
import { printable } from '../table.ts';

const LONGEST_FAULT = 200;

/** Text from a model or a tool, with nothing in it that a terminal would obey. */
export function printableLines(text: string): string {
  return text.replace(/[^\t\n]+/g, printable);
}

/** Shows the work on one prompt: the model's words on stdout, and all else on stderr. */
export class ChatPrinter {
  readonly #call: Invocation<unknown>;
  /** Where a line has been begun. */
  #open: 'text' | 'reasoning' | undefined;

  constructor(call: Invocation<unknown>) {
    this.#call = call;
  }

  show(event: ChatEvent): void {
    const { format, verbose } = this.#call.globals;
    if (format === 'json') return print(JSON.stringify(event));
    if (event.type === 'text' || event.type === 'reasoning') {
      if (!event.agent && (event.type === 'text' || verbose)) this.#stream(event.type, event.text);
      return;
    }
    this.#endLine();
    const remark = (text: string) => this.#remark(event.agent ? `  [${event.agent}] ${text}` : text);
    if (event.type === 'notice') remark(event.text);
    if (event.type === 'tool-call') remark(`• ${event.tool} ${event.summary}`);
    if (event.type === 'tool-result' && verbose) remark(event.output.trimEnd().replace(/^/gm, '  '));
    else if (event.type === 'tool-result' && event.isError) {
      remark(`  ${event.output.split('\n', 1)[0].slice(0, LONGEST_FAULT)}`);
    }
    if (event.type !== 'end') return;
    const { outcome, message, usage } = event;
    const next = outcome === 'step-limit' ? ' Continue the chat to go on, or raise --max-steps.' : '';
    if (message) process.stderr.write(`${printableLines(message)}${next}\n`);
    if (verbose) remark(`${counted(usage.steps, 'step')}, ${usage.inputTokens} tokens in, ${usage.outputTokens} out`);
  }

  #stream(kind: 'text' | 'reasoning', text: string): void {
    if (this.#open !== kind) this.#endLine();
    const shown = printableLines(text.replaceAll('\r', ''));
    if (kind === 'text') writeOut(shown);
    else process.stderr.write(styled(this.#call, 'dim', shown));
    this.#open = text.endsWith('\n') ? undefined : kind;
  }

  #endLine(): void {
    if (this.#open === 'text') writeOut('\n');
    if (this.#open === 'reasoning') process.stderr.write('\n');
    this.#open = undefined;
  }

  #remark(text: string): void {
    note(this.#call, styled(this.#call, 'dim', printableLines(text)));
  }
}
