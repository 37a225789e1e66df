// actix's guards. One that names methods narrows a route's, and any other is a condition of that route.
import { onlyIf } from './branches.ts';
import { wordsFor } from './conditions.ts';
import type { Action } from './framework.ts';
import { type Expression, nameOf } from './syntax.ts';

const METHOD = /(?:^|\.)(get|post|put|patch|delete|head|options|trace|connect)$/i;

/** The methods of `Get()`, `Method(Method::GET)` or `Any(Get()).or(Post())`. Nothing, if it tests anything else. */
function methodsIn(guard: Expression | undefined): string[] | undefined {
  if (guard === undefined) return undefined;
  if (guard.is !== 'call' || guard.items.length === 0) {
    const method = METHOD.exec(nameOf(guard))?.[1];
    return method === undefined ? undefined : [method.toUpperCase()];
  }
  const { token, callee, items } = guard;
  const own = /^(?:Any|Method|or)$/.test(token.text) ? methodsIn(items[0].value) : undefined;
  if (token.text !== 'or' || callee.is !== 'member') return own;
  const earlier = methodsIn(callee.of);
  return earlier && own && [...earlier, ...own];
}

/** `guard(guard::Get())` and `method(Method::GET)`, on a scope, a resource or a route. */
export const actixGuard: Action = ({ router, source, token }) => {
  const call = source.syntax.callAt(token);
  if (call.is !== 'call' || call.items.length === 0) return;
  const methods = methodsIn(call.items[0].value);
  const written = wordsFor([token.index + 1, source.tokens[token.index + 1].partner + 1], { source });
  if (methods === undefined) router.guard = onlyIf(written, router.guard);
  else router.methods = router.methods?.filter((each) => methods.includes(each)) ?? methods;
};
