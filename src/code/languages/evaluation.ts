// How a language writes the code that `query/routes/` follows, where it departs from JavaScript.

export interface Evaluation {
  /** Calls need no brackets, `:name` is a symbol, and blocks run from `do` to `end`. */
  commands?: boolean;
  /** The body of a function or a loop is what is indented below it. */
  indentedBodies?: boolean;
  /** `*rest` takes or gives all further arguments. */
  starSpreads?: boolean;
  /** `(a,)` is a list. */
  commaMakesTuple?: boolean;
  /** `"a" "b"` is one text. */
  joinsAdjacentTexts?: boolean;
  /** Assigning to a name never changes a variable further out. */
  assignsLocally?: boolean;
  /** Words that run another file in their place. */
  includeWords?: string;
  /** The word of a loop that names its list before its item: `foreach ($all as $one)`. */
  listFirstLoop?: string;
  /** A parameter's name follows its type. */
  parameterNameLast?: boolean;
  /** `{ a, b }` lists two values, and does not stand for `{ a: a, b: b }`. */
  bracesList?: boolean;
  /** A lambda may start with its result's type: `Task<Ok> (int id) => …`. */
  typedLambdas?: boolean;
  /** Annotations stand in square brackets. */
  bracketedAnnotations?: boolean;
  /** How a project's annotation stands for a framework's. */
  composesAnnotations?: 'by carrying' | 'by deriving';
  /** A type of function can have methods, which may call the value that they are called on. */
  functionsHaveMethods?: boolean;
}
