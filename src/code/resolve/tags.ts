// Which of a union's types a value can have, once its tag was tested. See `scan/read/tags.ts`.
import { idOf } from '../lookup.ts';
import { ANY_ARITY, Kind, Op } from '../scan/format.ts';
import type { Place } from './evidence.ts';
import { anyOf, type Value } from './values.ts';

/** The strings and the constants of enumerations that a type or a label stands for. Nothing if it may be any other. */
function tagsAt(place: Place, node: number): string[] | undefined {
  const { resolver, file, scope } = place;
  const [op, a, b] = [file.op(node), file.operand(node, 1), file.operand(node, 2)];
  if (op === Op.Text) return [file.nameAt(a)];
  if (op === Op.Instance) return tagsAt(place, a);
  if (op === Op.Either || op === Op.List) {
    const [first, rest] = [tagsAt(place, a), op === Op.List && b === 0 ? [] : tagsAt(place, b)];
    return first && rest && [...first, ...rest];
  }
  const value = op === Op.Member ? resolver.evaluate(file, node, scope) : undefined;
  return value?.is === 'symbols' && value.definitions[0].kind === Kind.Constant
    ? value.definitions.map(idOf)
    : undefined;
}

const isText = (tag: string): boolean => tag.startsWith("'");

/** `test` is the `Entry` of the tag's name and its labels. A type stays unless it is known to fail. */
export function withTag(place: Place, value: Value, test: number): Value {
  const { resolver, file } = place;
  const whole = resolver.operations.read(value, file);
  const labels = 'items' in whole ? tagsAt(place, file.operand(test, 2)) : undefined;
  if (labels === undefined) return value;
  // A string may equal a constant's value, which is not known.
  const mayEqual = (tag: string): boolean => labels.some((label) => tag === label || isText(tag) !== isText(label));

  function passing(type: Value): Value[] {
    if (type.is === 'either' || type.is === 'both') {
      const items = type.items.flatMap(passing);
      if (type.is === 'both') return items.length === type.items.length ? [{ ...type, items }] : [];
      return items.length > 0 ? [anyOf(items)] : [];
    }
    const tag = resolver.members.of(type, file.nameAt(file.operand(test, 1)), file, ANY_ARITY);
    const field = tag.is === 'symbols' ? tag.definitions[0] : undefined;
    const tags = field && tagsAt({ resolver, file: field.file, scope: field }, field.typeNode);
    return (tags?.some(mayEqual) ?? true) ? [type] : [];
  }

  return passing(whole)[0] ?? value;
}
