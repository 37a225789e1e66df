import { groupBy } from '../../base/group.ts';
import { counted } from '../../base/words.ts';
import type { ChangeKind, StructuralDiff, SymbolChange } from '../change/diff/diff.ts';
import type { CallEdge } from '../change/diff/edges.ts';
import { asFlag, kindOf, moreRow, someOf } from './sites.ts';

const DEFAULT_DIFF_ROWS = 200;
const MAX_CALLEES = 12;

const TALLIED: [ChangeKind, string][] = [
  ['added', 'added'],
  ['removed', 'removed'],
  ['renamed', 'renamed'],
  ['moved', 'moved'],
  ['signature', 'with a new signature'],
  ['body', 'with a new body'],
];

function symbolRow({ changes, before, after }: SymbolChange): string {
  const place = (after ?? before)!;
  const title = `${place.line} ${kindOf(place)} ${place.name}`;
  if (!before || !after) return `  ${after ? '+' : '-'} ${title}`;
  const origin = before.path === after.path ? before.name : `${before.path}:${before.line}`;
  const words: Partial<Record<ChangeKind, string>> = {
    renamed: `renamed from ${before.name}`,
    moved: `moved from ${origin}`,
  };
  const row = `  ~ ${title}: ${changes.map((kind) => words[kind] ?? kind).join(', ')}`;
  const showsBoth = changes.includes('signature') && before.signature !== after.signature;
  return showsBoth ? `${row}\n      was ${before.signature}\n      now ${after.signature}` : row;
}

/** One row for each caller. */
function callRows(sign: string, edges: CallEdge[]): [path: string, row: string][] {
  const callers = groupBy(edges, ({ path, from }) => `${path}\0${from}`);
  return [...callers.values()].map((calls) => {
    const callees = someOf(
      calls.map(({ to, sure }) => (sure ? to : `${to}?`)),
      MAX_CALLEES,
    );
    return [calls[0].path, `  ${sign} call ${calls[0].from ?? '(top level)'} -> ${callees}`];
  });
}

function headline({ files, symbols, calls }: StructuralDiff): string {
  const tallies = TALLIED.flatMap(([kind, label]) => {
    const count = symbols.filter(({ changes }) => changes.includes(kind)).length;
    return count > 0 ? `${count} ${label}` : [];
  });
  const edges =
    calls.added.length + calls.removed.length > 0 ? `; calls +${calls.added.length} -${calls.removed.length}` : '';
  const summary = tallies.length > 0 ? `symbols ${tallies.join(', ')}` : 'no symbol changed';
  return `${counted(files.length, 'file differs', 'files differ')}: ${summary}${edges}`;
}

export function renderDiff(diff: StructuralDiff, limit = DEFAULT_DIFF_ROWS): string {
  if (diff.files.length === 0) return 'No file differs.';
  const rowsByPath = new Map(diff.files.map(({ path }) => [path, [] as string[]]));
  const entries: [path: string, row: string][] = [
    ...diff.unread.map(({ path, reason }): [string, string] => [path, `  not read: ${reason}`]),
    ...diff.changedOutside.map((path): [string, string] => [path, '  ~ imports or top-level code']),
    ...diff.symbols.map((symbol): [string, string] => [(symbol.after ?? symbol.before)!.path, symbolRow(symbol)]),
    ...callRows('+', diff.calls.added),
    ...callRows('-', diff.calls.removed),
  ];
  for (const [path, row] of entries) rowsByPath.get(path)!.push(row);
  // Files with something to tell come first.
  const rows = diff.files
    .toSorted((a, b) => Number(rowsByPath.get(a.path)!.length === 0) - Number(rowsByPath.get(b.path)!.length === 0))
    .flatMap(({ path, status }) => [status === 'changed' ? path : `${path} (${status})`, ...rowsByPath.get(path)!]);
  return [headline(diff), ...rows.slice(0, limit), ...moreRow(rows.length - limit, asFlag)].join('\n');
}
