// How well an argument suits a parameter.
import { wordsOf } from '../languages/language.ts';
import type { FileFacts } from '../scan/facts.ts';
import { Literal, OF_FUNCTION } from '../scan/format.ts';
import { isListed, isWrapper } from './conventions.ts';
import type { Resolver } from './resolver.ts';
import { type Foreign, foreignValue, type Instance, UNKNOWN, UNTYPED, type Value } from './values.ts';

/** A better fit is a larger number. */
export const enum Fit {
  Never,
  /** Only through a conversion that the project may define. */
  Unlikely,
  Unknown,
  /** The parameter takes anything. */
  Anything,
  /** One of the library's collections, where another is wanted. */
  Likely,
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

/** C's libraries have their own names for numbers, such as `uint32_t`, `qint64` and `DWORD`. */
const mayBeNumber = ({ name, typeArguments }: Foreign, { language }: FileFacts): boolean =>
  Boolean(language.textMacros) && typeArguments.length === 0 && /^(?:[a-z\d_]+|[A-Z\d_]+)$/.test(name);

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
  if (given !== undefined || wanted !== undefined)
    return (given ?? wanted) !== 'textTypes' && mayBeNumber(given === undefined ? argument : parameter, file)
      ? Fit.Unknown
      : Fit.Unlikely;
  if (argument.typeArguments.length === 0 || parameter.typeArguments.length === 0) return Fit.Unknown;
  // A collection of one kind may be one of another.
  const item = fitOf(resolver, resolver.operations.itemOf(argument, file), parameter.typeArguments[0], file);
  return item <= Fit.Unlikely
    ? Fit.Unlikely
    : item === Fit.Unknown
      ? item
      : isListed(file.language, 'collectionTypes', parameter.name)
        ? Fit.Converted
        : Fit.Likely;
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

export function fitOf(resolver: Resolver, written: Value | undefined, parameter: Value, file: FileFacts): Fit {
  // A library's property is commonly named as its type is.
  if (
    written?.is === 'foreign' &&
    written.of !== undefined &&
    parameter.is === 'foreign' &&
    file.language.membersNamedAsTypes &&
    written.name === parameter.name
  )
    return Fit.Exact;
  const argument = resolver.operations.read(written ?? UNKNOWN, file);
  if (argument.is === 'unknown' || argument.is === 'parameter') return Fit.Unknown;
  if (argument.is === 'either')
    return Math.max(...argument.items.map((item) => fitOf(resolver, item, parameter, file)));
  if (parameter === UNTYPED) return Fit.Anything;
  if (parameter.is === 'parameter') {
    // Which of a library's types implement each other is not known.
    const isUnknown = argument.is === 'foreign' && parameter.bound.is === 'foreign';
    if (!isUnknown && fitOf(resolver, argument, parameter.bound, file) === Fit.Unlikely) return Fit.Unlikely;
    return file.language.prefersInference && parameter.position >= OF_FUNCTION ? Fit.Converted : Fit.Anything;
  }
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
  // An array is handed over as a pointer to its first item.
  const isArray = argument.name === '' && argument.typeArguments.length === 1;
  if (isArray && file.language.indexedPointers && !(parameter.is === 'foreign' && parameter.typeArguments.length > 0))
    return fitOf(resolver, argument.typeArguments[0], parameter, file);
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
