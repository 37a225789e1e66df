// What a call takes and gives: its function's declared types, with the type arguments that the call implies.
import type { Definition, FileFacts } from '../scan/facts.ts';
import { ANY_ARITY, Flag, isCallable, isType, Kind, LAST_POSITION, OF_FUNCTION } from '../scan/format.ts';
import { isComponent, isListed, isWrapper } from './conventions.ts';
import { Inference } from './inference.ts';
import { chooseOverloads } from './overloads.ts';
import type { Resolver } from './resolver.ts';
import {
  anyOf,
  asForeign,
  BUILTIN,
  type Context,
  type Foreign,
  foreign,
  type FunctionValue,
  holdsOurs,
  type Instance,
  instance,
  mentionsParameter,
  OF_LIBRARY,
  SETTLED,
  substitute,
  type Symbols,
  UNKNOWN,
  UNTYPED,
  type Value,
} from './values.ts';

/** A call's arguments. Their values are looked at only where they can change the answer. */
export interface Arguments {
  count: number;
  /** How many type arguments are written. */
  typeCount?: number;
  /** Nothing past the last that the facts keep, or for one that is handed over by its name. */
  at(position: number): Value | undefined;
}

export const argumentsOf = (values: Value[]): Arguments => ({
  count: values.length,
  at: (position) => values[position],
});
export const UNCOUNTED: Arguments = { count: ANY_ARITY, at: () => undefined };

/** One way to call something. Its types are as declared, and `context` fills them in. */
interface Signature {
  parameters: Value[];
  result(): Value;
  context: Context;
  /** The position of its first own type parameter: that of a function, or of the type that a constructor makes. */
  base: number;
  isVariadic: boolean;
}

const MAX_READ_ARGUMENTS = 16;

/** An extension of a library's type that the receiver may not have. Its signature then proves nothing. */
const mayBeLibrarys = (callee: Value, { language }: FileFacts): boolean =>
  language.extendsLibraries === 'with subtypes' &&
  (callee.is === 'either' ? callee.items.includes(UNKNOWN) : callee.is === 'symbols' && Boolean(callee.isDoubtful));

export class Calls {
  readonly #resolver: Resolver;

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
  }

  /** What is really called: a variable's value, a module's default, or the signature of a library's function. */
  #callee(written: Value, file: FileFacts): Value {
    const { operations, exports } = this.#resolver;
    const isFunction = (each: Definition): boolean => isCallable(each.kind) && !each.has(Flag.Accessor);
    // A variant is called like its type.
    if (written.is === 'symbols' && written.definitions.some((each) => isFunction(each) || each.kind === Kind.Constant))
      return written;
    const value = asForeign(operations.valueOf(written));
    if (value.is === 'module') return this.#resolver.nested(() => this.#callee(exports.defaultOf(value), file));
    if (value.is === 'parameter') return this.#callee(value.bound, file);
    if (value.is !== 'foreign' || value.isValue) return value;
    const listed = operations.listedAs(value, file);
    return listed?.is === 'function' ? { ...listed, typeArguments: value.typeArguments } : (listed ?? value);
  }

  #signatureOfDefinition(callable: Definition, context: Symbols): Signature {
    const resolver = this.#resolver;
    return {
      parameters: resolver.parametersOf(callable).slice(context.extended === undefined ? 0 : 1),
      result: () => resolver.declared(callable),
      context,
      base: OF_FUNCTION,
      isVariadic: callable.arity.max === Infinity,
    };
  }

  #signaturesOfType(type: Definition, called: Symbols, file: FileFacts): Signature[] {
    const { types, operations } = this.#resolver;
    const made = instance(type, called.typeArguments);
    const result = (): Value => operations.instanceOf({ ...called, definitions: [type] }, [], file);
    const constructors = types.constructorsOf(type);
    if (constructors.length > 0)
      return constructors.map((each) => ({
        ...this.#signatureOfDefinition(each, called),
        parameters: types.parametersIn(type, each),
        result,
        context: { holder: made },
        base: 0,
      }));
    const inherited = types
      .foreignAncestorsOf(made)
      .map((base) => operations.listedAs(foreign('new', [], base), file))
      .find(Boolean);
    const parameters = inherited?.is === 'function' ? inherited.parameters : [];
    return [{ parameters, result, context: { holder: made }, base: 0, isVariadic: false }];
  }

  /** An instance is called through its type's one abstract method, or through one that has no name. */
  #signaturesOfInstance(value: Instance, file: FileFacts): Signature[] {
    const { type } = value;
    if (value.isSelf) return [{ parameters: [], result: () => value, context: {}, base: 0, isVariadic: false }];
    if (type.kind === Kind.Type && type.typeNode !== 0)
      return this.#signaturesOf(this.#resolver.types.underlying(value), file);
    const invoked = this.#resolver.types.invokedBy(value);
    return invoked === undefined ? [] : this.#signaturesOf(invoked, file);
  }

  #signaturesOf(written: Value, file: FileFacts): Signature[] {
    const value = this.#callee(written, file);
    switch (value.is) {
      case 'symbols': {
        const callables = value.definitions.filter((each) => isCallable(each.kind) && each.kind !== Kind.Constructor);
        if (callables.length > 0) return callables.map((each) => this.#signatureOfDefinition(each, value));
        const type = value.definitions.find((each) => isType(each.kind));
        return type === undefined ? [] : this.#signaturesOfType(type, value, file);
      }
      case 'function': {
        const { parameters, result, typeArguments } = value;
        const context = { typeArguments: typeArguments ?? [], isLibrary: true };
        return [{ parameters, result: () => result, context, base: OF_LIBRARY, isVariadic: false }];
      }
      case 'foreign': {
        const { name, typeArguments: parameters } = value;
        if (isWrapper(value, file)) return this.#signaturesOf(parameters[0] ?? UNKNOWN, file);
        if (!isListed(file.language, 'functionTypes', name)) return [];
        return this.#signaturesOf({ is: 'function', parameters, result: parameters.at(-1) ?? UNKNOWN }, file);
      }
      case 'instance':
        return this.#signaturesOfInstance(value, file);
      case 'either':
      case 'both':
        return value.items.flatMap((item) => this.#signaturesOf(item, file));
      default:
        return [];
    }
  }

  /** The parameters and the result of a value that can be called. */
  asFunction(value: Value, file: FileFacts): FunctionValue | undefined {
    const [signature] = this.#signaturesOf(value, file);
    if (signature === undefined) return undefined;
    const { parameters, context } = signature;
    return {
      is: 'function',
      parameters: parameters.map((each) => substitute(each, context)),
      result: substitute(signature.result(), context),
    };
  }

  #declaredAt({ parameters, isVariadic }: Signature, position: number, file: FileFacts): Value | undefined {
    if (position === LAST_POSITION) return parameters.at(-1);
    if (!isVariadic || position < parameters.length - 1) return parameters[position];
    return parameters.length > 0 ? this.#resolver.operations.itemOf(parameters.at(-1)!, file) : undefined;
  }

  /** The callee, with the type arguments that `infer` finds. Those that are known already stay. */
  #withTypeArguments(
    callee: Symbols | FunctionValue,
    file: FileFacts,
    infer: (signature: Signature, inference: Inference) => void,
  ): Value {
    const [signature] = this.#signaturesOf(callee, file);
    if (signature === undefined) return callee;
    const inference = new Inference(this.#resolver, file, signature.base, callee.typeArguments);
    infer(signature, inference);
    return { ...callee, typeArguments: inference.found };
  }

  #isGivenOurs(given: Arguments, file: FileFacts): boolean {
    const values = Array.from({ length: Math.min(given.count, MAX_READ_ARGUMENTS) }, (_, position) =>
      given.at(position),
    );
    return values.some((each) => each !== undefined && holdsOurs(this.#resolver.operations.read(each, file)));
  }

  /** The callee, as far as its arguments choose among its overloads and give it type arguments. */
  given(written: Value, given: Arguments, file: FileFacts): Value {
    let callee = this.#callee(written, file);
    if (callee.is === 'either') return anyOf(callee.items.map((item) => this.given(item, given, file)));
    if (callee.is === 'foreign' && !callee.isValue) return { ...callee, isGivenOurs: this.#isGivenOurs(given, file) };
    if (callee.is === 'symbols')
      callee = chooseOverloads(this.#resolver, callee, { ...given, typeCount: callee.typeArguments?.length }, file);
    else if (callee.is !== 'function' || callee.typeArguments === undefined) return callee;
    const { extended, definitions } = callee.is === 'symbols' ? callee : ({} as Partial<Symbols>);
    return this.#withTypeArguments(callee, file, (signature, inference) => {
      if (extended !== undefined) inference.match(this.#resolver.parametersOf(definitions![0])[0] ?? UNKNOWN, extended);
      for (let position = 0; position < Math.min(given.count, signature.parameters.length); position++) {
        const declared = this.#declaredAt(signature, position, file)!;
        if (mentionsParameter(declared)) inference.match(declared, given.at(position));
      }
    });
  }

  /** The callee, with the type arguments that make its result what is `expected` of it. */
  expecting(callee: Value, expected: Value, file: FileFacts): Value {
    if (callee.is === 'foreign')
      return expected.is === 'unknown' || !holdsOurs(expected) ? callee : { ...callee, isGivenOurs: true };
    if (callee.is !== 'symbols' && callee.is !== 'function') return callee;
    return this.#withTypeArguments(callee, file, (signature, inference) => {
      if (signature.base !== 0) inference.match(signature.result(), expected);
      else if ('typeArguments' in expected)
        expected.typeArguments?.forEach((each, index) => (inference.found[index] ??= each));
    });
  }

  /** What a function takes at a position. */
  parameterOf(written: Value, position: number, file: FileFacts): Value {
    const callee = this.#callee(written, file);
    const signatures = this.#signaturesOf(callee, file);
    if (signatures.length > 0) {
      const declared = signatures.map((each) =>
        substitute(this.#declaredAt(each, position, file) ?? UNKNOWN, each.context),
      );
      if (mayBeLibrarys(callee, file)) return anyOf([...declared, UNKNOWN]);
      return anyOf(
        declared.some((each) => each.is !== 'unknown') ? declared.filter((each) => each.is !== 'unknown') : declared,
      );
    }
    if (callee.is !== 'foreign') return callee === UNTYPED ? callee : UNKNOWN;
    // A free function may get its type arguments from where its result goes.
    const isOfValue =
      (callee.isValue && !file.language.typesFromUse) || (callee.of?.is === 'foreign' && callee.of.isValue);
    const { typedLibraries, inferredResults } = file.language;
    return inferredResults || (typedLibraries && isOfValue)
      ? this.#resolver.operations.libraryResult(callee, file)
      : UNKNOWN;
  }

  /** What a function is declared to return, whatever it is given. */
  declaredResultOf(callee: Value, file: FileFacts): Value {
    const signatures = this.#signaturesOf(callee, file);
    if (signatures.length === 0) return callee === UNTYPED || callee === BUILTIN ? UNTYPED : UNKNOWN;
    return anyOf(signatures.map((each) => substitute(each.result(), each.context)));
  }

  resultOf(written: Value, given: Arguments, file: FileFacts): Value {
    const { operations } = this.#resolver;
    // A getter that a tool writes for a field.
    if (written.is === 'symbols' && written.isDerived && written.definitions[0].kind === Kind.Field)
      return given.count === 0 ? operations.valueOf(written) : UNKNOWN;
    if (
      written.is === 'symbols' &&
      (written.definitions.every(isComponent) || (written.isNarrowed && written.isDoubtful))
    )
      return operations.valueOf(written);
    const callee = this.given(written, given, file);
    if (callee.is === 'either') return anyOf(callee.items.map((item) => this.resultOf(item, given, file)));
    if (callee.is === 'foreign' && !callee.isValue) return this.#resultOfForeign(callee, file);
    if (
      callee.is === 'symbols' &&
      !callee.definitions.some((each) => isCallable(each.kind) && each.kind !== Kind.Constructor)
    )
      return operations.instanceOf(callee, [], file);
    const results = this.#signaturesOf(callee, file).map((each) => this.#resultOfSignature(each, file));
    if (results.length === 0) return callee === UNTYPED ? callee : UNKNOWN;
    if (mayBeLibrarys(callee, file)) return anyOf([...results, UNKNOWN]);
    // What a row says of any type's `get` is of collections. `context.get(Cart.class)` gives what it is asked for.
    const isOfPlainType = written.is === 'foreign' && written.of?.is === 'foreign' && !holdsOurs(written.of);
    if (isOfPlainType && results[0] === BUILTIN && (holdsOurs(written) || this.#isGivenOurs(given, file)))
      return UNKNOWN;
    // Of a function's signatures and its body, some may declare no result.
    // Overloads that differ only in a reference look like one, and the one whose result is known may be deleted.
    const isTelling = (each: Value): boolean => each.is !== 'unknown' && (!file.language.overloads || holdsOurs(each));
    const isOne = callee.is === 'symbols' && !callee.isAmbiguous && results.some(isTelling);
    return anyOf(isOne ? results.filter((each) => each.is !== 'unknown') : results);
  }

  #resultOfSignature({ result, context }: Signature, file: FileFacts): Value {
    const declared = this.#resolver.operations.read(result(), file);
    const value = substitute(declared, context);
    // Where its use can choose a type argument, one that was not inferred may be any subtype of its bound.
    const isOnlyBound = declared.is === 'parameter' && value === declared.bound && value.is === 'foreign';
    return isOnlyBound && file.language.typesFromUse ? anyOf([value, UNKNOWN]) : value;
  }

  #resultOfForeign(callee: Foreign, file: FileFacts): Value {
    const { operations } = this.#resolver;
    const { name, of, typeArguments } = callee;
    const { language } = file;
    if (of?.is === 'symbols')
      return isListed(language, 'factories', name) ? operations.instanceOf(of, [], file) : UNKNOWN;
    const isFree = of === undefined || (of.is === 'foreign' && !of.isValue);
    // Its constructors make the library's own.
    const makes = (type: string, given: Value[]): Value => {
      const mayHoldOurs =
        given.length === 0 && !language.inferredResults && (language.typesFromUse || callee.isGivenOurs);
      return operations.foreignInstance(type, mayHoldOurs ? [UNKNOWN] : given, file);
    };
    if (isFree && of?.is === 'foreign' && /^[A-Z]/.test(of.name) && isListed(language, 'factories', name))
      return makes(of.name, of.typeArguments);
    const isTypeName = /^[A-Z]/.test(name) && language.publicBy !== 'capital' && !language.membersNamedAsTypes;
    if (isFree && (isTypeName || isListed(language, 'builtins', name))) return makes(name, typeArguments);
    if (language.inferredResults || (language.typedLibraries && !(isFree && language.typesFromUse)))
      return operations.libraryResult(callee, file);
    return UNKNOWN;
  }

  /** What the named or numbered parts that are handed to `maker` fill. */
  partsOf(maker: Value, file: FileFacts): Value {
    const { operations } = this.#resolver;
    if (maker.is === 'either') return anyOf(maker.items.map((item) => this.partsOf(item, file)));
    if (maker.is === 'unknown') return maker;
    if (maker.is === 'instance') return maker.isSelf ? this.#fieldsOf(maker, file) : NAMED_PARAMETERS;
    if (maker.is === 'foreign' && maker.inheritedBy !== undefined && isListed(file.language, 'copier', maker.name))
      return instance(maker.inheritedBy);
    if (maker.is !== 'symbols')
      return maker.is === 'foreign' && maker.of !== undefined && fillsFields(maker.of)
        ? (queriedBy(maker, file) ?? UNKNOWN)
        : NAMED_PARAMETERS;
    const variant = maker.definitions.find((each) => each.kind === Kind.Constant && each.typeNode !== 0);
    if (variant !== undefined) return this.#resolver.declared(variant);
    if (maker.definitions.every((each) => isCallable(each.kind))) return NAMED_PARAMETERS;
    const held = operations.valueOf(maker);
    return held === maker
      ? this.#fieldsOf(operations.instanceOf(maker, [], file), file)
      : this.#resolver.nested(() => this.partsOf(held, file));
  }

  /** A constructor of its own takes its parameters, whatever the type's fields are called. */
  #fieldsOf(made: Value, file: FileFacts): Value {
    const { types, members } = this.#resolver;
    const constructors = made.is === 'instance' && !file.language.overloads ? types.constructorsOf(made.type) : [];
    if (constructors.length === 0) return made;
    if (!file.language.fieldParameters && constructors.every(({ arity }) => arity.max !== Infinity))
      return NAMED_PARAMETERS;
    // A parameter may be a field. And one that takes any further keys may hand them on to a base that fills the fields.
    return {
      is: 'record',
      entry(name) {
        const found = members.of(made, name, file, ANY_ARITY);
        return found.is === 'symbols' ? { ...found, isDoubtful: true } : SETTLED;
      },
    };
  }
}

/** A library's method may set or compare the fields of the type that it is called on, as `Order.objects.filter(paid=True)` does. */
const fillsFields = (receiver: Value): boolean =>
  receiver.is === 'symbols' ||
  receiver.is === 'instance' ||
  (receiver.is === 'foreign' && receiver.typeArguments[0]?.is === 'instance');

/** The model whose fields a library's query is known to take. */
function queriedBy({ name, of }: Foreign, { language }: FileFacts): Value | undefined {
  const { columns } = language.frameworks ?? {};
  return of?.is === 'foreign' && of.name === columns?.collection && columns.queries.test(name)
    ? of.typeArguments[0]
    : undefined;
}

const NAMED_PARAMETERS: Value = { is: 'record', entry: () => SETTLED };
