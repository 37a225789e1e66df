// How a language writes what `fix` adds, and what an edit to its code has to mind.

export interface Style {
  /** The lines of a doc comment. `NAME` stands for the definition's name. */
  doc?: string[];
  /** It is the first statement of the body. */
  isDocInside?: boolean;
  /** The body of a block that has lost all its statements. */
  emptyBody?: string;
  /** A public type's file bears its name. */
  namesFileAfterType?: boolean;
  /** A literal or a pattern of a type names each of its fields, unless it ends with `..`. */
  listsEveryField?: boolean;
  /** An import that is not used is an error. */
  rejectsUnusedImports?: boolean;
  /** A name means a definition only once that has run, and before it whatever it meant until then. */
  bindsInOrder?: boolean;
  /** An override must say so with a word. */
  marksOverrides?: boolean;
  /** Where that word is only custom: methods that always override, and so show whether a project keeps the custom. */
  sureOverrides?: string;
  /** Libraries' types that call none of their subtypes' methods. */
  markerTypes?: string;
  /** An override may leave out the parameters that it does not need. */
  overridesMayTakeFewer?: boolean;
  /** `Type.method(value)` hands over the receiver, though no parameter stands for it. */
  passesReceiver?: boolean;
  /** In a function's header: a library hands its result to every parameter that bears its name. */
  injectsByName?: RegExp;
  /** `_` discards a value, and names nothing. */
  hasBlank?: boolean;
  import?: ImportStyle;
}

export interface ImportStyle {
  /** With `NAME` and `MODULE` to be filled in. */
  line: string;
  /** For a default export, and for a file that loads modules with a function. */
  defaultLine?: string;
  requireLine?: string;
  /** For a library's module, where that is written otherwise. */
  libraryLine?: string;
  /**
   * What stands for `MODULE`: the defining file's path from the importing one, its path from the top of its package, the
   * package that it declares, or the namespaces around the definition.
   */
  module: 'relative' | 'path' | 'package' | 'namespace';
  /** Between the parts of `MODULE`, where it is no relative path. */
  separator?: string;
  /** A relative path starts with `./`. */
  needsDot?: boolean;
  dropsEnding?: boolean;
  /** Only an exported name can be imported. */
  needsExport?: boolean;
  /** A line that starts an import. A new one follows the last of these at the top of the file. */
  existing: RegExp;
  /** A line that has to come before any import. */
  header?: RegExp;
}

export const STUB = 'TODO: Describe NAME.';
export const STARRED_DOC = ['/**', ` * ${STUB}`, ' */'];
export const SLASHED_DOC = [`/// ${STUB}`];
