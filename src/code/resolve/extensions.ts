// Members that a value gets from outside its type: from an extension, a trait, or a function that is called as a method.
import { definitionsNamed } from '../lookup.ts';
import type { Definition, FileFacts } from '../scan/facts.ts';
import { ANY_ARITY, Flag, isCallable, isType, Kind } from '../scan/format.ts';
import { acceptsCount, areRelated, isListed, isWrapper } from './conventions.ts';
import { suits } from './fit.ts';
import { isOnlyMeaning, isUnimportedExtension } from './imported-extensions.ts';
import { templateOf } from './library.ts';
import type { Resolver } from './resolver.ts';
import { asForeign, type Foreign, symbols, UNKNOWN, type Value } from './values.ts';

interface Access {
  value: Value;
  name: string;
  file: FileFacts;
  argumentCount: number;
}

const optionsOf = (value: Value): Value[] => (value.is === 'either' ? value.items : [value]);

function libraryTypesOf(resolver: Resolver, value: Value): Foreign[] {
  if (value.is === 'instance') return resolver.types.foreignAncestorsOf(value);
  if (value.is === 'parameter') return libraryTypesOf(resolver, value.bound);
  if (value.is === 'either' || value.is === 'both')
    return value.items.flatMap((each) => libraryTypesOf(resolver, each));
  return value.is === 'foreign' ? [value] : [];
}

/** Members that the project declares for a library's type: in a block, as `fun Type.name()`, or by opening it again. */
function ofLibraryTypes(
  resolver: Resolver,
  subject: Value,
  candidates: Definition[],
  file: FileFacts,
): Value | undefined {
  const isAdded = (each: Definition): boolean => {
    if (each.owner === undefined || each.isEntry) return false;
    const isOutside = each.parent?.kind === Kind.Extension || (each.ownerRef !== 0 && !each.has(Flag.Assigned));
    return isOutside ? resolver.ownerOf(each).is !== 'instance' : isListed(file.language, 'builtins', each.owner);
  };
  const added = candidates.filter(isAdded);
  const types = libraryTypesOf(resolver, subject);
  const exact = added.filter((each) => types.some(({ name }) => name === each.owner));
  if (exact.length > 0) return symbols(exact);
  // Which of a library's types extend each other is not known.
  const mayApply = ({ parent }: Definition): boolean =>
    file.language.extendsLibraries === 'with subtypes' || Boolean(parent?.has(Flag.Anonymous)) || types[0].name === '';
  const possible = types.length > 0 ? added.filter(mayApply) : [];
  return possible.length > 0 ? { ...symbols(possible), isDoubtful: true } : undefined;
}

/** A trait's methods can be called only where the trait is named, or imported with all of a module's names. */
function ofTraits(resolver: Resolver, subject: Value, candidates: Definition[], file: FileFacts): Value | undefined {
  if (file.language.words?.extension === undefined) return undefined;
  const isInSight = (trait: Definition): boolean =>
    file.findName(trait.name) !== 0 || resolver.names.reaches(file, undefined, trait);
  const found = candidates.filter(({ parent }) => parent?.kind === Kind.Interface && isInSight(parent));
  if (found.length === 0) return undefined;
  const isImplemented = (): boolean =>
    subject.is === 'foreign' &&
    resolver.dispatch
      .subtypesOf(found[0].parent!)
      .some((each) => each.kind === Kind.Extension && each.name === subject.name);
  return found.length === 1 && (subject.is === 'instance' || isImplemented()) ? symbols(found) : UNKNOWN;
}

/** Members that are added to one of the project's types under another name for it. */
function ofAliases(resolver: Resolver, subject: Value, candidates: Definition[]): Value | undefined {
  if (subject.is !== 'instance') return undefined;
  const found = candidates.filter((each) => {
    const owner = each.ownerRef !== 0 || each.parent?.kind === Kind.Extension ? resolver.ownerOf(each) : UNKNOWN;
    return owner.is === 'instance' && owner.type.name !== each.owner && resolver.types.viewAs(subject, owner.type);
  });
  return found.length > 0 ? symbols(found) : undefined;
}

function inBlocks(resolver: Resolver, subject: Value, candidates: Definition[], file: FileFacts): Value | undefined {
  const added = ofAliases(resolver, subject, candidates) ?? ofLibraryTypes(resolver, subject, candidates, file);
  // Which types an implicit class wraps, and where it is in scope, is not followed.
  const wrapping = candidates.filter(({ parent }) => parent?.has(Flag.Extends) && isType(parent.kind));
  if (added === undefined && wrapping.length > 0) return { ...symbols(wrapping), isDoubtful: true };
  return added?.is === 'symbols' && !added.isDoubtful
    ? added
    : (ofTraits(resolver, subject, candidates, file) ?? added);
}

/** The class that holds such a function must be in scope in some namespace of the file. */
function isInScope({ names }: Resolver, { parent }: Definition, file: FileFacts): boolean {
  const scopes = file.definitions().filter((each) => each.kind === Kind.Module);
  return (
    parent === undefined ||
    parent.file === file ||
    // A template gets its imports from files beside it.
    file.language.template !== undefined ||
    [...scopes, undefined].some((scope) => names.reaches(file, scope, parent))
  );
}

/** `static R Name(this T value)`, for the values that are a `T`. */
function inFunctions(resolver: Resolver, subject: Value, candidates: Definition[], access: Access): Value | undefined {
  const { file, argumentCount } = access;
  const takes = (each: Definition, extra: number): boolean =>
    acceptsCount(each, argumentCount === ANY_ARITY ? ANY_ARITY : argumentCount + extra);
  // A name that nothing declares may be a value that is inherited from a library.
  const receiver = subject.is === 'foreign' && !subject.isValue ? UNKNOWN : subject;
  const fitting = candidates
    .filter((each) => each.has(Flag.Extends) && takes(each, 1) && isInScope(resolver, each, file))
    .map((each) => ({
      each,
      fits: suits(
        resolver,
        receiver.is === 'foreign' ? access.value : receiver,
        resolver.parametersOf(each)[0] ?? UNKNOWN,
        file,
      ),
    }));
  const sure = fitting.filter(({ fits }) => fits === true);
  const chosen = sure.length > 0 ? sure : fitting.filter(({ fits }) => fits === undefined);
  if (chosen.length === 0) return undefined;
  // A library's type may have a method of that name itself, which comes first.
  const isDoubtful =
    sure.length === 0 || (subject.is === 'foreign' && templateOf(file.language, '*', access.name) !== undefined);
  return { ...symbols(chosen.map(({ each }) => each)), extended: subject, isDoubtful };
}

/** Whether too little is known of a value to tell what a member of it is. A type that is named is no value. */
function mayLackType(subject: Value, found: Value | undefined): boolean {
  if (subject.is === 'foreign') return Boolean(subject.isValue) || !/^[A-Z]/.test(subject.name);
  return subject.is === 'instance' ? found !== undefined : subject.is !== 'symbols';
}

/** `found` is what the value's own type offers under that name. */
export function addedMember(resolver: Resolver, access: Access, found: Value | undefined): Value | undefined {
  const { value, name, file } = access;
  const { language } = file;
  const hasBlocks =
    language.extendsLibraries !== undefined &&
    (found === undefined ||
      optionsOf(found).every((each) => asForeign(each).is === 'foreign') ||
      (found.is === 'unknown' && language.extensionsInSight !== undefined));
  if (!hasBlocks && !language.extensionMethods) return undefined;
  const candidates = definitionsNamed(resolver.snapshot, name).filter(
    (each) => areRelated(each.file.language, language) && !isUnimportedExtension(each, file),
  );
  if (!candidates.some((each) => hasBlocks || each.has(Flag.Extends))) return undefined;
  const subject = resolver.operations.read(value, file);
  if (language.extensionMethods) {
    const extension =
      subject.is === 'symbols' || subject.is === 'module'
        ? undefined
        : inFunctions(resolver, subject, candidates, access);
    if (found?.is !== 'symbols' || extension === undefined) return extension;
    return isCallable(found.definitions[0].kind) ? { ...found, further: () => extension } : undefined;
  }
  if (isListed(language, 'factories', name)) return undefined;
  if (mayLackType(subject, found) && isOnlyMeaning(resolver.snapshot, candidates[0])) return symbols(candidates);
  const added =
    inBlocks(resolver, subject, candidates, file) ??
    (isWrapper(subject, file)
      ? inBlocks(resolver, resolver.operations.unwrap(subject, file), candidates, file)
      : undefined);
  // A library's type may have an overload of its own that takes these arguments.
  const isMisfit = (each: Definition): boolean => isCallable(each.kind) && !acceptsCount(each, access.argumentCount);
  return added?.is === 'symbols' && language.countedOverloads && added.definitions.every(isMisfit)
    ? { ...added, isDoubtful: true }
    : added;
}
