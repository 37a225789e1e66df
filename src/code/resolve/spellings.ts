// The other ways in which code can write a definition's name: in another letter case in PHP, in another Unicode form in
// Python, without `Attribute` in C#, without a setter's `=` in Ruby, and under any name at all for a module's default export.
import { foldedName, type Language } from '../languages/language.ts';
import { definitionsNamed, filesWith, Memo, perSnapshot } from '../lookup.ts';
import type { Definition, FileFacts, Occurrence } from '../scan/facts.ts';
import { DEFAULT_EXPORT, Flag, importerMark, isCallable, isType, Kind, Role, WILDCARD } from '../scan/format.ts';
import { foldedKey, nameKey, NameMark } from '../scan/keys.ts';
import type { IndexedFile, Snapshot } from '../snapshot.ts';
import { memberAt } from './evidence.ts';
import { importOf } from './imports.ts';
import { narrowed } from './namespaces.ts';
import type { Resolution } from './occurrences.ts';
import type { Resolver } from './resolver.ts';
import { writtenNameOf } from './setters.ts';
import { BUILTIN, symbols, UNKNOWN, type Value } from './values.ts';
import { membersBehind, variableFor } from './views.ts';

const spellingMemos = perSnapshot(() => new Memo<string, string[]>());

/** The names in the project that a language reads as the same as this one. */
function foldedAlike(snapshot: Snapshot, name: string, language: Language): string[] {
  if (language.foldsNames === undefined) return [];
  const folded = foldedName(language, name);
  const all = spellingMemos(snapshot).get(`${language.foldsNames}:${folded}`, () => {
    const filesUnder = (key: number): IndexedFile[] => snapshot.postings(key).map(({ file }) => file);
    const found = new Set([folded]);
    if (snapshot.postings(foldedKey('')).length === 0) return [folded];
    const mixed = new Set(filesUnder(foldedKey(folded, true)));
    // Nearly all files spell it alike, and only one of those has to be read.
    const explained = new Set<IndexedFile>();
    for (const file of filesUnder(foldedKey(folded))) {
      if (explained.has(file) && !mixed.has(file)) continue;
      const facts = snapshot.facts(file);
      for (const each of facts.nameRefs().map((nameRef) => facts.nameAt(nameRef))) {
        if (found.has(each) || foldedName(language, each) !== folded) continue;
        found.add(each);
        for (const holder of filesUnder(nameKey(each))) explained.add(holder);
      }
    }
    return [...found].sort();
  });
  return all.filter((each) => each !== name);
}

/** Only the names of functions and types ignore letter case. */
export const isFolded = ({ kind, file }: Definition): boolean =>
  file.language.foldsNames === 'unicode' || (file.language.foldsNames === 'case' && (isCallable(kind) || isType(kind)));

/** The names, other than its own, under which a definition may be used with no import that renames it. */
export function otherSpellingsOf(snapshot: Snapshot, definition: Definition): string[] {
  const { name, kind, file } = definition;
  const suffix = file.language.attributeSuffix;
  if (suffix !== undefined && isType(kind) && name.endsWith(suffix) && name !== suffix)
    return [name.slice(0, -suffix.length)];
  const written = writtenNameOf(definition);
  if (written !== undefined) return [written];
  const variable = variableFor(definition);
  return [...(variable ? [variable] : []), ...(isFolded(definition) ? foldedAlike(snapshot, name, file.language) : [])];
}

/** The other spellings of a name under which the project defines something. */
export function definedSpellingsOf(snapshot: Snapshot, name: string, language: Language): string[] {
  return foldedAlike(snapshot, name, language).filter((each) => definitionsNamed(snapshot, each).some(isFolded));
}

/** What else a use can mean, where `found` is what it means as it is spelt. */
export function otherMeaningsOf(resolver: Resolver, use: Occurrence, found: Resolution): Value[] {
  const { file, role, nameRef } = use;
  const { attributeSuffix, foldsNames } = file.language;
  if (attributeSuffix === undefined && foldsNames === undefined) return [];
  const behind = membersBehind(resolver, use);
  if (behind.length > 0) return behind;
  const { snapshot, names } = resolver;
  const name = file.nameAt(nameRef);
  const scope = file.definition(use.scope);
  const isMember = role === Role.MemberCall || role === Role.MemberUse;
  const member = (other: string): Value => memberAt({ resolver, file, scope }, use.receiver, other, use.argumentCount);
  if (attributeSuffix !== undefined) {
    const full = name + attributeSuffix;
    if (!(isMember || role === Role.Call || role === Role.Use) || definitionsNamed(snapshot, full).length === 0)
      return [];
    const attribute = narrowed(isMember ? member(full) : names.named(file, full, scope, 'type'), (each) =>
      isType(each.kind),
    );
    // Nothing says that it stands in an attribute's brackets, so it is one for sure only if it can be nothing else.
    return attribute?.is === 'symbols' ? [{ ...attribute, isDoubtful: found.targets.length > 0 }] : [];
  }
  if (
    found.targets.some(isFolded) ||
    !(foldsNames === 'unicode' ? isMember || role === Role.Import : role === Role.MemberCall)
  )
    return [];
  return definedSpellingsOf(snapshot, name, file.language).map((other) => {
    const value = isMember ? member(other) : UNKNOWN;
    const all = definitionsNamed(snapshot, other).filter(
      (each) => isFolded(each) && (each.owner !== undefined || foldsNames === 'unicode'),
    );
    if (value.is !== 'unknown' || all.length === 0) return narrowed(value, isFolded) ?? BUILTIN;
    return { ...symbols(all), isDoubtful: true };
  });
}

const offerMemos = perSnapshot(() => new Memo<string, Set<string>>());

/** The `path:name` of what a file offers as its default. A bundle has hundreds, and is asked about each of its names. */
function offeredBy(resolver: Resolver, module: FileFacts): Set<string> {
  return offerMemos(resolver.snapshot).get(module.path, () => {
    const marked = resolver.exports.defaultsIn(module);
    const named = module.definitionsNamed(DEFAULT_EXPORT).filter((each) => each.has(Flag.Exported));
    const passedOn = [...marked, ...named]
      .filter((each) => each.kind === Kind.Import && each.name !== WILDCARD)
      .flatMap((each) => resolver.broughtBy(each));
    return new Set([...marked, ...passedOn].map(({ file, name }) => `${file.path}:${name}`));
  });
}

/** The imports that bring in a definition as a default export, under whatever name they like. */
export function defaultImportsOf(resolver: Resolver, { file, name, parent }: Definition): Definition[] {
  if (parent !== undefined || !file.language.explicitExports) return [];
  const { snapshot, modules } = resolver;
  const offersIt = (module: FileFacts): boolean => offeredBy(resolver, module).has(`${file.path}:${name}`);
  // A file that imports it, by its name or as a default, may make it its own default.
  const holders = [file, ...filesWith(snapshot, name, NameMark.Imported)];
  const offering = new Map(holders.filter(offersIt).map((each) => [each.path, each]));
  const found = new Set<Definition>();
  for (const module of offering.values()) {
    const marks = new Set(modules.project.lastPartsFor(module).map(importerMark));
    const leadsHere = (each: Definition): boolean =>
      each.kind === Kind.Import &&
      each.name !== WILDCARD &&
      marks.has(importerMark(importOf(each)?.specifier ?? '')) &&
      resolver.leadsTo(each, file, name);
    for (const importer of [...marks].flatMap((mark) => filesWith(snapshot, mark, NameMark.Imported))) {
      const imports = importer.definitions().filter(leadsHere);
      for (const each of imports) if (each.name !== name) found.add(each);
      if (imports.length > 0 && offersIt(importer)) offering.set(importer.path, importer);
    }
  }
  return [...found];
}
