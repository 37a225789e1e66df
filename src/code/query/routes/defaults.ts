// What a setting is by default, where the code says so at some distance from the route: in the one place that fills a
// field, or in a helper that asks whether the setting is on.
import { isTestPath } from '../../graph/test-code.ts';
import { isSame, textAt } from '../../lookup.ts';
import type { Definition } from '../../scan/facts.ts';
import type { Token } from '../../scan/inspect.ts';
import type { Interpreter } from './interpreter.ts';
import { pathsHolding, type Source } from './source.ts';
import type { Expression, Range } from './syntax.ts';
import { ASSUMED, entryOf, HOLE, list, plain, type Scope, text, textOf, unknown, type Value } from './values.ts';

const MAX_WRITERS = 8;
const OF_PATH = /base|root|prefix|url$/i;
const OF_SETTINGS = /conf|cfg|setting|env|flag|opt/i;

/** A text that is known, as long as no setting changes it. */
export const isUsual = (value: Value | undefined): boolean =>
  textOf(value).includes(ASSUMED) && !textOf(value).includes(HOLE);

export const asUsual = (value: Value): Value =>
  value.is === 'text' && !isUsual(value) ? text(value.text + ASSUMED) : value;

/** `parse_boolean(getenv('A', 'false'))` is by default an empty text, which is as false as it is. */
export function usualFlag(value: Value): Value | undefined {
  const word = isUsual(value) ? plain(textOf(value)) : '?';
  if (/^(?:true|yes|on|1)$/i.test(word)) return value;
  return /^(?:false|no|off|0|)$/i.test(word) ? text(ASSUMED) : undefined;
}

/** Whether a condition that is one setting's name holds by default. */
export function usualTruth(run: Interpreter, range: Range, scope: Scope): boolean | undefined {
  const { tokens, syntax } = scope.source;
  const [from, to] = range;
  const inner = scope.source.insideBrackets(range);
  if (inner !== undefined) return usualTruth(run, inner, scope);
  const isDenied = /^(?:!|not)$/.test(tokens[from]?.text);
  const term = syntax.expressionIn(from + Number(isDenied), to);
  const isNamed = (each: Expression): boolean => each.is === 'name' || (each.is === 'member' && isNamed(each.of));
  const value = isNamed(term) ? run.evaluate(term, scope) : undefined;
  return isUsual(value) ? (plain(textOf(value)) === '') === isDenied : undefined;
}

/** The text that a helper gives by default, if all it does is `if (setting) return a; return b`. */
export function usualResult(run: Interpreter, body: Expression[], scope: Scope): Value | undefined {
  const [choice, ...rest] = body.filter(({ is }) => is !== 'text');
  if (choice?.is !== 'choice' || choice.subject !== undefined) return undefined;
  const ends = [...choice.arms.flatMap((arm) => arm.body), ...rest].flatMap((each) =>
    each.is === 'block' ? each.body : each,
  );
  const results = ends.flatMap((each) => (each.is === 'return' ? each.value : []));
  if (ends.length !== 2 || results.length !== 2 || choice.arms[0].body.length !== 1) return undefined;
  const truth = usualTruth(run, choice.arms[0].labels[0], scope);
  return truth === undefined ? undefined : usualSide(run, truth, results, scope);
}

/** A side that makes anything but a text may declare routes, and is left to run as a branch. */
export function usualSide(run: Interpreter, truth: boolean, sides: Expression[], scope: Scope): Value | undefined {
  const isText = ({ is, ...more }: Expression): boolean =>
    is === 'text' ||
    is === 'name' ||
    is === 'operation' ||
    ('token' in more && /format|sprintf/i.test(more.token.text));
  const value = sides.every(isText) ? run.evaluate(sides[truth ? 0 : 1], scope) : undefined;
  return value?.is === 'text' ? asUsual(value) : undefined;
}

/** Go's `url.Parse(address)`. A site's address that only the settings give has no path by default. */
export function parsedAddress(address: Value): Value | undefined {
  const known = plain(textOf(address));
  const name =
    address.is === 'definition' ? address.definition.file.path : address.is === 'unknown' ? address.name : '';
  if (known.includes(HOLE) && !OF_SETTINGS.test(name)) return undefined;
  const path = known.includes(HOLE) ? '' : known.replace(/^\w+:\/\/[^/]*|[?#].*/g, '');
  const isCertain = address.is === 'text' && !isUsual(address);
  return list([], new Map([['Path', text(isCertain ? path : path + ASSUMED)]]));
}

function namesIn(part: unknown): string[] {
  if (Array.isArray(part)) return part.flatMap(namesIn);
  if (typeof part !== 'object' || part === null) return [];
  const each = part as Expression;
  if (each.is === 'name') return [each.token.text];
  return Object.entries(part).flatMap(([key, inner]) =>
    /^(?:token|label|type|extent)$/.test(key) ? [] : namesIn(inner),
  );
}

/** The local variables that a statement sets. */
function setBy(statement: Expression): string[] {
  if (statement.is === 'assignment') return statement.target.is === 'name' ? [statement.target.token.text] : [];
  if (statement.is === 'choice') return statement.arms.flatMap(({ body }) => body.flatMap(setBy));
  return statement.is === 'block' || statement.is === 'loop' ? statement.body.flatMap(setBy) : [];
}

/** What `a.name = value` writes, after those statements of its function that the value depends on. */
function assignedAt(run: Interpreter, source: Source, token: Token): Value {
  const around = source.functionAround(token);
  const body = (around && run.closureOf(around)?.code.body()) || [];
  const at = body.findIndex(
    (each) => each.is === 'assignment' && 'token' in each.target && each.target.token === token,
  );
  const write = body[at];
  // One that stands in a branch says nothing of the default.
  if (write?.is !== 'assignment') return unknown();
  const needed = new Set(namesIn(write.value));
  const slice: Expression[] = [];
  for (const statement of body.slice(0, at).reverse())
    if (setBy(statement).some((name) => needed.has(name))) {
      slice.unshift(statement);
      for (const name of namesIn(statement)) needed.add(name);
    }
  return run.runBlock([...slice, write.value], { source, locals: new Map() });
}

/** What `Config{Name: other.Name}` hands on. A local variable may hold anything. */
function labelledAt(run: Interpreter, source: Source, { index, outer }: Token): Value {
  const [range] = source.syntax.splitAt([index + 2, source.tokens[outer]?.partner ?? index + 2], /^,$/);
  const value = source.syntax.expressionIn(...range);
  return value.is === 'member' ? run.evaluate(value, { source, locals: new Map() }) : unknown();
}

/** The default of a Go field or variable for a base path, if every place that writes it takes the same from a setting. */
export function writtenDefault(run: Interpreter, field: Definition): Value | undefined {
  const { name, file } = field;
  if (!file.path.endsWith('.go') || !OF_PATH.test(name)) return undefined;
  const writes = new RegExp(String.raw`\b${name}(?::| [+]?=)\s`);
  const tokens = pathsHolding(run.snapshot, [name], /\.go$/)
    .filter((path) => !isTestPath(path) && writes.test(textAt(run.snapshot, path)))
    .flatMap((path) => {
      const source = run.sourceAt(path)!;
      const isWrite = (token: Token): boolean => {
        if (token.text !== name || !/^(?::|\+?=)$/.test(source.tokens[token.index + 1]?.text)) return false;
        const meant = source.definitionAt(token);
        // A field's owner may be of a type that was not worked out. A package's variable is always found.
        return meant === undefined ? field.parent !== undefined : isSame(meant, field);
      };
      return source.tokens.filter(isWrite).map((token) => ({ source, token }));
    });
  if (tokens.length > MAX_WRITERS) return undefined;
  const values = tokens.map(({ source, token }) =>
    run.apart(undefined, () =>
      (source.tokens[token.index + 1].text === ':' ? labelledAt : assignedAt)(run, source, token),
    ),
  );
  const paths = values.map((each) => entryOf(each, 'Path') ?? each);
  return paths.every(isUsual) && new Set(paths.map((each) => plain(textOf(each)))).size === 1 ? values[0] : undefined;
}
