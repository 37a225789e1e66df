// What a template is rendered with, where the text says: the component that names its file, or the type that it names.
import { definitionsNamed, filesWith, textAt } from '../lookup.ts';
import { folderOf, joined, lastPart, stemOf } from '../paths.ts';
import { projectFor } from '../project/project.ts';
import type { Definition, FileFacts } from '../scan/facts.ts';
import { ANY_ARITY, DEFAULT_EXPORT, holdsMembers, isType } from '../scan/format.ts';
import { NameMark } from '../scan/keys.ts';
import { qualifierOf } from '../scan/mentions/reading.ts';
import type { Snapshot } from '../snapshot.ts';
import { importOf } from './imports.ts';
import { namespaceOf } from './namespace-paths.ts';
import type { Resolver } from './resolver.ts';
import { anyOf, instance, symbols, UNKNOWN, type Value } from './values.ts';

/** The folders, file, package and definitions around a definition, outermost first. */
export function surroundingsOf(definition: Definition): string[] {
  const { file, ownerRef, owner } = definition;
  const around = [...namespaceOf(definition).split('/'), ...(ownerRef !== 0 && owner !== undefined ? [owner] : [])];
  return [...folderOf(file.path).split('/'), stemOf(file.path), ...around].filter(Boolean);
}

/** The components whose decorators give this tag or, with `path`, that file as their template. */
function componentsNaming(snapshot: Snapshot, text: string, path?: string): Definition[] {
  return filesWith(snapshot, `<${text}>`, NameMark.Mentioned).flatMap((file) =>
    file.occurrences(`<${text}>`).flatMap((use) => {
      const written = qualifierOf(use) && file.nameAt(file.operand(qualifierOf(use), 1));
      const isMeant = written === 0 ? path === undefined : joined(folderOf(file.path), written) === path;
      return (isMeant && file.definition(use.scope)) || [];
    }),
  );
}

/** The type that a path names, if that leaves one, in however many parts. */
function typeNamed(resolver: Resolver, path: string, user: FileFacts): Definition[] {
  const qualifiers = path.split(/[.\\]/);
  const types = definitionsNamed(resolver.snapshot, qualifiers.pop()!).filter(
    (each) => isType(each.kind) && qualifiers.every((qualifier) => surroundingsOf(each).includes(qualifier)),
  );
  // The code behind a page comes first.
  const behind = types.filter((each) => each.file.path.startsWith(user.path));
  const [first, ...others] = behind.length > 0 ? behind : types;
  return first !== undefined && others.every((each) => resolver.types.isPartOf(each, first)) ? [first] : [];
}

function ownComponents(resolver: Resolver, file: FileFacts, scope: Definition | undefined): Definition[] {
  const { snapshot } = resolver;
  if (file.language.page !== undefined) return componentsNaming(snapshot, lastPart(file.path), file.path);
  // The template is a string in the component's decorator.
  const isInDecorator =
    scope !== undefined && holdsMembers(scope.kind) && file.language.strings?.component !== undefined;
  return isInDecorator ? [scope] : [];
}

/** The attributes that a file which is a component takes. */
export function propsOf(resolver: Resolver, file: FileFacts): Value {
  const { props } = file.language.template ?? {};
  if (props === undefined || file.definitionsNamed(props.type).length === 0) return UNKNOWN;
  return resolver.operations.instanceOf(
    resolver.names.resolveType(file, file.findName(props.type), undefined),
    [],
    file,
  );
}

/** Such a tag names a value that is imported. A type that is spelt like it is another thing. */
function propsOfTag(resolver: Resolver, user: FileFacts, tag: string): Value {
  const { snapshot } = resolver;
  const imported = user
    .definitionsNamed(tag)
    .flatMap((binding) => importOf(binding) ?? [])
    .at(0);
  const found = imported?.taken === DEFAULT_EXPORT ? projectFor(snapshot).resolve(imported.specifier, user) : undefined;
  const file = found?.is === 'files' ? snapshot.fileAt(found.paths[0]) : undefined;
  return file === undefined ? UNKNOWN : propsOf(resolver, snapshot.facts(file));
}

/** The value of an `Op.Context` node. */
export function contextOf(resolver: Resolver, file: FileFacts, node: number, scope: Definition | undefined): Value {
  const named = file.operand(node, 1);
  const name = named === 0 ? undefined : file.nameAt(file.operand(named, 1));
  const { template, page, explicitExports } = file.language;
  if (name !== undefined && explicitExports && (template?.components || page?.components))
    return propsOfTag(resolver, file, name);
  const types =
    name === undefined
      ? ownComponents(resolver, file, scope)
      : name.includes('-')
        ? componentsNaming(resolver.snapshot, name)
        : typeNamed(resolver, name, file);
  return types.length === 0 ? UNKNOWN : anyOf(types.map((type) => instance(type)));
}

/**
 * What a bare name that nothing in sight declares means in a template's code, given the definitions of that name. Its
 * framework brings in helpers, imports and its component's members, so the name is never surely a library's.
 */
export function inTemplate(resolver: Resolver, file: FileFacts, defined: Definition[]): Value {
  const { helpers, offersHelpers, reader } = file.language.template!;
  const { name } = defined[0];
  if (reader === 'razor') {
    const member = definitionsNamed(resolver.snapshot, stemOf(file.path))
      .filter((each) => isType(each.kind) && file.path.endsWith('.razor') && each.file.path.startsWith(file.path))
      .map((part) => resolver.members.of(instance(part), name, file, ANY_ARITY))
      .find((each) => each.is === 'symbols');
    const types = typeNamed(resolver, name, file);
    return member ?? (types.length > 0 ? symbols(types) : UNKNOWN);
  }
  const isOffered = ({ file: home }: Definition): boolean => {
    if (offersHelpers === undefined || home.findName(offersHelpers) === 0) return false;
    const call = new RegExp(String.raw`^\s*${offersHelpers}[ (](?:\s*:[\w?!]+,?)+`, 'gm');
    const calls = textAt(resolver.snapshot, home.path).match(call);
    return calls?.some((each) => each.split(/[\s,(]+/).includes(`:${name}`)) ?? false;
  };
  const found = defined.filter(
    (each) => each.owner !== undefined && (helpers?.test(each.file.path) || isOffered(each)),
  );
  // Of two helpers, the one that is loaded last wins.
  return found.length === 1 ? symbols(found) : UNKNOWN;
}
