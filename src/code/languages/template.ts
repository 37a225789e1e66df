/** How a template holds the code of its row's language. All else in it is text, whose expressions are mentions. */
export interface Template {
  /**
   * A pattern with the flags `dg`, whose groups are code. A match with no group is a comment. The group `bracket` is an
   * opening bracket, and the code runs up to its partner.
   */
  regions?: RegExp;
  /** For what a pattern cannot find. */
  reader?: 'razor' | 'notebook';
  /** How a notebook says that it is in this row's language. */
  kernel?: RegExp;
  /** A tag with a capital letter is a name in the code. */
  components?: boolean;
  /** The path by which it reads its attributes, and the type that declares them. */
  props?: { holder: string; member: string; type: string };
  /** Its text is prose even where it has no tags. */
  isProse?: boolean;
  /** The files whose methods any template can call by a bare name. */
  helpers?: RegExp;
  /** The call with which another file offers its methods to templates. */
  offersHelpers?: string;
}
