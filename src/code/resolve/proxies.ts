// Objects of a framework that stand in for the project's own: Laravel's facades, and `django.conf.settings`.
import { definitionsNamed } from '../lookup.ts';
import type { Definition } from '../scan/facts.ts';
import { ANY_ARITY, Kind } from '../scan/format.ts';
import type { Resolver } from './resolver.ts';
import { instance, type Module, symbols, UNKNOWN, type Value } from './values.ts';

/** Nothing if the type is no facade. One that names its target by a key of the container may stand for anything. */
export function throughFacade(
  resolver: Resolver,
  type: Definition,
  name: string,
  argumentCount: number,
): Value | undefined {
  const { file } = type;
  const { facadeMethod } = file.language.frameworks ?? {};
  const method = facadeMethod && resolver.types.inHierarchy(instance(type), facadeMethod, ANY_ARITY);
  if (!method || method.is !== 'symbols') return undefined;
  // It is declared to return a string, so the type that its body names is the only sign.
  const [{ file: home, line, lastLine }] = method.definitions;
  const targets = home
    .occurrences(file.language.strings!.classLiteral!)
    .filter((use) => use.line >= line && use.line <= lastLine && use.receiver !== 0)
    .map((use) => resolver.evaluate(home, use.receiver, method.definitions[0]));
  if (targets.length !== 1) return UNKNOWN;
  const target = resolver.operations.instanceOf(targets[0], [], home);
  return resolver.nested(() => resolver.members.of(target, name, file, argumentCount));
}

export const isSetting = ({ file, kind, parent, name }: Definition): boolean =>
  kind === Kind.Variable &&
  parent === undefined &&
  name === name.toUpperCase() &&
  file.language.frameworks?.settings?.files.test(file.path) === true;

/** Nothing if what was imported is not the object of settings, or the project does not set the name. */
export function inSettings({ snapshot }: Resolver, { path, importer }: Module, name: string): Value | undefined {
  if (path !== importer.language.frameworks?.settings?.path) return undefined;
  const variables = definitionsNamed(snapshot, name).filter(
    (each) => each.kind === Kind.Variable && each.parent === undefined,
  );
  if (variables.length === 0) return undefined;
  // Any module can be named as the settings when the program starts.
  return variables.some(isSetting) ? symbols(variables.filter(isSetting)) : { ...symbols(variables), isDoubtful: true };
}
