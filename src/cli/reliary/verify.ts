import { EXIT_ERROR, EXIT_OK, UserError } from '../../base/errors.ts';
import { verifyText } from '../../code/change/verify/verify.ts';
import { renderVerification } from '../../code/report/verify.ts';
import type { Invocation } from '../command.ts';
import { type PathOption, printAnswer, textOf } from './snapshot.ts';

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
