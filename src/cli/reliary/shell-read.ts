import { buffer } from 'node:stream/consumers';
import { UserError } from '../../base/errors.ts';
import { decodeText } from '../../base/text.ts';
import { counted } from '../../base/words.ts';
import { type Selection, selectLines } from '../../shell/excerpt.ts';
import { type Gain, type GainTotals, readGain } from '../../shell/gain.ts';
import { stripFiller } from '../../shell/prose.ts';
import { findOriginal } from '../../shell/recall.ts';
import type { Invocation } from '../command.ts';
import { note, print, printResult, writeOut, writeStream } from '../output.ts';
import { table } from '../table.ts';

export async function recall(call: Invocation<Selection>): Promise<void> {
  let isEmpty = true;
  for await (const bytes of selectLines(findOriginal(call.args[0], call.cwd, call.env), call.options)) {
    isEmpty &&= bytes.length === 0;
    if (!writeStream('stdout', bytes)) return;
  }
  if (isEmpty) note(call, 'No line matches.');
}

function sizeOf(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(bytes, 1)) / 3));
  return power === 0 ? `${bytes} B` : `${(bytes / 1000 ** power).toFixed(1)} ${'kMG'[power - 1]}B`;
}

export function renderGain(totals: GainTotals): string {
  if (totals.runs === 0) return 'Nothing is counted yet. Run a command through `reliary wrap`.';
  const share = ({ bytesIn, bytesOut }: Omit<Gain, 'command'>) =>
    `${Math.floor(100 - (100 * bytesOut) / (bytesIn || 1))}%`;
  const rows = [
    ['command', 'runs', 'before', 'after', 'saved'],
    ...totals.commands.map((row) => [
      row.command,
      `${row.runs}`,
      sizeOf(row.bytesIn),
      sizeOf(row.bytesOut),
      share(row),
    ]),
  ];
  return [
    `${sizeOf(totals.bytesIn - totals.bytesOut)} saved (${share(totals)}) in ${counted(totals.runs, 'run')}`,
    table(rows, 1),
  ].join('\n');
}

export function gain(call: Invocation): void {
  printResult(call, readGain(call.env), renderGain);
}

export async function compress({ args, options }: Invocation<{ gentle?: boolean }>): Promise<void> {
  if (args.length > 0) return print(stripFiller(args.join(' '), options));
  if (process.stdin.isTTY) throw new UserError('There is nothing to compress. Give the text, or pipe it in.');
  writeOut(stripFiller(decodeText(await buffer(process.stdin)), options));
}
