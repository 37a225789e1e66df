// A key that a literal has lost, while something still needs it. No definition need have gone:
//
//   connect({ host })                      `Options` still requires `port`
//   const m = { a: 1 }; m.b                a read of it is left
//   const M = { a: 1 }; M[kind]            `'b'` is still written somewhere, and may be that `kind`
import { groupBy } from '../../../base/group.ts';
import { inspectionOf } from '../../inspections.ts';
import { isDocument } from '../../languages/texts.ts';
import { definitionsNamed, filesWith, isSame } from '../../lookup.ts';
import { projectFor } from '../../project/project.ts';
import { findLiteral } from '../../query/literal.ts';
import { isListed } from '../../resolve/conventions.ts';
import { resolverFor } from '../../resolve/resolver.ts';
import type { Definition, FileFacts } from '../../scan/facts.ts';
import { Flag, hasReceiver } from '../../scan/format.ts';
import type { Inspection, Token } from '../../scan/inspect.ts';
import { NameMark } from '../../scan/keys.ts';
import { Tok } from '../../scan/lex/tokens.ts';
import type { Snapshot } from '../../snapshot.ts';
import { hasShapeOf } from '../fix/shaped-literals.ts';
import { isPattern, keySiteAt, type Literal, literalsIn } from '../literals.ts';
import { sitesIn } from '../sites.ts';
import { type Change, doubtAt, type Fault, faultAt, versionsOf } from './finding.ts';
import { isExcused, isRequiredKey, membersGiven, missingKeys } from './required-keys.ts';
import { meaningIn, successorOf } from './survivors.ts';

const MAX_SEARCHED_LINES = 200;

interface Side {
  file: FileFacts;
  tokens: Token[];
  literal: Literal;
}

interface LostKey {
  name: string;
  /** It was a definition, whose reads are judged as any other's. */
  isDefined: boolean;
  was: Side;
  is: Side;
}

/** With the definition around each, and what stands just before it. */
function placedLiterals({ tokens, extents }: Inspection) {
  const around: string[] = [];
  for (const { definition, first, last } of extents)
    for (let at = first; at <= last; at++) around[at] = definition.qualifiedName;
  return literalsIn(tokens).map((literal) => {
    const { index, kind, partner } = literal.opener;
    const lead = kind === Tok.OpenBrace ? tokens.slice(Math.max(index - 2, 0), index) : tokens.slice(index, partner);
    const form = `${around[index]} ${[...literal.keys.keys()].sort().join()}`;
    return { literal, form, place: `${around[index]} ${lead.map(({ text }) => text).join(' ')}` };
  });
}

/** Literals that kept their keys pair off first. Each that is left was the likest of those in its place. */
function editedLiterals(was: Inspection, is: Inspection): [Literal, Literal][] {
  const byForm = groupBy(placedLiterals(was), ({ form }) => form);
  const edited = placedLiterals(is).filter(({ form }) => byForm.get(form)?.shift() === undefined);
  const byPlace = groupBy([...byForm.values()].flat(), ({ place }) => place);
  return edited.flatMap(({ literal, place }) => {
    const shared = (old: Literal) => [...old.keys.keys()].filter((key) => literal.keys.has(key)).length;
    const rivals = byPlace.get(place)?.sort((a, b) => shared(b.literal) - shared(a.literal)) ?? [];
    const isKin = rivals.length > 0 && (literal.keys.size === 0 || shared(rivals[0].literal) > 0);
    return isKin ? [[rivals.shift()!.literal, literal]] : [];
  });
}

/** Only a literal that gave all that its type requires is held to it, since any other is of a part of that type. */
function unmetMembers(change: Change, { name, was, is }: LostKey): Fault[] {
  const { before, after } = change;
  const site = keySiteAt(before, was.file, was.literal.keys.get(name)!);
  if (site === undefined) return [];
  const written = meaningIn(before, site.use).targets;
  const shaped = definitionsNamed(before, name).filter((each) => hasShapeOf(before, site, each));
  function isStillOf({ parent }: Definition): boolean {
    const given = membersGiven(after, is.file, is.literal).flat();
    if (given.length === 0)
      return shaped.length > 0 || [...is.literal.keys.keys()].every((key) => was.literal.keys.has(key));
    const earlier = membersGiven(before, was.file, was.literal).flat();
    return given.some(
      (each) => isSame(each.parent, parent) || earlier.some((old) => isSame(successorOf(change, old), each)),
    );
  }
  const [member] = [...written, ...shaped]
    .filter((each) => isRequiredKey(before, each) && missingKeys(before, was.literal, each).length === 0)
    .flatMap((each) => successorOf(change, each) ?? [])
    .filter((each) => each.name === name && isRequiredKey(after, each) && isStillOf(each));
  if (member === undefined || isExcused(after, is.file, is.literal)) return [];
  return [
    doubtAt(is.file.path, is.literal.opener.line, `no longer gives ${member.qualifiedName}, which is required`, name),
  ];
}

/** The reads of a name on values that are known to be literals without it. */
function emptyReads(snapshot: Snapshot, file: FileFacts | undefined, name: string) {
  const resolver = resolverFor(snapshot);
  return (file ? sitesIn(file, name) : []).filter(({ use }) => {
    if (!hasReceiver(use.role)) return false;
    const receiver = resolver.evaluate(use.file, use.receiver, use.file.definition(use.scope));
    const value = resolver.operations.read(receiver, use.file);
    return value.is === 'record' && value.entry(name) === undefined;
  });
}

function leftReads({ before, after }: Change, { name, isDefined, was, is }: LostKey): Fault[] {
  if (isDefined || keySiteAt(before, was.file, was.literal.keys.get(name)!) === undefined) return [];
  return filesWith(after, name, NameMark.Used | NameMark.Called).flatMap((file) => {
    const reads = emptyReads(after, file, name);
    const isNew = reads.length > 0 && emptyReads(before, projectFor(before).code.factsAt(file.path), name).length === 0;
    return isNew ? reads.map((site) => faultAt(site, `a literal in ${is.file.path} has lost this key`, false)) : [];
  });
}

/** The name in `const NAME: Type = {`. */
function holderOf({ tokens, literal: { opener } }: Side): Token | undefined {
  if (tokens[opener.index - 1]?.kind !== Tok.Assign) return undefined;
  let at = opener.index - 2;
  while (at > 0 && ![Tok.Variable, Tok.Assign, Tok.Semicolon].includes(tokens[at].kind) && at > opener.outer)
    at = Math.min(tokens[at].partner, at) - 1;
  return tokens[at]?.kind === Tok.Variable ? tokens[at + 1] : undefined;
}

/** What is taken from the value at `at`, past any cast: a key's text, or `true` for a key that is computed. */
function keyTakenAt(tokens: Token[], at: number): string | true | undefined {
  const around = tokens[tokens[at].outer];
  let next = (tokens[at + 1]?.kind === Tok.As && around?.index === at - 1 ? around.partner : at) + 1;
  if (tokens[next]?.kind === Tok.Dot && tokens[++next]?.kind !== Tok.OpenBracket) return tokens[next]?.text;
  if (tokens[next]?.kind !== Tok.OpenBracket) return undefined;
  return tokens[next + 1].kind === Tok.String && tokens[next].partner === next + 2
    ? tokens[next + 1].text.slice(1, -1)
    : true;
}

/** Whether code or data still has the key as a string or, if it was computed from a name, still defines that. */
function isStillSpelt(after: Snapshot, { name, was }: LostKey): boolean {
  const key = was.literal.keys.get(name)!;
  if (key.kind !== Tok.String && key.outer !== was.literal.opener.index)
    return definitionsNamed(after, name).length > 0;
  return [`'${name}'`, `"${name}"`]
    .flatMap((text) => findLiteral(after, text, MAX_SEARCHED_LINES).lines)
    .some(({ path }) => !isDocument(path));
}

/** A variable's type may hide its keys, or a cast may, so its uses are followed by its name. */
function tableUses({ after }: Change, lost: LostKey): Fault[] {
  const { name, is } = lost;
  const { file, tokens, literal } = is;
  const holder = holderOf(is);
  if (holder === undefined) return [];
  const isOffered = file.definitionsNamed(holder.text).some((each) => each.has(Flag.Exported));
  const importers = isOffered ? filesWith(after, holder.text, NameMark.Imported) : [];
  const isOwn = (each: Definition) => each.file.path === file.path;
  const taken = [
    file,
    ...importers.filter((each) =>
      each.definitionsNamed(holder.text).some((binding) => resolverFor(after).broughtBy(binding).some(isOwn)),
    ),
  ].flatMap(({ path }) => {
    const all = inspectionOf(after, path)!.tokens;
    // A local ends with its block.
    const inSight = path === file.path && holder.outer >= 0 ? all.slice(holder.index, all[holder.outer].partner) : all;
    return inSight
      .filter(({ text, index }) => text === holder.text && all[index - 1]?.kind !== Tok.Dot)
      .map(({ index, line }) => ({ path, line, key: keyTakenAt(all, index) }));
  });
  const problem = `${holder.text} (${file.path}:${holder.line}) has lost the key ${name}`;
  const reads = taken.filter(({ key }) => key === name && !lost.isDefined);
  if (reads.length > 0) return reads.map(({ path, line }) => doubtAt(path, line, problem, name));
  const isKeyedAt = (at: number) =>
    isListed(file.language, 'keyedTypes', tokens[at]?.text ?? '') &&
    !isListed(file.language, 'builtins', tokens[at + 2]?.text ?? '');
  const isKeyed = isKeyedAt(holder.index + 2) || isKeyedAt(literal.opener.partner + 2);
  const place = isKeyed ? { path: file.path, line: holder.line } : taken.find(({ key }) => key === true);
  return place && isStillSpelt(after, lost)
    ? [doubtAt(place.path, place.line, `${problem}, which may still be asked for`, name)]
    : [];
}

export function lostKeys(change: Change, path: string): Fault[] {
  const { before, after, isInScope } = change;
  const [old, next] = versionsOf(change, path);
  if (!old || !next || !(next.language.objectLiterals || next.language.style?.listsEveryField)) return [];
  const [former, latter] = [inspectionOf(before, path)!, inspectionOf(after, path)!];
  const faults = editedLiterals(former, latter).flatMap(([from, to]) => {
    const [was, is] = [
      { file: old, tokens: former.tokens, literal: from },
      { file: next, tokens: latter.tokens, literal: to },
    ];
    const isValue =
      next.language.objectLiterals && to.opener.kind === Tok.OpenBrace && !isPattern(is.tokens, to.opener);
    return [...from.keys]
      .filter(([name]) => !to.keys.has(name) && !to.isOpen)
      .flatMap(([name, key]) => {
        const lost = { name, was, is, isDefined: former.extents.some((each) => each.name === key.index) };
        const checks = isValue ? [unmetMembers, tableUses, leftReads] : [unmetMembers];
        return checks.reduce<Fault[]>((found, check) => (found.length > 0 ? found : check(change, lost)), []);
      });
  });
  return faults.filter(({ file }) => isInScope(file));
}
