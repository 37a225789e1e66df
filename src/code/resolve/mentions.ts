// Whether a name in a string, a setting or a template means a definition. Where the text is code, or a template's
// context is known, it is resolved as code is. Otherwise only its spelling and its place can speak for it.
import { HTML } from '../languages/pages.ts';
import { definitionsNamed, isSame } from '../lookup.ts';
import { projectFor } from '../project/project.ts';
import type { Definition, FileFacts, Occurrence } from '../scan/facts.ts';
import { Flag, isCallable, isType, Kind, Op, Role } from '../scan/format.ts';
import {
  isCalledMention,
  isInScript,
  isParameterKey,
  qualifierOf,
  Reading,
  readingOf,
} from '../scan/mentions/reading.ts';
import { contextOf, surroundingsOf } from './contexts.ts';
import { areRelated } from './conventions.ts';
import type { Resolution } from './occurrences.ts';
import type { Resolver } from './resolver.ts';
import { tagFunctionOf } from './template-tags.ts';
import { mayReach } from './type-reach.ts';
import type { Verdict } from './verdict.ts';

/** The node that a chain of members, calls and elements starts with. */
function rootOf(file: FileFacts, chain: number): number {
  let node = chain;
  while ([Op.Member, Op.Call, Op.Element, Op.Item].includes(file.op(node))) node = file.operand(node, 1);
  return node;
}

/** The names that are written before a mention, the nearest last. */
function qualifiersOf(use: Occurrence): string[] {
  const { file } = use;
  const names = [];
  let node = qualifierOf(use);
  for (; file.op(node) === Op.Member; node = file.operand(node, 1)) names.unshift(file.nameAt(file.operand(node, 2)));
  return file.op(node) === Op.Name ? [file.nameAt(file.operand(node, 1)), ...names] : names;
}

/** Routes, beans and variables spell a type in their own ways: `posts` and `postsController` for `PostsController`. */
const stemOfName = (name: string): string => name.toLowerCase().replace(/_|(?<=.)(?:controller|impl)$/g, '');
/** `net_total` and `netTotal` are no words, so a string that spells one is no chance. */
export const isDistinctive = (name: string): boolean => /[a-z\d][A-Z]|[^\W_]_+[^\W_]/.test(name);

function isQualifiedAs(qualifiers: string[], definition: Definition): boolean {
  if (qualifiers.length === 0) return false;
  // A function may be known by its file, its folder or its package.
  const { owner } = definition;
  const stem = stemOfName(qualifiers.at(-1)!);
  return (owner === undefined ? surroundingsOf(definition).slice(-2) : [owner]).some(
    (each) => stemOfName(each) === stem,
  );
}

/** The definitions that a whole address leads to: `admin/posts#publish`, `com.shop.Cart`. */
function addressedBy({ snapshot }: Resolver, use: Occurrence): Definition[] {
  const qualifiers = qualifiersOf(use);
  const found = definitionsNamed(snapshot, use.file.nameAt(use.nameRef)).filter((each) => {
    if (!isQualifiedAs(qualifiers, each) || !(isCallable(each.kind) || isType(each.kind))) return false;
    const around = surroundingsOf(each).map(stemOfName);
    // In settings, `server.start` may as well be a key of the program's own.
    const isExact = !use.file.language.prose || qualifiers.length > 1;
    return isExact && qualifiers.every((qualifier) => around.includes(stemOfName(qualifier)));
  });
  return found.every((each) => each.file.path === found[0].file.path) ? found : [];
}

/** What a string leads to when it is read as an import. One word before the name may as well be an app's label. */
function importedBy({ snapshot }: Resolver, use: Occurrence): Definition[] {
  const { file } = use;
  const qualifiers = file.language.strings?.importsByPath ? qualifiersOf(use) : [];
  const module = qualifiers.length > 1 ? projectFor(snapshot).resolve(qualifiers.join('/'), file) : undefined;
  if (module?.is !== 'files') return [];
  return definitionsNamed(snapshot, file.nameAt(use.nameRef)).filter(
    (each) =>
      each.parent === undefined &&
      module.paths.includes(each.file.path) &&
      (isCallable(each.kind) || isType(each.kind)),
  );
}

/** Whether a string is a key of a dictionary whose keys a class declares. */
function isKeyed(resolver: Resolver, use: Occurrence): boolean {
  const { file, scope } = use;
  const held = resolver.operations.read(resolver.evaluate(file, qualifierOf(use), file.definition(scope)), file);
  return (held.is === 'either' ? held.items : [held]).some(
    (each) =>
      each.is === 'instance' &&
      resolver.types.foreignAncestorsOf(each).some(({ name }) => name === file.language.strings?.keyed?.base),
  );
}

/** The use in code that a mention stands for, if the text is code or its template's context is known. */
export function asCode(resolver: Resolver, use: Occurrence): Occurrence | undefined {
  const { file } = use;
  const [reading, receiver, isCalled] = [readingOf(use), qualifierOf(use), isCalledMention(use)];
  if (reading <= Reading.Whole && receiver !== 0)
    return isKeyed(resolver, use) ? { ...use, role: Role.MemberUse, receiver } : undefined;
  if (reading < Reading.Expression) return undefined;
  const role = receiver === 0 ? (isCalled ? Role.Call : Role.Use) : isCalled ? Role.MemberCall : Role.MemberUse;
  if (reading === Reading.Code) return { ...use, role, receiver };
  const root = rootOf(file, receiver);
  if (file.op(root) !== Op.Context || reading === Reading.Shadowed) return undefined;
  const context = contextOf(resolver, file, root, file.definition(use.scope));
  if (context.is === 'unknown') return undefined;
  const code = { ...use, role, receiver };
  const { targets, isOpen } = resolver.resolve(code);
  // What the context lacks may be a variable of the template's, or a directive's.
  return targets.length > 0 || (root !== receiver && !isOpen) ? code : undefined;
}

export function resolveMention(resolver: Resolver, use: Occurrence): Resolution {
  const code = asCode(resolver, use);
  if (code !== undefined) return resolver.resolve(code);
  const reading = readingOf(use);
  const find = reading === Reading.Addressed ? addressedBy : reading === Reading.Qualified ? importedBy : undefined;
  const targets = find ? find(resolver, use) : tagFunctionOf(resolver.snapshot, use);
  return { targets, candidates: [], isOpen: targets.length === 0 };
}

/** Settings and templates can name the code of any language. */
const isInCode = ({ file: { language } }: Occurrence): boolean =>
  !language.prose && !language.page && !language.template;

/** A string that is only a name is most often data. It counts where its spelling, its language or its file speaks for it. */
function mayWholeMean(use: Occurrence, wanted: Definition): boolean {
  const { name, kind, file: home } = wanted;
  const [{ file }, isCode] = [use, isInCode(use)];
  if (isCode && !areRelated(file.language, home.language)) return false;
  // The tag `<fancy-row>` is the component `FancyRow`, whatever kind of definition that is.
  if (file.language.page?.components && isCalledMention(use)) return areRelated(file.language, home.language);
  const isByName = Boolean(home.language.strings?.namesMembers);
  if (isDistinctive(name)) return isByName || (!isCode && (isCallable(kind) || isType(kind)));
  if (!isByName || !isCode) return false;
  return wanted.owner === undefined ? isType(kind) : file.occurrences(wanted.owner).length > 0;
}

function mayExpressionMean(use: Occurrence, wanted: Definition): boolean {
  const { file } = use;
  const receiver = qualifierOf(use);
  const isMember = receiver !== 0 && file.op(receiver) !== Op.Context;
  // A template is another package's, and reaches only the members that are exported.
  if (wanted.isMember && wanted.file.language.publicBy === 'capital' && !wanted.has(Flag.Exported)) return false;
  const isFreeFunction = wanted.owner === undefined && isCallable(wanted.kind);
  return !isMember || !isFreeFunction || isDistinctive(wanted.name) || isQualifiedAs(qualifiersOf(use), wanted);
}

/** A field that a constructor declares as its parameter, which a container may fill by that name. */
function isInjectedField({ kind, file, line, owner }: Definition): boolean {
  const declares = (each: Definition): boolean =>
    each.kind === Kind.Constructor && each.owner === owner && each.line <= line && line <= each.lastLine;
  return kind === Kind.Field && Boolean(file.language.frameworks?.injectsByKey) && file.definitions().some(declares);
}

/** Whether a mention that nothing binds reads as a reference to `wanted`. */
function mayMention(resolver: Resolver, use: Occurrence, wanted: Definition): boolean {
  if (isInScript(use) && !areRelated(wanted.file.language, HTML)) return false;
  switch (readingOf(use)) {
    case Reading.Word:
      return isInjectedField(wanted);
    case Reading.Whole:
      return mayWholeMean(use, wanted);
    case Reading.Qualified:
    case Reading.Addressed:
      return isQualifiedAs(qualifiersOf(use), wanted) || (isDistinctive(wanted.name) && mayWholeMean(use, wanted));
    case Reading.Lookup:
      return !isInCode(use) || areRelated(use.file.language, wanted.file.language);
    case Reading.Shadowed: {
      const context = contextOf(resolver, use.file, qualifierOf(use), use.file.definition(use.scope));
      return context.is === 'instance' && context.type.name === wanted.owner;
    }
    default:
      return mayExpressionMean(use, wanted);
  }
}

const API_PAGE = /Generated by javadoc|name="generator" content="(?:javadoc|Doxygen|rustdoc)/;
const BANNER_BYTES = 1000;

/** A page that a tool wrote about the code has its names, and uses none. */
function isApiPage({ snapshot }: Resolver, { file: { path } }: Occurrence): boolean {
  // A warrant asks an older version about the files of a newer one.
  const page = path.endsWith('.html') ? snapshot.fileAt(path) : undefined;
  return page !== undefined && API_PAGE.test(new TextDecoder().decode(snapshot.peek(page).subarray(0, BANNER_BYTES)));
}

/** The verdict on a mention for which `asCode` gives nothing. */
export function judgeMention(resolver: Resolver, use: Occurrence, wanted: Definition[]): Verdict {
  const { targets, isOpen } = resolveMention(resolver, use);
  const isInReach = (each: Definition): boolean => mayReach(resolver.snapshot, each, use);
  if (targets.some((target) => wanted.some((each) => isSame(each, target) && isInReach(each)))) return 'sure';
  const mayMean =
    isOpen &&
    (readingOf(use) !== Reading.Word || isParameterKey(use)) &&
    wanted.some((each) => mayMention(resolver, use, each) && isInReach(each));
  return mayMean && !isApiPage(resolver, use) ? 'unsure' : 'other';
}
