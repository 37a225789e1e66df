// How a language names its code from outside code: in strings, in comments for tools, and in pieces.

/** Each line that holds `hint` is searched with `pattern`, which has the flags `dg`. */
export interface LineSearch {
  hint: string;
  pattern: RegExp;
}

export interface Strings {
  /** Functions, annotations and keys whose string names a definition. */
  lookups?: RegExp;
  /** Those whose string is an expression or a query. */
  evaluators?: RegExp;
  /** The words before a bracket of assembly. No other sentence of such a language can run anything. */
  assembly?: RegExp;
  /** Frameworks take a bare string for a member's name, so one beside the member's type may well mean it. */
  namesMembers?: boolean;
  /** Frameworks import what a string spells as a module's path and a name: `'shop.middleware.Audit'`. */
  importsByPath?: boolean;
  /** `value['name']` is `value.name`. */
  subscriptsAreMembers?: boolean;
  /** The fields of a class with this base are the keys of a dictionary, which these methods also take. */
  keyed?: { base: string; methods: RegExp };
  /** The types whose second argument names members of the first: `Pick<Cart, 'total'>`. */
  pickers?: RegExp;
  /** The variable whose strings name what a module exports. */
  exportList?: string;
  /** An annotation may give a type as a string. */
  quotesTypes?: boolean;
  /** `"{name}"` in a macro's arguments reads a name. */
  capturesNames?: boolean;
  /** The keys of an attribute whose string is a path in code: `#[serde(default = "seven")]`. */
  pathKeys?: RegExp;
  /** The word that makes `[Type::word, 'name']` a method. */
  classLiteral?: string;
  /** The keys of a component's decorator that give its template's file and its tag. */
  component?: { file: string; tag: string };
  /** Comments that a tool reads. The pattern's group holds the names. */
  toolComments?: readonly LineSearch[];
  /** Code outside strings that puts a name together. The groups are its fixed start and its fixed end. */
  pastes?: LineSearch;
}
