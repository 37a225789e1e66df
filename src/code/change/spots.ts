// Each token that spells a name, and what it means. Tokens settle a few forms that the index's facts leave open.
import type { Resolver, Resolution } from '../resolve/resolver.ts';
import { isFilesOwn } from '../resolve/visibility.ts';
import type { Value } from '../resolve/values.ts';
import type { Definition, Occurrence } from '../scan/facts.ts';
import { ANY_ARITY, hasReceiver, isCall, isType, Kind, Op, Role } from '../scan/format.ts';
import type { Inspection, Token } from '../scan/inspect.ts';
import { wordsOf } from '../languages/language.ts';
import { isAccess, Tok } from '../scan/lex/tokens.ts';

export interface Spot {
  inspection: Inspection;
  use: Occurrence;
  token: Token;
}

const NOTHING: Resolution = { candidates: [], targets: [], isOpen: false };

/** The last name in `case a, b:` looks like a key. */
function isInCaseList({ tokens }: Inspection, { index, outer }: Token): boolean {
  let at = index - 1;
  while (at > outer && tokens[at].text !== 'case' && tokens[at].kind !== Tok.Colon && tokens[at].kind !== Tok.Semicolon)
    at = Math.min(at, tokens[at].partner) - 1;
  return at > outer && tokens[at].text === 'case';
}

export function spotsOf(inspection: Inspection | undefined, name: string): Spot[] {
  if (inspection === undefined) return [];
  return inspection.placesOf(name).map(({ use, token }) => {
    // `const { name } = require(...)` is an import, though it is written as a variable.
    const isImport = use.role === Role.Definition && use.file.definition(use.scope)?.kind === Kind.Import;
    const isValue = use.role === Role.Key && isInCaseList(inspection, token);
    return {
      inspection,
      token,
      use: { ...use, role: isImport ? Role.Import : isValue ? Role.Use : use.role },
    };
  });
}

/** The kind of the token that stands `distance` tokens from a spot. */
export const kindNear = ({ inspection, token }: Spot, distance: number): Tok =>
  inspection.tokens[token.index + distance]?.kind ?? Tok.None;

function bindingOf(value: Value): Resolution {
  if (value.is !== 'either')
    return { candidates: [], targets: value.is === 'symbols' ? value.definitions : [], isOpen: value.is === 'unknown' };
  const options = value.items.map(bindingOf);
  return {
    candidates: [],
    targets: options.flatMap((each) => each.targets),
    isOpen: options.some((each) => each.isOpen),
  };
}

/** A word in an import that brings in nothing itself: a part of a path, or a name of this file that is exported. */
function bindImportWord(resolver: Resolver, spot: Spot): Resolution {
  const { inspection, use, token } = spot;
  const { facts, tokens, extents } = inspection;
  if (!isAccess(kindNear(spot, 1))) {
    const isExported = tokens[token.outer]?.kind === Tok.OpenBrace;
    return isExported ? resolver.resolve({ ...use, role: Role.Use }) : NOTHING;
  }
  const imported = extents.find((each) => each.definition.kind === Kind.Import && each.name > token.index)?.definition;
  for (let node = imported?.typeNode ?? 0; node !== 0; node = facts.operand(node, 1)) {
    const isMember = facts.op(node) === Op.Member;
    if (facts.operand(node, isMember ? 2 : 1) === use.nameRef)
      return bindingOf(resolver.evaluate(facts, node, imported!.parent));
    if (!isMember) break;
  }
  return NOTHING;
}

/** The type whose literal or call a key stands in: `Point { x: 1 }`, `Point(x=1)`. */
export function typeAround(resolver: Resolver, { inspection, token }: Spot): Value | undefined {
  const maker = inspection.tokens[token.outer - 1];
  if (maker === undefined || maker.line !== inspection.tokens[token.outer].line) return undefined;
  let before = maker.index - 1;
  while (inspection.tokens[before]?.kind === Tok.Dot) before -= 2;
  // `map[K]T{...}` and `[]*T{...}` hold values of that type.
  const lead = inspection.tokens[before]?.kind;
  if (inspection.facts.language.typePlace === 'after' && (lead === Tok.CloseBracket || lead === Tok.Star))
    return undefined;
  if (maker.kind === Tok.SelfType) return resolver.selfOf(scopeAt(inspection, token));
  const use = maker.kind === Tok.Name && inspection.placesOf(maker.text).find((each) => each.token === maker)?.use;
  if (!use) return undefined;
  const definitions = resolver.resolve(use).targets.filter((each) => isType(each.kind));
  return definitions.length > 0
    ? resolver.operations.instanceOf({ is: 'symbols', definitions }, [], inspection.facts)
    : undefined;
}

const scopeAt = ({ extents }: Inspection, { index }: Token): Definition | undefined =>
  extents.findLast(({ first, last }) => first <= index && index <= last)?.definition;

/** In `name::Item`, a module that is named like a variable in sight is taken for that variable. */
function isPathOnLocal(spot: Spot): boolean {
  const { inspection, token, use } = spot;
  if (kindNear(spot, -1) !== Tok.Scope || use.file.language.conventions?.rootModule === undefined) return false;
  const start = inspection.tokens[token.index - 2];
  return (
    /^[a-z]/.test(start?.name ?? '') &&
    inspection.placesOf(start.name).some((each) => each.token === start && each.use.role === Role.Local)
  );
}

export function bindSpot(resolver: Resolver, spot: Spot): Resolution {
  const { use } = spot;
  if (use.role === Role.Import && use.scope === 0) return bindImportWord(resolver, spot);
  if (use.role === Role.Key) return bindKey(resolver, spot);
  if (isPathOnLocal(spot)) return { candidates: [], targets: [], isOpen: true };
  const binding = resolver.resolve(use);
  // Where fields and methods have names of their own, only a call or `::` means a method.
  const mayMeanMethod =
    !use.file.language.anonymousClasses ||
    isCall(use.role) ||
    use.role === Role.Import ||
    kindNear(spot, -1) === Tok.Scope;
  if (mayMeanMethod) return binding;
  return { ...binding, targets: binding.targets.filter((each) => each.kind !== Kind.Method) };
}

function bindKey(resolver: Resolver, spot: Spot): Resolution {
  const { use, token, inspection } = spot;
  const renamed = inspection.extents.find(
    ({ name, definition }) => name === token.index + 2 && definition.kind === Kind.Import,
  );
  if (renamed !== undefined) return bindingOf(resolver.declared(renamed.definition));
  const made = typeAround(resolver, spot);
  // Where a literal makes no struct, its keys may be values.
  const makesStruct = made?.is === 'instance' && made.type.kind === Kind.Struct;
  const asValue =
    use.file.language.typePlace === 'after' && !makesStruct ? resolver.resolve({ ...use, role: Role.Use }) : NOTHING;
  const values = asValue.targets.filter(({ kind }) => kind === Kind.Variable || kind === Kind.Constant);
  if (values.length > 0) return { candidates: [], targets: values, isOpen: false };
  if (made === undefined) return resolver.resolve(use);
  // A type with a constructor of its own takes that one's parameters, whatever its fields are called.
  const constructors = wordsOf(use.file.language.conventions?.constructors);
  if (constructors.some((name) => resolver.members.of(made, name, use.file, ANY_ARITY).is === 'symbols'))
    return NOTHING;
  const { targets, isOpen } = bindingOf(resolver.members.of(made, token.name, use.file, use.argumentCount));
  return { candidates: [], targets: targets.filter((each) => each.kind === Kind.Field), isOpen };
}

/** Whether the form of a use lets it mean a definition at all: `a.b` is no free function of C, and `b` no method of Go. */
export function mayReach(spot: Spot, definition: Definition): boolean {
  const { role, file, receiver } = spot.use;
  const { language } = file;
  if (definition.owner !== undefined) {
    const isNamedBare =
      language.implicitSelf || file.path === definition.file.path || definition.kind === Kind.Constant;
    return (
      hasReceiver(role) || role === Role.Key || role === Role.Import || isType(definition.kind) || Boolean(isNamedBare)
    );
  }
  if (role === Role.Key) return false;
  if (kindNear(spot, -1) !== Tok.Dot || language.assignedMembers || role === Role.Import) return true;
  // Before a dot, only a package or a namespace can hold it.
  const hasScopeSign = language.directives || language.conventions?.rootModule !== undefined;
  return !hasScopeSign && [Op.Name, Op.Member, Op.Module].includes(file.op(receiver));
}

/** Whether code in another file cannot name it. */
export const isFileLocal = (definition: Definition): boolean =>
  definition.owner === undefined && isFilesOwn(definition);
