// Which of a name's functions a call means: by the number of its arguments, then by their types.
import { wordsOf } from '../languages/language.ts';
import { definitionsNamed, isSame } from '../lookup.ts';
import type { Definition, FileFacts } from '../scan/facts.ts';
import { ANY_ARITY, Flag, isCallable, Kind, Literal } from '../scan/format.ts';
import type { Arguments } from './calls.ts';
import { acceptsCount, isListed, isWrapper } from './conventions.ts';
import type { Resolver } from './resolver.ts';
import { type Foreign, foreignValue, type Instance, type Symbols, UNKNOWN, UNTYPED, type Value } from './values.ts';

/** How well an argument suits a parameter. A better fit is a larger number. */
const enum Fit {
  Never,
  /** Only through a conversion that the project may define. */
  Unlikely,
  Unknown,
  /** The parameter takes anything. */
  Anything,
  Converted,
  Subtype,
  Exact,
}

const FAMILIES = ['textTypes', 'integerTypes', 'fractionTypes', 'booleanTypes'] as const;
type Family = (typeof FAMILIES)[number];

const LITERAL_FAMILIES: Partial<Record<Literal, Family>> = {
  [Literal.String]: 'textTypes',
  [Literal.Character]: 'integerTypes',
  [Literal.Integer]: 'integerTypes',
  [Literal.Fraction]: 'fractionTypes',
  [Literal.Boolean]: 'booleanTypes',
};

/** A literal, as a value of the type that its language gives it. */
export function literalValue(literal: Literal, { language }: FileFacts): Value {
  const family = LITERAL_FAMILIES[literal];
  const name = literal === Literal.Character ? 'char' : wordsOf(family && language.conventions?.[family])[0];
  return { ...foreignValue(name ?? ''), literal };
}

const familyOf = ({ name }: Foreign, { language }: FileFacts): Family | undefined =>
  FAMILIES.find((family) => isListed(language, family, name));

function fitOfForeign(resolver: Resolver, argument: Foreign, parameter: Foreign, file: FileFacts): Fit {
  const [given, wanted] = [familyOf(argument, file), familyOf(parameter, file)];
  if (argument.name === parameter.name && (argument.name !== '' || argument.typeArguments.length > 0)) {
    const fits = parameter.typeArguments.map((each, index) =>
      fitOf(resolver, argument.typeArguments[index], each, file),
    );
    return fits.some((fit) => fit <= Fit.Unlikely) ? Fit.Unlikely : Fit.Exact;
  }
  if (given !== undefined && wanted !== undefined)
    return given === wanted || (given === 'integerTypes' && wanted === 'fractionTypes') ? Fit.Converted : Fit.Unlikely;
  if (argument.name === '' && argument.typeArguments.length === 0) return Fit.Unknown;
  if (parameter.name === 'object') return Fit.Anything;
  if (given !== undefined || wanted !== undefined) return Fit.Unlikely;
  if (argument.typeArguments.length === 0 || parameter.typeArguments.length === 0) return Fit.Unknown;
  // A collection of one kind may be one of another.
  const item = fitOf(resolver, resolver.operations.itemOf(argument, file), parameter.typeArguments[0], file);
  return item <= Fit.Unlikely ? Fit.Unlikely : item === Fit.Unknown ? item : Fit.Converted;
}

function fitOfInstance(resolver: Resolver, argument: Instance, parameter: Value, file: FileFacts): Fit {
  const { types } = resolver;
  if (parameter.is === 'instance') {
    if (types.isPartOf(argument.type, parameter.type)) return Fit.Exact;
    return types.viewAs(argument, parameter.type) === undefined ? Fit.Unlikely : Fit.Subtype;
  }
  if (parameter.is !== 'foreign') return Fit.Unknown;
  if (isWrapper(parameter, file))
    return Math.min(fitOf(resolver, argument, parameter.typeArguments[0] ?? UNKNOWN, file), Fit.Converted);
  if (familyOf(parameter, file) !== undefined) return Fit.Unlikely;
  const bases = types.foreignAncestorsOf(argument);
  if (bases.some((each) => each.name === parameter.name)) return Fit.Subtype;
  return parameter.name === 'object' ? Fit.Anything : bases.length > 0 ? Fit.Unknown : Fit.Unlikely;
}

function fitOf(resolver: Resolver, written: Value | undefined, parameter: Value, file: FileFacts): Fit {
  const argument = resolver.operations.read(written ?? UNKNOWN, file);
  if (argument.is === 'unknown' || argument.is === 'parameter') return Fit.Unknown;
  if (argument.is === 'either')
    return Math.max(...argument.items.map((item) => fitOf(resolver, item, parameter, file)));
  if (parameter === UNTYPED) return Fit.Anything;
  if (parameter.is === 'parameter')
    return fitOf(resolver, argument, parameter.bound, file) === Fit.Unlikely ? Fit.Unlikely : Fit.Anything;
  if (argument.is === 'instance') return fitOfInstance(resolver, argument, parameter, file);
  if (argument.is === 'function') {
    if (parameter.is === 'foreign' && familyOf(parameter, file) !== undefined) return Fit.Never;
    return resolver.calls.asFunction(parameter, file) === undefined ? Fit.Unknown : Fit.Subtype;
  }
  if (argument.is !== 'foreign' || !argument.isValue) return Fit.Unknown;
  if (argument.literal === Literal.Null) {
    const family = parameter.is === 'foreign' ? familyOf(parameter, file) : undefined;
    return family === undefined || family === 'textTypes' || !file.language.indexedPointers
      ? Fit.Unknown
      : Fit.Unlikely;
  }
  if (parameter.is === 'foreign') return fitOfForeign(resolver, argument, parameter, file);
  if (parameter.is !== 'instance') return Fit.Unknown;
  if (isWrapper(argument, file)) return fitOf(resolver, argument.typeArguments[0], parameter, file);
  return argument.name === '' && argument.typeArguments.length === 0 ? Fit.Unknown : Fit.Unlikely;
}

/** Whether a value can be handed to a parameter: `undefined` if that cannot be told. */
export function suits(resolver: Resolver, argument: Value, parameter: Value, file: FileFacts): boolean | undefined {
  const fit = fitOf(resolver, argument, parameter, file);
  return fit === Fit.Unknown ? undefined : fit > Fit.Unknown;
}

function typeText(type: Value): string {
  if (type.is === 'parameter' || type.is === 'unknown') return '?';
  if (type.is === 'instance') return `${type.type.name}<${type.typeArguments.map(typeText)}>`;
  return type.is === 'foreign' ? `${type.name}<${type.typeArguments.map(typeText)}>` : type.is;
}

/** A text that is equal for a function and its prototypes, and differs between overloads. */
export function signatureOf(resolver: Resolver, callable: Definition): string {
  return `${resolver.parametersOf(callable).map(typeText)} ${callable.has(Flag.Const)}`;
}

/** Whether one method can override another. A parameter of a type that is open suits any. */
export function haveSameParameters(resolver: Resolver, a: Definition, b: Definition): boolean {
  const [first, second] = [a, b].map((each) => resolver.parametersOf(each).map(typeText));
  const isSameType = (text: string, index: number): boolean =>
    text === second[index] || `${text}${second[index]}`.includes('?');
  return first.length === second.length && first.every(isSameType);
}

/** One function: its body and its prototypes, of which any may give default arguments. */
interface Overload {
  definitions: Definition[];
  parameters: Value[];
  isConst: boolean;
  isVariadic: boolean;
}

function overloadsAmong(resolver: Resolver, { definitions, extended }: Symbols): Overload[] {
  const bySignature = new Map<string, Overload>();
  for (const each of definitions) {
    const key = signatureOf(resolver, each);
    const parameters = resolver.parametersOf(each).slice(extended === undefined ? 0 : 1);
    if (!bySignature.has(key))
      bySignature.set(key, {
        definitions: [],
        parameters,
        isConst: each.has(Flag.Const),
        isVariadic: each.arity.max === Infinity,
      });
    bySignature.get(key)!.definitions.push(each);
  }
  return [...bySignature.values()];
}

const narrowed = <T>(all: T[], isKept: (each: T) => boolean): T[] => (all.some(isKept) ? all.filter(isKept) : all);

/** The overloads that no other beats. One beats another if it suits some argument better and none worse. */
function bestOf(resolver: Resolver, overloads: Overload[], given: Arguments, file: FileFacts): Overload[] {
  const positions = Array.from({ length: Math.min(given.count, 16) }, (_, position) => position);
  const parameterAt = ({ parameters, isVariadic }: Overload, position: number): Value =>
    isVariadic && position >= parameters.length - 1 ? UNKNOWN : (parameters[position] ?? UNKNOWN);
  const fits = new Map(
    overloads.map((each) => [each, positions.map((at) => fitOf(resolver, given.at(at), parameterAt(each, at), file))]),
  );
  const possible = narrowed(overloads, (each) => fits.get(each)!.every((fit) => fit > Fit.Unlikely));
  function beats(a: Overload, b: Overload): boolean {
    let isBetter = false;
    for (const at of positions) {
      const [ours, theirs] = [parameterAt(a, at), parameterAt(b, at)];
      const [fit, other] = [fits.get(a)![at], fits.get(b)![at]];
      if (typeText(ours) === typeText(theirs)) continue;
      const isNarrower = fit === other && fit === Fit.Subtype && fitOf(resolver, ours, theirs, file) === Fit.Subtype;
      if (fit < other || (fit === Fit.Unknown && other === Fit.Unknown && !b.isVariadic)) return false;
      isBetter ||= isNarrower || (fit > other && (other !== Fit.Unknown || fit === Fit.Exact));
    }
    // Between equals, the one that needs no defaults and no list of further arguments.
    const isPlain = ({ parameters, isVariadic }: Overload): boolean => !isVariadic && parameters.length === given.count;
    return isBetter || (isPlain(a) && !isPlain(b) && fits.get(a)!.every((fit, at) => fit >= fits.get(b)![at]));
  }
  return narrowed(possible, (each) => !possible.some((other) => other !== each && beats(other, each)));
}

/** The definitions that a call with these arguments means. A macro may stand for anything. */
export function chooseOverloads(resolver: Resolver, callee: Symbols, given: Arguments, file: FileFacts): Symbols {
  if (callee.definitions.length === 1) return callee;
  const count = given.count === ANY_ARITY || callee.extended === undefined ? given.count : given.count + 1;
  const takes = (each: Definition): boolean =>
    isCallable(each.kind) ? each.kind === Kind.Macro || acceptsCount(each, count) : each.kind !== Kind.Field;
  const isFunction = (each: Definition): boolean => each.kind <= Kind.Method && Boolean(each.file.language.overloads);
  if (!file.language.overloads || !callee.definitions.every(isFunction))
    return { ...callee, definitions: narrowed(callee.definitions, takes) };

  let left = narrowed(overloadsAmong(resolver, callee), (each) => each.definitions.some(takes));
  if (left.length > 1 && given.count !== ANY_ARITY) left = bestOf(resolver, left, given, file);
  if (left.length > 1 && callee.receiver !== undefined) {
    const isConst = Boolean(callee.receiver.isConst);
    const hasTwin = (each: Overload): boolean =>
      left.some(
        (other) =>
          other.isConst !== each.isConst && `${other.parameters.map(typeText)}` === `${each.parameters.map(typeText)}`,
      );
    left = left.filter((each) => each.isConst === isConst || !hasTwin(each));
  }
  return { ...callee, definitions: left.flatMap((each) => each.definitions), isAmbiguous: left.length > 1 };
}

/** Functions with the other declarations of each: prototypes, the signatures of one body, a getter's setter. */
export function withPrototypes(resolver: Resolver, definitions: Definition[]): Definition[] {
  const isTwin = (a: Definition, b: Definition): boolean => {
    if (!isCallable(a.kind) || !isCallable(b.kind) || a.owner !== b.owner) return false;
    const { overloads, conventions } = a.file.language;
    if (overloads && signatureOf(resolver, a) !== signatureOf(resolver, b)) return false;
    const isAnnounced = a.has(Flag.Bodiless) !== b.has(Flag.Bodiless);
    if (conventions?.headers === undefined)
      return (
        a.file.path === b.file.path && a.parent?.number === b.parent?.number && (isAnnounced || a.has(Flag.Accessor))
      );
    const [ours, theirs] = [a, b].map((each) => resolver.ownerOf(each));
    return isAnnounced && ours.is === 'instance' && theirs.is === 'instance' && isSame(ours.type, theirs.type);
  };
  const all = definitionsNamed(resolver.snapshot, definitions[0].name);
  return [
    ...definitions,
    ...all.filter(
      (each) => !definitions.some((own) => isSame(own, each)) && definitions.some((own) => isTwin(own, each)),
    ),
  ];
}
