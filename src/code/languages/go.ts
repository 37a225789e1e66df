import type { Language } from './language.ts';
import { DOUBLE_QUOTED, SINGLE_QUOTED, SLASH_COMMENT, STAR_COMMENT } from './forms.ts';

export const GO: Language = {
  name: 'Go',
  extensions: 'go',
  telltale:
    /package [a-z_]\w*$|func (?:\(\w* ?\*?[\w[\], ]+\) )?\w+[([]|type \w+ (?:struct|interface) \{|import [("]|\t+(?:if )?[a-z]\w*(?:, \w+)* := [^$]/,
  forms: [
    SLASH_COMMENT,
    STAR_COMMENT,
    DOUBLE_QUOTED,
    SINGLE_QUOTED,
    { type: 'string', open: '`', close: '`', multiline: true },
  ],
  marks: { ':=': 'declare', '<-': 'operator' },
  words: {
    function: 'func',
    struct: 'struct',
    interface: 'interface',
    type: 'type',
    variable: 'var const',
    import: 'import',
    package: 'package',
    new: 'new make',
    return: 'return',
    for: 'for',
    in: 'range',
    condition: 'if switch',
    reserved: 'else case default select go defer goto break continue fallthrough',
    modifier: 'chan',
    literal: 'true false iota',
    nothing: 'nil',
    primitive: 'map',
  },
  lineEndsStatement: true,
  typePlace: 'after',
  generics: '[]',
  structLiterals: true,
  bareConditions: true,
  structuralInterfaces: true,
  importBinds: 'last',
  visibility: 'folder',
  publicBy: 'capital',
  conventions: {
    topTypes: 'any',
    builtins: `error bool string byte rune int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 uintptr float32
      float64`,
  },
  style: {
    hasBlank: true,
    doc: ['// NAME TODO: describe it.'],
    rejectsUnusedImports: true,
    lookups: /^(?:Method|Field)ByName$/,
    import: {
      line: 'import "MODULE"',
      module: 'path',
      separator: '/',
      needsExport: true,
      existing: /^import\b/,
      header: /^package\s/,
    },
  },
};
