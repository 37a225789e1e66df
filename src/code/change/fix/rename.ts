// Renames a definition and the occurrences that the resolver binds to it, or nothing.
import { posix } from 'node:path';
import { counted } from '../../../base/words.ts';
import { definitionsNamed, filesWith, idOf, isSame } from '../../lookup.ts';
import { folderOf } from '../../paths.ts';
import { findLiteral } from '../../query/literal.ts';
import type { SubjectRequest } from '../../query/subject.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import { mayDispatchTo } from '../../resolve/dispatch.ts';
import { judge, type Verdict } from '../../resolve/verdict.ts';
import { isVisible } from '../../resolve/visibility.ts';
import type { Definition, Occurrence } from '../../scan/facts.ts';
import { hasReceiver, isType, Kind, Role } from '../../scan/format.ts';
import { inspectFile, type Token } from '../../scan/inspect.ts';
import { ANY_MARK } from '../../scan/keys.ts';
import { Tok } from '../../scan/lex/tokens.ts';
import type { Snapshot } from '../../snapshot.ts';
import { areTwins, namedAfter } from '../family.ts';
import { inspectionOf } from '../inspections.ts';
import { isShorthand, type Site, sitesIn, tokenOf } from '../sites.ts';
import { buildersOf } from '../unseen.ts';
import { checkUnread, chooseFamily, type FixOptions, placeText } from './choose.ts';
import { type Doubt, takenAmong } from './doubts.ts';
import { fixedNames, overrideDoubt } from './fixed-names.ts';
import { bufferOf, type Plan, refuse, snapshotAfter, type Splice } from './plan.ts';

const MAX_NOTED = 5;
const MAX_SEARCHED_LINES = 2000;

type JudgedSite = Site & { verdict: Verdict };
type Edit = JudgedSite & { token: Token };

const isDefining = ({ role }: Occurrence): boolean => role === Role.Definition || role === Role.Constant;
const siteText = ({ use }: Site): string => `${use.file.path}:${use.line}`;
const isBlank = (name: string, { file }: Definition): boolean => name === '_' && Boolean(file.language.style?.hasBlank);

function checkRenamable(snapshot: Snapshot, family: Definition[]): void {
  const [first] = family;
  if (isBlank(first.name, first)) refuse('_ names nothing here: it only discards a value.');
  if (first.kind === Kind.Module)
    refuse(`${first.name} is a module, whose name is tied to files and folders. Rename it by hand.`);
  const fixed = fixedNames(snapshot, family);
  if (fixed.length > 0) refuse(`The language or a library calls ${first.name} by that name.`, fixed.map(placeText));
}

/** The scanner says what a name is: the same file with the new name must have the same tokens. */
function checkNewName(snapshot: Snapshot, definition: Definition, to: string): void {
  const { file, name, line } = definition;
  const { tokens } = inspectionOf(snapshot, file.path)!;
  const token = tokens.find((each) => each.name === name && each.line === line)!;
  const source = bufferOf(snapshot, file.path);
  const text = Buffer.from(respelt(token, name, to) ?? to);
  const changed = inspectFile(
    file.path,
    Buffer.concat([source.subarray(0, token.offset), text, source.subarray(token.end)]),
  ).tokens[token.index];
  const isReserved = Object.values(file.language.words ?? {}).some((list) => list.split(/\s+/).includes(to));
  const isSoft = file.language.words?.soft?.split(/\s+/).includes(to);
  const isMember = source[token.offset - 1] === 0x2e;
  if (
    isBlank(to, definition) ||
    changed?.name !== to ||
    changed.kind !== Tok.Name ||
    (isReserved && !isSoft && !isMember)
  )
    refuse(`${to} cannot be a name in ${file.language.name}. Choose another.`);
}

/** A sigil stays. Nothing where the token only stands for the name, as `self` does in `a::b::{self}`. */
function respelt({ text }: Token, from: string, to: string): string | undefined {
  if (text.includes(from)) return text.replace(from, () => to);
  // Markup writes `myProp` as `my-prop`.
  const dashed = (name: string) => name.replace(/\B\p{Lu}/gu, '-$&').toLowerCase();
  if (text.includes('-') && text === dashed(from)) return dashed(to);
  const folded = (name: string) => name.normalize('NFKC').toLowerCase();
  return folded(text) === folded(from) ? to : undefined;
}

function verdictOf(snapshot: Snapshot, { use, name }: Site, wanted: Definition[]): Verdict {
  const isWanted = (definition: Definition | undefined) => wanted.some((each) => isSame(each, definition));
  if (use.role === Role.Constant)
    return use.file.definitionsNamed(name).some((each) => each.line === use.line && isWanted(each)) ? 'sure' : 'other';
  if (use.role === Role.Definition) return isWanted(use.file.definition(use.scope)) ? 'sure' : 'other';
  const resolver = resolverFor(snapshot);
  const verdict = judge(resolver, use, wanted);
  if (verdict !== 'sure') return verdict;
  // On a value that has one of several types, it also means a member that keeps its name.
  return resolver.resolve(use).targets.every(isWanted) ? 'sure' : 'unsure';
}

function judgedSites(snapshot: Snapshot, wanted: Definition[]): JudgedSite[] {
  return [...new Set(wanted.map(({ name }) => name))].flatMap((name) =>
    filesWith(snapshot, name, ANY_MARK).flatMap((file) => {
      const sites = sitesIn(file, name).map((site) => ({ ...site, verdict: verdictOf(snapshot, site, wanted) }));
      // `const name = require(...)` is the file's own name for a module, whatever that module exports.
      const hasOwnName = sites.some(({ use, verdict }) => {
        const imported = verdict === 'other' ? use.file.definition(use.scope) : undefined;
        return imported?.kind === Kind.Import && imported.name === name && imported.parent === undefined;
      });
      return hasOwnName ? sites.filter(({ use }) => use.role !== Role.Call && use.role !== Role.Use) : sites;
    }),
  );
}

/** Of a shorthand such as `{ name }`, the key may be renamed, or the variable, or both. */
function splicesOf(snapshot: Snapshot, edits: Edit[], from: string, to: string): Splice[] {
  const byToken = new Map<string, Splice>();
  for (const edit of edits) {
    const { use, token } = edit;
    const [fresh, place] = [respelt(token, from, to)!, `${token.offset} ${use.file.path}`];
    const isWhole = byToken.has(place) || !isShorthand(snapshot, edit, token);
    const text = isWhole ? fresh : use.role === Role.Key ? `${fresh}: ${token.text}` : `${token.text}: ${fresh}`;
    byToken.set(place, { path: use.file.path, from: token.offset, to: token.end, text });
  }
  return [...byToken.values()];
}

/** The definitions that have the new name already, where the renamed one would stand. */
function takenNames(snapshot: Snapshot, family: Definition[], edits: Edit[], to: string): Definition[] {
  const resolver = resolverFor(snapshot);
  const isNeighbour = (other: Definition) => {
    const alike: Definition = Object.create(other, { name: { value: family[0].name } });
    return family.some(
      (each) =>
        areTwins(snapshot, each, other) || mayDispatchTo(resolver, each, alike) || mayDispatchTo(resolver, alike, each),
    );
  };
  const inScope = edits
    .filter(({ use }) => !hasReceiver(use.role) && use.role !== Role.Mention && family[0].owner === undefined)
    .filter(({ use, name }) => use.role !== Role.Import || use.file.definition(use.scope)?.name === name)
    .flatMap(({ use }) => use.file.definitionsNamed(to).filter((each) => each.parent === undefined));
  return [...definitionsNamed(snapshot, to).filter(isNeighbour), ...inScope];
}

/** Renames in memory, and looks for any reference that would then mean something else than it does now. */
function changedMeanings(snapshot: Snapshot, family: Definition[], edits: Edit[], after: Snapshot, to: string): Site[] {
  const referencesTo = (version: Snapshot) =>
    filesWith(version, to, ANY_MARK)
      .filter(
        (file) =>
          family.some((each) => isVisible(snapshot, each, file)) ||
          edits.some(({ use }) => use.file.path === file.path),
      )
      .flatMap((file) => sitesIn(file, to));
  const meaningOf = (version: Snapshot, site: Site) => {
    const targets = isDefining(site.use) ? [] : resolverFor(version).resolve(site.use).targets;
    return `${siteText(site)} ${[...new Set(targets.map(idOf))].sort().join(' ')}`;
  };
  const found = new Map<string, number>();
  for (const meaning of referencesTo(after).map((site) => meaningOf(after, site)))
    found.set(meaning, (found.get(meaning) ?? 0) + 1);
  const kept = edits.filter(({ name, verdict }) => verdict === 'sure' && name === family[0].name);
  return [...referencesTo(snapshot), ...kept].filter((site) => {
    const meaning = meaningOf(snapshot, site);
    found.set(meaning, (found.get(meaning) ?? 0) - 1);
    return found.get(meaning)! < 0 && site.use.role !== Role.Mention;
  });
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

/** The uncertain uses, the definitions that a library may call, and the code that may put the name together. */
function doubtsAbout(snapshot: Snapshot, family: Definition[], sites: JudgedSite[], edits: Edit[]): Doubt[] {
  const others = sites.flatMap(({ use, verdict }) => (verdict === 'other' ? use : []));
  const isUsed = edits.some(({ use }) => !isDefining(use));
  const defining = new Set(edits.filter(({ use }) => isDefining(use)).map(({ token }) => token));
  const unspelt = sites.filter(
    ({ use, verdict }) => use.role === Role.Mention && verdict !== 'other' && !edits.some((edit) => edit.use === use),
  );
  return [
    ...edits.flatMap((edit) => {
      const { use, token, verdict } = edit;
      // An assignment that defines it may also assign to a supertype's field.
      if (verdict === 'unsure') return defining.has(token) && !isShorthand(snapshot, edit, token) ? [] : { use, token };
      const defined = use.role === Role.Definition ? use.file.definition(use.scope) : undefined;
      const reason = defined && overrideDoubt(snapshot, defined, family, { isUsed, others });
      return reason ? { use, token, reason, isNeeded: true } : [];
    }),
    ...unspelt.map(({ use }) => ({ use, reason: 'spells the name in another way; edit it by hand' })),
    ...buildersOf(snapshot, family[0], isUsed).map((use) => ({
      use,
      reason: 'may put the name together; edit it by hand',
    })),
  ];
}

/**
 * In `return { name }`, the key keeps its name when the variable gets another. So do the uses that reach the variable
 * only through that key, which are known by losing their meaning with it.
 */
function checkedSplices(snapshot: Snapshot, family: Definition[], edits: Edit[], to: string): Splice[] {
  const taken = takenNames(snapshot, family, edits, to).map((each) => `${placeText(each)} has that name already`);
  const splices = splicesOf(snapshot, edits, family[0].name, to);
  const changed =
    taken.length > 0 ? [] : changedMeanings(snapshot, family, edits, snapshotAfter(snapshot, splices), to);
  const keepsKey = family[0].owner === undefined && splices.some(({ text }) => text === `${family[0].name}: ${to}`);
  const isThroughKey = (edit: Edit) =>
    changed.includes(edit) && (hasReceiver(edit.use.role) || edit.use.role === Role.Key);
  if (keepsKey && edits.some(isThroughKey))
    return checkedSplices(
      snapshot,
      family,
      edits.filter((edit) => !isThroughKey(edit)),
      to,
    );
  const clashes = [...taken, ...changed.map((site) => `${siteText(site)} ${site.name} would mean something else`)];
  return clashes.length > 0 ? refuse(`The name ${to} would clash. Choose another.`, clashes) : splices;
}

function proseNote(after: Snapshot, name: string): string[] {
  const word = new RegExp(`(?<![\\w$])${name.replace(/[^\w\x80-\uffff]/g, '\\$&')}(?![\\w$])`);
  const isCode = (path: string, line: number) =>
    after
      .facts(after.fileAt(path)!)
      .occurrences(name)
      .some((use) => (use.line === line || use.role === Role.Local) && use.role !== Role.Mention);
  const places = findLiteral(after, name, MAX_SEARCHED_LINES)
    .lines.filter(({ path, line, text }) => word.test(text) && !isCode(path, line))
    .map(({ path, line }) => `${path}:${line}`);
  const more = places.length > MAX_NOTED ? ` and ${places.length - MAX_NOTED} more` : '';
  return places.length > 0
    ? [`Comments, strings and other text still say ${name}: ${places.slice(0, MAX_NOTED).join(', ')}${more}.`]
    : [];
}

export function planRename(snapshot: Snapshot, request: SubjectRequest, wanted: string, options: FixOptions): Plan {
  const family = chooseFamily(snapshot, request);
  const [first] = family;
  const isQualified = wanted.startsWith(`${first.owner}.`) || wanted.startsWith(`${first.owner}::`);
  const to = isQualified ? wanted.replace(/^.*[.:]/, '') : wanted;
  if (to === first.name) return { summary: `${first.qualifiedName} has that name already.`, splices: [] };
  checkRenamable(snapshot, family);
  checkNewName(snapshot, first, to);
  checkUnread(snapshot, first, options);

  const sites = judgedSites(snapshot, [...family, ...namedAfter(snapshot, family)]);
  const candidates = sites.flatMap((site) => {
    const token = site.verdict === 'other' ? undefined : tokenOf(snapshot, site);
    return token && respelt(token, first.name, to) !== undefined ? { ...site, token } : [];
  });
  const doubts = doubtsAbout(snapshot, family, sites, candidates);
  const taken = takenAmong(snapshot, doubts, first.qualifiedName, options.take);
  const edits = candidates.filter((edit) => edit.verdict === 'sure' || taken.some(({ use }) => use === edit.use));

  const outside = edits.filter(({ use }) => folderOf(use.file.path) !== folderOf(first.file.path));
  if (first.file.language.publicBy === 'capital' && !/^\p{Lu}/u.test(to) && outside.length > 0)
    refuse(`Other packages could not see ${to}, which has no capital.`, outside.map(siteText));
  const splices = checkedSplices(snapshot, family, edits, to);
  const left = doubts.length - taken.length;
  return {
    summary: `Renamed ${first.qualifiedName} to ${to} in ${counted(splices.length, 'place')}.`,
    splices,
    moves: movesOf(snapshot, family, to),
    notes: [
      ...(left > 0 ? [`Left ${counted(left, 'uncertain site')} unchanged.`] : []),
      ...proseNote(snapshotAfter(snapshot, splices), first.name),
    ],
  };
}
