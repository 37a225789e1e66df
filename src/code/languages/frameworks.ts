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

export interface Frameworks {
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
