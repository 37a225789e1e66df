import { counted } from '../../base/words.ts';
import type { Methods } from '../query/hierarchy.ts';
import type { Definitions, References, Uses } from '../query/references.ts';
import { unreadRow } from './answer.ts';
import { inTestsRow, moreRow, notDefined, otherUsesRow, placeRows, siteRows, someOf, type Spelling } from './sites.ts';

const MAX_NAMESAKES = 4;
const MAX_FILES_NAMED = 3;

function elsewhereRow(count: number, spell: Spelling): string[] {
  return count > 0 ? [`(+${count} outside ${spell('path_filter')})`] : [];
}

export function renderDefinitions(
  { name, total, definitions, elsewhere, nearest, bases }: Definitions,
  spell: Spelling,
): string {
  const inherited =
    bases === undefined ? '' : `\n(it may be inherited from a library's ${someOf(bases, MAX_NAMESAKES)})`;
  if (total + elsewhere === 0) return notDefined(name, nearest) + inherited;
  return [
    `${counted(total, 'definition')} of ${name}`,
    ...placeRows(definitions),
    ...moreRow(total - definitions.length, spell),
    ...elsewhereRow(elsewhere, spell),
  ].join('\n');
}

function usesTitle({ name, callsOnly, sure, unsure, files }: Uses): string {
  const [noun, preposition] = callsOnly ? ['call', 'to'] : ['use', 'of'];
  if (files.length === 0) return `No ${noun}s ${preposition} ${name}`;
  return `${counted(sure + unsure, noun)} ${preposition} ${name} in ${counted(files.length, 'file')}${unsure > 0 ? ` (${unsure} uncertain: ?)` : ''}`;
}

function namesakesRow({ namesakes, definingFiles }: Uses, spell: Spelling): string[] {
  const [owners, how] =
    namesakes.length > 0 ? [namesakes, 'as Owner.name'] : [definingFiles, `with ${spell('anchor_file')}`];
  return owners.length > 0 ? [`(defined in ${someOf(owners, MAX_NAMESAKES)}; narrow ${how})`] : [];
}

function unqualifiedRow({ unqualified, callsOnly }: Uses): string[] {
  if (!unqualified?.count) return [];
  const { name, count } = unqualified;
  return [
    `(+${counted(count, callsOnly ? 'call' : 'use')} of ${name} on a variable or another owner; ask for ${name})`,
  ];
}

const libraryRow = ({ throughLibrary: calls }: Uses): string[] =>
  calls
    ? [
        `(+${counted(calls.count, 'call')} of a library's ${calls.name}, which this may implement; ask for ${calls.name})`,
      ]
    : [];

const brokenManifestRows = ({ brokenManifests }: Uses): string[] =>
  brokenManifests
    .slice(0, MAX_FILES_NAMED)
    .map(({ path, reason }) => `(${path} does not parse, so imports may be in doubt: ${reason})`);

/** With `filesOnly`, each file and its count rather than each site. */
export function renderUses(uses: Uses, spell: Spelling, filesOnly = false, limit = Infinity): string {
  const { name, sure, unsure, files, sites, inTests, elsewhere, otherUses, isDefined, nearest } = uses;
  if (files.length + inTests + elsewhere + otherUses === 0) {
    const unqualified = unqualifiedRow(uses);
    const missing = isDefined ? [] : [notDefined(name, nearest)];
    // Sites whose receiver is a variable may well be meant, so "no calls" would claim too much.
    const rows = unqualified.length > 0 ? [...missing, ...unqualified] : [[usesTitle(uses), ...missing].join('. ')];
    return [...rows, ...libraryRow(uses), ...unreadRow(uses.unreadHolders)].join('\n');
  }
  const rows = filesOnly ? files.slice(0, limit).map(({ path, count }) => `${path} (${count})`) : siteRows(sites);
  return [
    usesTitle(uses),
    ...namesakesRow(uses, spell),
    ...rows,
    ...moreRow(filesOnly ? files.length - rows.length : sure + unsure - sites.length, spell),
    ...inTestsRow(inTests, spell),
    ...elsewhereRow(elsewhere, spell),
    ...otherUsesRow(otherUses),
    ...libraryRow(uses),
    ...unqualifiedRow(uses),
    ...unreadRow(uses.unreadHolders),
    ...brokenManifestRows(uses),
  ].join('\n');
}

export function renderReferences(
  { definitions, implementors, moreImplementors, uses, filesWithLocals, filesWithWord }: References,
  spell: Spelling,
  filesOnly = false,
): string {
  const implementorCount = implementors.length + moreImplementors;
  const isUnused = uses.files.length + uses.inTests + uses.elsewhere === 0;
  return [
    renderDefinitions(isUnused ? definitions : { ...definitions, nearest: [] }, spell),
    ...(implementorCount > 0 ? [counted(implementorCount, 'implementor')] : []),
    ...placeRows(implementors),
    ...moreRow(moreImplementors, spell),
    renderUses(
      { ...uses, namesakes: [], definingFiles: [], isDefined: true },
      spell,
      filesOnly,
      Math.max(uses.sites.length, 1),
    ),
    ...(filesWithLocals > 0
      ? [`(local variables of this name, in ${counted(filesWithLocals, 'file')}, are not listed)`]
      : []),
    ...(filesWithWord.length > 0
      ? [`(only spelt alike, in strings or settings: ${someOf(filesWithWord, MAX_FILES_NAMED)})`]
      : []),
  ].join('\n');
}

export function renderMethods(
  { name, types, total, methods, inherited, supertypes, nearest }: Methods,
  spell: Spelling,
): string {
  if (types.length + total === 0) return nearest.length > 0 ? notDefined(name, nearest) : `No type is named ${name}.`;
  const several =
    types.length > 1 ? ` (${types.length} types have this name; pick one with ${spell('anchor_file')})` : '';
  return [
    `${total === 0 ? 'No methods' : counted(total, 'method')} of ${name}${several}`,
    ...placeRows(methods, (method) => method.name.slice(method.name.indexOf('.') + 1)),
    ...(inherited.length > 0 ? ['inherited:', ...placeRows(inherited, (method) => method.name)] : []),
    ...moreRow(total - methods.length - inherited.length, spell),
    ...(supertypes.length > 0
      ? [`(it inherits from ${someOf(supertypes, MAX_NAMESAKES)}; add ${spell('inherited')})`]
      : []),
  ].join('\n');
}
