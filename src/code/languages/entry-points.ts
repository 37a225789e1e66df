// How a definition can run, or be needed, though no code names it.

export interface EntryRules {
  /** Where a program starts, if not at `main` or `Main`. */
  main?: RegExp;
  /** The start of a statement that runs only when its file is the program. */
  mainGuard?: RegExp;
  /** The start of a statement that only lists what its file exports. */
  exportList?: RegExp;
  /** Other names that a runtime, a loader or a common framework looks up. */
  lookedUp?: RegExp;
  /** Files whose exports a framework or a tool loads by their place. */
  loadedFiles?: RegExp;
  /** Members that the language or its library calls on any value that has them. */
  protocol?: RegExp;
  /** The public members that a library may call on a value that it is handed. The default is all. */
  calledByLibraries?: RegExp;
  /** Methods that only custom hides, so that a library may call them too. */
  duckTyped?: RegExp;
  /** What frameworks find by reflection: any type that has a supertype, or public types and variables as well. */
  reflected?: 'subtypes' | 'declarations';
  /** Decorators that hand their definition to nobody. */
  inertDecorators?: RegExp;
  /** In a header: the compiler or the linker is told to use it. */
  keptMark?: RegExp;
  /** The first line of a method that is only there to make its type one of an interface's. */
  markerMethod?: RegExp;
  /** The code before a name, where the definition is a value in an expression. */
  valueLead?: RegExp;
  /** The start of a comment line that a tool reads. */
  directive?: RegExp;
  /** Code that builds a name: its groups are a fixed start and a fixed end. `hint` is text that every match holds. */
  builtNames?: { hint?: string; pattern: RegExp };
  /** A definition that is not exported is out of other projects' reach: any, or any but a member. Else it must be private. */
  hides?: 'all' | 'free';
  /** Files whose every definition others can use. */
  publicFiles?: RegExp;
  /** Code that nobody can import, even from a package that is published. */
  closed?: { packageName?: string; path: RegExp };
  /** A private member overrides nothing, and no supertype calls it. */
  isPrivateFinal?: boolean;
  /** Values carry no declared types, so a mixin or a stand-in can take the place of the member that a use is bound to. */
  hasMixins?: boolean;
  /** Conditions of the build choose among modules and types of one name. */
  hasBuildVariants?: boolean;
  /** Whether a function is used can turn on whether these are. The default is types. */
  functionHolders?: 'none' | 'types and variables';
  /** A statement that adds to declarations made elsewhere, and what marks a file whose interfaces do not. */
  merging?: { statement: RegExp; moduleMark: RegExp };
}

/** Matches any one of a list of patterns, whole. */
export const oneOf = (list: string): RegExp => new RegExp(`^(?:${list.trim().split(/\s+/).join('|')})$`);
