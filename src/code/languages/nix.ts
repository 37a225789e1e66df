import type { Language } from './language.ts';
import { atom, HASH_COMMENT, LONG_DOUBLE_QUOTED, STAR_COMMENT } from './forms.ts';

const interpolation = ['${'];

export const NIX: Language = {
  name: 'Nix',
  extensions: 'nix',
  telltale:
    /\{ ?(?:[\w-]+(?: \? [^,]+)?, )+(?:[\w-]+|\.\.\.) ?\}:|\s*inherit [\w(].*;$|.* = (?:with \w+;|(?:lib\.)?mk[A-Z]\w+ |''$)|.*<nixpkgs| *[\w.-]+ = (?:rec \{|\w+: |\[ .* \];$)|let$|with .*;$/,
  forms: [
    HASH_COMMENT,
    STAR_COMMENT,
    { ...LONG_DOUBLE_QUOTED, plain: ['$$'], interpolation },
    { type: 'string', open: "''", close: "''", plain: ["'''", "''$", "''\\", '$$'], multiline: true, interpolation },
    atom('.', /\.?\/[\w./+-]*/, 'afterSpace'),
    atom('<', /[\w./-]+>/),
    atom('http', /s?:\/\/[^\s;)]*/),
  ],
  innerSigns: "'-",
  marks: { '++': 'operator' },
  words: {
    reserved: 'let rec with inherit assert if then else or',
    continues: 'in',
    literal: 'true false',
    nothing: 'null',
  },
  phrases: [
    ['mention', 'inherit ()? NAMES ;'],
    ['function', 'NESTED = <name>/{} @? <name>/{}? : <value>'],
    ['variable', 'NESTED = <value>'],
    ['scope', 'PARAMETER : <bracket>'],
    ['scope', 'PARAMETER @ <name>/{} : <bracket>'],
    ['call', '~<in-brackets> <applied> NAME <operand>/rec'],
  ],
  phraseCalls: true,
  visibility: 'project',
  publicBy: 'default',
  conventions: { builtins: 'builtins', indexFiles: 'default' },
};
