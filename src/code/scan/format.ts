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
export const SCANNER_VERSION = 34;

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
  /** Evidence: a list of supertypes or, for a function, of its parameters' types. */
  Supers,
  /** The least number of arguments in the high byte, the most in the low one. For a type, of its type arguments. */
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

/** A component is a whole file, and so has no `Kind`. */
export type KindName = (typeof KIND_NAMES)[number] | 'component';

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
  /** A method that can be called on a constant. Its namesake with the same parameters cannot. */
  Const = 4096,
  /** A function that is called as if it were a method of its first parameter, or a type whose methods are. */
  Extends = 8192,
  /** A function with no `self` of its own, as an arrow function is. */
  Closure = 16384,
}

export const ANY_ARITY = 255;
/** The name of the member that says what indexing a value gives. */
export const INDEX_MEMBER = '[]';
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
  /** A label, a named argument, an attribute, or a key in a literal or a pattern. In `{ a }`, `a` is also a variable. */
  Key,
  /** A name in a string, a settings file or a template that we cannot read, where it reads as a reference. */
  Mention,
}

/** Ways to store a use that more is known of. Each stands in the place of its role. */
export const enum Stored {
  /** A bare name where only a type can stand. */
  Type = 12,
  /** The same, followed by the number of its type arguments. */
  GenericType,
  /** The last part of a type's path, followed by that number. */
  MemberType,
  /** A bare name before a dot, followed by evidence for the path so far, or one whose place is `Op.Handed` or `Op.Announced`. */
  Qualifier,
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
  /** A name that no local declares; `a` is the name. `b` is 1 if only a type or a module can be meant. */
  Name,
  /** `b` is the name. */
  Member,
  /** `a` is a module's path as it was written, kept as a name. */
  Module,
  Self,
  Super,
  /** The result of calling `a` with the `Arguments` `b`. */
  Call,
  /** `a` is the list of their values, where the language needs them; `b` is how many there are, as a plain number. */
  Arguments,
  /** The function `a`, as far as the `Arguments` `b` choose its overload and its type arguments. */
  Given,
  /** A value of the type `a`, with the list `b` as its type arguments. */
  Instance,
  /** How a mention reads: see `mentions/reading.ts`. */
  Mention,
  /** What a template is rendered with: the type or tag that the `Name` `a` gives or, with none, its own component. */
  Context,
  /** The function or type `a`, given the list `b` as its type arguments. */
  Applied,
  /** The function `a`, where its result is expected to have the type `b`. */
  Expected,

  /** The type parameter at position `a` of the enclosing type or function; `b` is its bound. */
  TypeParameter,
  /** A built-in sequence or map of `a`. */
  Sequence,
  /** What indexing `a` gives. */
  Element,
  /** What iterating `a` gives. */
  Item,
  /** What awaiting `a`, or taking it out of its option, gives. */
  Unwrap,
  /** What an operator gives that has `a` on its left. */
  Operated,
  /** `a`, which may not be changed. */
  Const,
  /** The value at position `b` of the several that `a` gives. */
  Position,
  /** `a`, followed by the list `b`. */
  List,
  Either,
  /** `a` or, if nothing is known of that, `b`. */
  Else,
  /** Both at once, as an intersection of types. */
  Both,
  /** An object with the list `a` of entries. Any other item is an object that is spread into it. */
  Record,
  /** The name `a` with its value `b`. */
  Entry,
  /** Nothing that the project declares. `a` is a `Literal`, as a plain number, or `b` the name of a primitive type. */
  Builtin,
  /** A value that has no declared type and gets none from its context. */
  Untyped,
  /** A function that returns `a` and takes the list `b`. */
  Function,
  /** `a` is the number of a definition in this file. */
  Definition,
  /** What the function `a` takes at position `b`. */
  Parameter,
  /** What the function `a` is declared to return. */
  Result,
  /** What the parts that are handed to `a` fill: a struct, a variant, or the named parameters of a function. */
  Parts,
  /** `a`, as what a function is assigned to a member of. With no type it may be anything, unlike a literal. */
  Patched,
  /** The arguments `a` of a call after `new`, which only a type can answer. */
  Made,
  /** A string as a type, or as what a tag is compared with. `a` is its text, kept as a name. */
  Text,
  /** Those of the types of `a` that pass the `Entry` `b`: a member's name, and the list of what it may equal. */
  Tagged,
  /** `a`, where a test has shown it to be a `b` too. With no `b`, its type is tested somewhere else. */
  Tested,
  /** What `with a as name` binds. */
  Entered,
  /** The place of a macro's argument. `a` is the macro's name, or 0 where the word may as well be a setting's. */
  Handed,
  /** The place of the name in `class Name;`, which means only a type of the very namespace around it. */
  Announced,
  /** A parameter of the type `a`, with the `Passing` `b`. Elsewhere a pointer is taken for what it points to. */
  Passed,
  /** A bare name in a closure that runs on a value: the `Member` `a` of that value, if it has one, and else `b`. */
  OnReceiver,
}

/** How a parameter takes its argument, if not by value or by a plain reference. Overloads may differ in that alone. */
export const enum Passing {
  Const = 1,
  Moved = 2,
  /** Once for each level. */
  Pointer = 4,
}

export const enum Literal {
  Other,
  String,
  Character,
  Integer,
  Fraction,
  Boolean,
  Null,
}

/** The position of a closure that follows a call's brackets. */
export const LAST_POSITION = 255;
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
