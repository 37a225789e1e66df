// A project's own kind of router, whose constructor changes the options before the library's sees them.
//
//   def __init__(self, name, **options):
//       options.setdefault('url_prefix', '/' + name)
//       super().__init__(name, **options)
import type { Definition } from '../../scan/facts.ts';
import type { Call } from './framework.ts';
import type { Interpreter } from './interpreter.ts';
import { type Scope, textOf, unknown } from './values.ts';

type Given = Pick<Call, 'args' | 'named'>;

function handedOn(run: Interpreter, constructor: Definition, given: Given): Given {
  const closure = run.closureOf(constructor);
  if (closure === undefined) return given;
  const scope: Scope = { source: closure.scope.source, locals: new Map(), outer: closure.scope };
  closure.code.parameters
    .filter(({ name }) => name !== 'self')
    .forEach(({ name, absent }, at) =>
      scope.locals.set(
        name,
        given.named.get(name) ?? given.args[at] ?? (absent ? run.evaluate(absent, scope) : unknown()),
      ),
    );
  const named = new Map(given.named);
  for (const statement of closure.code.body()) {
    if (statement.is === 'assignment') run.evaluate(statement, scope);
    if (statement.is !== 'call' || !/^(?:setdefault|__init__)$/.test(statement.token.text)) continue;
    const { items, keys } = run.evaluateItems(
      statement.items.filter(({ isSpread }) => !isSpread),
      scope,
    );
    if (statement.token.text === '__init__')
      return { args: items.length > 0 ? items : given.args, named: new Map([...named, ...keys]) };
    if (items.length > 1 && !named.has(textOf(items[0]))) named.set(textOf(items[0]), items[1]);
  }
  return { args: given.args, named };
}

/** What the library's constructor is given when `type` is called. */
export const givenToLibrary = (run: Interpreter, type: Definition, given: Given): Given =>
  [type, ...run.resolver.types.ancestorsOf(type)]
    .flatMap((each) => each.file.definitionsNamed('__init__').filter(({ parent }) => parent?.number === each.number))
    .reduce((sofar, constructor) => handedOn(run, constructor, sofar), given);
