// An object that is mounted, as a Go struct with `ServeHTTP` is, stands for the router that its type makes.
import { idOf, isSame } from '../../lookup.ts';
import type { Definition } from '../../scan/facts.ts';
import type { Interpreter } from './interpreter.ts';
import { list, type Router, routerValue, type Value } from './values.ts';

export function holds(run: Interpreter, outer: Router, inner: Router): boolean {
  const below = new Set([outer]);
  for (const { entries } of below)
    for (const entry of entries)
      if ('mounted' in entry) for (const each of run.routersIn(entry.mounted)) below.add(each);
  return below.has(inner);
}

/** The project's type that a value is of, or that a function gives. */
function typeOf(run: Interpreter, value: Value | undefined): Definition | undefined {
  if (value?.is === 'list') return value.type;
  if (value?.is === 'unknown') return typeOf(run, value.wraps?.[0]);
  if (value?.is !== 'definition') return undefined;
  const declared = run.resolver.declared(value.definition);
  const first = declared.is === 'list' ? declared.items[0] : declared;
  return first?.is === 'instance' ? first.type : typeOf(run, value.held);
}

/** The type of a method, or the one that a constructor gives. */
function homeOf(run: Interpreter, maker: Definition): Definition | undefined {
  const owner = maker.owner === undefined ? undefined : run.resolver.ownerOf(maker);
  return owner?.is === 'instance' ? owner.type : typeOf(run, run.valueOf(maker));
}

export function openObjects(run: Interpreter): void {
  const mounted = run.mounted();
  const loose = run.routers.filter(
    (router) => router.maker && !mounted.has(router) && router.entries.some((entry) => run.counts(entry)),
  );
  for (const outer of loose.length > 0 ? run.routers : [])
    for (const entry of outer.entries) {
      if (!('mounted' in entry) || !entry.otherwise || run.routersIn(entry.mounted).length > 0) continue;
      const type = typeOf(run, entry.mounted);
      const own = loose.filter((each) => type && isSame(homeOf(run, each.maker!), type) && !holds(run, each, outer));
      // Of a type that makes routers in several places, it is not known which one serves.
      if (new Set(own.map(({ maker }) => idOf(maker!))).size === 1) entry.mounted = list(own.map(routerValue));
    }
}
