// What may differ between languages. The scanner reads only these rows, and never asks which language it has.
import type { EntryRules } from './entry-points.ts';
import type { Evaluation } from './evaluation.ts';
import type { Frameworks } from './frameworks.ts';
import type { Phrase } from './phrase.ts';
import type { Strings } from './strings.ts';
import type { Style } from './style.ts';
import type { Template } from './template.ts';
import type { TestRules } from './testing.ts';

/** A comment, a string, or a name in quotes. */
export interface Form {
  type: 'comment' | 'string' | 'doc' | 'name';
  /** The bytes that it starts with. */
  open: string;
  /** Words, one of which must stand directly before `open`. It belongs to the form. */
  prefixes?: string;
  /** What must follow `open`, for a form whose opener varies. Its first group can stand in `close`. */
  followedBy?: RegExp;
  /**
   * `\n` runs to the end of the line, and the empty string ends with the opener. `$1` is the group of `followedBy`, with an
   * opening bracket turned into its partner.
   */
  close: string;
  /**
   * Where it can start: where a value is expected, there or as an argument with no brackets, first on its line, in the
   * first column, after white space, or anywhere but after a member's dot.
   */
  where?: 'operand' | 'argument' | 'lineStart' | 'margin' | 'afterSpace' | 'notMember';
  /** The byte that hides the next one. */
  escape?: string;
  /** Byte runs that are only text, though they look like an ending or an interpolation: `''`, `{{`. */
  plain?: readonly string[];
  multiline?: boolean;
  /** Its opener counts inside it, so that it ends only when all have closed. */
  nests?: boolean;
  /** Openers of code inside it. The code runs to the partner of the opener's bracket or, with none, is one name. */
  interpolation?: readonly string[];
  /** Between these two bytes its ending means nothing, as in a regular expression's `[/]`. */
  shelter?: string;
  /** Its text starts on the next line, and `close` must begin a line. */
  heredoc?: boolean;
  /** It has two texts in a row, as in `s/a/b/`. */
  twice?: boolean;
  /** Letters after its end belong to it. */
  flags?: boolean;
  /** The end of the file closes it too. */
  openEnded?: boolean;
}

/** What a punctuation mark can mean, where a language departs from the usual. */
export type Mark =
  | 'member'
  | 'scope'
  | 'arrow'
  | 'arm'
  | 'returns'
  | 'assign'
  | 'declare'
  | 'colon'
  | 'decorator'
  | 'spread'
  | 'or'
  /** After a value: one that keeps its type, as `!!` does, and any other. */
  | 'unwrap'
  | 'postfix'
  | 'operator';

/** Each value is a list of words with spaces between them. */
export interface Words {
  // Words that declare what follows them.
  function?: string;
  macro?: string;
  class?: string;
  struct?: string;
  interface?: string;
  enum?: string;
  type?: string;
  extension?: string;
  module?: string;
  variable?: string;
  /** Starts a declaration whose last name is a new type. */
  typedef?: string;
  /** Starts a function with no name whose parameters have no brackets. */
  lambda?: string;

  /** Is followed by the name under which the whole file is imported. */
  package?: string;
  import?: string;
  /** Puts a module's path before or after the names that are taken from it. */
  from?: string;
  /** A function that loads the module which its argument names. */
  require?: string;
  /** Renames an import, casts a value or names one. */
  as?: string;

  // Words before a declaration.
  modifier?: string;
  exported?: string;
  private?: string;
  static?: string;
  override?: string;
  accessor?: string;
  default?: string;
  /** Is followed by type parameters that belong to the next declaration. */
  template?: string;
  /** Is followed by a sign that names a function. */
  operator?: string;

  /** Is followed by supertypes. */
  extends?: string;
  /** Ends the part of a header that holds supertypes or the result. */
  where?: string;
  new?: string;
  self?: string;
  /** Names the enclosing type. */
  selfType?: string;
  super?: string;
  return?: string;
  /** Is followed by a label. */
  jump?: string;
  /** Starts a loop that declares its variable. */
  for?: string;
  /** Stands before what a loop runs over. */
  in?: string;
  /** Is followed by a condition, in which a brace opens a block and no literal. */
  condition?: string;
  /** Stands before a value without changing what it is: `await`, `try`. */
  transparent?: string;
  /** Chooses between two values, as `||` does. */
  or?: string;
  /** Any other word that cannot be a name, and after which a value may follow. */
  reserved?: string;
  literal?: string;
  /** The absent value, which says nothing of a variable's type. */
  nothing?: string;
  primitive?: string;
  /** Ends a block that indentation delimits. */
  end?: string;
  /** Stands at its block's own indentation without ending it. */
  continues?: string;

  /** Those of the words above that are also ordinary names. */
  soft?: string;
}

/** Names that carry meaning when calls are bound. Each value is a list with spaces between. */
export interface Conventions {
  /** Methods that run when their type is called. */
  constructors?: string;
  /** Methods that run when a value is called. */
  invokers?: string;
  /** Methods that make an instance of the type they are called on. */
  factories?: string;
  /** Decorators that make a method static, and ones that make it read like a field. */
  staticDecorators?: string;
  accessorDecorators?: string;
  /** Words that stand for the type of the value that is assigned. */
  inferredTypes?: string;
  /** The operator or function that tests a value's type, and the function that asserts it. */
  typeTest?: string;
  /** A library's macros that stand before a statement, and so are not the type of a declaration. */
  statementMacros?: string;
  /** Methods that give what `with value as name` binds. */
  enterMethods?: string;
  /** The method that gives what reading a class's field does, where the field holds a value that has it. */
  descriptorMethod?: string;
  castFunction?: string;
  /** Library types whose arguments are their parts, and ones that take their arguments and give the last. */
  tuples?: string;
  functionTypes?: string;
  /** The endings of the files that others include. In any other file, types and static names are its own. */
  headers?: string;
  /** Types that say nothing of a value. */
  topTypes?: string;
  /** Library types that pass on to their first argument what they do not answer themselves. */
  wrappers?: string;
  /** Library types that stand for any one of their arguments, and ones that stand for the first. */
  unions?: string;
  modifiedTypes?: string;
  /** Members that name the type which gets the calls that their own type does not answer. */
  forwarders?: string;
  /** The members of the library's pointers. After `->`, such a name is a member of what the pointer holds. */
  pointerMembers?: string;
  /** The library's functions that declare a type parameter. */
  typeVariables?: string;
  /** The library's name for the receiver's own type. */
  selfType?: string;
  /** The types of what braces make: with keys, and without. */
  bracedTypes?: string;
  /** The word before a label of a `switch`, and the words beside `return` after which nothing more of a block runs. */
  caseWord?: string;
  leavingWords?: string;
  /** The word that hands out one item of a function's result. */
  yieldWord?: string;
  /** The word by which a class names a function that is not its own. */
  friendWord?: string;
  /** The library's type that every enumeration extends, with itself as the type argument. */
  enumBase?: string;
  /** The word before the brackets that name a caught value, where no type needs to stand with it. */
  catchWord?: string;
  /** Library functions whose result stands for their one argument. */
  passers?: string;
  /** Library types that a type can extend without getting any members. */
  markerTypes?: string;
  /** Library types whose direct subtypes are met by having their members, with no word said. */
  shapeTypes?: string;
  /** The name under which a component is handed its props. */
  propsObject?: string;
  /** Names of the object that holds every global name. */
  globalObjects?: string;
  /** The library's types of texts, of whole numbers, of fractions and of truth values. The first is a literal's. */
  textTypes?: string;
  integerTypes?: string;
  fractionTypes?: string;
  booleanTypes?: string;
  /** The types that every one of the library's collections has. */
  collectionTypes?: string;
  /** The word for a value that may not be changed, where methods can differ by it alone. */
  constWord?: string;
  /** The word that stands for no parameters, and the one that marks a parameter for all further arguments. */
  voidWord?: string;
  restWord?: string;
  /** The word for a type's keys, and the one that checks a value against a type without giving it that type. */
  keysWord?: string;
  checkWord?: string;
  /** The name of a closure's first parameter, where it declares none. */
  implicitParameter?: string;
  /** The functions that run a closure on their receiver or, with none, on their argument. */
  scopeFunctions?: string;
  /** The word in `val name by holder`, after which the variable is what the holder holds. */
  delegateWord?: string;
  /** The methods that mix a module into a class or an object. */
  mixers?: string;
  /** Modules that a framework mixes in for their name alone. */
  classMixins?: string;
  /** The enum whose cases are named after the fields of the type around it. */
  keysEnum?: string;
  /** The method that the language writes for a type of plain data, and whose named arguments are that type's fields. */
  copier?: string;
  /** The word before `class` that makes each of its parameters a field. */
  dataWord?: string;
  /** The word that leaves a part of a type to be inferred. */
  placeholder?: string;
  /** The word that stops a program unless a test holds. */
  assertWord?: string;
  /** The props that an element's content gives. */
  nestedProps?: string;
  /** Library types that require a key for each value of their first argument. */
  keyedTypes?: string;
  /** What the handlers of a built-in element of markup are handed. */
  eventType?: string;
  /** The word that chooses among arms by a value's pattern. */
  matchWord?: string;
  /** The attribute that makes a function a macro. */
  macroAttribute?: string;
  /** Macros that take a value and then a pattern. */
  matchingMacros?: string;
  /** Macros that take code for another place, where its names may mean something else. */
  quotingMacros?: string;
  /** Macros whose arms are `pattern = value => body`. */
  selectingMacros?: string;
  /** Macros and attributes whose first argument is a condition of the build. */
  conditionMacros?: string;
  /** Words that a type follows in the middle of a value. */
  typeOperators?: string;
  /** The member of a type that stands for the type as a value. */
  typeMember?: string;
  /** The words that say that a function's names are variables further out. */
  globalWords?: string;
  /** Where assigning declares: the words that make the block under their line run again. */
  loopWords?: string;
  /** How the name of a function starts that may test its argument's type. */
  guardStarts?: string;
  /** What an asynchronous function gives. */
  promiseType?: string;
  /** Attributes with which an import passes its module on. */
  passingImports?: string;
  /** Dependencies that make a project's exports known to its files with no import. */
  autoImporters?: string;
  /** The object whose members a module exports, and the member of a type that holds its methods. */
  exportsObject?: string;
  prototypeMember?: string;
  /** Names that are always there, with no import. */
  builtins?: string;
  /** File names that stand for their folder. */
  indexFiles?: string;
  /** The first part of a path that starts from the package's root. */
  rootModule?: string;
}

/**
 * What the common libraries take and give, as far as that can lead to the project's types: by the names of types, then
 * by the names of their members. `resolve/library.ts` explains the notation.
 */
export type Library = Readonly<Record<string, Readonly<Record<string, string>>>>;

/** How a page of markup holds code, besides in its scripts. */
export interface Page {
  /** What opens code in its text. */
  hole?: string;
  /** The attributes whose values are code. Each name is followed by `=`. */
  codeAttributes?: RegExp;
  /** What starts an attribute whose name goes on with a name in the code. */
  directives?: RegExp;
  /** A tag with a capital letter is a name in the code. */
  components?: boolean;
}

/** Calls in a class's body that name methods for a framework to run. */
export interface Callbacks {
  declarers: string;
  /** The calls on the class or its objects that run them. With none, they run around each of its actions. */
  triggers?: RegExp;
}

/** The calls that make methods for each name that they are given. Each list has spaces between its words. */
export interface Attributes {
  /** Those that make `name`, and those that make `name=`. */
  readers: string;
  writers: string;
  /** Those whose methods give or set the variable that has `sign` before the name. */
  overVariables: string;
  sign: string;
}

export interface Language {
  name: string;
  /** Languages of one family can call each other. The default is the name. */
  family?: string;
  extensions?: string;
  fileNames?: string;
  /** Programs named in a `#!` line. */
  interpreters?: string;
  /** Lines that only this language has. They choose it for a file whose name says nothing. */
  telltale?: RegExp;
  /** How only its files start, past any comment in markup. */
  opening?: RegExp;
  /** Lines that make it the nearest row for a language which has none. */
  lookalike?: RegExp;
  /** It takes a file with this extension from the row that lists it, if an early line starts with one of these words. */
  claims?: { extension: string; words: string };
  /** It has no code, only words to search. */
  prose?: boolean;

  forms?: readonly Form[];
  /** The form that a file begins inside, when code is embedded in other text. */
  startsIn?: Form;
  page?: Page;
  /** A file is a component, which goes by the file's name. */
  isComponent?: boolean;
  template?: Template;
  strings?: Strings;
  frameworks?: Frameworks;
  /** Signs that can be in a name, besides letters, digits and `_`: anywhere, only after its start, only last. */
  nameSigns?: string;
  innerSigns?: string;
  finalSigns?: string;
  marks?: Readonly<Record<string, Mark>>;
  /** Lines that start with `#` are for a preprocessor. */
  directives?: boolean;
  /** Tags can stand where values do. */
  markup?: boolean;
  words?: Words;
  /** Its words can be written in any letter case. */
  caselessWords?: boolean;
  phrases?: readonly Phrase[];

  /** How a definition's body is delimited. */
  blocks?: 'braces' | 'indent';
  /** A statement can end with its line. */
  lineEndsStatement?: boolean;
  /** Where a declaration has its type: `T x`, `x: T` or `x T`. */
  typePlace?: 'before' | 'afterColon' | 'after';
  /** The brackets of type arguments. */
  generics?: '<>' | '[]';
  /** Functions are declared by their shape alone: everywhere outside functions, or only as members. */
  bareFunctions?: 'everywhere' | 'members';
  /** The first assignment to a name declares it. */
  assignmentDeclares?: boolean;
  /** Assigning to a member of `self`, or a function to any member or key, declares that member. */
  assignedMembers?: boolean;
  /** A type is a value, so a subtype's static member overrides that of its base. */
  virtualStatics?: boolean;
  /** An object does not have its class's static methods. */
  separateStatics?: boolean;
  /** A function can return a value without saying its type. */
  inferredResults?: boolean;
  /**
   * `root`: `import a.b` brings in `a`, not `b`. `last`: `import "a/b"` brings in `b`, not all that it holds. `all`:
   * `using a.b` brings in all that `b` holds.
   */
  importBinds?: 'root' | 'last' | 'all';
  /** A method's first parameter is its receiver. */
  receiverParameter?: boolean;
  /** A bare name can mean a member of the enclosing type. */
  implicitSelf?: boolean;
  /** `Name { ... }` makes a value. */
  structLiterals?: boolean;
  /** `{ key: value }` makes a value, whose type its context may give. */
  objectLiterals?: boolean;
  /** `new Name { Key = value }` sets members, and `new()` makes what its context expects. */
  initializers?: boolean;
  /** `{ .key = value }` sets members. */
  designators?: boolean;
  /** In a literal, `{ key }` stands for `{ key: key }`. */
  shorthandKeys?: boolean;
  /** In a literal that makes no struct, a key is a value. */
  keysMayBeValues?: boolean;
  /** `{ key: Type }` is a type, and `Type['key']` that of its member. */
  typeLiterals?: boolean;
  /** `A & B` or `A + B` is a type that is both. */
  intersections?: boolean;
  /** Functions of one name are told apart by their parameters. */
  overloads?: boolean;
  /** Functions of one name are different functions, and only the number of a call's arguments is read to choose. */
  countedOverloads?: boolean;
  /** Methods of one name may be different methods, told apart by later parts of their names that are not read. */
  sharedSelectors?: boolean;
  /** A call's arguments can give a function its type arguments. */
  inferredTypeArguments?: boolean;
  /** A later use can give a value its type, so the call that makes it does not tell. */
  typesFromUse?: boolean;
  /** A library's function gives a value of the project's type only if it was given one. */
  typedLibraries?: boolean;
  /** A static function can be called as a method of its first parameter. */
  extensionMethods?: boolean;
  /** Any generic type of a library may pass on the members of its arguments. Those with such a name are known to. */
  wrapperNames?: RegExp;
  /** The project can add members to a library's type: to that type alone, or to its subtypes too. */
  extendsLibraries?: 'exactly' | 'with subtypes';
  /** An extension is in sight only in its package and where it is imported, as those of packages like these always are. */
  extensionsInSight?: RegExp;
  /** A constructor's parameter can be a field, which a named argument then means. */
  fieldParameters?: boolean;
  /** Its types and records are read only roughly, so they prove nothing against a member. */
  roughTypes?: boolean;
  /** `f(name = value)` names an argument. */
  assignedArguments?: boolean;
  /** `f { ... }` hands over a function. */
  trailingClosures?: boolean;
  /** Inside a closure, `self` may be whatever the closure is run on. */
  closuresHaveReceivers?: boolean;
  /** A test can narrow a value to a subtype, with no cast. */
  narrowsTypes?: boolean;
  /** A library's interface gets the members of the project's that has its name. */
  mergesInterfaces?: boolean;
  /** A method and a variable may share a name, and only a call or a path means the method. */
  separateMethodNames?: boolean;
  /** What a type or a module holds is reached by `::` alone, and never by a dot. */
  pathsOnlyByScope?: boolean;
  /** A field that a type declares in brackets is read by calling it. */
  calledComponents?: boolean;
  /** A member may have the name of its own type, and `Name.x` then means whichever has an `x`. */
  membersNamedAsTypes?: boolean;
  /** An enumeration's constants hold values, which patterns take apart. A name with a capital is never a variable there. */
  variantPatterns?: boolean;
  /** `Name(A, B)` is a type of function. */
  callableTraits?: boolean;
  /** A block gives the value that ends it. */
  blocksAreValues?: boolean;
  /** `[f(x) for x in values]` */
  comprehensions?: boolean;
  /** `case A` can name a constant without its enumeration. */
  bareCaseLabels?: boolean;
  /** A type test or an argument can declare a variable. */
  inlineDeclarations?: boolean;
  /** `T name(value)` and `T name{value}` declare variables. */
  directInitializers?: boolean;
  /** In a class, each of its bases is known by its bare name, wherever that base is declared. */
  inheritsBaseNames?: boolean;
  /** A name before a member's own is that of the interface which it implements, rather than of its owner. */
  namesImplemented?: boolean;
  /** An overload that infers its parameter's type suits an argument no worse than one that converts it. */
  prefersInference?: boolean;
  /** `R name<T>(...)`, where types otherwise stand before names. */
  genericsFollowNames?: boolean;
  /** `f() -> T`, where types otherwise stand before names. */
  trailingResults?: boolean;
  /** `f(a) int a; { ... }` */
  oldStyleParameters?: boolean;
  /** `struct { ... } name;` declares a variable too. */
  declaratorsFollowTypes?: boolean;
  /** A decorator stands in square brackets. */
  bracketedDecorators?: boolean;
  /** A macro's call can stand anywhere, and for anything. */
  textMacros?: boolean;
  /** A pointer is indexed like an array. */
  indexedPointers?: boolean;
  /** A type with no name of its own in a struct is a field, and lends the struct its members. */
  embeddedTypes?: boolean;
  /** `value, ok := f` may take a flag beside the one value. */
  optionalFlags?: boolean;
  /** `outer.new Inner()` and `Outer.super` name the value around an inner class. */
  innerClasses?: boolean;
  /** `new Name() { ... }` declares a class. */
  anonymousClasses?: boolean;
  /** `|a, b|` starts a function. */
  pipeClosures?: boolean;
  /** `name!(...)` calls a macro. */
  bangMacros?: boolean;
  /** Every member of a type starts with a declaring word or is a phrase. */
  keywordMembers?: boolean;
  /** Only phrases say what is called: a bracket after a name does not. */
  phraseCalls?: boolean;
  /** A function's name alone may call it, and is read as a use. */
  bracketlessCalls?: boolean;
  /** A condition needs no brackets, so the first brace after it opens its block. */
  bareConditions?: boolean;
  /** A named function cannot see the local variables around it. */
  closedFunctions?: boolean;
  /** A name with a capital is never a variable. */
  capitalsAreTypes?: boolean;
  /** A field that is declared as `$name` is used as `name`. */
  membersDropSigils?: boolean;
  /** The dots in an imported module's name stand for folders. */
  dottedModules?: boolean;
  /** Declaring a type again adds to it. */
  reopensTypes?: boolean;
  /** A class that is opened only in these files is a library's, with members that we do not see. */
  patchFiles?: RegExp;
  /** A write to `name` runs the method `name=`, and calls in a type's body can make both. */
  attributes?: Attributes;
  /** The families whose code it can call and be called by, under the same names. */
  bridges?: string;
  callbacks?: readonly Callbacks[];
  /** A type has an interface as soon as it has its methods. */
  structuralInterfaces?: boolean;
  /**
   * Files declare the namespace that they add to. Code in a `nested` one sees those around it, code in `packages` only its
   * own, and code in a `flat` one its own and the global one.
   */
  namespaces?: 'nested' | 'packages' | 'flat';
  /** Any file can define a name inside a class, as it can inside a namespace. */
  typesAreNamespaces?: boolean;
  /** A module offers only the names that it says it exports. */
  explicitExports?: boolean;
  /** No macro, implicit receiver or global brings in a name, so one that the scopes and imports lack is a library's. */
  exactScopes?: boolean;
  /** Names that the language or its usual hosts supply. One that a file neither declares nor imports is theirs. */
  prelude?: string;
  /** Spellings that are one name: of functions and types in any letter case, or of anything in any Unicode form. */
  foldsNames?: 'case' | 'unicode';
  /** An attribute can be written without this end of its type's name. */
  attributeSuffix?: string;
  /** A word that declares a type can also bound a type parameter, after a colon. */
  keywordConstraints?: boolean;
  /** The constants of an enumeration are named without it, unless it is an `enum class`. */
  openEnums?: boolean;
  /** What is private cannot be named from another file. */
  privateToFile?: boolean;
  /** An import pastes a file in, with all that this one pastes in. Functions need none, since they are linked. */
  includesHeaders?: boolean;
  /** A function is also sought in the namespaces of its arguments' types. */
  seeksByArguments?: boolean;
  /** A member that is defined outside its type is announced inside it too. */
  announcedMembers?: boolean;
  /** A module is a target of the build, which a file imports whole. */
  importsTargets?: boolean;
  /** One file can be built into several applications, each with its own type of one name. */
  appsShareFiles?: boolean;
  /** A module that is declared with no body stands for a file. */
  declaredModules?: boolean;
  /** A manifest maps a type's full name to the file that is loaded for it. */
  loadsTypesByName?: boolean;
  /** Whose manifests say where its imports lead. Only `project/` reads this. */
  ecosystem?: 'npm' | 'go' | 'cargo' | 'python' | 'jvm' | 'composer' | 'dotnet' | 'includes' | 'swift' | 'pub';
  /** What a file sees with no import: its own names, its folder's, or the whole project's. */
  visibility?: 'file' | 'folder' | 'project';
  /** What makes a definition public, where no word does: a capital first letter, or the lack of `private` or `_`. */
  publicBy?: 'capital' | 'default';
  /** Phrases of `access` hide a method from all but its type and the subtypes, and `_` hides nothing. */
  accessSections?: boolean;
  conventions?: Conventions;
  library?: Library;
  evaluation?: Evaluation;
  style?: Style;
  entries?: EntryRules;
  tests?: TestRules;
}

const pathSigns = new WeakMap<Language, boolean>();

/** Whether it has a sign such as `::` for the members of types and modules. */
export function hasPathSign(language: Language): boolean {
  if (!pathSigns.has(language)) pathSigns.set(language, Object.values(language.marks ?? {}).includes('scope'));
  return pathSigns.get(language)!;
}

/** The form that all spellings of a name share, where a language `foldsNames`. A variable's sigil keeps its case. */
export function foldedName({ foldsNames }: Language, name: string): string {
  return foldsNames === 'unicode' ? name.normalize('NFKC') : name.startsWith('$') ? name : name.toLowerCase();
}

const splitLists = new Map<string | undefined, readonly string[]>();

/** The words of one of the rows' lists. Each is split once, so it must be no text of the user's. */
export function wordsOf(list: string | undefined): readonly string[] {
  return splitLists.get(list) ?? splitLists.set(list, list?.match(/\S+/g) ?? []).get(list)!;
}
