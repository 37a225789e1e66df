// A file's path as it stands in a line of a string, a setting or a build file.

export const PATH = /[\w@~#$./-]+/g;
export const COMMENT_LINE = /^\s*(?:\/[/*]|\*\s|#\s|--\s)/;
/** The settings of tools that only read the files which they name. */
export const LOADS_NOTHING =
  /(?:^|\/)(?:\.\w+ignore|\.gitattributes|CODEOWNERS|(?:[jt]sconfig[^/]*|biome|\.oxlintrc|\.?knip)\.jsonc?|labeler\.ya?ml)$/;

/** Without the dots, variables and aliases that it starts with. */
export const tailOf = (text: string): string => text.replace(/^(?:.*[$@~#][^/]*\/|\.*\/)+/, '');
