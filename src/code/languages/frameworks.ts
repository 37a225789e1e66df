// What a language's common frameworks add to it: members under names that no code declares, and stand-ins.

/**
 * A member that is used under another name. In both names `{name}`, `{Name}` and `{snake}` stand for the same words, as
 * in `firstName`, `FirstName` and `first_name`.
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

export interface Frameworks {
  derivedNames?: readonly DerivedName[];
  /** A type with this method passes its static calls on to an instance of the type that the method returns. */
  facadeMethod?: string;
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
