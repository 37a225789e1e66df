import { counted } from '../../base/words.ts';
import type { Pack, PackedSymbol } from '../query/pack.ts';
import { someOf } from './sites.ts';

/** Code runs to between three and four bytes a token, so this errs on the side of the budget. */
const BYTES_PER_TOKEN = 3;
const MAX_CALLS = 8;
/** The title, the count of what is left out and the stamp, without the scope's name. */
const FRAME_BYTES = 130;

function entryOf({ name, signature, path, line, surprises, summary, usedBy, calls }: PackedSymbol): string {
  const links = [
    ...(usedBy > 0 ? [`used by ${counted(usedBy, 'other file')}`] : []),
    ...(calls?.length ? [`calls ${someOf(calls, MAX_CALLS)}`] : []),
  ];
  return [
    `## ${name}`,
    ...(summary === undefined ? [] : [`L1: ${summary}`]),
    `L2: ${signature}  [${path}:${line}]`,
    ...surprises.map((each) => `L3: ${each.text}  [${each.line}]`),
    ...(calls !== undefined && links.length > 0 ? [`L4: ${links.join('; ')}`] : []),
  ].join('\n');
}

export const tokensOfSymbol = (symbol: PackedSymbol): number =>
  (Buffer.byteLength(entryOf(symbol)) + 1) / BYTES_PER_TOKEN;
export const tokensOfFrame = (scope: string): number => (FRAME_BYTES + Buffer.byteLength(scope)) / BYTES_PER_TOKEN;

export function renderPack({ scope, symbols, cutBy, more, isEstimated }: Pack): string {
  const order = `most central first${isEstimated ? ' (estimated)' : ''}`;
  return [
    `# ${counted(symbols.length, 'symbol')}${scope && ` in ${scope}`}, ${order}`,
    ...symbols.map(entryOf),
    ...(cutBy
      ? [`(+${isEstimated ? 'at least ' : ''}${more} more; raise ${cutBy === 'budget' ? '--budget' : '--top-k'})`]
      : []),
  ].join('\n');
}
