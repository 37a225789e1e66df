// Which of a name's functions a call means: by the number of its arguments, then by their types.
import type { Definition, FileFacts } from '../scan/facts.ts';
import { ANY_ARITY, Flag, isCallable, Kind, Literal, OF_FUNCTION, Passing } from '../scan/format.ts';
import type { Arguments } from './calls.ts';
import { acceptsCount, withTypeArity } from './conventions.ts';
import { Fit, fitOf, literalValue } from './fit.ts';
import type { Resolver } from './resolver.ts';
import { haveSameParameters, passingsOf, signatureOf, typeText } from './signatures.ts';
import { mentionsParameter, type Symbols, UNKNOWN, type Value } from './values.ts';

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
      const { countedOverloads, sharedSelectors } = this.#file.language;
      const isRival = (each: Definition): boolean =>
        countedOverloads ? each.kind <= Kind.Method : each.kind === Kind.Method && !each.has(Flag.Bodiless);
      const areSeveral = (countedOverloads || sharedSelectors) && definitions.filter(isRival).length > 1;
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
