// Which branches run. As a rule all do, since a condition may be anything at run time. One is decided only by what a
// function or a loop was handed, so that a table of routes gives each route once:
//
//   for (const route of table) if (route.method === 'get') app.get(route.path, route.handler);
//
// What an undecided arm declares carries its condition, and a text that it changes is not known afterwards.
import { fieldNamed } from './instances.ts';
import type { Interpreter } from './interpreter.ts';
import { holds } from './objects.ts';
import { type Choice, type Expression, nameOf, type Range } from './syntax.ts';
import {
  ASSUMED,
  type Branch,
  entryOf,
  HOLE,
  isFlag,
  list,
  NOTHING,
  routerValue,
  plain,
  type Scope,
  scopeWith,
  sureTextOf,
  text,
  textOf,
  unknown,
  type Value,
  varying,
} from './values.ts';

/** Nothing, where it may be either. */
type Truth = boolean | undefined;

const not = (truth: Truth): Truth => (truth === undefined ? undefined : !truth);
const some = (all: Truth[]): Truth => all.includes(true) || (all.includes(undefined) ? undefined : false);

const MAX_CONDITION = 70;
const IS_PROGRAM = /^\(?(?:__name__ == .__main__.|require\.main === module)\)?$/;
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
  const word = unknown(expression.token.text);
  if (value === undefined) return isFlag(word) ? word : fieldNamed(expression.token, scope);
  return home!.given?.has(value) || value.is === 'router' || (value.is === 'list' && value.isWhole) ? value : undefined;
}

const certainAt = (range: Range, scope: Scope): string | undefined =>
  sureTextOf(certain(scope.source.syntax.expressionIn(...range), scope));

function areEqual(left: Range, right: Range, scope: Scope): Truth {
  if (NOTHING.test(scope.source.textIn(right))) {
    const value = certain(scope.source.syntax.expressionIn(...left), scope);
    return value?.is === 'router' || sureTextOf(value) !== undefined ? false : undefined;
  }
  const first = certainAt(left, scope);
  const second = first === undefined ? undefined : certainAt(right, scope);
  return second === undefined ? undefined : first === second;
}

function truthOfTerm(term: Expression, scope: Scope): Truth {
  if (term.is !== 'call') {
    const flag = certain(term, scope);
    return flag?.is === 'router' || (isFlag(flag) ? flag.name.toLowerCase() === 'true' : undefined);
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
  if (IS_PROGRAM.test(scope.source.textIn(range))) return true;
  const [either, both, sides] = [/^(?:\|\||or)$/, /^(?:&&|and)$/, /^[!=]==?$/].map((sign) =>
    syntax.splitAt(range, sign),
  );
  if (either.length > 1) return some(either.map(truthIn));
  if (both.length > 1) return not(some(both.map(truthIn).map(not)));
  if (tokens[from].text === 'not') return not(truthIn([from + 1, to]));
  if (sides.length > 1) {
    const truth = sides.length === 2 ? areEqual(sides[0], sides[1], scope) : undefined;
    return tokens[sides[0][1]].text.startsWith('!') ? not(truth) : truth;
  }
  if (tokens[from].text === '!') return not(truthIn([from + 1, to]));
  const inner = scope.source.insideBrackets(range);
  if (inner !== undefined) return truthIn(inner);
  return truthOfTerm(syntax.expressionIn(from, to), scope);
}

type Arm = Choice['arms'][number];

/** The arms that may run, and whether one of them surely does. */
function armsOf({ subject, arms }: Choice, scope: Scope): { chosen: Arm[]; isSure: boolean } {
  const fits = (label: Range): Truth => (subject ? areEqual(subject, label, scope) : truthOf(label, scope));
  const truths = arms.map(({ labels }) => some(labels.map(fits)));
  const chosen = arms.filter(({ isDefault }, at) => truths[at] !== false || (isDefault && some(truths) !== true));
  return { chosen, isSure: chosen.length === 1 && some(truths) !== undefined };
}

function lastOf({ body }: Arm): Expression | undefined {
  const last = body.at(-1);
  return last?.is === 'block' ? last.body.at(-1) : last;
}

/** It is a decided branch that ends its function. */
export function surelyReturns(statement: Expression | undefined, scope: Scope): boolean {
  if (statement?.is !== 'choice') return false;
  const { chosen, isSure } = armsOf(statement, scope);
  const last = isSure ? lastOf(chosen[0]) : undefined;
  return last?.is === 'return' || surelyReturns(last, scope);
}

export function wordsFor(range: Range, { source }: Pick<Scope, 'source'>): string {
  const written = source.textIn(source.syntax.splitAt(source.insideBrackets(range) ?? range, /^;$/).at(-1)!);
  return written.length > MAX_CONDITION ? `${written.slice(0, MAX_CONDITION)}…` : written;
}

function denied(condition: string): string {
  if (/^(?:!|not )\S+$/.test(condition)) return condition.replace(/^(?:!|not )/, '');
  if (/^\S+ [!=]==? \S+$/.test(condition)) return condition.replace(/ [!=]/, (sign) => (sign === ' !' ? ' =' : ' !'));
  return `not ${condition.includes(' ') ? `(${condition})` : condition}`;
}

/** A branch for each of the arms, and one more if it may be that none runs. */
function branchesOf({ subject, arms }: Pick<Choice, 'subject' | 'arms'>, scope: Scope, outer?: Branch): Branch[] {
  const conditionOf = (labels: Range[]): string =>
    (subject ? `${wordsFor(subject, scope)} is ` : '') + labels.map((each) => wordsFor(each, scope)).join(' or ');
  const all = arms.some(({ isDefault }) => isDefault) ? arms : [...arms, { isDefault: true, labels: [] }];
  const choice = { arms: all.length };
  return all.map(({ isDefault, labels }, arm) => ({
    choice,
    arm,
    outer,
    // Few branches declare a route.
    get condition() {
      return isDefault ? denied(conditionOf(arms.flatMap((each) => each.labels))) : conditionOf(labels);
    },
  }));
}

/** The two sides of `condition ? a : b`. */
export const sidesOf = (run: Interpreter, condition: Range, scope: Scope): Branch[] =>
  branchesOf({ arms: [{ labels: [condition], body: [] }] }, scope, run.branch);

/** What follows `if (!isOn) return` runs only if `isOn`. A failure that is handed up is no such switch. */
export function branchAfter(run: Interpreter, statement: Expression, scope: Scope): Branch | undefined {
  if (statement.is !== 'choice' || statement.subject || statement.arms.length > 1) return undefined;
  const last = lastOf(statement.arms[0]);
  if (last?.is !== 'return' || truthOf(statement.arms[0].labels[0], scope) !== undefined) return undefined;
  const isPlain = last.value.is === 'other' || handed(last.value, scope)?.is === 'router';
  const [, rest] = isPlain ? branchesOf(statement, scope, run.branch) : [];
  return rest && !/err/i.test(rest.condition) ? rest : undefined;
}

/** What a variable holds at the end of an arm. */
interface Outcome {
  value: Value | undefined;
  /** It may be taken for the default of a setting that the other arms read. */
  isUsual: boolean;
}

/** The one text that a variable holds after a choice. Slashes at its ends are only tidied by such code. */
function merged(outcomes: Outcome[], earlier: Value | undefined): Value | undefined {
  const held = outcomes.filter(({ value }) => value !== undefined);
  const known = held.filter(({ value }) => !textOf(value).includes(HOLE));
  const texts = new Set(known.map(({ value }) => plain(textOf(value)).replace(/^\/|\/$/g, '')));
  const changed = held.findLast(({ value }) => value !== earlier)?.value;
  // A setting that is empty by default needs no slash.
  if (textOf(earlier) === ASSUMED && texts.size === 1 && known.length === held.length && texts.has('')) return earlier;
  if (known.length === 0 || (texts.size === 1 && known.length === held.length)) return changed;
  // A prefix that only an `if` adds is absent by default.
  if (sureTextOf(earlier) === '' && held.some(({ value }) => value === earlier)) return text(ASSUMED);
  return text(texts.size === 1 && known[0].isUsual ? textOf(known[0].value) + ASSUMED : HOLE);
}

/** In `if base != "/" { r.Get(base, redirect) }`, a setting that is `/` by default is anything else. */
function changedSettingIn(run: Interpreter, { labels: [label], body }: Arm, scope: Scope): string | undefined {
  const { syntax } = scope.source;
  const statements = body.flatMap((each) => (each.is === 'block' ? each.body : each));
  // What an arm hands on is weighed against the other arms afterwards.
  if (!label || statements.some((each) => each.is === 'return' || (each.is === 'assignment' && !each.declares)))
    return undefined;
  const sides = syntax.splitAt(scope.source.insideBrackets(label) ?? label, /^!==?$/);
  const usual = sides.length === 2 ? certainAt(sides[1], scope) : undefined;
  const setting = usual === undefined ? undefined : syntax.expressionIn(...sides[0]);
  if (setting?.is !== 'name' && setting?.is !== 'member') return undefined;
  return plain(textOf(run.evaluate(setting, scope))) === usual ? nameOf(setting) : undefined;
}

/** Runs each arm from the texts as they were before the choice. */
function runOpen(run: Interpreter, choice: Choice, arms: Arm[], scope: Scope): Value[] {
  const scopes = [scope];
  for (let each = scope; !each.code && each.outer; each = each.outer) scopes.push(each.outer);
  const before = scopes.map(({ locals }) => new Map(locals));
  const branches = branchesOf({ ...choice, arms }, scope, run.branch);
  const changes = scopes.map(() => new Map<string, Value[]>());
  const values = arms.map(({ body }, arm) => {
    const changed = choice.subject ? undefined : changedSettingIn(run, arms[arm], scope);
    if (changed !== undefined) run.changedSettings.add(changed);
    const value = run.inBranch(branches[arm], () => run.runBlock(body, scope));
    if (changed !== undefined) run.changedSettings.delete(changed);
    for (const [at, { locals }] of scopes.entries())
      for (const [name, now] of locals) {
        const earlier = before[at].get(name);
        if (now === earlier || name === 'return') continue;
        if (now.is !== 'text' && now.is !== 'unknown') continue;
        (changes[at].get(name) ?? changes[at].set(name, []).get(name)!)[arm] = now;
        if (earlier === undefined) locals.delete(name);
        else locals.set(name, earlier);
      }
    return value;
  });
  for (const [at, changed] of changes.entries())
    for (const [name, after] of changed) {
      const [earlier, { locals }] = [before[at].get(name), scopes[at]];
      const isTested = ({ labels }: Arm) => labels.some((each) => scope.source.textIn(each).includes(name));
      const outcomes = [...branches.keys()]
        .filter((arm) => arms[arm] === undefined || lastOf(arms[arm])?.is !== 'return')
        .map((arm) => ({
          value: after[arm] ?? earlier,
          isUsual: after[arm] === undefined || Boolean(arms[arm].isDefault) || isTested(arms[arm]),
        }));
      const value = locals.get(name) === earlier ? merged(outcomes, earlier) : undefined;
      if (value !== undefined) locals.set(name, varying(value));
    }
  return values;
}

/** The value of the last arm that runs. Where that is the choice's value, it must be the only one, or a router. */
export function runChoice(run: Interpreter, choice: Choice, scope: Scope): Value | undefined {
  run.runBlock(choice.head, scope);
  const { chosen, isSure } = armsOf(choice, scope);
  if (isSure || chosen.length === 0) return chosen[0] && run.runBlock(chosen[0].body, scope);
  const values = runOpen(run, choice, chosen, scope);
  if (!choice.isValue || values.length === 1) return values.at(-1);
  const routers = values.flatMap((each) => (each.is === 'router' ? each.router : []));
  const outer = routers.find((one) => routers.every((each) => holds(run, one, each)));
  if (outer === undefined) return routers.length > 0 ? list(routers.map(routerValue)) : undefined;
  return routerValue(outer);
}
