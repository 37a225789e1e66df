import type { Language } from './language.ts';
import { BACKQUOTED_NAME, HASH_COMMENT, LONG_DOUBLE_QUOTED, LONG_SINGLE_QUOTED } from './forms.ts';
import { STUB } from './style.ts';

export const R: Language = {
  name: 'R',
  extensions: 'r',
  fileNames: '.Rprofile',
  interpreters: 'Rscript',
  telltale: /\s*[\w.]+ <- (?:function ?\(|[\w.:]+\()|library\([\w.]+\)$|#' @\w/,
  forms: [
    HASH_COMMENT,
    { type: 'string', open: '"', prefixes: 'r R', followedBy: /(-*)\(/, close: ')$1"', multiline: true },
    LONG_DOUBLE_QUOTED,
    LONG_SINGLE_QUOTED,
    BACKQUOTED_NAME,
  ],
  nameSigns: '.',
  marks: { $: 'member', '@': 'member', '::': 'scope', '<-': 'assign', '|>': 'operator' },
  words: {
    self: 'self private',
    super: 'super',
    condition: 'if while for',
    in: 'in',
    reserved: 'function else repeat break next',
    literal: 'TRUE FALSE NA',
    nothing: 'NULL',
  },
  phrases: [
    ['key', '<in-parens> ~^^list NAME ='],
    ['function', 'PATH/QUOTED <-/=/<<- function/\\ PARAMETERS {}/<statement>'],
    ['class', 'NAME <- R6? ::? R6Class/setRefClass/setClass ()'],
    ['function', 'setGeneric/setMethod ( QUOTED <bracket>'],
    ['scope', 'function/\\ PARAMETERS {}/<statement>'],
    ['key', '<in-parens> NAME ='],
    ['variable', '<top> NAME <-/= VALUE'],
    ['local', 'NAME <-/= VALUE'],
    ['local', 'for ( NAME in'],
    ['call', 'NAME $ new ('],
  ],
  roughTypes: true,
  lineEndsStatement: true,
  visibility: 'project',
  publicBy: 'default',
  strings: { lookups: /^(?:do\.call|get|match\.fun)$/, namesMembers: true },
  conventions: { constructors: 'initialize', factories: 'new' },
  style: { bindsInOrder: true, doc: [`#' ${STUB}`] },
};
