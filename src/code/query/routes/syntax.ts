// Tokens into the few shapes that routes are declared with: calls, literals, functions, assignments and loops. It is no
// parser of any language. What it does not know, it steps over.
import type { Evaluation } from '../../languages/evaluation.ts';
import { wordsOf } from '../../languages/language.ts';
import { Flag, holdsMembers, isCallable, Kind } from '../../scan/format.ts';
import type { Extent, Inspection, Token } from '../../scan/inspect.ts';
import { isAccess, isModifier, isWord, Tok } from '../../scan/lex/tokens.ts';
import { HOLE } from './values.ts';

export interface Item {
  key?: Expression;
  /** The key, where it is a word. */
  label?: Token;
  /** `...rest` or `*rest` */
  isSpread?: boolean;
  /** What is spread is a record: `{ ...rest }` or `**rest`. */
  isOfNamed?: boolean;
  value: Expression;
}

export interface Parameter {
  name: string;
  /** With its type. */
  text: string;
  /** Its default. */
  absent?: Expression;
  /** It takes all further arguments. */
  isRest?: boolean;
  /** The names that it takes out of a record: `{ app, config }`. */
  fields?: string[];
  /** It takes all further named arguments: `**rest`. */
  isOfNamed?: boolean;
}

export interface FunctionExpression {
  is: 'function';
  token: Token;
  parameters: Parameter[];
  /** The name that a Go method has for its object. */
  receiver?: string;
  range: Range;
  body(): Expression[];
}

export interface CallExpression {
  is: 'call';
  token: Token;
  callee: Expression;
  items: Item[];
}

/** A first token, and the one after the last. */
export type Range = [number, number];

/** An `if` or a `switch`. An arm runs if one of its labels holds, or is equal to the subject. */
export interface Choice {
  is: 'choice';
  /** The code of its condition, which may declare routes too. */
  head: Expression[];
  subject?: Range;
  arms: { labels: Range[]; isDefault?: boolean; body: Expression[] }[];
  isValue?: boolean;
}

export type Expression =
  | { is: 'text'; parts: (string | Expression)[] }
  | { is: 'pattern'; source: string }
  | { is: 'name'; token: Token }
  | { is: 'member'; token: Token; of: Expression }
  | { is: 'list'; items: Item[]; /** The name before a struct's braces. */ type?: Token }
  | { is: 'operation'; operator: string; left: Expression; right: Expression; /** For `?` and `&&`. */ when?: Range }
  | { is: 'assignment'; target: Expression; value: Expression; declares: boolean }
  | { is: 'return' | 'export' | 'include'; value: Expression }
  | { is: 'loop'; names: string[]; over: Expression; body: Expression[]; /** A comprehension. */ isValue?: boolean }
  | { is: 'unpacking'; fields: string[]; of: Expression }
  | { is: 'block'; body: Expression[] }
  | { is: 'definition'; extent: Extent }
  | { is: 'other' }
  | Choice
  | FunctionExpression
  | CallExpression;

export function nameOf(expression: Expression): string {
  if (expression.is === 'name') return expression.token.text;
  if (expression.is === 'member') return `${nameOf(expression.of)}.${expression.token.text}`;
  return expression.is === 'call' ? nameOf(expression.callee) : '';
}

const OTHER: Expression = { is: 'other' };
const MAX_NESTING = 200;
const OPERATORS = new Set(['+', '.', '%', '||', '??', 'or', '&&', '?', '/', '==', '===', '!=', '!==', '|']);
const PREFIXES = new Set(['new', 'await', '&', '*', '**', '...', '!', 'mut', 'move', 'async', 'static']);
const OPENS_BLOCK = new Set(['if', 'unless', 'case', 'while', 'until', 'begin', 'def', 'class', 'module', 'for']);
const QUOTED = /^([a-zA-Z@$]*)(#*)("""|'''|["'`])([^]*)\3\2$/;

const textOf = (text: string): Expression => ({ is: 'text', parts: [text] });
const isArrow = ({ kind, text }: Token): boolean => kind === Tok.Arrow || text === '=>';
/** Before one of these, a word such as `static` is a variable's name. */
const followsName = ({ kind }: Token): boolean => isAccess(kind) || [Tok.Assign, Tok.Declare, Tok.Comma].includes(kind);

export class Syntax {
  readonly #tokens: Token[];
  readonly #declarations = new Map<number, Extent>();
  readonly #rules: Evaluation;
  readonly #hasBareConditions: boolean;
  #at = 0;
  #end = 0;
  #depth = 0;

  constructor({ tokens, extents, facts: { language } }: Inspection) {
    this.#tokens = tokens;
    this.#rules = language.evaluation ?? {};
    this.#hasBareConditions = language.bareConditions ?? false;
    for (const extent of extents) {
      const { kind } = extent.definition;
      const isDeclared = isCallable(kind) ? !this.#isAssigned(extent) : holdsMembers(kind) || kind === Kind.Module;
      if (isDeclared && !this.#declarations.has(extent.first)) this.#declarations.set(extent.first, extent);
    }
  }

  #isAssigned({ name, definition }: Extent): boolean {
    const isValue = [Tok.Assign, Tok.Colon, Tok.Declare].includes(this.#tokens[name + 1]?.kind);
    return isValue || definition.has(Flag.Closure) || definition.has(Flag.Anonymous);
  }

  #peek(ahead = 0): Token | undefined {
    return this.#at + ahead < this.#end ? this.#tokens[this.#at + ahead] : undefined;
  }

  #within<T>(from: number, to: number, read: () => T): T {
    const at = this.#at;
    const end = this.#end;
    [this.#at, this.#end] = [from, to];
    const result = read();
    [this.#at, this.#end] = [at, end];
    return result;
  }

  /** Reads what a bracket holds, and goes on after it. */
  #inside<T>(read: () => T): T {
    const { index, partner } = this.#peek()!;
    const result = this.#within(index + 1, partner, read);
    this.#at = Math.max(index, partner) + 1;
    return result;
  }

  #step(): void {
    this.#at = Math.max(this.#at, this.#tokens[this.#at].partner) + 1;
  }

  #seek(isFound: (token: Token) => boolean): Token | undefined {
    while (this.#peek() && !isFound(this.#peek()!)) this.#step();
    return this.#peek();
  }

  #isAdjacent({ index, offset }: Token): boolean {
    return this.#tokens[index - 1]?.end === offset;
  }

  statementsIn(from: number, to: number): Expression[] {
    return this.#within(from, to, () => this.#statements());
  }

  /** The one expression that fills a range. */
  expressionIn(from: number, to: number): Expression {
    return this.#within(from, to, () => {
      const expression = this.#peek()?.text === '!' ? OTHER : this.#expression();
      return this.#peek() === undefined ? expression : OTHER;
    });
  }

  /** The parts of a range between the signs that stand outside its brackets. */
  splitAt([from, to]: Range, sign: RegExp): Range[] {
    const isSign = ({ text, index }: Token) => sign.test(text) && !isAccess(this.#tokens[index - 1]?.kind);
    return this.#within(from, to, () => {
      const parts: Range[] = [];
      for (let start = from; start <= to; start = this.#at = parts.at(-1)![1] + 1)
        parts.push([start, this.#seek(isSign)?.index ?? to]);
      return parts;
    });
  }

  /** What a variable, a field or a constant is given where it is declared. */
  initializerOf({ name, last }: Extent): Expression | undefined {
    return this.#within(name + 1, last + 1, () => {
      const isEntry = this.#peek()?.kind === Tok.Colon && this.#tokens[name].outer >= 0;
      const sign = this.#seek(({ kind }) => kind === Tok.Assign || kind === Tok.Declare || kind === Tok.Arrow);
      if (sign === undefined && !isEntry) return undefined;
      this.#at = sign === undefined || (isEntry && sign.kind === Tok.Arrow) ? name + 2 : sign.index + 1;
      return this.#expression();
    });
  }

  functionOf(extent: Extent): Expression | undefined {
    if (this.#isAssigned(extent) && this.#tokens[extent.name + 1]?.kind !== Tok.OpenParen)
      return this.initializerOf(extent);
    const { name, body, last } = extent;
    const open = this.#within(name, body, () => this.#seek(({ kind }) => kind === Tok.OpenParen));
    const isBraced = !this.#rules.indentedBodies && this.#tokens[body]?.kind === Tok.OpenBrace;
    const parameters = open === undefined ? [] : this.#parametersIn(open.index + 1, open.partner);
    const code = this.#functionAt(
      this.#tokens[name],
      parameters,
      isBraced ? body + 1 : body,
      isBraced ? last : last + 1,
    );
    const before = this.#tokens[name - 1];
    const isMethod = before?.kind === Tok.CloseParen && this.#tokens[before.partner - 1]?.text === 'func';
    return isMethod ? { ...code, receiver: this.#tokens[before.partner + 1].text } : code;
  }

  /** `@Get('a')`, `#[get("a")]` and `[HttpGet("a"), Authorize]`, each as a call. */
  annotationsOf({ first, name }: Extent): CallExpression[] {
    const found: Expression[] = [];
    let from = first;
    // The extent of Java's `@interface` starts after the sign, and so after its annotations.
    const isAnnotationType = this.#tokens[first - 1]?.kind === Tok.Decorator;
    while (isAnnotationType && from > 0 && !/^[;{}]$/.test(this.#tokens[from - 1].text))
      from = Math.min(from - 1, this.#tokens[from - 1].partner);
    // An attribute in brackets may be left out of a declaration's extent.
    while (
      this.#rules.bracketedAnnotations &&
      this.#tokens[from - 1]?.kind === Tok.CloseBracket &&
      this.#tokens[from - 1].partner < from - 1
    )
      from = this.#tokens[from - 1].partner;
    this.#within(from, name, () => {
      for (let token; (token = this.#peek());) {
        const isBracketed = token.kind === Tok.OpenBracket;
        if (isBracketed) found.push(...this.#inside(() => this.#items()).map(({ value }) => value));
        else this.#step();
        if (token.kind === Tok.Decorator && this.#peek()?.kind !== Tok.OpenBracket) found.push(this.#chain());
      }
    });
    return found.flatMap((each) =>
      each.is === 'call' ? each : 'token' in each ? { is: 'call', token: each.token, callee: each, items: [] } : [],
    );
  }

  /** The call whose name is this token, without its receiver. */
  callAt({ index }: Token): Expression {
    return this.#within(index, this.#tokens.length, () => {
      const callee = this.#primary();
      return this.#peek()?.kind === Tok.OpenParen ? this.#called(callee) : callee;
    });
  }

  #functionAt(token: Token, parameters: Parameter[], from: number, to: number): FunctionExpression {
    let body: Expression[] | undefined;
    return { is: 'function', token, parameters, range: [from, to], body: () => (body ??= this.statementsIn(from, to)) };
  }

  #parametersIn(from: number, to: number): Parameter[] {
    const groups: Token[][] = [[]];
    let angles = 0;
    for (let at = from; at < to; at = Math.max(at, this.#tokens[at].partner) + 1) {
      const token = this.#tokens[at];
      angles += Number(token.kind === Tok.Less) - Number(token.kind === Tok.Greater);
      if (token.kind === Tok.Comma && angles <= 0) groups.push([]);
      else groups.at(-1)!.push(token);
    }
    return groups.flatMap((group) => {
      const sign = group.findIndex(({ kind }) => kind === Tok.Assign);
      const names = group.slice(0, sign < 0 ? undefined : sign).filter(({ kind }) => kind === Tok.Name);
      const name = names.at(this.#rules.parameterNameLast ? -1 : 0)?.text ?? '';
      const isReceiver = name === 'self' || (name === '' && group.some(({ kind }) => kind === Tok.Self));
      const absent = sign < 0 ? undefined : this.#within(group[sign].index + 1, to, () => this.#expression());
      const text = group.map((token) => token.text).join(' ');
      const isRest = text.includes('...') || (this.#rules.starSpreads && group[0]?.text === '*' && group.length > 1);
      const fields = group[0]?.kind === Tok.OpenBrace ? this.#fieldsIn(group[0]) : undefined;
      return group.length === 0 || isReceiver
        ? []
        : { fields, name, text, absent, isRest, isOfNamed: /^\* ?\*/.test(text) };
    });
  }

  /** Those with no other name and no default. */
  #fieldsIn({ index, partner }: Token): string[] {
    const parts = this.splitAt([index + 1, partner], /^,$/).filter(([from, to]) => to - from === 1);
    return parts.map(([from]) => this.#tokens[from].text);
  }

  #statements(): Expression[] {
    const found: Expression[] = [];
    if (++this.#depth < MAX_NESTING)
      while (this.#peek()) {
        const at = this.#at;
        const statement = this.#modified(this.#statement());
        if (statement !== OTHER) found.push(statement);
        if (this.#at === at) this.#step();
      }
    this.#depth--;
    return found;
  }

  #statement(): Expression {
    const token = this.#peek()!;
    const before = this.#tokens[token.index - 1];
    const extent = this.#declarations.get(token.index);
    if (extent !== undefined) {
      this.#at = Math.max(extent.last, token.index) + 1;
      return { is: 'definition', extent };
    }
    if (token.kind === Tok.OpenBrace && before?.kind === Tok.Variable && this.#tokens[token.partner + 1]?.text === '=')
      return this.#unpacked();
    if (token.kind === Tok.OpenParen && before?.kind === Tok.Variable && this.#peek(2)?.kind === Tok.Comma)
      return this.#firstOfTuple();
    if (token.kind === Tok.OpenBrace) return { is: 'block', body: this.#inside(() => this.#statements()) };
    // Go's `var (` holds one declaration on each line.
    if (
      /^(?:var|const)$/.test(token.text) &&
      this.#peek(1)?.kind === Tok.OpenParen &&
      (this.#peek(2)?.indent ?? -1) >= 0
    ) {
      this.#at += 2;
      return OTHER;
    }
    if ((token.kind === Tok.For || token.text === this.#rules.listFirstLoop) && !this.#rules.commands)
      return this.#loop();
    const choice = this.#choice(token);
    if (choice !== undefined) return choice;
    if (token.kind === Tok.Return) return { is: 'return', value: this.#after(1) };
    if (token.text === 'export' && ['default', '='].includes(this.#peek(1)?.text ?? ''))
      return { is: 'export', value: this.#after(2) };
    if (wordsOf(this.#rules.includeWords).includes(token.text)) return { is: 'include', value: this.#after(1) };
    if (token.kind !== Tok.Name && isWord(token.kind) && !this.#startsValue(token)) return OTHER;
    const target = this.#expression();
    if (target.is !== 'name' && target.is !== 'member') return target;
    const declares = token.indent < 0 && before !== undefined && isWord(before.kind);
    // A type, or more names, may stand between the name and its value.
    const isTyped = this.#peek()?.kind === Tok.Colon || (declares && before.kind === Tok.Variable);
    if (isTyped || (this.#peek()?.kind === Tok.Comma && !declares)) {
      const sign = this.#within(this.#at, this.#end, () =>
        this.#seek(({ kind, line }) => line > token.line || [Tok.Assign, Tok.Declare, Tok.Semicolon].includes(kind)),
      );
      if (sign?.line === token.line && sign.kind !== Tok.Semicolon) this.#at = sign.index;
    }
    const sign = this.#peek()?.text;
    if (sign !== '=' && sign !== ':=' && sign !== '+=') return target;
    this.#at++;
    const given = this.#peek() && this.#peek(1)?.text === '=' ? this.#statement() : this.#expression();
    const value: Expression = sign === '+=' ? { is: 'operation', operator: '+', left: target, right: given } : given;
    return { is: 'assignment', target, value, declares: declares || sign === ':=' };
  }

  /** `const { prefix = '/v1' } = options`. */
  #unpacked(): Expression {
    const fields = this.#fieldsIn(this.#peek()!);
    const items = this.#inside(() => this.#items(true));
    const of = this.#after(1);
    if (of.is !== 'name' && of.is !== 'member') return of;
    const assignments = items.flatMap(({ label: token, value: right }): Item[] => {
      if (token === undefined || right.is !== 'text' || this.#tokens[token.index + 1].kind !== Tok.Assign) return [];
      const value: Expression = { is: 'operation', operator: '??', left: { is: 'member', token, of }, right };
      return [{ value: { is: 'assignment', target: { is: 'name', token }, value, declares: true } }];
    });
    return { is: 'list', items: [...assignments, { value: { is: 'unpacking', fields, of } }] };
  }

  /** `let (router, docs) = all.split()`. A router comes first, as it does before Go's error. */
  #firstOfTuple(): Expression {
    const target: Expression = { is: 'name', token: this.#peek(1)! };
    const sign = this.#seek(({ kind }) => kind === Tok.Assign || kind === Tok.Semicolon);
    const value = sign?.kind === Tok.Assign ? this.#after(1) : OTHER;
    return value.is === 'call' ? { is: 'assignment', target, value, declares: true } : value;
  }

  #choice(token: Token): Expression | undefined {
    const { text, indent } = token;
    if (this.#rules.indentedBodies) return text === 'if' && indent >= 0 ? this.#indentedIf(token) : undefined;
    if (this.#rules.commands) return /^(?:if|unless|case)$/.test(text) && indent >= 0 ? this.#endedIf() : undefined;
    return text === 'if' ? this.#ifElse() : text === 'switch' ? this.#switch() : undefined;
  }

  #either(condition: Range, then: Expression[], otherwise: Expression[] | undefined): Choice {
    const arms: Choice['arms'] = [{ labels: [condition], body: then }];
    if (otherwise !== undefined) arms.push({ labels: [], isDefault: true, body: otherwise });
    return { is: 'choice', head: this.statementsIn(...condition), arms };
  }

  /** Python's `if`, `elif` and `else`. */
  #indentedIf({ index, indent }: Token): Expression {
    const body = (): Expression[] => {
      const from = (this.#seek(({ kind }) => kind === Tok.Colon)?.index ?? this.#end) + 1;
      this.#seek((token) => token.indent >= 0 && token.indent <= indent);
      return this.statementsIn(from, this.#at);
    };
    const condition: Range = [index + 1, this.#seek(({ kind }) => kind === Tok.Colon)?.index ?? this.#end];
    const then = body();
    const next = this.#peek()?.indent === indent ? this.#peek() : undefined;
    if (next?.text === 'elif') return this.#either(condition, then, [this.#nested(() => this.#indentedIf(next))]);
    return this.#either(condition, then, next?.text === 'else' ? body() : undefined);
  }

  /** The rest of a line, and the lines that continue it. */
  #restOfLine(): Range {
    const from = ++this.#at;
    const goesOn = ({ index }: Token): boolean => /^(?:&&|\|\||and|or|,)$/.test(this.#tokens[index - 1].text);
    this.#seek((token) => /^(?:then|;)$/.test(token.text) || (token.indent >= 0 && !goesOn(token)));
    return [from, this.#at];
  }

  /** Ruby's `if`, `unless` and `case`, up to their `end`. */
  #endedIf(): Expression {
    const word = this.#peek()!;
    const body = (): Expression[] => {
      const from = this.#at;
      return this.statementsIn(from, this.#seekEnd(1, /^(?:elsif|else|when)$/));
    };
    const [condition, then] = [this.#restOfLine(), body()];
    if (this.#peek()?.text === 'elsif') return this.#either(condition, then, [this.#nested(() => this.#endedIf())]);
    const arms: Choice['arms'] = [];
    while (this.#peek()?.text === 'when') arms.push({ labels: this.splitAt(this.#restOfLine(), /^,$/), body: body() });
    const otherwise = this.#peek()?.text === 'else' ? (this.#at++, body()) : undefined;
    this.#at++;
    if (word.text === 'unless') return this.#either(condition, otherwise ?? [], then);
    if (word.text !== 'case') return this.#either(condition, then, otherwise);
    if (otherwise !== undefined) arms.push({ labels: [], isDefault: true, body: otherwise });
    return { is: 'choice', head: [], subject: condition[0] < condition[1] ? condition : undefined, arms };
  }

  #isModifier({ text, indent, index }: Token): boolean {
    if (!this.#rules.commands || indent >= 0 || (text !== 'if' && text !== 'unless')) return false;
    const isLabel = this.#tokens[index + 1]?.kind === Tok.Colon && this.#isAdjacent(this.#tokens[index + 1]);
    return !isLabel && ![Tok.Colon, Tok.Dot, Tok.Assign].includes(this.#tokens[index - 1]?.kind);
  }

  /** Ruby's `statement if condition`. */
  #modified(statement: Expression): Expression {
    const word = this.#peek();
    if (word === undefined || statement === OTHER || !this.#isModifier(word)) return statement;
    const condition = this.#restOfLine();
    return word.text === 'if'
      ? this.#either(condition, [statement], undefined)
      : this.#either(condition, [], [statement]);
  }

  /** The condition after `if` or `switch`, in round brackets or up to a brace. */
  #condition(): Range | undefined {
    const [word, open] = [this.#peek()!, this.#peek(1)];
    if (open === undefined || this.#rules.commands || this.#rules.indentedBodies) return undefined;
    if (!this.#hasBareConditions) return open.kind === Tok.OpenParen ? [open.index, open.partner + 1] : undefined;
    const brace = this.#within(word.index, this.#end, () => this.#seek(({ kind }) => kind === Tok.OpenBrace));
    return brace && [open.index, brace.index];
  }

  #branch(): Expression[] {
    if (this.#peek() === undefined) return [];
    const statement = this.#nested(() => this.#statement());
    if (this.#peek()?.kind === Tok.Semicolon) this.#at++;
    return [statement];
  }

  #ifElse(): Expression | undefined {
    const condition = this.#condition();
    if (condition === undefined || condition[1] < condition[0]) return undefined;
    this.#at = condition[1];
    const then = this.#branch();
    const next = this.#peek()?.text;
    if (next === 'elseif') return this.#either(condition, then, [this.#nested(() => this.#ifElse() ?? OTHER)]);
    return this.#either(condition, then, next === 'else' ? (this.#at++, this.#branch()) : undefined);
  }

  #switch(isValue = false): Expression | undefined {
    const condition = this.#condition();
    const open = condition && this.#tokens[condition[1]];
    if (open?.kind !== Tok.OpenBrace || open.partner <= open.index || open.index <= this.#at) return undefined;
    const arms: Choice['arms'] = [];
    for (const [from, to] of this.splitAt([open.index + 1, open.partner], /^(?:case|default)$/).slice(1)) {
      const end = this.splitAt([from, to], /^(?::|->)$/)[0][1];
      const isDefault = this.#tokens[from - 1].text === 'default';
      const labels = isDefault ? [] : this.splitAt([from, end], /^,$/);
      // An arm with no code of its own shares the next one's.
      const shared = arms.at(-1)?.body.length === 0 ? arms.pop() : undefined;
      const body = this.statementsIn(end + 1, to);
      arms.push({ labels: [...(shared?.labels ?? []), ...labels], isDefault: isDefault || shared?.isDefault, body });
    }
    this.#at = open.partner + 1;
    const subject = condition![0] < condition![1] ? condition : undefined;
    for (const arm of arms) arm.body = [{ is: 'block', body: arm.body }];
    return { is: 'choice', head: this.statementsIn(...condition!), subject, arms, isValue };
  }

  #startsValue({ kind, text }: Token): boolean {
    const isValue = [Tok.Self, Tok.SelfType, Tok.New, Tok.Require, Tok.Function, Tok.Lambda].includes(kind);
    return isValue || text === 'await' || text === 'async';
  }

  #after(count: number): Expression {
    this.#at += count;
    return this.#expression();
  }

  /** `for a in b:`, `for (const a of b) {`, `for _, a := range b {` and `foreach ($b as $a) {` */
  #loop(): Expression {
    const { indent } = this.#tokens[this.#at++];
    const namesBefore = (stop: (token: Token) => boolean): string[] => {
      const from = this.#at;
      this.#seek(stop);
      return this.#tokens
        .slice(from, this.#at)
        .flatMap(({ kind, text }) => (kind === Tok.Name && text !== 'as' ? text : []));
    };
    const header = (): { names: string[]; over: Expression } => {
      if (this.#rules.listFirstLoop) return { over: this.#expression(), names: namesBefore(() => false) };
      const names = namesBefore(({ kind, text }) => kind === Tok.OpenBrace || /^(?:in|of|range)$/.test(text));
      return { names, over: this.#peek()?.kind === Tok.OpenBrace ? OTHER : this.#after(1) };
    };
    const head = this.#peek()?.kind === Tok.OpenParen && !this.#rules.indentedBodies ? this.#inside(header) : header();
    if (this.#rules.indentedBodies) {
      const from = this.#at;
      this.#seek((token) => token.indent >= 0 && token.indent <= indent);
      return { is: 'loop', ...head, body: this.statementsIn(from, this.#at) };
    }
    if (this.#peek() === undefined) return OTHER;
    const body = this.#peek()!.kind === Tok.OpenBrace ? this.#inside(() => this.#statements()) : [this.#statement()];
    return { is: 'loop', ...head, body };
  }

  #expression(): Expression {
    const from = this.#at;
    let left = this.#chain();
    for (let sign; left !== OTHER && (sign = this.#peek()) && OPERATORS.has(sign.text);) {
      this.#at++;
      let right = sign.text === '+' || sign.text === '.' ? this.#chain() : this.#nested(() => this.#expression());
      // After another operator, what was read is only the end of the condition.
      const isWhole = sign.text === '?' && !OPERATORS.has(this.#tokens[from - 1]?.text);
      const isTested = sign.text === '&&' || (isWhole && this.#peek()?.kind === Tok.Colon);
      const when: Range | undefined = isTested ? [from, sign.index] : undefined;
      if (sign.text === '?' && this.#peek()?.kind === Tok.Colon) [left, right] = [right, this.#after(1)];
      left = { is: 'operation', operator: sign.text, left, right, when };
    }
    return this.#rules.indentedBodies && this.#peek()?.text === 'if' ? this.#orElse(left) : left;
  }

  /** Python's `a if condition else b`. With no `else`, the `if` is a statement's or a comprehension's. */
  #orElse(left: Expression): Expression {
    const { index, indent, outer } = this.#peek()!;
    const isEnd = (token: Token) => token.kind === Tok.Comma || (outer < 0 && token.indent >= 0);
    const word = this.#within(index + 1, this.#end, () => this.#seek((token) => token.text === 'else' || isEnd(token)));
    if (word?.text !== 'else' || (outer < 0 && (indent >= 0 || word.indent >= 0))) return left;
    this.#at = word.index + 1;
    const right = this.#nested(() => this.#expression());
    return { is: 'operation', operator: '?', left, right, when: [index + 1, word.index] };
  }

  #nested(read: () => Expression): Expression {
    const found = ++this.#depth < MAX_NESTING ? read() : OTHER;
    this.#depth--;
    return found;
  }

  #item(isBraced: boolean): Item {
    const [first, second] = [this.#peek()!, this.#peek(1)];
    const method = this.#declarations.get(first.index);
    if (method !== undefined && isBraced)
      return { key: textOf(method.definition.name), value: this.functionOf(method) ?? OTHER };
    const isLabel = second?.kind === Tok.Colon && (!this.#rules.commands || this.#isAdjacent(second));
    if (isWord(first.kind) && (isLabel || second?.kind === Tok.Assign))
      return { key: textOf(first.text), label: first, value: this.#after(2) };
    const value = this.#expression();
    if (this.#peek()?.text === '=>' || this.#peek()?.kind === Tok.Colon) return { key: value, value: this.#after(1) };
    if (first.text + second?.text === '**' || first.text === '**' || (first.text === '...' && isBraced))
      return { value, isSpread: true, isOfNamed: true };
    if (first.text === '...' || (this.#rules.starSpreads && first.text === '*')) return { value, isSpread: true };
    const each = this.#rules.indentedBodies && !isBraced ? this.#comprehension(value) : undefined;
    if (each !== undefined) return { value: each, isSpread: true };
    const isShorthand = isBraced && value.is === 'name' && !this.#rules.bracesList;
    return isShorthand ? { key: textOf(first.text), value } : { value };
  }

  /** Python's `[value for name in all]`. With a filter or a second loop, its items are not known. */
  #comprehension(value: Expression): Expression | undefined {
    const [word, name, sign] = [this.#peek(), this.#peek(1), this.#peek(2)];
    if (word?.kind !== Tok.For || sign?.text !== 'in' || this.#tokens[this.#end]?.kind !== Tok.CloseBracket)
      return undefined;
    const over = this.expressionIn(sign.index + 1, this.#end);
    return over === OTHER ? undefined : { is: 'loop', names: [name!.text], over, body: [value], isValue: true };
  }

  #items(isBraced = false): Item[] {
    const items: Item[] = [];
    for (; this.#peek(); this.#at++) {
      items.push(this.#item(isBraced));
      this.#seek(({ kind }) => kind === Tok.Comma);
    }
    return items;
  }

  #called(callee: Expression, items = this.#inside(() => this.#items())): CallExpression {
    return { is: 'call', token: 'token' in callee ? callee.token : this.#tokens[this.#at - 1], callee, items };
  }

  /** Steps over `<A, B>` where a call or a path follows it. */
  #skipTypeArguments(): boolean {
    let open = 0;
    const close = this.#within(this.#at, this.#end, () =>
      this.#seek(({ kind, text }) => {
        open += kind === Tok.Less ? 1 : /^>+$/.test(text) ? -text.length : 0;
        return open <= 0 || kind === Tok.Semicolon;
      }),
    );
    const next = close && this.#tokens[close.index + 1];
    if (open !== 0 || (next?.kind !== Tok.OpenParen && next?.kind !== Tok.Scope)) return false;
    this.#at = next.index;
    return true;
  }

  #chain(): Expression {
    let value = this.#nested(() => this.#primary());
    for (let token; value !== OTHER && (token = this.#peek());) {
      const [next, isNamed] = [this.#peek(1), value.is === 'name' || value.is === 'member'];
      if (isAccess(token.kind) && next !== undefined && isWord(next.kind)) {
        value = { is: 'member', token: next, of: value };
        this.#at += 2;
      } else if (
        token.kind === Tok.OpenParen &&
        this.#rules.typedLambdas &&
        this.#arrowAfter(token)?.index === token.partner + 1
      )
        return this.#primary();
      else if (token.kind === Tok.OpenParen && token.indent < 0) value = this.#called(value);
      else if (token.kind === Tok.Scope && next?.kind === Tok.Less) this.#at++;
      else if (token.kind === Tok.Less && isNamed && this.#isAdjacent(token) && this.#skipTypeArguments()) continue;
      else if (this.#isAdjacent(token) && (token.kind === Tok.Bang || token.kind === Tok.Question)) this.#at++;
      else if (token.kind === Tok.OpenBracket && this.#isAdjacent(token))
        value = { is: 'operation', operator: '[]', left: value, right: this.#inside(() => this.#expression()) };
      else if (this.#rules.commands && isNamed && this.#startsArgument(token))
        value = this.#called(value, this.#arguments());
      else if (this.#rules.commands && (token.text === 'do' || token.kind === Tok.OpenBrace) && 'token' in value) {
        const call: CallExpression = value.is === 'call' ? value : this.#called(value, []);
        value = { ...call, items: [...call.items, { value: this.#block() }] };
      } else if (token.kind === Tok.OpenBrace && isNamed && this.#isAdjacent(token))
        value = { is: 'list', type: this.#tokens[token.index - 1], items: this.#inside(() => this.#items()) };
      else break;
    }
    return value;
  }

  #startsArgument({ kind, indent, text, index }: Token): boolean {
    const isSymbol = kind === Tok.Colon && !this.#isAdjacent(this.#tokens[index]);
    const isLabel = isWord(kind) && this.#peek(1)?.kind === Tok.Colon && this.#isAdjacent(this.#peek(1)!);
    return (
      indent < 0 && (isSymbol || isLabel || kind === Tok.String || kind === Tok.Name || text === '[' || text === '->')
    );
  }

  /** Those of a call with no brackets. A `do` after them is that call's, and not the last argument's. */
  #arguments(): Item[] {
    const isEnd = (token: Token): boolean =>
      token.text === 'do' ||
      this.#isModifier(token) ||
      (token.indent >= 0 && !this.#goesOn(this.#tokens[token.index - 1]));
    const stop = this.#within(this.#at, this.#end, () => this.#seek(isEnd));
    const [from, to] = [this.#at, stop?.index ?? this.#end];
    this.#at = to;
    return this.#within(from, to, () => this.#items());
  }

  #goesOn({ kind, text }: Token): boolean {
    return kind === Tok.Comma || kind === Tok.Colon || text === '=>' || text === '+';
  }

  /** Goes to the `end` of a block that is `level` deep, or to a word that parts that block. */
  #seekEnd(level: number, parting?: RegExp): number {
    const isClosing = ({ kind, text, index, indent }: Token): boolean => {
      const before = this.#tokens[index - 1];
      if (before.kind === Tok.Dot || this.#tokens[index + 1]?.offset === this.#tokens[index].end) {
        if (before.kind === Tok.Dot || this.#tokens[index + 1].kind === Tok.Colon) return false;
      }
      if (text === 'do' || (OPENS_BLOCK.has(text) && (indent >= 0 || before.kind === Tok.Assign))) level++;
      return kind === Tok.End ? --level === 0 : level === 1 && Boolean(parting?.test(text));
    };
    return this.#seek(isClosing)?.index ?? this.#end;
  }

  #block(): Expression {
    const open = this.#peek()!;
    const to = open.kind === Tok.OpenBrace ? open.partner : this.#seekEnd(0);
    this.#at = open.index + 1;
    const parameters = this.#peek()?.kind === Tok.Pipe ? this.#piped() : [];
    const from = this.#at;
    this.#at = Math.max(to, open.index) + 1;
    return this.#functionAt(open, parameters, from, to);
  }

  #piped(): Parameter[] {
    const from = ++this.#at;
    this.#seek(({ kind }) => kind === Tok.Pipe);
    return this.#parametersIn(from, Math.min(this.#at++, this.#end));
  }

  /** Django's `static(prefix)` is a call, and C#'s `static (a) => b` is not. */
  #callsStatic(): boolean {
    const open = this.#peek(1)!;
    if (this.#peek()!.text !== 'static' || open.kind !== Tok.OpenParen) return false;
    const after = this.#peek(open.partner - open.index + 2);
    return after === undefined || !isArrow(after);
  }

  #closure(token: Token, parameters: Parameter[]): Expression {
    while (this.#peek() && (PREFIXES.has(this.#peek()!.text) || isArrow(this.#peek()!))) {
      if (!isArrow(this.#peek()!) && this.#peek(1)?.kind !== Tok.OpenBrace && this.#peek(1)?.text !== 'move') break;
      this.#at++;
    }
    const [from, open] = [this.#at, this.#peek()];
    if (open?.kind === Tok.OpenBrace) {
      this.#step();
      return this.#functionAt(token, parameters, from + 1, open.partner);
    }
    this.#expression();
    return this.#functionAt(token, parameters, from, this.#at);
  }

  /** The arrow of a function whose parameters stand in this bracket. A result's type may come between. */
  #arrowAfter({ partner }: Token): Token | undefined {
    const next = this.#tokens[partner + 1];
    if (next?.kind !== Tok.Colon) return next?.kind === Tok.Arrow ? next : undefined;
    const stop = this.#within(partner + 1, this.#end, () =>
      this.#seek(({ kind, line }) => kind === Tok.Arrow || line > next.line),
    );
    return stop?.kind === Tok.Arrow ? stop : undefined;
  }

  #primary(): Expression {
    // Rust's `async move { … }` is code that is run later.
    const block = this.#peek(this.#peek(1)?.text === 'move' ? 2 : 1);
    if (this.#peek()?.text === 'async' && block?.kind === Tok.OpenBrace) return this.#closure(this.#peek()!, []);
    while (this.#peek(1) && PREFIXES.has(this.#peek()!.text) && !followsName(this.#peek(1)!) && !this.#callsStatic())
      this.#at++;
    const [token, next] = [this.#peek(), this.#peek(1)];
    if (token === undefined) return OTHER;
    const chosen = token.text === 'switch' ? this.#switch(true) : undefined;
    if (chosen !== undefined) return chosen;
    const either = token.text === 'if' ? this.#ifElse() : undefined;
    if (either?.is === 'choice') return { ...either, isValue: true };
    switch (token.kind) {
      case Tok.String:
        return this.#string();
      case Tok.Number:
        this.#at++;
        return textOf(token.text);
      case Tok.Colon:
        if (!this.#rules.commands || next === undefined) return OTHER;
        this.#at++;
        return next.kind === Tok.String ? this.#string() : textOf(this.#tokens[this.#at++].text);
      case Tok.OpenBrace:
        return { is: 'list', items: this.#inside(() => this.#items(true)) };
      case Tok.OpenBracket: {
        const items = this.#inside(() => this.#items());
        // `[]string{"a"}` and `new[] { "a" }`
        // `[Authorize] async (id) => …`
        if (this.#rules.bracketedAnnotations && /^(?:async|\(|\[)$/.test(this.#peek()?.text ?? ''))
          return this.#primary();
        const isType = items.length === 0 && this.#peek()?.indent === -1 && /^[\w{*]/.test(this.#peek()!.text);
        return isType ? this.#primary() : { is: 'list', items };
      }
      case Tok.OpenParen: {
        const arrow = this.#arrowAfter(token);
        if (arrow !== undefined) {
          this.#at = arrow.index;
          return this.#closure(token, this.#parametersIn(token.index + 1, token.partner));
        }
        const items = this.#inside(() => this.#items());
        const isTuple = this.#tokens[this.#at - 2]?.kind === Tok.Comma && this.#rules.commaMakesTuple;
        return items.length === 1 && !isTuple ? items[0].value : { is: 'list', items };
      }
      case Tok.Pipe: {
        // In a type such as `A | undefined`, it starts no closure.
        const isEnd = ({ kind }: Token) => [Tok.Pipe, Tok.Semicolon, Tok.Assign, Tok.Dot].includes(kind);
        const end = this.#within(this.#at + 1, this.#end, () => this.#seek(isEnd));
        return end?.kind === Tok.Pipe ? this.#closure(token, this.#piped()) : OTHER;
      }
      case Tok.Or:
        this.#at++;
        return this.#closure(token, []);
      case Tok.Lambda: {
        const from = ++this.#at;
        this.#seek(({ kind }) => kind === Tok.Colon);
        return this.#closure(token, this.#parametersIn(from, Math.min(this.#at++, this.#end)));
      }
      case Tok.Function: {
        const open = this.#seek(({ kind }) => kind === Tok.OpenParen);
        if (open === undefined) return OTHER;
        this.#seek(({ kind, text }) => kind === Tok.OpenBrace || text === '=>');
        return this.#closure(token, this.#parametersIn(open.index + 1, open.partner));
      }
      default:
        if (!isWord(token.kind) || (isModifier(token.kind) && next?.kind !== Tok.Scope)) return OTHER;
        this.#at++;
        if (next?.kind === Tok.Arrow) return this.#closure(token, [{ name: token.text, text: token.text }]);
        return { is: 'name', token };
    }
  }

  /** The code in a string's holes follows it as tokens. Strings that follow each other are one. */
  #string(): Expression {
    const token = this.#tokens[this.#at++];
    const holes: Expression[] = [];
    const bytes = Buffer.from(token.text);
    let [marked, done] = ['', 0];
    for (let hole = this.#peek(); hole?.kind === Tok.OpenHole && hole.offset < token.end; hole = this.#peek()) {
      const last = this.#tokens[hole.partner - 1];
      const [open, close] = [hole.text === '{', this.#tokens[hole.partner].text === '}'];
      const from = (open || hole.text === '$' ? hole.offset : hole.end) - token.offset;
      marked += `${bytes.toString('utf8', done, from).replace(open ? /[$#]$/ : /$/, '')}\0`;
      done = (open && close ? this.#tokens[hole.partner].end : last.end) - token.offset;
      holes.push(this.#inside(() => this.#expression()));
    }
    marked += bytes.toString('utf8', done);
    const quoted = QUOTED.exec(marked);
    if (quoted === null) {
      const words = /^%[wiWI].([^]*).$/.exec(marked)?.[1];
      if (words !== undefined)
        return { is: 'list', items: (words.match(/\S+/g) ?? []).map((word) => ({ value: textOf(word) })) };
      const pattern = /^(?:\/|%r.)([^]*)\W[a-z]*$/.exec(marked);
      return pattern === null || holes.length > 0 ? OTHER : { is: 'pattern', source: pattern[1] };
    }
    const [, letters, , , written] = quoted;
    let text = /[r@]/i.test(letters) ? written : written.replace(/\\([\\'"$`])/g, '$1');
    if (/[f$]/i.test(letters)) text = text.replace(/([{}])\1/g, '$1');
    // What was struck out as a secret is not known.
    text = text.replace(/\*{4,}/g, HOLE);
    const parts = text.split('\0').flatMap((part, index) => (index === 0 ? [part] : [holes[index - 1], part]));
    const isContinued = this.#rules.joinsAdjacentTexts && this.#peek()?.kind === Tok.String && token.outer >= 0;
    return { is: 'text', parts: isContinued ? [...parts, this.#string()] : parts };
  }
}
