// What still leans on a definition that is gone, though no reference was ever bound to it.
import { resolverFor } from '../../resolve/resolver.ts';
import { areRelated } from '../../resolve/conventions.ts';
import { instance } from '../../resolve/values.ts';
import { definitionsNamed, filesWith, idOf } from '../../lookup.ts';
import type { Definition, FileFacts } from '../../scan/facts.ts';
import { ANY_ARITY, Flag, isCallable, isType, Kind, Role } from '../../scan/format.ts';
import { ANY_MARK } from '../../scan/keys.ts';
import { Tok } from '../../scan/lex/tokens.ts';
import type { Snapshot } from '../../snapshot.ts';
import { isImplementedBy } from '../fix/family.ts';
import { mentionsIn } from '../fix/quoted-names.ts';
import { isBareWord } from '../fix/rename-sites.ts';
import { inspectionOf } from '../inspections.ts';
import { mayReachThroughMacro } from '../macro-arguments.ts';
import { isFileLocal, kindNear, type Spot, spotsOf } from '../spots.ts';
import { WordFinder, wordOf } from '../word-finder.ts';
import type { Change, Fault } from './change.ts';
import { evidenceAt, evidenceOfDefinition } from './evidence.ts';
import { MAX_INSPECTED_FILES, passedOverFault } from './suspect-spots.ts';

/** A definition whose name is gone with it, and the sentence that says how. */
export interface Loss {
  gone: Definition;
  fate: string;
  isRenamed: boolean;
}

/** Where others bear the name too, only a file that knows the definition's own type or file is in doubt. */
function mayMean(file: FileFacts, { name, owner, file: home }: Definition, after: Snapshot): boolean {
  const isOwnMeaning = (each: Definition) => !isInPattern(after, each);
  return (
    file.path === home.path ||
    (owner !== undefined && file.findName(owner) !== 0) ||
    !definitionsNamed(after, name).some(isOwnMeaning)
  );
}

/** `const { name } = value` reads the member `name`. */
function isTakenApart(spot: Spot): boolean {
  const { tokens, facts } = spot.inspection;
  const braces = tokens[spot.token.outer];
  return (
    facts.language.conventions?.exportsObject !== undefined &&
    spot.use.role !== Role.Import &&
    braces?.kind === Tok.OpenBrace &&
    tokens[braces.partner + 1]?.kind === Tok.Assign &&
    tokens[braces.index - 1]?.kind === Tok.Variable &&
    [Tok.OpenBrace, Tok.Comma].includes(kindNear(spot, -1))
  );
}

function isInPattern(snapshot: Snapshot, { file, name, line, kind }: Definition): boolean {
  if (file.language.conventions?.exportsObject === undefined || isCallable(kind) || isType(kind)) return false;
  return spotsOf(inspectionOf(snapshot, file.path), name).some((spot) => spot.use.line === line && isTakenApart(spot));
}

function inBareNames({ after, isInScope }: Change, { gone, fate }: Loss): Fault[] {
  const { bangMacros, directives, conventions } = gone.file.language;
  const mayBeTakenApart = conventions?.exportsObject !== undefined && (gone.owner !== undefined || !isFileLocal(gone));
  const { hasBareWords } = gone.file.language.style ?? {};
  if (!bangMacros && !hasBareWords && !mayBeTakenApart && !(directives && gone.owner !== undefined)) return [];
  const isBare = ({ role }: { role: Role }) =>
    mayBeTakenApart ? role === Role.Local || role === Role.Definition || role === Role.Key : role === Role.Use;
  const files = filesWith(after, gone.name, ANY_MARK)
    .filter((file) => isInScope(file.path) && areRelated(file.language, gone.file.language))
    .filter(
      (file) =>
        (hasBareWords || file.occurrences(gone.name).some(isBare)) && (bangMacros || mayMean(file, gone, after)),
    );
  const found = files
    .slice(0, MAX_INSPECTED_FILES)
    .flatMap(({ path }) => spotsOf(inspectionOf(after, path), gone.name))
    .filter(
      (spot) => isTakenApart(spot) || isBareWord(spot, gone) || mayReachThroughMacro(resolverFor(after), spot, gone),
    )
    .map(({ use, token }) => ({ evidence: evidenceAt(after, use.file.path, token, fate, false), isDecisive: false }));
  return [...found, ...files.slice(MAX_INSPECTED_FILES).map(({ path }) => passedOverFault(path, gone.name))];
}

/** The index holds no strings, so the text is read, once for all names. C has no look-up by name of its own. */
function inStrings({ after, isInScope }: Change, all: Loss[]): Fault[] {
  const losses = all.filter(({ gone }) => !gone.file.language.directives);
  if (losses.length === 0) return [];
  const words = [...new Set(losses.map(({ gone }) => wordOf(gone.name)))];
  const finder = new WordFinder(words);
  return [...after.files()].flatMap((file) => {
    const held = new Set(
      isInScope(file.path) ? [...finder.find(after.source(file)).keys()].map((at) => words[at]) : [],
    );
    if (held.size === 0) return [];
    const facts = after.facts(file);
    return losses
      .filter(({ gone }) => held.has(wordOf(gone.name)) && areRelated(facts.language, gone.file.language))
      .filter(({ gone }) => mayMean(facts, gone, after))
      .flatMap(({ gone, fate }) =>
        mentionsIn(after, file, gone).flatMap(({ sort, token }) => {
          if (sort === 'words' || !token || (sort === 'export' && facts.definitionsNamed(gone.name).length > 0))
            return [];
          const isDecisive = sort === 'export' && file.path === gone.file.path;
          return {
            evidence: { ...evidenceAt(after, file.path, token, fate, isDecisive), symbol: gone.name },
            isDecisive,
          };
        }),
      );
  });
}

/** An override of a method that is gone, and a method that an interface still asks of the type that lost it. */
function inHierarchy({ before, after, successors, isInScope }: Change, { gone, fate, isRenamed }: Loss): Fault[] {
  if (gone.owner === undefined || !isCallable(gone.kind)) return [];
  const namesakes = definitionsNamed(after, gone.name);
  const isStillAnswered = () => {
    const types = definitionsNamed(after, gone.owner!).filter(({ kind }) => isType(kind) && kind !== Kind.Extension);
    const found = types.map((type) => resolverFor(after).types.inHierarchy(instance(type), gone.name, ANY_ARITY));
    const hasBody = (each: (typeof found)[0]) =>
      each !== undefined && (each.is !== 'symbols' || each.definitions.some((method) => !method.has(Flag.Bodiless)));
    return types.length === 0 || found.some(hasBody);
  };
  return definitionsNamed(before, gone.name).flatMap((old) => {
    const now =
      successors.get(idOf(old)) ?? namesakes.find(({ file, line }) => file.path === old.file.path && line === old.line);
    if (now?.name !== gone.name || now.owner !== old.owner || !isInScope(now.file.path)) return [];
    const isOrphan =
      isImplementedBy(before, gone, old) &&
      !namesakes.some((each) => each !== now && each.owner !== now.owner && isImplementedBy(after, each, now));
    const isDecisive = isOrphan && (now.has(Flag.Override) || now.parent?.kind === Kind.Extension);
    const isUnmet = () =>
      old.has(Flag.Bodiless) && !gone.has(Flag.Bodiless) && isImplementedBy(before, old, gone) && !isStillAnswered();
    if (!isDecisive && !(isOrphan && isRenamed) && !isUnmet()) return [];
    return { evidence: evidenceOfDefinition(after, now, fate, isDecisive), isDecisive };
  });
}

export function indirectUses(change: Change, losses: Loss[]): Fault[] {
  return [
    ...losses.flatMap((loss) => [...inBareNames(change, loss), ...inHierarchy(change, loss)]),
    ...inStrings(change, losses),
  ];
}
