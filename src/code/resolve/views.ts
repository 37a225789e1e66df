// Components whose public members are their view's variables, as in Livewire:
//
//   class Likes extends Component { public $total; }      {{ $total }} in `views/livewire/likes.blade.php`
import type { Views } from '../languages/frameworks.ts';
import { definitionsNamed, Memo, perSnapshot, textAt } from '../lookup.ts';
import { filesThatMayHold } from '../query/literal.ts';
import type { Definition, FileFacts, Occurrence } from '../scan/facts.ts';
import { ANY_ARITY, Flag, isType, Kind, Role } from '../scan/format.ts';
import type { Resolver } from './resolver.ts';
import { instance, type Value } from './values.ts';

interface Renderer {
  type: Definition;
  /** It renders a view that names this one, and so may hand its variables on. */
  isIndirect: boolean;
}

const MAX_INCLUDES = 3;

const isComponent = ({ types }: Resolver, type: Definition, { bases }: Views): boolean =>
  isType(type.kind) && types.foreignAncestorsOf(instance(type)).some(({ name }) => bases.test(name));

function findRenderers(resolver: Resolver, view: FileFacts, views: Views, depth: number): Renderer[] {
  const { snapshot } = resolver;
  const steps = views.path.exec(view.path)?.[1].split('/');
  if (steps === undefined) return [];
  const spellings = [steps.join('.'), steps.join('/')].flatMap((name) => [`'${name}'`, `"${name}"`, `::${name}'`]);
  const isNamedIn = (text: string): boolean => spellings.some((each) => text.includes(each));
  const namers = [...filesThatMayHold(snapshot, steps.join('.'))]
    .map((file) => snapshot.facts(file))
    .filter(({ path, language }) => language.frameworks?.views === views && path !== view.path)
    .filter(({ path }) => isNamedIn(textAt(snapshot, path)));
  const named = namers
    .flatMap((file) => file.definitions())
    .filter((each) => isComponent(resolver, each, views))
    .filter(({ file, firstLine, lastLine }) =>
      textAt(snapshot, file.path)
        .split('\n')
        .slice(firstLine - 1, lastLine)
        .some(isNamedIn),
    );
  // A component that names no view renders the one that is spelt like it.
  const spelt = steps.at(-1)!.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase());
  const own =
    named.length > 0 || !views.implied.test(view.path)
      ? named
      : definitionsNamed(snapshot, spelt).filter((each) => isComponent(resolver, each, views));
  const includers = depth < MAX_INCLUDES ? namers.filter(({ language }) => language.template !== undefined) : [];
  return [
    ...own.map((type) => ({ type, isIndirect: depth > 0 || (named.length === 0 && own.length > 1) })),
    ...includers.flatMap((each) => findRenderers(resolver, each, views, depth + 1)),
  ];
}

const rendererMemos = perSnapshot(() => new Memo<string, Renderer[]>());

/** How a view would write a member. */
export function variableFor(member: Definition): string | undefined {
  const { file, name, owner } = member;
  const { views } = file.language.frameworks ?? {};
  return views === undefined || owner === undefined || member.has(Flag.Private) ? undefined : views.sigil + name;
}

/** The members that a variable may be, if its view does not declare it. */
export function membersBehind(resolver: Resolver, { file, role, nameRef }: Occurrence): Value[] {
  const { views } = file.language.frameworks ?? {};
  if (views === undefined || file.language.template === undefined || (role !== Role.Use && role !== Role.Call))
    return [];
  const written = file.nameAt(nameRef);
  if (!written.startsWith(views.sigil)) return [];
  return rendererMemos(resolver.snapshot)
    .get(file.path, () => findRenderers(resolver, file, views, 0))
    .flatMap(({ type, isIndirect }) => {
      const found = resolver.types.inHierarchy(instance(type), written.slice(views.sigil.length), ANY_ARITY);
      if (found?.is !== 'symbols') return [];
      const definitions = found.definitions.filter(
        (each) => !each.has(Flag.Private) && (role === Role.Call || each.kind === Kind.Field),
      );
      return definitions.length > 0 ? { ...found, definitions, isDoubtful: isIndirect } : [];
    });
}
