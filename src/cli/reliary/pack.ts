import { packOf } from '../../code/query/pack.ts';
import { renderPack, tokensOfFrame, tokensOfSymbol } from '../../code/report/pack.ts';
import type { Invocation } from '../command.ts';
import { scoped } from './scope.ts';
import { type PathOption, printAnswer } from './snapshot.ts';

const DEFAULT_TOP = 50;

interface PackOptions extends PathOption {
  budget: number;
  format?: string;
  strategy?: 'full' | 'hotspot';
  topK?: number;
  auto?: boolean;
  sliceQuery?: string;
}

export async function packCommand(call: Invocation<PackOptions>): Promise<void> {
  const { budget, format, strategy, topK, auto, sliceQuery } = call.options;
  const { inProject, scopeIn } = scoped(format === 'json' ? { ...call, globals: { ...call.globals, format } } : call);
  const top = topK ?? DEFAULT_TOP;
  const isHotspot = !auto && (strategy === undefined ? topK !== undefined : strategy === 'hotspot');
  await printAnswer(
    inProject,
    (snapshot, project) => {
      const scope = scopeIn(project);
      const pack = packOf(snapshot, {
        scope,
        query: sliceQuery,
        isDetailed: format === 'full',
        maxSymbols: isHotspot ? top : Infinity,
        budget: budget === 0 ? Infinity : budget - tokensOfFrame(scope),
        costOf: tokensOfSymbol,
      });
      if (!auto || !pack.cutBy || pack.symbols.length <= top) return pack;
      return {
        ...pack,
        symbols: pack.symbols.slice(0, top),
        cutBy: 'count' as const,
        more: pack.more + pack.symbols.length - top,
      };
    },
    renderPack,
  );
}
