// Comments and strings that many languages share. Where two start alike, a row lists the longer first.
import type { Form } from './language.ts';

export const SLASH_COMMENT: Form = { type: 'comment', open: '//', close: '\n' };
export const STAR_COMMENT: Form = { type: 'comment', open: '/*', close: '*/', multiline: true };
export const NESTED_STAR_COMMENT: Form = { ...STAR_COMMENT, nests: true };
export const HASH_COMMENT: Form = { type: 'comment', open: '#', close: '\n' };
export const SHEBANG: Form = { type: 'comment', open: '#!/', close: '\n', where: 'lineStart' };

export const DOUBLE_QUOTED: Form = { type: 'string', open: '"', close: '"', escape: '\\' };
export const SINGLE_QUOTED: Form = { type: 'string', open: "'", close: "'", escape: '\\' };
export const TRIPLE_QUOTED: Form = { type: 'string', open: '"""', close: '"""', escape: '\\', multiline: true };
export const REGEX: Form = { type: 'string', open: '/', close: '/', escape: '\\', shelter: '[]', where: 'operand' };
/** One character in single quotes, where a quote can also mark a lifetime or a prime. */
export const CHARACTER: Form = {
  type: 'string',
  open: "'",
  followedBy: /(?:\\.[^'\n]{0,9}|[^\\'\n]|[\x80-\xff]{2,4})'/,
  close: '',
};

export const DASH_COMMENT: Form = { type: 'comment', open: '--', close: '\n' };
export const LONG_DOUBLE_QUOTED: Form = { ...DOUBLE_QUOTED, multiline: true };
export const LONG_SINGLE_QUOTED: Form = { ...SINGLE_QUOTED, multiline: true };
export const BACKQUOTED_NAME: Form = { type: 'name', open: '`', close: '`' };

/** A short piece of text that is all in its opener. */
export const atom = (open: string, followedBy: RegExp, where?: Form['where']): Form => ({
  type: 'string',
  open,
  followedBy,
  close: '',
  where,
});

/** The first group of `followedBy` is the word that ends it. */
export const heredoc = (open: string, followedBy: RegExp, interpolation?: string[]): Form => ({
  type: 'string',
  open,
  followedBy,
  close: '$1',
  heredoc: true,
  interpolation,
  escape: interpolation && '\\',
});

/** The first group of `followedBy` is the sign that opens it, and that sign or its partner ends it. */
export const delimited = (open: string, followedBy: RegExp, more?: Partial<Form>): Form => ({
  type: 'string',
  open,
  followedBy,
  close: '$1',
  escape: '\\',
  multiline: true,
  nests: true,
  ...more,
});

/** The rest of the file, from a line that starts with `open`. */
export const trailer = (open: string): Form => ({
  type: 'comment',
  open,
  close: '\0\0',
  where: 'margin',
  multiline: true,
  openEnded: true,
});
