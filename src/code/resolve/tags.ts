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

/** `test` is the `Entry` of the tag's name and its labels. A type stays unless it is known to fail. */
export function withTag(place: Place, value: Value, test: number): Value {
  const { resolver, file } = place;
  const whole = resolver.operations.read(value, file);
  const labels = whole.is === 'either' ? tagsAt(place, file.operand(test, 2)) : undefined;
  if (whole.is !== 'either' || labels === undefined) return value;
  const mayPass = (type: Value): boolean => {
    const tag = resolver.members.of(type, file.nameAt(file.operand(test, 1)), file, ANY_ARITY);
    // Of an intersection, each part that has the tag must pass.
    return (tag.is === 'either' ? tag.items : [tag]).every((each) => {
      const field = each.is === 'symbols' ? each.definitions[0] : undefined;
      const tags = field && tagsAt({ resolver, file: field.file, scope: field }, field.typeNode);
      // A string may equal a constant's value, which is not known.
      return tags?.some((own) => labels.some((label) => own === label || isText(own) !== isText(label))) ?? true;
    });
  };
  const passing = whole.items.filter((each) => (each.is === 'both' && each.items.some(isUnion)) || mayPass(each));
  return passing.length > 0 ? anyOf(passing) : value;
}

const isText = (tag: string): boolean => tag.startsWith("'");
const isUnion = (value: Value): boolean => value.is === 'either' || (value.is === 'both' && value.items.some(isUnion));
