// Renames a definition and the references that are bound to it, or nothing.
import { posix } from 'node:path';
import { counted } from '../../../base/words.ts';
import { isMain, isProtocolMember, mayOverrideUnseen } from '../../graph/entry-points.ts';
import { definitionsNamed, filesWith, idOf } from '../../lookup.ts';
import { folderOf } from '../../paths.ts';
import type { SubjectRequest } from '../../query/subject.ts';
import { areRelated } from '../../resolve/conventions.ts';
import { mayDispatchTo } from '../../resolve/dispatch.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import type { Definition } from '../../scan/facts.ts';
import { Flag, isCall, isCallable, isType, Kind, Role } from '../../scan/format.ts';
import { inspectFile } from '../../scan/inspect.ts';
import { ANY_MARK } from '../../scan/keys.ts';
import { Tok } from '../../scan/lex/tokens.ts';
import type { Snapshot } from '../../snapshot.ts';
import { inspectionOf } from '../inspections.ts';
import { bindSpot, isFileLocal, type Spot, spotsOf } from '../spots.ts';
import { areTwins, chooseFamily, placeText } from './family.ts';
import { bufferOf, type Plan, refuse, snapshotAfter, type Splice } from './plan.ts';
import { mentionsOf } from './quoted-names.ts';
import { type Site, sitesOf } from './rename-sites.ts';

const MAX_NOTED = 5;

const spotText = ({ use }: Spot): string => `${use.file.path}:${use.line}`;

const isBlank = (name: string, { file }: Definition): boolean => name === '_' && Boolean(file.language.style?.hasBlank);

function checkRenamable(family: Definition[]): void {
  const [first] = family;
  if (isBlank(first.name, first)) refuse('_ names nothing here: it only discards a value.');
  if (first.kind === Kind.Module)
    refuse(`${first.name} is a module, whose name is tied to files and folders. Rename it by hand.`);
  const isCalledUnseen = (each: Definition): boolean => {
    const implementsOutside =
      each.has(Flag.Override) || (each.parent?.kind === Kind.Extension && each.parent.supersNode !== 0);
    return (
      each.kind === Kind.Constructor ||
      isProtocolMember(each) ||
      (isMain(each) && each.parent === undefined) ||
      (implementsOutside && family.every((other) => other.has(Flag.Override) || other.parent?.kind === Kind.Extension))
    );
  };
  const fixed = family.filter(isCalledUnseen);
  if (fixed.length > 0) refuse(`The language or a library calls ${first.name} by that name.`, fixed.map(placeText));
}

/** With no word that says so, a method is taken to override a library's if a library has the name, or nothing here calls it. */
function checkNotInherited(snapshot: Snapshot, family: Definition[], sites: Site[]): void {
  const heirs = family.filter(
    (each) => isCallable(each.kind) && !each.has(Flag.Private | Flag.Static) && mayOverrideUnseen(snapshot, each),
  );
  const isLibraryCall = (site: Site) =>
    site.treatment === 'leave' &&
    isCall(site.use.role) &&
    site.use.role !== Role.LocalCall &&
    bindSpot(resolverFor(snapshot), site).targets.length === 0;
  const isCalled = sites.some(({ use, treatment }) => treatment !== 'leave' && use.role !== Role.Definition);
  // Where such a word is the custom, a file that never uses it proves nothing by leaving it out.
  const isUnmarked = ({ file }: Definition) =>
    file.language.anonymousClasses && !file.definitions().some((each) => each.has(Flag.Override));
  if (heirs.length > 0 && (!isCalled || heirs.some(isUnmarked) || sites.some(isLibraryCall)))
    refuse(
      `${family[0].name} may override a library's method, which a library calls by that name.`,
      heirs.map(placeText),
    );
}

/** The scanner says what a name is: the same file with the new name must have the same tokens. */
function checkNewName(snapshot: Snapshot, definition: Definition, to: string): void {
  const { file, name, line } = definition;
  const { tokens } = inspectionOf(snapshot, file.path)!;
  const { offset, end, index, text } = tokens.find((token) => token.name === name && token.line === line)!;
  const source = bufferOf(snapshot, file.path);
  const changed = inspectFile(
    file.path,
    Buffer.concat([source.subarray(0, offset), Buffer.from(text.replace(name, () => to)), source.subarray(end)]),
  ).tokens;
  const isReserved = Object.entries(file.language.words ?? {}).some(([, list]) => list.split(/\s+/).includes(to));
  const isSoft = file.language.words?.soft?.split(/\s+/).includes(to);
  if (
    isBlank(to, definition) ||
    changed[index]?.name !== to ||
    changed[index].kind !== Tok.Name ||
    (isReserved && !isSoft && source[offset - 1] !== 0x2e)
  )
    refuse(`${to} cannot be a name in ${file.language.name}. Choose another.`);
}

/** What each token of a name means, by its file and its place among that file's tokens. */
function meaningsOf(snapshot: Snapshot, name: string, isReached: (path: string) => boolean): Map<Spot, string> {
  const spots = filesWith(snapshot, name, ANY_MARK)
    .filter(({ path }) => isReached(path))
    .flatMap(({ path }) => spotsOf(inspectionOf(snapshot, path), name));
  const isDefining = ({ use }: Spot) => use.role === Role.Definition || use.role === Role.Constant;
  const targetsOf = (spot: Spot) => (isDefining(spot) ? [] : bindSpot(resolverFor(snapshot), spot).targets);
  return new Map(spots.map((spot) => [spot, [...new Set(targetsOf(spot).map(idOf))].sort().join(' ')]));
}

/** Renames in memory, and looks for any reference that would then mean something else than it does now. */
function clashesOf(snapshot: Snapshot, family: Definition[], sites: Site[], splices: Splice[], to: string): string[] {
  const resolver = resolverFor(snapshot);
  const isNeighbour = (other: Definition) =>
    family.some(
      (each) =>
        areTwins(snapshot, each, other) ||
        mayDispatchTo(resolver, each, renamed(other, each.name)) ||
        mayDispatchTo(resolver, renamed(other, each.name), each),
    );
  const isReached = (path: string) => family.some((each) => !isFileLocal(each) || each.file.path === path);
  const imports = sites
    .filter(({ use }) => use.role !== Role.MemberCall && use.role !== Role.MemberUse && family[0].owner === undefined)
    .filter(({ use, token }) => use.role !== Role.Import || use.file.definition(use.scope)?.name === token.name)
    .flatMap(({ use }) => use.file.definitionsNamed(to).filter((each) => each.parent === undefined));
  const taken = [...definitionsNamed(snapshot, to).filter(isNeighbour), ...imports];
  if (taken.length > 0) return taken.map((each) => `${placeText(each)} has that name already`);

  const keyOf = (spot: Spot, meaning: string) => `${spotText(spot)} ${meaning}`;
  const isRelated = (path: string) =>
    isReached(path) && areRelated(snapshot.facts(snapshot.fileAt(path)!).language, family[0].file.language);
  const moved = new Set(sites.map(({ use, token }) => `${use.file.path} ${token.index}`));
  const wasMoved = ([{ use, token }]: [Spot, string]) => moved.has(`${use.file.path} ${token.index}`);
  const expected = [
    ...meaningsOf(snapshot, to, isRelated),
    ...[...meaningsOf(snapshot, family[0].name, isRelated)].filter(wasMoved),
  ];
  const found = new Map<string, number>();
  for (const entry of meaningsOf(snapshotAfter(snapshot, splices), to, isRelated))
    found.set(keyOf(...entry), (found.get(keyOf(...entry)) ?? 0) + 1);
  const isShorthandKey = (spot: Spot) =>
    sites.some(({ token, treatment }) => treatment === 'key' && token.offset === spot.token.offset);
  return expected.flatMap(([spot, meaning]) => {
    const left = found.get(keyOf(spot, meaning)) ?? 0;
    found.set(keyOf(spot, meaning), left - 1);
    return left > 0 || isShorthandKey(spot) ? [] : `${spotText(spot)} ${spot.token.name} would mean something else`;
  });
}

/** The same definition under another name, to ask what it would override. */
const renamed = (definition: Definition, name: string): Definition =>
  Object.create(definition, { name: { value: name } });

function spliceOf({ use, token, treatment }: Site, from: string, to: string): Splice {
  const text =
    treatment === 'key'
      ? `${to}: ${token.name}`
      : treatment === 'value'
        ? `${token.name}: ${to}`
        : token.text.replace(from, () => to);
  return { path: use.file.path, from: token.offset, to: token.end, text };
}

function movesOf(snapshot: Snapshot, family: Definition[], to: string): Map<string, string> {
  const named = family.filter(
    ({ file, name, kind, parent }) =>
      file.language.style?.namesFileAfterType && isType(kind) && !parent && posix.parse(file.path).name === name,
  );
  const moves = new Map(
    named.map(({ file }) => [file.path, posix.join(folderOf(file.path), to + posix.extname(file.path))]),
  );
  for (const [from, target] of moves) {
    if (snapshot.fileAt(target)) refuse(`${target} is there already.`);
    if (from.toLowerCase() === target.toLowerCase())
      refuse(`${from} would only change its letter case, which not every disk can do. Go by way of another name.`);
  }
  return moves;
}

export function planRename(snapshot: Snapshot, request: SubjectRequest, wanted: string): Plan {
  const family = chooseFamily(snapshot, request);
  const [first] = family;
  const to =
    wanted.startsWith(`${first.owner}.`) || wanted.startsWith(`${first.owner}::`)
      ? wanted.replace(/^.*[.:]/, '')
      : wanted;
  if (to === first.name) return { summary: `${first.qualifiedName} has that name already.`, splices: [] };
  checkRenamable(family);
  checkNewName(snapshot, first, to);

  const all = sitesOf(snapshot, family);
  const mentions = mentionsOf(snapshot, first);
  const unsure = [
    ...all.filter(({ treatment }) => treatment === 'unsure').map(spotText),
    ...mentions
      .filter(({ sort }) => sort === 'lookup')
      .map(({ path, line }) => `${path}:${line} (in a string or a macro)`),
  ];
  if (unsure.length > 0)
    refuse(
      `These uses of ${first.name} may or may not mean ${first.qualifiedName}. Declare their types, or rename by hand.`,
      unsure,
    );
  checkNotInherited(snapshot, family, all);
  const sites = all.filter(({ treatment }) => treatment !== 'leave');
  const isPublic = (name: string) => /^\p{Lu}/u.test(name);
  const outside = sites.filter(({ use }) => folderOf(use.file.path) !== folderOf(first.file.path));
  if (first.file.language.publicBy === 'capital' && !isPublic(to) && outside.length > 0)
    refuse(`Other packages could not see ${to}, which has no capital.`, outside.map(spotText));

  const declaring = new Set(
    sites.filter(({ use }) => use.role === Role.Definition || use.role === Role.Import).map(({ use }) => use.file.path),
  );
  const exported = mentions.filter(({ sort, path }) => sort === 'export' && declaring.has(path));
  const splices = [
    ...sites.map((site) => spliceOf(site, first.name, to)),
    ...exported.map(({ path, offset }) => ({
      path,
      from: offset,
      to: offset + Buffer.byteLength(first.name),
      text: to,
    })),
  ];
  const clashes = clashesOf(snapshot, family, sites, splices, to);
  if (clashes.length > 0) refuse(`The name ${to} would clash. Choose another.`, clashes);

  const words = [
    ...new Set(mentions.filter((each) => !exported.includes(each)).map(({ path, line }) => `${path}:${line}`)),
  ];
  const more = words.length > MAX_NOTED ? ` and ${words.length - MAX_NOTED} more` : '';
  return {
    summary: `Renamed ${first.qualifiedName} to ${to} in ${counted(splices.length, 'place')}.`,
    splices,
    moves: movesOf(snapshot, family, to),
    notes: [
      ...(words.length > 0
        ? [`Comments, strings and other text still say ${first.name}: ${words.slice(0, MAX_NOTED).join(', ')}${more}.`]
        : []),
      ...(mayOverrideUnseen(snapshot, first)
        ? [`${first.owner} extends a library's type. Check that it does not call ${first.name}.`]
        : []),
    ],
  };
}
