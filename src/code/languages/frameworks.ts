// What a language's common frameworks add to it: members under names that no code declares, and stand-ins.

/**
 * A member that is used under another name. In both names `{name}`, `{Name}` and `{snake}` stand for the same words, as
 * in `firstName`, `FirstName` and `first_name`. Names with none of these are fixed.
 */
export interface DerivedName {
  declared: string;
  /** With spaces between. */
  used: string;
  of: 'field' | 'method';
  /** One of these words must stand in the member, or in the header of its type. */
  marks?: string;
  /** Only templates and other languages use it so. */
  isForOthers?: boolean;
  /** It is also reached through values whose types a library declares or a tool writes, such as builders. */
  isOnBuilders?: boolean;
}

/** How the fields of a database's models are declared, and named in queries. */
export interface Columns {
  /** What is called to declare one, or its written type. */
  makers: RegExp;
  /** The functions whose keywords may name one. */
  queries: RegExp;
  /** Between the steps of a keyword that leads through several. */
  separator: string;
  /** The member through which a model is queried. A model may declare it again with a library's value. */
  manager: string;
  /** The library's type whose queries take the fields of its type argument. */
  collection: string;
}

/** A way to offer a definition to templates under a name of one's choice. */
export interface Offer {
  /** A file must have one of these names, with spaces between. */
  words: string;
  /** Its flags are `dg`. `name` is the chosen one, and `target` the definition's. With no `target` it is a decorator. */
  pattern: RegExp;
  /** How a template runs it: after a bar, before brackets, or however a bare word stands. */
  as: 'filter' | 'call' | 'word';
  /** Of a decorated class, the method that runs. */
  method?: string;
}

/** Types whose public members are the variables of the views that they render. */
export interface Views {
  /** The libraries' types that they extend. */
  bases: RegExp;
  /** Of a view. With dots for its slashes, the group is the name by which code renders it. */
  path: RegExp;
  /** The views that a type renders without naming them. */
  implied: RegExp;
  sigil: string;
}

/** Methods that run for a message. */
export interface Handlers {
  methods?: RegExp;
  /** Such a method takes the message first, if its type has one of these supertypes or the message such a path. */
  bases?: RegExp;
  messages?: RegExp;
  /** The folder, name or supertype of a type that is its own message. */
  jobs?: RegExp;
  /** Annotations that make any method one. */
  marks?: readonly string[];
}

/** In `source`, `NAME` stands for the chosen name in quotes, and `TARGET` for a path that ends in the definition's. */
export function offer(as: Offer['as'], words: string, { source }: RegExp, method?: string): Offer {
  const filled = source
    .replace('NAME', String.raw`["'](?<name>\w+)["']`)
    .replace('TARGET', String.raw`(?:\w+\.)*(?<target>\w+)`);
  return { as, words, method, pattern: new RegExp(filled, 'dg') };
}

export interface Frameworks {
  offers?: readonly Offer[];
  views?: Views;
  handlers?: Handlers;
  columns?: Columns;
  derivedNames?: readonly DerivedName[];
  /** A type with this method passes its static calls on to an instance of the type that the method returns. */
  facadeMethod?: string;
  /** A container's settings give arguments under their parameters' names. */
  injectsByKey?: boolean;
  /** Where functions are offered to templates, and the decorators that offer one under its own name. */
  templateTags?: { files: RegExp; tag: RegExp; filter: RegExp };
  /** A library's object, by its import's path, whose members are the variables of the project's files of settings. */
  settings?: { path: string; files: RegExp };
}

/** `${order.total}` in a template, for `getTotal()`. */
export const BEAN_PROPERTIES: readonly DerivedName[] = ['get', 'is', 'has'].map((verb) => ({
  declared: `${verb}{Name}`,
  used: '{name}',
  of: 'method',
  isForOthers: true,
}));
