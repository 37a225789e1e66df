// The layout of one file's facts, which `encode.ts` writes and `facts.ts` reads:
//
//   header       `Header` fields, 32 bits each
//   definitions  `Field.Count` cells each
//   evidence     three cells each: an `Op` and its two operands
//   names        for each: 0, its bytes, 1, then its occurrences in numbers that hold no zero byte
//
// A cell has 16 bits, or 32 in a large file. A name is referred to by its offset in the last part, and found there by
// a plain byte search. Definitions and evidence count from 1, so that 0 is "none" everywhere.

/** Raise this whenever the same file would give other facts or keys. */
export const SCANNER_VERSION = 1;

export const enum Header {
  Language,
  CellBytes,
  Definitions,
  Nodes,
  Lines,
  /** The name of the package that the file says it is in, with `/` between its parts. */
  Package,
  Count,
}

export const NAME_START = 0;
export const NAME_END = 1;

export const enum Field {
  Name,
  Kind,
  Flags,
  Line,
  FirstLine,
  LastLine,
  Parent,
  /** The name of the type that it is declared for from outside: a receiver, `A::b`, the subject of an `impl`. */
  Owner,
  /** Evidence: what a function returns, what a variable holds, what an alias or import stands for. */
  Type,
  /** Evidence: a list of supertypes or, for a function that may be overloaded or take functions, of its parameters. */
  Supers,
  /** The least number of arguments in the high byte, the most in the low one. */
  Arity,
  Count,
}

export const enum Kind {
  Function,
  Method,
  Constructor,
  Macro,
  Class,
  Struct,
  Interface,
  Enum,
  Type,
  /** A block that adds members to a type declared elsewhere. */
  Extension,
  Module,
  Field,
  Variable,
  Constant,
  Import,
}

export const KIND_NAMES = [
  'function',
  'method',
  'constructor',
  'macro',
  'class',
  'struct',
  'interface',
  'enum',
  'type',
  'extension',
  'module',
  'field',
  'variable',
  'constant',
  'import',
] as const;

export type KindName = (typeof KIND_NAMES)[number];

export const isCallable = (kind: Kind): boolean => kind <= Kind.Macro;
export const isType = (kind: Kind): boolean => kind >= Kind.Class && kind <= Kind.Type;
export const holdsMembers = (kind: Kind): boolean => kind >= Kind.Class && kind <= Kind.Extension;

export const enum Flag {
  Exported = 1,
  Private = 2,
  Static = 4,
  Decorated = 8,
  Override = 16,
  /** A prototype, an overload's signature, an abstract method. */
  Bodiless = 32,
  /** It has no name of its own, as an anonymous class. */
  Anonymous = 64,
  /** It is read like a field: a getter or a property. */
  Accessor = 128,
  /** It came to be by an assignment or as an entry of a literal, rather than by a declaration. */
  Assigned = 256,
  /** What a module gives to an import that names nothing. */
  Default = 512,
  /** A type that is only another name for its `Type`. */
  Alias = 1024,
  /** A macro makes it. Its `Owner` is only a guess at what `self` is in it. */
  Generated = 2048,
  /** A test mark or a module of tests makes it test code, wherever its file lies. */
  Test = 32768,
}

export const ANY_ARITY = 255;
/** The name of an import that brings in all of a module's names. */
export const WILDCARD = '*';

/** What an occurrence of a name is. The first four are the commonest, and take the least room. */
export const enum Role {
  Use,
  Call,
  MemberUse,
  MemberCall,
  Definition,
  Import,
  /** A one-line macro with no parameters. It has no record: some headers hold a hundred thousand. */
  Constant,
  /** A parameter or local variable. The index keeps only the first of each name in a file. */
  Local,
  LocalCall,
  /** A label, a named argument, or a key in a literal. */
  Key,
  /** A name in a string, a settings file or a template that we cannot read, where it reads as a reference. */
  Mention,
}

export const ROLE_BITS = 4;

export function isCall(role: Role): boolean {
  return role === Role.Call || role === Role.MemberCall || role === Role.LocalCall;
}

export function hasReceiver(role: Role): boolean {
  return role === Role.MemberUse || role === Role.MemberCall || role === Role.LocalCall;
}

/** Evidence is a graph of these. `a` and `b` are other nodes unless said otherwise. */
export const enum Op {
  Unknown,
  /** A name that no local declares; `a` is the name. */
  Name,
  /** `b` is the name. */
  Member,
  /** `a` is a module's path as it was written, kept as a name. */
  Module,
  Self,
  Super,
  /** The result of calling `a`; `b` is the number of arguments, as a plain number. */
  Call,
  /** A value of the type `a`, with the list `b` as its type arguments. */
  Instance,
  /** The function or type `a`, given the list `b` as its type arguments. */
  Applied,
  /** The function `a`, where its result is assigned to something of the type `b`. */
  Expected,

  /** The type parameter at position `a` of the enclosing type or function; `b` is its bound. */
  TypeParameter,
  /** A built-in sequence or map of `a`. */
  Sequence,
  /** What indexing or iterating `a` gives. */
  Element,
  /** The value at position `b` of the several that `a` gives. */
  Position,
  /** `a`, followed by the list `b`. */
  List,
  Either,
  /** Both at once, as an intersection of types. */
  Both,
  /** An object with the list `a` of entries, and perhaps others. */
  Record,
  /** The name `a` with its value `b`. */
  Entry,
  /** A literal or a primitive: nothing that the project declares. */
  Builtin,
  /** A function that returns `a` and takes the list `b`. */
  Function,
  /** `a` is the number of a definition in this file. */
  Definition,
  /** A parameter of a function that is handed to `a`. `b` is 16 times the argument's position plus its own. */
  CallbackParameter,
}

export const CALLBACK_POSITIONS = 16;
/** Added to the position of a type parameter that is a function's own. */
export const OF_FUNCTION = 64;

/** How a module's path starts when it is relative to the module that it is written in. */
export const OWN_MODULE = '@self';
export const PARENT_MODULE = '@super';
/** The path of the namespace that holds all others: `::name`, `\Name`, `global::Name`. */
export const GLOBAL_SCOPE = '@global';
/** The package of a file that declares several. */
export const ANY_PACKAGE = '@any';
/** The name under which a module's default export is found. */
export const DEFAULT_EXPORT = 'default';

/** The name whose key marks the files that import a module by this path, or by any other that ends alike. */
export const importerMark = (path: string): string =>
  `/${path.slice(path.lastIndexOf('/') + 1).replace(/(?<=.)\..*$/, '')}`;
