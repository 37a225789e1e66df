// A project's own kind of router, whose constructor changes the options before the library's sees them.
//
//   def __init__(self, name, **options):
//       options.setdefault('url_prefix', '/' + name)
//       super().__init__(name, **options)
import type { Definition } from '../../scan/facts.ts';
import type { Interpreter } from './interpreter.ts';
import { bind, type Given } from './parameters.ts';

function handedOn(run: Interpreter, constructor: Definition, given: Given): Given {
  const closure = run.closureOf(constructor);
  if (closure === undefined) return given;
  const scope = bind(run, closure, given);
  const body = closure.code.body();
  const handing = body.find((each) => each.is === 'call' && each.token.text === '__init__');
  if (handing?.is !== 'call') return given;
  run.runBlock(body.slice(0, body.indexOf(handing)), scope);
  const { items, keys } = run.evaluateItems(handing.items, scope);
  return { args: items, named: keys };
}

/** What the library's constructor is given when `type` is called. */
export const givenToLibrary = (run: Interpreter, type: Definition, given: Given): Given =>
  [type, ...run.resolver.types.ancestorsOf(type)]
    .flatMap((each) => each.file.definitionsNamed('__init__').filter(({ parent }) => parent?.number === each.number))
    .reduce((sofar, constructor) => handedOn(run, constructor, sofar), given);
