import type { Language } from './language.ts';
import { DOUBLE_QUOTED, HASH_COMMENT, heredoc, SLASH_COMMENT, STAR_COMMENT } from './forms.ts';

const interpolation = ['${', '%{'];

export const HCL: Language = {
  name: 'HCL',
  extensions: 'tf tfvars hcl nomad tofu',
  telltale:
    /(?:resource|data|source) "[\w-]+" "[\w-]+" \{|(?:variable|output|module|provider) "[\w-]+" \{|(?:locals|terraform) \{| *\w+ +=  *(?:var|local)\./,
  forms: [
    HASH_COMMENT,
    SLASH_COMMENT,
    STAR_COMMENT,
    { ...DOUBLE_QUOTED, plain: ['$${', '%%{'], interpolation },
    { ...heredoc('<<', /-?(\w+)/, interpolation), plain: ['$${', '%%{'], escape: undefined },
  ],
  innerSigns: '-',
  marks: { '::': 'scope' },
  words: { reserved: 'for in if', literal: 'true false', nothing: 'null' },
  phrases: [
    ['variable', '<top> variable/output/local/module QUOTED/NAME {}'],
    ['variable', '<top> <line> <name> OWNER QUOTED {}'],
    ['variable', '<top> <line> <name> QUOTED {}'],
    ['group', '<top> locals/variables {}'],
    ['variable', '<top> NAME = VALUE'],
    ['key', 'NAME ='],
    ['scope', 'for BOUND in <bracket>'],
  ],
  lineEndsStatement: true,
  visibility: 'folder',
  publicBy: 'default',
};
