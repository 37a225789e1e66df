import { EXIT_NEEDS_DECISION, UserError } from '../base/errors.ts';
import type { Invocation } from './command.ts';

export function canAsk(): boolean {
  return Boolean(process.stdin.isTTY && process.stderr.isTTY);
}

/** Returns once the user has agreed. A refusal, or no terminal to ask on, ends the command with exit code 2. */
export async function requireConsent({ globals }: Invocation<unknown>, question: string): Promise<void> {
  if (globals.yes) return;
  if (!canAsk()) {
    throw new UserError(`${question} There is no terminal to ask on: run again with --yes.`, EXIT_NEEDS_DECISION);
  }
  const { confirm } = await import('@clack/prompts');
  const answer = await confirm({ message: question, initialValue: false, output: process.stderr });
  if (answer !== true) throw new UserError('Nothing was changed.', EXIT_NEEDS_DECISION);
}
