import { counted } from '../../base/words.ts';
import type { Chains, Hop } from '../query/chains.ts';
import type { Description, Descriptions, Outline } from '../query/describe.ts';
import type { Source } from '../query/excerpt.ts';
import type { Branch, Graph, GraphRoot } from '../query/graph.ts';
import type { Place } from '../query/subject.ts';
import { unreadRow } from './answer.ts';
import { routesRow } from './routes.ts';
import {
  inTestsRow,
  kindOf,
  lineRange,
  moreRow,
  notDefined,
  otherUsesRow,
  placeRows,
  placeTitle,
  siteRows,
  someOf,
  type Spelling,
} from './sites.ts';

const MAX_NAMES = 40;
const MAX_LIBRARY_CALLS = 12;
const MAX_CHOICES = 200;

function sourceRows(source: Source | undefined, wayToRest: string): string[] {
  if (source === undefined) return [];
  const { firstLine, lines, more } = source;
  return [
    ...lines.map((line, index) => `${firstLine + index}| ${line}`),
    ...(more > 0 ? [`(+${counted(more, 'line')}; ${wayToRest})`] : []),
  ];
}

function namesRow(title: string, names: readonly string[]): string[] {
  return names.length > 0 ? [`${title}: ${someOf(names, MAX_NAMES)}`] : [];
}

/** What to say when a name has no definition, or too many to go into. */
function renderChoice(name: string, others: Place[], nearest: string[], spell: Spelling): string {
  if (others.length === 0) return notDefined(name, nearest);
  const rest =
    others.length > MAX_CHOICES ? [`(+${others.length - MAX_CHOICES} more; ask for its definitions to see all)`] : [];
  return [
    `${name} has ${others.length} definitions. Pick one as Owner.name, or with ${spell('anchor_file')} and ${spell('anchor_line')}.`,
    ...placeRows(others.slice(0, MAX_CHOICES)),
    ...rest,
  ].join('\n');
}

function callerRows(
  { sure, unsure, inTests, otherUses, sites, unreadHolders }: NonNullable<Description['callers']>,
  spell: Spelling,
): string[] {
  const unlisted = [...(unsure > 0 ? [`${unsure} uncertain`] : []), ...(inTests > 0 ? [`${inTests} in tests`] : [])];
  const title = `${counted(sure, 'call')} to it${unlisted.length > 0 ? ` (and ${unlisted.join(', ')}: ask for its callers)` : ''}`;
  return [
    title,
    ...siteRows(sites),
    ...moreRow(sure - sites.length, spell),
    ...otherUsesRow(otherUses),
    ...unreadRow(unreadHolders),
  ];
}

function renderDescription(description: Description, spell: Spelling): string {
  const { definition, signature, summary, supertypes, subtypes, methods, calls, callers, source } = description;
  return [
    placeTitle(definition),
    ...(source === undefined ? [signature] : []),
    ...(summary === undefined ? [] : [summary]),
    ...sourceRows(source, `raise ${spell('limit')}`),
    ...namesRow('extends', supertypes),
    ...namesRow('implementors', subtypes),
    ...namesRow('methods', methods),
    ...namesRow('calls', calls),
    ...routesRow(description.routes),
    ...(callers === undefined ? [] : callerRows(callers, spell)),
  ].join('\n');
}

export function renderDescriptions({ name, described, others, nearest }: Descriptions, spell: Spelling): string {
  if (described.length === 0) return renderChoice(name, others, nearest, spell);
  const title = described.length > 1 ? [`${name} has ${described.length} definitions`] : [];
  return [...title, ...described.map((each) => renderDescription(each, spell))].join('\n\n');
}

export function renderOutline({ path, language, lines, total, entries }: Outline, spell: Spelling): string {
  return [
    `${counted(total, 'definition')} in ${counted(lines, 'line')} of ${language}`,
    path,
    ...entries.map((entry) => `${'  '.repeat(entry.depth + 1)}${lineRange(entry)} ${kindOf(entry)} ${entry.name}`),
    ...moreRow(total - entries.length, spell),
  ].join('\n');
}

function edgeRows(edges: Branch[], depth: number): string[] {
  return edges.flatMap(({ name, path, lines, sure, next }) => [
    `${'  '.repeat(depth)}${sure ? '' : '? '}${name ?? '(top level)'} ${path}:${lines.join(',')}`,
    ...edgeRows(next, depth + 1),
  ]);
}

function renderRoot({ definition, source, callers, callees }: GraphRoot, spell: Spelling): string {
  const rows = [placeTitle(definition), ...sourceRows(source, `describe it with ${spell('source')}`)];
  if (callers !== undefined) {
    rows.push(
      callers.edges.length > 0 ? 'called by' : 'no callers',
      ...edgeRows(callers.edges, 1),
      ...moreRow(callers.more, spell),
      ...inTestsRow(callers.inTests, spell),
      ...otherUsesRow(callers.otherUses),
      ...unreadRow(callers.unreadHolders),
    );
  }
  if (callees !== undefined) {
    const unsettled = callees.unsettled.length > 0 ? [`  ? ${someOf(callees.unsettled, MAX_NAMES)}`] : [];
    rows.push(
      callees.edges.length + unsettled.length > 0 ? 'calls' : 'calls nothing in this project',
      ...edgeRows(callees.edges, 1),
      ...unsettled,
      ...moreRow(callees.more, spell),
      ...(callees.libraries.length > 0 ? [`into libraries: ${someOf(callees.libraries, MAX_LIBRARY_CALLS)}`] : []),
    );
  }
  return rows.join('\n');
}

export function renderGraph({ name, roots, others, nearest }: Graph, spell: Spelling): string {
  if (roots.length === 0) return renderChoice(name, others, nearest, spell);
  const title = roots.length > 1 ? [`${name} has ${roots.length} definitions`] : [];
  return [...title, ...roots.map((root) => renderRoot(root, spell))].join('\n\n');
}

const HOW_REACHED = {
  call: '',
  import: '',
  dispatch: ' (by dispatch)',
  reference: ' (as a value)',
  mention: ' (by name)',
  callback: ' (as a callback)',
  message: ' (handles a message)',
};

/** Each row is a function, with the line where it goes on to the next. */
function chainRows(chain: Hop[]): string[] {
  return chain.map(
    ({ name, path, line, sure, kind }) => `  ${sure ? '' : '? '}${name} ${path}:${line}${HOW_REACHED[kind]}`,
  );
}

function noChain(from: string, to: string, handedOn: Chains['handedOn']): string {
  const rows = handedOn.map(({ name, path, line }) => `  ${name} at ${path}:${line}`);
  return [
    `No chain of calls leads from ${from} to ${to}`,
    '? not followed: calls of a function that was stored earlier, as in a cache, a queue or a listener',
    ...(rows.length > 0 ? [`? the nearest that reach ${to} and are handed on as values:`, ...rows] : []),
  ].join('\n');
}

export function renderChains({ from, to, missing, chains, more, isCut, handedOn }: Chains, spell: Spelling): string {
  if (missing !== undefined) return notDefined(missing.name, missing.nearest);
  if (chains.length === 0)
    return isCut
      ? `No chain from ${from} to ${to} was found before the search grew too large. Start nearer to ${to}.`
      : noChain(from, to, handedOn);
  const title = `${counted(chains.length + more, isCut ? 'chain' : 'shortest chain')} from ${from} to ${to}, of ${counted(chains[0].length - 1, 'step')}`;
  const rows = chains.map((chain) => chainRows(chain).join('\n')).join('\n\n');
  const cut = isCut ? ['(the search grew too large to try every way, so there may be others, or shorter ones)'] : [];
  return [title, rows, ...moreRow(more, spell), ...cut].join('\n');
}
