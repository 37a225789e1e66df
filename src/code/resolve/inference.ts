// The type arguments that a call implies. Matching the declared `List<T>` with a given `Set<Book>` finds that `T` is `Book`.
import type { FileFacts } from '../scan/facts.ts';
import { Literal, OF_FUNCTION } from '../scan/format.ts';
import { isListed, isWrapper } from './conventions.ts';
import type { Resolver } from './resolver.ts';
import { type Foreign, type FunctionValue, UNKNOWN, type Value } from './values.ts';

const MAX_DEPTH = 6;

export class Inference {
  /** By position. One that met only an unknown value is unknown, and one that met nothing is missing. */
  readonly found: Value[];
  readonly #resolver: Resolver;
  readonly #file: FileFacts;
  readonly #base: number;

  /** `base` is the position of the first type parameter that is to be found. */
  constructor(resolver: Resolver, file: FileFacts, base: number, known: Value[] = []) {
    this.#resolver = resolver;
    this.#file = file;
    this.#base = base;
    this.found = [...known];
  }

  match(declared: Value, written: Value | undefined, depth = 0): void {
    if (written === undefined || depth === MAX_DEPTH) return;
    const actual = this.#resolver.operations.read(written, this.#file);
    const inner = (a: Value, b: Value | undefined): void => this.match(a, b, depth + 1);
    switch (declared.is) {
      case 'parameter':
        return this.#take(declared.position - this.#base, actual);
      case 'either': {
        // Of `T | (() => T)`, the one that has the shape of the value.
        const shaped = declared.items.filter((each) => (each.is === 'function') === (actual.is === 'function'));
        return shaped
          .toSorted((a, b) => Number(a.is === 'parameter') - Number(b.is === 'parameter'))
          .forEach((each) => inner(each, actual));
      }
      case 'both':
        return declared.items.forEach((each) => inner(each, actual));
      case 'list':
        return declared.items.forEach((each, index) =>
          inner(each, this.#resolver.operations.positionOf(actual, index, this.#file)),
        );
      case 'function':
        return this.#matchFunction(declared, actual, inner);
      case 'instance': {
        const seen = actual.is === 'instance' ? this.#resolver.types.viewAs(actual, declared.type) : undefined;
        if (seen === undefined && actual.is === 'symbols')
          return inner(declared.typeArguments[0] ?? UNKNOWN, this.#instanceOf(actual));
        return declared.typeArguments.forEach((each, index) => inner(each, seen?.typeArguments[index] ?? UNKNOWN));
      }
      case 'foreign':
        return this.#matchForeign(declared, actual, inner);
    }
  }

  #take(position: number, actual: Value): void {
    const isOwn = position >= 0 && position < OF_FUNCTION;
    const isAbsent = actual.is === 'foreign' && actual.literal === Literal.Null;
    if (isOwn && !isAbsent && (this.found[position]?.is ?? 'unknown') === 'unknown') this.found[position] = actual;
  }

  #instanceOf(type: Value): Value {
    return this.#resolver.operations.instanceOf(type, [], this.#file);
  }

  #matchFunction(declared: FunctionValue, actual: Value, inner: (a: Value, b: Value | undefined) => void): void {
    const given = this.#resolver.calls.asFunction(actual, this.#file);
    declared.parameters.forEach((each, index) => {
      const parameter = given?.parameters[index];
      if (parameter?.is !== 'unknown') inner(each, parameter);
    });
    inner(declared.result, given?.result ?? UNKNOWN);
  }

  #matchForeign(declared: Foreign, actual: Value, inner: (a: Value, b: Value | undefined) => void): void {
    const { operations, calls } = this.#resolver;
    const { name, typeArguments } = declared;
    const [first] = typeArguments;
    if (first === undefined) return;
    if (isListed(this.#file.language, 'functionTypes', name))
      return this.#matchFunction(calls.asFunction(declared, this.#file)!, actual, inner);
    if (actual.is === 'symbols') return inner(first, this.#instanceOf(actual));
    if (actual.is === 'foreign' && actual.name === name)
      return typeArguments.forEach((each, index) => inner(each, actual.typeArguments[index] ?? UNKNOWN));
    if (name === 'Class') return inner(first, UNKNOWN);
    if (isWrapper(declared, this.#file)) return inner(first, operations.unwrap(actual, this.#file));
    inner(
      typeArguments.at(-1)!,
      (typeArguments.length === 1 ? operations.itemOf : operations.elementOf)(actual, this.#file),
    );
  }
}
