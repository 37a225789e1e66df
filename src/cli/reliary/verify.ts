import { EXIT_ERROR, EXIT_OK, UserError } from '../../base/errors.ts';
import { decodeText } from '../../base/text.ts';
import { verifyText } from '../../code/change/verify/verify.ts';
import { renderVerification } from '../../code/report/verify.ts';
import type { Invocation } from '../command.ts';
import { type PathOption, printAnswer } from './snapshot.ts';

async function textOf({ args }: Invocation<unknown>): Promise<string> {
  const given = args.join(' ');
  if (given !== '-' && (args.length > 0 || process.stdin.isTTY)) return given;
  const { buffer } = await import('node:stream/consumers');
  return decodeText(await buffer(process.stdin));
}

export async function verifyCommand(call: Invocation<PathOption & { tol?: number }>): Promise<number> {
  const text = await textOf(call);
  if (text.trim() === '') throw new UserError('There is no text to verify. Give it as an argument or on stdin.');
  const { verdict } = await printAnswer(
    call,
    (snapshot, { root }) => verifyText(snapshot, root, text, call.options.tol),
    renderVerification,
  );
  return verdict === 'FALSE' ? EXIT_ERROR : EXIT_OK;
}
