// Which code is run to find routes: the files that may declare some, and those of their functions that speak a
// framework's words.
import { isTest, isTestPath } from '../../graph/test-code.ts';
import { idOf, isSame } from '../../lookup.ts';
import type { Definition } from '../../scan/facts.ts';
import { isCallable, Kind } from '../../scan/format.ts';
import type { Interpreter } from './interpreter.ts';
import { pathsHolding, type Source } from './source.ts';
import type { CallExpression, Expression } from './syntax.ts';
import type { Closure, List } from './values.ts';

function isMadeOf(expression: Expression | string | undefined, name: string): boolean {
  if (expression === undefined || typeof expression === 'string') return false;
  if (expression.is === 'operation') return isMadeOf(expression.left, name) || isMadeOf(expression.right, name);
  if (expression.is === 'text') return expression.parts.some((part) => isMadeOf(part, name));
  if (expression.is === 'call') return expression.items.some(({ value }) => isMadeOf(value, name));
  return expression.is === 'name' && expression.token.text === name;
}

/** Runs files from their top, and then those of their functions that nothing was seen to call. */
export function runAll(run: Interpreter, paths: string[], isRead: (path: string) => boolean): void {
  runFiles(run, paths);
  // A file that calls such a helper need not name the framework.
  for (const helper of run.helpers.values()) {
    const callers = pathsHolding(run.snapshot, [helper.name], run.frameworks[0].files).filter(isRead);
    const calls = (source: Source) =>
      source.tokens.some((token) => token.text === helper.name && isSame(source.definitionAt(token), helper));
    const added = callers.filter((path) => !run.paths.has(path) && calls(run.sourceAt(path)!));
    for (const path of added) run.paths.add(path);
    run.words.add(helper.name);
    runFiles(run, added);
  }
}

function runFiles(run: Interpreter, paths: string[]): void {
  for (const path of paths) {
    const { source } = run.moduleAt(path)!;
    for (const { definition } of source.extents) {
      const closure = isCallable(definition.kind) && !isForTests(run, definition) && run.closureOf(definition);
      if (closure && !isCallable(definition.parent?.kind ?? Kind.Module)) run.trials.postpone(closure);
    }
  }
  run.trials.tryUncalled(
    (closure) => mayDeclare(run, closure),
    (closure) => run.invoke(closure, []),
  );
}

/** A test, or a helper such as `createTestApp` that only tests use. */
function isForTests(run: Interpreter, definition: Definition): boolean {
  const { name, file } = definition;
  if (isTest(definition)) return true;
  if (!/(?:^|_)test|Test/.test(name)) return false;
  const users = pathsHolding(run.snapshot, [name], /^/).filter((path) => path !== file.path);
  return users.length > 0 && users.every((path) => isTestPath(path));
}

export function mayDeclare(run: Interpreter, { scope: { source }, code: { range } }: Closure): boolean {
  if (!run.paths.has(source.path)) return false;
  const { tokens } = source;
  for (let at = range[0]; at < range[1]; at++)
    if (run.words.has(tokens[at].text) || run.words.has(`${tokens[at - 2]?.text}.${tokens[at].text}`)) return true;
  return false;
}

export function noteHelper(run: Interpreter, { token, items }: CallExpression, source: Source): void {
  const around = source.functionAround(token);
  const parameters = (around && run.closureOf(around)?.code.parameters) ?? [];
  if (parameters.some(({ name }) => isMadeOf(items[0]?.value, name))) run.helpers.set(idOf(around!), around!);
}

/** The arguments of each call of a name. */
export function callsOf(run: Interpreter, files: RegExp, name: string): { path: string; given: List }[] {
  return pathsHolding(run.snapshot, [name], files)
    .filter((path) => !isTestPath(path))
    .flatMap((path) => {
      const source = run.sourceAt(path)!;
      const calls = source.tokens.filter(({ text }) => text === name).map((token) => source.syntax.callAt(token));
      return calls.flatMap((call) =>
        call.is === 'call' ? { path, given: run.evaluateItems(call.items, run.scopeAt(source, call.token)) } : [],
      );
    });
}
