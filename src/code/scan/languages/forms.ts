// Comments and strings that many languages share. Where two start alike, a row lists the longer first.
import type { Form } from '../language.ts';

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
