// The shape of every answer: each file once, and under it lines with what they are.
import { counted } from '../../base/words.ts';
import type { Site } from '../query/references.ts';
import type { Place } from '../query/subject.ts';

/** How the asker spells an argument, given its name in a tool call: `include_tests` or `--include-tests`. */
export type Spelling = (argument: string) => string;

export const asToolArgument: Spelling = (argument) => argument;
export const asFlag: Spelling = (argument) => `--${argument.replaceAll('_', '-')}`;

/** Lines of one file that have the same words around them share a row. One that shows its source has its own. */
export function siteRows(sites: readonly Site[]): string[] {
  const rows: string[] = [];
  let path: string | undefined;
  const groups = new Map<string, { site: Site; lines: string; last: number }>();
  function endFile(): void {
    for (const { site, lines } of groups.values()) {
      const mark = (site.alias === undefined ? '' : `as ${site.alias} `) + (site.sure ? '' : '? ');
      const source = site.source === undefined ? '' : `: ${site.source}`;
      rows.push(`  ${mark}${lines}${site.in === undefined ? '' : ` ${site.in}`}${source}`);
    }
    groups.clear();
  }
  for (const site of sites) {
    if (site.path !== path) {
      endFile();
      rows.push((path = site.path));
    }
    const { line, sure, source } = site;
    const key = sure && site.alias === undefined ? (site.in ?? '') : `${sure} ${site.alias} ${site.in}`;
    const ownKey = source !== undefined || (!sure && groups.has(`${key}:${line}`)) ? `${key}:${line}` : key;
    const group = groups.get(ownKey);
    if (group === undefined) groups.set(ownKey, { site, lines: `${line}`, last: line });
    else if (group.last !== line) group.lines += `,${(group.last = line)}`;
  }
  endFile();
  return rows;
}

export const kindOf = ({ kind, isDeclaration }: Place): string => (isDeclaration ? `declared ${kind}` : kind);
export const lineRange = ({ line, lastLine }: Place): string => (lastLine > line ? `${line}-${lastLine}` : `${line}`);
export const placeTitle = (place: Place): string => `${kindOf(place)} ${place.name} ${place.path}:${lineRange(place)}`;

export function placeRows(
  places: readonly Place[],
  label = (place: Place): string => `${kindOf(place)} ${place.name}`,
): string[] {
  return places.flatMap((place, index) => [
    ...(place.path === places[index - 1]?.path ? [] : [place.path]),
    `  ${lineRange(place)} ${label(place)}`,
  ]);
}

/** `a, b, c and 4 more` */
export function someOf(names: readonly string[], most: number): string {
  return names.length <= most ? names.join(', ') : `${names.slice(0, most).join(', ')} and ${names.length - most} more`;
}

export function moreRow(count: number, spell: Spelling): string[] {
  return count > 0 ? [`(+${count} more; raise ${spell('limit')})`] : [];
}

export function inTestsRow(count: number, spell: Spelling): string[] {
  return count > 0 ? [`(+${count} in tests; add ${spell('include_tests')})`] : [];
}

export function otherUsesRow(count: number): string[] {
  return count > 0 ? [`(+${counted(count, 'use')} without a call; ask for its references)`] : [];
}

export function notDefined(name: string, nearest: readonly string[]): string {
  if (!/[\p{L}\p{N}]/u.test(name))
    return `No definition of ${name} is indexed. An operator may not be, so search for its literal text.`;
  return `No definition of ${name}.${nearest.length > 0 ? ` Nearest: ${nearest.join(', ')}` : ''}`;
}
