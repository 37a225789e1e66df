// What a library's function or member takes and gives. No library is read: each language's row lists the common ones,
// so that `books.map((book) => book.title)` leads to `Book`.
//
// A row's keys are names of types. `''` holds what is no member, `<>` types that are computed from their arguments, and
// `*` the members of any type. Among members, `[]` is indexing, `for` iterating, `with` entering, `new` constructing,
// and `.` any field.
//
//   T V E       the receiver's first and second type argument, and what iterating it gives
//   U W X       the function's own type arguments; in `W ?? U`, the second stands in for one that is not known
//   this        the receiver
//   _ ? any     something of the library, something unknown, and something with no type
//   List<T>     [T, V]     { key: T }     (T, V) => U     T | V     T & V
//   Class<U>    the type U itself, where it is handed over as a value
import { type Language, type Library, wordsOf } from '../languages/language.ts';
import { isListed } from './conventions.ts';
import { BUILTIN, foreignValue, OF_LIBRARY, settled, UNKNOWN, UNTYPED, type Value } from './values.ts';

export interface Receiver {
  value: Value;
  typeArguments: Value[];
  item(): Value;
}

export type Template = (receiver: Receiver) => Value;

const own = (position: number, bound = UNKNOWN): Value => ({ is: 'parameter', position: OF_LIBRARY + position, bound });

const WORDS: Record<string, Template> = {
  T: ({ typeArguments }) => typeArguments[0] ?? UNKNOWN,
  V: ({ typeArguments }) => typeArguments[1] ?? UNKNOWN,
  E: (receiver) => receiver.item(),
  U: () => own(0),
  W: () => own(1),
  X: () => own(2),
  this: ({ value }) => value,
  _: () => BUILTIN,
  '?': () => UNKNOWN,
  any: () => UNTYPED,
};

const fill = (templates: Template[], receiver: Receiver): Value[] => templates.map((each) => each(receiver));

function parse(text: string): Template {
  const tokens = text.match(/=>|\?\?|\w+|\S/g)!.reverse();
  const takes = (token: string): boolean => tokens.at(-1) === token && tokens.pop() !== undefined;

  function listUpTo(closer: string): Template[] {
    const items = [];
    while (!takes(closer)) {
      items.push(type());
      takes(',');
    }
    return items;
  }

  function operand(): Template {
    const token = tokens.pop();
    if (token === undefined) throw new Error(`The signature ${text} is not complete`);
    if (token === '(') {
      const [parameters, , result] = [listUpTo(')'), takes('=>'), type()] as const;
      return (receiver) => ({ is: 'function', parameters: fill(parameters, receiver), result: result(receiver) });
    }
    if (token === '[') {
      const items = listUpTo(']');
      return (receiver) => ({ is: 'list', items: fill(items, receiver) });
    }
    if (token === '{') {
      const [key, , [value]] = [tokens.pop(), takes(':'), listUpTo('}')] as const;
      return (receiver) => ({ is: 'record', entry: (name) => (name === key ? settled(value(receiver)) : BUILTIN) });
    }
    const typeArguments = takes('<') ? listUpTo('>') : [];
    return WORDS[token] ?? ((receiver) => foreignValue(token, fill(typeArguments, receiver)));
  }

  function type(): Template {
    const first = operand();
    const sign = ['|', '&', '??'].find(takes);
    if (sign === undefined) return first;
    const second = type();
    return (receiver) => {
      const items = fill([first, second], receiver);
      if (sign === '??') return { ...items[0], bound: items[1] } as Value;
      return { is: sign === '|' ? 'either' : 'both', items };
    };
  }

  return type();
}

const tables = new WeakMap<Library, Map<string, Template | string>>();

function tableOf(library: Library): Map<string, Template | string> {
  let table = tables.get(library);
  if (table !== undefined) return table;
  tables.set(library, (table = new Map()));
  for (const [types, members] of Object.entries(library)) {
    for (const type of types.split(/\s+/)) {
      table.set(type, '');
      for (const [names, text] of Object.entries(members))
        for (const name of wordsOf(names)) table.set(`${type} ${name}`, text);
    }
  }
  return table;
}

/** What a language's row says of the member `name` of the library's type `type`. */
export function templateOf({ library }: Language, type: string, name: string): Template | undefined {
  const table = library && tableOf(library);
  const key = `${type} ${name}`;
  let template = table?.get(key);
  if (typeof template === 'string') table!.set(key, (template = parse(template)));
  return template;
}

/** Whether a language's row knows the library's type. */
export const isLibraryType = (language: Language, type: string): boolean =>
  isListed(language, 'builtins', type) || (language.library !== undefined && tableOf(language.library).has(type));
