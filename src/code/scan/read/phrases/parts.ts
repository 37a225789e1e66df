// What the parts of the last match hold: names, evidence and parameters.
import type { Part } from '../../../languages/phrase.ts';
import { closureParameter } from '../../evidence/context.ts';
import { item } from '../../evidence/nodes.ts';
import { typeIn } from '../../evidence/types.ts';
import { valueIn } from '../../evidence/values.ts';
import { moduleNamed } from '../../evidence/words.ts';
import { Role } from '../../format.ts';
import { rules } from '../../lex/dialect.ts';
import { isAccess, isGlued, isOpener, kind, outer, partner, source, start, Tok } from '../../lex/tokens.ts';
import type { Draft, Evidence } from '../drafts.ts';
import { declareLocal, Local, locals } from '../locals.ts';
import { Note, note, role, setRole, UNDECIDED } from '../notes.ts';
import { declareParameters } from '../parameters.ts';
import { after, find, MAX_LOOKAHEAD, mayLookFurther, pathEnd, stringText } from '../shapes.ts';
import { type CompiledPhrase, stepStarts } from './match.ts';
import { hasSigil, isSmall } from './step.ts';

const NAME_PARTS: Part[] = ['NAME', 'WORD', 'PATH', 'QUOTED', 'SPELLED'];
const PARAMETER_PARTS: Part[] = ['PARAMETER', 'VARIABLES', 'BOUND', 'PATTERNS'];
const MAX_PATTERN_DEPTH = 16;

export type Range = [from: number, to: number];

export function rangeOf(phrase: CompiledPhrase, part: Part): Range | undefined {
  const index = phrase.parts[part];
  return index === undefined ? undefined : [stepStarts[index], stepStarts[index + 1]];
}

export function nameRange(phrase: CompiledPhrase): Range | undefined {
  const part = NAME_PARTS.find((each) => phrase.parts[each] !== undefined);
  return part && rangeOf(phrase, part);
}

/** The tokens of the names that the phrase is about. */
export function namesOf(phrase: CompiledPhrase): number[] {
  const single = nameRange(phrase);
  return single === undefined ? listedNames(phrase) : [single[1] - 1];
}

export function listedNames(phrase: CompiledPhrase): number[] {
  const [from, to] = rangeOf(phrase, 'NAMES') ?? rangeOf(phrase, 'REST') ?? [0, 0];
  const tokens = [];
  for (let token = from; token < to && mayLookFurther(); token++) {
    if (kind[token] === Tok.Name && role[token] === UNDECIDED) tokens.push(token);
  }
  return tokens;
}

export function evidenceOf(phrase: CompiledPhrase): Evidence | undefined {
  const type = rangeOf(phrase, 'TYPE');
  if (type !== undefined && type[0] < type[1]) return () => typeIn(...type);
  const value = rangeOf(phrase, 'VALUE') ?? rangeOf(phrase, 'TARGET');
  if (value !== undefined) return () => valueIn(...value);
  const module = rangeOf(phrase, 'MODULE');
  return module && (() => moduleNamed(modulePath(...module)));
}

export function textOf(from: number, to: number): string {
  return source.toString('utf8', start[from], Math.min(start[to], start[from] + MAX_LOOKAHEAD)).split(/\s/, 1)[0];
}

function modulePath(from: number, to: number): string {
  const path = kind[from] === Tok.String ? stringText(from) : textOf(from, to);
  return rules.dottedModules ? path.replaceAll('.', '/') : path;
}

function startsTypeOrDefault(token: number, depth: number): boolean {
  const tok: Tok = kind[token];
  // In a record's pattern, a variable follows the sign.
  if (tok === Tok.Assign) return depth === 0;
  return (tok === Tok.Colon || tok === Tok.Question) && !isGlued(token + 1);
}

/** Declares the variables of patterns, but not their constructors, keys, types or defaults. */
function declareBound(from: number, to: number, visibleTo: number, depth: number): void {
  for (let token = from; token < to && depth < MAX_PATTERN_DEPTH; token = after(token)) {
    const tok: Tok = kind[token];
    const isKey = depth > 0 && kind[token + 1] === Tok.Colon && isGlued(token + 1) && !isGlued(token + 2);
    if (isOpener(tok)) {
      declareBound(token + 1, partner[token], visibleTo, depth + 1);
    } else if (isKey && tok === Tok.Name) {
      setRole(token++, Role.Key);
    } else if (tok === Tok.Name && role[token] === UNDECIDED) {
      const isVariable = rules.capitalsAreTypes ? isSmall(token) || hasSigil(token) : true;
      if (isVariable && !isAccess(kind[token - 1])) declareLocal(token, token, visibleTo, undefined);
      else note[token] |= Note.Mentioned;
    } else if (token > from && startsTypeOrDefault(token, depth)) {
      token = find(Tok.Comma, token, to);
    }
  }
}

/** `for (item in items)`, `{ item: Type -> ... }` and `{ item -> ... }` */
function giveContext(local: Local, place: number): void {
  const { token } = local;
  const [open, next] = [outer[token], kind[token + 1]];
  if (next === Tok.Colon) local.evidence = () => typeIn(token + 2, pathEnd(token + 2) + 1);
  else if (kind[open] === Tok.OpenBrace) local.evidence = () => closureParameter(open, place);
  else if (next === Tok.In) local.evidence = () => item(valueIn(token + 2, partner[open]));
}

export function declareParametersOf(phrase: CompiledPhrase, visibleTo: number, fieldsOf?: Draft): void {
  const [open, next] = rangeOf(phrase, 'PARAMETERS') ?? [0, 0];
  const [from, to] = [open + 1, next - 1];
  if (rules.typeAfterColon && from < to) declareParameters({ from, to, visibleTo, untyped: undefined, fieldsOf });
  else declareBound(from, to, visibleTo, 0);
  const before = locals.length;
  for (const part of PARAMETER_PARTS) declareBound(...(rangeOf(phrase, part) ?? [0, 0]), visibleTo, 0);
  if (rules.trailingClosures) locals.slice(before).forEach(giveContext);
}

export function mention(tokens: number[]): void {
  for (const token of tokens) note[token] |= Note.Mentioned;
}
