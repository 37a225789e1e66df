import { EXIT_ERROR, EXIT_OK } from '../base/errors.ts';
import { counted } from '../base/words.ts';
import type { Check } from '../integrations/wiring/health.ts';
import type { Invocation } from './command.ts';
import { printResult, styled } from './output.ts';
import { printable } from './table.ts';

const COLOURS = { ok: 'green', fixed: 'green', note: 'yellow', fault: 'red' } as const;

/** Prints the findings of `doctor`, and returns its exit code. */
export function printChecks(call: Invocation<unknown>, checks: Check[]): number {
  const faults = checks.filter(({ verdict }) => verdict === 'fault').length;
  const lineOf = ({ subject, verdict, message, fix }: Check) =>
    `${styled(call, COLOURS[verdict], verdict.padEnd(5))}  ${subject}: ${printable(message)}${fix ? `\n       ${fix}` : ''}`;
  const shown = checks.filter(({ verdict }) => verdict === 'fault' || !call.globals.quiet);
  printResult(call, { faults, checks }, () =>
    [...shown.map(lineOf), faults > 0 ? `${counted(faults, 'fault')}.` : 'No faults.'].join('\n'),
  );
  return faults > 0 ? EXIT_ERROR : EXIT_OK;
}
