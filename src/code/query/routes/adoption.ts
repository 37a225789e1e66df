// A router that was not seen to be made, such as a parameter of a function that nothing calls.
import { idOf } from '../../lookup.ts';
import type { Framework } from './framework.ts';
import type { Interpreter } from './interpreter.ts';
import type { Source } from './source.ts';
import { type CallExpression, nameOf } from './syntax.ts';
import { type Router, routerValue, textOf, type Value } from './values.ts';

export const ROUTER_NAME =
  /(?:^|[._$])(?:app|api|r|e|g|bp|srv|group|fastify|instance)$|(?:route[rs]?|mux|server|blueprint)$/i;
const DECLARING_CALL = /^(?:map|handle)?(?:get|post|put|patch|delete|head|options|all|any|route|func)$|^handle$/i;

function frameworksOf(run: Interpreter, { path, text: written }: Source): Framework[] {
  const fitting = run.frameworks.filter(({ files }) => files.test(path));
  const named = fitting.filter(({ library }) => library.test(written));
  return [...named, ...fitting.filter((each) => !named.includes(each))];
}

/** Takes a value of unknown origin for a router, if its type says so or it is used as only a router is. */
export function adopt(
  run: Interpreter,
  receiver: Value,
  expression: CallExpression,
  args: Value[],
  source: Source,
  isDecorator: boolean,
) {
  const [name, held] = [expression.token.text, run.unwrap(receiver)];
  if (held.is !== 'unknown' || !run.paths.has(source.path)) return undefined;
  const fitting = frameworksOf(run, source).filter(({ methods = {} }) => Object.hasOwn(methods, name));
  const declaration = held.declaration ?? '';
  const typed = (fitting.length > 0 ? fitting : frameworksOf(run, source)).find(
    (each) => each.routerTypes?.test(declaration) && each.library.test(source.text),
  );
  const written = expression.callee.is === 'member' ? nameOf(expression.callee.of) : '';
  const last = args.at(-1);
  const isHandled = isDecorator || (args.length > 1 && run.functionIn(last) !== undefined);
  const isPath = /^(?:[A-Z]+ )?\//.test(textOf(args[0]));
  const isLikely =
    ROUTER_NAME.test(written) &&
    (isHandled || (args.length > 1 && last!.is !== 'list' && last!.is !== 'text' && !/api$/i.test(written)));
  const isMount = /^(?:use|Group|MapGroup|Route|Mount)$/.test(name);
  const isShaped =
    /^add_(?:url_rule|api_route)$/.test(name) ||
    fitting.some(({ mountedBy }) => mountedBy === name) ||
    (DECLARING_CALL.test(name) && isPath && (isHandled || isLikely)) ||
    (isMount &&
      ROUTER_NAME.test(written) &&
      (isPath || args.some((each) => each.is !== 'module' && run.unwrap(each).is === 'router')));
  const framework =
    typed ?? (isShaped ? (fitting.find(({ ambient }) => ambient === undefined) ?? fitting[0]) : undefined);
  if (framework === undefined) return undefined;
  const isApplication = framework.applicationTypes?.test(`${declaration} ${written}`) ?? false;
  const router = run.newRouter(framework, held.prefix, isApplication);
  router.isGuessed = isApplication && !framework.applicationTypes!.test(declaration.replace(written, ''));
  if (receiver.is === 'definition') run.held.set(idOf(receiver.definition), routerValue(router));
  run.adopted.add(router);
  return (held.router = router);
}
/** A router of unknown origin is a whole application if it is passed as one, as to `func(r *gin.Engine)`. */
export function takeType(router: Router, declaration: string, name: string): void {
  const { routerTypes, applicationTypes } = router.framework;
  if (routerTypes?.test(declaration) && applicationTypes?.test(declaration.replace(name, '')))
    router.isApplication = true;
}
