// Which branches run. As a rule all do, since a condition may be anything at run time. One is decided only by what a
// function or a loop was handed, so that a table of routes gives each route once:
//
//   for (const route of table) if (route.method === 'get') app.get(route.path, route.handler);
import { Tok } from '../../scan/lex/tokens.ts';
import { fieldNamed } from './instances.ts';
import type { Interpreter } from './interpreter.ts';
import { type Choice, type Expression, nameOf, type Range } from './syntax.ts';
import {
  ASSUMED,
  entryOf,
  HOLE,
  isFlag,
  type Scope,
  scopeWith,
  sureTextOf,
  text,
  textOf,
  type Value,
} from './values.ts';

/** Nothing, where it may be either. */
type Truth = boolean | undefined;

const not = (truth: Truth): Truth => (truth === undefined ? undefined : !truth);
const some = (all: Truth[]): Truth => all.includes(true) || (all.includes(undefined) ? undefined : false);

const METHOD = /^(?:get|post|put|patch|delete|head|options|all|any)$/i;
const TEXT_TESTS: [RegExp, (subject: string, other?: string) => Truth][] = [
  [/^(?:ends_?with|HasSuffix)$/i, (subject, end) => (end === undefined ? undefined : subject.endsWith(end))],
  [/^(?:starts_?with|HasPrefix)$/i, (subject, start) => (start === undefined ? undefined : subject.startsWith(start))],
  [/^equals$/i, (subject, other) => (other === undefined ? undefined : subject === other)],
  [/^(?:hasText|isNotBlank)$/, (subject) => subject.trim() !== ''],
  [/^is(?:NullOr|_)?Empty$/i, (subject) => subject === ''],
];

/** A literal, or what was handed over. Any other variable may have been set in a branch that does not run. */
function certain(expression: Expression, scope: Scope): Value | undefined {
  const value = handed(expression, scope);
  return value && 'mayVary' in value ? undefined : value;
}

function handed(expression: Expression, scope: Scope): Value | undefined {
  if (expression.is === 'text')
    return expression.parts.every((part) => typeof part === 'string') ? text(expression.parts.join('')) : undefined;
  if (expression.is === 'member') {
    const owner = certain(expression.of, scope);
    if (owner?.is !== 'list') return undefined;
    if (owner.isWhole && expression.token.text === 'length') return text(`${owner.items.length}`);
    // Any other record may be the defaults that settings are read into.
    const isRow = owner.isInstance || [...owner.keys.values()].some((each) => METHOD.test(textOf(each)));
    return isRow ? entryOf(owner, expression.token.text) : undefined;
  }
  if (expression.is !== 'name') return undefined;
  const home = scopeWith(expression.token.text, scope);
  const value = home?.locals.get(expression.token.text);
  if (value === undefined) return fieldNamed(expression.token, scope);
  return home!.given?.has(value) || (value.is === 'list' && value.isWhole) ? value : undefined;
}

const certainAt = (range: Range, scope: Scope): string | undefined =>
  sureTextOf(certain(scope.source.syntax.expressionIn(...range), scope));

function areEqual(left: Range, right: Range, scope: Scope): Truth {
  const first = certainAt(left, scope);
  const second = first === undefined ? undefined : certainAt(right, scope);
  return second === undefined ? undefined : first === second;
}

function truthOfTerm(term: Expression, scope: Scope): Truth {
  if (term.is !== 'call') {
    const flag = certain(term, scope);
    return isFlag(flag) ? flag.name === 'true' : undefined;
  }
  const test = TEXT_TESTS.find(([name]) => name.test(term.token.text))?.[1];
  if (test === undefined || term.callee.is !== 'member') return undefined;
  const isOfLibrary = /^(?:strings?|String(?:s|Utils)?)$/.test(nameOf(term.callee.of));
  const operands = [...(isOfLibrary ? [] : [term.callee.of]), ...term.items.map(({ value }) => value)];
  const [subject, other] = operands.map((each) => sureTextOf(certain(each, scope)));
  return subject === undefined || operands.length > 2 ? undefined : test(subject, other);
}

export function truthOf(range: Range, scope: Scope, depth = 0): Truth {
  const { syntax, tokens } = scope.source;
  const [from, to] = range;
  if (from >= to || depth > 20 || syntax.splitAt(range, /^[;?]$/).length > 1) return undefined;
  const truthIn = (part: Range): Truth => truthOf(part, scope, depth + 1);
  const [either, both, sides] = [/^\|\|$/, /^&&$/, /^[!=]==?$/].map((sign) => syntax.splitAt(range, sign));
  if (either.length > 1) return some(either.map(truthIn));
  if (both.length > 1) return not(some(both.map(truthIn).map(not)));
  if (sides.length > 1) {
    const truth = sides.length === 2 ? areEqual(sides[0], sides[1], scope) : undefined;
    return tokens[sides[0][1]].text.startsWith('!') ? not(truth) : truth;
  }
  if (tokens[from].text === '!') return not(truthIn([from + 1, to]));
  if (tokens[from].kind === Tok.OpenParen && tokens[from].partner === to - 1) return truthIn([from + 1, to - 1]);
  return truthOfTerm(syntax.expressionIn(from, to), scope);
}

/** The arms that may run, and whether one of them surely does. */
function armsOf({ subject, arms }: Choice, scope: Scope): { chosen: Choice['arms']; isSure: boolean } {
  const fits = (label: Range): Truth => (subject ? areEqual(subject, label, scope) : truthOf(label, scope));
  const truths = arms.map(({ labels }) => some(labels.map(fits)));
  const chosen = arms.filter(({ isDefault }, at) => truths[at] !== false || (isDefault && some(truths) !== true));
  return { chosen, isSure: chosen.length === 1 && some(truths) !== undefined };
}

/** It is a decided branch that ends its function. */
export function surelyReturns(statement: Expression | undefined, scope: Scope): boolean {
  if (statement?.is !== 'choice') return false;
  const { chosen, isSure } = armsOf(statement, scope);
  let last = isSure ? chosen[0].body.at(-1) : undefined;
  if (last?.is === 'block') last = last.body.at(-1);
  return last?.is === 'return' || surelyReturns(last, scope);
}

/** A prefix that only an `if` adds is absent by default: `if (isSingle) prefix = '/d'`, or `app = nest(prefix, app)`. */
function keepDefault({ locals }: Scope, name: string, earlier: Value): void {
  const now = locals.get(name)!;
  if (name !== 'return' && sureTextOf(earlier) === '' && /\w/.test(sureTextOf(now) ?? ''))
    locals.set(name, text(ASSUMED));
  if (earlier.is !== 'router' || now.is !== 'router') return;
  for (const entry of now.router.entries)
    if ('mounted' in entry && entry.mounted.is === 'router' && entry.mounted.router === earlier.router)
      entry.prefix = entry.prefix.includes(HOLE) ? ASSUMED : entry.prefix;
}

/** The value of the last arm that runs. Where that is a `switch`'s value, it must be the only one. */
export function runChoice(run: Interpreter, choice: Choice, scope: Scope): Value | undefined {
  run.runBlock(choice.head, scope);
  const { chosen, isSure } = armsOf(choice, scope);
  const values = chosen.map(({ body, isDefault }) => {
    const before = isSure || isDefault || choice.subject ? [] : [...scope.locals];
    const value = run.runBlock(body, scope);
    for (const [name, earlier] of before) keepDefault(scope, name, earlier);
    return value;
  });
  return choice.isValue && values.length > 1 ? undefined : values.at(-1);
}
