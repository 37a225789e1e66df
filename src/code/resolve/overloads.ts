// Which of a name's functions a call means: by the number of its arguments, then by their types.
import { groupBy } from '../../base/group.ts';
import { wordsOf } from '../languages/language.ts';
import { definitionsNamed, isSame, Memo, perSnapshot } from '../lookup.ts';
import type { Definition, FileFacts } from '../scan/facts.ts';
import { ANY_ARITY, Flag, isCallable, Kind, Literal, OF_FUNCTION, Op, Passing } from '../scan/format.ts';
import type { Arguments } from './calls.ts';
import { acceptsCount, isListed, isWrapper, withTypeArity } from './conventions.ts';
import { fullNameOf } from './namespace-paths.ts';
import type { Resolver } from './resolver.ts';
import {
  type Foreign,
  foreignValue,
  type Instance,
  mentionsParameter,
  type Symbols,
  UNKNOWN,
  UNTYPED,
  type Value,
} from './values.ts';
import { isFilesOwn } from './visibility.ts';

/** How well an argument suits a parameter. A better fit is a larger number. */
const enum Fit {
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

function fitOf(resolver: Resolver, written: Value | undefined, parameter: Value, file: FileFacts): Fit {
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

function typeText(type: Value): string {
  if (type.is === 'parameter' || type.is === 'unknown') return '?';
  if (type.is === 'instance') return `${type.type.name}<${type.typeArguments.map(typeText)}>`;
  return type.is === 'foreign' ? `${type.name}<${type.typeArguments.map(typeText)}>` : type.is;
}

/** Each parameter's `Passing`. */
function passingsOf({ file, supersNode }: Definition): number[] {
  const passings = [];
  for (let rest = supersNode; rest !== 0; rest = file.operand(rest, 2)) {
    const parameter = file.operand(rest, 1);
    passings.push(file.op(parameter) === Op.Passed ? file.operand(parameter, 2) : 0);
  }
  return passings;
}

function typesOf(resolver: Resolver, callable: Definition): string {
  // Outside its class, a method declares the type parameters of that class as if they were its own.
  const isGeneric =
    callable.file.language.conventions?.headers === undefined &&
    mentionsParameter(resolver.declared(callable), OF_FUNCTION);
  return `${resolver.parametersOf(callable).map(typeText)} ${callable.has(Flag.Const)} ${isGeneric}`;
}

const signatures = perSnapshot(() => new WeakMap<Definition, string>());
const twinnedNames = perSnapshot(() => new Memo<string, boolean>());

/** Whether two overloads of its name differ only in how they take an argument, as `put(char)` and `put(char*)` do. */
function hasTwins(resolver: Resolver, { name, owner, file }: Definition): boolean {
  if (!file.language.indexedPointers || !file.language.overloads) return false;
  return twinnedNames(resolver.snapshot).get(`${owner}.${name}`, () => {
    const named = definitionsNamed(resolver.snapshot, name).filter(
      (each) => each.owner === owner && isCallable(each.kind),
    );
    return [...groupBy(named, (each) => `${each.file.path} ${each.has(Flag.Bodiless)}`).values()].some((beside) =>
      beside.some((a) =>
        beside.some((b) => `${passingsOf(a)}` !== `${passingsOf(b)}` && typesOf(resolver, a) === typesOf(resolver, b)),
      ),
    );
  });
}

/**
 * A text that is equal for a function and its prototypes, and differs between overloads. An alias can hide a pointer,
 * so pointers count only where they have to.
 */
export function signatureOf(resolver: Resolver, callable: Definition): string {
  const known = signatures(resolver.snapshot);
  if (!known.has(callable))
    known.set(callable, `${typesOf(resolver, callable)} ${hasTwins(resolver, callable) ? passingsOf(callable) : ''}`);
  return known.get(callable)!;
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
  /** For each argument. */
  fits: Fit[];
}

const MAX_COMPARED = 16;

const narrowed = <T>(all: T[], isKept: (each: T) => boolean): T[] => (all.some(isKept) ? all.filter(isKept) : all);
const isVariadic = ({ definitions }: Overload): boolean => definitions[0].arity.max === Infinity;
const isConst = ({ definitions }: Overload): boolean => definitions[0].has(Flag.Const);
const haveSameTypes = (a: Overload, b: Overload): boolean =>
  `${a.parameters.map(typeText)}` === `${b.parameters.map(typeText)}`;
const isPossible = ({ fits }: Overload): boolean => fits.every((fit) => fit > Fit.Unlikely);
const isProven = ({ fits }: Overload): boolean => fits.every((fit) => fit > Fit.Unknown && fit !== Fit.Likely);

const parameterAt = (overload: Overload, position: number): Value =>
  isVariadic(overload) && position >= overload.parameters.length - 1
    ? UNKNOWN
    : (overload.parameters[position] ?? UNKNOWN);

/** The choice among one name's functions, for one call. */
class Choice {
  readonly #resolver: Resolver;
  readonly #given: Arguments;
  readonly #file: FileFacts;

  constructor(resolver: Resolver, given: Arguments, file: FileFacts) {
    this.#resolver = resolver;
    this.#given = given;
    this.#file = file;
  }

  #takesCount(callee: Symbols, each: Definition): boolean {
    const { count } = this.#given;
    if (!isCallable(each.kind)) return each.kind !== Kind.Field;
    return (
      each.kind === Kind.Macro ||
      acceptsCount(each, count === ANY_ARITY || callee.extended === undefined ? count : count + 1)
    );
  }

  /** Type arguments are written only for a generic function, and must be where no argument implies them. */
  #takesTypeCount({ definitions: [first], parameters }: Overload): boolean {
    const isImplied = parameters.some((each) => mentionsParameter(each, OF_FUNCTION));
    const isGeneric = isImplied || mentionsParameter(this.#resolver.declared(first), OF_FUNCTION);
    return this.#given.typeCount ? isGeneric : isImplied || !isGeneric;
  }

  /** The functions that take as many arguments as the call has. */
  #overloadsOf(callee: Symbols): Overload[] {
    const resolver = this.#resolver;
    const given = this.#given;
    const file = this.#file;
    const bySignature = new Map<string, Overload>();
    for (const each of callee.definitions) {
      const key = signatureOf(resolver, each);
      const parameters = resolver.parametersOf(each).slice(callee.extended === undefined ? 0 : 1);
      if (!bySignature.has(key)) bySignature.set(key, { definitions: [], parameters, fits: [] });
      bySignature.get(key)!.definitions.push(each);
    }
    const counted = [...bySignature.values()].filter((each) =>
      each.definitions.some((one) => this.#takesCount(callee, one)),
    );
    const length = given.count === ANY_ARITY ? 0 : Math.min(given.count, MAX_COMPARED);
    for (const each of counted)
      each.fits = Array.from({ length }, (_, at) => fitOf(resolver, given.at(at), parameterAt(each, at), file));
    return narrowed(counted, (each) => this.#takesTypeCount(each));
  }

  /** One beats another if it suits some argument better and none worse. */
  #beats(a: Overload, b: Overload): boolean {
    let isBetter = false;
    for (const [at, fit] of a.fits.entries()) {
      const [ours, theirs, other] = [parameterAt(a, at), parameterAt(b, at), b.fits[at]];
      if (typeText(ours) === typeText(theirs)) continue;
      if ((fit < other && other !== Fit.Likely) || (fit === Fit.Unknown && other === Fit.Unknown && !isVariadic(b)))
        return false;
      const isNarrower =
        fit === Fit.Subtype && other === fit && fitOf(this.#resolver, ours, theirs, this.#file) === fit;
      isBetter ||= isNarrower || (fit > other && fit !== Fit.Likely && (other !== Fit.Unknown || fit === Fit.Exact));
    }
    // Between equals, the one that needs no defaults and no list of further arguments.
    const isPlain = (each: Overload): boolean => !isVariadic(each) && each.parameters.length === this.#given.count;
    return isBetter || (isPlain(a) && !isPlain(b));
  }

  /** Of two with the same types, whether the first takes the arguments as they are written, and the second does not. */
  #passesBetter(a: Overload, b: Overload): boolean {
    const [ours, theirs] = [a, b].map((each) => passingsOf(each.definitions[0]));
    return a.fits.some((_, at) => {
      const argument = this.#resolver.operations.read(this.#given.at(at) ?? UNKNOWN, this.#file);
      if (argument.is === 'instance')
        return (
          (ours[at] ^ theirs[at]) === Passing.Const && Boolean(ours[at] & Passing.Const) === Boolean(argument.isConst)
        );
      if (argument.is !== 'foreign' || argument.literal === undefined) return false;
      const isOfCharacters = typeText(parameterAt(a, at)) === typeText(literalValue(Literal.Character, this.#file));
      const isAddress = argument.literal === Literal.Null || (argument.literal === Literal.String && isOfCharacters);
      return ours[at] >= Passing.Pointer === isAddress && theirs[at] >= Passing.Pointer !== isAddress;
    });
  }

  /** Constness is followed only roughly, so the twin that this rules out stays in doubt. */
  #amongTwins(best: Overload[], receiver: Symbols['receiver']): Overload[] {
    const unbeaten = (all: Overload[], beats: (a: Overload, b: Overload) => boolean): Overload[] =>
      narrowed(all, (each) => !all.some((other) => other !== each && beats(other, each) && haveSameTypes(other, each)));
    const suitsReceiver = (each: Overload): boolean => isConst(each) === Boolean(receiver?.isConst);
    return unbeaten(
      unbeaten(best, (a, b) => this.#passesBetter(a, b)),
      (a, b) => receiver !== undefined && suitsReceiver(a) && !suitsReceiver(b),
    );
  }

  among(callee: Symbols): Symbols {
    const isFunction = (each: Definition): boolean =>
      each.kind <= Kind.Constructor && Boolean(each.file.language.overloads);
    if (!this.#file.language.overloads || !callee.definitions.every(isFunction)) {
      const definitions = narrowed(callee.definitions, (each) => this.#takesCount(callee, each));
      const areSeveral =
        this.#file.language.countedOverloads && definitions.filter((each) => each.kind <= Kind.Method).length > 1;
      return {
        ...callee,
        isAmbiguous: callee.isAmbiguous || areSeveral,
        definitions: this.#file.language.overloads
          ? withTypeArity(definitions, this.#given.typeCount ?? 0)
          : definitions,
      };
    }
    const further = callee.further?.();
    if (callee.definitions.length === 1 && further?.is !== 'symbols') return callee;
    const counted = this.#overloadsOf(callee);
    const above = further?.is === 'symbols' && !counted.some(isProven) ? further : undefined;
    const inherited = above === undefined ? [] : this.#overloadsOf(above).filter(isPossible);
    if (inherited.length > 0 && !counted.some(isPossible)) return this.among(above!);
    if (counted.length === 0) return { ...callee, further: undefined };

    const possible = narrowed(counted, isPossible);
    const best = narrowed(possible, (each) => !possible.some((other) => other !== each && this.#beats(other, each)));
    const chosen = best.length > 1 ? this.#amongTwins(best, callee.receiver) : best;
    const isOverridden = (each: Overload): boolean =>
      counted.some((own) => haveSameParameters(this.#resolver, own.definitions[0], each.definitions[0]));
    const passedOver = [
      ...(chosen.some(isProven) ? best : possible),
      ...inherited.filter((each) => !isOverridden(each)),
    ].filter((each) => !chosen.includes(each));
    return {
      ...callee,
      definitions: chosen.flatMap((each) => each.definitions),
      passedOver: passedOver.flatMap((each) => each.definitions),
      isAmbiguous: chosen.length > 1,
      further: undefined,
    };
  }
}

/** The definitions that a call with these arguments means. A macro may stand for anything. */
export function chooseOverloads(resolver: Resolver, callee: Symbols, given: Arguments, file: FileFacts): Symbols {
  return callee.definitions.length === 1 && callee.further === undefined
    ? callee
    : new Choice(resolver, given, file).among(callee);
}

/** Whether the definitions are several functions, rather than one with its prototypes. */
export const areOverloads = (resolver: Resolver, definitions: Definition[]): boolean =>
  definitions.every((each) => each.kind <= Kind.Method && each.file.language.overloads) &&
  new Set(definitions.map((each) => signatureOf(resolver, each))).size > 1;

/** Functions with the other declarations of each: prototypes, the signatures of one body, a getter's setter. */
export function withPrototypes(resolver: Resolver, definitions: Definition[]): Definition[] {
  /** Programs of one tree may each have a function of this name, so the body's file must include the prototype's. */
  const isLinked = (a: Definition, b: Definition): boolean => {
    const [prototype, body] = a.has(Flag.Bodiless) ? [a, b] : [b, a];
    return resolver.modules.project.includes.reachedFrom(body.file.path).has(prototype.file.path);
  };
  const isTwin = (a: Definition, b: Definition): boolean => {
    if (!isCallable(a.kind) || !isCallable(b.kind) || a.owner !== b.owner) return false;
    const { overloads, conventions } = a.file.language;
    if (overloads && signatureOf(resolver, a) !== signatureOf(resolver, b)) return false;
    const isAnnounced = a.has(Flag.Bodiless) !== b.has(Flag.Bodiless);
    if (conventions?.headers === undefined)
      return (
        a.file.path === b.file.path && a.parent?.number === b.parent?.number && (isAnnounced || a.has(Flag.Accessor))
      );
    if (a.owner === undefined)
      return isAnnounced && fullNameOf(a) === fullNameOf(b) && !isFilesOwn(a) && !isFilesOwn(b) && isLinked(a, b);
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
