import type { Language } from './language.ts';
import { CHARACTER, LONG_DOUBLE_QUOTED } from './forms.ts';
import { STUB } from './style.ts';

export const OCAML: Language = {
  name: 'OCaml',
  extensions: 'ml mli',
  interpreters: 'ocaml',
  telltale:
    /\s*let rec \w|let \w+ [\w ~?()]*=|\s*let .* in$|\s*match .* with$|module \w+ .*= struct|val \w+ ?: .*->|open [A-Z][\w.]*$/,
  forms: [
    { type: 'comment', open: '(*', close: '*)', multiline: true, nests: true },
    { type: 'string', open: '{', followedBy: /([a-z_]*)\|/, close: '|$1}', multiline: true },
    LONG_DOUBLE_QUOTED,
    CHARACTER,
    // A type variable.
    { type: 'string', open: "'", followedBy: /\w+/, close: '' },
  ],
  innerSigns: "'",
  marks: {
    '#': 'member',
    '->': 'arm',
    '::': 'operator',
    ':=': 'operator',
    '|>': 'operator',
    '@@': 'operator',
    '+.': 'operator',
    '-.': 'operator',
    '*.': 'operator',
    '/.': 'operator',
  },
  words: {
    reserved: `let rec nonrec and in fun function match with when if then else try begin do done for to downto while type of
      module struct sig functor open include val external exception class object method inherit initializer mutable
      private virtual new as assert lazy mod land lor lxor lsl lsr asr or`,
    end: 'end',
    literal: 'true false',
  },
  phrases: [
    ['mention', 'let open'],
    ['interface', 'module type NAME <indented>'],
    ['module', 'module rec? NAME <indented>'],
    ['class', 'class type? virtual? []? NAME PATTERNS <indented>'],
    ['function', 'method !? private/virtual* NAME PATTERNS <indented>'],
    ['type', '~^with/^and type nonrec? +/-? <string>/()/_? NAME REST'],
    ['type', 'and <after-type> <string>/()? NAME REST'],
    ['type', 'exception NAME ~-> REST'],
    ['function', 'val/external NAME : REST', 'bodiless'],
    ['field', 'val mutable? NAME <indented>'],
    ['constant', '<in-type> =/| <capital> NAME ~.'],
    ['field', '<under-type> <in-braces> NAME :'],
    ['function', 'let/and rec? ( SPELLED ) PATTERNS = <indented>'],
    ['function', 'let/and []? rec? <small> NAME &<operand>/?/~ PATTERNS :/= <indented>'],
    ['function', 'let/and []? rec? <small> NAME = fun/function <indented>'],
    ['variable', '<margin>/<in-definition> <top> <line> let/and rec? ~_ <small> NAME :/= <indented>'],
    ['local', 'let/and rec? BOUND ='],
    ['scope', 'fun PATTERNS -> <bracket>'],
    ['scope', '|/with/function BOUND when/-> <indented>'],
    ['key', '?/~ <glued> NAME :'],
    ['mention', '<spaced> : NAMES =/<end>'],
    ['mention', '<glued> : <glued> NAME'],
    ['call', '|> PATH'],
    ['call', 'new PATH'],
    ['call', '# NAME'],
    ['call', '<applied> ~^?/^!/^~ <small> NAME <operand>/<argument>/@@'],
  ],
  phraseCalls: true,
  capitalsAreTypes: true,
  openEnums: true,
  roughTypes: true,
  visibility: 'project',
  publicBy: 'default',
  style: { doc: [`(** ${STUB} *)`] },
};
